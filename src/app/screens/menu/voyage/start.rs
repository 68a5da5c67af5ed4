//! Setting out on a voyage, or going back to one.

use super::super::layout::{page, scrolled, with_foot, with_sidebar, within};
use super::route::RouteChart;
use crate::ai::Level;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::predict::{Job, Latest};
use crate::record::{VoyagesFolder, list_seas, load_voyage, new_voyage, sea_document};
use crate::report::voyage::standing;
use crate::session::fresh_seed;
use crate::text::{Diagnostic, Result, Warnings};
use crate::voyage::{Commission, Voyage};
use egui::Ui;
use std::path::PathBuf;
use std::time::Duration;

/// At most this many earlier voyages are listed.
const LISTED: usize = 12;

pub struct VoyageStart {
    seas: Vec<ListedFile>,
    /// The chosen sea's index in `seas`.
    sea: usize,
    difficulty: Level,
    seed: String,
    /// The voyage for a sea's index and a seed, which is worked out in the background.
    charted: Latest<(usize, u64), Result<ChartedVoyage>>,
    chart: RouteChart,
    earlier: Vec<ListedFile>,
}

struct ChartedVoyage {
    voyage: Voyage,
    warnings: Vec<Diagnostic>,
}

/// A sea or a saved voyage, with the words on its button.
struct ListedFile {
    label: String,
    path: PathBuf,
}

impl ListedFile {
    fn sea(path: PathBuf) -> Self {
        let name =
            sea_document(&path).ok().and_then(|sea| Some(sea.root().child("name")?.string()));
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { label: name.unwrap_or(file_name), path }
    }

    fn voyage(path: PathBuf) -> Self {
        let label = match load_voyage(&path, &mut Warnings::default()) {
            Ok(voyage) => format!("{} (seed {})", standing(&voyage), voyage.seed),
            Err(_) => "A damaged voyage".to_owned(),
        };
        Self { label, path }
    }
}

impl VoyageStart {
    pub fn new() -> Self {
        let earlier = VoyagesFolder::of_user()
            .map(|it| it.all())
            .unwrap_or_default()
            .into_iter()
            .take(LISTED);
        Self {
            seas: list_seas().into_iter().map(ListedFile::sea).collect(),
            sea: 0,
            difficulty: Level::Normal,
            seed: (fresh_seed() % 100_000).to_string(),
            charted: Latest::default(),
            chart: RouteChart::new(),
            earlier: earlier.map(|(_, path)| ListedFile::voyage(path)).collect(),
        }
    }

    fn show_choices(&mut self, ui: &mut Ui) -> Option<Destination> {
        widgets::caption(ui, "Sea");
        for (index, sea) in self.seas.iter().enumerate() {
            if Button::small(&sea.label).left().lit(index == self.sea).show(ui) {
                self.sea = index;
            }
        }
        self.describe_route(ui);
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
        let mut choice = None;
        for ListedFile { label, path } in &self.earlier {
            if ui.push_id(path, |ui| Button::small(label).left().show(ui)).inner {
                choice = Some(Destination::Voyage(path.clone()));
            }
        }
        choice
    }

    fn describe_route(&self, ui: &mut Ui) {
        match self.charted.answer() {
            Some((_, Ok(ChartedVoyage { voyage, warnings }))) => {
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
                widgets::prose(ui, &error.to_string(), theme::sans(13.0), theme::ALARM, 8);
            }
            None => widgets::note(ui, "Charting the route…\n \n "),
        }
    }

    fn ask_for_route(&mut self, sea: usize, seed: u64) {
        let path = self.seas[sea].path.clone();
        let chart = move |_: &_| {
            let mut warnings = Warnings::default();
            let voyage =
                new_voyage(&sea_document(&path)?, &Commission::of_seed(seed), &mut warnings)?;
            Ok(ChartedVoyage { voyage, warnings: warnings.into_vec() })
        };
        self.charted.ask_next((sea, seed), || Job::start(chart));
    }

    fn set_out(&self, voyage: &Voyage) -> Result<Destination> {
        let voyage = Voyage { difficulty: self.difficulty, ..voyage.clone() };
        let saved = VoyagesFolder::of_user()?.begin(voyage)?;
        Ok(Destination::Ashore(Box::new(saved)))
    }
}

impl Screen for VoyageStart {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let asked = self.seed.trim().parse().ok().map(|seed| (self.sea, seed));
        if let Some((sea, seed)) = asked {
            self.ask_for_route(sea, seed);
        }
        if self.charted.is_stale() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        page(ui, "Voyage", 660.0, |ui, body| {
            let [world, column] = with_sidebar(body);
            let [about, foot] = with_foot(column, 40.0);
            let earlier = scrolled(ui, about, "about", |ui| self.show_choices(ui));
            let Some((answered, Ok(ChartedVoyage { voyage, .. }))) = self.charted.answer() else {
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
            if earlier.is_none() && is_pressed {
                return context.or_tell(self.set_out(voyage));
            }
            earlier
        })
    }
}
