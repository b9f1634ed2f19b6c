fn main() {
    // `include_dir!` does not tell Cargo of the files that it embeds.
    println!("cargo::rerun-if-changed=cases");
}
