//! Setting out on a voyage.

use super::super::layout::{
    MAIN_FOOT, PAGE_HEIGHT, page, scrolled, with_foot, with_sidebar, within,
};
use super::logbook::Logbook;
use super::logbook_entry::LogbookReader;
use super::route::{ChartUse, RouteChart};
use super::ship_picture;
use super::start_day::DayCard;
use super::start_fleets;
use super::start_seas::ListedSea;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::seats::LEVELS;
use crate::app::theme;
use crate::app::widgets::{self, Button, thumbnail};
use crate::link::{Link, LinkedVoyage};
use crate::predict::{Job, Latest};
use crate::record::{VoyagesFolder, new_voyage, sea_document};
use crate::session::fresh_seed;
use crate::text::{Diagnostic, Result, Warnings};
use crate::voyage::{Commission, Day, Rank, Voyage};
use egui::{Align2, Rect, Ui, vec2};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Back lies this far above a page's body.
const HEADING_HEIGHT: f32 = 50.0;
const FLAGSHIP_HEIGHT: f32 = 66.0;

pub struct VoyageStart {
    seas: Vec<ListedSea>,
    /// The chosen sea's index in `seas`.
    sea: usize,
    /// Its seed is the last number that was typed.
    commission: Commission,
    /// A link's fleet and rank are on loan, so that a friend who has not earned them has the same voyage.
    lent: Commission,
    /// The seed as it is being typed, once the player has asked to change it.
    typed_seed: Option<String>,
    /// The voyage for a sea's index and a commission, which is worked out in the background.
    charted: Latest<(usize, Commission), Result<ChartedVoyage>>,
    /// Set out has been pressed, and waits for the voyage to be charted.
    is_setting_out: bool,
    chart: RouteChart,
    day: DayCard,
    /// Earlier voyages are read only for what they have earned.
    earlier: LogbookReader,
    /// The logbook takes this page's place while it is open, and the choices wait.
    logbook: Option<Logbook>,
}

#[derive(Serialize, Deserialize)]
struct ChartedVoyage {
    voyage: Voyage,
    warnings: Vec<Diagnostic>,
}

impl VoyageStart {
    pub fn new(today: Day) -> Self {
        let voyages = VoyagesFolder::of_user().ok();
        Self {
            seas: ListedSea::all(),
            sea: 0,
            commission: Commission::of_seed(fresh_seed() % 100_000),
            lent: Commission::default(),
            typed_seed: None,
            charted: Latest::default(),
            is_setting_out: false,
            chart: RouteChart::new(),
            day: DayCard::new(today, voyages.as_ref()),
            earlier: LogbookReader::start(voyages),
            logbook: None,
        }
    }

    /// The page with a link's choices made.
    pub fn filled_in(self, voyage: &LinkedVoyage) -> Self {
        let sea = self.seas.iter().position(|sea| sea.path.as_os_str() == voyage.sea());
        let commission = voyage.commission();
        Self { sea: sea.unwrap_or_default(), lent: commission.clone(), commission, ..self }
    }

    fn has_seed(&self) -> bool {
        self.typed_seed.as_ref().is_none_or(|typed| typed.trim().parse::<u64>().is_ok())
    }

    fn ask_for_route(&mut self) {
        self.charted.ask_next((self.sea, self.commission.clone()), || {
            let input = (self.seas[self.sea].path.clone(), self.commission.clone());
            Job::compute(input, |(path, commission), _| {
                let mut warnings = Warnings::default();
                let voyage = new_voyage(&sea_document(&path)?, &commission, &mut warnings)?;
                Ok(ChartedVoyage { voyage, warnings: warnings.into_vec() })
            })
        });
    }

    /// The voyage for all that is chosen now, once it has been charted.
    fn chosen_voyage(&self) -> Option<&Result<ChartedVoyage>> {
        let ((sea, commission), charted) = self.charted.answer()?;
        (*sea == self.sea && *commission == self.commission).then_some(charted)
    }

