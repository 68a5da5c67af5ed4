//! Sheets of paper, and the controls that go on them.

use super::button::Button;
use super::focus::{offer_focus, show_focus};
use super::paper;
use super::text::{heading, prose};
use crate::app::keys::pressed;
use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use egui::{Area, Id, Key, Pos2, Rect, Response, Sense, Ui, vec2};

/// Shows a row of buttons, one of which is lit.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.columns(options.len(), |columns| {
        for (ui, &(option, name)) in columns.iter_mut().zip(options) {
            if Button::small(name).lit(*value == option).show(ui) {
                *value = option;
            }
        }
    });
}

/// Shows a blank card that can be chosen, for the caller to draw on. `name` is what a screen reader
/// calls it.
pub fn card(ui: &mut Ui, size: egui::Vec2, is_chosen: bool, name: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let fill = if is_chosen {
        theme::LOADED
    } else if response.hovered() {
        egui::Color32::WHITE
    } else {
        theme::BRIGHT_PAPER
    };
    ui.painter().rect(rect, 4.0, fill, (1.0, theme::BRASS), egui::StrokeKind::Inside);
    show_focus(ui, &response);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    (rect, response.on_hover_cursor(egui::CursorIcon::PointingHand))
}

/// Shows a line to type in. Says whether Enter was pressed in it.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str, is_first: bool) -> bool {
    let field = egui::TextEdit::singleline(text).hint_text(hint);
    let response = ui.add(field.desired_width(f32::INFINITY).margin(6));
    // A tablet's keyboard covers half of the screen, so it waits to be asked for.
    if is_first && !PointerKind::of(ui.ctx()).is_finger() {
        offer_focus(ui, &response);
    }
    ui.input(|input| input.key_pressed(Key::Enter))
        && (response.has_focus() || response.lost_focus())
}

/// Shows a note beside the pointer.
pub fn hint(ui: &Ui, pointer: Pos2, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique("hint")).interactable(false);
    // A hand covers all that is below its finger.
    let area = match PointerKind::of(ui.ctx()) {
        PointerKind::Mouse => area.fixed_pos(pointer + vec2(16.0, 20.0)),
        PointerKind::Finger => {
            area.pivot(egui::Align2::CENTER_BOTTOM).fixed_pos(pointer - vec2(0.0, 44.0))
        }
    };
    area.order(egui::Order::Tooltip)
        .show(ui.ctx(), |ui| egui::Frame::popup(ui.style()).show(ui, contents));
}

/// Shows a sheet of paper in the middle of the window, which keeps the pointer from all behind it.
pub fn sheet<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let modal = egui::Modal::new(Id::unique(name)).frame(egui::Frame::NONE);
    let modal = modal.backdrop_color(theme::TABLE.gamma_multiply(0.3));
    let width = width.min(ui.ctx().content_rect().width() - 80.0);
    modal.show(ui.ctx(), |ui| paper_within_window(ui, width, contents)).inner
}

/// Whether the window is too low for most sheets, as a phone's is in a battle.
pub fn is_cramped(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < 560.0
}

/// In a cramped window, the contents scroll if they must.
fn paper_within_window<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    if !is_cramped(ui) {
        return paper::framed(ui, 24, width, contents);
    }
    let height = ui.ctx().content_rect().height() - 40.0;
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    paper::framed(ui, 16, width, |ui| area.show(ui, contents).inner)
}

/// Shows what went wrong, as a [`notice`].
pub fn alert(ui: &Ui, text: &str) -> bool {
    notice(ui, "Something went wrong", Button::brass("Carry on"), |ui| {
        prose(ui, text, theme::sans(14.0), theme::ALARM, 14);
    })
}

/// Shows a sheet in front of everything. It takes the keyboard, and says when it is dismissed.
pub fn notice(ui: &Ui, title: &str, dismissal: Button<'_>, body: impl FnOnce(&mut Ui)) -> bool {
    let id = Id::unique("alert");
    let area = egui::Modal::default_area(id).order(egui::Order::Tooltip);
    let modal = egui::Modal::new(id).area(area).frame(egui::Frame::NONE);
    let contents = |ui: &mut Ui| {
        heading(ui, title, 22.0);
        body(ui);
        ui.add_space(8.0);
        dismissal.key("Enter").show(ui)
    };
    let clicked = modal.show(ui.ctx(), |ui| paper_within_window(ui, 480.0, contents)).inner;
    let keyed = pressed(ui, Key::Enter) || pressed(ui, Key::Escape);
    // No key gets through to the screen behind.
    ui.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Key { .. })));
    clicked || keyed
}

/// Whether nothing lies over the chart at this place.
pub fn is_bare(ui: &Ui, at: Pos2) -> bool {
    ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
}
