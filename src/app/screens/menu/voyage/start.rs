//! Setting out on a voyage, or going back to one.

use super::super::layout::{page, scrolled, with_foot, with_sidebar, within};
use super::route::RouteChart;
use crate::ai::Level;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::predict::{Job, Latest};
use crate::record::{SavedVoyage, chart_voyage, list_seas, load_voyage, sea_document};
use crate::report::voyage::standing;
use crate::session::fresh_seed;
use crate::text::{Diagnostic, Result, Warnings};
use crate::voyage::Voyage;
use egui::Ui;
use std::path::PathBuf;
use std::time::Duration;

/// Earlier voyages that are listed.
const LISTED: usize = 12;

pub struct VoyageStart {
    /// Each sea's name, and where it is read from.
    seas: Vec<(String, PathBuf)>,
    sea: usize,
    difficulty: Level,
    seed: String,
    charted: Latest<(usize, u64), Result<Charted>>,
    chart: RouteChart,
    earlier: Vec<(String, PathBuf)>,
}

struct Charted {
    voyage: Voyage,
    warnings: Vec<Diagnostic>,
}

impl VoyageStart {
    pub fn new() -> Self {
        let named = |path: PathBuf| {
            let name =
                sea_document(&path).ok().and_then(|sea| Some(sea.root().child("name")?.string()));
            (
                name.unwrap_or_else(|| {
                    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
                }),
                path,
            )
        };
        let summed = |(_, path): (_, PathBuf)| {
            let saved = load_voyage(&path, &mut Warnings::default());
            let words = |it: &Voyage| format!("{} (seed {})", standing(it), it.seed);
            (saved.map_or("A damaged voyage".to_owned(), |voyage| words(&voyage)), path)
        };
        Self {
            seas: list_seas().into_iter().map(named).collect(),
            sea: 0,
            difficulty: Level::Normal,
            seed: (fresh_seed() % 100_000).to_string(),
            charted: Latest::default(),
            chart: RouteChart::new(),
            earlier: SavedVoyage::all().into_iter().take(LISTED).map(summed).collect(),
        }
    }

    fn show_choices(&mut self, ui: &mut Ui) -> Option<Destination> {
        widgets::caption(ui, "Sea");
        for (index, (name, _)) in self.seas.iter().enumerate() {
            if Button::small(name).left().lit(index == self.sea).show(ui) {
                self.sea = index;
            }
        }
        match self.charted.answer() {
            Some((_, Ok(Charted { voyage, warnings }))) => {
                let way = format!(
                    "{} battles, from {} to the flagship {}.",
                    voyage.route.len(),
                    voyage.port(),
                    voyage.sea.flagship
                );
                widgets::prose(
                    ui,
                    &format!("{} {way}", voyage.sea.description),
                    theme::sans(13.0),
                    theme::FADED_INK,
                    4,
                );
                if let Some(warning) = warnings.first() {
                    widgets::prose(ui, &warning.to_string(), theme::sans(13.0), theme::ALARM, 5);
                }
            }
            Some((_, Err(error))) => {
                widgets::prose(ui, &error.to_string(), theme::sans(13.0), theme::ALARM, 8)
            }
            None => widgets::note(ui, "Charting the route…\n \n "),
        }
        widgets::caption(ui, "Difficulty");
        widgets::choice(
            ui,
            &mut self.difficulty,
            &[(Level::Easy, "Easy"), (Level::Normal, "Normal"), (Level::Hard, "Hard")],
        );
        widgets::caption(ui, "Seed");
        widgets::field(ui, &mut self.seed, "A number", false);
        widgets::note(ui, "A friend with the same sea and seed gets the same voyage.");
        if !self.earlier.is_empty() {
            widgets::caption(ui, "Your voyages");
        }
        let pressed = self.earlier.iter().filter(|(words, path)| {
            ui.push_id(path, |ui| Button::small(words).left().show(ui)).inner
        });
        pressed.last().map(|(_, path)| Destination::Voyage(path.clone()))
    }
}

impl Screen for VoyageStart {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let asked = self.seed.trim().parse().ok().map(|seed| (self.sea, seed));
        if let Some((sea, seed)) = asked {
            let path = self.seas[sea].1.clone();
            let chart = move |_: &_| {
                let mut warnings = Warnings::default();
                let voyage =
                    chart_voyage(&sea_document(&path)?, seed, Level::Normal, &mut warnings)?;
                Ok(Charted { voyage, warnings: warnings.into_vec() })
            };
            self.charted.ask_next((sea, seed), || Job::start(chart));
        }
        if self.charted.is_stale() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        page(ui, "Voyage", 660.0, |ui, body| {
            let [world, column] = with_sidebar(body);
            let [about, foot] = with_foot(column, 40.0);
            let earlier = scrolled(ui, about, "about", |ui| self.show_choices(ui));
            let Some((answered, Ok(Charted { voyage, .. }))) = self.charted.answer() else {
                return earlier;
            };
            self.chart.show(ui, world, voyage, None);
            let words = if asked.is_some() { "Set out" } else { "The seed must be a number" };
            let is_pressed = within(ui, foot, |ui| {
                ui.add_enabled_ui(asked == Some(*answered), |ui| {
                    Button::brass(words).first().show(ui)
                })
                .inner
            });
            let begin = || {
                SavedVoyage::begin(
                    Voyage { difficulty: self.difficulty, ..voyage.clone() },
                    &SavedVoyage::fresh_path()?,
                )
            };
            earlier.or_else(|| {
                context
                    .or_tell(is_pressed.then(begin)?)
                    .map(|saved| Destination::Ashore(Box::new(saved)))
            })
        })
    }
}
