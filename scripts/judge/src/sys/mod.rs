//! Starts, measures and stops a tree of processes. Each system provides a `Monitor`:
//!
//! | method | does |
//! |---|---|
//! | `Monitor::new()` | gets ready for one program |
//! | `prepare(launch, streams, partner)` | does all but run it; while `partner`'s program works, it is not idle |
//! | `start()` | lets it run |
//! | `reset_idle_time()` | forgets its idle time, since it may have been waiting for the judge; none counts before the first call, or `wait` |
//! | `stop()` | kills it, from any thread |
//! | `wait()` | returns its [`Usage`] once no process of its tree is left |

mod launch;
mod meter;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub(crate) use launch::{Handle, Launch, Streams};
pub use meter::Exit;
pub(crate) use meter::{Caps, Excess, Usage};
pub(crate) use system::{Monitor, compiler_text, describe_crash, largest_main_stack};

/// Makes Ctrl-C, SIGTERM and SIGHUP first stop every program and compiler that is running, and
/// then end this process as they would have. Without it, or after SIGKILL, they are stopped a
/// moment after this process ends.
pub fn stop_children_on_interrupt() -> anyhow::Result<()> {
    Ok(system::stop_children_on_interrupt()?)
}
