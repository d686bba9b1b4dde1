//! Uses the page in a real browser, as a reader would.

mod chromium;
mod lessons;
#[path = "../tracing/program.rs"]
mod program;

use std::fs;
use std::path::Path;
use std::time::Duration;

use boj_files::Locale;
use boj_trace::{Keep, Page};
use chromium::Chromium;
use libtest_mimic::{Arguments, Trial};
use program::Program;
use serde_json::json;

const NOTE: &str = "여왕 </script><!-- <img src=x onerror=alert(1)> {data}";

fn main() {
    let chromium = which::which("chromium").ok().filter(|_| cfg!(unix));
    let trial = |name: &str, test: fn(&Path)| match chromium.clone() {
        Some(program) => Trial::test(name, move || {
            test(&program);
            Ok(())
        }),
        None => Trial::test(format!("{name} (needs `chromium`, on Unix)"), || {
            Err("there is no `chromium` to run".into())
        })
        .with_ignored_flag(true),
    };
    let trials = vec![
        trial("the_page_works_in_chromium", use_the_page),
        trial("the_page_teaches_what_it_shows", lessons::follow_the_lessons),
        trial("the_page_shows_a_panic_and_the_calls_that_it_ended", show_a_panic),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn use_the_page(chromium: &Path) {
    let trace = Program::build(include_str!("../programs/texts.rs"), "2021").trace("", Keep::Tree);
    let folder = tempfile::TempDir::new().unwrap();
    let [english, korean] = [Locale::English, Locale::Korean].map(|locale| {
        let (versions, notes) = (&[("main", &trace)], &[NOTE.to_owned()]);
        let page = Page { title: NOTE, versions, notes, ..Page::default() };
        let file = folder.path().join(format!("{locale:?}.html"));
        fs::write(&file, page.html(locale)).unwrap();
        file
    });

    let mut browser = Chromium::start(chromium);
    browser.open(&english);
    assert_eq!((browser.text("h1"), browser.text("#notes")), (NOTE.to_owned(), NOTE.to_owned()));
    assert_eq!(browser.text("#call dd"), format!("{NOTE:?}"));
    assert_eq!(browser.text("#left-out"), "All 153 calls. Nothing was left out.");
    use_the_keys(&mut browser);
    use_the_mouse(&mut browser);
    check_colours(&mut browser);

    browser.open(&korean);
    assert!(browser.text("#call").contains("반환값 4"));

    let of_kind =
        |method: &'static str| browser.events.iter().filter(move |it| it["method"] == method);
    assert_eq!(of_kind("Network.requestWillBeSent").count(), 2, "only the two pages are loaded");
    assert_eq!(of_kind("Runtime.exceptionThrown").chain(of_kind("Log.entryAdded")).next(), None);
}

fn show_a_panic(chromium: &Path) {
    let program = Program::build(include_str!("../programs/endings.rs"), "2021");
    let (trace, output) = program.output("panic", Keep::Tree, Duration::MAX);
    // The command passes the message on as a note.
    let notes = &[String::from_utf8(output.stderr).unwrap()];
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("panic.html");
    let page = Page { versions: &[("main", &trace)], notes, ..Page::default() };
    fs::write(&file, page.html(Locale::English)).unwrap();

    let mut browser = Chromium::start(chromium);
    browser.open(&file);
    let message = browser.text("#notes");
    assert!(message.contains("panicked at main.rs:9:"), "{message}");
    assert!(message.contains(":\nat the bottom\n"), "{message}");

    assert!(browser.shows("#notes"));
    assert_eq!(browser.count(".cell"), 4);
    for depth in 0..4 {
        let call = browser.text("#call");
        assert!(call.contains(&format!("depth {depth}")), "{call}");
        assert!(call.contains("Had not returned when the run ended"), "{call}");
        browser.press("ArrowDown");
    }
}

fn use_the_keys(browser: &mut Chromium) {
    for (key, queens) in [
        ("ArrowDown", "[0]"),
        ("KeyN", "[0, 2]"),
        ("KeyP", "[0]"),
        ("ArrowRight", "[1]"),
        ("KeyR", "[1, 3, 5, 0, 2, 4]"),
        ("ArrowUp", "[1, 3, 5, 0, 2]"),
        ("Home", "[]"),
    ] {
        browser.press(key);
        let cells = browser.texts(".board span").into_iter().enumerate();
        let columns: Vec<usize> = cells.filter(|it| it.1 == "●").map(|it| it.0 % 6).collect();
        assert_eq!(format!("{columns:?}"), queens, "{key}");
    }

    assert!(browser.count("#tree .folded") > 0 && browser.count(".cell") < 153);
    browser.press("KeyF");
    assert_eq!((browser.count("#tree .folded"), browser.count(".cell")), (0, 153));

    browser.press("ArrowDown");
    browser.press("Enter");
    let share = "document.querySelector('.selected').offsetWidth / document.querySelector('#tree').offsetWidth";
    assert!(browser.evaluate(share).as_f64().unwrap() > 0.99);
    browser.press("Escape");
    assert!(browser.evaluate(share).as_f64().unwrap() < 0.25);
}

fn use_the_mouse(browser: &mut Chromium) {
    browser.press("Home");
    browser.click("#tree .result", 1);
    assert!(browser.text("#call").contains("Returns 1"));
    browser.click(".trail.fruitful ~ .trail", 2);
    assert_eq!(browser.count(".above"), 1);
    browser.click("#zoom-out", 1);
    assert_eq!(browser.count(".above"), 0);
}

/// In both schemes, every kind of cell has the contrast that WCAG asks of text.
fn check_colours(browser: &mut Chromium) {
    let luminance =
        "const luminance = colour => colour.match(/\\d+/g).slice(0, 3).map(c => c / 255)
        .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);";
    for scheme in ["light", "dark"] {
        let features = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
        browser.call("Emulation.setEmulatedMedia", features);
        for kind in ["body", "fruitful", "fruitless", "result", "computed", "repeat"] {
            browser.evaluate(&format!("document.querySelector('.cell').className = 'cell {kind}'"));
            let selector = if kind == "body" { kind } else { ".cell" };
            let pair = browser.evaluate(&format!(
                "{{ {luminance} const style = getComputedStyle(document.querySelector('{selector}'));
                [style.color, style.backgroundColor].map(luminance) }}"
            ));
            let [text, ground] = [0, 1].map(|index| pair[index].as_f64().unwrap());
            assert!(text.max(ground) / text.min(ground) >= 4.5, "{kind} in {scheme}");
            assert!(selector != "body" || (ground < text) == (scheme == "dark"));
        }
    }
}
