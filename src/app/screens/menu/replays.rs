//! Every saved match: to watch, to go on with, or to be rid of. A friend's can be opened too.

use super::buttons::is_double_click;
use super::file_chooser::{FileAnswer, FileChooser};
use super::file_place::show_file;
use super::layout::{
    LESSER_FOOT, PAGE_HEIGHT, grid, page, scrolled, with_foot, with_sidebar, within,
};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::system::takes_dropped_files;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::files::is_same_file;
use crate::game::Game;
use crate::record::{GuardedFile, Saves, autosave};
use crate::report::words;
use crate::session::Session;
use egui::{Align2, Rect, Ui};
use std::path::{Path, PathBuf};

pub struct Replays {
    /// The files that have been opened come first, and then the saved matches from the last played.
    entries: Vec<MapCard>,
    /// So many entries are files that have been opened. Those are never written or deleted.
    opened: usize,
    chosen: usize,
    /// Deleting has been asked for once, and is done if it is asked for again.
    deleting: bool,
    files: Option<FileChooser>,
}

impl Replays {
    pub fn new(file: Option<PathBuf>) -> Self {
        let mut replays = Self::of(autosave::all());
        if let Some(path) = file {
            replays.open(path);
        }
        replays
    }

    fn of(saves: Vec<PathBuf>) -> Self {
        let entries = saves.into_iter().map(|path| MapCard::new(Origin::Record(path))).collect();
        Self { entries, opened: 0, chosen: 0, deleting: false, files: None }
    }

    /// Puts a file first in the list, and chooses it. One of the player's own saves is only chosen.
    fn open(&mut self, path: PathBuf) {
        let is_it = |entry: &MapCard| entry.path().is_some_and(|known| is_same_file(known, &path));
        let known = self.entries.iter().position(is_it);
        let entry = MapCard::new(Origin::Record(path));
        if let Some(index) = known {
            self.entries[index] = entry;
        } else {
            self.entries.insert(0, entry);
            self.opened += 1;
        }
        self.chosen = known.unwrap_or(0);
        self.deleting = false;
        self.files = None;
    }

    fn show_list(&mut self, ui: &mut Ui) {
        grid(ui, self.entries.len(), 150.0, |ui, index, width| {
            let response = self.entries[index].show(
                ui,
                egui::vec2(width, width * 0.6),
                15.0,
                index == self.chosen,
            );
            let foot = response.rect.shrink(5.0);
            let is_own = index >= self.opened;
            let game = self.entries[index].game();
            let note = game.map(|game| standing(game, is_own)).unwrap_or_default();
            widgets::write(
                ui.painter(),
                foot,
                Align2::CENTER_BOTTOM,
                &note,
                theme::sans(12.0),
                theme::FADED_INK,
            );
            if response.clicked() {
                self.chosen = index;
                self.deleting = false;
                response.surrender_focus();
            }
        });
    }

    fn show_choices(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let entry = &self.entries[self.chosen];
        let is_opened = self.chosen < self.opened;
        let mut choice = None;
        let path = entry.path()?.clone();
        if let Some(game) = entry.game() {
            if Button::brass("Watch").first().show(ui) {
                choice = Some(Destination::Watch(Box::new(game.clone())));
            }
            if is_opened {
                return choice.or(show_play_on(ui, game, context));
            }
            // A finished duel may still have its last turn to send.
            let goes_on = !game.is_over() || game.duel.is_some();
            if goes_on && Button::paper("Continue").show(ui) {
                choice = context.or_tell(Session::resume(&path)).map(Destination::from);
            }
        }
        if is_opened {
            return None;
        }
        let text = if self.deleting { "Press again to delete it for good" } else { "Delete" };
        if Button::small(text).lit(self.deleting).show(ui) && !is_double_click(ui) {
            if self.deleting {
                self.delete_chosen(&path, context);
            }
            self.deleting = !self.deleting;
        }
        choice
    }

    fn delete_chosen(&mut self, path: &Path, context: &mut AppContext) {
        let deleted = GuardedFile::reopen(path).and_then(GuardedFile::delete);
        if context.or_tell(deleted).is_some() {
            self.entries.remove(self.chosen);
        }
        self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
    }

    fn show_body(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        context: &mut AppContext,
    ) -> Option<Destination> {
        let [saves, sidebar] = with_sidebar(body);
        let [list, under_list] = with_foot(saves, LESSER_FOOT);
        let [about, foot] = with_foot(sidebar, 112.0);
        if self.entries.is_empty() {
            let words =
                "Nothing yet. Every battle that you play, except on a voyage, is kept here.";
            widgets::emptiness(ui, body, words);
        }
        scrolled(ui, list, "replays", |ui| self.show_list(ui));
        let help = if takes_dropped_files() { "You can also drop one on the window." } else { "" };
        let opener = Button::paper("Open a friend's replay").fit().help(help);
        if within(ui, under_list, |ui| opener.show(ui)) {
            self.files = FileChooser::open();
        }
        let entry = self.entries.get_mut(self.chosen)?;
        scrolled(ui, about, "about", |ui| {
            entry.describe(ui, 200.0, None);
            if let Some(path) = entry.path() {
                show_file(ui, path, context);
            }
        });
        within(ui, foot, |ui| self.show_choices(ui, context))
    }
}

