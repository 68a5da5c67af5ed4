//! Words on the chart. There are few of them and they have no boxes. Each label covers no hull and
//! no other label, and stands close by its subject.

use super::layout::{Capsule, LabelPlace, LabelRequest, Layout};
use super::pen::Pen;
use super::render_state::RenderState;
use super::{badges, ship};
use crate::app::theme;
use crate::predict::SelfHarm;
use crate::scenario::Thing;
use crate::text::printable;
use egui::text::LayoutJob;
use egui::{Color32, Galley, Pos2, Rect, TextFormat, vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// With more ships in view than this, their marks would hide the fight, and most are left out.
pub const CROWD: usize = 40;
/// The chart has at most so many words and numbers that the pointer has not asked for. The panels
/// have the rest of the window's 45.
const WORD_BUDGET: usize = 21;
/// A label that is more than so many points from its subject is joined to it by a line.
const JOINED_BEYOND: f32 = 12.0;
/// The sign before a label's words has this radius.
const SIGN_RADIUS: f32 = 8.0;

/// What a label is about. A label with the same topic keeps its place from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Health(Thing),
    Fate(Thing),
    Change(Thing),
    Name(Thing),
    /// What the selected ship runs into.
    Collision,
    SelfHarm(SelfHarm),
    /// The figure for the broadside with this first shot.
    Broadside(u32),
    /// What an officer does to this ship's guns.
    Guns(Thing),
    Advice,
    Pointer,
}

pub type Places = BTreeMap<Topic, LabelPlace>;

pub struct Labels {
    pub layout: Layout,
    last_frame: Places,
    this_frame: Places,
    words_left: usize,
}

/// A few words, and what they are about.
pub struct Label {
    pub topic: Topic,
    pub about: Capsule,
    pub text: String,
    /// These smaller words go under the text, if the budget allows.
    pub aside: Option<String>,
    pub colour: Color32,
    pub size: f32,
    /// News of a change has a sign, which says whether it is good.
    pub is_good_news: Option<bool>,
}

