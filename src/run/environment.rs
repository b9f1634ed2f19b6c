//! The environment variables that a program sees.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;

/// Beginnings of the names by which toolchains find themselves.
const PASSED_ON: &[&str] = &[
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "DYLD_",
    "JAVA_HOME",
    "RUSTUP_",
    "CARGO_HOME",
    "PYENV_",
    "CONDA_",
    "SDKROOT",
    "DEVELOPER_DIR",
    "NIX_",
    "GOROOT",
];

/// A compiler cache could not write to its folder, and a backtrace would bury the panic's own line.
/// A sanitizer's leak check traces its own process, which the sandbox refuses; a leak is no fault.
const FIXED: &[(&str, &str)] = &[
    ("ONLINE_JUDGE", "1"),
    ("BOJ", "1"),
    ("CCACHE_DISABLE", "1"),
    ("RUST_BACKTRACE", "0"),
    ("LSAN_OPTIONS", "detect_leaks=0"),
];

const UTF_8_LOCALE: &str = if cfg!(target_vendor = "apple") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};

/// For a source and its compiler: little enough that the user's shell changes no result.
pub fn narrow(language: &BTreeMap<String, String>) -> Vec<OsString> {
    let mut inherited: BTreeMap<_, _> = env::vars_os().collect();
    inherited.retain(|name, _| {
        let name = name.to_string_lossy();
        PASSED_ON.iter().any(|start| name.starts_with(start))
    });
    inherited.insert("LC_ALL".into(), UTF_8_LOCALE.into());
    let mut environment = listed(inherited);
    set(&mut environment, &Vec::from_iter(language.clone()));
    environment
}

/// For the user's own command, which may depend on any of it.
pub fn whole() -> Vec<OsString> {
    listed(env::vars_os().collect())
}

fn listed(mut variables: BTreeMap<OsString, OsString>) -> Vec<OsString> {
    // The executor points TMPDIR at the scratch folder.
    variables.remove(&OsString::from("TMPDIR"));
    variables.extend(
        FIXED
            .iter()
            .map(|(name, value)| (name.into(), value.into())),
    );
    let pairs = variables.into_iter().map(<[_; 2]>::from);
    pairs.map(|pair| pair.join("=".as_ref())).collect()
}

/// Adds variables to such a list, in place of any of the same name.
pub fn set(environment: &mut Vec<OsString>, variables: &[(String, String)]) {
    for (name, value) in variables {
        let start = format!("{name}=");
        environment.retain(|old| !old.as_encoded_bytes().starts_with(start.as_bytes()));
        environment.push((start + value).into());
    }
}
