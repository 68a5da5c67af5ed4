//! What a page's worker is sent plays as the original does.

use crate::import::Shelf;
use crate::scenario::{Scenario, ShipId, TeamId};
use crate::scenes::{crowd, random_orders, shipped};
use crate::sim::{Course, Orders, Snapshot, Stage, Turn};
use crate::text::parcel::{pack, unpack};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Sent(#[serde(with = "crate::sim::portable::snapshot")] Snapshot);

#[test]
fn every_shipped_scenario_arrives_whole() {
    for (name, _) in Shelf::all_maps() {
        let game = shipped(name);
        let arrived: Scenario = unpack(&pack(game.scenario()));
        assert!(format!("{arrived:?}") == format!("{:?}", game.scenario()), "{name}");
    }
}

#[test]
fn a_worker_plays_a_crowded_fight_to_the_same_bits() {
    let (mut game, mut random) = crowd(1);
    let stage = Stage::new(unpack(&pack(game.scenario())));
    for _ in 0..6 {
        let orders = random_orders(&game, &mut random);
        let (Sent(start), sent): (Sent, Orders) =
            unpack(&pack(&(Sent(game.snapshot().clone()), &orders)));
        let log = game.advance(orders);
        assert_eq!(Turn::begin(&stage, &start, &sent).finish(), (log.end, log.events));
    }
}

#[test]
fn a_snapshot_arrives_with_its_open_orders_and_a_duellist_s_cut() {
    let mut snapshot = shipped("narrows").snapshot().clone();
    let mut orders = Orders::default();
    orders.set_course(ShipId(3), Course::Hold);
    snapshot.open.fix(TeamId(1), orders);
    snapshot.duellist = Some(TeamId(0));
    snapshot.ships[1].helm.later_stops.push(crate::geometry::Vec2::ONE);
    let Sent(arrived) = unpack(&pack(&Sent(snapshot.clone())));
    assert_eq!(arrived, snapshot);
}
