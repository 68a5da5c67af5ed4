//! The words for an order that is pointed at, or is being aimed.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::hud::tip;
use crate::app::keys::{Action, Keys};
use crate::app::order_table::OrderButton;
use crate::app::{theme, widgets};
use crate::planning::{Control, Notice, Press};
use crate::report::{naming, notice};
use crate::scenario::ShipId;
use crate::sim::{Order, OrderKind, Tick};
use crate::text::names::capitalised;
use egui::Ui;

impl BattleView<'_> {
    pub(super) fn explain_order(&self, ui: &mut Ui, control: Control, keys: &Keys) {
        let (title, help) = self.order_help(control);
        tip::explain(ui, &title, keys.name(Action::Order(control)), help);
        if let Press::Refuse(lack) = self.planner.control(control).press {
            let lack = Notice::Lacks(self.planner.selected(), lack);
            let words = capitalised(&notice::words(&lack, self.scenario()));
            widgets::prose(ui, &words, theme::sans(13.5), theme::ALARM, 2);
        }
        self.show_odds(ui);
    }

    /// The words that ask where an order is to be aimed, or at whom.
    pub(super) fn prompt(&self) -> Option<&'static str> {
        let Mode::Aim(control) = *self.mode else { return None };
        OrderButton::of(control).prompt
    }

    /// Tells the odds of a boarding that is being tried out.
    pub(super) fn show_odds(&self, ui: &mut Ui) {
        if let Some(tried) = self.planner.tried_order()
            && let Order::Grapple(Some(target)) = tried.order
        {
            widgets::prose(ui, &self.odds(target), theme::sans(13.5), theme::INK, 2);
        }
    }

    /// Gives a title, and the help that follows it.
    fn order_help(&self, control: Control) -> (String, &'static str) {
        let ship = self.planner.selected();
        let scenario = self.scenario();
        let condition = self.player_view.snapshot().ship(ship).condition;
        let button = OrderButton::of(control);
        let victim = |kind| {
            let victim = self.planner.order_in_force(ship, kind)?.victim()?;
            Some(naming::name(victim, scenario))
        };
        match control {
            Control::Target if let Some(name) = victim(OrderKind::Target) => {
                (format!("Target: {name}"), "Click to fire at any enemy again.")
            }
            Control::Board if let Some(name) = victim(OrderKind::Grapple) => {
                let help = if self.planner.prey_off_course().is_some() {
                    "Click to steer for her afresh, and again to let her go."
                } else {
                    "Click to let her go."
                };
                (format!("Boarding {name}"), help)
            }
            Control::Anchor if condition.moored => (
                "Slip the mooring".to_owned(),
                "She is free to sail, and cannot take it up again. A new course does the same.",
            ),
            Control::Anchor if self.planner.is_at_anchor() => (
                "Cut the cable".to_owned(),
                "She sails on, and the anchor is lost. A new course does the same.",
            ),
            Control::Mortar if condition.mortar_reloading > 0 => {
                let seconds = Tick(condition.mortar_reloading).seconds().ceil();
                (format!("Mortar, loaded in {seconds:.0} s"), button.help)
            }
            Control::Load(load) => {
                let range = scenario.rules.choices.range(load, scenario.ship(ship).class.range);
                (format!("{}, to {range:.0} m", button.label), button.help)
            }
            _ => (button.label.to_owned(), button.help),
        }
    }

    /// Says who would win a boarding, and whether it will begin.
    fn odds(&self, target: ShipId) -> String {
        let ship = self.planner.selected();
        let scenario = self.scenario();
        let state = self.player_view.snapshot();
        let [ours, theirs] = [ship, target].map(|id| state.men(id, scenario).round());
        let crews = format!("You have {ours} men, and she has {theirs}.");
        let Some(end) = state.prospect(ship, target, scenario) else { return crews };
        let winner = if end.winner == ship { "you" } else { "she" };
        let is_short = self.forecast().is_some_and(|forecast| !forecast.grapples(ship));
        let reach = if is_short { ", but no grapnel is thrown yet" } else { "" };
        format!("{crews} As you stand, {winner} would win{reach}.")
    }
}
