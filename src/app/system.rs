//! What the game's words must allow for on each system.

/// Gives the text with Ctrl as Cmd on a Mac.
pub fn with_own_keys(text: &str) -> String {
    text.replace("Ctrl+", if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" })
}

/// ggez turns dropping off on Windows, and winit has none on Wayland.
pub fn takes_dropped_files() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !(cfg!(windows) || is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"))
}
