//! One HTTP request: read within limits, and refused unless it is the extension's.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use super::MAX_MESSAGE_BYTES;
use crate::words::Refusal;

const MAX_HEAD_BYTES: u64 = 16 << 10;
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

impl Refusal {
    pub(super) fn status(&self) -> &'static str {
        match self {
            Self::Malformed => "400 Bad Request",
            Self::FromWebPage | Self::OtherHost => "403 Forbidden",
            Self::NotPost => "405 Method Not Allowed",
            Self::NoLength => "411 Length Required",
            Self::TooLarge => "413 Content Too Large",
            Self::NotJson => "415 Unsupported Media Type",
        }
    }
}

pub(super) fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    let (mut reader, mut received) = (BufReader::new(stream).take(MAX_HEAD_BYTES), Vec::new());
    while reader.read_until(b'\n', &mut received).is_ok_and(|length| length > 0) {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut head = httparse::Request::new(&mut headers);
        if head.parse(&received).map_err(|_| Refusal::Malformed)?.is_partial() {
            continue;
        }
        let length = admit(&head)?;
        if !values(&head, "expect").is_empty() {
            // A client that has gone shows below, as a short body.
            _ = stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        let mut body = Vec::new();
        reader.set_limit(length as u64);
        let is_whole = reader.read_to_end(&mut body).is_ok_and(|read| read == length);
        return is_whole.then_some(body).ok_or(Refusal::Malformed);
    }
    Err(Refusal::Malformed)
}

/// Any web page can make the browser send a request to this port. But it cannot hide its `Origin`,
/// cannot send JSON without a preflight, and after DNS rebinding still names its own `Host`.
fn admit(head: &httparse::Request<'_, '_>) -> Result<usize, Refusal> {
    let from_extension = |origin: &String| EXTENSION_SCHEMES.iter().any(|s| origin.starts_with(s));
    if !values(head, "origin").iter().all(from_extension) {
        return Err(Refusal::FromWebPage);
    }
    if !matches!(&values(head, "host")[..], [host] if is_loopback(host)) {
        return Err(Refusal::OtherHost);
    }
    if head.method != Some("POST") {
        return Err(Refusal::NotPost);
    }
    let is_json = |kind: &str| kind.split(';').next().map(str::trim) == Some("application/json");
    if !matches!(&values(head, "content-type")[..], [kind] if is_json(kind)) {
        return Err(Refusal::NotJson);
    }
    let [length] = &values(head, "content-length")[..] else {
        return Err(Refusal::NoLength);
    };
    match length.parse::<u128>() {
        Ok(length) if length <= MAX_MESSAGE_BYTES as u128 => Ok(length as usize),
        Ok(_) => Err(Refusal::TooLarge),
        Err(_) => Err(Refusal::Malformed),
    }
}

fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    matches!(name, "localhost" | "127.0.0.1" | "[::1]")
}

/// Every value of the header `name`, in lower case.
fn values(head: &httparse::Request<'_, '_>, name: &str) -> Vec<String> {
    (head.headers.iter())
        .filter(|header| header.name.eq_ignore_ascii_case(name))
        .map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
        .collect()
}
