//! The sheets that lie over a battle, and stop it.

use super::briefing;
use super::ending::Ending;
use super::guide::Guide;
use super::hint;
use super::request::Request;
use super::signals::Signals;
use crate::app::context::AppContext;
use crate::app::hud::aboard;
use crate::app::keys::{Action, pressed};
use crate::app::pointer_kind::PointerKind;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::menu::SettingsPage;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::report::briefing::{is_worth_giving, is_written};
use crate::report::voyage::days;
use crate::session::{OnVoyage, PlayerView, Session};
use egui::{Key, Ui};

pub enum Sheet {
    Briefing,
    /// A duel's briefing leads on to any signals that are due, if the match has just been opened.
    DuelBriefing {
        is_opening: bool,
    },
    /// In hot seat, the curtain hides the chart's plans until the next player is ready.
    Curtain,
    Pause,
    Retreat,
    Resign,
    Guide(Guide),
    /// The price of the hint is named before it is spent.
    HintOffer,
    Settings(SettingsPage),
    Signals(Box<Signals>),
    Result(Box<Ending>),
}

impl Sheet {
    /// The sheet that a match opens on, if any.
    pub fn opening(view: PlayerView<'_>) -> Option<Self> {
        let is_new = view.turns_shown() == 0 && (view.is_planning() || view.is_opening());
        if view.duel().is_none() {
            return (is_new && is_written(view.scenario())).then_some(Self::Briefing);
        }
        if is_new && is_worth_giving(view.scenario()) {
            return Some(Self::DuelBriefing { is_opening: true });
        }
        Self::signals_if_due(view)
    }

    pub fn signals_if_due(view: PlayerView<'_>) -> Option<Self> {
        view.duel()?.are_signals_due().then(|| Self::Signals(Box::default()))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        context: &mut AppContext,
    ) -> Option<Request> {
        let view = session.view();
        let request = match self {
            Self::Curtain => {
                return widgets::sheet(ui, "curtain", 320.0, |ui| show_curtain(ui, view));
            }
            Self::Settings(page) => return page.frame(ui, context).map(|_| Request::Close),
            Self::Briefing => briefing::show(ui, view),
            Self::DuelBriefing { is_opening } => {
                let is_read = briefing::show(ui, view).is_some();
                let next = if *is_opening { Request::BeginDuel } else { Request::Close };
                return (is_read || pressed(ui, Key::Escape)).then_some(next);
            }
            Self::Resign => widgets::sheet(ui, "resign", 380.0, show_resign),
            Self::HintOffer => {
                widgets::sheet(ui, "hint offer", 380.0, |ui| hint::show_offer(ui, view))
            }
            Self::Pause => widgets::sheet(ui, "pause", 320.0, |ui| show_pause(ui, view)),
            Self::Retreat => {
                widgets::sheet(ui, "retreat", 380.0, |ui| show_retreat(ui, view.voyage()?))
            }
            Self::Guide(guide) => guide.show(ui, session, &context.settings.keys),
            Self::Signals(signals) => {
                widgets::sheet(ui, "signals", 560.0, |ui| signals.show(ui, session, context))
            }
            Self::Result(ending) => ending.show(ui, view, context),
        };
        request.or(pressed(ui, Key::Escape).then_some(Request::Close))
    }
}

fn show_resign(ui: &mut Ui) -> Option<Request> {
    let price = "The other player wins, and it cannot be taken back.";
    ask_before_giving_up(ui, "Resign", price, Request::Resign)
}

fn ask_before_giving_up(ui: &mut Ui, verb: &str, price: &str, give_up: Request) -> Option<Request> {
    widgets::heading(ui, &format!("{verb}?"), 28.0);
    widgets::prose(ui, price, theme::sans(14.0), theme::INK, 4);
    let stays = Button::brass("Fight on").first().show(ui);
    let gives_up = Button::paper(verb).show(ui);
    if stays { Some(Request::Close) } else { gives_up.then_some(give_up) }
}

fn show_curtain(ui: &mut Ui, view: PlayerView<'_>) -> Option<Request> {
    widgets::heading(
        ui,
        &format!("Over to the {} fleet", view.scenario().teams[view.planner().team.0]),
        28.0,
    );
    ui.vertical_centered(|ui| ui.label("Everyone else, look away."));
    ui.add_space(8.0);
    (Button::brass("Ready").key("Enter").show(ui) || pressed(ui, Key::Enter))
        .then_some(Request::Close)
}

fn show_retreat(ui: &mut Ui, voyage: &OnVoyage) -> Option<Request> {
    let lead = match voyage.days_for_retreat {
        0 => String::new(),
        count => format!(" {} of your lead,", days(count)),
    };
    let words = match voyage.price_of_retreat {
        Some(price) => format!(
            "You lose the prize money, {price} from your purse,{lead} and any ship that is grappled. The rest sail on."
        ),
        None => "The voyage would be lost.".to_owned(),
    };
    let retreat = Request::Go(Destination::Retreat(voyage.path.clone()));
    ask_before_giving_up(ui, "Retreat", &words, retreat)
}

/// Shows buttons two to a row. If one is left over, the first has a row to itself.
fn show_in_pairs(ui: &mut Ui, mut choices: Vec<(&str, Request)>) -> Option<Request> {
    let mut chosen = None;
    while !choices.is_empty() {
        let in_row = 2 - choices.len() % 2;
        ui.columns(in_row, |columns| {
            for (ui, (text, choice)) in columns.iter_mut().zip(choices.drain(..in_row)) {
                if Button::paper(text).show(ui) {
                    chosen = Some(choice);
                }
            }
        });
    }
    chosen
}

fn show_pause(ui: &mut Ui, view: PlayerView<'_>) -> Option<Request> {
    widgets::heading(ui, "Paused", 28.0);
    let mut request = Button::brass("Resume").first().show(ui).then_some(Request::Close);
    let is_duel = view.duel().is_some();
    let mut choices = Vec::new();
    let has_faces = view.scenario().ships.iter().any(aboard::is_notable);
    if is_duel || has_faces || view.voyage().is_some() || is_written(view.scenario()) {
        choices.push(("Briefing", Request::Briefing));
    }
    if view.has_hint_left() && view.is_planning() {
        choices.push(("Hint", Request::Do(Action::Hint)));
    }
    let pointer = PointerKind::of(ui.ctx());
    if pointer.is_finger() && view.offers_undo_turn() {
        choices.push(("Undo turn", Request::Do(Action::UndoTurn)));
    }
    choices.push((Guide::title(pointer), Request::Do(Action::Guide)));
    choices.push(("Settings", Request::Settings));
    choices.push(match view.voyage() {
        Some(voyage) if view.is_over() => {
            ("Sail on", Request::Go(Destination::Voyage(voyage.path.clone())))
        }
        Some(_) => ("Retreat", Request::AskToRetreat),
        None if is_duel => ("Signals", Request::Signals),
        None => ("Start again", Request::Rematch),
    });
    if view.duel().is_some_and(|duel| !duel.is_decided()) {
        choices.push(("Resign", Request::AskToResign));
    }
    choices.push(("Leave", Request::Leave));
    request = show_in_pairs(ui, choices).or(request);
    let note = if view.save_trouble().is_some() {
        "The last turn could not be saved."
    } else if view.is_being_saved() {
        "Every turn is saved as it is played."
    } else {
        "This battle is not being saved."
    };
    ui.vertical_centered(|ui| ui.weak(note));
    request
}
