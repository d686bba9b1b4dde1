//! Puts text on the clipboard so that it stays there after the tool ends.

use anyhow::Result;

use crate::words::Fault;

#[cfg(windows)]
pub fn copy(text: &str) -> Result<()> {
    use anyhow::Context;

    clipboard_win::set_clipboard_string(text).context(Fault::CannotCopy)
}

/// X11 and Wayland keep a clipboard only while its owner runs, so the text goes to a program that
/// stays behind for that purpose.
#[cfg(unix)]
pub fn copy(text: &str) -> Result<()> {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let feed = |command: &[&str], bytes: &[u8]| -> io::Result<bool> {
        let mut child = Command::new(command[0])
            .args(&command[1..])
            // pbcopy reads its input in the locale's encoding.
            .env("LC_ALL", "en_US.UTF-8")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(bytes).is_ok());
        Ok(child.wait()?.success() && written)
    };
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let programs: [(&[&str], &[u8]); 5] = [
        (&["pbcopy"], text.as_bytes()),
        (&["wl-copy"], text.as_bytes()),
        (&["xclip", "-selection", "clipboard"], text.as_bytes()),
        (&["xsel", "--clipboard", "--input"], text.as_bytes()),
        // Windows' own, from WSL; it would read UTF-8 as the ANSI code page.
        (&["clip.exe"], &utf16),
    ];
    let took_it = programs.iter().any(|(command, bytes)| feed(command, bytes).unwrap_or(false));
    anyhow::ensure!(took_it, Fault::NoClipboard);
    Ok(())
}
