//! Two fleets drawn up to scale, one on each side of their map.

use crate::app::theme;
use crate::scenario::{Scenario, TeamId};
use egui::{Painter, Rect, Shape, vec2};

/// Each fleet has a column so many points wide, in which a ship of so many metres just fits.
const COLUMN: f32 = 62.0;
const LONG_SHIP: f32 = 50.0;
/// A ship's row is at most so many points high.
const ROW: f32 = 22.0;
/// No more of a fleet than this is drawn.
const MOST: usize = 16;

/// Paints the first two fleets at the sides of `room`, and gives the room that is left between them.
pub fn paint(painter: &Painter, room: Rect, scenario: &Scenario) -> Rect {
    painter.extend(hulls(room, scenario));
    room.shrink2(vec2(COLUMN + 4.0, 0.0))
}

/// The fleets face each other, each with its longest ship at the top.
fn hulls(room: Rect, scenario: &Scenario) -> Vec<Shape> {
    let classes = |team: TeamId| scenario.first_fleet(team).map(|id| &scenario.ship(id).class);
    let teams = || scenario.fleets().take(2);
    let rows = teams().map(|team| classes(team).count().min(MOST)).max().unwrap_or(1);
    let row = (room.height() / rows as f32).min(ROW);
    let mut scale = COLUMN / LONG_SHIP;
    for class in teams().flat_map(classes) {
        scale = scale.min(COLUMN / class.length).min(0.9 * row / class.beam);
    }

    let mut hulls = Vec::new();
    let sides = [(room.left_center(), 1.0), (room.right_center(), -1.0)];
    for (team, (edge, facing)) in teams().zip(sides) {
        let mut fleet: Vec<_> = classes(team).take(MOST).collect();
        fleet.sort_by(|a, b| b.length.total_cmp(&a.length));
        let middle = (fleet.len() as f32 - 1.0) / 2.0;
        for (place, class) in fleet.into_iter().enumerate() {
            let centre = edge + vec2(facing * COLUMN / 2.0, (place as f32 - middle) * row);
            let corners = class.hull().into_iter();
            let outline = corners.map(|at| centre + vec2(-at.y, at.x) * scale * facing).collect();
            let colour = theme::team(scenario, team);
            hulls.push(Shape::convex_polygon(outline, colour, (1.0, theme::INK)));
        }
    }
    hulls
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fleets::Opposition;
    use crate::fleets::{Odds, Setup};
    use crate::scenes::shipped;
    use crate::session::Matchup;

    #[test]
    fn the_picture_has_every_chosen_ship_at_her_size_and_those_that_the_odds_add() {
        let room = Rect::from_min_size(egui::Pos2::ZERO, vec2(310.0, 140.0));
        let setup = Setup { fleets: [vec![1, 0, 1, 0, 0, 0], Vec::new()], ..Setup::default() };
        let matchup = Matchup { setup, opposition: Opposition::Open(Odds::Fair) };
        let battle = matchup.prepare(&shipped("cyclades")).unwrap();
        let drawn: Vec<_> =
            hulls(room, battle.game.scenario()).iter().map(Shape::visual_bounding_rect).collect();
        let (ours, theirs): (Vec<Rect>, Vec<Rect>) =
            drawn.iter().partition(|hull| hull.right() < room.center().x);
        assert!(!battle.gained_ships().is_empty());
        assert_eq!((ours.len(), theirs.len()), (2, 2 + battle.gained_ships().len()));
        assert!(ours[0].width() > 1.3 * ours[1].width());
        assert!(drawn.iter().all(|hull| room.expand(1.0).contains_rect(*hull)));
    }
}
