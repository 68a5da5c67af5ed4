//! The plaque at the top left: the wind, the turn, the goal and how the fleets stand.

use super::overlay::{GAP, Overlay, plaque};
use super::{compass, drawer, score};
use crate::app::{theme, widgets};
use crate::game::Seating;
use crate::map::Wind;
use crate::report::words;
use crate::scenario::{Goal, Scenario, TeamId};
use crate::sim::Snapshot;
use crate::text::names::capitalised;
use egui::{Align2, Id, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

/// The plaque's height, in points.
pub const HEIGHT: f32 = 48.0;
/// A goal is cut short at this many points.
const GOAL_ROOM: f32 = 170.0;
/// Points from the plaque's left edge to its words.
const COMPASS_ROOM: f32 = 52.0;
/// Points round the words.
const PADDING: f32 = 12.0;
/// A shift of wind is announced this many turns ahead.
const WIND_WARNING_TURNS: u32 = 4;
/// These words own up that the forecast rests on sealed orders.
const A_GUESS: &str = "Forecast: a guess";

pub struct Scoreboard<'a> {
    pub scenario: &'a Scenario,
    /// The wind is that of this state.
    pub start: &'a Snapshot,
    /// The fleets stand as they do in this state.
    pub standing: &'a Snapshot,
    pub team: TeamId,
    /// The one team that is played at this screen, unless there are several.
    pub player: Option<TeamId>,
    pub turn: String,
    /// The prize money that the second aim earns, on a voyage.
    pub bonus: u32,
    /// An officer's trial has its title in place of a goal.
    pub is_trial: bool,
    /// What the forecast takes sealed orders to be, if there are any.
    pub assumption: Option<&'a str>,
}

impl Scoreboard<'_> {
    /// Gives the plaque's place. Its details are shown if they are wanted, or it is pointed at.
    pub fn show(&self, overlay: Overlay<'_>, wants_details: bool) -> Rect {
        let measurer = overlay.egui.layer_painter(egui::LayerId::background());
        let line = |text: &str, font, ink| widgets::line(&measurer, text, font, ink, GOAL_ROOM);
        let turn = line(&self.turn, theme::sans(16.0), theme::INK);
        let goal = if self.is_trial {
            self.scenario.title().to_owned()
        } else {
            short_goal(self.scenario, self.standing, self.team)
        };
        let goal = line(&goal, theme::sans(13.5), theme::DARK_BRASS);
        let width = COMPASS_ROOM + turn.size().x + goal.size().x + 2.0 * PADDING;
        let least = if self.assumption.is_some() { 270.0 } else { 0.0 };
        let rect = Rect::from_min_size(overlay.room.min, vec2(width.max(least).ceil(), HEIGHT));
        let response = overlay.piece("scoreboard", rect, |ui| {
            let painter = ui.painter();
            painter.add(plaque(rect));
            let wind = self.start.wind(self.scenario);
            let coming = self.coming_shift().map(|(_, wind)| wind);
            compass::paint(painter, rect.left_center() + vec2(25.0, 0.0), wind, coming);
            let across = rect.left() + COMPASS_ROOM..=rect.right() - PADDING;
            let mut foot = Rect::from_x_y_ranges(across, rect.top() + 28.0..=rect.top() + 42.0);
            let has_foot = score::has_balance(self.scenario) || self.assumption.is_some();
            let middle = if has_foot { rect.top() + 17.0 } else { rect.center().y };
            let goal_left = foot.left() + turn.size().x + PADDING;
            painter.galley(pos2(goal_left, middle - goal.size().y / 2.0), goal, theme::INK);
            painter.galley(pos2(foot.left(), middle - 1.0 - turn.size().y / 2.0), turn, theme::INK);
            if self.assumption.is_some() {
                let words = line(A_GUESS, theme::sans(11.5), theme::INK);
                let chip = Align2::RIGHT_CENTER
                    .align_size_within_rect(vec2(words.size().x + 10.0, foot.height()), foot);
                painter.rect_filled(chip, 7.0, theme::GUESS);
                painter.galley(chip.center() - words.size() / 2.0, words, theme::INK);
                foot.set_right(chip.left() - GAP);
            }
            score::paint_balance(painter, foot, self.scenario, self.standing);
            ui.interact(rect, id(), Sense::CLICK)
        });
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &self.turn));
        if drawer::is_open(&response, rect) || wants_details {
            let place = (Align2::LEFT_TOP, rect.left_bottom() + vec2(0.0, GAP));
            overlay.note("standing", place, 300.0, |ui| self.show_in_full(ui));
        }
        rect
    }

    fn show_in_full(&self, ui: &mut Ui) {
        let say =
            |ui: &mut Ui, text: &str, ink| widgets::prose(ui, text, theme::sans(13.0), ink, 3);
        widgets::heading(ui, self.scenario.title(), 20.0);
        score::show(ui, self.scenario, self.standing, self.team, self.player, self.bonus);
        say(ui, &format!("Wind: {}", words::wind(self.start.wind(self.scenario))), theme::INK);
        if let Some((turns, wind)) = self.coming_shift() {
            let when =
                if turns == 1 { "Next turn".to_owned() } else { format!("In {turns} turns") };
            say(ui, &format!("{when}: {}", words::wind(wind)), compass::COMING);
        }
        say(ui, compass::HELP, theme::FADED_INK);
        if let Some(assumption) = self.assumption {
            let words =
                format!("Their orders are sealed. The chart shows what happens {assumption}.");
            say(ui, &words, theme::INK);
        }
        ui.add_space(4.0);
    }

    /// Gives the turns until the wind shifts and the new wind, if the shift is near enough to announce.
    fn coming_shift(&self) -> Option<(u32, Wind)> {
        let this_turn = self.start.turn + 1;
        let (shift_turn, wind) = self.scenario.map.wind.next_shift(this_turn)?;
        let turns = shift_turn - this_turn;
        (turns <= WIND_WARNING_TURNS).then_some((turns, wind))
    }
}

