//! seccomp: no sockets, no leaving the process group, and none of what Landlock overlooks.
//!
//! The supervisor filters itself and its children inherit that, which costs a run nothing.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use libc::c_long;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
    apply_filter,
};

const REFUSED: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    // Landlock covers it only from its third version.
    libc::SYS_truncate,
];

/// These seem to succeed and do nothing, since tools call them in good faith and stop at an error.
const FEIGNED: &[c_long] = &[
    libc::SYS_setsid,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
];

/// `clone3` hides its flags from a filter. The others are `fchmodat2`, `setxattrat`,
/// `removexattrat` and `file_setattr`. Callers fall back on older calls, which are covered.
const ABSENT: &[c_long] = &[libc::SYS_clone3, 452, 463, 466, 469];

#[cfg(target_arch = "x86_64")]
mod older {
    pub const FORKS: &[libc::c_long] = &[libc::SYS_fork, libc::SYS_vfork];
    pub const CHMODS: &[libc::c_long] = &[libc::SYS_chmod];
    pub const FEIGNED: &[libc::c_long] = &[
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ];
    /// The same calls can be made through the x32 interface, with this bit set.
    pub const ALIASES: &[i64] = &[0, 1 << 30];
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    pub const FORKS: &[libc::c_long] = &[];
    pub const CHMODS: &[libc::c_long] = &[];
    pub const FEIGNED: &[libc::c_long] = &[];
    pub const ALIASES: &[i64] = &[0];
}

/// A call, and the rules of which one must match; with no rule it always matches.
type Match = (c_long, Vec<SeccompRule>);

pub fn can_filter() -> bool {
    // SAFETY: the null filter is refused without being read, with EFAULT if filters exist at all.
    let refused = unsafe {
        libc::prctl(
            libc::PR_SET_SECCOMP,
            libc::SECCOMP_MODE_FILTER as libc::c_ulong,
            0usize,
        )
    } < 0;
    refused
        && io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
        && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

/// `chmod` is feigned too, unless [`hold_chmods`] has taken it over.
pub fn filter(password: u64, forks: bool, holds_chmods: bool) -> Result<(), Error> {
    let bits = |argument, mask: i32, value: i32| {
        SeccompCondition::new(argument, Dword, MaskedEq(mask as u64), value as u64)
    };
    let not_the_supervisor = SeccompCondition::new(2, Qword, Ne, password)?;
    let only = |condition| SeccompRule::new(vec![condition]);

    let mut refused = always(REFUSED);
    // Unlike a stream pair, a datagram pair can send to any named socket.
    refused.push((
        libc::SYS_socketpair,
        vec![only(bits(1, libc::SOCK_DGRAM, libc::SOCK_DGRAM)?)?],
    ));
    refused.push((
        libc::SYS_prlimit64,
        vec![only(SeccompCondition::new(0, Dword, Ne, 0)?)?],
    ));
    let mut clones = vec![only(bits(0, libc::CLONE_NEWUSER, libc::CLONE_NEWUSER)?)?];
    if !forks {
        clones.push(SeccompRule::new(vec![
            bits(0, libc::CLONE_THREAD, 0)?,
            not_the_supervisor.clone(),
        ])?);
        refused.extend(always(older::FORKS));
    }
    refused.push((libc::SYS_clone, clones));

    let mut feigned = [always(FEIGNED), always(older::FEIGNED)].concat();
    feigned.push((libc::SYS_setpgid, vec![only(not_the_supervisor)?]));

    if !holds_chmods {
        feigned.extend(chmods(password)?);
    }

    answer_with(libc::EPERM, &refused)?;
    answer_with(0, &feigned)?;
    answer_with(libc::ENOSYS, &always(ABSENT))
}

/// Makes every `chmod` wait for an answer through the descriptor that this gives. `None` where the
/// kernel is too old, or where something around the judge already listens for calls.
pub fn hold_chmods(password: u64) -> Option<OwnedFd> {
    // seccompiler has no such action, so another is compiled and then replaced.
    let mut program = compile(SeccompAction::Trace(0), &chmods(password).ok()?).ok()?;
    for instruction in &mut program {
        if u32::from(instruction.code) == libc::BPF_RET | libc::BPF_K
            && instruction.k == libc::SECCOMP_RET_TRACE
        {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    let filter = libc::sock_fprog {
        len: program.len().try_into().ok()?,
        filter: program.as_mut_ptr().cast(),
    };
    // SAFETY: the kernel copies the program, whose instructions have the layout of `sock_filter`.
    // What it returns, unless negative, is a new descriptor.
    unsafe {
        let listener = libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER as usize,
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &raw const filter,
        );
        (listener >= 0).then(|| OwnedFd::from_raw_fd(listener as RawFd))
    }
}

/// The supervisor's own `fchmodat` passes, with the password as a fourth argument.
fn chmods(password: u64) -> Result<Vec<Match>, Error> {
    let not_the_supervisor =
        SeccompRule::new(vec![SeccompCondition::new(3, Qword, Ne, password)?])?;
    let mut chmods = always(older::CHMODS);
    chmods.push((libc::SYS_fchmod, Vec::new()));
    chmods.push((libc::SYS_fchmodat, vec![not_the_supervisor]));
    Ok(chmods)
}

fn always(calls: &[c_long]) -> Vec<Match> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn answer_with(error_number: i32, matches: &[Match]) -> Result<(), Error> {
    apply_filter(&compile(
        SeccompAction::Errno(error_number as u32),
        matches,
    )?)
}

fn compile(action: SeccompAction, matches: &[Match]) -> Result<BpfProgram, Error> {
    let aliased = older::ALIASES.iter().flat_map(|alias| {
        matches
            .iter()
            .map(move |(call, rules)| (call | alias, rules.clone()))
    });
    let filter = SeccompFilter::new(
        aliased.collect::<BTreeMap<_, _>>(),
        SeccompAction::Allow,
        action,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(filter.try_into()?)
}
