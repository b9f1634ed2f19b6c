//! The figures in docs/benchmarks.md and docs/speed.md. `cargo bench -- speed` runs one part.

mod archive;
mod detection;
mod lab;
mod scale;
mod search;
mod speed;
mod waits;

fn main() {
    // Cargo passes `--bench` only for `cargo bench`, and a test run is to measure nothing.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let parts = [
        ("speed", speed::run as fn(&lab::Lab)),
        ("search", search::run),
        ("archive", archive::run),
        ("waits", waits::run),
        ("detection", detection::run),
        ("scale", scale::run),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}");
            run(&lab::Lab::new());
        }
    }
}
