//! Buttons.

use super::focus::{offer_focus, show_focus};
use super::help::Help;
use super::text::{self, line};
use crate::app::pointer_kind::PointerKind;
use crate::app::system::with_own_keys;
use crate::app::theme;
use egui::{Align2, Color32, CursorIcon, Painter, Pos2, Rect, Sense, StrokeKind, Ui, vec2};

#[derive(Clone, Copy, PartialEq)]
enum ButtonStyle {
    Brass,
    Paper,
    Small,
    Tiny,
    Dark,
}

struct ButtonMetrics {
    height: f32,
    font: egui::FontId,
    /// The room on each side of the words.
    padding: f32,
}

/// A button is as wide as the room it has, unless it is told to fit.
#[must_use]
pub struct Button<'a> {
    text: &'a str,
    style: ButtonStyle,
    key: Option<&'a str>,
    help: &'a str,
    lit: bool,
    progress: Option<f32>,
    fits: bool,
    aligns_left: bool,
    is_first: bool,
    takes_focus: bool,
    /// This is `None` for a button that is never disabled.
    is_enabled: Option<bool>,
}

impl<'a> Button<'a> {
    /// Brass marks the one thing to do next.
    pub fn brass(text: &'a str) -> Self {
        Self {
            text,
            style: ButtonStyle::Brass,
            key: None,
            help: "",
            lit: false,
            progress: None,
            fits: false,
            aligns_left: false,
            is_first: false,
            takes_focus: true,
            is_enabled: None,
        }
    }

    pub fn paper(text: &'a str) -> Self {
        Self { style: ButtonStyle::Paper, ..Self::brass(text) }
    }

    pub fn small(text: &'a str) -> Self {
        Self { style: ButtonStyle::Small, ..Self::brass(text) }
    }

    pub fn tiny(text: &'a str) -> Self {
        Self { style: ButtonStyle::Tiny, ..Self::brass(text) }
    }

    /// This style is for the dark strip under the chart.
    pub fn dark(text: &'a str) -> Self {
        Self { style: ButtonStyle::Dark, ..Self::brass(text).fit() }
    }

    /// Shows the button's key. A button that has one takes no keyboard focus.
    pub fn key(self, name: &'a str) -> Self {
        Self { key: Some(name), ..self.without_focus() }
    }

    /// Keeps the button from taking the keyboard focus.
    pub fn without_focus(self) -> Self {
        Self { takes_focus: false, ..self }
    }