pub fn id() -> Id {
    Id::unique("turn and goal")
}

/// The last turn, if the goal is a race against it, or if a mission has no other goal than to fight.
pub fn deadline(scenario: &Scenario) -> Option<u32> {
    match scenario.goal {
        None if !Seating::is_offered_on(scenario) => None,
        Some(Goal::Hold { .. }) => None,
        Some(Goal::Survive { turns, .. }) => Some(turns),
        _ => Some(scenario.map.turn_limit),
    }
}

/// A team's goal in a few words, without its deadline.
fn short_goal(scenario: &Scenario, state: &Snapshot, team: TeamId) -> String {
    let name = |thing| capitalised(scenario.name_of(thing));
    match scenario.goal {
        None if scenario.is_free_sailing() => "Free sailing".to_owned(),
        Some(Goal::Hold { turns, .. }) => {
            format!("Hold the ring: {}/{turns}", state.tally.held(team))
        }
        Some(Goal::Reach { team: Some(theirs), ship, .. }) if theirs != team => {
            format!("Stop {}", ship.map_or("the enemy".to_owned(), |id| name(id.into())))
        }
        Some(Goal::Reach { ship: Some(id), .. }) => format!("{} to the goal", name(id.into())),
        Some(Goal::Reach { .. }) => "Reach the goal".to_owned(),
        Some(Goal::Wreck { team: hunter, quarry }) => {
            let verb = if hunter == team { words::wreck(quarry) } else { "protect" };
            format!("{} {}", capitalised(verb), name(quarry))
        }
        Some(Goal::Capture { team: hunter, quarry }) => {
            let verb = if hunter == team { "Capture" } else { "Protect" };
            format!("{verb} {}", name(quarry.into()))
        }
        Some(Goal::Survive { team: hunted, .. }) if hunted == team => "Survive".to_owned(),
        None | Some(Goal::Survive { .. }) => "Wreck their fleet".to_owned(),
    }
}
