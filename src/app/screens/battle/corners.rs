//! The buttons in the window's corners: Play, and the wordless ones that appear when they are of use.

use super::mode::Mode;
use super::request::Request;
use super::view::BattleView;
use crate::app::hud::log::{self, Log};
use crate::app::hud::overlay::{GAP, Overlay, plate};
use crate::app::hud::signs::{self, Sign};
use crate::app::hud::{RequestedActions, medallion, tip};
use crate::app::keys::Action;
use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use crate::app::widgets::{self, Button, Help};
use crate::game::Carrier;
use crate::scenario::Thing;
use crate::session::{DuelView, Status};
use egui::{Align2, Color32, CursorIcon, Id, Rect, Sense, Ui, WidgetInfo, vec2};

/// The size of the Play button, in points.
const PLAY: egui::Vec2 = vec2(136.0, 54.0);
pub const MENU: &str = "Menu";

/// What the player has done at the top right in one frame.
pub struct TopRight {
    pub rect: Rect,
    pub pauses: bool,
    pub request: Option<Request>,
}

impl BattleView<'_> {
    /// The first lesson shows a ship, the sea and Play, and the way to the menu.
    pub(super) fn hides_tools(&self) -> bool {
        self.player_view.syllabus().is_first_lesson()
    }

    pub(super) fn show_top_right(
        &self,
        overlay: Overlay<'_>,
        log: &Log,
        is_framing: bool,
        asked: &mut RequestedActions<'_>,
    ) -> TopRight {
        let view = self.player_view;
        let has_log = !self.hides_tools();
        let has_hint = view.has_hint_left() && view.lesson_step().is_none() && has_log;
        let mut offered: Vec<(Action, Sign)> = Vec::new();
        if !is_framing {
            offered.push((Action::Follow, signs::frame));
        }
        if has_hint {
            offered.push((Action::Hint, signs::hint));
        }
        let count = offered.len() + usize::from(view.duel().is_some()) + usize::from(has_log) + 1;
        let rect = medallion::row(Align2::RIGHT_TOP, overlay.room.right_top(), count);
        let mut done = TopRight { rect, pauses: false, request: None };
        overlay.piece("top right", rect, |ui| {
            for (index, &(action, sign)) in offered.iter().enumerate() {
                asked.offer_sign(ui, medallion::place(rect, index), action, sign, false);
            }
            if let Some(duel) = view.duel()
                && show_link(ui, medallion::place(rect, offered.len()), duel)
            {
                done.request = Some(Request::Signals);
            }
            if has_log {
                let handle = log::show_handle(ui, medallion::place(rect, count - 2));
                log.show(overlay, &handle, |ui| self.offer_last_turn(ui, asked));
            }
            let menu =
                medallion::show(ui, medallion::place(rect, count - 1), MENU, signs::menu, false);
            let help = "Every key, the settings, and the way out.";
            done.pauses = menu.help_with(|ui| tip::explain(ui, MENU, "Esc", help)).clicked();
        });
        done
    }

    fn offer_last_turn(&self, ui: &mut Ui, asked: &mut RequestedActions<'_>) {
        let view = self.player_view;
        if view.last_turn().is_some() {
            asked.offer(ui, Action::Review, Button::small("Watch the last turn again").left());
        }
        if view.offers_undo_turn() {
            asked.offer(ui, Action::UndoTurn, Button::small("Take the last turn back").left());
        }
    }

    /// Shows the buttons at the bottom left, each only while it is of use.
    pub(super) fn show_bottom_left(&self, overlay: Overlay<'_>, asked: &mut RequestedActions<'_>) {
        let Some(forecast) = self.forecast().filter(|_| !self.hides_tools()) else { return };
        let planner = self.planner;
        let runs_aground =
            forecast.collisions(planner.selected()).any(|(_, thing)| thing == Thing::Land);
        // A finger has buttons of its own for these two.
        let has_keys = !PointerKind::of(overlay.egui).is_finger();
        let candidates: [(Action, Sign, bool); 5] = [
            (Action::Undo, signs::undo, planner.can_undo()),
            (Action::Fleet, signs::fleet, has_keys && planner.has_company()),
            (Action::Waypoint, signs::waypoint, has_keys && matches!(self.mode, Mode::Waypoint)),
            (Action::ClearGuesses, signs::cross, planner.has_guesses()),
            (Action::Route, signs::route, runs_aground && !planner.stops().is_empty()),
        ];
        let offered: Vec<_> = candidates.into_iter().filter(|&(.., is_of_use)| is_of_use).collect();
        if offered.is_empty() {
            return;
        }
        let row = medallion::row(Align2::LEFT_BOTTOM, overlay.room.left_bottom(), offered.len());
        overlay.piece("bottom left", row, |ui| {
            for (index, &(action, sign, _)) in offered.iter().enumerate() {
                let is_on = matches!(action, Action::Fleet | Action::Waypoint);
                asked.offer_sign(ui, medallion::place(row, index), action, sign, is_on);
            }
        });
    }

    /// Shows Play and the buttons beside it. Gives the left edge of the room that they may take, and
    /// whether the one that looks ahead is held.
    pub(super) fn show_play(
        &self,
        overlay: Overlay<'_>,
        asked: &mut RequestedActions<'_>,
    ) -> (f32, bool) {
        let view = self.player_view;
        let play = Align2::RIGHT_BOTTOM.anchor_size(overlay.room.right_bottom(), PLAY);
        overlay.piece("play", play, |ui| self.show_play_button(ui, play, asked));
        let beside = play.left_center() - vec2(GAP, 0.0);
        let left = medallion::row(Align2::RIGHT_CENTER, beside, 2).left() - GAP;
        if !self.is_planning() || self.hides_tools() {
            return (left, false);
        }
        let is_quiet = self.forecast().is_some_and(|forecast| forecast.broadsides.is_empty());
        let plays_on = is_quiet && view.is_solo() && view.lesson_step().is_none();
        let row = medallion::row(Align2::RIGHT_CENTER, beside, 1 + usize::from(plays_on));
        let is_held = overlay.piece("beside play", row, |ui| {
            if plays_on {
                asked.offer_sign(
                    ui,
                    medallion::place(row, 0),
                    Action::PlayOn,
                    signs::play_on,
                    false,
                );
            }
            let place = medallion::place(row, usize::from(plays_on));
            let label = Action::LookAhead.about().label;
            let eye = medallion::show(ui, place, label, signs::eye, self.scrub.is_some());
            // A tap goes down and up within one frame, and counts as held in that.
            let is_tapped = eye.clicked() && ui.input(|input| input.pointer.any_pressed());
            let is_held = eye.is_pointer_button_down_on() || is_tapped;
            // The tooltip would cover what the ghosts are doing.
            if !is_held {
                asked.explain(eye, Action::LookAhead);
            }
            is_held
        });
        (left, is_held)
    }

    fn show_play_button(&self, ui: &Ui, rect: Rect, asked: &mut RequestedActions<'_>) {
        let view = self.player_view;
        let (text, name, is_ready) = match view.status() {
            Status::UnderWay(_) => ("Play", "Under way", false),
            Status::Thinking => ("Thinking…", "The enemy is thinking", false),
            Status::AwaitingRemote => ("Sealed", "Your orders are sealed", false),
            Status::Over => ("See the result", "See the result", true),
            _ if view.is_last_planner() => ("Play", "Play the turn", true),
            _ => ("Hand over", "Hand over", true),
        };
        let response = ui.interact(rect, play_id(), Sense::CLICK);
        let shine = if response.hovered() { 0.8 } else { 0.55 };
        let brass = theme::BRASS.lerp_to_gamma(theme::GOLD, shine);
        let painter = ui.painter();
        painter.add(plate(rect, if is_ready { brass } else { theme::DARK_PAPER }));
        let highlight = (1.0, Color32::from_white_alpha(130));
        painter.rect_stroke(rect.shrink(4.0), 3.5, highlight, egui::StrokeKind::Inside);
        let font = theme::serif(if text == "Play" { 26.0 } else { 17.0 });
        let face = rect.translate(vec2(0.0, 1.0));
        widgets::write(painter, face, Align2::CENTER_CENTER, text, font, theme::INK);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
        let help = if view.is_planning() { Action::Play.about().help } else { "" };
        let key = asked.keys.name(Action::Play);
        let response = response.help_with(|ui| tip::explain(ui, name, key, help));
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            asked.actions.push(Action::Play);
        }
    }
}

/// Shows how a duel's orders are carried, and says whether that was clicked.
fn show_link(ui: &Ui, rect: Rect, duel: DuelView<'_>) -> bool {
    let is_down = duel.carrier() == Carrier::Network && !duel.network().is_connected();
    let label = match duel.carrier() {
        Carrier::Codes => "Signals: by codes",
        Carrier::Sound => "Signals: by sound",
        Carrier::Network if is_down => "Signals: not connected",
        Carrier::Network => "Signals: connected",
    };
    let sign = if is_down { signs::no_signals } else { signs::signals };
    let response = medallion::show(ui, rect, label, sign, is_down);
    response.help_with(|ui| tip::explain(ui, label, "", "")).clicked()
}

pub fn play_id() -> Id {
    Id::unique("play button")
}