    /// Shows the chart, with the flagship under it. The last voyage stays until the next is charted.
    fn show_route(&mut self, ui: &mut Ui, room: Rect) {
        let [world, flagship] = with_foot(room, FLAGSHIP_HEIGHT);
        match self.charted.answer() {
            Some((_, Ok(ChartedVoyage { voyage, .. }))) => {
                self.chart.show(ui, world, voyage, ChartUse::WholeRoute);
                show_flagship(ui, flagship, voyage);
            }
            Some((_, Err(error))) => within(ui, room, |ui| {
                widgets::caption(ui, "This sea cannot be sailed");
                widgets::prose(ui, &error.to_string(), theme::sans(14.0), theme::ALARM, 12);
            }),
            None => {
                let painter = ui.painter();
                painter.rect_filled(world, 0.0, thumbnail::DEEP);
                let (words, font) = ("Charting the route…", theme::serif(19.0));
                widgets::write(painter, world, Align2::CENTER_CENTER, words, font, theme::PAPER);
            }
        }
    }

    fn show_seas(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Sea");
        for (index, sea) in self.seas.iter().enumerate() {
            if Button::small(&sea.name).left().lit(index == self.sea).show(ui) {
                self.sea = index;
            }
        }
        // The description always has room for two lines, so that nothing moves as a sea is chosen.
        let description = &self.seas[self.sea].description;
        ui.scope(|ui| {
            ui.set_min_height(32.0);
            widgets::note(ui, description);
        });
        if let Some(Ok(ChartedVoyage { warnings, .. })) = self.chosen_voyage()
            && let Some(warning) = warnings.first()
        {
            widgets::prose(ui, &warning.to_string(), theme::sans(13.0), theme::ALARM, 5);
        }
    }

    fn show_difficulty(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "Difficulty");
        widgets::choice(ui, &mut self.commission.difficulty, &LEVELS);
    }

    fn show_ranks(&mut self, ui: &mut Ui, highest: usize) {
        let ladder = Rank::ladder();
        if highest == 0 {
            widgets::note(ui, "A win at Normal or Hard earns a higher rank.");
            return;
        }
        widgets::caption(ui, "Rank");
        let rank = &mut self.commission.rank;
        for first in (0..=highest).step_by(3) {
            ui.columns(3, |columns| {
                for (ui, index) in columns.iter_mut().zip(first..=highest) {
                    let help = ladder[index].hardship.map(|it| it.words()).unwrap_or_default();
                    if Button::small(&ladder[index].name).help(&help).lit(index == *rank).show(ui) {
                        *rank = index;
                    }
                }
            });
        }
        let hardships = ladder[..=*rank].iter().filter_map(|rank| rank.hardship);
        let hardships: Vec<_> = hardships.map(|hardship| hardship.words()).collect();
        if hardships.is_empty() {
            widgets::note(ui, "Each rank adds a hardship to those below it.");
        } else {
            widgets::prose(ui, &hardships.join("\n"), theme::sans(13.0), theme::INK, 10);
        }
        if *rank == highest
            && let Some(next) = ladder.get(highest + 1)
        {
            widgets::note(ui, &format!("A win at Normal or Hard makes you {}.", next.name));
        }
    }

    fn show_seed(&mut self, ui: &mut Ui, room: Rect, context: &mut AppContext) {
        let Some(typed) = &mut self.typed_seed else {
            let words = format!("Seed {}", self.commission.seed);
            let help = "Change the seed, or send this same voyage to a friend.";
            if within(ui, room, |ui| Button::small(&words).fit().help(help).show(ui)) {
                self.typed_seed = Some(self.commission.seed.to_string());
            }
            return;
        };
        let (field, button) = room.split_left_right_at_x(room.right() - 56.0);
        within(ui, field.with_max_x(field.right() - 6.0), |ui| {
            widgets::field(ui, typed, "Seed", true);
        });
        let Ok(seed) = typed.trim().parse() else { return };
        self.commission.seed = seed;
        let help = "Makes a link to this voyage, for a friend.";
        if within(ui, button, |ui| Button::small("Send").help(help).show(ui)) {
            self.send(context);
        }
    }

    fn send(&self, context: &mut AppContext) {
        match LinkedVoyage::new(&self.seas[self.sea].path.to_string_lossy(), &self.commission) {
            Some(voyage) => context.send_link(&Link::Voyage(voyage)),
            None => context.tell(
                "A link cannot carry a sea of your own. Send your friend its file and the seed.",
            ),
        }
    }

    fn show_set_out(&mut self, ui: &mut Ui) {
        let words = if !self.has_seed() {
            "The seed must be a number"
        } else if self.is_setting_out {
            "Setting out…"
        } else {
            "Set out"
        };
        let is_possible = self.has_seed() && !matches!(self.chosen_voyage(), Some(Err(_)));
        let is_pressed = Button::brass(words).first().enabled(is_possible).show(ui);
        self.is_setting_out = is_possible && (self.is_setting_out || is_pressed);
    }

    fn set_out(&mut self, context: &mut AppContext) -> Option<Destination> {
        let voyage = self.chosen_voyage()?.as_ref().ok()?.voyage.clone();
        self.is_setting_out = false;
        let saved = VoyagesFolder::of_user().and_then(|voyages| voyages.begin(voyage));
        Some(Destination::Ashore(Box::new(context.or_tell(saved)?)))
    }

    fn show_body(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        context: &mut AppContext,
    ) -> Option<Destination> {
        let progress = &context.progress.value;
        let [left, column] = with_sidebar(body);
        let [route, fleets] = with_foot(left, start_fleets::HEIGHT);
        let [choices, foot] = with_foot(column, MAIN_FOOT);
        self.show_route(ui, route);
        within(ui, fleets, |ui| {
            let lent = self.lent.fleet.as_deref();
            start_fleets::show(
                ui,
                &self.seas[self.sea],
                progress,
                lent,
                &mut self.commission.fleet,
            );
        });
        let is_day_pressed = scrolled(ui, choices, "choices", |ui| {
            let is_day_pressed = self.day.show(ui);
            self.show_seas(ui);
            self.show_difficulty(ui);
            self.show_ranks(ui, progress.highest_rank().max(self.lent.rank));
            is_day_pressed
        });
        within(ui, foot, |ui| self.show_set_out(ui));

        // The seed and the way to the logbook lie beside the heading, across from Back.
        let corner = column.translate(vec2(0.0, -HEADING_HEIGHT)).with_max_y(column.top() - 18.0);
        let (seed, logbook) = corner.split_left_right_at_x(corner.right() - 110.0);
        self.show_seed(ui, seed.with_max_x(seed.right() - 12.0), context);
        if within(ui, logbook, |ui| Button::small("Logbook").show(ui)) {
            self.logbook = Some(Logbook::new());
            self.is_setting_out = false;
            ui.ctx().request_repaint();
        }
        if is_day_pressed {
            let voyages = context.or_tell(VoyagesFolder::of_user())?;
            self.day.open(voyages);
            self.is_setting_out = false;
        }
        if let Some(opened) = self.day.take_opened() {
            return context.or_tell(opened).map(Destination::Voyage);
        }
        if self.is_setting_out { self.set_out(context) } else { None }
    }
}

