//! What the shell asks of `web/page.js`.

use egui::{CursorIcon, OutputCommand, PlatformOutput};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["host", "page"])]
extern "C" {
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(fills: bool);
    /// Sends the clipboard's text to a later frame.
    pub fn paste();
    #[wasm_bindgen(js_name = setBookmark)]
    pub fn set_bookmark(path: Option<&str>, drops_link: bool);
    /// Covers the game, and tells the player why it has stopped.
    pub fn fail(cause: &str);
    fn copy(text: &str);
    #[wasm_bindgen(js_name = setCursor)]
    fn set_cursor(name: &str);
    #[wasm_bindgen(js_name = typeAt)]
    fn type_at(place: Option<Vec<f32>>);
}

/// `zoom` is the page's points to one of the interface's.
pub fn carry_out(output: &PlatformOutput, zoom: f32) {
    for command in &output.commands {
        if let OutputCommand::CopyText(text) = command {
            copy(text);
        }
    }
    set_cursor(cursor_name(output.cursor_icon));
    let field = output.ime.map(|field| field.rect * zoom);
    type_at(field.map(|rect| vec![rect.left(), rect.top(), rect.right(), rect.bottom()]));
}

fn cursor_name(icon: CursorIcon) -> &'static str {
    match icon {
        CursorIcon::PointingHand => "pointer",
        CursorIcon::Crosshair => "crosshair",
        CursorIcon::Text => "text",
        CursorIcon::Grab => "grab",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::Move => "move",
        CursorIcon::NotAllowed => "not-allowed",
        CursorIcon::ResizeHorizontal => "ew-resize",
        CursorIcon::ResizeVertical => "ns-resize",
        CursorIcon::ResizeNeSw => "nesw-resize",
        CursorIcon::ResizeNwSe => "nwse-resize",
        _ => "default",
    }
}
