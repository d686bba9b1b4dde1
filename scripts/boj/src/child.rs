//! Another run of this tool, in a process of its own.

use std::process::Command;
use std::{env, io, path, thread};

use boj_workspace::ProblemId;

use crate::commands::options::ArchiveOption;

pub fn of_this_tool(name: &str, id: &ProblemId, archive: &ArchiveOption) -> io::Result<Command> {
    // Once cargo has rebuilt the tool, Linux calls the running one `boj (deleted)`.
    let own = env::current_exe()?;
    let rebuilt = own.to_str().and_then(|text| text.strip_suffix(" (deleted)"));
    let mut command = Command::new(rebuilt.map_or(own.as_path(), AsRef::as_ref));
    command.args([name, &id.to_string()]);
    if let Some(folder) = &archive.folder {
        command.arg("--archive").arg(path::absolute(folder)?);
    }
    Ok(command)
}

/// Ends this process as soon as `wait` returns.
pub fn end_after(wait: impl FnOnce() + Send + 'static) {
    thread::spawn(|| {
        wait();
        // As an interrupt, so that its programs are stopped and no half-run case is recorded.
        #[cfg(unix)]
        let _ =
            rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::TERM);
        // There they die with their job object.
        #[cfg(windows)]
        std::process::exit(crate::status::Status::Unable as i32);
    });
}

/// Keeps Ctrl-C from reaching it.
#[cfg(unix)]
pub fn detach(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

/// Gives it a hidden console of its own, and a low priority, which its children inherit.
#[cfg(windows)]
pub fn detach(command: &mut Command) -> &mut Command {
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;

    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
    use windows_sys::Win32::System::Threading::{BELOW_NORMAL_PRIORITY_CLASS, CREATE_NO_WINDOW};

    // It would inherit these whatever its own streams are, and whoever reads them would wait for it.
    for handle in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: it changes only a flag of a handle that this process has, and refuses any other value.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(BELOW_NORMAL_PRIORITY_CLASS | CREATE_NO_WINDOW)
}
