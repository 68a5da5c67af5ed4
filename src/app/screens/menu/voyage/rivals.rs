//! What is known of the enemy's named captains, her flagship and the fleet's pursuer.

use super::officer_badge;
use super::signs::Sign;
use crate::app::theme;
use crate::app::widgets::{self, Help};
use crate::report::voyage as words;
use crate::voyage::Voyage;
use egui::{Align2, Sense, Ui, vec2};

/// The named captains who are known to be at a battle, besides any pursuer.
pub fn captains_at(voyage: &Voyage, stage: usize, choice: usize) -> Vec<&String> {
    let returning = voyage.returning_at(stage).map(|escaped| &escaped.captain);
    voyage.route[stage][choice].captain.iter().chain(returning).collect()
}

/// Shows a captain's habit and her officer.
pub fn describe_captain(ui: &mut Ui, voyage: &Voyage, name: &str) {
    let Some(captain) = voyage.tables.captains.get(name) else { return };
    Sign::Captain.show(ui, &words::habit(name, captain.habit));
    officer_badge::describe(ui, voyage, &captain.officer);
}

pub fn describe_pursuer(ui: &mut Ui, voyage: &Voyage) {
    let Some(pursuit) = &voyage.pursuit else { return };
    Sign::Pursuer.show(ui, &words::pursuit(&pursuit.captain, pursuit.lead));
    describe_captain(ui, voyage, &pursuit.captain);
}

/// Shows the flagship's admiral, her habit and her officers, and the plan that she calls for.
pub fn describe_flagship(ui: &mut Ui, voyage: &Voyage) {
    let Some((fight, ship)) = voyage.flagship() else { return };
    let Some(admiral) = &ship.captain else { return };
    Sign::Flagship.show(ui, &words::habit(&admiral.name, admiral.habit));
    for officer in &ship.officers {
        officer_badge::describe(ui, voyage, officer);
    }
    widgets::prose(ui, &fight.briefing, theme::sans(13.0), theme::DARK_BRASS, 5);
}

/// Shows who waits at the voyage's end. Her plan is spelt out before the first battle, and later
/// waits for the pointer.
pub fn show_flagship(ui: &mut Ui, voyage: &Voyage) {
    let Some((fight, ship)) = voyage.flagship() else { return };
    let Some(admiral) = &ship.captain else { return };
    ui.add_space(4.0);
    widgets::paper::rule(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::hover());
    let painter = ui.painter();
    let mut badge = rect.right_center() - vec2(16.0, 0.0);
    for officer in ship.officers.iter().rev() {
        officer_badge::paint(painter, badge, 14.0, voyage, officer);
        badge.x -= 32.0;
    }
    let (top, bottom) = rect.with_max_x(badge.x + 14.0).split_top_bottom_at_fraction(0.45);
    Sign::Flagship.write(painter, top, &format!("Final battle: {}", voyage.sea.flagship));
    widgets::write(
        painter,
        bottom,
        Align2::LEFT_CENTER,
        &admiral.name,
        theme::serif(16.0),
        theme::INK,
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &admiral.name));
    response.help_with(|ui| describe_flagship(ui, voyage));
    if voyage.stage() == 0 {
        widgets::note(ui, &fight.briefing);
    }
}