impl Labels {
    pub fn new(pen: &Pen<'_>, moment: &RenderState<'_>) -> Self {
        let forts = moment.start.forts.iter().map(|&(id, _)| id.into());
        let things = moment.ships().map(Thing::Ship).chain(forts);
        let room = pen.painter.clip_rect();
        let is_in_view = |hull: &Capsule| hull.bounds().intersects(room);
        let hulls = things.map(|thing| footprint(pen, moment, thing)).filter(is_in_view);
        let mut layout = Layout::new(room, hulls.take(4 * CROWD).collect());
        for panel in floating_panels(pen.painter.ctx()) {
            layout.keep_out(panel);
        }
        let last_frame = Self::last_places(pen.painter.ctx());
        Self { layout, last_frame, this_frame: Places::new(), words_left: WORD_BUDGET }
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

    /// Finds a place on a hull.
    pub fn on_hull(&mut self, topic: Topic, hull: Capsule, size: egui::Vec2) -> Rect {
        let place = self.layout.place_on(self.request(topic, hull, size));
        self.this_frame.insert(topic, place);
        place.rect
    }

    /// Whether this frame has a label with this topic.
    pub fn has(&self, topic: Topic) -> bool {
        self.this_frame.contains_key(&topic)
    }

    /// Writes a label unasked, if its topic is new and the budget has room for its words. Give the
    /// most needed first.
    pub fn tell(&mut self, pen: &Pen<'_>, mut label: Label) {
        if label.word_count() > self.words_left {
            label.aside = None;
        }
        let count = label.word_count();
        if count <= self.words_left && !self.has(label.topic) && self.answer(pen, &label).is_some()
        {
            self.words_left -= count;
        }
    }

    /// Writes a label that the pointer has asked for, if there is room, and says where.
    pub fn answer(&mut self, pen: &Pen<'_>, label: &Label) -> Option<Rect> {
        if !pen.painter.clip_rect().contains(label.about.centre()) {
            return None;
        }
        let words = label.lay_out(pen);
        let indent = if label.is_good_news.is_some() { 2.0 * SIGN_RADIUS + 4.0 } else { 0.0 };
        let size = (words.size() + vec2(indent, 0.0)).ceil();
        let place = self.layout.place(self.request(label.topic, label.about, size))?;
        self.this_frame.insert(label.topic, place);
        let is_far = place.leader[0].distance(place.leader[1]) > JOINED_BEYOND;
        if (is_far || place.is_misleading) && !label.topic.must_touch() {
            draw_leader(pen, place.leader);
        }
        if let Some(is_good) = label.is_good_news {
            let at = place.rect.left_center() + vec2(SIGN_RADIUS, 0.0);
            badges::verdict(&pen.painter, at, SIGN_RADIUS, is_good);
        }
        let corner = place.rect.min + vec2(indent, 0.0);
        match label.loud_inks() {
            Some(inks) => pen.bold(corner, &words, inks, 1.7, 0.2),
            None => pen.outlined(corner, words, label.colour.lerp_to_gamma(Color32::WHITE, 0.3)),
        }
        Some(place.rect)
    }

    /// Writes a ship's or a fort's name by her, unless it is there.
    pub fn name(&mut self, pen: &Pen<'_>, moment: &RenderState<'_>, thing: Thing) {
        if self.has(Topic::Name(thing)) {
            return;
        }
        let name = format!("{:.24}", pen.scenario.name_of(thing));
        let hull = footprint(pen, moment, thing);
        self.answer(pen, &Label::new(Topic::Name(thing), hull, name, Color32::WHITE));
    }

    fn request(&self, topic: Topic, about: Capsule, size: egui::Vec2) -> LabelRequest {
        let last_place = self.last_frame.get(&topic).copied();
        LabelRequest { about, size, last_place, must_touch: topic.must_touch() }
    }
}

impl Topic {
    /// Words for a mark on the water have no leader, which would be one more line among the shot.
    fn must_touch(self) -> bool {
        matches!(self, Self::Broadside(_) | Self::Collision)
    }
}

impl Label {
    pub fn new(topic: Topic, about: Capsule, text: String, colour: Color32) -> Self {
        Self { topic, about, text, aside: None, colour, size: 14.0, is_good_news: None }
    }

    /// Makes a label for a place on screen.
    pub fn at(topic: Topic, at: Pos2, radius: f32, text: String, colour: Color32) -> Self {
        Self::new(topic, Capsule::spot(at, radius), text, colour)
    }

    /// Good news and harm to us are dark with a bright edge. This gives both colours.
    fn loud_inks(&self) -> Option<[Color32; 2]> {
        if self.is_good_news == Some(true) {
            Some([theme::TABLE, theme::ADVICE])
        } else if self.colour == theme::LOSS {
            Some([theme::LOSS_INK, Color32::WHITE])
        } else {
            None
        }
    }

    fn word_count(&self) -> usize {
        let rows = [&self.text].into_iter().chain(&self.aside);
        rows.flat_map(|row| row.split_whitespace()).count()
    }

    fn lay_out(&self, pen: &Pen<'_>) -> Arc<Galley> {
        let format = |size| TextFormat::simple(theme::sans(size), Color32::PLACEHOLDER);
        let mut job = LayoutJob::default();
        job.append(&printable(&format!("{:.80}", self.text)), 0.0, format(self.size));
        if let Some(aside) = &self.aside {
            job.append(&format!("\n{}", printable(aside)), 0.0, format(12.5));
        }
        pen.painter.layout_job(job)
    }
}

/// A leader is dark and ends in a dot on its subject, so that it is no path or line of fire.
fn draw_leader(pen: &Pen<'_>, leader: [Pos2; 2]) {
    pen.painter.line_segment(leader, (3.4, Color32::WHITE));
    pen.painter.circle(leader[0], 2.6, theme::TABLE, (1.0, Color32::WHITE));
    pen.painter.line_segment(leader, (1.6, theme::TABLE));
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
