//! The first page.

use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::exchange::take_paste;
use crate::app::widgets::{self, Button, paper};
use crate::app::{system, theme};
use crate::files::Stamp;
use crate::game::Game;
use crate::record::{Progress, VoyagesFolder, autosave, load_voyage};
use crate::report::voyage::standing;
use crate::session::Session;
use crate::text::Warnings;
use egui::{Align2, Area, Id, RichText, Ui, vec2};
use std::path::PathBuf;

pub struct Title {
    /// The match that was played last.
    last: Option<MapCard>,
    /// The voyage that was played last, if it is unfinished.
    voyage: Option<UnfinishedVoyage>,
    /// Continue has been pressed, and waits for the last match to load.
    continuing: bool,
}

struct UnfinishedVoyage {
    path: PathBuf,
    /// How far it has got, in words.
    standing: String,
    /// Whether it has been played since the last match was.
    is_latest: bool,
}

impl UnfinishedVoyage {
    /// The voyage that was played last, unless it is over.
    fn find(last_match: Option<&PathBuf>) -> Option<Self> {
        let (played, path) = VoyagesFolder::of_user().ok()?.all().into_iter().next()?;
        let is_latest = last_match.is_none_or(|last| played > Stamp::of(last));
        let voyage = load_voyage(&path, &mut Warnings::default()).ok()?;
        voyage.result().is_none().then(|| Self { path, standing: standing(&voyage), is_latest })
    }
}

impl Title {
    pub fn new() -> Self {
        let last = autosave::all().into_iter().next();
        Self {
            continuing: false,
            voyage: UnfinishedVoyage::find(last.as_ref()),
            last: last.map(|path| MapCard::new(Origin::file(path))),
        }
    }

    fn is_loading(&self) -> bool {
        self.last.as_ref().is_some_and(|last| last.loaded.is_none())
    }

    fn is_newcomer(&self, progress: &Progress) -> bool {
        self.last.is_none() && self.voyage.is_none() && *progress == Progress::default()
    }

    /// The last match and its file, if it has loaded and is not over.
    fn unfinished_match(&self) -> Option<(&Game, &PathBuf)> {
        let last = self.last.as_ref()?;
        let game = last.game().filter(|game| !game.is_over())?;
        Some((game, last.path()?))
    }

    /// The voyage, unless a match that was played since is unfinished too, or may prove to be.
    fn voyage_to_continue(&self) -> Option<&UnfinishedVoyage> {
        let is_match_done = !self.is_loading() && self.unfinished_match().is_none();
        self.voyage.as_ref().filter(|voyage| voyage.is_latest || is_match_done)
    }

    /// The line under Continue, which says where the button leads.
    fn continue_note(&self, progress: &Progress) -> String {
        if let Some(voyage) = self.voyage_to_continue() {
            return voyage.standing.clone();
        }
        if let Some((game, _)) = self.unfinished_match() {
            return format!("{}, turn {}", game.scenario().title(), game.turns_played() + 1);
        }
        let is_damaged = self.last.as_ref().is_some_and(|last| matches!(last.loaded, Some(Err(_))));
        let note = if is_damaged {
            "The last save is damaged: see Replays"
        } else if self.is_loading() {
            " "
        } else if self.is_newcomer(progress) {
            "The first lesson takes a minute"
        } else if progress.next_mission().is_some() {
            "On to the next lesson or mission"
        } else {
            "Every mission is won. Now for a voyage"
        };
        note.to_owned()
    }

    /// Continue leads to the last voyage or match if it is unfinished, or else to the first lesson or
    /// mission that is not won.
    fn continue_destination(&self, context: &mut AppContext) -> Option<Destination> {
        if let Some(voyage) = self.voyage_to_continue() {
            return Some(Destination::Voyage(voyage.path.clone()));
        }
        if let Some((_, path)) = self.unfinished_match() {
            return context.or_tell(Session::resume(path)).map(Destination::from);
        }
        match context.progress.value.next_mission() {
            Some(map) => context.or_tell(Session::mission(map)).map(Destination::from),
            None => Some(Destination::Voyages),
        }
    }

