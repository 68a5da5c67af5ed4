//! The sheets that stop a battle: its briefing, the pause menu, the key guide and the hand-over.

use super::Battle;
use super::ending::Ending;
use crate::app::context::AppContext;
use crate::app::keys::{Action, Keys, pressed};
use crate::app::menu::{Menu, SettingsPage};
use crate::app::shell::Next;
use crate::app::theme;
use crate::app::widgets::{self, Button, emblem};
use crate::game::Stars;
use crate::report::words;
use crate::session::Session;
use egui::{Key, RichText, Sense, Ui, vec2};

pub enum Overlay {
    Briefing,
    /// In hot seat, until the next player is ready.
    Curtain,
    Pause,
    Guide,
    Settings(SettingsPage),
    Signals(Box<super::signals::Signals>),
    End(Box<Ending>),
}

/// What cannot be given another key.
const GESTURES: [(&str, &str); 8] = [
    ("Click", "Sail to a point, or select a ship"),
    ("Shift+click", "Steer that way; or drag the small wheel"),
    ("Ctrl+click", "Add a waypoint, or a ship to the group"),
    ("Double-click", "Find a route round land"),
    ("Right drag", "Move the chart"),
    ("Wheel", "Zoom"),
    ("Arrows, Enter", "Point and click without a mouse"),
    ("Page Up, Down", "Scroll the log"),
];

impl Overlay {
    pub fn opening(session: &Session) -> Option<Self> {
        let is_resumed =
            session.is_hot_seat() && session.game().turns_played() > 0 && !session.is_over();
        let mission = session.game().mission().filter(|_| session.game().turns_played() == 0);
        mission
            .filter(|mission| !mission.briefing.is_empty())
            .map(|_| Self::Briefing)
            .or(is_resumed.then_some(Self::Curtain))
    }
}

impl Battle {
    pub(super) fn show_overlay(&mut self, ui: &Ui, context: &mut AppContext) -> Next {
        let mut overlay = self.overlay.take()?;
        let (mut next, mut stays) = (None, !pressed(ui, Key::Escape));
        match &mut overlay {
            Overlay::Briefing => {
                stays &= !widgets::sheet(ui, "briefing", 460.0, |ui| self.show_briefing(ui))
            }
            Overlay::Curtain => {
                stays = !widgets::sheet(ui, "curtain", 320.0, |ui| self.show_curtain(ui))
            }
            Overlay::Pause => {
                stays &=
                    widgets::sheet(ui, "pause", 280.0, |ui| self.show_pause(ui, context, &mut next))
            }
            Overlay::Guide => {
                let (chosen, closed) =
                    widgets::sheet(ui, "guide", 860.0, |ui| show_guide(ui, &context.settings.keys));
                stays &= chosen.is_none()
                    && !closed
                    && !context.settings.keys.pressed(ui).contains(&Action::Guide);
                chosen.into_iter().for_each(|action| self.perform(action, ui));
            }
            Overlay::Settings(page) => stays = page.stays(ui, context),
            Overlay::Signals(signals) => stays &= self.show_signals(ui, signals, context),
            Overlay::End(ending) => stays &= self.show_ending(ui, ending, context, &mut next),
        }
        self.overlay = self.overlay.take().or(stays.then_some(overlay));
        next
    }

    /// Says whether the player is ready.
    fn show_briefing(&self, ui: &mut Ui) -> bool {
        let Some(mission) = self.game().mission() else { return true };
        widgets::heading(ui, self.game().scenario().title(), 30.0);
        widgets::prose(ui, &mission.briefing, theme::serif(16.5), theme::INK, 13);
        ui.add_space(6.0);
        let feats = [
            words::goal(self.game().scenario(), self.plan.team),
            format!("Do it in {} or fewer", words::counted(mission.par as usize, "turn")),
            "And lose no ship, and undo no turn".to_owned(),
        ];
        for (count, feat) in (1..).zip(feats) {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(56.0, 18.0), Sense::hover());
                emblem::stars(ui.painter(), rect.center(), 8.0, Stars(count));
                widgets::prose(ui, &feat, theme::sans(13.5), theme::INK, 1);
            });
        }
        ui.add_space(8.0);
        Button::brass("Set sail").first().show(ui)
    }

    fn show_curtain(&self, ui: &mut Ui) -> bool {
        widgets::heading(
            ui,
            &format!("Over to {}", self.game().scenario().teams[self.plan.team.0]),
            28.0,
        );
        ui.vertical_centered(|ui| ui.label("Everyone else, look away."));
        ui.add_space(8.0);
        Button::brass("Ready").key("Enter").show(ui) || pressed(ui, Key::Enter)
    }

    /// Says whether it stays up.
    fn show_pause(&mut self, ui: &mut Ui, context: &mut AppContext, next: &mut Next) -> bool {
        widgets::heading(ui, "Hove to", 28.0);
        let resumed = Button::brass("Resume").first().show(ui);
        if self.game().mission().is_some_and(|mission| !mission.briefing.is_empty())
            && Button::paper("Briefing").show(ui)
        {
            self.overlay = Some(Overlay::Briefing);
        }
        if Button::paper("Keys").show(ui) {
            self.overlay = Some(Overlay::Guide);
        }
        if Button::paper("Settings").show(ui) {
            self.overlay = Some(Overlay::Settings(SettingsPage::default()));
        }
        if self.link.is_some() {
            if Button::paper("Signals").show(ui) {
                self.open_signals();
            }
        } else if Button::paper("Start again").show(ui) {
            *next = Some(Box::new(self.rematch()));
        }
        if Button::paper("Leave").show(ui) {
            // A turn that has begun is played out and saved, or leaving would be a free undo.
            if self.session.live().is_some() {
                self.playing_on = 0;
                self.elapse(crate::sim::Tick::LAST.seconds(), context);
            }
            *next = Some(Box::new(Menu::title()));
        }
        let note = if self.trouble_saving().is_some() {
            "The last turn could not be saved."
        } else {
            "Every turn is saved as it is played."
        };
        ui.vertical_centered(|ui| ui.weak(note));
        !resumed
    }

    pub(super) fn rematch(&mut self) -> Self {
        Self { reload: self.reload.take(), ..Self::new(self.session.rematch()) }
    }
}

/// Every action as a button, so that none needs a key. Gives the one chosen, and whether it was closed.
fn show_guide(ui: &mut Ui, keys: &Keys) -> (Option<Action>, bool) {
    let elsewhere = [Action::Guide, Action::Slower, Action::Faster, Action::FullScreen];
    let actions: Vec<_> = Action::all().filter(|action| !elsewhere.contains(action)).collect();
    let mut chosen = None;
    widgets::heading(ui, "Orders and keys", 26.0);
    ui.columns(4, |columns| {
        for (key, does) in GESTURES {
            columns[0].label(RichText::new(key).color(theme::DARK_BRASS));
            columns[0].add_space(-4.0);
            columns[0].small(does);
        }
        for (ui, actions) in columns[1..].iter_mut().zip(actions.chunks(actions.len().div_ceil(3)))
        {
            for &action in actions {
                let about = action.about();
                if Button::small(about.label)
                    .left()
                    .key(keys.name(action))
                    .help(about.help)
                    .show(ui)
                {
                    chosen = Some(action);
                }
            }
        }
    });
    ui.add_space(6.0);
    (chosen, Button::brass("Back to the battle").first().show(ui))
}
