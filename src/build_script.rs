fn main() {
    // `include_dir!` does not tell Cargo of the files that it embeds.
    println!("cargo::rerun-if-changed=cases");
    // The main thread gets the 8 MB of stack that it has on Linux.
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    match (target("OS").as_str(), target("ENV").as_str()) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:8388608"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608"),
        _ => {}
    }
}
