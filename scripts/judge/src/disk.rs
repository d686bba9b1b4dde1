//! Notices a full disk. A program that cannot write seldom says so: its output just ends early.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::words::Fault;

/// With less room than this, a write may have failed a moment ago.
pub(crate) const MARGIN: u64 = 256 << 10;

/// Fails unless a file of `length` bytes in `folder` could grow by `more`. Only a real write meets
/// quotas and limits on a file's size as well as the end of the disk.
pub(crate) fn ensure_room(folder: &Path, length: u64, more: u64) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = tempfile::tempfile_in(folder)?;
        // Windows has no limit on a file's size, and would fill the gap.
        file.seek(SeekFrom::Start(if cfg!(unix) { length } else { 0 }))?;
        let block = vec![1; more.min(MARGIN) as usize];
        (0..more.div_ceil(MARGIN)).try_for_each(|_| file.write_all(&block))
    };
    write().with_context(|| Fault::NoRoom(folder.into()))
}

/// Makes a write past `ulimit -f` an error instead of the end of this process. Unlike an ignored
/// signal, a handled one is not passed on to programs.
pub(crate) fn survive_the_size_limit() {
    #[cfg(unix)]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| _ = signal_hook::flag::register(libc::SIGXFSZ, Default::default()));
    }
}
