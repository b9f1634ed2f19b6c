//! A job object: a program and all that it starts, to be measured and ended together.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_VM_READ, WaitForSingleObject,
};

use crate::run::launch::MAX_PROCESSES;

// `Child` does not give the handle of its thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Its processes end when it is dropped, and when the judge is killed.
pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for as many processes as a job may have.
#[repr(C)]
struct ProcessList {
    _assigned: u32,
    listed: u32,
    ids: [usize; MAX_PROCESSES + 1],
}

impl Job {
    /// The program starts suspended, so that it can start nothing before it is in the job.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        // SAFETY: null asks for default security, and for no name.
        let job = Self(owned(unsafe { CreateJobObjectW(null(), null()) })?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        limits.BasicLimitInformation.ActiveProcessLimit = MAX_PROCESSES as u32 + 1;
        let (class, size) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        // SAFETY: the pointer and the size are those of the structure that this class takes.
        checked(unsafe {
            SetInformationJobObject(job.handle(), class, (&raw const limits).cast(), size)
        })?;
        // SAFETY: it takes only flags. A child inherits them, so a missing DLL opens no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        // In a group of its own, it does not get Ctrl-C, which would look like a crash.
        let mut child = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        match job.adopt(&child) {
            Ok(()) => Ok((job, child)),
            Err(cause) => child.kill().and(Err(cause)),
        }
    }

    /// Of all its processes, living or ended.
    pub fn cpu(&self) -> io::Result<Duration> {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this is the structure of that class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) }?;
        let ticks = totals.TotalUserTime + totals.TotalKernelTime;
        Ok(Duration::from_nanos(100 * ticks.unsigned_abs()))
    }

    pub fn process_ids(&self) -> io::Result<Vec<u32>> {
        let mut list = ProcessList {
            _assigned: 0,
            listed: 0,
            ids: [0; _],
        };
        // SAFETY: this is the structure of that class, whose array may have any length.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) }?;
        let ids = list.ids.iter().take(list.listed as usize);
        Ok(ids.map(|&id| id as u32).collect())
    }

    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.handle(), child.as_raw_handle()) })?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("NTSTATUS {status:#x}"))),
        }
    }

    /// # Safety
    /// `T` must be the structure that `class` fills.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        let (buffer, size) = (std::ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: the buffer has this size, and the caller vouches for its type.
        checked(unsafe {
            QueryInformationJobObject(self.handle(), class, buffer, size, null_mut())
        })
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

/// The peak of a process's working set, which is its resident memory. It is 0 if it cannot be read.
pub fn peak_memory_kb(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the structure has this size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64 >> 10
}

/// For [`peak_memory_kb`]. It fails if the process has gone.
pub fn open_process(id: u32) -> io::Result<OwnedHandle> {
    // SAFETY: it takes only numbers.
    owned(unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, 0, id) })
}

/// Returns as soon as the process has ended, or after `time`.
pub fn wait(process: &Child, time: Duration) {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), time.as_millis() as u32) };
}

fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    checked((!handle.is_null()).into())?;
    // SAFETY: the handle is new, and nothing else closes it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn checked(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
