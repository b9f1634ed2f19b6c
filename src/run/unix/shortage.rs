//! Telling when a run may have failed through a limit of the machine, and not one of the problem.
//!
//! Programs inherit the judge's own resource limits, so those can be read here.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::fs::statvfs;
use rustix::process::{Resource, getrlimit, getuid};

use super::os::max_stack_mb;
use crate::model::{CrashKind, Ending, Limits, Run};
use crate::run::launch::MAX_FILE_BYTES;
use crate::text::say;

/// No runtime needs more threads than this to start.
const THREADS_TO_START: u64 = 32;
/// With room for this many more threads, or open files, neither is suspected.
const AMPLE_COUNT: u64 = 512;
/// Address space that a program needs beyond the memory that it uses.
const SPARE_ADDRESS_SPACE_MB: u64 = 64;

const NO_THREAD: &[&str] = &[
    "resource temporarily unavailable",
    "can't start new thread",
    "unable to create native thread",
    "failed to create new os thread",
    "cannot fork",
    "eagain",
];
const NO_MEMORY: &[&str] = &[
    "cannot allocate memory",
    "bad_alloc",
    "memoryerror\n",
    "memory allocation of",
    "allocation failed",
    "out of memory",
    "insufficient memory",
    "failed to reserve",
    "could not reserve",
    "failed to map segment",
];

static OOM_KILLS_AT_START: LazyLock<Option<u64>> = LazyLock::new(oom_kills);

/// To be called before a program is started.
pub fn note_start() {
    LazyLock::force(&OOM_KILLS_AT_START);
}

pub fn find(run: &Run, limits: &Limits, was_alone: bool) -> Option<String> {
    let is_suspect = match run.ending {
        Ending::Crashed(_) | Ending::Idle | Ending::OverFileSize => true,
        // An exit code alone is no sign: it is how checkers and compilers answer.
        Ending::ExitCode(_) => !run.stderr.is_empty(),
        Ending::Clean => !run.stderr.is_empty() && run.stdout.is_empty(),
        _ => false,
    };
    // One that broke a limit of the problem has earned its verdict on any machine.
    if !is_suspect || run.memory_kb > limits.memory_kb() || run.cpu > limits.time {
        return None;
    }
    let failure = Failure {
        run,
        limits,
        errors: String::from_utf8_lossy(&run.stderr).to_lowercase(),
    };
    failure
        .threads(was_alone)
        .or_else(|| failure.address_space())
        .or_else(|| failure.stack())
        .or_else(|| failure.cpu_time())
        .or_else(|| failure.memory())
        .or_else(|| failure.files())
}

struct Failure<'a> {
    run: &'a Run,
    limits: &'a Limits,
    /// Standard error, in lower case.
    errors: String,
}

