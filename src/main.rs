use std::process::ExitCode;

fn main() -> ExitCode {
    banrye::run()
}