    fn show_continue(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some(last) = &mut self.last {
            last.poll(ui);
        }
        let progress = &context.progress.value;
        let label = if self.is_newcomer(progress) { "Learn to sail" } else { "Continue" };
        if Button::brass(label).first().show(ui) {
            self.continuing = true;
        }
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), 18.0), egui::Sense::hover());
        let note = self.continue_note(progress);
        widgets::write(
            ui.painter(),
            rect,
            Align2::CENTER_TOP,
            &note,
            theme::sans(13.0),
            theme::FADED_INK,
        );
        if !self.continuing || self.is_loading() {
            return None;
        }
        self.continuing = false;
        self.continue_destination(context)
    }

    /// A voyage that Continue does not lead to has a button of its own.
    fn show_voyage(&self, ui: &mut Ui) -> Option<Destination> {
        let waiting = self.voyage.as_ref().filter(|_| self.voyage_to_continue().is_none());
        let Some(voyage) = waiting.filter(|_| !self.is_loading()) else {
            return Button::paper("Voyage").show(ui).then_some(Destination::Voyages);
        };
        let row = ui.horizontal(|ui| {
            let resumes =
                Button::paper("Back to your voyage").fit().help(&voyage.standing).show(ui);
            if Button::paper("New").help("Set out on another voyage").show(ui) {
                return Some(Destination::Voyages);
            }
            resumes.then(|| Destination::Voyage(voyage.path.clone()))
        });
        row.inner
    }

    fn show_sheet(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = -16.0;
            ui.label(RichText::new("Dead").font(theme::serif(58.0)));
            ui.label(RichText::new("Reckoning").font(theme::serif(58.0)));
        });
        ui.add_space(18.0);
        paper::rule(ui);
        ui.vertical_centered(|ui| {
            ui.label(
                RichText::new("The preview is the turn")
                    .font(theme::serif(17.0))
                    .color(theme::DARK_BRASS),
            )
        });
        ui.add_space(12.0);
        let mut choice = self.show_continue(ui, context).or(self.show_voyage(ui));
        let chart_room_help = "Sail off any coast on Earth, or make your own map or mission";
        for (name, help, page) in [
            ("Lessons, missions, puzzles", "", Destination::Missions),
            ("Skirmish", "", Destination::Skirmish(None)),
            ("Two players", "", Destination::TwoPlayers),
            ("Chart room and editor", chart_room_help, Destination::ChartRoom),
        ] {
            if Button::paper(name).help(help).show(ui) {
                choice = Some(page);
            }
        }
        ui.columns_const(|[first, second]| {
            if Button::paper("Replays").show(first) {
                choice = Some(Destination::Replays(None));
            }
            let help = "A friend's map, place, voyage or duel. Or press Ctrl+V on any menu.";
            if Button::paper("Paste a link").help(help).show(second) {
                second.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
            }
        });
        ui.columns(1 + usize::from(system::CAN_QUIT), |columns| {
            let settings =
                Button::paper("Settings").show(&mut columns[0]).then_some(Destination::Settings);
            if let [_, second] = columns
                && Button::paper("Quit").show(second)
            {
                second.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
            }
            choice.or(settings)
        })
    }
}

impl Screen for Title {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let area = Area::new(Id::unique("title")).pivot(Align2::LEFT_CENTER);
        let area =
            area.fixed_pos(ui.max_rect().left_center() + vec2(ui.max_rect().width() * 0.045, 0.0));
        let sheet = area
            .show(ui.ctx(), |ui| paper::framed(ui, 26, 300.0, |ui| self.show_sheet(ui, context)));
        // Whatever is pasted here is tried as a link, so that the button never seems to do nothing.
        take_paste(ui).map(Destination::Link).or(sheet.inner)
    }
}

#[cfg(test)]
mod tests {
    use super::super::map_card::LoadedMap;
    use super::*;
    use crate::app::widgets::Thumbnail;
    use crate::scenario::TeamId;
    use crate::scenes::shipped;

    /// The title after a skirmish, with a voyage under way.
    fn after_skirmish(is_over: bool, is_voyage_latest: bool) -> Title {
        let game = Game { resigned: is_over.then_some(TeamId(0)), ..shipped("narrows") };
        let thumbnail = Thumbnail::new(game.scenario(), 20.0);
        let mut last = MapCard::new(Origin::file("skirmish.json".into()));
        last.loaded = Some(Ok(LoadedMap { game, thumbnail, warnings: Vec::new() }));
        let standing = "battle 2 of 9".to_owned();
        let voyage = UnfinishedVoyage { path: "v".into(), standing, is_latest: is_voyage_latest };
        Title { last: Some(last), voyage: Some(voyage), continuing: false }
    }

    #[test]
    fn continue_leads_to_the_voyage_unless_a_later_match_is_unfinished() {
        let note = |title: Title| title.continue_note(&Progress::default());
        assert_eq!(note(after_skirmish(false, true)), "battle 2 of 9");
        assert_eq!(note(after_skirmish(false, false)), "The Narrows, turn 1");
        let destination =
            after_skirmish(true, false).continue_destination(&mut AppContext::default());
        assert!(matches!(destination, Some(Destination::Voyage(_))));
    }
}
