//! Finds room on the screen for labels. It knows only shapes, in points.
//!
//! A label is tried in many directions and at several gaps from its subject, and takes the free
//! place that costs least. A cost is counted in points of leader, the line that joins the two.

use crate::geometry::{Bounds, Segment, Vec2};
use egui::{Color32, Pos2, Rect, Shape, Stroke, vec2};
use std::f32::consts::TAU;

const DIRECTIONS: u8 = 20;
/// A label is tried at each of these many points from its subject.
const GAPS: [f32; 6] = [4.0, 14.0, 26.0, 42.0, 62.0, 86.0];
/// With a longer leader than this, a label would seem parted from its subject.
const LONGEST_LEADER: f32 = 110.0;
/// This many points are kept clear round a label.
const MARGIN: f32 = 2.0;
/// The grid that says how busy the picture is has cells of this side.
const CELL: f32 = 10.0;
/// A place costs this much less if the label had it in the last frame.
const STAYING_BONUS: f32 = 26.0;
/// A place costs this much more unless the label's own hull is the nearest by the margin.
const MISLEADING_COST: f32 = 45.0;
const MISLEADING_MARGIN: f32 = 8.0;
/// A place costs this much more for each other hull that its leader crosses.
const CROSSING_COST: f32 = 70.0;
/// The places on a hull, best first: how far each lies from her middle towards her lowest edge.
const DEPTHS: [f32; 4] = [1.0, -1.0, 0.4, -0.4];
/// Such a place costs this much more than the one before it, and these for what it covers.
const DEPTH_COST: f32 = 10.0;
const ON_OTHER_HULL_COST: f32 = 100.0;
const ON_TAKEN_COST: f32 = 250.0;

/// All that is within `radius` of a line: a hull, or a spot.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub line: [Pos2; 2],
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelPlace {
    pub rect: Rect,
    /// The line from the label's subject to its own edge.
    pub leader: [Pos2; 2],
    /// Another hull is about as near as its subject.
    pub is_misleading: bool,
    /// Which of the directions and which of the gaps the place has.
    direction: u8,
    gap_index: usize,
}

/// A label that wants a place.
#[derive(Clone, Copy)]
pub struct LabelRequest {
    pub about: Capsule,
    pub size: egui::Vec2,
    /// Where the label was in the last frame.
    pub last_place: Option<LabelPlace>,
    /// It is better left out than parted from its subject.
    pub must_touch: bool,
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

