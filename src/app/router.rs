//! Builds each screen, and goes from one to the next.

use super::context::AppContext;
use super::screen::{Destination, Scenery, Screen};
use super::screens::{
    AtlasWait, Battle, ChartRoom, DuelMapPage, Editor, ImportWait, LinkedBattle, MapsToEdit,
    Missions, Replay, Replays, SettingsPage, Skirmish, Title, TitleBattle, TracingPage, TryOut,
    TwoPlayers, VoyagePage, VoyageStart,
};
use super::settings::{SkirmishChoices, SkirmishMode};
use crate::files;
use crate::game::Carrier;
use crate::import::atlas;
use crate::link::{Link, LinkedInvitation};
use crate::record;
use crate::session::{Session, Whereabouts};
use crate::text::{Result, Warnings};
use crate::voyage::Day;
use egui::{Event, Ui};
use std::path::PathBuf;
use web_time::SystemTime;

pub struct Router {
    screen: Box<dyn Screen>,
    /// The screen that a battle is being tried or watched from. It takes the title's place.
    waiting: Option<Box<dyn Screen>>,
    /// The battle behind the menus runs on from one to the next.
    title_battle: Option<TitleBattle>,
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
        Self { screen, waiting: None, title_battle: None, next: None }
    }

    pub fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) {
        let is_typing = ui.ctx().text_edit_focused();
        ui.input_mut(|input| input.events.retain(|event| !self.take_pasted_link(event, is_typing)));
        if self.screen.backdrop().is_none() {
            self.title_battle
                .get_or_insert_with(TitleBattle::new)
                .show(ui, context.is_high_quality());
            let dropped = ui
                .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
            if let Some(path) = dropped {
                self.take_file(path);
            }
        }
        if let Some(destination) = self.screen.frame(ui, context) {
            self.next = Some(destination);
        }
    }

    /// Hands a menu a file that has been dropped or chosen. No other screen takes one.
    pub fn take_file(&mut self, path: PathBuf) {
        if self.screen.backdrop().is_none()
            && let Some(destination) = self.screen.take_file(path)
        {
            self.next = Some(destination);
        }
    }

    pub fn screen(&self) -> &dyn Screen {
        &*self.screen
    }

    /// Leaves the screen after the next frame.
    #[cfg(target_family = "wasm")]
    pub fn go_to(&mut self, destination: Destination) {
        self.next = Some(destination);
    }

    /// Hands a link to the screen that is showing. Unless that screen takes it, the screen is left
    /// after the next frame, and the link is followed.
    pub fn follow(&mut self, text: &str) {
        if !self.screen.take_link(text) {
            self.next = Some(Destination::Link(text.to_owned()));
        }
    }

    /// Says whether the event was a link that has been taken. A slip of the hand never ends a battle
    /// or closes the editor, so only a menu is left for a paste.
    fn take_pasted_link(&mut self, event: &Event, is_typing: bool) -> bool {
        let Event::Paste(text) = event else { return false };
        // What only looks like a link, as `#ff0000` does, is left to a field that is being typed in.
        if !Link::is_in(text) || (is_typing && Link::read(text).is_err()) {
            return false;
        }
        if self.screen.backdrop().is_some() {
            return self.screen.take_link(text);
        }
        self.follow(text);
        true
    }

    pub fn backdrop(&self) -> Option<Scenery<'_>> {
        self.screen.backdrop().or(self.title_battle.as_ref().map(TitleBattle::backdrop))
    }

    /// Goes where the screen asked to go, and says whether it had asked.
    pub fn go_on(&mut self, context: &mut AppContext) -> bool {
        let Some(destination) = self.next.take() else { return false };
        self.leave(context);
        let comes_back = matches!(destination, Destination::Try(_) | Destination::Watch(_));
        // The old screen lets go of its files before the new one takes them.
        let old = std::mem::replace(&mut self.screen, Box::new(Blank));
        if comes_back && self.waiting.is_none() {
            self.waiting = Some(old);
        } else {
            drop(old);
        }
        if matches!(destination, Destination::Link(_) | Destination::Resume(_)) {
            self.waiting = None;
        }
        if matches!(destination, Destination::Title)
            && let Some(waiting) = self.waiting.take()
        {
            self.screen = waiting;
        } else {
            self.screen = build(destination, context);
        }
        if self.screen.backdrop().is_some() {
            self.title_battle = None;
        }
        true
    }

    pub fn leave(&mut self, context: &mut AppContext) {
        self.screen.leave(context);
    }
}

