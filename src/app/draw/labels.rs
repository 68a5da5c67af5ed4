//! Words on the chart. Each label covers no hull and no other label, and is joined to its subject.

use super::layout::{Capsule, Layout, Place, Request};
use super::pen::{Pen, casing};
use super::render_state::RenderState;
use super::ship;
use crate::app::theme;
use crate::scenario::{ShipId, Thing};
use crate::text::printable;
use egui::text::LayoutJob;
use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, TextFormat, vec2};
use std::collections::BTreeMap;

/// With more ships in view than this, labels would hide the fight, and most are left out.
pub const CROWD: usize = 40;

/// What a label is about. It keeps its place from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Tag(Thing),
    Advice,
    Collision,
    /// The ship that yields, or whose line parts.
    Boarding(ShipId),
    Pointer,
}

/// A place on screen, and its radius.
pub type Spot = (Pos2, f32);
pub type Places = BTreeMap<Topic, Place>;

pub struct Labels {
    pub layout: Layout,
    before: Places,
    placed: Places,
}

/// A few words on a tab.
pub struct Caption {
    words: LayoutJob,
    size: f32,
    fill: Color32,
    /// The colour of its edge and of its leader.
    edge: Color32,
}

impl Labels {
    pub fn new(pen: &Pen<'_>, moment: &RenderState<'_>) -> Self {
        let forts = moment.start.forts.iter().map(|&(id, _)| id.into());
        let things = pen.scenario.ship_ids().map(Thing::Ship).chain(forts);
        let room = pen.painter.clip_rect();
        let hulls = things.map(|thing| footprint(pen, moment, thing));
        let seen =
            hulls.filter(|hull| Rect::from_points(&hull.line).expand(hull.radius).intersects(room));
        let mut layout = Layout::new(room, seen.take(4 * CROWD).collect());
        let afloat = moment.start.fighting(pen.scenario).map(|(thing, _)| moment.pose(thing));
        let pointers = afloat.filter_map(|pose| ship::pointer_pose(pen, pose.position));
        layout.avoid(
            pointers.map(|pose| pen.at(pose.position - pose.forward * 8.0 / pen.zoom)),
            80.0,
        );
        Self { layout, before: Self::last_places(pen.painter.ctx()), placed: Places::new() }
    }

    /// Where the labels of the last frame went.
    pub fn last_places(egui: &egui::Context) -> Places {
        egui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    /// Comes after the frame's last label.
    pub fn finish(self, pen: &Pen<'_>) {
        pen.painter.ctx().data_mut(|data| _ = data.insert_temp(egui::Id::NULL, self.placed));
    }

    pub fn request(&self, topic: Topic, about: Capsule, size: egui::Vec2) -> Request {
        Request { about, size, before: self.before.get(&topic).copied() }
    }

    /// Draws the leader of a label that has its place.
    pub fn join(&mut self, pen: &Pen<'_>, topic: Topic, place: Place, colour: Color32) {
        self.placed.insert(topic, place);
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
        let about =
            Some(Capsule::spot(at, radius)).filter(|_| pen.painter.clip_rect().contains(at))?;
        let place = self.layout.place(self.request(topic, about, caption.size(pen)))?;
        self.join(pen, topic, place, caption.edge);
        caption.paint(pen, place.rect);
        Some(place.rect)
    }

    /// Puts a caption on the first of these spots that is free, if any is.
    pub fn pin(&mut self, pen: &Pen<'_>, spots: &[Pos2], caption: &Caption) {
        let size = caption.size(pen);
        let mut rects =
            spots.iter().map(|&at| Rect::from_min_size((at - size / 2.0).round(), size));
        if let Some(rect) = rects.find(|&rect| self.layout.claim(rect)) {
            caption.paint(pen, rect);
        }
    }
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

    /// On a dark tab with an edge of this colour.
    pub fn new(edge: Color32) -> Self {
        Self {
            words: LayoutJob::default(),
            size: 12.5,
            fill: theme::TABLE.gamma_multiply(0.92),
            edge,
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
        match colour {
            theme::LOSS => Self { fill: colour, ..Self::new(colour) }.say(text, theme::TABLE),
            _ => Self::plain(text, colour),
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
        pen.painter.rect(rect, 4.0, self.fill, Stroke::new(1.0, self.edge), StrokeKind::Inside);
        let words = pen.painter.layout_job(self.words.clone());
        pen.painter.galley(rect.min + Self::PADDING, words, self.edge);
    }
}
