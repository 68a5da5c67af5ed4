//! Each habit of a named captain, against the same ship with none.

use super::tests::is_grounding;
use super::{ComputerPlayers, Level};
use crate::game::Game;
use crate::scenario::{ShipId, TeamId, Thing};
use crate::scenes::*;
use crate::sim::{EventKind, Line, Orders, Wound};
use serde_json::{Value, json};

/// The captain's ship is the first of every scene.
const HERS: ShipId = FIRST;

/// What has come of some turns.
struct Watched {
    game: Game,
    events: Vec<EventKind>,
}

impl Watched {
    fn distance_to(&self, other: ShipId) -> f32 {
        let [hers, theirs] = [HERS, other].map(|id| self.game.snapshot().ship(id).motion.position);
        hers.distance(theirs)
    }

    fn has(&self, is_it: impl Fn(&EventKind) -> bool) -> bool {
        self.events.iter().any(is_it)
    }
}

/// An enemy who lies still, has no guns and cannot be sunk or taken in a few turns.
fn hulk(id: &str, position: [f32; 2], heading: f32) -> Value {
    with(ship(id, "hulk", position, heading, 0.0), json!({"team": "blue"}))
}

/// A sloop sails north from (500, 620) among these ships.
fn scene(habit: Option<&str>, others: &[Value], more: &Value) -> Game {
    let mut hers = ship("a", "sloop", [500.0, 620.0], 0.0, 14.0);
    if let Some(habit) = habit {
        hers["captain"] = json!({"name": "Captain Varga", "habit": habit});
    }
    let map = json!({
        "wind": {"from_deg": 200},
        "goal": {"kind": "survive", "team": "blue", "turns": 60},
        "classes": {"hulk": {"from": "brig", "guns": 0, "strength": 900, "crew": 500}},
        "ships": ([&[hers], others].concat()),
    });
    game(with(map, more.clone()))
}

/// Plays the scene with the habit and without, under a captain of each level, open or sealed.
fn compare(
    habit: &str,
    others: &[Value],
    more: &Value,
    turns: usize,
    check: impl Fn(&Watched, &Watched) -> bool,
) {
    let captain = |level| ComputerPlayers::one(TeamId(0), level, 0);
    for computer in
        [captain(Level::Easy).opened(), captain(Level::Normal), captain(Level::Hard).opened()]
    {
        let [named, plain] = [Some(habit), None].map(|habit| {
            let mut game = Game { computer: Some(computer.clone()), ..scene(habit, others, more) };
            let logs = (0..turns).map(|_| game.play_against_computer(Orders::default()));
            let events = logs.flat_map(|log| log.events).map(|event| event.what).collect();
            Watched { game, events }
        });
        let ends = [&named, &plain].map(|it| it.game.snapshot().ship(HERS).motion.position);
        assert!(check(&named, &plain), "{computer:?} ends at {ends:?}");
    }
}

#[test]
fn one_who_rams_runs_into_the_nearest_enemy() {
    let rams = |event: &EventKind| {
        matches!(*event, EventKind::Collision { between, speed, .. }
            if between.contains(&Thing::Ship(SECOND)) && speed > 8.0)
    };
    let others = [hulk("b", [540.0, 510.0], 90.0), hulk("c", [300.0, 400.0], 0.0)];
    compare("rams", &others, &json!({}), 3, |named, plain| named.has(rams) && !plain.has(rams));
}

#[test]
fn one_who_rams_can_be_led_on_to_a_rock() {
    let rock = json!({"islands": [{"outline": rectangle([485.0, 520.0], [515.0, 535.0])}]});
    compare("rams", &[hulk("b", [500.0, 490.0], 90.0)], &rock, 3, |named, plain| {
        named.has(is_grounding) && !plain.has(is_grounding)
    });
}

#[test]
fn one_who_rams_sails_round_land_to_an_enemy_who_is_far_off() {
    let isle = json!({"islands": [{"outline": rectangle([440.0, 440.0], [560.0, 500.0])}]});
    compare("rams", &[hulk("b", [500.0, 250.0], 90.0)], &isle, 9, |named, _| {
        !named.has(is_grounding) && named.distance_to(SECOND) < 150.0
    });
}

#[test]
fn one_who_boards_grapples_even_a_far_larger_crew() {
    let grapples = |event: &EventKind| matches!(event, EventKind::Grapple { line: Line::Fast, .. });
    compare("boards", &[hulk("b", [540.0, 510.0], 0.0)], &json!({}), 3, |named, plain| {
        named.has(grapples) && !plain.has(grapples)
    });
}

#[test]
fn one_who_stands_off_opens_the_range_and_still_fires() {
    let fires = |event: &EventKind| matches!(event, EventKind::Fire { .. });
    compare("stands_off", &[hulk("b", [560.0, 580.0], 0.0)], &json!({}), 4, |named, plain| {
        let distance = named.distance_to(SECOND);
        distance > 105.0 && distance > plain.distance_to(SECOND) + 15.0 && named.has(fires)
    });
}

/// She may have spent her broadside on the way round, and is then astern with no rake to show.
#[test]
fn one_who_rakes_gets_astern_of_her_enemy() {
    let metres_astern = |watched: &Watched| {
        let [hers, theirs] = [HERS, SECOND].map(|id| watched.game.snapshot().ship(id).motion);
        let place = theirs.pose().to_local(hers.position);
        place.y - place.x.abs()
    };
    let rakes = |watched: &Watched| {
        let is_a_rake =
            |event: &&_| matches!(event, EventKind::Hit { wound: Wound::SternRake, .. });
        watched.events.iter().filter(is_a_rake).count()
    };
    let others = [hulk("b", [540.0, 490.0], 150.0)];
    compare("rakes", &others, &json!({}), 4, |named, plain| {
        rakes(named) > rakes(plain) || metres_astern(named) > metres_astern(plain).max(0.0)
    });
}

#[test]
fn one_who_hunts_the_weakest_passes_a_nearer_enemy_by() {
    let weak = with(hulk("c", [320.0, 470.0], 0.0), json!({"hull": 80}));
    let others = [hulk("b", [580.0, 530.0], 0.0), weak];
    compare("hunts_the_weakest", &others, &json!({}), 4, |named, plain| {
        named.distance_to(ShipId(2)) + 50.0 < plain.distance_to(ShipId(2))
    });
}

#[test]
fn one_who_hunts_the_leader_passes_a_nearer_and_weaker_enemy_by() {
    let weak = with(hulk("c", [580.0, 530.0], 0.0), json!({"hull": 80}));
    let others = [hulk("b", [320.0, 470.0], 0.0), weak];
    compare("hunts_the_leader", &others, &json!({}), 4, |named, plain| {
        named.distance_to(SECOND) + 50.0 < plain.distance_to(SECOND)
    });
}

#[test]
fn a_prize_is_sailed_as_if_she_had_never_had_a_named_captain() {
    let orders = [Some("rams"), None].map(|habit| {
        let others = [hulk("b", [900.0, 900.0], 0.0), ship("c", "brig", [540.0, 510.0], 90.0, 0.0)];
        let mut known = scene(habit, &others, &json!({})).recent_turns();
        known.states[0].ships[HERS.0].condition.prize_of = Some(TeamId(1));
        ComputerPlayers::one(TeamId(1), Level::Normal, 0).orders(&known)
    });
    assert!(orders[0].course(HERS).is_some());
    assert_eq!(orders[0], orders[1]);
}
