//! A tree of processes, as macOS shows it through libproc.

use std::ffi::{c_int, c_void};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io, mem, ptr};

use crate::sys::meter::Sample;

/// launchd takes orphans, so they are followed by their process groups.
pub(super) const ADOPTS_ORPHANS: bool = false;
const MOST_LISTED: usize = 4096;

pub(super) fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

/// macOS cannot open a pipe and mark it close-on-exec in one step. A supervisor started in
/// between inherits it, and would keep its reader waiting for ever.
pub(super) fn become_supervisor() {
    for descriptor in 3..1024 {
        // SAFETY: this runs before `main`, so nothing in this process owns a descriptor yet.
        unsafe { libc::close(descriptor) };
    }
}

/// macOS has no way to ask for this.
pub(super) fn die_with_parent() {}

pub(super) fn write_calls() -> Option<u64> {
    None
}

/// By Ctrl-Z, SIGSTOP or a debugger.
pub(super) fn is_stopped(id: u32) -> bool {
    // SAFETY: all zeros is a valid `proc_bsdinfo`, and the call is told its size.
    unsafe {
        let mut info: libc::proc_bsdinfo = mem::zeroed();
        let size = size_of_val(&info) as c_int;
        libc::proc_pidinfo(id as i32, libc::PROC_PIDTBSDINFO, 0, (&raw mut info).cast(), size);
        info.pbi_status == libc::SSTOP
    }
}

/// The descendants of a supervisor, and whoever is in a group that one of them has led.
pub(super) struct Tree {
    supervisor: u32,
    groups: Vec<u32>,
}

impl Tree {
    pub fn below(supervisor: u32) -> Self {
        Self { supervisor, groups: Vec::new() }
    }

    pub fn members(&mut self) -> Vec<u32> {
        let mut members = vec![self.supervisor];
        let mut found = Vec::from_iter(self.groups.iter().flat_map(|&group| in_group(group)));
        let mut visited = 0;
        while let Some(&parent) = members.get(visited) {
            visited += 1;
            found.extend(list(libc::proc_listchildpids, parent));
            for id in found.drain(..) {
                if !members.contains(&id) {
                    members.push(id);
                }
            }
        }
        members.remove(0);
        self.groups.extend(&members);
        self.groups.sort_unstable();
        self.groups.dedup();
        // The number of an empty group may be given to a stranger.
        self.groups.retain(|&group| !in_group(group).is_empty());
        members
    }

    pub fn sample(&mut self) -> Sample {
        let (mut sample, mut footprints_kb) = (Sample::default(), 0);
        for id in self.members() {
            let Some(usage) = usage_of(id) else { continue };
            let own = usage.ri_user_time + usage.ri_system_time;
            sample.cpu += from_ticks(own + usage.ri_child_user_time + usage.ri_child_system_time);
            // Resident sizes count shared pages again and again. Footprints add up, and include
            // what the system has compressed.
            sample.memory_kb = sample.memory_kb.max(usage.ri_resident_size / 1024);
            footprints_kb += usage.ri_phys_footprint / 1024;
            sample.busy = sample.busy || has_running_thread(id);
        }
        Sample { memory_kb: sample.memory_kb.max(footprints_kb), ..sample }
    }
}

type Lister = unsafe extern "C" fn(libc::pid_t, *mut c_void, c_int) -> c_int;

fn in_group(group: u32) -> Vec<u32> {
    list(libc::proc_listpgrppids, group)
}

/// Both listers take a size in bytes, and return a count of processes.
fn list(lister: Lister, id: u32) -> Vec<u32> {
    let mut ids = [0_u32; MOST_LISTED];
    // SAFETY: the buffer holds as many bytes as the call is told.
    let count = unsafe { lister(id as i32, ids.as_mut_ptr().cast(), size_of_val(&ids) as c_int) };
    ids.into_iter().take(count.max(0) as usize).filter(|&id| id != 0).collect()
}

fn usage_of(id: u32) -> Option<libc::rusage_info_v2> {
    // SAFETY: all zeros is a valid value of the structure that this flavour fills in. Despite its
    // declared type, the last argument is the structure's own address.
    unsafe {
        let mut usage: libc::rusage_info_v2 = mem::zeroed();
        let status =
            libc::proc_pid_rusage(id as i32, libc::RUSAGE_INFO_V2, (&raw mut usage).cast());
        (status == 0).then_some(usage)
    }
}

fn has_running_thread(id: u32) -> bool {
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the call is told its size.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let size = size_of_val(&task) as c_int;
        libc::proc_pidinfo(id as i32, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        task.pti_numrunning > 0
    }
}

/// libproc counts ticks of the hardware's timer, which are nanoseconds only on Intel.
fn from_ticks(ticks: u64) -> Duration {
    let (mut per_second, mut size) = (0_u64, size_of::<u64>());
    let (name, value) = (c"hw.tbfrequency".as_ptr(), (&raw mut per_second).cast());
    // SAFETY: the name ends in a zero, and `value` has room for `size` bytes.
    unsafe { libc::sysctlbyname(name, value, &mut size, ptr::null_mut(), 0) };
    let per_second = if per_second == 0 { 1e9 } else { per_second as f64 };
    Duration::from_secs_f64(ticks as f64 / per_second)
}
