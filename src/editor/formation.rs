//! Ships in a line: laying one, dressing one, and bringing one on ship by ship.

use super::item::Item;
use super::item_set::ItemSet;
use super::ship_names::ShipNames;
use crate::geometry::{Bounds, Heading, Vec2};
use crate::map::{MapFile, ShipEntry};

/// Ships in a new line lie so many of their lengths apart, from middle to middle.
const LENGTHS_APART: f32 = 1.5;
/// One drag lays at most so many ships.
const MOST_LAID: f32 = 40.0;
/// A line within so many degrees of its first ship's keel is a column.
const COLUMN_DEGREES: f32 = 35.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Ahead,
    Abreast,
}

/// Lays ships like one that is `length` metres long, from her to a point, and gives them with her.
/// A column heads the way that it lies, and any other line keeps her heading. It stops short of
/// the map's edge.
pub fn lay(map: &mut MapFile, first: usize, length: f32, to: Vec2) -> ItemSet {
    let way = to - map.ships[first].position;
    let along = way.normalize_or(Vec2::X);
    let ahead = along.dot(map.ships[first].heading.direction());
    if ahead.abs() > COLUMN_DEGREES.to_radians().cos() {
        let heading = Heading::along(along * ahead.signum()).rounded();
        ItemSet::of(Item::Ship(first)).head_each(map, heading);
    }
    let model = ShipEntry { orders: Vec::new(), captain: None, ..map.ships[first].clone() };
    let apart = (length * LENGTHS_APART).round();
    let already_there = map.ships.len();
    let mut spare_names = ShipNames::new(map);
    let room = Bounds::of_size(map.size).grown(-length / 2.0);
    for place in 1..=(way.length() / apart).round().clamp(1.0, MOST_LAID) as u8 {
        let position = (model.position + along * apart * f32::from(place)).round();
        if room.contains(position) {
            let id = spare_names.next_for(&model.team);
            map.ships.push(ShipEntry { id, position, ..model.clone() });
        }
    }
    (already_there..map.ships.len()).chain([first]).map(Item::Ship).collect()
}

/// The indices of the ships from the van to the rear, or of a line abreast from port to starboard.
pub fn in_order(map: &MapFile, ships: &ItemSet) -> Vec<usize> {
    let ahead = ships.heading(map).unwrap_or_default().direction();
    let sorted_along = |way: Vec2| {
        let reach = |index: &usize| map.ships[*index].position.dot(way);
        let mut order: Vec<_> = ships.ships().collect();
        order.sort_by(|a, b| reach(a).total_cmp(&reach(b)));
        let span = order.last().map_or(0.0, reach) - order.first().map_or(0.0, reach);
        (span, order)
    };
    let (length, column) = sorted_along(-ahead);
    let (width, rank) = sorted_along(ahead.perp());
    if length >= width { column } else { rank }
}

/// The mean metres from each ship to the next.
pub fn spacing(map: &MapFile, ships: &ItemSet) -> f32 {
    let places: Vec<_> = in_order(map, ships).iter().map(|&at| map.ships[at].position).collect();
    let length: f32 = places.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    length / (places.len().max(2) - 1) as f32
}

/// Opens or closes a formation about its first ship, until its [`spacing`] is so many metres.
pub fn space_out(map: &mut MapFile, ships: &ItemSet, metres: f32) {
    let order = in_order(map, ships);
    let factor = metres / spacing(map, ships).max(1.0);
    let Some(van) = order.first().map(|&index| map.ships[index].position) else { return };
    for index in order {
        move_ship(map, index, van + (map.ships[index].position - van) * factor);
    }
}

/// Opens a formation that is too close for ships of `length` metres.
pub fn make_room(map: &mut MapFile, ships: &ItemSet, length: f32) {
    /// A ship and her bowsprit take so many of her lengths.
    const LEAST_LENGTHS: f32 = 1.15;
    if spacing(map, ships) < length * LEAST_LENGTHS {
        space_out(map, ships, (length * LENGTHS_APART).round());
    }
}

/// Puts the ships on one heading, evenly along a straight line through their centre.
pub fn line_up(map: &mut MapFile, ships: &ItemSet, line: Line, metres_apart: f32) {
    let order = in_order(map, ships);
    let Some(heading) = order.first().map(|&index| map.ships[index].heading) else { return };
    let Some(centre) = ships.centre(map) else { return };
    let way = match line {
        Line::Ahead => -heading.direction(),
        Line::Abreast => heading.direction().perp(),
    };
    ships.head_each(map, heading);
    let middle = (order.len() - 1) as f32 / 2.0;
    for (place, index) in order.into_iter().enumerate() {
        move_ship(map, index, centre + way * metres_apart * (place as f32 - middle));
    }
}

/// When a line's ships enter the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    pub first_turn: u32,
    /// Each ship comes so many turns after the one ahead of her.
    pub turns_apart: u32,
}

impl Arrival {
    /// Ships come together in turn 3. The player's whole fleet comes one by one from the first turn,
    /// so that she has a ship to command.
    pub fn usual(map: &MapFile, ships: &ItemSet) -> Self {
        let [player, _] = map.sides();
        let mut own = map.ships_of(&player).peekable();
        if own.peek().is_some() && own.all(|index| ships.contains(Item::Ship(index))) {
            Self { first_turn: 1, turns_apart: 1 }
        } else {
            Self { first_turn: 3, turns_apart: 0 }
        }
    }

    /// It goes by the first two ships, and is `None` if the first is there from the start.
    pub fn of(map: &MapFile, ships: &ItemSet) -> Option<Self> {
        let mut turns = in_order(map, ships).into_iter().map(|index| map.ships[index].arrives);
        let first_turn = turns.next()??;
        let turns_apart = turns.next().flatten().map_or(0, |next| next.saturating_sub(first_turn));
        Some(Self { first_turn, turns_apart })
    }

    /// No ship comes later than the map's last turn.
    pub fn give(self, map: &mut MapFile, ships: &ItemSet) {
        let mut turn = self.first_turn;
        for index in in_order(map, ships) {
            map.ships[index].arrives = Some(turn.min(map.turn_limit));
            turn = turn.saturating_add(self.turns_apart);
        }
    }
}

fn move_ship(map: &mut MapFile, index: usize, to: Vec2) {
    let by = to - map.ships[index].position;
    ItemSet::of(Item::Ship(index)).shift(map, by);
}
