//! The supervisor's side: starts each program that the judge asks for, watches it, and reports.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, parent_id};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, process};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Signal, getpgid, getppid, kill_process, kill_process_group};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};

use super::calls::{self, Reaped};
use super::tree::{self, Tree};
use super::wire::{self, Report, Request};
use crate::sys::launch::{Launch, Streams};
use crate::sys::meter::{Excess, Exit, INTERVAL, Meter, Sample, Usage};

/// The variable that tells an executable to be a supervisor.
pub(super) const MARK: &str = "BOJ_JUDGE_SUPERVISOR";

/// Runs before `main`, so that any executable that links this crate can be its own supervisor.
// SAFETY: the section holds pointers to C functions, which the loader calls once libc is ready.
// Without the supervisor's mark, this one only reads the environment.
#[used]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_os = "macos"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = serve_if_marked;

extern "C" fn serve_if_marked() {
    if env::var_os(MARK).is_some() {
        // Serving ends when the judge hangs up.
        _ = Supervisor::new().and_then(|supervisor| supervisor.serve());
        signal_hook::low_level::exit(0);
    }
}

struct Supervisor {
    judge: Arc<UnixStream>,
    /// Readable once a child has ended.
    child_ended: UnixStream,
}

impl Supervisor {
    fn new() -> io::Result<Self> {
        tree::become_supervisor();
        let judge = Arc::new(io::stdin().as_fd().try_clone_to_owned()?.into());
        let (child_ended, notifier) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
        // A supervisor leaves only after its judge. These are caught, not ignored, since a program
        // would inherit that.
        for signal in [SIGHUP, SIGINT, SIGPIPE, SIGTERM] {
            signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false)))?;
        }
        Ok(Self { judge, child_ended })
    }

    fn serve(&self) -> io::Result<()> {
        loop {
            // Any other request is for a program that has ended by now.
            if let (Request::Prepare(launch, partner), files) = wire::receive(&self.judge)? {
                let failure = |error: io::Error| (launch.command[0].clone(), error.to_string());
                let report: Report = self.run(&launch, files, partner).map_err(failure);
                wire::send(&self.judge, &report, &[])?;
            }
        }
    }

    fn run(&self, launch: &Launch, files: Vec<OwnedFd>, partner: Option<u32>) -> io::Result<Usage> {
        let [stdin, stdout, stderr] = files.try_into().map_err(|_| ErrorKind::InvalidInput)?;
        // Holding on to a pipe would hide its end from the reader.
        let output = Some(File::from(stdout.try_clone()?))
            .filter(|file| file.metadata().is_ok_and(|file| file.is_file()));
        let output_bytes =
            || output.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len());

        let earlier_writes = tree::write_calls();
        let mut meter = Meter::start(launch.caps);
        let mut processes =
            Processes::start(launch, Streams { stdin, stdout, stderr }, &self.judge)?;
        loop {
            let judge_spoke = self.sleep(launch.caps.map(|_| INTERVAL));
            processes.reap();
            if processes.exit.is_some() {
                break;
            }
            if judge_spoke {
                let Ok((Request::ResetIdleTime, _)) = wire::receive(&self.judge) else { break };
                meter.reset_idle_time();
                continue;
            }
            let mut sample = processes.tree.sample();
            sample.cpu += processes.ended.cpu;
            sample.busy = sample.busy || partner.is_some_and(|id| Tree::below(id).sample().busy);
            // A stopped judge reads no stderr and relays no messages, so the program may be waiting
            // for it. The program itself is not stopped, since it may be timing its own work.
            if tree::is_stopped(parent_id()) {
                meter.skip_gap();
            }
            if meter.record(sample, output_bytes()) {
                break;
            }
        }
        while processes.kill() {
            self.sleep_until_a_child_ends();
        }
        let exit = processes.exit.unwrap_or(Exit::Crash(libc::SIGKILL));
        let mut usage = meter.finish(exit, processes.ended, output_bytes());
        usage.write_calls = tree::write_calls().zip(earlier_writes).map(|(all, old)| all - old);
        if exit == Exit::Crash(libc::SIGXFSZ) {
            usage.excess = Some(Excess::Output);
        }
        Ok(usage)
    }

    /// Sleeps until a child ends or the judge speaks or hangs up. Returns whether the judge did.
    fn sleep(&self, longest: Option<Duration>) -> bool {
        let mut sources =
            [&self.child_ended, &*self.judge].map(|end| PollFd::new(end, PollFlags::IN));
        self.poll(&mut sources, longest);
        !sources[1].revents().is_empty()
    }

    fn sleep_until_a_child_ends(&self) {
        self.poll(&mut [PollFd::new(&self.child_ended, PollFlags::IN)], Some(INTERVAL));
    }

    fn poll(&self, sources: &mut [PollFd<'_>], longest: Option<Duration>) {
        _ = poll(sources, longest.and_then(|time| Timespec::try_from(time).ok()).as_ref());
        _ = (&self.child_ended).read(&mut [0; 64]);
    }
}

/// A program and all that it started.
struct Processes {
    program: u32,
    tree: Tree,
    exit: Option<Exit>,
    /// What the members that were reaped have used.
    ended: Sample,
}

impl Processes {
    fn start(launch: &Launch, streams: Streams, judge: &Arc<UnixStream>) -> io::Result<Self> {
        let mut command = launch.to_command(streams);
        // Only the terminal's foreground group, which is the judge's, may read the keyboard.
        let group = if launch.attached { getpgid(getppid())?.as_raw_nonzero().get() } else { 0 };
        command.env_remove(MARK).process_group(group);
        // Linux pipes a core dump to a crash reporter under any limit but 1.
        let mut limits = vec![(Resource::Core, 1)];
        limits.extend(launch.stack_bytes.map(|bytes| (Resource::Stack, bytes)));
        limits.extend(launch.caps.map(|caps| (Resource::Fsize, caps.output_bytes + 1)));
        calls::limit_and_hold(&mut command, limits, Arc::clone(judge));
        let program = command.spawn()?.id();
        Ok(Self { program, tree: Tree::below(process::id()), exit: None, ended: Sample::default() })
    }

    /// Collects the members that have ended. Returns whether any child of the supervisor is left.
    fn reap(&mut self) -> bool {
        loop {
            match calls::reap() {
                Reaped::Child(id, exit, Sample { cpu, memory_kb, .. }) => {
                    self.ended.cpu += cpu;
                    self.ended.memory_kb = self.ended.memory_kb.max(memory_kb);
                    self.exit = self.exit.or((id == self.program).then_some(exit));
                }
                Reaped::StillRunning => return true,
                Reaped::NoChildren => return false,
            }
        }
    }

    /// Kills every member in sight. Returns whether some are yet to be reaped.
    fn kill(&mut self) -> bool {
        let children_left = self.reap();
        if children_left || !tree::ADOPTS_ORPHANS {
            // Listed first: without adoption, a dead parent's children are out of sight.
            let members = self.tree.members();
            let pid = |id: u32| Pid::from_raw(id as i32);
            _ = pid(self.program).map(|group| kill_process_group(group, Signal::KILL));
            for member in members.into_iter().filter_map(pid) {
                _ = kill_process(member, Signal::KILL);
            }
        }
        children_left
    }
}
