//! Buttons.

use super::focus::{offer_focus, show_focus};
use super::text::{self, line};
use crate::app::system::with_own_keys;
use crate::app::theme;
use egui::{Align2, Color32, CursorIcon, Painter, Pos2, Rect, Sense, StrokeKind, Ui, vec2};

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Brass,
    Paper,
    Small,
    Tiny,
    Dark,
}

/// It is as wide as the room it has, unless it is told to fit.
#[must_use]
pub struct Button<'a> {
    text: &'a str,
    finish: Finish,
    key: Option<&'a str>,
    help: &'a str,
    lit: bool,
    progress: Option<f32>,
    fits: bool,
    leans_left: bool,
    is_first: bool,
}

impl<'a> Button<'a> {
    /// Brass marks the one thing to do next.
    pub fn brass(text: &'a str) -> Self {
        let (lit, fits, leans_left, is_first) = Default::default();
        Self {
            text,
            finish: Finish::Brass,
            key: None,
            help: "",
            lit,
            progress: None,
            fits,
            leans_left,
            is_first,
        }
    }

    pub fn paper(text: &'a str) -> Self {
        Self { finish: Finish::Paper, ..Self::brass(text) }
    }

    pub fn small(text: &'a str) -> Self {
        Self { finish: Finish::Small, ..Self::brass(text) }
    }

    pub fn tiny(text: &'a str) -> Self {
        Self { finish: Finish::Tiny, ..Self::brass(text) }
    }

    /// This finish is for the dark strip under the chart.
    pub fn dark(text: &'a str) -> Self {
        Self { finish: Finish::Dark, ..Self::brass(text).fit() }
    }

    /// Shows its key. A button that has one, even an empty one, takes no keyboard focus.
    pub fn key(self, name: &'a str) -> Self {
        Self { key: Some(name), ..self }
    }

    pub fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    /// Fills only this share of it.
    pub fn progress(self, progress: Option<f32>) -> Self {
        Self { progress, ..self }
    }

    pub fn fit(self) -> Self {
        Self { fits: true, ..self }
    }

    /// As a row of a list: words to the left, and any key to the right.
    pub fn left(self) -> Self {
        Self { leans_left: true, ..self }
    }

    /// It has the keyboard until something else is chosen.
    pub fn first(self) -> Self {
        Self { is_first: true, ..self }
    }

    /// Says whether it was pressed.
    pub fn show(self, ui: &mut Ui) -> bool {
        let (height, font, padding) = match self.finish {
            Finish::Brass => (40.0, theme::serif(19.0), 18.0),
            Finish::Paper => (34.0, theme::serif(17.0), 18.0),
            Finish::Small => {
                (25.0, theme::sans(12.5), if self.fits || self.leans_left { 8.0 } else { 3.0 })
            }
            Finish::Tiny => (22.0, theme::sans(13.0), 0.0),
            Finish::Dark => (24.0, theme::sans(12.5), 6.0),
        };
        let ink = if self.finish == Finish::Dark && !self.lit { theme::PAPER } else { theme::INK };
        let key = self.key.filter(|name| !name.is_empty());
        let cap = key.map_or(0.0, |name| cap_width(ui.painter(), name) + 5.0);
        let room = if self.fits { f32::INFINITY } else { ui.available_width() };
        let words = line(ui.painter(), self.text, font, ink, room - cap - 2.0 * padding);
        let content = words.size() + vec2(cap, 0.0);
        let width = if self.fits { content.x + 2.0 * padding } else { room };
        if self.finish == Finish::Dark && width > ui.available_width() {
            return false;
        }
        let sense = if self.key.is_some() { Sense::CLICK } else { Sense::click() };
        let (rect, mut response) = ui.allocate_exact_size(vec2(width, height), sense);
        self.paint_face(ui.painter(), rect, response.hovered());

        let inner = rect.shrink2(vec2(padding, 0.0));
        let align = if self.leans_left { Align2::LEFT_CENTER } else { Align2::CENTER_CENTER };
        let placed = align.align_size_within_rect(content, inner);
        ui.painter().galley(placed.min + vec2(0.0, 1.0), words, ink);
        if let Some(name) = key {
            key_cap(
                ui.painter(),
                if self.leans_left { inner } else { placed }.right_center(),
                name,
            );
        }
        if self.is_first {
            offer_focus(ui, &response);
        }
        show_focus(ui, &response);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), self.text)
        });
        if !self.help.is_empty() {
            response = response.on_hover_text(with_own_keys(self.help));
        }
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }

    fn paint_face(&self, painter: &Painter, rect: Rect, hovered: bool) {
        let (fill, edge) = match self.finish {
            Finish::Brass => (
                theme::BRASS.lerp_to_gamma(theme::GOLD, if hovered { 0.7 } else { 0.42 }),
                theme::DARK_BRASS,
            ),
            _ if self.lit => (theme::LOADED, theme::DARK_BRASS),
            Finish::Dark => {
                (Color32::from_white_alpha(if hovered { 26 } else { 0 }), Color32::TRANSPARENT)
            }
            _ if hovered => (Color32::WHITE, theme::BRASS),
            _ => (theme::BRIGHT_PAPER, theme::BRASS),
        };
        if let Some(share) = self.progress {
            painter.rect_filled(rect, 4.0, theme::DARK_PAPER);
            painter
                .with_clip_rect(rect.with_max_x(rect.lerp_inside([share, 0.0]).x))
                .rect_filled(rect, 4.0, fill);
        } else {
            painter.rect_filled(rect, 4.0, fill);
        }
        painter.rect_stroke(rect, 4.0, (1.0, edge), StrokeKind::Inside);
        if self.finish == Finish::Brass {
            painter.rect_stroke(
                rect.shrink(2.0),
                2.5,
                (1.0, Color32::from_white_alpha(110)),
                StrokeKind::Inside,
            );
            for screw in
                [rect.left_center() + vec2(10.0, 0.0), rect.right_center() - vec2(10.0, 0.0)]
            {
                painter.circle(screw, 2.4, theme::BRASS, (1.0, theme::DARK_BRASS));
            }
        }
    }
}

fn cap_width(painter: &Painter, name: &str) -> f32 {
    (line(painter, &with_own_keys(name), theme::sans(10.5), theme::INK, 90.0).size().x + 7.0)
        .max(15.0)
}

/// A key's name on a small key, which ends at `right`.
pub fn key_cap(painter: &Painter, right: Pos2, name: &str) {
    let cap = Align2::RIGHT_CENTER.anchor_size(right, vec2(cap_width(painter, name), 15.0));
    painter.rect(cap, 3.0, theme::DARK_PAPER, (1.0, theme::DARK_BRASS), StrokeKind::Inside);
    text::write(
        painter,
        cap,
        Align2::CENTER_CENTER,
        &with_own_keys(name),
        theme::sans(10.5),
        theme::INK,
    );
}
