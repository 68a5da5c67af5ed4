//! How a page is divided.

use crate::app::keys::pressed;
use crate::app::screen::Destination;
use crate::app::widgets::{self, Button};
use egui::{Key, Rect, Ui, UiBuilder, vec2};

/// Most pages are at most so many points high.
pub(super) const PAGE_HEIGHT: f32 = 660.0;
/// A foot of so many points holds a page's main button.
pub(super) const MAIN_FOOT: f32 = 40.0;
/// A foot of so many points holds a row of lesser buttons.
pub(super) const LESSER_FOOT: f32 = 34.0;

/// Shows a sheet that all but fills the window, with a way back. `contents` get the room under its
/// heading. Going back gives [`Destination::Title`], which the caller may turn into another place.
pub(super) fn page(
    ui: &Ui,
    title: &str,
    tallest: f32,
    contents: impl FnOnce(&mut Ui, Rect) -> Option<Destination>,
) -> Option<Destination> {
    let height = (ui.ctx().content_rect().height() - 84.0).min(tallest);
    widgets::sheet(ui, title, 1080.0, |ui| {
        let top = ui.cursor().min;
        widgets::heading(ui, title, 28.0);
        let (body, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), height - 56.0), egui::Sense::hover());
        let destination = contents(ui, body);
        let corner = Rect::from_min_size(top + vec2(0.0, 4.0), vec2(120.0, 30.0));
        let back = within(ui, corner, |ui| Button::small("Back").fit().key("Esc").show(ui));
        let goes_back = back || pressed(ui, Key::Escape);
        if destination.is_none() && goes_back { Some(Destination::Title) } else { destination }
    })
}

/// Lays things out in a rectangle, which they cannot stretch.
pub(super) fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    // egui knows a control by the count of those before it, and would lose its click and its focus
    // when another part of the page arrives from the background. So a part is known by its place.
    let place = (rect.min - ui.max_rect().min).round();
    let id = ui.unique_id().with((place.x as i32, place.y as i32));
    let layout = egui::Layout::top_down(egui::Align::Min);
    let mut child = ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect).layout(layout));
    child.shrink_clip_rect(rect.expand(2.0));
    contents(&mut child)
}

/// Splits a page's room into a wide part, and a column at its right.
pub(super) fn with_sidebar(body: Rect) -> [Rect; 2] {
    let split = body.right() - 310.0;
    [body.with_max_x(split - 16.0), body.with_min_x(split)]
}

/// Splits a column into a part that scrolls, over a foot of this height.
pub(super) fn with_foot(column: Rect, height: f32) -> [Rect; 2] {
    let split = column.bottom() - height;
    [column.with_max_y(split - 6.0), column.with_min_y(split)]
}

pub(super) fn scrolled<R>(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    within(ui, rect, |ui| {
        egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, contents).inner
    })
}

/// Shows rows of as many cards as fit, each at least `least` wide. `card` gets an index and a
/// width.
pub fn grid(ui: &mut Ui, count: usize, least: f32, mut card: impl FnMut(&mut Ui, usize, f32)) {
    let room = ui.available_width() - 2.0;
    let gap = ui.spacing().item_spacing.x;
    let across = ((room + gap) / (least + gap)).max(1.0) as usize;
    let width = ((room + gap) / across as f32 - gap).floor();
    for first in (0..count).step_by(across) {
        ui.horizontal(|ui| {
            for index in first..count.min(first + across) {
                card(ui, index, width);
            }
        });
    }
}

/// Divides the middle of `room` into so many equal columns, each at most `widest`, with gaps between.
pub(super) fn side_by_side(room: Rect, count: usize, widest: f32, gap: f32) -> Vec<Rect> {
    let step = ((room.width() + gap) / count.max(1) as f32).min(widest + gap).floor();
    let left = (room.center().x - (step * count as f32 - gap) / 2.0).round();
    let column = |index| {
        let start = left + step * index as f32;
        Rect::from_x_y_ranges(start..=start + step - gap, room.y_range())
    };
    (0..count).map(column).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::screens::battle::player_for_tests::left_button;
    use egui::{Event, Modifiers, RawInput, pos2};

    #[test]
    fn a_click_counts_though_another_part_of_the_page_arrives_in_the_middle_of_it() {
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        let part = |top| Rect::from_min_size(pos2(0.0, top), vec2(200.0, 40.0));
        let at = pos2(100.0, 110.0);
        let mut clicks = 0;
        for (event, has_arrived) in [
            (Event::PointerMoved(at), false),
            (left_button(at, true, Modifiers::NONE), false),
            (left_button(at, false, Modifiers::NONE), true),
        ] {
            let input = RawInput { events: vec![event], ..RawInput::default() };
            let mut output = egui.run_ui(input, |ui| {
                if has_arrived {
                    within(ui, part(0.0), |ui| ui.label("A chart"));
                }
                clicks += u8::from(within(ui, part(100.0), |ui| Button::small("Go").show(ui)));
            });
            output.textures_delta.clear();
        }
        assert_eq!(clicks, 1);
    }
}
