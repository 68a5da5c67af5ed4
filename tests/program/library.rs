//! The library, as someone who writes a bot uses it.

use dead_reckoning::{GoalInfo, Match, Orders};
use serde_json::json;

#[test]
fn the_state_has_the_ships_land_wind_and_goal_as_they_are_now() {
    let ship = |id, team, x| json!({"id": id, "team": team, "class": "gig", "position": [x, 100]});
    let map = json!({
        "size": [900, 400], "wind": {"from_deg": 270, "speed": 5},
        "classes": {"gig": {"from": "sloop", "guns": 2, "kegs": 3}},
        "goal": {"kind": "hold", "center": [100, 100], "radius": 60, "turns": 4},
        "islands": [{"outline": [[400, 300], [450, 300], [450, 350]]}],
        "ships": [ship("tern", "red", 100), ship("kite", "blue", 800)],
    });
    let mut game = Match::from_json(&map.to_string()).unwrap();
    let start = game.state();
    assert_eq!((start.size, start.wind.from_deg, start.wind.speed), ([900.0, 400.0], 270.0, 5.0));
    assert!(start.land.len() == 1 && start.land[0].outline.contains(&[450.0, 350.0]));
    assert_eq!(
        (start.ships["kite"].now.position, start.ships["kite"].class.guns),
        ([800.0, 100.0], 2)
    );

    let mut turn = game.advance(&Orders::new().steer("tern", 45.0).drop_keg("tern")).unwrap();
    let state = game.state();
    let tern = turn.ships.get_mut("tern").unwrap();
    tern.path.clear();
    assert_eq!((&state.ships["tern"].now, state.ships["tern"].kegs), (&*tern, 2));
    assert_eq!((state.bodies.len(), &state.bodies), (1, &turn.bodies));
    let Some(GoalInfo::Hold { turns_left, .. }) = state.goal else { panic!("{state:?}") };
    assert_eq!((turns_left["red"], turns_left["blue"]), (3, 4));
}
