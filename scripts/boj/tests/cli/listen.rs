use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use crate::import::task;
use crate::sandbox::Sandbox;

/// The status that the listener at `address` answers with.
fn send(address: &str, request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response.split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn the_listener_serves_the_extension_and_no_web_page() {
    let sandbox = Sandbox::new();
    let listener = sandbox.start(&["import", "--listen", "--port", "0"]);
    let banner = listener.line_with("Listening on 127.0.0.1:");
    let address = banner.split(' ').nth(2).unwrap().trim_end_matches('.');
    let port = address.split(':').nth(1).unwrap();
    sandbox
        .boj(&["import", "--listen", "--port", port])
        .exits(2)
        .says(&format!("port {port} is in use"));

    let body = task("https://www.acmicpc.net/problem/1001", &["1 1\n"]);
    let length = format!("Content-Length: {}", body.len());
    let good = format!(
        "POST / HTTP/1.1\r\nHost: localhost:{port}\r\nOrigin: chrome-extension://abc\r\n\
         Content-Type: application/json; charset=utf-8\r\n{length}\r\n\r\n{body}"
    );
    let _silent = TcpStream::connect(address).unwrap();
    for (old, new, status) in [
        ("chrome-extension://abc", "https://example.org", "403"),
        ("chrome-extension://abc", "null", "403"),
        ("Host: localhost", "Host: localhost.example.org", "403"),
        ("application/json", "text/plain", "415"),
        ("POST", "OPTIONS", "405"),
        (&length, "Content-Length: 99999999999", "413"),
        (&length, "Content-Length: 99999", "400"),
        (&length, "Transfer-Encoding: chunked", "411"),
        ("{\"", "[\"", "400"),
        ("POST / HTTP/1.1", "\u{1}\u{2}", "400"),
    ] {
        assert_eq!(send(address, &good.replacen(old, new, 1)), status, "{new}");
        assert!(!sandbox.has("boj_1001"));
    }
    for number in ["1001", "1002"] {
        assert_eq!(
            send(address, &good.replace("problem/1001", &format!("problem/{number}"))),
            "200"
        );
        assert!(sandbox.has(&format!("tests/boj_{number}/sample_1.in")));
    }
}
