//! Builds each screen, and goes from one to the next.

use super::context::AppContext;
use super::screen::{Destination, Scenery, Screen};
use super::screens::{
    Attract, Battle, DuelMapPage, Layers, LayersPage, Missions, Replay, Replays, SettingsPage,
    Skirmish, Title, TwoPlayers,
};

use egui::Ui;

pub struct Router {
    screen: Box<dyn Screen>,
    /// It runs on from one menu to the next.
    attract: Option<Attract>,
    /// Where to go once this frame has been painted.
    next: Option<Destination>,
}

impl Router {
    pub fn at(destination: Destination, context: &AppContext) -> Self {
        Self::showing(build(destination, context))
    }

    pub fn showing(screen: Box<dyn Screen>) -> Self {
        Self { screen, attract: None, next: None }
    }

    pub fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) {
        if self.screen.backdrop().is_none() {
            self.attract.get_or_insert_with(Attract::new).show(ui, context.is_fine());
            let dropped = ui
                .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
            self.next = dropped.and_then(|path| self.screen.take_file(path)).or(self.next.take());
        }
        self.next = self.screen.frame(ui, context).or(self.next.take());
    }

    pub fn backdrop(&self) -> Option<Scenery<'_>> {
        self.screen.backdrop().or(self.attract.as_ref().map(Attract::backdrop))
    }

    /// Goes where the screen asked to go, and says whether it had asked.
    pub fn go_on(&mut self, context: &mut AppContext) -> bool {
        let Some(destination) = self.next.take() else { return false };
        self.leave(context);
        self.screen = build(destination, context);
        self.attract.take_if(|_| self.screen.backdrop().is_some());
        true
    }

    pub fn leave(&mut self, context: &mut AppContext) {
        self.screen.leave(context);
    }
}

fn build(destination: Destination, context: &AppContext) -> Box<dyn Screen> {
    match destination {
        Destination::Title => Box::new(Title::new()),
        Destination::Missions => Box::new(Missions::new()),
        Destination::Skirmish(file) => Box::new(Skirmish::new(file, &context.settings.skirmish)),
        Destination::TwoPlayers => Box::new(TwoPlayers::default()),
        Destination::DuelMap(carrier, invitation) => {
            Box::new(DuelMapPage::new(carrier, invitation))
        }
        Destination::Replays => Box::new(Replays::new()),
        Destination::Settings => Box::new(SettingsPage::default()),
        Destination::Layers(names, open) => {
            Box::new(LayersPage { layers: Layers::new(&names), open, error: None })
        }
        Destination::Battle(session, watch) => Box::new(Battle::new(*session, watch)),
        Destination::Dial(session) => Box::new(Battle::dialling(*session)),
        Destination::Replay(game) => Box::new(Replay::new(*game)),
    }
}
