//! The keys that the editor has no controls for follow its edits.

use super::{Item, Mirror};
use crate::geometry::{Heading, vec2};
use crate::map::{FireEntry, MapFile};
use crate::scenario::TeamId;
use crate::scenes::{game, staged};

fn map() -> MapFile {
    serde_json::from_value(staged()).unwrap()
}

#[test]
fn a_new_name_is_followed_by_written_orders_and_the_second_aim() {
    let mut map = map();
    assert!(Item::Ship(0).rename(&mut map, "tern"));
    assert_eq!(map.ships[1].orders[0].target.as_deref(), Some("tern"));
    assert_eq!(map.second_aim.unwrap().ship.as_deref(), Some("tern"));
}

#[test]
fn a_mirror_image_has_her_orders_reflected_and_keeps_her_mooring_and_her_arrival() {
    let mut map = map();
    Mirror::West.apply(&mut map);
    let [a, b, c, d] = &map.ships[4..] else { panic!("each ship has one twin") };
    assert_eq!(b.orders[0].steer, Some(Heading::from_degrees(270.0)));
    assert_eq!(b.orders[0].target.as_ref(), Some(&a.id));
    assert_eq!(b.orders[2].fire, Some(FireEntry::At(vec2(1700.0, 500.0))));
    assert_eq!(b.orders[3].via, [vec2(1580.0, 200.0)]);
    assert_eq!((c.anchored, d.arrives), (true, Some(2)));
}

#[test]
fn a_new_fleet_keeps_moorings_and_arrivals_and_the_second_aim_while_its_ship_is_there() {
    let mut staged = staged();
    staged["second_aim"] = serde_json::json!({"kind": "wreck", "ship": "d"});
    let game = game(staged);
    let three = game.scenario().with_fleet(TeamId(1), &["sloop"; 3]).unwrap();
    assert_eq!((three.ships[2].anchored, three.ships[3].arrives), (true, Some(2)));
    assert!(three.second_aim.is_some());
    assert!(game.scenario().with_fleet(TeamId(1), &["sloop"]).unwrap().second_aim.is_none());
}
