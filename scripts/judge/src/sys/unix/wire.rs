//! Messages between the judge and a supervisor: a length, then JSON, with open files attached.

use std::ffi::OsString;
use std::io::{self, ErrorKind, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sys::{launch::Launch, meter::Usage};

const ROOM_FOR_FILES: usize = rustix::cmsg_space!(ScmRights(3));

/// An empty message. It is for the supervisor's forked child, which waits for it before `exec`.
const GO: [u8; size_of::<usize>()] = 0_usize.to_ne_bytes();

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Comes with the program's three streams. The number is the process of its partner's supervisor.
    Prepare(Launch, Option<u32>),
    ResetIdleTime,
    Stop,
}

/// The answer to each [`Request::Prepare`]. An error is the program, and why it did not start.
pub(super) type Report = Result<Usage, (OsString, String)>;

pub(super) fn send_go(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&GO)
}

/// Allocates nothing.
pub(super) fn await_go(mut socket: &UnixStream) -> io::Result<()> {
    socket.read_exact(&mut GO.clone())
}

pub(super) fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    files: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let bytes = [&body.len().to_ne_bytes(), body.as_slice()].concat();
    let mut room = [MaybeUninit::uninit(); ROOM_FOR_FILES];
    let mut attached = SendAncillaryBuffer::new(&mut room);
    if !files.is_empty() {
        attached.push(SendAncillaryMessage::ScmRights(files));
    }
    let parts = [IoSlice::new(&bytes)];
    let sent = retry_on_intr(|| sendmsg(socket, &parts, &mut attached, SendFlags::empty()))?;
    socket.write_all(&bytes[sent..])
}

pub(super) fn receive<T: DeserializeOwned>(
    mut socket: &UnixStream,
) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let mut room = [MaybeUninit::uninit(); ROOM_FOR_FILES];
    let mut attached = RecvAncillaryBuffer::new(&mut room);
    let mut parts = [IoSliceMut::new(&mut length)];
    let got = retry_on_intr(|| recvmsg(socket, &mut parts, &mut attached, RecvFlags::empty()))?;
    if got.bytes == 0 {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    let mut files = Vec::new();
    for message in attached.drain() {
        if let RecvAncillaryMessage::ScmRights(received) = message {
            files.extend(received);
        }
    }
    files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
    socket.read_exact(&mut length[got.bytes..])?;
    if length == GO {
        // Its child failed before it could wait.
        return receive(socket);
    }
    let mut body = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, files))
}
