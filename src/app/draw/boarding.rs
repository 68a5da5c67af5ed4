//! The fight between two crews. The men line their rails, swarm across as the hulls meet, and press
//! towards the side that is losing. They move only while a turn plays.

use super::pen::Pen;
use super::render_state::RenderState;
use super::{ship, silhouette};
use crate::app::chance::random_at;
use crate::app::easing::{ramp, stage};
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::{Pose, Vec2, vec2};
use crate::rules::ShipClass;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{EventKind, Tick, gap_between};
use egui::Color32;
use std::f32::consts::TAU;

/// One figure stands for this many men, and a crew has no more figures than this.
const MEN_PER_FIGURE: f32 = 6.0;
const MOST_FIGURES: u8 = 24;
/// The figures stand in ranks of this many.
const RANK: u8 = 6;
/// The winners hold the prize's deck for this many seconds.
const CHEER_SECONDS: f32 = 2.0;
/// So many blades glint in a turn, each for so many seconds.
const GLINTS: u8 = 26;
const GLINT_SECONDS: f32 = 0.18;

pub fn draw(pen: &Pen<'_>, moment: &RenderState<'_>) {
    for by in moment.ships() {
        let grapnel = moment.condition(by.into()).and_then(|condition| condition.grapnel);
        if let Some(grapnel) = grapnel
            && let Some(fight) = Fight::new(pen, moment, [by, grapnel.to])
        {
            fight.draw(pen);
        }
    }
    if pen.clock.reduced {
        return;
    }
    for (event, age) in moment.recent_events() {
        if let EventKind::Captured { ship, by, team, .. } = event.what
            && age < CHEER_SECONDS
            && let Some(mut fight) = Fight::new(pen, moment, [by, ship])
        {
            fight.crews[0].team = team;
            fight.advantage = 1.0;
            fight.closeness = 1.0;
            fight.seconds = Some(age);
            fight.draw_crew(&pen.faded(1.0 - stage(age, CHEER_SECONDS - 0.5, CHEER_SECONDS)), 0);
        }
    }
}

struct Crew<'a> {
    class: &'a ShipClass,
    pose: Pose,
    team: TeamId,
    men: f32,
}

pub struct Fight<'a> {
    /// The first crew threw the line.
    crews: [Crew<'a>; 2],
    /// This runs from -1, when the second crew is sweeping the deck, to 1, when the first is.
    advantage: f32,
    /// This runs from 0, while the hulls are apart, to 1 once the crews can reach each other.
    closeness: f32,
    /// The seconds into the turn, if anything moves.
    seconds: Option<f32>,
}

