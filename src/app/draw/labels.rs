//! Words on the chart. Each label covers no hull and no other label, and is joined to its subject.

use super::layout::{Capsule, LabelPlace, LabelRequest, Layout};
use super::pen::{Pen, casing};
use super::render_state::RenderState;
use super::ship;
use crate::app::theme;
use crate::predict::{Certainty, SelfHarm};
use crate::scenario::{ShipId, Thing};
use crate::text::printable;
use egui::text::LayoutJob;
use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, vec2};
use std::collections::BTreeMap;

/// With more ships in view than this, labels would hide the fight, and most are left out.
pub const CROWD: usize = 40;

/// What a label is about. A label with the same topic keeps its place from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Tag(Thing),
    Advice,
    Collision,
    SelfHarm(SelfHarm),
    /// A boarding is named by the ship that yields, or whose line parts.
    Boarding(ShipId),
    Pointer,
}

/// A place on screen, and its radius.
pub type Spot = (Pos2, f32);
pub type Places = BTreeMap<Topic, LabelPlace>;

pub struct Labels {
    pub layout: Layout,
    last_frame: Places,
    this_frame: Places,
}

/// A few words on a tab.
pub struct Caption {
    words: LayoutJob,
    size: f32,
    fill: Color32,
    /// The colour of the tab's edge, and of the line that leads to it.
    edge: Color32,
    /// A guess has a broken edge.
    certainty: Certainty,
}

impl Labels {
    pub fn new(pen: &Pen<'_>, moment: &RenderState<'_>) -> Self {
        let forts = moment.start.forts.iter().map(|&(id, _)| id.into());
        let things = moment.ships().map(Thing::Ship).chain(forts);
        let room = pen.painter.clip_rect();
        let is_in_view =
            |hull: &Capsule| Rect::from_points(&hull.line).expand(hull.radius).intersects(room);
        let hulls = things.map(|thing| footprint(pen, moment, thing)).filter(is_in_view);
        let mut layout = Layout::new(room, hulls.take(4 * CROWD).collect());
        for panel in floating_panels(pen.painter.ctx()) {
            layout.keep_out(panel);
        }
        // Labels also keep off the arrows that point to ships that are out of view.
        for (thing, _) in moment.start.fighting(pen.scenario) {
            if let Some(arrow) = ship::pointer_pose(pen, moment.pose(thing).position) {
                layout.avoid([pen.at(arrow.position - arrow.forward * 8.0 / pen.zoom)], 80.0);
            }
        }
        let last_frame = Self::last_places(pen.painter.ctx());
        Self { layout, last_frame, this_frame: Places::new() }
    }

    /// Where the labels of the last frame went.
    pub fn last_places(egui: &egui::Context) -> Places {
        egui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    /// Remembers the places for the next frame. Call it after this frame's last label.
    pub fn finish(self, pen: &Pen<'_>) {
        pen.painter.ctx().data_mut(|data| {
            data.insert_temp(egui::Id::NULL, self.this_frame);
        });
    }

    pub fn request(&self, topic: Topic, about: Capsule, size: egui::Vec2) -> LabelRequest {
        LabelRequest { about, size, last_place: self.last_frame.get(&topic).copied() }
    }

    /// Notes the place that a label was given, and draws the line that leads to it.
    pub fn join(&mut self, pen: &Pen<'_>, topic: Topic, place: LabelPlace, colour: Color32) {
        self.this_frame.insert(topic, place);
        pen.painter.line_segment(place.leader, (3.0, casing(colour)));
        pen.painter.line_segment(place.leader, (1.2, colour));
    }

    /// Puts a caption near a spot of this radius, if there is room, and says where.
    pub fn note(
        &mut self,
        pen: &Pen<'_>,
        topic: Topic,
        (at, radius): Spot,
        caption: &Caption,
    ) -> Option<Rect> {
        if !pen.painter.clip_rect().contains(at) {
            return None;
        }
        let about = Capsule::spot(at, radius);
        let place = self.layout.place(self.request(topic, about, caption.size(pen)))?;
        self.join(pen, topic, place, caption.edge);
        caption.paint(pen, place.rect);
        Some(place.rect)
    }

    /// Puts a caption on the first of these spots that is free, if any is.
    pub fn pin(&mut self, pen: &Pen<'_>, spots: &[Pos2], caption: &Caption) {
        let size = caption.size(pen);
        for &at in spots {
            let rect = Rect::from_min_size((at - size / 2.0).round(), size);
            if self.layout.claim(rect) {
                caption.paint(pen, rect);
                return;
            }
        }
    }
}

/// The panels that lie over the sea. A tooltip is not one, or labels would dance with the pointer.
fn floating_panels(egui: &egui::Context) -> Vec<Rect> {
    egui.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let panels = layers.filter(|layer| layer.order == egui::Order::Middle);
        panels.filter_map(|layer| memory.area_rect(layer.id)).collect()
    })
}

