//! A voyage's route on the map of the world.

use super::super::layout::within;
use super::super::world_view::WorldView;
use super::danger::Danger;
use super::signs::Sign;
use super::{pursuer_mark, rivals};
use crate::app::theme;
use crate::app::widgets::{self, Button, Help, emblem};
use crate::import::atlas::Extent;
use crate::report::voyage as words;
use crate::voyage::{BattleEnding, Voyage};
use egui::{Align2, Painter, Pos2, Rect, Sense, Shape, Ui, vec2};
use glam::DVec2;

pub struct RouteChart {
    view: WorldView,
    /// Whether the player has asked to see every stage while she chooses a battle.
    shows_whole_route: bool,
}

/// What the chart is shown for.
#[derive(Clone, Copy, PartialEq)]
pub enum ChartUse {
    WholeRoute,
    /// It closes in on the next few stages, and shows the pursuer.
    LookingAhead,
    /// The same, with the way to this choice of battle picked out.
    Choosing(usize),
}

impl RouteChart {
    pub fn new() -> Self {
        Self { view: WorldView::without_towns(), shows_whole_route: false }
    }

    /// Returns the choice of battle that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        voyage: &Voyage,
        chart_use: ChartUse,
    ) -> Option<usize> {
        let looks_ahead = chart_use != ChartUse::WholeRoute;
        let chosen = match chart_use {
            ChartUse::Choosing(choice) => Some(choice),
            ChartUse::WholeRoute | ChartUse::LookingAhead => None,
        };
        self.aim(room, voyage, looks_ahead && !(self.shows_whole_route && chosen.is_some()));
        self.view.paint(ui);

        let drawing = RouteDrawing {
            view: &self.view,
            painter: ui.painter().with_clip_rect(room),
            voyage,
            chosen,
            choices: if looks_ahead { voyage.choices() } else { Vec::new() },
        };
        let track: Vec<_> = visited(voyage).into_iter().map(|at| self.view.place(at)).collect();
        let here = track[track.len() - 1];
        drawing.paint_ways_ahead(here);
        drawing.paint_track(&track);
        let mut labels = vec![TownLabel { at: here, name: voyage.port(), is_lit: false }];
        if looks_ahead
            && let Some(pursuit) = &voyage.pursuit
            && let Some(at) = pursuer_mark::show(ui, room, voyage, here, drawing.astern(&track))
        {
            labels.push(TownLabel { at, name: &pursuit.captain, is_lit: false });
        }
        let has_won = voyage.result() == Some(true);
        let clicked = if has_won { None } else { drawing.show_offers(ui, room, &mut labels) };
        if chart_use != ChartUse::LookingAhead {
            paint_labels(&drawing.painter, &labels);
        }
        ui.painter().rect_stroke(room, 0.0, (1.0, theme::DARK_BRASS), egui::StrokeKind::Outside);
        if chosen.is_some() {
            self.show_scale_button(ui, room);
        }
        clicked
    }

    /// Begins to draw the land for a choice of battle, so that it is ready when the chart is shown.
    pub fn prepare(&mut self, ui: &Ui, room: Rect, voyage: &Voyage) {
        self.aim(room, voyage, !self.shows_whole_route);
        self.view.ask_for_pictures(ui);
    }

    fn aim(&mut self, room: Rect, voyage: &Voyage, is_close: bool) {
        self.view.set_room(room);
        self.view.fit(extent_to_show(voyage, is_close), 0.72);
    }

    fn show_scale_button(&mut self, ui: &mut Ui, room: Rect) {
        let corner = Rect::from_min_size(room.right_top() + vec2(-98.0, 6.0), vec2(92.0, 25.0));
        let button = Button::small("Whole route").lit(self.shows_whole_route);
        if within(ui, corner, |ui| button.show(ui)) {
            self.shows_whole_route = !self.shows_whole_route;
        }
    }
}

/// The home port, and the place of each battle so far.
fn visited(voyage: &Voyage) -> Vec<DVec2> {
    let fought = (0..voyage.battles.len()).filter_map(|stage| voyage.offer(stage));
    std::iter::once(voyage.home).chain(fought.map(|offer| offer.at)).collect()
}

