//! What an enemy has fixed in the open: signs on her path, and words on her card.
//! Her paths, shells, kegs and anchors are drawn with everyone else's.

use super::view::BattleView;
use crate::app::draw::labels::Labels;
use crate::app::draw::{Pen, marks};
use crate::planning::Control;
use crate::predict::{FixedTurn, Forecast};
use crate::report::foretelling;
use crate::scenario::ShipId;
use crate::sim::{Order, Tick};

/// Signs that stand in a row are this many points apart.
const SIGN_PITCH: f32 = 22.0;

impl BattleView<'_> {
    /// Draws the points that an open enemy in focus aims at, and a sign for each change of shot or sail.
    pub fn draw_fixed_orders(&self, pen: &Pen<'_>, labels: &mut Labels, forecast: &Forecast) {
        let Some(id) = self.focus().ship().filter(|&id| !self.planner.is_ours(id)) else { return };
        let colour = self.colour(id);
        let fixed = forecast.fixed_turns(id, pen.scenario);
        for (index, (turn, log)) in fixed.iter().zip(forecast.turns()).enumerate() {
            let Some(turn) = turn else { continue };
            if let Some(point) = turn.aim() {
                marks::sight(pen, pen.at(point), colour);
            }
            let mut at = pen.at(log.tracks.pose(id, Tick::LAST).position);
            for control in signs(id, turn, index == 0, forecast) {
                marks::order_sign(pen, at, control, colour, index > 0);
                labels.layout.avoid([at], 80.0);
                at.x += SIGN_PITCH;
            }
        }
    }

    /// Gives a line for each turn that an open enemy has fixed.
    pub fn fixed_orders_in_words(&self, id: ShipId) -> Vec<String> {
        let Some(forecast) = self.forecast() else { return Vec::new() };
        let [coming, next] = forecast.fixed_turns(id, self.scenario());
        let mut lines = Vec::new();
        if let Some(turn) = coming {
            let ship = self.player_view.snapshot().ship(id);
            let words = foretelling::fixed_turn(&turn, ship, true, self.scenario());
            lines.push(format!("This turn she {words}."));
        }
        if let Some(turn) = next {
            let ship = forecast.first().end.ship(id);
            let words = foretelling::fixed_turn(&turn, ship, false, self.scenario());
            lines.push(format!("Next turn she {words}."));
        }
        lines
    }
}

/// The controls whose icons stand for what she does in a turn, and which nothing else shows.
fn signs(id: ShipId, turn: &FixedTurn, is_coming_turn: bool, forecast: &Forecast) -> Vec<Control> {
    let mut signs = Vec::new();
    for order in turn.in_force() {
        let is_new = turn.changes.contains(order);
        match *order {
            Order::Load(load) if is_new => signs.push(Control::Load(load)),
            Order::Sail(sail) if is_new => signs.push(Control::Sail(sail)),
            // A line that is thrown has its own mark.
            Order::Grapple(Some(_)) if (is_new || is_coming_turn) && !forecast.grapples(id) => {
                signs.push(Control::Board);
            }
            _ => {}
        }
    }
    signs
}
