//! Standard output without std's line buffer.

use std::io::{stdout, Result, Write};

/// Standard output, as [`Output::stdout`](super::Output::stdout) writes to it.
///
/// std would cut each piece at its last newline, which doubles the system calls and spoils the
/// alignment. Other systems than Unix keep std's way, since a Windows console needs its conversions.
/// What `print!` left in std's buffer is sent first.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.flush()?;
        #[cfg(unix)]
        // SAFETY: std keeps descriptor 1 open from the start, and this borrows it without closing it.
        let mut target = std::mem::ManuallyDrop::new(unsafe {
            <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(1)
        });
        #[cfg(not(unix))]
        let mut target = stdout();
        target.write(bytes)
    }

    fn flush(&mut self) -> Result<()> {
        stdout().flush()
    }
}
