//! Reading a program's processes from `/proc`. Any of them may vanish while it is read.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::run::launch::MAX_PROCESSES;
use crate::run::unix::system::process::{Activity, Usage};

struct Stat {
    activity: Activity,
    parent: u64,
    /// With those of the children that it has waited for.
    cpu_ticks: u64,
    threads: usize,
    memory_kb: u64,
}

pub fn take(processes: &[Pid], memory_limit_kb: u64) -> io::Result<Usage> {
    let mut usage = Usage::default();
    let mut resident_kb = 0;
    for &pid in processes {
        let Some(process) = stat(&folder(pid)) else {
            continue;
        };
        let threads = if process.threads > 1 {
            tasks(pid)
        } else {
            Vec::new()
        };
        // A leader that has ended before its threads shows no memory.
        let memory_kb = match process.memory_kb {
            0 => threads
                .iter()
                .filter_map(|task| Some(stat(task)?.memory_kb))
                .max()
                .unwrap_or(0),
            memory_kb => memory_kb,
        };
        usage.processes += 1;
        usage.threads += process.threads;
        usage.cpu += Duration::from_millis(process.cpu_ticks * 1000 / clock_ticks_per_second());
        usage.memory_kb = usage.memory_kb.max(memory_kb);
        usage.activity = usage.activity.max(process.activity);
        for task in &threads {
            if usage.activity != Activity::Busy
                && let Some(task) = stat(task)
            {
                usage.activity = usage.activity.max(task.activity);
            }
        }
        resident_kb += memory_kb;
    }
    // Shares of shared pages are slow to read, so they are read only when the plain sum is too much.
    if resident_kb > memory_limit_kb && usage.memory_kb <= memory_limit_kb {
        let shares = processes.iter().filter_map(|&pid| proportional_kb(pid));
        usage.memory_kb = usage.memory_kb.max(shares.sum());
    }
    // Even an ended program is listed until it is reaped.
    if usage.processes == 0 {
        Err(io::Error::other("/proc does not list the program"))
    } else {
        Ok(usage)
    }
}

/// A file that is open several times counts once. The input is such a file too, and does not count.
pub fn nameless_bytes(processes: &[Pid]) -> u64 {
    let mut sizes = BTreeMap::new();
    for &pid in processes {
        let open_files = fs::read_dir(folder(pid).join("fd")).into_iter().flatten();
        for link in open_files.flatten().map(|entry| entry.path()) {
            if let Ok(file) = link.metadata()
                && file.is_file()
                && file.nlink() == 0
                && link
                    .read_link()
                    .is_ok_and(|name| name != Path::new("/memfd:input (deleted)"))
            {
                sizes.insert((file.dev(), file.ino()), file.blocks() * 512);
            }
        }
    }
    sizes.values().sum()
}

/// All below this supervisor, or enough of them to be too many.
pub fn descendants() -> Vec<Pid> {
    let mut found = children(getpid());
    let mut visited = 0;
    while visited < found.len() && found.len() <= 2 * MAX_PROCESSES {
        found.extend(children(found[visited]));
        visited += 1;
    }
    found
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
    if Path::new("/proc/thread-self/children").exists() {
        let lists: Vec<_> = tasks(parent)
            .iter()
            .flat_map(|task| fs::read_to_string(task.join("children")))
            .collect();
        return lists
            .iter()
            .flat_map(|list| list.split_whitespace())
            .filter_map(pid)
            .collect();
    }
    // Some kernels are built without those lists.
    let everyone = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| pid(entry.ok()?.file_name().to_str()?));
    everyone
        .filter(|&child| {
            stat(&folder(child)).is_some_and(|child| child.parent == parent.as_raw_pid() as u64)
        })
        .collect()
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_pid()).into()
}

fn tasks(pid: Pid) -> Vec<PathBuf> {
    let tasks = fs::read_dir(folder(pid).join("task")).into_iter().flatten();
    tasks.flatten().map(|entry| entry.path()).collect()
}

fn stat(folder: &Path) -> Option<Stat> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    // The name before this bracket may hold anything.
    let after_name = bytes.rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<_> = str::from_utf8(after_name)
        .ok()?
        .split_whitespace()
        .collect();
    // Numbered as in proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Stat {
        activity: Activity::of(fields.first()?, || {
            fs::read_to_string(folder.join("wchan")).unwrap_or_default()
        }),
        parent: field(4)?,
        cpu_ticks: (14..=17).map(field).sum::<Option<_>>()?,
        threads: field(20)? as usize,
        memory_kb: field(24)? * (page_size() as u64 >> 10),
    })
}

fn proportional_kb(pid: Pid) -> Option<u64> {
    let rollup = fs::read_to_string(folder(pid).join("smaps_rollup")).ok()?;
    let line = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    line.split_whitespace().next()?.parse().ok()
}
