//! A tree of processes, as Linux shows it in `/proc`.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, mem};

use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};

use crate::sys::meter::Sample;

pub(super) const ADOPTS_ORPHANS: bool = true;

/// This path still works after a rebuild has replaced the executable.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub(super) fn become_supervisor() {
    _ = set_child_subreaper(Some(getpid()));
    // Otherwise touching one byte of a large array would cost 2 MB. Programs inherit this.
    if read("/sys/kernel/mm/transparent_hugepage/enabled").contains("[always]") {
        _ = rustix::thread::disable_transparent_huge_pages(true);
    }
}

pub(super) fn die_with_parent() {
    _ = set_parent_process_death_signal(Some(Signal::KILL));
}

/// Of this process and all the children that it has reaped.
pub(super) fn write_calls() -> Option<u64> {
    read("/proc/self/io").lines().find_map(|line| line.strip_prefix("syscw: ")?.parse().ok())
}

/// By Ctrl-Z, SIGSTOP or a debugger.
pub(super) fn is_stopped(id: u32) -> bool {
    Stat::of(id).is_some_and(|stat| stat.stopped)
}

/// The descendants of a supervisor.
pub(super) struct Tree {
    supervisor: u32,
    previous_shares_kb: u64,
}

impl Tree {
    pub fn below(supervisor: u32) -> Self {
        Self { supervisor, previous_shares_kb: 0 }
    }

    /// Parents come before their children.
    pub fn members(&mut self) -> Vec<u32> {
        let kernel_lists_children = Path::new("/proc/thread-self/children").exists();
        let everyone: Vec<(u32, u32)> = match kernel_lists_children {
            true => Vec::new(),
            false => numbered("/proc").filter_map(|id| Some((id, Stat::of(id)?.parent))).collect(),
        };
        let mut members = vec![self.supervisor];
        let mut visited = 0;
        while let Some(&parent) = members.get(visited) {
            visited += 1;
            members.extend(everyone.iter().filter(|pair| pair.1 == parent).map(|pair| pair.0));
            for thread in threads(parent).filter(|_| kernel_lists_children) {
                let children = read(&format!("/proc/{parent}/task/{thread}/children"));
                members.extend(children.split(' ').filter_map(|id| id.parse::<u32>().ok()));
            }
        }
        members.split_off(1)
    }

    pub fn sample(&mut self) -> Sample {
        let members = self.members();
        let mut sample = Sample::default();
        for (id, stat) in members.iter().filter_map(|&id| Some((id, Stat::of(id)?))) {
            sample.cpu += stat.cpu;
            sample.memory_kb = sample.memory_kb.max(stat.resident_kb);
            let is_busy = |thread: u32| Stat::of_thread(id, thread).is_some_and(|stat| stat.busy);
            sample.busy = sample.busy || stat.busy || threads(id).any(is_busy);
        }
        // Forked processes share pages, so their sizes do not add up, but their shares do. A child
        // of `vfork` briefly shows all its parent's share, so a sum counts once it is seen twice.
        let shares_kb = if members.len() > 1 { members.into_iter().map(share_kb).sum() } else { 0 };
        let lasting_kb = shares_kb.min(mem::replace(&mut self.previous_shares_kb, shares_kb));
        Sample { memory_kb: sample.memory_kb.max(lasting_kb), ..sample }
    }
}

struct Stat {
    busy: bool,
    stopped: bool,
    parent: u32,
    /// With that of the children that it has waited for.
    cpu: Duration,
    resident_kb: u64,
}

impl Stat {
    fn of(id: u32) -> Option<Self> {
        Self::parse(&read(&format!("/proc/{id}/stat")))
    }

    fn of_thread(id: u32, thread: u32) -> Option<Self> {
        Self::parse(&read(&format!("/proc/{id}/task/{thread}/stat")))
    }

    /// Fields are numbered as in proc(5). The second, the name, may hold anything.
    fn parse(text: &str) -> Option<Self> {
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks: u64 = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Self {
            busy: matches!(fields[0], "R" | "D"),
            stopped: matches!(fields[0], "T" | "t"),
            parent: field(4)? as u32,
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            resident_kb: field(24)? * rustix::param::page_size() as u64 / 1024,
        })
    }
}

/// Resident memory, with each shared page divided among its users.
fn share_kb(id: u32) -> u64 {
    let text = read(&format!("/proc/{id}/smaps_rollup"));
    let number = text.split_whitespace().skip_while(|&word| word != "Pss:").nth(1);
    number.and_then(|number| number.parse().ok()).unwrap_or(0)
}

fn threads(id: u32) -> impl Iterator<Item = u32> {
    numbered(&format!("/proc/{id}/task"))
}

fn numbered(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// A process may vanish at any moment, and then reads as empty.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
