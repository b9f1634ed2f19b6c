//! Skipping what this machine cannot run.

use std::io::Write;
use std::path::Path;

/// Whether a test can go on. In CI it must.
pub fn available(is_available: bool, what: &str) -> bool {
    assert!(
        is_available || std::env::var_os("CI").is_none(),
        "CI lacks {what}"
    );
    if !is_available {
        // Unlike `eprintln!`, this shows for a test that passes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "{test}: skipping what needs {what}");
    }
    is_available
}

pub fn has(tools: &[&str]) -> bool {
    tools
        .iter()
        .all(|tool| available(which::which(tool).is_ok(), tool))
}

pub fn can_run(source: impl AsRef<Path>) -> bool {
    match source
        .as_ref()
        .extension()
        .unwrap()
        .to_str()
        .unwrap()
        .to_lowercase()
        .as_str()
    {
        "c" => has(&["gcc"]),
        "cpp" => has(&["g++"]),
        "py" => has(&["python3"]),
        "java" => has(&["javac"]),
        "js" => has(&["node"]),
        _ => true,
    }
}
