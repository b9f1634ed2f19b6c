//! The environment variables that a program sees.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;

/// The variables by which toolchains find themselves. Names are exact, since any other may hold a secret.
const PASSED_ON: &[&str] = &[
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "DYLD_FALLBACK_LIBRARY_PATH",
    "DYLD_FRAMEWORK_PATH",
    "JAVA_HOME",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "CARGO_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "CONDA_PREFIX",
    "CONDA_BUILD_SYSROOT",
    "SDKROOT",
    "DEVELOPER_DIR",
    "GOROOT",
    // Those of Windows.
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "WINDIR",
    "COMSPEC",
    "PATHEXT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "PROGRAMDATA",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
    "NIX_CC",
    "NIX_BINTOOLS",
    "NIX_CFLAGS_COMPILE",
    "NIX_LDFLAGS",
    "NIX_LD",
    "NIX_LD_LIBRARY_PATH",
    "NIX_CC_WRAPPER_TARGET_HOST_x86_64_unknown_linux_gnu",
    "NIX_CC_WRAPPER_TARGET_HOST_aarch64_unknown_linux_gnu",
    "NIX_BINTOOLS_WRAPPER_TARGET_HOST_x86_64_unknown_linux_gnu",
    "NIX_BINTOOLS_WRAPPER_TARGET_HOST_aarch64_unknown_linux_gnu",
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

/// For a source, its compiler and other people's executables: so little that the user's shell changes
/// no result, and no secret reaches a report.
pub fn narrow(language: &BTreeMap<String, String>) -> Vec<OsString> {
    let mut inherited: BTreeMap<_, _> = env::vars_os().collect();
    let is_named =
        |name: &OsString, own| name == own || cfg!(windows) && name.eq_ignore_ascii_case(own);
    inherited.retain(|name, _| PASSED_ON.iter().any(|&own| is_named(name, own)));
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
