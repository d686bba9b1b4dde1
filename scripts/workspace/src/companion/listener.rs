//! The loopback server that the extension's button posts to.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::request::read_body;
use super::{MAX_MESSAGE_BYTES, Task};
use crate::Fault;

const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub struct Listener(TcpListener);

impl Listener {
    /// Port 0 takes any free port.
    pub fn bind(port: u16) -> Result<Self> {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => bail!(Fault::PortInUse(port)),
            bound => bound.map(Self).context(Fault::CannotListen(port)),
        }
    }

    pub fn port(&self) -> Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// Serves for ever. `receive` gets each request's problems, or why it was refused, one request
    /// at a time; its error goes back to the sender.
    pub fn serve(&self, receive: impl FnMut(Result<Vec<Task>>) -> Result<()> + Send) {
        let receive = Mutex::new(receive);
        let receive = |tasks| receive.lock().unwrap_or_else(PoisonError::into_inner)(tasks);
        thread::scope(|scope| {
            // A thread each, so that a silent connection holds up no other.
            for stream in self.0.incoming().flatten() {
                // Whoever cannot be answered has gone, or will try again.
                let _ = thread::Builder::new().spawn_scoped(scope, || answer(stream, receive));
            }
        });
    }
}

fn answer(
    mut stream: TcpStream,
    receive: impl Fn(Result<Vec<Task>>) -> Result<()>,
) -> io::Result<()> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    // Browsers open spare connections and close them unused.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let (failure_status, tasks) = match read_body(&stream) {
        Ok(body) => ("400 Bad Request", Task::parse_all(&body, "POST")),
        Err(refusal) => (refusal.status(), Err(anyhow!(refusal).context(Fault::Refused))),
    };
    let (status, text) = match receive(tasks) {
        Ok(()) => ("200 OK", String::new()),
        Err(error) => (failure_status, format!("{error:#}\n")),
    };
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    stream.write_all(response.as_bytes())?;
    // Closing with unread data resets the connection, and the sender would lose the answer.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(8 * MAX_MESSAGE_BYTES as u64), &mut io::sink()).map(drop)
}