/// Offers to go on with someone else's match, in a save of the player's own. A duel belongs to its
/// two players.
fn show_play_on(ui: &mut Ui, game: &Game, context: &mut AppContext) -> Option<Destination> {
    let goes_on = !game.is_over() && game.duel.is_none();
    if !(goes_on && Button::paper("Play on in a copy").show(ui)) {
        return None;
    }
    context.or_tell(Session::resume_in(game.clone(), Saves::fresh())).map(Destination::from)
}

/// How a match stands. One that the player fought alone is told from her side.
fn standing(game: &Game, is_own: bool) -> String {
    let turns = words::counted(game.turns_played(), "turn");
    let Some(outcome) = game.outcome() else {
        let kind = if game.duel.is_some() { "Unfinished duel" } else { "Unfinished" };
        return format!("{kind}, {turns}");
    };
    match outcome.winner {
        None => format!("Drawn in {turns}"),
        Some(team) if is_own && let [ours] = game.players().collect::<Vec<_>>()[..] => {
            format!("You {} in {turns}", if team == ours { "won" } else { "lost" })
        }
        Some(team) => format!("{turns}, won by {}", game.scenario().teams[team.0]),
    }
}

impl Screen for Replays {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.open(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let Some(files) = &mut self.files else {
            return page(ui, "Replays", PAGE_HEIGHT, |ui, body| self.show_body(ui, body, context));
        };
        match files.show(ui)? {
            FileAnswer::Picked(path) => self.open(path),
            FileAnswer::Cancelled => self.files = None,
        }
        ui.ctx().request_repaint();
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::screens::battle::player_for_tests::left_button;
    use crate::record::is_record;
    use crate::scenario::TeamId;
    use crate::scenes::shipped;
    use egui::{Event, Modifiers, RawInput, pos2};

    const RECORD: &str = include_str!("../../../../tests/fixtures/released-1-powder-trail.json");

    /// Drops a file on the page, and waits for it to load.
    fn drop_file(replays: &mut Replays, path: &Path) {
        let egui = egui::Context::default();
        theme::install(&egui);
        replays.take_file(path.to_owned());
        while replays.entries[replays.chosen].loaded.is_none() {
            let mut output = egui.run_ui(RawInput::default(), |ui| {
                replays.frame(ui, &mut AppContext::default());
            });
            output.textures_delta.clear();
        }
    }

    #[test]
    fn a_friends_file_is_listed_once_and_an_own_save_is_only_chosen() {
        let folder = tempfile::tempdir().unwrap();
        let [own, friends] = ["own.json", "friend.json"].map(|name| folder.path().join(name));
        for path in [&own, &friends] {
            std::fs::write(path, RECORD).unwrap();
        }
        assert!(is_record(&friends));
        let mut replays = Replays::of(vec![own.clone()]);
        for (path, chosen) in [(&friends, 0), (&own, 1), (&friends, 0)] {
            drop_file(&mut replays, path);
            assert_eq!((replays.entries.len(), replays.opened, replays.chosen), (2, 1, chosen));
            assert!(replays.entries[chosen].game().unwrap().turns_played() > 0);
        }
    }

    #[test]
    fn a_save_is_deleted_by_a_second_click_but_not_by_a_double_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("own.json");
        std::fs::write(&path, RECORD).unwrap();
        let mut replays = Replays::of(vec![path.clone()]);
        let egui = egui::Context::default();
        theme::install(&egui);
        let mut context = AppContext::default();
        // The save is never loaded, so Delete is the only button.
        let at = pos2(100.0, 12.0);
        let click = [true, false].map(|is_down| left_button(at, is_down, Modifiers::NONE));
        let click_at = |seconds: f64| {
            for events in [vec![Event::PointerMoved(at)], click.to_vec()] {
                let input = RawInput { time: Some(seconds), events, ..RawInput::default() };
                let mut output = egui.run_ui(input, |ui| {
                    replays.show_choices(ui, &mut context);
                });
                output.textures_delta.clear();
            }
            path.exists()
        };
        assert_eq!([1.0, 1.1, 3.0].map(click_at), [true, true, false]);
    }

    #[test]
    fn the_players_own_match_is_told_from_her_side_and_a_friends_is_not() {
        let fresh = shipped("narrows");
        let computer = Some(fresh.usual_computer());
        let game = Game { computer, resigned: Some(TeamId(0)), ..fresh };
        assert_eq!(standing(&game, true), "You lost in 0 turns");
        assert_eq!(standing(&game, false), "0 turns, won by blue");
    }

    #[test]
    fn a_file_that_is_no_replay_is_named_with_what_is_wrong() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("friend.json");
        for (text, cause) in [
            (r#"{"size": [400, 400]}"#, "friend.json: this is a map, not a record"),
            ("{\n\"map\": {", "friend.json:2:"),
        ] {
            std::fs::write(&path, text).unwrap();
            let mut replays = Replays::of(Vec::new());
            drop_file(&mut replays, &path);
            let error = replays.entries[0].loaded.take().unwrap().err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