impl Failure<'_> {
    fn says(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.errors.contains(sign))
    }

    fn crashed(&self, kind: CrashKind) -> bool {
        self.run.ending == Ending::Crashed(kind)
    }

    /// A runtime that cannot start a thread may say so, abort or hang.
    fn threads(&self, was_alone: bool) -> Option<String> {
        let needed = match self.run.ending {
            _ if self.says(NO_THREAD) => AMPLE_COUNT,
            Ending::Crashed(_) | Ending::Idle if was_alone => THREADS_TO_START,
            Ending::Crashed(_) | Ending::Idle => AMPLE_COUNT,
            _ => return None,
        };
        let name = if users_room().is_some_and(|room| room < needed) {
            "ulimit -u"
        } else if groups_room().is_some_and(|room| room < needed) {
            "cgroup pids.max"
        } else {
            return None;
        };
        Some(say!(
            "too few processes and threads are allowed ({name}). Raise that limit, or try -j 1",
            "만들 수 있는 프로세스와 스레드가 너무 적습니다({name}). 이 제한을 늘리거나 -j 1로 실행해 보세요"
        ))
    }

    fn address_space(&self) -> Option<String> {
        let bounds = [(Resource::As, "-v"), (Resource::Data, "-d")];
        let bounds =
            bounds.map(|(resource, flag)| Some((getrlimit(resource).current? >> 20, flag)));
        let (megabytes, flag) = bounds.into_iter().flatten().min()?;
        let is_tight = megabytes < self.limits.memory_mb + SPARE_ADDRESS_SPACE_MB;
        let has_crashed = self.crashed(CrashKind::BadAccess) || self.crashed(CrashKind::Trap);
        // Where there is room for more than the problem allows, a thread can still want a huge stack.
        (self.says(NO_MEMORY) || self.says(NO_THREAD) || is_tight && has_crashed).then(|| {
            say!(
                "a process may reserve only {megabytes} MB (ulimit {flag})",
                "프로세스 하나가 메모리를 {megabytes} MB까지만 잡을 수 있습니다(ulimit {flag})"
            )
        })
    }

    /// On macOS the linker sets the size of the stack, so the limit says nothing.
    fn stack(&self) -> Option<String> {
        let megabytes = max_stack_mb().filter(|_| cfg!(target_os = "linux"))?;
        let may_have_overflowed =
            self.crashed(CrashKind::BadAccess) || self.says(&["overflowed its stack"]);
        let may_be_full = self.run.memory_kb >= megabytes << 10;
        (megabytes < self.limits.memory_mb && may_have_overflowed && may_be_full).then(|| {
            say!(
                "the stack is held to {megabytes} MB (ulimit -Hs), which is less than a judge allows",
                "스택이 채점 환경보다 작은 {megabytes} MB로 묶여 있습니다(ulimit -Hs)"
            )
        })
    }

    fn cpu_time(&self) -> Option<String> {
        let seconds = getrlimit(Resource::Cpu).current?;
        // The kernel counts this time by clock ticks, so it may act well before the exact figure.
        let has_reached = self.run.cpu * 2 > Duration::from_secs(seconds);
        (has_reached && self.crashed(CrashKind::Killed)).then(|| {
            say!(
                "a process may use only {seconds} s of CPU time (ulimit -t)",
                "프로세스 하나가 CPU를 {seconds}초까지만 쓸 수 있습니다(ulimit -t)"
            )
        })
    }

    fn memory(&self) -> Option<String> {
        (self.crashed(CrashKind::Killed) && oom_kills() > *OOM_KILLS_AT_START).then(|| {
            say!(
                "memory ran out, and the system killed a process",
                "메모리가 모자라 운영체제가 프로세스를 강제로 종료했습니다"
            )
        })
    }

    fn files(&self) -> Option<String> {
        let is_too_large =
            self.run.ending == Ending::OverFileSize || self.says(&["file too large"]);
        if is_too_large
            && getrlimit(Resource::Fsize)
                .maximum
                .is_some_and(|max| max < MAX_FILE_BYTES)
        {
            return Some(say!(
                "the size of files is limited (ulimit -f)",
                "파일 크기에 제한이 걸려 있습니다(ulimit -f)"
            ));
        }
        if self.says(&["too many open files", "error 24"])
            && getrlimit(Resource::Nofile)
                .current
                .is_some_and(|max| max < AMPLE_COUNT)
        {
            return Some(say!(
                "too few files may be open (ulimit -n)",
                "동시에 열 수 있는 파일이 너무 적습니다(ulimit -n)"
            ));
        }
        let folder = std::env::temp_dir();
        if self.says(&["no space left on device"])
            && statvfs(&folder)
                .is_ok_and(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) < MAX_FILE_BYTES)
        {
            let folder = folder.display();
            return Some(say!(
                "the disk that holds {folder} is nearly full",
                "{folder} 폴더가 있는 디스크가 거의 가득 찼습니다"
            ));
        }
        None
    }
}

/// How many more threads this user may start, if that is limited and may be few.
fn users_room() -> Option<u64> {
    let user = getuid();
    let limit = getrlimit(Resource::Nproc)
        .current
        .filter(|_| !user.is_root())?;
    // Counting one user's threads is slow, and counting everybody's is quick.
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    let everybodys: u64 = load.split([' ', '/']).nth(4)?.parse().ok()?;
    if everybodys + AMPLE_COUNT <= limit {
        return None;
    }
    let mut threads = 0;
    for process in fs::read_dir("/proc").ok()?.flatten() {
        let is_process = process.file_name().to_string_lossy().parse::<u32>().is_ok();
        if is_process
            && process
                .metadata()
                .is_ok_and(|folder| folder.uid() == user.as_raw())
        {
            threads += fs::read_dir(process.path().join("task")).map_or(0, Iterator::count);
        }
    }
    Some(limit.saturating_sub(threads as u64))
}

/// How many more threads the judge's control groups allow, as a container's do.
fn groups_room() -> Option<u64> {
    let mut rooms = Vec::new();
    for line in fs::read_to_string("/proc/self/cgroup").ok()?.lines() {
        // The controller has no name in the second version of control groups.
        if let [_, controller @ ("" | "pids"), group] = line.splitn(3, ':').collect::<Vec<_>>()[..]
        {
            let root = Path::new("/sys/fs/cgroup").join(controller);
            let groups = Path::new(group.trim_start_matches('/')).ancestors();
            rooms.extend(groups.filter_map(|group| room_in(&root.join(group))));
        }
    }
    rooms.into_iter().min()
}

fn room_in(group: &Path) -> Option<u64> {
    let limit = number_in(&group.join("pids.max"))?;
    Some(limit.saturating_sub(number_in(&group.join("pids.current"))?))
}

fn number_in(file: &Path) -> Option<u64> {
    fs::read_to_string(file).ok()?.trim().parse().ok()
}

fn oom_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    let count = counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill "))?;
    count.parse().ok()
}
