//! Whether a drawer is open. Pointing at its handle opens it, and a tap there keeps it open for a
//! finger, which points at nothing once it has been lifted. One drawer is open at a time.

use super::overlay::GAP;
use egui::{Event, Id, Key, Rect, Response};

/// These keys scroll a drawer, and any other shuts it.
pub const SCROLLING_KEYS: [Key; 2] = [Key::PageUp, Key::PageDown];

#[derive(Clone, Copy)]
struct Open {
    handle: Id,
    is_pinned: bool,
}

fn memory() -> Id {
    Id::unique("open drawer")
}

/// Opens a handle's drawer until something else is pressed.
pub fn pin(handle: &Response) {
    store(handle, Some(Open { handle: handle.id, is_pinned: true }));
}

/// `body` is where the drawer lies while it is open.
pub fn is_open(handle: &Response, body: Rect) -> bool {
    let egui = &handle.ctx;
    let open = egui.data(|data| data.get_temp::<Option<Open>>(memory())).flatten();
    let open = open.filter(|open| open.handle == handle.id);
    if open.is_none() && !handle.hovered() && !handle.clicked() {
        return false;
    }
    let is_within = |at| handle.rect.contains(at) || body.expand(2.0 * GAP).contains(at);
    let is_pointed_at = egui.pointer_latest_pos().is_some_and(is_within);
    let lets_go = |event: &Event| match *event {
        Event::PointerButton { pos, pressed: false, .. } => !handle.rect.contains(pos),
        Event::Key { key, pressed: true, .. } => !SCROLLING_KEYS.contains(&key),
        _ => false,
    };
    let was_pinned = open.is_some_and(|open| open.is_pinned);
    let is_let_go = egui.input(|input| input.events.iter().any(lets_go));
    let is_toggled_on = if handle.clicked() { !was_pinned } else { was_pinned };
    let is_pinned = is_toggled_on && !is_let_go;
    let stays = is_pinned || is_pointed_at;
    store(handle, stays.then_some(Open { handle: handle.id, is_pinned }));
    if !stays {
        egui.request_repaint();
    }
    // It is shown once more as it shuts, so that the tap which shuts it reaches its button.
    true
}

/// The keys that open the log also bring up the words that wait for the pointer, until something
/// else is pressed.
pub fn are_details_wanted(egui: &egui::Context) -> bool {
    let wants = |event: &Event| match *event {
        Event::Key { key, pressed: true, .. } => Some(SCROLLING_KEYS.contains(&key)),
        Event::PointerButton { pressed: false, .. } => Some(false),
        _ => None,
    };
    let asked = egui.input(|input| input.events.iter().rev().find_map(wants));
    egui.data_mut(|data| {
        let are_wanted = data.get_temp_mut_or_default::<bool>(Id::unique("details are wanted"));
        *are_wanted = asked.unwrap_or(*are_wanted);
        *are_wanted
    })
}

fn store(handle: &Response, open: Option<Open>) {
    handle.ctx.data_mut(|data| {
        data.insert_temp(memory(), open);
    });
}
