//! The Windows calls. Every handle that they take is owned or borrowed for the call, and every
//! structure is plain data that is passed with its size.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::time::Duration;
use std::{io, mem, ptr};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicAndIoAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, WaitForSingleObject,
};

// `Command` does not hand over the first thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

pub(super) struct Job(OwnedHandle);

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: no attributes and no name are needed, and the new handle has no other owner.
        let job = Self(unsafe { own(CreateJobObjectW(ptr::null(), ptr::null())) }?);
        // SAFETY: all zeros means no limits; see also the module's comment.
        check(unsafe {
            let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = mem::zeroed();
            // The second keeps a crash from opening a dialog.
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            SetInformationJobObject(job.0.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(job)
    }

    pub fn adopt_and_resume(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are borrowed.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) })?;
        // SAFETY: the handle is borrowed.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("NTSTATUS {status:#X}"))),
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is borrowed.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    pub fn is_empty(&self) -> bool {
        self.accounts().ActiveProcesses == 0
    }

    /// Of every process that has been in the job.
    pub fn cpu(&self) -> Duration {
        let accounts = self.accounts();
        Duration::from_nanos((accounts.TotalUserTime + accounts.TotalKernelTime) as u64 * 100)
    }

    /// `None` if the system keeps no count.
    pub fn write_calls(&self) -> Option<u64> {
        // SAFETY: the structure is this class's.
        let all: JOBOBJECT_BASIC_AND_IO_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAndIoAccountingInformation) };
        Some(all.IoInfo.WriteOperationCount).filter(|&count| count > 0)
    }

    /// The sum of the working sets. The job's own figure is of committed memory, touched or not.
    pub fn memory_kb(&self) -> u64 {
        // SAFETY: the structure is this class's.
        let list: ProcessList = unsafe { self.query(JobObjectBasicProcessIdList) };
        let processes = list.ids.into_iter().take(list.listed as usize).filter_map(|id| {
            // SAFETY: the new handle has no other owner.
            unsafe { own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)) }.ok()
        });
        processes.map(|process| memory_of(&process).WorkingSetSize as u64 / 1024).sum()
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: the structure is this class's.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    /// # Safety
    /// `T` is the structure of integers that `class` fills in. After a failure it is all zeros.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: by the contract above, and the call is told the size.
        unsafe {
            let mut answer: T = mem::zeroed();
            let (place, size) = ((&raw mut answer).cast(), size_of::<T>() as u32);
            QueryInformationJobObject(self.0.as_raw_handle(), class, place, size, ptr::null_mut());
            answer
        }
    }
}

pub(super) fn ends_within(child: &Child, time: Duration) -> bool {
    // SAFETY: the handle is borrowed.
    unsafe { WaitForSingleObject(child.as_raw_handle(), time.as_millis() as u32) != WAIT_TIMEOUT }
}

/// Still known after the process has ended.
pub(super) fn peak_kb(child: &Child) -> u64 {
    memory_of(child).PeakWorkingSetSize as u64 / 1024
}

pub(super) fn is_file(handle: &OwnedHandle) -> bool {
    // SAFETY: the handle is borrowed.
    unsafe { GetFileType(handle.as_raw_handle()) == FILE_TYPE_DISK }
}

fn memory_of(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    // SAFETY: all zeros is a valid value; see also the module's comment.
    unsafe {
        let mut counters: PROCESS_MEMORY_COUNTERS = mem::zeroed();
        counters.cb = size_of_val(&counters) as u32;
        K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, counters.cb);
        counters
    }
}

/// # Safety
/// `handle` is null, or open and owned by nobody else.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: by the contract above.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