    /// Takes the best free place near something.
    pub fn place(&mut self, request: LabelRequest) -> Option<LabelPlace> {
        let mut best: Option<(f32, LabelPlace)> = None;
        let gaps = if request.must_touch { 1 } else { GAPS.len() };
        for (gap_index, gap) in GAPS.into_iter().enumerate().take(gaps) {
            // No place costs less than its gap without the bonus, so no wider gap can do better.
            if best.is_some_and(|(cost, _)| cost < gap - STAYING_BONUS) {
                break;
            }
            for place in self.free_places(request, gap_index) {
                let length = place.leader[0].distance(place.leader[1]).max(gap);
                let cost = length + self.penalty(request, place);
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

    /// Takes a place whose middle is on a hull: at her lowest edge, unless something else is there.
    pub fn place_on(&mut self, request: LabelRequest) -> LabelPlace {
        let LabelRequest { about, size, last_place, .. } = request;
        let place = |direction: u8| {
            let middle = about.towards_foot(DEPTHS[usize::from(direction)]);
            let rect = Rect::from_min_size((middle - size / 2.0).round(), size);
            LabelPlace { rect, leader: [middle; 2], is_misleading: false, direction, gap_index: 0 }
        };
        let cost = |&LabelPlace { rect, direction, .. }: &LabelPlace| {
            let others = self.hulls.iter().filter(|hull| hull.line != about.line);
            let hulls = others.filter(|hull| meets(hull.line, rect.expand(hull.radius))).count();
            let taken = self.taken.iter().filter(|taken| taken.intersects(rect)).count();
            let stays = last_place.is_some_and(|last| last.direction == direction);
            DEPTH_COST * f32::from(direction)
                + ON_OTHER_HULL_COST * hulls as f32
                + ON_TAKEN_COST * (taken + usize::from(!self.room.contains_rect(rect))) as f32
                - if stays { DEPTH_COST / 2.0 } else { 0.0 }
        };
        let places = (0..DEPTHS.len() as u8).map(place);
        let best = places.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(place(0));
        self.taken.push(best.rect);
        best
    }

    /// Takes the first free place that lies just off something in one of these directions, if there
    /// is one. Off a slanting hull it lies by its corner, so that it leads away from her neighbours.
    pub fn place_towards(
        &mut self,
        about: Capsule,
        size: egui::Vec2,
        ways: &[egui::Vec2],
    ) -> Option<Rect> {
        /// A direction with more than this share across or down puts the whole label to that side.
        const SLANT: f32 = 0.2;
        let place = |way: &egui::Vec2| {
            let clearance = (about.radius + MARGIN + 1.0) * (way.x.abs() + way.y.abs());
            let side = |share: f32| if share.abs() > SLANT { share.signum() } else { 0.0 };
            let half = size / 2.0 * vec2(side(way.x), side(way.y));
            let tilt = (size / 2.0).dot(way.abs()) - half.dot(*way);
            let centre = about.centre() + *way * (clearance + tilt) + half;
            Rect::from_min_size((centre - size / 2.0).round(), size)
        };
        let rect = ways.iter().map(place).find(|&rect| self.is_free(rect))?;
        self.taken.push(rect);
        Some(rect)
    }

    /// The places that are allowed, all round a label's subject at one of the gaps.
    fn free_places(&self, request: LabelRequest, gap_index: usize) -> Vec<LabelPlace> {
        let about = request.about;
        let mut places = Vec::new();
        for direction in 0..DIRECTIONS {
            let way = egui::Vec2::angled(TAU * f32::from(direction) / f32::from(DIRECTIONS));
            let rect = about.beside(way, request.size, GAPS[gap_index]);
            let leader = about.leader_to(rect);
            if self.allows(rect, leader) {
                let gap = |hull: &Capsule| rect.distance_to_pos(hull.leader_to(rect)[0]);
                let mut others = self.hulls.iter().filter(|hull| hull.line != about.line);
                let is_misleading = others.any(|hull| gap(hull) < gap(&about) + MISLEADING_MARGIN);
                places.push(LabelPlace { rect, leader, is_misleading, direction, gap_index });
            }
        }
        places
    }

    fn is_free(&self, rect: Rect) -> bool {
        let rect = rect.expand(MARGIN);
        self.room.contains_rect(rect)
            && !self.taken.iter().any(|taken| taken.intersects(rect))
            && !self.hulls.iter().any(|hull| meets(hull.line, rect.expand(hull.radius)))
            && !self.leaders.iter().any(|&leader| meets(leader, rect))
    }

    /// Whether the place is free, and its leader is short and runs through nothing that is taken.
    fn allows(&self, rect: Rect, leader: [Pos2; 2]) -> bool {
        let is_too_far = leader[0].distance(leader[1]) > LONGEST_LEADER;
        let cuts_leader = |taken: &Rect| meets(leader, *taken) && !taken.contains(leader[0]);
        !is_too_far && self.is_free(rect) && !self.taken.iter().any(cuts_leader)
    }

    /// What a place costs for the clutter that it hides and the other hulls that it confuses, less
    /// the bonus for staying.
    fn penalty(&self, request: LabelRequest, place: LabelPlace) -> f32 {
        let LabelRequest { about, last_place, .. } = request;
        let LabelPlace { rect, leader, is_misleading, direction, gap_index } = place;
        let stays = last_place
            .is_some_and(|last| last.direction == direction && last.gap_index == gap_index);
        let bonus = if stays { STAYING_BONUS } else { 0.0 };
        let others = self.hulls.iter().filter(|hull| hull.line != about.line);
        let crossed = others.filter(|hull| hull.is_crossed_by(leader)).count();
        let misleading_cost = if is_misleading { MISLEADING_COST } else { 0.0 };
        self.clutter_under(rect) + CROSSING_COST * crossed as f32 + misleading_cost - bonus
    }

    fn clutter_under(&self, rect: Rect) -> f32 {
        let rect = Rect::from_min_max(self.room.clamp(rect.min), self.room.clamp(rect.max));
        let (first, last) = (self.cell(rect.min), self.cell(rect.max));
        let width = self.cell(rect.right_top()) - first;
        let row_starts = (first..=last).step_by(self.columns());
        row_starts.flat_map(|start| &self.clutter[start..=start + width]).sum()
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

    /// The filled shape that reaches so many points beyond this one.
    pub fn shape(self, beyond: f32, fill: Color32) -> Shape {
        let forward = (self.line[1] - self.line[0]).angle();
        let mut outline = Vec::new();
        for (end, facing) in [(self.line[1], forward), (self.line[0], forward + TAU / 2.0)] {
            for step in -4..=4_i8 {
                let way = egui::Vec2::angled(facing + TAU * f32::from(step) / 17.0);
                outline.push(end + way * (self.radius + beyond));
            }
        }
        Shape::convex_polygon(outline, fill, Stroke::NONE)
    }

    pub fn bounds(self) -> Rect {
        Rect::from_points(&self.line).expand(self.radius)
    }

    pub fn contains(self, point: Pos2) -> bool {
        self.nearest_to(point).distance(point) <= self.radius
    }

    /// The point that is a share of the way from her middle to her lowest edge. It moves smoothly
    /// as she turns.
    fn towards_foot(self, share: f32) -> Pos2 {
        let half = (self.line[1] - self.line[0]) / 2.0;
        let slope = half.normalized().y;
        // A hull narrows at her ends.
        let to_edge = self.radius * (1.0 - 0.7 * slope.abs());
        self.centre() + (half * slope + vec2(0.0, to_edge)) * share
    }

    fn nearest_to(self, point: Pos2) -> Pos2 {
        segment(self.line).nearest_to(to_vec2(point)).to_array().into()
    }

    /// Gives a rectangle that has slid out along `way` until some axis has `gap` between the two.
    fn beside(self, way: egui::Vec2, size: egui::Vec2, gap: f32) -> Rect {
        let half = (self.line[1] - self.line[0]) / 2.0;
        let slide = |axis: egui::Vec2| {
            let reach =
                half.dot(axis).abs() + axis.abs().dot(size / 2.0 + egui::Vec2::splat(self.radius));
            (reach + gap) / way.dot(axis).abs()
        };
        let axes = [egui::Vec2::X, egui::Vec2::Y, half.normalized().rot90()];
        let shortest_slide = axes.map(slide).into_iter().fold(f32::MAX, f32::min);
        let centre = self.centre() + way * shortest_slide;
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

fn to_vec2(point: Pos2) -> Vec2 {
    Vec2::new(point.x, point.y)
}

fn segment([from, to]: [Pos2; 2]) -> Segment {
    Segment::new(to_vec2(from), to_vec2(to))
}

fn meets(line: [Pos2; 2], rect: Rect) -> bool {
    segment(line).meets(Bounds { min: to_vec2(rect.min), max: to_vec2(rect.max) })
}
