//! Oars, bow guns and mortars, on the shipped classes and on a map's own.

use super::*;

#[test]
fn oars_drive_her_dead_into_the_wind_and_in_a_calm() {
    let speed = |class: &str, wind: f32| {
        let mut game = game(json!({
            "wind": {"from_deg": 0, "speed": wind},
            "classes": {"galley": {"from": "sloop", "oars": 12}},
            "ships": [ship("a", class, [500.0, 1500.0], 0.0, 0.0)],
        }));
        play(&mut game, steer(0.0), 4);
        motion(&game).velocity.length()
    };
    for wind in [0.0, 8.0] {
        assert!(
            speed("gunboat", wind) > 10.5
                && speed("galley", wind) > 11.5
                && speed("sloop", wind) < 8.5,
            "{wind}"
        );
    }
}

#[test]
fn a_gunboat_fires_over_her_bow_and_not_abeam() {
    let hurts = |class, heading| {
        let mut game = game(
            json!({"ships": [ship("a", class, [500.0, 500.0], heading, 0.0), enemy("b", "brig", [500.0, 380.0], 90.0, 0.0)]}),
        );
        play(&mut game, at_will(), 1);
        condition(&game, SECOND).hull_lost > 0.0
    };
    assert_eq!(
        [hurts("gunboat", 0.0), hurts("gunboat", 90.0), hurts("sloop", 0.0)],
        [true, false, false]
    );
}

fn behind_a_hill(class: &str) -> Game {
    game(json!({
        "classes": {"bomb": {"from": "frigate", "mortar": {"damage": 20, "radius": 10, "min_range": 50, "range": 400, "reload": 3}}},
        "islands": [{"outline": rectangle([560.0, 300.0], [700.0, 700.0])}],
        "ships": [ship("a", class, [500.0, 500.0], 0.0, 0.0), enemy("b", "sloop", [740.0, 500.0], 0.0, 0.0)],
    }))
}

#[test]
fn a_shell_flies_over_land_in_plain_view_and_falls_in_the_next_turn() {
    for class in ["ketch", "bomb"] {
        let mut game = behind_a_hill(class);
        let mark = vec2(740.0, 500.0);
        play(&mut game, ordering(&[Order::Mortar(mark)]), 1);
        let seen = game.snapshot().seen_by(TeamId(1), game.scenario());
        assert_eq!((seen.shells[0].to, condition(&game, SECOND).hull_lost), (mark, 0.0));
        let logs = play(&mut game, Orders::default(), 3);
        assert!(logs[0].end.ship(SECOND).condition.hull_lost > 0.15, "{class}");
        assert_eq!(
            count(&logs, |what| matches!(what, EventKind::Burst { .. } | EventKind::Lobbed { .. })),
            1
        );
    }
}

#[test]
fn a_shell_goes_no_further_than_its_range_and_waits_for_the_mortar_to_load() {
    let mut game = behind_a_hill("ketch");
    let lob = |game: &mut Game, orders| {
        play(game, orders, 1)[0]
            .tracks
            .shells
            .iter()
            .find(|shell| shell.flown == 0)
            .map(|shell| shell.to)
    };
    assert_eq!(
        lob(&mut game, ordering(&[Order::Mortar(vec2(500.0, 1500.0))])),
        Some(vec2(500.0, 745.0))
    );
    assert_eq!(lob(&mut game, ordering(&[Order::Mortar(vec2(400.0, 500.0))])), None);
    assert_eq!(lob(&mut game, Orders::default()), None);
    assert_eq!(lob(&mut game, Orders::default()), Some(vec2(400.0, 500.0)));
}
