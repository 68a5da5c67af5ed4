//! What screens must allow for, wherever the game runs. They ask what can be done, and never where.

#[cfg(not(target_family = "wasm"))]
mod here {
    /// Whether a file's path means anything to the player.
    pub const HAS_PATHS: bool = true;
    pub const CAN_QUIT: bool = true;
    /// Whether another copy of the game may go on with the match that is open here.
    pub const HAS_TABS: bool = false;
    /// This key plays the map that is being edited, and leads back from it.
    pub const TRY_KEY: egui::Key = egui::Key::F5;

    pub fn is_apple() -> bool {
        cfg!(target_os = "macos")
    }

    pub fn can_fill_screen() -> bool {
        true
    }

    /// Opens the system's own chooser, and says whether there is one. What is chosen there comes to
    /// the screen as a dropped file does.
    pub fn open_own_file_chooser() -> bool {
        false
    }
}

#[cfg(target_family = "wasm")]
mod here {
    use wasm_bindgen::prelude::*;

    /// A page's files are only in its storage.
    pub const HAS_PATHS: bool = false;
    pub const CAN_QUIT: bool = false;
    pub const HAS_TABS: bool = true;
    /// F5 reloads a page.
    pub const TRY_KEY: egui::Key = egui::Key::F4;

    #[wasm_bindgen(js_namespace = ["host", "page"])]
    extern "C" {
        #[wasm_bindgen(js_name = isApple)]
        pub fn is_apple() -> bool;
        #[wasm_bindgen(js_name = canFillScreen)]
        pub fn can_fill_screen() -> bool;
        #[wasm_bindgen(js_name = chooseFiles)]
        pub fn open_own_file_chooser() -> bool;
    }
}

pub use here::{
    CAN_QUIT, HAS_PATHS, HAS_TABS, TRY_KEY, can_fill_screen, is_apple, open_own_file_chooser,
};

/// Gives the text with Ctrl as Cmd on a Mac.
pub fn with_own_keys(text: &str) -> String {
    text.replace("Ctrl+", if is_apple() { "Cmd+" } else { "Ctrl+" })
}

/// ggez turns dropping off on Windows, and winit has none on Wayland.
pub fn takes_dropped_files() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !(cfg!(windows) || is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"))
}
