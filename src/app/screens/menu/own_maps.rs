//! The shelf of a player's own maps. A map that she opens joins it for good, until she removes it.

use super::buttons::is_double_click;
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::widgets::Button;
use crate::files;
use crate::import::{FileFormat, MapCopy, own_maps};
use crate::record::GuardedFile;
use egui::{Align, Layout, Rect, Ui, UiBuilder};
use std::path::Path;

/// How the keeping of the first card stands.
#[derive(Default, PartialEq)]
enum Keeping {
    #[default]
    Nothing,
    AwaitingMap,
    AwaitingKeeper,
}

#[derive(Default)]
pub struct OwnMaps {
    pub cards: Vec<MapCard>,
    /// These are the only maps that can be removed here, since the game made them.
    copies: Vec<MapCopy>,
    keeping: Keeping,
    /// Removing this card has been asked for once, and is done if it is asked for again.
    removing: Option<usize>,
}

impl OwnMaps {
    pub fn list() -> Self {
        let cards = own_maps().into_iter().map(|path| MapCard::new(Origin::file(path)));
        Self { cards: cards.collect(), copies: kept_copies(), ..Self::default() }
    }

    /// Puts a map first, and keeps it if it proves to be sound.
    pub fn open(&mut self, card: MapCard) {
        self.put_first(card);
        self.keeping = Keeping::AwaitingMap;
    }

    /// Puts a file first if it is on the shelf, and says whether it is.
    pub fn bring_forward(&mut self, path: &Path) -> bool {
        let is_it = |card: &MapCard| card.path().is_some_and(|own| files::is_same_file(own, path));
        let Some(place) = self.cards.iter().position(is_it) else { return false };
        self.cards[..=place].rotate_right(1);
        true
    }

    /// Gets on with keeping the first card. Says when the file that it is kept as has taken its place.
    pub fn attend(&mut self, ui: &Ui, context: &mut AppContext) -> bool {
        if self.keeping == Keeping::AwaitingMap {
            self.keep_first_once_loaded(ui, context);
        }
        if self.keeping != Keeping::AwaitingKeeper || context.map_keeper.is_busy() {
            return false;
        }
        self.keeping = Keeping::Nothing;
        self.copies = kept_copies();
        let Some(listed) = context.map_keeper.listed() else { return false };
        if self.cards[0].path().is_some_and(|opened| files::is_same_file(opened, listed)) {
            return false;
        }
        self.cards.remove(0);
        self.put_first(MapCard::new(Origin::file(listed.to_owned())));
        true
    }

    /// Shows a button in the corner of a card whose map the game has kept. Says if the card has gone.
    pub fn offer_removal(
        &mut self,
        ui: &mut Ui,
        place: usize,
        card: Rect,
        context: &mut AppContext,
    ) -> bool {
        self.removing.take_if(|asked| *asked != place);
        let Some(path) = self.cards[place].path() else { return false };
        let is_for_it = |copy: &&MapCopy| files::is_same_file(copy.listed(), path);
        let Some(copy) = self.copies.iter().find(is_for_it) else { return false };
        let is_asked = self.removing.is_some();
        let is_only_file = copy.listed() == copy.path;
        let (question, help) = if is_only_file {
            ("Delete its file?", "Deletes this map from your maps folder.")
        } else {
            ("Remove it?", "Removes it from this list. The file that you opened is left alone.")
        };
        let button = Button::small(if is_asked { question } else { "×" }).fit().lit(is_asked);
        let corner =
            UiBuilder::new().max_rect(card.shrink(8.0)).layout(Layout::top_down(Align::Max));
        if !button.help(help).show(&mut ui.new_child(corner)) || is_double_click(ui) {
            return false;
        }
        if self.removing.replace(place).is_none() {
            return false;
        }
        self.removing = None;
        // A copy that has been changed since it was listed is the player's own work.
        let is_removed = MapCopy::at(&copy.path).is_some()
            && context
                .or_tell(GuardedFile::reopen(&copy.path).and_then(GuardedFile::delete))
                .is_some();
        if is_removed {
            self.cards.remove(place);
            self.keeping = Keeping::Nothing;
        }
        self.copies = kept_copies();
        is_removed
    }

    /// A file of another format is kept only when it is sailed on, since its land may be a guess.
    fn keep_first_once_loaded(&mut self, ui: &Ui, context: &mut AppContext) {
        let card = &mut self.cards[0];
        card.poll(ui);
        if card.loaded.is_none() {
            return;
        }
        self.keeping = Keeping::Nothing;
        if let Some(game) = card.game()
            && matches!(game.assets.origin, None | Some((_, FileFormat::Map)))
        {
            context.map_keeper.keep(game.clone());
            self.keeping = Keeping::AwaitingKeeper;
            ui.ctx().request_repaint();
        }
    }

    fn put_first(&mut self, card: MapCard) {
        self.cards.retain(|other| match (other.path(), card.path()) {
            (Some(theirs), Some(ours)) => !files::is_same_file(theirs, ours),
            // Pasted text that was not kept gives way to the next map.
            (theirs, _) => theirs.is_some(),
        });
        self.cards.insert(0, card);
        self.removing = None;
    }
}

fn kept_copies() -> Vec<MapCopy> {
    files::user_maps_folder().map(|folder| MapCopy::all_in(&folder)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::screens::battle::player_for_tests::left_button;
    use crate::geometry::vec2;
    use crate::map::MapFile;
    use egui::{Event, Modifiers, RawInput, pos2};

    #[test]
    fn a_kept_map_is_deleted_by_a_second_click_but_not_by_a_double_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bay.json");
        let map = MapFile::open_sea("Bay".to_owned(), vec2(600.0, 400.0));
        std::fs::write(&path, MapCopy::text(&map, None)).unwrap();
        let mut own = OwnMaps {
            cards: vec![MapCard::new(Origin::file(path.clone()))],
            copies: MapCopy::all_in(folder.path()),
            ..OwnMaps::default()
        };
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        let mut context = AppContext::default();
        let card = Rect::from_min_max(pos2(0.0, 0.0), pos2(200.0, 120.0));
        let pos = pos2(184.0, 18.0);
        let click = [true, false].map(|is_down| left_button(pos, is_down, Modifiers::NONE));
        let mut click_at = |seconds: f64| {
            for events in [vec![Event::PointerMoved(pos)], click.to_vec()] {
                let input = RawInput { time: Some(seconds), events, ..RawInput::default() };
                let mut output = egui.run_ui(input, |ui| {
                    own.offer_removal(ui, 0, card, &mut context);
                });
                output.textures_delta.clear();
            }
            path.exists()
        };
        assert_eq!([1.0, 1.1, 3.0].map(&mut click_at), [true, true, false]);
    }
}
