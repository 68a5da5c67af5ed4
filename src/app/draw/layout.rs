//! Finds room on the screen for labels. It knows only shapes, in points.

use crate::geometry::{Bounds, Segment, Vec2};
use egui::{Pos2, Rect, vec2};
use std::f32::consts::TAU;

const DIRECTIONS: u8 = 20;
/// Points between a label and what it speaks of. A label's cost is counted in these too.
const GAPS: [f32; 8] = [6.0, 18.0, 32.0, 48.0, 66.0, 86.0, 108.0, 130.0];
/// Points of leader beyond which a label would be parted from what it speaks of.
const LONGEST: f32 = 145.0;
/// Points that are kept clear round a label.
const MARGIN: f32 = 2.0;
/// The side of a cell of the grid that says how busy the picture is.
const CELL: f32 = 10.0;
/// What a label would give to stay where it was, not to lie nearer another hull than its own, and
/// not to have its leader cross one.
const STAYING: f32 = 26.0;
const MISLEADING: f32 = 16.0;
const CROSSING: f32 = 70.0;
/// The most clutter under a label that has no choice of place.
const HIDES_LITTLE: f32 = 150.0;

/// All that is within `radius` of a line: a hull, or a spot.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub line: [Pos2; 2],
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub rect: Rect,
    /// From what the label speaks of to its own edge.
    pub leader: [Pos2; 2],
    /// Which direction and gap it has.
    berth: (u8, usize),
}

/// A label that wants a place. `before` is where it was in the last frame.
#[derive(Clone, Copy)]
pub struct Request {
    pub about: Capsule,
    pub size: egui::Vec2,
    pub before: Option<Place>,
}

pub struct Layout {
    room: Rect,
    hulls: Vec<Capsule>,
    taken: Vec<Rect>,
    leaders: Vec<[Pos2; 2]>,
    /// The cost of covering each cell, row by row.
    clutter: Vec<f32>,
}

impl Layout {
    pub fn new(room: Rect, hulls: Vec<Capsule>) -> Self {
        let cells = (room.size() / CELL).floor() + vec2(1.0, 1.0);
        let clutter = vec![0.0; (cells.x * cells.y) as usize];
        Self { room, hulls, taken: Vec::new(), leaders: Vec::new(), clutter }
    }

