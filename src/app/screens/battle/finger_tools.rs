//! The buttons that stand in for Shift and Ctrl, for a player with only her fingers.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::hud::RequestedActions;
use crate::app::hud::medallion;
use crate::app::hud::overlay::{GAP, Overlay};
use crate::app::keys::Action;
use crate::app::pointer_kind::PointerKind;
use crate::app::widgets::Button;
use egui::{Align2, vec2};

const BUTTON: egui::Vec2 = vec2(118.0, 34.0);

impl BattleView<'_> {
    /// Shows the buttons above Play, and says whether Steer was pressed.
    pub(super) fn show_finger_tools(
        &self,
        overlay: Overlay<'_>,
        asked: &mut RequestedActions<'_>,
    ) -> bool {
        let is_wanted = PointerKind::of(overlay.egui).is_finger()
            && self.is_planning()
            && self.player_view.takes_orders()
            && !self.hides_tools();
        if !is_wanted {
            return false;
        }
        let planner = self.planner;
        let mut actions = Vec::new();
        // This one comes and goes with her course, so it is on top, where it moves no other.
        if !planner.stops().is_empty() {
            actions.push((Action::Waypoint, matches!(self.mode, Mode::Waypoint)));
        }
        if planner.fleet_in_the_fight().count() > 1 && planner.is_ours(planner.selected()) {
            actions.push((Action::Fleet, planner.has_company()));
        }
        let rows = actions.len() as f32 + 1.0;
        let size = vec2(BUTTON.x, rows * (BUTTON.y + GAP) - GAP);
        let foot = overlay.room.right_bottom() - vec2(0.0, medallion::SIZE * 2.0);
        overlay.piece("finger tools", Align2::RIGHT_BOTTOM.anchor_size(foot, size), |ui| {
            ui.set_width(BUTTON.x);
            ui.spacing_mut().item_spacing.y = GAP;
            for (action, is_on) in actions {
                asked.offer(ui, action, Button::paper(action.about().label).lit(is_on));
            }
            let steer =
                Button::paper("Steer").without_focus().lit(matches!(self.mode, Mode::Steer));
            steer.help("The next tap gives her a heading, and not a place to stop at.").show(ui)
        })
    }
}
