//! The game as Windows should start it from a double click: with no console.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    dead_reckoning::run_command_line()
}
