//! The small pieces of paper and brass that float over the sea.

use crate::app::clock::AnimationClock;
use crate::app::theme;
use egui::{
    Align2, Area, Color32, Frame, Id, InnerResponse, Margin, Order, Pos2, Rect, Sense, Shape,
    StrokeKind, Ui, vec2,
};

/// Points between the pieces and the window's edge.
const MARGIN: f32 = 8.0;
/// Points between one piece and the next.
pub const GAP: f32 = 6.0;
/// Seconds in which the pieces step aside, or come back.
const FADE_SECONDS: f32 = 0.2;
const CORNER_RADIUS: f32 = 7.0;

/// The pieces take no room from the chart, so its size never changes as they come and go.
#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    pub egui: &'a egui::Context,
    /// The pieces lie within this part of the window.
    pub room: Rect,
    opacity: f32,
}

impl<'a> Overlay<'a> {
    pub fn over(ui: &'a Ui) -> Self {
        Self { egui: ui.ctx(), room: ui.available_rect_before_wrap().shrink(MARGIN), opacity: 1.0 }
    }

    /// Fades out unless it is wanted, and gives nothing once it has gone.
    pub fn fading(self, is_wanted: bool) -> Option<Self> {
        let opacity = if AnimationClock::of(self.egui).reduced {
            f32::from(is_wanted)
        } else {
            self.egui.animate_bool_with_time(Id::unique("overlay"), is_wanted, FADE_SECONDS)
        };
        (is_wanted || opacity > 0.0).then_some(Self { opacity, ..self })
    }

    pub fn with_opacity(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }

    /// Shows a piece that keeps the pointer from the chart, and which the chart's labels avoid.
    pub fn piece<R>(self, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.fill(Area::new(Id::unique(name)), rect, contents)
    }

    /// Shows a plaque that lies over the other pieces for as long as the pointer asks for it.
    pub fn drawer<R>(self, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.fill(Area::new(Id::unique(name)).order(Order::Foreground), rect, |ui| {
            ui.painter().add(plaque(rect));
            contents(ui)
        })
    }

    pub fn shows_drawer(self, name: &str) -> bool {
        let layer = egui::LayerId::new(Order::Foreground, Id::unique(name));
        self.egui.memory(|memory| memory.areas().is_visible(&layer))
    }

    /// Shows a plaque that is as large as its contents, with its `pivot` at a place.
    pub fn banner<R>(
        self,
        name: &str,
        (pivot, at): (Align2, Pos2),
        width: f32,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> InnerResponse<R> {
        self.fit(name, |area| area.pivot(pivot).fixed_pos(at), width, contents)
    }

    /// Shows a banner through which the pointer reaches whatever lies under it.
    pub fn note(self, name: &str, place: (Align2, Pos2), width: f32, words: impl FnOnce(&mut Ui)) {
        let (pivot, at) = place;
        let place_it =
            |area: Area| area.pivot(pivot).fixed_pos(at).order(Order::Tooltip).interactable(false);
        self.fit(name, place_it, width, words);
    }

    fn fill<R>(self, area: Area, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let area = area.fixed_pos(rect.min).constrain(false).sense(Sense::CLICK).fade_in(false);
        let shown = area.show(self.egui, |ui| {
            ui.multiply_opacity(self.opacity);
            ui.set_min_size(rect.size());
            contents(ui)
        });
        shown.inner
    }

    /// The contents may be up to `width` points wide, with their margins.
    fn fit<R>(
        self,
        name: &str,
        place_it: impl FnOnce(Area) -> Area,
        width: f32,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> InnerResponse<R> {
        let id = Id::unique(name);
        let old_size = self.egui.memory(|memory| memory.area_rect(id)).map(|rect| rect.size());
        let margin = Margin::symmetric(12, 6);
        let area = place_it(Area::new(id).sense(Sense::CLICK).fade_in(false));
        let shown = area.show(self.egui, |ui| {
            ui.multiply_opacity(self.opacity);
            ui.set_max_width(width);
            // The paper goes behind the contents, but its size is known only after them.
            let behind = ui.painter().add(Shape::Noop);
            let framed = Frame::new().inner_margin(margin).show(ui, contents);
            ui.painter().set(behind, plaque(framed.response.rect));
            framed.inner
        });
        // An area is placed by the size that it had in the frame before.
        if old_size.is_none_or(|size| (size - shown.response.rect.size()).length() > 1.0) {
            self.egui.request_repaint();
        }
        shown
    }
}

/// Makes a plate of paper with a brass rim.
pub fn plaque(rect: Rect) -> Shape {
    plate(rect, theme::PAPER)
}

/// Makes a plate of any colour with a brass rim, which casts a shadow on the sea.
pub fn plate(rect: Rect, fill: Color32) -> Shape {
    let rim = |inset: f32, width: f32, colour: Color32| {
        let radius = CORNER_RADIUS - inset;
        Shape::rect_stroke(rect.shrink(inset), radius, (width, colour), StrokeKind::Inside)
    };
    let shadow = (3.0, Color32::from_black_alpha(55));
    Shape::Vec(vec![
        Shape::rect_stroke(
            rect.translate(vec2(0.5, 2.0)),
            CORNER_RADIUS,
            shadow,
            StrokeKind::Inside,
        ),
        Shape::rect_filled(rect, CORNER_RADIUS, fill),
        rim(0.0, 4.5, theme::OLD_PAPER.gamma_multiply(0.45)),
        rim(0.0, 2.5, theme::BRASS),
        rim(0.0, 1.0, theme::DARK_BRASS),
    ])
}
