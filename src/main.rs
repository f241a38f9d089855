//! The `manopla` program.

fn main() -> std::process::ExitCode {
    manopla::run()
}
