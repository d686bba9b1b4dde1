//! Drives Chromium by its DevTools protocol, over pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    sent: u64,
    /// What the page did unasked: requests, errors and dialogs among it.
    pub events: Vec<Value>,
    _profile: TempDir,
}

impl Chromium {
    pub fn start(program: &Path) -> Self {
        let profile = TempDir::new().unwrap();
        // It talks on descriptors 3 and 4, and as root it starts only without its sandbox.
        let script =
            r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$@" 3<&0 4>&1 >/dev/null"#;
        let mut process = Command::new("sh")
            .args(["-c", script, "sh"])
            .arg(program)
            .args(["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic"])
            .args(["--no-first-run", "--disable-background-networking", "--disable-sync"])
            .args(["--disable-component-update", "--window-size=1280,900"])
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self {
            process,
            replies,
            session: None,
            sent: 0,
            events: Vec::new(),
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for method in ["Page.enable", "Runtime.enable", "Network.enable", "Log.enable"] {
            browser.call(method, json!({}));
        }
        browser
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "Chromium has ended");
        let message: Value = serde_json::from_slice(&message).unwrap();
        assert_ne!(message["method"], "Page.javascriptDialogOpening");
        self.events.extend(message.get("method").map(|_| message.clone()));
        message
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.sent += 1;
        let mut request = json!({ "id": self.sent, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut reply = self.receive();
            if reply["id"] == self.sent {
                assert!(reply.get("error").is_none(), "{method}: {reply}");
                return reply["result"].take();
            }
        }
    }

    pub fn open(&mut self, file: &Path) {
        let known = self.events.len();
        self.call("Page.navigate", json!({ "url": format!("file://{}", file.display()) }));
        while !self.events[known..].iter().any(|event| event["method"] == "Page.loadEventFired") {
            self.receive();
        }
    }

    /// As a desktop's window, whose scrollbars take room.
    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// Whether all of the first element that `selector` matches is on the screen, with nothing over it.
    pub fn shows(&mut self, selector: &str) -> bool {
        let script = format!(
            "(it => {{ const b = it.getBoundingClientRect();
                const corners = [[b.left + 3, b.top + 3], [b.right - 3, b.bottom - 3]];
                return corners.every(corner => it.contains(document.elementFromPoint(...corner)));
            }})(document.querySelector({selector:?}))"
        );
        self.evaluate(&script) == true
    }

    /// The texts of all the elements that `selector` matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let script =
            format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&script)).unwrap()
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let mut reply =
            self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true }));
        assert!(reply.get("exceptionDetails").is_none(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    /// The visible text of the first element that `selector` matches.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.evaluate(&format!("document.querySelector({selector:?}).innerText"));
        text.as_str().unwrap().to_owned()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.evaluate(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    pub fn press(&mut self, code: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": code }));
        }
    }

    pub fn click(&mut self, selector: &str, times: u32) {
        let bounds = format!("document.querySelector({selector:?}).getBoundingClientRect()");
        let at =
            self.evaluate(&format!("(b => [b.x + b.width / 2, b.y + b.height / 2])({bounds})"));
        for count in 1..=times {
            for kind in ["mousePressed", "mouseReleased"] {
                let event = json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": count });
                self.call("Input.dispatchMouseEvent", event);
            }
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // It shuts down when its pipe closes, which `wait` sees to.
        let _ = self.process.wait();
    }
}
