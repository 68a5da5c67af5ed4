//! What the keys and the buttons have asked for in one frame.

use super::signs::Sign;
use super::{medallion, tip};
use crate::app::keys::{Action, Keys};
use crate::app::widgets::{Button, Help};
use egui::{Rect, Response, Ui};

pub struct RequestedActions<'a> {
    pub keys: &'a Keys,
    pub actions: Vec<Action>,
}

impl RequestedActions<'_> {
    /// Shows a button that does an action, with that action's key and help.
    pub fn offer(&mut self, ui: &mut Ui, action: Action, button: Button<'_>) {
        if button.key(self.keys.name(action)).help(action.about().help).show(ui) {
            self.actions.push(action);
        }
    }

    /// Shows a wordless button that does an action.
    pub fn offer_sign(&mut self, ui: &Ui, rect: Rect, action: Action, sign: Sign, is_lit: bool) {
        let response = medallion::show(ui, rect, action.about().label, sign, is_lit);
        if self.explain(response, action).clicked() {
            self.actions.push(action);
        }
    }

    /// Gives a control the tooltip that names an action, its key and what it is for.
    pub fn explain(&self, response: Response, action: Action) -> Response {
        let about = action.about();
        response.help_with(|ui| tip::explain(ui, about.label, self.keys.name(action), about.help))
    }
}