/// Shows the enemy who waits at the end of the route.
fn show_flagship(ui: &mut Ui, room: Rect, voyage: &Voyage) {
    let (picture, words) = room.split_left_right_at_x(room.left() + 84.0);
    let mut title = format!("The flagship {}", voyage.sea.flagship);
    let mut briefing = "";
    if let Some((fight, flagship)) = voyage.flagship() {
        briefing = &fight.briefing;
        if let Some(admiral) = &flagship.captain {
            title += &format!(", under {}", admiral.name);
        }
        if let Some(class) = &flagship.class {
            ship_picture::paint(ui.painter(), picture.shrink2(vec2(0.0, 2.0)), voyage, class);
        }
    }
    within(ui, words.with_min_x(words.left() + 8.0), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(3.0);
        widgets::prose(ui, &title, theme::serif(17.0), theme::INK, 1);
        let wait = format!("She waits at battle {}. {briefing}", voyage.route.len());
        widgets::prose(ui, &wait, theme::sans(13.0), theme::FADED_INK, 2);
    });
}

impl Screen for VoyageStart {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some(logbook) = &mut self.logbook {
            let destination = logbook.frame(ui, context)?;
            if !matches!(destination, Destination::Title) {
                return Some(destination);
            }
            self.logbook = None;
            // The voyage of the day may have been deleted.
            self.day = DayCard::new(self.day.today, VoyagesFolder::of_user().ok().as_ref());
            ui.ctx().request_repaint();
            return None;
        }
        self.earlier.take(ui, context);
        self.ask_for_route();
        let destination =
            page(ui, "Voyage", PAGE_HEIGHT, |ui, body| self.show_body(ui, body, context));
        if self.chosen_voyage().is_none() || self.day.is_opening() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        destination
    }
}