/// The chart takes in the whole route, or only the next three stages if it `is_close`.
fn extent_to_show(voyage: &Voyage, is_close: bool) -> Extent {
    let first = if is_close { voyage.stage() } else { 0 };
    let end = if is_close { voyage.route.len().min(first + 3) } else { voyage.route.len() };
    let ahead = voyage.route[first..end].iter().flatten().map(|offer| offer.at);
    Extent::around(ahead.chain([visited(voyage)[first]])).grown(0.5)
}

struct RouteDrawing<'a> {
    view: &'a WorldView,
    painter: Painter,
    voyage: &'a Voyage,
    chosen: Option<usize>,
    /// The battles of the present stage that can be chosen.
    choices: Vec<usize>,
}

struct TownLabel<'a> {
    at: Pos2,
    name: &'a str,
    is_lit: bool,
}

impl<'a> RouteDrawing<'a> {
    fn place(&self, stage: usize, choice: usize) -> Pos2 {
        self.view.place(self.voyage.route[stage][choice].at)
    }

    /// The direction that the fleet has come from. At home, it is away from the first battle.
    fn astern(&self, track: &[Pos2]) -> egui::Vec2 {
        match track {
            [.., before, here] => (*before - *here).normalized(),
            _ => (track[0] - self.place(0, 0)).normalized(),
        }
    }

    /// Paints dots from a battle to those that can follow it.
    fn paint_ways_on(&self, stage: usize, choice: usize) {
        for next in self.voyage.onward(stage + 1, Some(choice)) {
            let way = [self.place(stage, choice), self.place(stage + 1, next)];
            self.painter.extend(Shape::dotted_line(&way, theme::BRIGHT_PAPER, 7.0, 1.3));
        }
    }

    /// Paints dashes to each battle that can be chosen, and dots onward from the chosen one.
    fn paint_ways_ahead(&self, here: Pos2) {
        let stage = self.voyage.stage();
        for &choice in &self.choices {
            let battle = self.place(stage, choice);
            let is_chosen = self.chosen == Some(choice);
            let stroke = if is_chosen { (3.0, theme::GOLD) } else { (1.5, theme::BRIGHT_PAPER) };
            self.painter.extend(Shape::dashed_line(&[here, battle], stroke, 7.0, 5.0));
            if is_chosen {
                self.paint_ways_on(stage, choice);
            }
        }
    }

    /// Paints the way that the fleet has come from its home, with a number on each battle. One
    /// that was not won is black.
    fn paint_track(&self, track: &[Pos2]) {
        let painter = &self.painter;
        painter.line(track.to_vec(), (5.0, theme::INK));
        painter.line(track.to_vec(), (2.5, theme::BRIGHT_PAPER));
        painter.circle(track[0], 5.0, theme::BRIGHT_PAPER, (1.5, theme::INK));
        for (index, (_, aftermath)) in self.voyage.fought().enumerate() {
            let number = index + 1;
            let Some(&at) = track.get(number) else { break };
            let [fill, ink] = match aftermath.ending {
                BattleEnding::Won => [theme::GOLD, theme::INK],
                _ => [theme::INK, theme::BRIGHT_PAPER],
            };
            painter.circle(at, 9.0, fill, (1.5, ink));
            painter.text(at, Align2::CENTER_CENTER, number, theme::sans(11.0), ink);
        }
    }

    /// Marks each battle that lies ahead, and adds labels for the last and for those that can be
    /// chosen. Returns the choice that was clicked.
    fn show_offers(&self, ui: &Ui, room: Rect, labels: &mut Vec<TownLabel<'a>>) -> Option<usize> {
        let voyage = self.voyage;
        let mut clicked = None;
        for (stage, offers) in voyage.route.iter().enumerate().skip(voyage.stage()) {
            let is_last = voyage.is_last_stage(stage);
            for (choice, offer) in offers.iter().enumerate() {
                let at = self.place(stage, choice);
                let is_open = stage == voyage.stage() && self.choices.contains(&choice);
                let is_out_of_reach =
                    !self.choices.is_empty() && stage == voyage.stage() && !is_open;
                if is_out_of_reach || !room.contains(at) {
                    continue;
                }
                let area = Rect::from_center_size(at, vec2(22.0, 22.0));
                let id = ui.make_persistent_id((stage, choice));
                let response = ui.interact(area, id, Sense::CLICK);
                if response.hovered() {
                    self.paint_ways_on(stage, choice);
                }
                if !rivals::captains_at(voyage, stage, choice).is_empty() {
                    let lift = if is_open || is_last { 15.0 } else { 11.0 };
                    Sign::Captain.paint(&self.painter, at + vec2(5.0, -lift));
                }
                paint_mark(&self.painter, at, Danger::of(voyage, stage, choice), is_open, is_last);
                let response = response.help_with(|ui| describe_offer(ui, voyage, stage, choice));
                if response.clicked() && is_open {
                    clicked = Some(choice);
                }
                if is_open || is_last {
                    let is_lit = is_open && self.chosen == Some(choice);
                    labels.push(TownLabel { at, name: &offer.town, is_lit });
                }
            }
        }
        clicked
    }
}

