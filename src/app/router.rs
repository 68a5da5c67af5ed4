//! Builds each screen, and goes from one to the next.

use super::context::AppContext;
use super::screen::{Destination, Scenery, Screen};
use super::screens::{
    Attract, Battle, ChartRoom, DuelMapPage, Editor, Missions, Replay, Replays, SettingsPage,
    Shelves, Skirmish, Title, TracingPage, TryOut, TwoPlayers, VoyagePage, VoyageStart, arrive,
};

use egui::Ui;

pub struct Router {
    screen: Box<dyn Screen>,
    /// The screen that a battle is being tried or watched from. It takes the title's place.
    waiting: Option<Box<dyn Screen>>,
    /// It runs on from one menu to the next.
    attract: Option<Attract>,
    /// Where to go once this frame has been painted.
    next: Option<Destination>,
}

/// Stands between two screens, and is never shown.
struct Blank;

impl Screen for Blank {
    fn frame(&mut self, _: &mut Ui, _: &mut AppContext) -> Option<Destination> {
        None
    }
}

impl Router {
    pub fn at(destination: Destination, context: &mut AppContext) -> Self {
        Self::showing(build(destination, context))
    }

    pub fn showing(screen: Box<dyn Screen>) -> Self {
        Self { screen, waiting: None, attract: None, next: None }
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
        let returns = matches!(destination, Destination::Try(_) | Destination::Watch(_));
        let resumed = self.waiting.take_if(|_| matches!(destination, Destination::Title));
        // The old screen lets go of its files before the new one takes them.
        let left = std::mem::replace(&mut self.screen, Box::new(Blank));
        let left = returns.then_some(left);
        self.waiting = self.waiting.take().or(left);
        self.screen = resumed.unwrap_or_else(|| build(destination, context));
        self.attract.take_if(|_| self.screen.backdrop().is_some());
        true
    }

    pub fn leave(&mut self, context: &mut AppContext) {
        self.screen.leave(context);
    }
}

fn build(destination: Destination, context: &mut AppContext) -> Box<dyn Screen> {
    match destination {
        Destination::Title => Box::new(Title::new()),
        Destination::Voyages => Box::new(VoyageStart::new()),
        Destination::Voyage(ref path) | Destination::Retreat(ref path) => {
            let arrived = arrive(path, matches!(destination, Destination::Retreat(_)), context);
            build(context.or_tell(arrived).unwrap_or(Destination::Voyages), context)
        }
        Destination::Ashore(saved) => Box::new(VoyagePage::new(*saved)),
        Destination::Missions => Box::new(Missions::new()),
        Destination::Skirmish(file) => Box::new(Skirmish::new(file, &context.settings.skirmish)),
        Destination::TwoPlayers => Box::new(TwoPlayers::default()),
        Destination::DuelMap(carrier, invitation) => {
            Box::new(DuelMapPage::new(carrier, invitation))
        }
        Destination::Replays => Box::new(Replays::new()),
        Destination::Settings => Box::new(SettingsPage::default()),
        Destination::ChartRoom => Box::new(ChartRoom::new(&context.settings.skirmish)),
        Destination::Shelves => Box::new(Shelves::new()),
        Destination::Editor(workshop) => match context.or_tell(Editor::new(*workshop)) {
            Some(editor) => Box::new(editor),
            None => build(Destination::ChartRoom, context),
        },
        Destination::Tracing(tracing, launch) => Box::new(TracingPage::new(*tracing, launch)),
        Destination::Try(session) => Box::new(TryOut::new(*session)),
        Destination::Battle(session, watch) => Box::new(Battle::new(*session, watch)),
        Destination::Dial(session) => Box::new(Battle::dialling(*session)),
        Destination::Replay(game) | Destination::Watch(game) => Box::new(Replay::new(*game)),
    }
}
