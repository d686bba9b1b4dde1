//! Windows. Each program runs in a job object, which measures its whole tree and kills it when
//! the job is closed, however the judge ends.

mod code_page;
mod job;

use std::fs::File;
use std::io;
use std::os::windows::fs::FileExt;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::launch::{Launch, Streams};
use super::meter::{Exit, INTERVAL, Meter, Sample, Usage};
use crate::words::{Crash, Fault};
pub(crate) use code_page::compiler_text;
use job::Job;

pub(crate) struct Monitor {
    job: Arc<Job>,
    prepared: Mutex<Option<Prepared>>,
    reset: Arc<AtomicBool>,
    watcher: Mutex<Option<JoinHandle<io::Result<Usage>>>>,
}

struct Prepared {
    launch: Launch,
    streams: Streams,
    partner: Option<Arc<Job>>,
}

impl Monitor {
    pub fn new() -> Result<Self> {
        let job = Job::new().context(Fault::CannotWatch)?;
        Ok(Self {
            job: Arc::new(job),
            prepared: Mutex::new(None),
            reset: Arc::default(),
            watcher: Mutex::new(None),
        })
    }

    pub fn prepare(&self, launch: Launch, streams: Streams, partner: Option<&Self>) -> Result<()> {
        let partner = partner.map(|other| Arc::clone(&other.job));
        *self.prepared.lock().unwrap() = Some(Prepared { launch, streams, partner });
        Ok(())
    }

    pub fn start(&self) -> Result<()> {
        let prepared = self.prepared.lock().unwrap().take();
        let Prepared { launch, streams, partner } = prepared.context(Fault::LostWatcher)?;
        // Holding on to a pipe would hide its end from the reader.
        let output = job::is_file(&streams.stdout).then(|| streams.stdout.try_clone());
        let output = output.transpose()?.map(File::from);
        // A group of its own keeps Ctrl-C from looking like the program's own failure.
        let group = if launch.attached { 0 } else { CREATE_NEW_PROCESS_GROUP };
        let meter = Meter::start(launch.caps);
        // Suspended, so that it starts no child before it is in the job.
        let started = launch.to_command(streams).creation_flags(CREATE_SUSPENDED | group).spawn();
        let failed = || Fault::CannotStart(launch.command[0].clone().into());
        let mut child = started.with_context(failed)?;
        self.job.adopt_and_resume(&child).inspect_err(|_| _ = child.kill()).with_context(failed)?;
        let (job, reset) = (Arc::clone(&self.job), Arc::clone(&self.reset));
        let watcher =
            thread::spawn(move || watch(child, meter, &job, partner.as_deref(), output, &reset));
        *self.watcher.lock().unwrap() = Some(watcher);
        Ok(())
    }

    pub fn reset_idle_time(&self) {
        self.reset.store(true, Ordering::Relaxed);
    }

    pub fn stop(&self) {
        self.job.kill();
    }

    pub fn wait(&self) -> Result<Usage> {
        self.reset_idle_time();
        let watcher = self.watcher.lock().unwrap().take();
        Ok(watcher.and_then(|watcher| watcher.join().ok()).context(Fault::LostWatcher)??)
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.stop();
    }
}

fn watch(
    mut child: Child,
    mut meter: Meter,
    job: &Job,
    partner: Option<&Job>,
    output: Option<File>,
    reset: &AtomicBool,
) -> io::Result<Usage> {
    let output_bytes =
        || output.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len());
    let mut worked = Duration::ZERO;
    while !job::ends_within(&child, INTERVAL) {
        // Windows does not say who is waiting for a processor, so busy means making progress.
        let cpu = job.cpu();
        let work = cpu + partner.map_or(Duration::ZERO, Job::cpu);
        let sample = Sample { cpu, memory_kb: job.memory_kb(), busy: work > worked };
        worked = work;
        if reset.swap(false, Ordering::Relaxed) {
            meter.reset_idle_time();
        }
        if meter.record(sample, output_bytes()) {
            break;
        }
    }
    job.kill();
    let code = child.wait()?.code().unwrap_or(-1);
    while !job.is_empty() {
        job.kill();
        thread::sleep(Duration::from_millis(1));
    }
    // An uncaught exception's code becomes the exit status.
    let is_exception = code as u32 >> 28 == 0xc || code == status::STATUS_BREAKPOINT;
    let exit = if is_exception { Exit::Crash(code) } else { Exit::Status(code) };
    let total = Sample { cpu: job.cpu(), memory_kb: job::peak_kb(&child), busy: true };
    Ok(Usage { write_calls: job.write_calls(), ..meter.finish(exit, total, output_bytes()) })
}

/// Closing the jobs, which the end of this process does, is all that is needed.
pub(super) fn stop_children_on_interrupt() -> io::Result<()> {
    Ok(())
}

/// The stack that a program's main thread gets, in bytes, which its PE header fixes.
pub(crate) fn largest_main_stack(executable: &Path) -> Option<u64> {
    const HEADER_POINTER: u64 = 0x3c;
    /// The low half of `SizeOfStackReserve`, from the start of the header.
    const STACK_RESERVE: u64 = 96;
    let file = File::open(executable).ok()?;
    let number_at = |offset: u64| {
        let mut bytes = [0; 4];
        (file.seek_read(&mut bytes, offset).ok()? == 4)
            .then(|| u64::from(u32::from_le_bytes(bytes)))
    };
    number_at(number_at(HEADER_POINTER)? + STACK_RESERVE)
}

/// The system's name for a crash and its kind, where those are known.
pub(crate) fn describe_crash(code: i32) -> (Option<&'static str>, Option<Crash>) {
    let kind = match code {
        status::STATUS_ACCESS_VIOLATION => Some(Crash::Access),
        status::STATUS_STACK_OVERFLOW => Some(Crash::Stack),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => Some(Crash::Arithmetic),
        status::STATUS_STACK_BUFFER_OVERRUN => Some(Crash::Abort),
        status::STATUS_HEAP_CORRUPTION => Some(Crash::Heap),
        status::STATUS_DLL_NOT_FOUND => Some(Crash::Library),
        status::STATUS_ILLEGAL_INSTRUCTION | status::STATUS_BREAKPOINT => Some(Crash::Trap),
        _ => None,
    };
    (None, kind)
}