impl<'a> Fight<'a> {
    /// There is none to draw if the ships are out of view or too small.
    pub fn new(pen: &Pen<'_>, moment: &RenderState<'a>, ships: [ShipId; 2]) -> Option<Self> {
        let crews = ships.map(|id| {
            let view = moment.ship_view(id);
            let class = &*moment.scenario.ship(id).class;
            Crew {
                class,
                pose: view.pose,
                team: view.team,
                men: class.crew * view.condition.crew(),
            }
        });
        let is_shown = |crew: &Crew<'_>| {
            pen.sees(crew.pose.position, crew.class.length) && !ship::is_tiny(pen, crew.class)
        };
        if !crews.iter().any(is_shown) {
            return None;
        }
        let rules = moment.scenario.rules.choices.boarding;
        // Each man fells others at a steady rate, so a crew's strength is the square of its number.
        let is_mutual = moment.start.ship(ships[1]).grapple == Some(ships[0]);
        let attack = crews[0].men.powi(2);
        let defence = crews[1].men.powi(2) * if is_mutual { 1.0 } else { rules.defence };
        let gap = gap_between(ships, [crews[0].pose, crews[1].pose], moment.scenario);
        Some(Self {
            crews,
            advantage: (attack - defence) / (attack + defence).max(1.0),
            closeness: ramp(gap, rules.gap + 2.0, 0.5 * rules.gap),
            seconds: moment.playing.filter(|_| !pen.clock.reduced).map(|now| now.seconds),
        })
    }

    /// Where each figure of the first or second crew stands on the map.
    pub fn figures(&self, side: usize) -> impl Iterator<Item = Vec2> {
        let count = ((self.crews[side].men / MEN_PER_FIGURE).ceil() as u8).min(MOST_FIGURES);
        (0..count).map(move |figure| self.place(side, figure))
    }

    fn draw(&self, pen: &Pen<'_>) {
        for side in 0..2 {
            self.draw_crew(pen, side);
        }
        if let Some(seconds) = self.seconds
            && self.closeness > 0.5
        {
            self.draw_glints(pen, seconds);
        }
    }

    /// A figure is a head, on shoulders of its team's shape and colour.
    fn draw_crew(&self, pen: &Pen<'_>, side: usize) {
        let team = self.crews[side].team;
        let radius = (1.05 * pen.zoom).max(2.6);
        let coat = theme::team(pen.scenario, team);
        for place in self.figures(side) {
            emblem::shape(&pen.painter, pen.at(place), radius, team, coat, theme::INK);
            pen.painter.circle_filled(pen.at(place), 0.36 * radius, theme::BRIGHT_PAPER);
        }
    }

    fn place(&self, side: usize, figure: u8) -> Vec2 {
        let random = |purpose: f32| random_at(vec2(f32::from(figure), purpose + side as f32));
        // Each sways a whole number of times in a turn, and so is in place when the sea stands still.
        let sway = |purpose: f32| {
            let times = (3.0 + 4.0 * random(purpose)).floor().copysign(random(purpose + 2.0) - 0.5);
            (TAU * times * self.seconds.unwrap_or(0.0) / Tick::LAST.seconds()).sin()
        };
        // A rank fills from its middle outwards, so that a crew dwindles towards the middle.
        let file = f32::from(figure % RANK);
        let flank = if figure.is_multiple_of(2) { 1.0 } else { -1.0 };
        let in_rank = flank * (file + 0.5) / f32::from(RANK);
        let along = in_rank + 0.2 * (random(0.0) - 0.5) + 0.04 * sway(4.0);
        let depth = 0.13 + 0.24 * f32::from(figure / RANK) + 0.14 * random(8.0) + 0.07 * sway(12.0);
        let backwards = if side == 0 { -depth } else { depth };
        let waiting = self.crews[side].aboard(self.across(along, 0.5 + backwards));
        waiting.lerp(self.on_a_deck(along, self.front() + backwards), self.closeness)
    }

    /// Where the crews meet, from 0 on the first ship's keel to 1 on the second's.
    fn front(&self) -> f32 {
        0.5 + 0.75 * self.advantage
    }

    /// The point that is so far `along` the fight, from -1 to 1, and so far across from the first
    /// ship's keel to the second's.
    fn across(&self, along: f32, across: f32) -> Vec2 {
        let [first, second] = &self.crews;
        let middle = first.pose.position.midpoint(second.pose.position);
        let half_length = 0.32 * first.class.length.min(second.class.length);
        let [from, to] = self.crews.each_ref().map(|crew| {
            let way = 1.0_f32.copysign(crew.pose.forward.dot(first.pose.forward));
            let room = 0.34 * crew.class.length - half_length;
            let nearest = crew.pose.to_local(middle).y.clamp(-room, room);
            crew.pose.to_map(vec2(0.0, nearest + way * along * half_length))
        });
        from.lerp(to, across)
    }

    /// The same point, moved to the nearer deck if it is over the water.
    fn on_a_deck(&self, along: f32, across: f32) -> Vec2 {
        let place = self.across(along, across);
        let [first, second] = self.crews.each_ref().map(|crew| crew.aboard(place));
        if first.distance(place) < second.distance(place) { first } else { second }
    }

    /// Blades glint along the front, one after another. The last is over before the turn is.
    fn draw_glints(&self, pen: &Pen<'_>, seconds: f32) {
        for glint in 0..GLINTS {
            let begins =
                (Tick::LAST.seconds() - GLINT_SECONDS) * f32::from(glint) / f32::from(GLINTS - 1);
            let life = (seconds - begins) / GLINT_SECONDS;
            if life <= 0.0 || life >= 1.0 {
                continue;
            }
            let random = |purpose: f32| random_at(vec2(purpose, f32::from(glint)));
            let place =
                self.on_a_deck(2.0 * random(0.0) - 1.0, self.front() + 0.2 * random(1.0) - 0.1);
            let reach = (2.6 * pen.zoom).max(6.0) * (1.0 - 0.6 * life);
            for turns in [0.0, 0.25] {
                let ray = egui::Vec2::angled(TAU * (turns + random(2.0))) * reach;
                let ends = [pen.at(place) - ray, pen.at(place) + ray];
                pen.painter.line_segment(ends, (1.4, Color32::WHITE));
            }
        }
    }
}

impl Crew<'_> {
    /// The place on her deck that is nearest to a point of the map.
    fn aboard(&self, point: Vec2) -> Vec2 {
        let local = self.pose.to_local(point);
        let aft = local.y.clamp(-0.38 * self.class.length, 0.44 * self.class.length);
        let rail = 0.85 * silhouette::half_beam_at(self.class, aft);
        self.pose.to_map(vec2(local.x.clamp(-rail, rail), aft))
    }
}