    pub fn keep_out(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Labels will keep off these points if that moves them less than about `cost` for each cell.
    pub fn avoid(&mut self, points: impl IntoIterator<Item = Pos2>, cost: f32) {
        for point in points {
            if self.room.contains(point) {
                let cell = self.cell(point);
                self.clutter[cell] = self.clutter[cell].max(cost);
            }
        }
    }

    /// Takes this very place, if it is free and hides little.
    pub fn claim(&mut self, rect: Rect) -> bool {
        let is_free = self.is_free(rect) && self.clutter_under(rect) < HIDES_LITTLE;
        self.taken.extend(is_free.then_some(rect));
        is_free
    }

    /// Takes a place for every label, or for none. One that finds no room goes first in the next
    /// try, and after two tries the labels pack close, whatever lines they hide.
    pub fn place_all(&mut self, requests: &[Request], tries: usize) -> Option<Vec<Place>> {
        let (taken, leaders) = (self.taken.len(), self.leaders.len());
        let mut order: Vec<_> = (0..requests.len()).collect();
        for tried in 0..tries {
            let place =
                |&index: &usize| Some((index, self.take_best(requests[index], tried >= 2)?));
            let mut placed: Vec<_> = order.iter().map_while(place).collect();
            if placed.len() == requests.len() {
                placed.sort_by_key(|(index, _)| *index);
                return Some(placed.into_iter().map(|(_, place)| place).collect());
            }
            order[..=placed.len()].rotate_right(1);
            self.taken.truncate(taken);
            self.leaders.truncate(leaders);
        }
        None
    }

    /// Takes the best free place near something.
    pub fn place(&mut self, request: Request) -> Option<Place> {
        self.take_best(request, false)
    }

    fn take_best(
        &mut self,
        Request { about, size, before }: Request,
        packs: bool,
    ) -> Option<Place> {
        let mut best: Option<(f32, Place)> = None;
        for (step, gap) in GAPS.into_iter().enumerate() {
            if best.is_some_and(|(cost, _)| cost < gap - STAYING) {
                break;
            }
            for direction in 0..DIRECTIONS {
                let way = egui::Vec2::angled(TAU * f32::from(direction) / f32::from(DIRECTIONS));
                let rect = about.beside(way, size, gap);
                let place = Place { rect, leader: about.leader_to(rect), berth: (direction, step) };
                let stays = before.is_some_and(|before| before.berth == place.berth);
                let Some(cost) = self.cost(about, place) else { continue };
                let length = place.leader[0].distance(place.leader[1]).max(gap);
                let cost = if packs { length } else { length + cost - STAYING * f32::from(stays) };
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, place));
                }
            }
        }
        let (_, place) = best?;
        self.taken.push(place.rect);
        self.leaders.push(place.leader);
        Some(place)
    }

    fn is_free(&self, rect: Rect) -> bool {
        let rect = rect.expand(MARGIN);
        self.room.contains_rect(rect)
            && !self.taken.iter().any(|taken| taken.intersects(rect))
            && !self.hulls.iter().any(|hull| meets(hull.line, rect.expand(hull.radius)))
            && !self.leaders.iter().any(|&leader| meets(leader, rect))
    }

    fn cost(&self, about: Capsule, Place { rect, leader, .. }: Place) -> Option<f32> {
        let is_cut = |taken: &Rect| meets(leader, *taken) && !taken.contains(leader[0]);
        if leader[0].distance(leader[1]) > LONGEST
            || !self.is_free(rect)
            || self.taken.iter().any(is_cut)
        {
            return None;
        }
        let others = || self.hulls.iter().filter(|hull| hull.line != about.line);
        let gap = |hull: &Capsule| rect.distance_to_pos(hull.leader_to(rect)[0]);
        let crossed = others().filter(|hull| hull.is_crossed_by(leader)).count();
        let misleads = others().any(|hull| gap(hull) < gap(&about));
        Some(
            self.clutter_under(rect) + CROSSING * crossed as f32 + MISLEADING * f32::from(misleads),
        )
    }

    fn clutter_under(&self, rect: Rect) -> f32 {
        let [first, last] = [rect.min, rect.max].map(|corner| self.cell(corner));
        let width = self.cell(rect.right_top()) - first;
        (first..=last)
            .step_by(self.columns())
            .flat_map(|row| &self.clutter[row..=row + width])
            .sum()
    }

    fn columns(&self) -> usize {
        (self.room.width() / CELL) as usize + 1
    }

    fn cell(&self, point: Pos2) -> usize {
        let offset = (point - self.room.min) / CELL;
        offset.y as usize * self.columns() + offset.x as usize
    }
}

impl Capsule {
    pub fn spot(centre: Pos2, radius: f32) -> Self {
        Self { line: [centre; 2], radius }
    }

    pub fn centre(self) -> Pos2 {
        self.line[0].lerp(self.line[1], 0.5)
    }

    pub fn contains(self, point: Pos2) -> bool {
        self.nearest_to(point).distance(point) <= self.radius
    }

    fn nearest_to(self, point: Pos2) -> Pos2 {
        segment(self.line).nearest_to(plain(point)).to_array().into()
    }

    /// A rectangle that has slid out along `way` until some axis has `gap` between the two.
    fn beside(self, way: egui::Vec2, size: egui::Vec2, gap: f32) -> Rect {
        let half = (self.line[1] - self.line[0]) / 2.0;
        let slide = |axis: egui::Vec2| {
            let reach =
                half.dot(axis).abs() + axis.abs().dot(size / 2.0 + egui::Vec2::splat(self.radius));
            (reach + gap) / way.dot(axis).abs()
        };
        let axes = [egui::Vec2::X, egui::Vec2::Y, half.normalized().rot90()];
        let centre = self.centre() + way * axes.map(slide).into_iter().fold(f32::MAX, f32::min);
        Rect::from_min_size((centre - size / 2.0).round(), size)
    }

    fn leader_to(self, rect: Rect) -> [Pos2; 2] {
        // A hull narrows at her ends, so the leader starts short of them.
        let from = self.nearest_to(rect.clamp(self.centre())).lerp(self.centre(), 0.25);
        let to = rect.clamp(from);
        [from + (to - from).normalized() * self.radius * 0.7, to]
    }

    fn is_crossed_by(self, line: [Pos2; 2]) -> bool {
        segment(self.line).crossing(segment(line)).is_some()
            || self.line.iter().any(|&end| Self { line, ..self }.contains(end))
    }
}

fn plain(point: Pos2) -> Vec2 {
    Vec2::new(point.x, point.y)
}

fn segment([from, to]: [Pos2; 2]) -> Segment {
    Segment::new(plain(from), plain(to))
}

fn meets(line: [Pos2; 2], rect: Rect) -> bool {
    segment(line).meets(Bounds { min: plain(rect.min), max: plain(rect.max) })
}
