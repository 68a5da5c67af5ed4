//! The `dead-reckoning` program.

fn main() -> std::process::ExitCode {
    dead_reckoning::run_command_line()
}