fn build(destination: Destination, context: &mut AppContext) -> Box<dyn Screen> {
    match destination {
        Destination::Title => Box::new(Title::new()),
        Destination::Link(text) => {
            let screen = follow_link(&text);
            context.or_tell(screen).unwrap_or_else(|| build(Destination::Title, context))
        }
        Destination::Resume(path) if record::is_voyage(&path) => {
            build(Destination::Voyage(path), context)
        }
        Destination::Resume(path) => {
            let session = context.or_tell(Session::resume(&path));
            build(session.map_or(Destination::Title, Destination::from), context)
        }
        Destination::Voyage(path) if files::is_upload(&path) => {
            let adopted = context.or_tell(record::adopt_voyage(&path));
            build(adopted.map_or(Destination::Title, Destination::Voyage), context)
        }
        Destination::EditUpload(path) => Box::new(ImportWait::of(path)),
        // Settling a voyage's battle charts the next ones, within a frame.
        Destination::Voyage(_) | Destination::Retreat(_) if !atlas::is_at_hand() => {
            Box::new(AtlasWait::before(destination))
        }
        Destination::Voyages => Box::new(voyage_start()),
        Destination::Voyage(path) => {
            rejoin_voyage(context, |warnings| Whereabouts::of(&path, warnings))
        }
        Destination::Retreat(path) => {
            rejoin_voyage(context, |warnings| Whereabouts::after_retreat(&path, warnings))
        }
        Destination::Ashore(saved) => {
            context.credit([saved.voyage()]);
            Box::new(VoyagePage::new(*saved))
        }
        Destination::Missions => Box::new(Missions::new()),
        Destination::Skirmish(file) => Box::new(Skirmish::new(file, &context.settings.skirmish)),
        Destination::HotSeat => {
            let last = context.settings.skirmish.clone();
            Box::new(Skirmish::new(None, &SkirmishChoices { mode: SkirmishMode::HotSeat, ..last }))
        }
        Destination::TwoPlayers => Box::new(TwoPlayers::default()),
        Destination::DuelMap(carrier) => Box::new(DuelMapPage::new(carrier, None)),
        Destination::DuelChartRoom(carrier) => Box::new(ChartRoom::for_duel(carrier)),
        Destination::DuelAt(carrier, place) => Box::new(DuelMapPage::at(carrier, place)),
        Destination::Join(carrier, invitation) => join(carrier, *invitation),
        Destination::Replays(file) => Box::new(Replays::new(file)),
        Destination::Settings => Box::new(SettingsPage::new(false)),
        Destination::ChartRoom => Box::new(ChartRoom::new(&context.settings.skirmish)),
        Destination::MapsToEdit => Box::new(MapsToEdit::new()),
        Destination::Editor(edited_map) => match context.or_tell(Editor::new(*edited_map)) {
            Some(editor) => Box::new(editor),
            None => build(Destination::ChartRoom, context),
        },
        Destination::Tracing(tracing, launch) => Box::new(TracingPage::new(*tracing, launch)),
        Destination::Try(session) => Box::new(TryOut::new(*session)),
        Destination::Battle(mut session) => {
            if let Some(map) = session.take_opened_map() {
                context.map_keeper.keep(map);
            }
            Box::new(Battle::new(*session))
        }
        Destination::Welcome(session) => Box::new(Battle::welcoming(*session)),
        Destination::Dial(session) => Box::new(Battle::dialling(*session)),
        Destination::Replay(game) | Destination::Watch(game) => Box::new(Replay::new(*game)),
    }
}

fn voyage_start() -> VoyageStart {
    VoyageStart::new(Day::at(SystemTime::now()))
}

fn follow_link(text: &str) -> Result<Box<dyn Screen>> {
    let back_to_duel = |session| {
        let mut battle = Battle::new(session);
        battle.take_link(text);
        Box::new(battle)
    };
    Ok(match Link::read(text)? {
        Link::Voyage(voyage) => Box::new(voyage_start().filled_in(&voyage)),
        Link::Code(code) => back_to_duel(Session::of_code(&code)?),
        Link::Invitation(linked) => match Session::of_invitation(&linked.invitation) {
            Some(session) => back_to_duel(session?),
            None => join(Carrier::Codes, *linked),
        },
        link @ (Link::Shipped(_) | Link::Town(_) | Link::Place(..) | Link::Map(_)) => {
            let map = link.map().expect("each of these links has a map");
            Box::new(LinkedBattle::new(link, map, Carrier::default()))
        }
    })
}

/// A guest whose invitation came without its custom map looks for that among her own.
fn join(carrier: Carrier, linked: LinkedInvitation) -> Box<dyn Screen> {
    match linked.map() {
        Some(map) => Box::new(LinkedBattle::new(linked.into(), map, carrier)),
        None => Box::new(DuelMapPage::new(carrier, Some(linked.invitation))),
    }
}

/// Builds the screen for wherever a voyage's fleet is found to be.
fn rejoin_voyage(
    context: &mut AppContext,
    find: impl FnOnce(&mut Warnings) -> Result<Whereabouts>,
) -> Box<dyn Screen> {
    let mut warnings = Warnings::default();
    let found = find(&mut warnings);
    for warning in warnings.into_vec() {
        context.tell(warning);
    }
    let destination = context.or_tell(found).map_or(Destination::Voyages, Destination::from);
    build(destination, context)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Saves;
    use crate::scenes::shipped;

    #[test]
    fn a_battle_is_left_for_a_link_that_is_handed_over_but_not_for_one_that_is_pasted() {
        let mut context = AppContext::default();
        let battle = Session::new(shipped("narrows"), Saves::default());
        let mut router = Router::at(battle.into(), &mut context);
        assert!(!router.take_pasted_link(&Event::Paste("#map=harbour".to_owned()), false));
        assert!(!router.go_on(&mut context));
        router.follow("#map=harbour");
        assert!(router.go_on(&mut context));
        assert!(router.screen.backdrop().is_none());
    }
}
