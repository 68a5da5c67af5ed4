//! The orders that a map writes for its ships, and what it is told of its mistakes.

use super::*;
use crate::ai::ComputerPlayers;
use crate::rules::{Load, Sail};
use crate::text::Warnings;

/// The staged mission with some keys of one ship changed.
fn changed(index: usize, changes: Value) -> Value {
    let mut map = staged();
    map["ships"][index] = with(map["ships"][index].clone(), changes);
    map
}

#[test]
fn a_steady_opponent_gives_each_in_its_turn_whether_open_or_sealed() {
    let ends = [true, false].map(|is_open| {
        let mut game = game(staged());
        let computer = ComputerPlayers::usual(game.scenario());
        game.computer = Some(if is_open { computer.opened() } else { computer });
        let logs: Vec<_> = (0..5).map(|_| game.play_against_computer(Orders::default())).collect();
        let east = Some(Course::Steer(Heading::from_degrees(90.0)));
        let second = logs[1].end.ship(SECOND);
        assert_eq!((&second.helm.course, second.load), (&east, Load::Chain));
        let lobs =
            |log| count(std::slice::from_ref(log), |what| matches!(what, EventKind::Lobbed { .. }));
        assert_eq!(logs.iter().map(lobs).collect::<Vec<_>>(), [0, 0, 1, 0, 0]);
        assert_eq!(condition(&game, SECOND).sail, Sail::Full);
        assert!(condition(&game, ShipId(2)).moored);
        let north_east = Some(Course::Steer(Heading::from_degrees(45.0)));
        assert_eq!(logs[1].end.ship(ShipId(3)).helm.course, north_east);
        game.latest().hash
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn each_mistake_is_an_error_at_its_own_line() {
    let orders = |entry: Value| changed(2, json!({"orders": [{}, entry]}));
    let rope = json!({"joints": [{"kind": "rope", "between": ["a", "d"]}]});
    let aim = |aim: Value| with(staged(), json!({"second_aim": aim}));
    for (map, line, words) in [
        (
            orders(json!({"mortar": [1, 1]})),
            "\"mortar\"",
            "\"c\": turn 2: her class, \"brig\", has no mortar",
        ),
        (orders(json!({"target": "nobody"})), "nobody", "unknown ship or fort \"nobody\""),
        (orders(json!({"grapple": "b"})), "grapple", "who is on her own side"),
        (orders(json!({"sail_to": [1e6, 0]})), "sail_to", "past the limit"),
        (orders(json!({"steer": 1, "hold_course": true})), "{", "give only one of"),
        (changed(3, json!({"arrives": 0})), "arrives", "is 0, but must be from 1 to 60"),
        (changed(3, json!({"arrives": 61})), "arrives", "is 61, but must be from 1 to 60"),
        (with(staged(), rope), "{", "cannot hold a ship that has \"arrives\""),
        (aim(json!({"kind": "capture"})), "second_aim", "the second aim: \"ship\" is missing"),
        (aim(json!({"kind": "wreck", "ship": "a"})), "\"ship\"", "name an enemy"),
        (aim(json!({"kind": "protect", "ship": "b"})), "\"ship\"", "is not on the first team"),
    ] {
        let text = format!("{map:#}");
        let Err(error) = load(&text, &mut Warnings::default()) else { panic!("{words}") };
        let error = error.to_string();
        let number: usize = error.split(':').nth(1).unwrap().parse().unwrap();
        assert!(error.contains(words), "{error}");
        assert!(text.lines().nth(number - 1).unwrap().contains(line), "{error}");
    }
}

#[test]
fn a_key_that_will_do_nothing_gets_a_warning() {
    for (map, words) in [
        (changed(0, json!({"orders": [{}]})), "nobody gives"),
        (with(staged(), json!({"mission": {"id": "m", "par": 1}})), "nobody gives"),
        (changed(3, json!({"orders": [{"steer": 1}]})), "she arrives in turn 2"),
        (changed(2, json!({"under_way": true})), "do nothing"),
        (changed(2, json!({"orders": [{"stear": 1}]})), "did you mean \"steer\""),
    ] {
        let mut warnings = Warnings::default();
        load(&map.to_string(), &mut warnings).unwrap();
        let warning = warnings.into_vec()[0].to_string();
        assert!(warning.contains(words), "{warning}");
    }
}