/// What a ship or a fort covers on screen.
pub fn footprint(pen: &Pen<'_>, moment: &RenderState<'_>, thing: Thing) -> Capsule {
    let pose = moment.pose(thing);
    let Thing::Ship(id) = thing else {
        return Capsule::spot(pen.at(pose.position), (7.0 * pen.zoom).max(7.0));
    };
    let size = ship::drawn_size(pen, &pen.scenario.ship(id).class);
    let half = pose.forward * (size.y - size.x * 0.5).max(0.0) / 2.0;
    Capsule {
        line: [pose.position - half, pose.position + half].map(|end| pen.at(end)),
        radius: size.x * 0.6 * pen.zoom,
    }
}

impl Caption {
    const PADDING: egui::Vec2 = vec2(6.0, 2.5);

    /// Starts an empty caption, on a dark tab with an edge of this colour.
    pub fn new(edge: Color32) -> Self {
        Self {
            words: LayoutJob::default(),
            size: 12.5,
            fill: theme::TABLE.gamma_multiply(0.92),
            edge,
            certainty: Certainty::Sure,
        }
    }

    pub fn plain(text: &str, colour: Color32) -> Self {
        Self::new(colour).say(text, colour)
    }

    pub fn on_paper(text: &str) -> Self {
        Self { fill: theme::BRIGHT_PAPER, size: 14.0, ..Self::new(theme::BRASS) }
            .say(text, theme::INK)
    }

    /// Harm to us is dark on a filled tab, so that it differs from a gain in more than colour.
    pub fn harm(text: &str, colour: Color32) -> Self {
        if colour == theme::LOSS {
            Self { fill: colour, ..Self::new(colour) }.say(text, theme::TABLE)
        } else {
            Self::plain(text, colour)
        }
    }

    /// Words for harm that is to come. A guess is never on a filled tab.
    pub fn foretold(text: &str, colour: Color32, certainty: Certainty) -> Self {
        match certainty {
            Certainty::Sure => Self::harm(text, colour),
            Certainty::Guess => {
                Self { certainty, ..Self::new(colour) }.say(text, theme::pale(colour))
            }
        }
    }

    /// The words that follow have this size.
    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub fn say(mut self, text: &str, colour: Color32) -> Self {
        let format = TextFormat::simple(theme::sans(self.size), colour);
        self.words.append(&printable(&format!("{text:.130}")), 0.0, format);
        self
    }

    pub fn next_line(mut self) -> Self {
        self.words.append("\n", 0.0, TextFormat::simple(theme::sans(self.size), self.edge));
        self
    }

    pub fn size(&self, pen: &Pen<'_>) -> egui::Vec2 {
        (pen.painter.layout_job(self.words.clone()).size() + Self::PADDING * 2.0).ceil()
    }

    pub fn paint(&self, pen: &Pen<'_>, rect: Rect) {
        let edge = Stroke::new(1.0, self.edge);
        if self.certainty.is_guess() {
            pen.painter.rect_filled(rect, 0.0, self.fill);
            dashed_edge(&pen.painter, rect, edge);
        } else {
            pen.painter.rect(rect, 4.0, self.fill, edge, StrokeKind::Inside);
        }
        let words = pen.painter.layout_job(self.words.clone());
        pen.painter.galley(rect.min + Self::PADDING, words, self.edge);
    }
}

/// Draws the broken edge that marks words as a guess.
pub fn dashed_edge(painter: &egui::Painter, rect: Rect, stroke: Stroke) {
    let rect = rect.shrink(0.5);
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    painter.extend(Shape::dashed_line(&corners, stroke, 3.0, 3.0));
}
