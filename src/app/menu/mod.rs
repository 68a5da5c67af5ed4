//! The title screen and its pages, over a battle that fights itself.

mod attract;
mod browser;
mod duel_map;
mod file_chooser;
mod fleets;
mod layout;
mod map_card;
mod missions;
mod replays;
mod settings;
mod skirmish;
mod title;
mod two_players;

pub use settings::SettingsPage;

use crate::app::camera::Camera;
use crate::app::context::AppContext;
use crate::app::shell::{Next, Screen};
use crate::game::Game;
use attract::Attract;
use egui::Ui;
use map_card::Origin;

pub struct Menu {
    attract: Attract,
    page: Box<dyn Page>,
}

trait Page {
    fn show(&mut self, ui: &Ui, context: &mut AppContext) -> Option<Choice>;

    /// What takes a file that is dropped on the window.
    fn browser(&mut self) -> Option<&mut browser::Browser> {
        None
    }
}

enum Choice {
    Back,
    Open(Box<dyn Page>),
    Start(Box<dyn Screen>),
}

impl Menu {
    pub fn two_players() -> Self {
        Self { page: Box::new(two_players::TwoPlayers::default()), ..Self::title() }
    }

    pub fn title() -> Self {
        Self { attract: Attract::new(), page: Box::new(title::Title::new()) }
    }
}

impl Screen for Menu {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Next {
        self.attract.show(ui, context.is_fine());
        let dropped =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let choice = match (dropped, self.page.browser()) {
            (Some(path), Some(browser)) => {
                browser.open(Origin::file(path));
                None
            }
            (path, _) => path.map(|path| Choice::Open(Box::new(skirmish::Skirmish::on(path)))),
        };
        self.page = match choice.or_else(|| self.page.show(ui, context))? {
            Choice::Back => Box::new(title::Title::new()),
            Choice::Open(page) => page,
            Choice::Start(screen) => return Some(screen),
        };
        ui.ctx().request_repaint();
        None
    }

    fn backdrop(&self) -> Option<(&Game, &Camera)> {
        Some(self.attract.backdrop())
    }
}