    /// A button that is not enabled is faded, and cannot be pressed.
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled: Some(is_enabled), ..self }
    }

    pub fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    /// Fills only this share of the button.
    pub fn progress(self, progress: Option<f32>) -> Self {
        Self { progress, ..self }
    }

    /// Makes the button only as wide as its words.
    pub fn fit(self) -> Self {
        Self { fits: true, ..self }
    }

    /// Lays the button out as a row of a list: words to the left, and any key to the right.
    pub fn left(self) -> Self {
        Self { aligns_left: true, ..self }
    }

    /// Gives the button the keyboard until something else is chosen.
    pub fn first(self) -> Self {
        Self { is_first: true, ..self }
    }

    /// Returns whether the button was pressed.
    pub fn show(self, ui: &mut Ui) -> bool {
        match self.is_enabled {
            Some(is_enabled) => ui.add_enabled_ui(is_enabled, |ui| self.add_to(ui)).inner,
            None => self.add_to(ui),
        }
    }

    fn add_to(self, ui: &mut Ui) -> bool {
        let pointer = PointerKind::of(ui.ctx());
        let ButtonMetrics { height, font, padding } = self.metrics(pointer);
        let ink =
            if self.style == ButtonStyle::Dark && !self.lit { theme::PAPER } else { theme::INK };
        let key = self.key.filter(|name| !name.is_empty() && !pointer.is_finger());
        let cap = key.map_or(0.0, |name| cap_width(ui.painter(), name) + 5.0);
        let room = if self.fits { f32::INFINITY } else { ui.available_width() };
        let words = line(ui.painter(), self.text, font, ink, room - cap - 2.0 * padding);
        let content = words.size() + vec2(cap, 0.0);
        let width = if self.fits { content.x + 2.0 * padding } else { room };
        if self.style == ButtonStyle::Dark && width > ui.available_width() {
            return false;
        }
        // `Sense::CLICK` takes no keyboard focus, and `Sense::click()` does.
        let sense = if self.takes_focus { Sense::click() } else { Sense::CLICK };
        let (rect, mut response) = ui.allocate_exact_size(vec2(width, height), sense);
        self.paint_face(ui.painter(), rect, response.hovered());

        let inner = rect.shrink2(vec2(padding, 0.0));
        let align = if self.aligns_left { Align2::LEFT_CENTER } else { Align2::CENTER_CENTER };
        let placed = align.align_size_within_rect(content, inner);
        ui.painter().galley(placed.min + vec2(0.0, 1.0), words, ink);
        if let Some(name) = key {
            let room = if self.aligns_left { inner } else { placed };
            key_cap(ui.painter(), room.right_center(), name);
        }
        if self.is_first {
            offer_focus(ui, &response);
        }
        show_focus(ui, &response);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), self.text)
        });
        if !self.help.is_empty() {
            response = response.advise(self.help);
        }
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }

    fn metrics(&self, pointer: PointerKind) -> ButtonMetrics {
        let metrics = |height, font, padding| ButtonMetrics { height, font, padding };
        match self.style {
            ButtonStyle::Brass => metrics(40.0, theme::serif(19.0), 18.0),
            ButtonStyle::Paper => metrics(34.0, theme::serif(17.0), 18.0),
            ButtonStyle::Small => {
                let padding = if self.fits || self.aligns_left { 8.0 } else { 3.0 };
                metrics(25.0, theme::sans(12.5), padding)
            }
            ButtonStyle::Tiny => metrics(pointer.least_row(), theme::sans(13.0), 0.0),
            ButtonStyle::Dark => metrics(pointer.least_row() + 2.0, theme::sans(12.5), 6.0),
        }
    }

    fn fill_and_edge(&self, hovered: bool) -> (Color32, Color32) {
        if self.style == ButtonStyle::Brass {
            let shine = if hovered { 0.7 } else { 0.42 };
            (theme::BRASS.lerp_to_gamma(theme::GOLD, shine), theme::DARK_BRASS)
        } else if self.lit {
            (theme::LOADED, theme::DARK_BRASS)
        } else if self.style == ButtonStyle::Dark {
            (Color32::from_white_alpha(if hovered { 26 } else { 0 }), Color32::TRANSPARENT)
        } else if hovered {
            (Color32::WHITE, theme::BRASS)
        } else {
            (theme::BRIGHT_PAPER, theme::BRASS)
        }
    }

    fn paint_face(&self, painter: &Painter, rect: Rect, hovered: bool) {
        let (fill, edge) = self.fill_and_edge(hovered);
        if let Some(share) = self.progress {
            painter.rect_filled(rect, 4.0, theme::DARK_PAPER);
            let done = rect.with_max_x(rect.lerp_inside([share, 0.0]).x);
            painter.with_clip_rect(done).rect_filled(rect, 4.0, fill);
        } else {
            painter.rect_filled(rect, 4.0, fill);
        }
        painter.rect_stroke(rect, 4.0, (1.0, edge), StrokeKind::Inside);
        if self.style == ButtonStyle::Brass {
            let highlight = (1.0, Color32::from_white_alpha(110));
            painter.rect_stroke(rect.shrink(2.0), 2.5, highlight, StrokeKind::Inside);
            for screw in
                [rect.left_center() + vec2(10.0, 0.0), rect.right_center() - vec2(10.0, 0.0)]
            {
                painter.circle(screw, 2.4, theme::BRASS, (1.0, theme::DARK_BRASS));
            }
        }
    }
}

fn cap_width(painter: &Painter, name: &str) -> f32 {
    let words = line(painter, &with_own_keys(name), theme::sans(10.5), theme::INK, 90.0);
    (words.size().x + 7.0).max(15.0)
}

/// Paints a key's name on a small key, which ends at `right`.
pub fn key_cap(painter: &Painter, right: Pos2, name: &str) {
    let cap = Align2::RIGHT_CENTER.anchor_size(right, vec2(cap_width(painter, name), 15.0));
    painter.rect(cap, 3.0, theme::DARK_PAPER, (1.0, theme::DARK_BRASS), StrokeKind::Inside);
    let name = with_own_keys(name);
    text::write(painter, cap, Align2::CENTER_CENTER, &name, theme::sans(10.5), theme::INK);
}
