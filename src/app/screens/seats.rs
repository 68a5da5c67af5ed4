//! Choosing a side of a map that has a briefing, or hot seat.

use crate::app::widgets::Button;
use crate::game::Seating;
use crate::scenario::Scenario;
use egui::Ui;

/// A row has room for so many sides.
const MOST_SIDES: usize = 4;

/// Shows a row of the seats that can be taken, and gives any other that is chosen.
pub fn show(ui: &mut Ui, scenario: &Scenario, taken: Seating) -> Option<Seating> {
    let mut seats: Vec<_> = scenario.fleets().take(MOST_SIDES).map(Seating::Side).collect();
    seats.push(Seating::HotSeat);
    let mut chosen = None;
    ui.columns(seats.len(), |columns| {
        for (ui, &seating) in columns.iter_mut().zip(&seats) {
            let name = match seating {
                Seating::Side(side) => format!("Play {}", scenario.teams[side.0]),
                Seating::HotSeat => "Hot seat".to_owned(),
            };
            let help = match seating {
                Seating::AS_WRITTEN => "Play the mission as it was written, for its stars.",
                Seating::Side(_) => "The computer takes the first side. It earns no stars.",
                Seating::HotSeat => "A friend takes turns with you here. It earns no stars.",
            };
            if Button::small(&name).lit(seating == taken).help(help).show(ui) && seating != taken {
                chosen = Some(seating);
            }
        }
    });
    chosen
}