/// Shows all that is known of a battle before it is laid out.
pub fn describe_offer(ui: &mut Ui, voyage: &Voyage, stage: usize, choice: usize) {
    let offer = &voyage.route[stage][choice];
    widgets::prose(ui, &offer.title(), theme::serif(16.0), theme::INK, 2);
    widgets::note(
        ui,
        &format!("Battle {} is a {} one.", stage + 1, Danger::of(voyage, stage, choice).word),
    );
    Sign::Money.show(ui, &words::pay(offer));
    if let Some(kind) = &offer.port {
        Sign::Port.show(ui, &words::port(kind, &voyage.port_of(offer).about));
    }
    if let Some(pursuit) = &voyage.pursuit {
        Sign::Pursuer.show(ui, &words::passage(&pursuit.captain, voyage.days_to(stage, choice)));
    }
    let pursuer = if stage == voyage.stage() { voyage.caught_by(choice) } else { None };
    for captain in rivals::captains_at(voyage, stage, choice).into_iter().chain(pursuer) {
        rivals::describe_captain(ui, voyage, captain);
    }
    if voyage.is_last_stage(stage) {
        rivals::describe_flagship(ui, voyage);
    }
}

fn paint_mark(painter: &Painter, at: Pos2, danger: &Danger, is_open: bool, is_last: bool) {
    if is_last {
        emblem::star(painter, at, (5, 13.0), [theme::ALARM; 2], (1.2, theme::BRIGHT_PAPER).into());
    } else {
        danger.paint(painter, at, if is_open { 9.0 } else { 5.0 });
    }
}

fn paint_labels(painter: &Painter, labels: &[TownLabel<'_>]) {
    let mark_of = |label: &TownLabel<'_>| Rect::from_center_size(label.at, vec2(20.0, 20.0));
    let mut taken: Vec<_> = labels.iter().map(mark_of).collect();
    for label in labels {
        paint_label(painter, label, &mut taken);
    }
}

/// Paints a label on the side of its place where it covers least, and least of it is cut off.
fn paint_label(painter: &Painter, label: &TownLabel<'_>, taken: &mut Vec<Rect>) {
    let TownLabel { at, name, is_lit } = *label;
    let words = widgets::line(painter, name, theme::sans(13.0), theme::INK, 160.0);
    let sides = [
        (Align2::LEFT_CENTER, vec2(16.0, 0.0)),
        (Align2::RIGHT_CENTER, vec2(-16.0, 0.0)),
        (Align2::CENTER_TOP, vec2(0.0, 14.0)),
        (Align2::CENTER_BOTTOM, vec2(0.0, -14.0)),
        (Align2::LEFT_TOP, vec2(14.0, 12.0)),
        (Align2::RIGHT_TOP, vec2(-14.0, 12.0)),
        (Align2::LEFT_BOTTOM, vec2(14.0, -12.0)),
        (Align2::RIGHT_BOTTOM, vec2(-14.0, -12.0)),
    ];
    let rects = sides.map(|(align, offset)| {
        align.anchor_size(at + offset, words.size()).expand2(vec2(4.0, 1.0))
    });
    let shared = |a: Rect, b: Rect| if a.intersects(b) { a.intersect(b).area() } else { 0.0 };
    let lost_area = |&rect: &Rect| {
        let covered: f32 = taken.iter().map(|&other| shared(rect, other)).sum();
        (covered + rect.area() - shared(rect, painter.clip_rect())).round() as i32
    };
    let rect = rects.into_iter().min_by_key(lost_area).unwrap_or(rects[0]);
    let fill = if is_lit { theme::GOLD } else { theme::PAPER.gamma_multiply(0.9) };
    painter.rect_filled(rect, 3.0, fill);
    painter.galley(rect.min + vec2(4.0, 1.0), words, theme::INK);
    taken.push(rect);
}
