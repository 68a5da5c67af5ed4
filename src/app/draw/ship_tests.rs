//! How ships look, suffer and die.

use super::boarding::Fight;
use super::brush::Brush;
use super::flag::Colours;
use super::portrait::Portrait;
use super::sail::Sailcloth;
use super::silhouette::{self, Canvas};
use super::{AFTERMATH, Pen, Playing, RenderState, armament};
use crate::app::camera::Camera;
use crate::app::clock::AnimationClock;
use crate::game::Game;
use crate::geometry::{Vec2, outline, vec2};
use crate::rules::Load;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::{self, CLASSES, FIRST, SECOND, with};
use crate::sim::{Event, EventKind, Fire, Order, Orders, Side, Tick, TurnLog};
use egui::epaint::Primitive;
use egui::{Color32, Mesh, Pos2, Rect};
use serde_json::{Value, json};

const MIDDLE: Vec2 = vec2(500.0, 500.0);
const TURN: f32 = 3.0;
const LIVELY: AnimationClock = AnimationClock { seconds: 0.0, reduced: false, low_quality: false };

/// Some turns of a game, to be seen at any second since it began.
struct Scene {
    game: Game,
    logs: Vec<TurnLog>,
}

impl Scene {
    fn new(ships: &[Value], orders: &[(ShipId, Order)], turns: usize) -> Self {
        let mut game = scenes::game(json!({"ships": ships}));
        let mut given = Orders::default();
        for (id, order) in orders {
            given.give(*id, order.clone());
        }
        let logs = scenes::play(&mut game, given, turns);
        Self { game, logs }
    }

    /// A two-decker fires to starboard on a frigate in this state, who holds her fire.
    fn broadside(load: Load, state: Value) -> Self {
        let ours = scenes::ship("a", "two-decker", [490.0, 470.0], 90.0, 0.0);
        let theirs = with(blue("b", "frigate", [490.0, 540.0]), state);
        let orders = [(FIRST, Order::Load(load)), (SECOND, Order::Fire(Fire::Hold))];
        Self::new(&[ours, theirs, blue("c", "frigate", [1900.0, 1900.0])], &orders, 3)
    }

    /// A frigate boards a brig.
    fn boarding() -> Self {
        let ours = scenes::ship("a", "frigate", [490.0, 490.0], 90.0, 0.0);
        let ships =
            [ours, blue("b", "brig", [490.0, 510.0]), blue("c", "frigate", [1900.0, 1900.0])];
        let hold = Order::Fire(Fire::Hold);
        let orders = [(FIRST, hold.clone()), (SECOND, hold), (FIRST, Order::Grapple(Some(SECOND)))];
        Self::new(&ships, &orders, 5)
    }

    fn in_turn(&self, turn: usize, seconds: f32) -> RenderState<'_> {
        RenderState {
            scenario: self.game.scenario(),
            start: &self.game.after(turn).snapshot,
            playing: self.logs.get(turn).map(|log| Playing::of(log, seconds)),
            before: turn.checked_sub(1).map(|last| Playing::of(&self.logs[last], TURN + seconds)),
        }
    }

    fn at(&self, seconds: f32) -> RenderState<'_> {
        self.in_turn((seconds / TURN) as usize, seconds % TURN)
    }

    /// The sea has stood still for so many seconds since so many turns were played.
    fn waiting(&self, turns: usize, seconds: f32) -> RenderState<'_> {
        RenderState { playing: None, ..self.in_turn(turns, seconds) }
    }

    fn portrait(&self, id: ShipId, seconds: f32) -> Portrait<'_> {
        let moment = self.at(seconds);
        Portrait::moving(&moment, moment.ship_view(id))
    }

    /// The second at which this first happens.
    fn when(&self, happens: impl Fn(EventKind) -> bool) -> f32 {
        let in_turn =
            |log: &TurnLog| Some(log.events.iter().find(|event| happens(event.what))?.tick);
        let mut turns = self.logs.iter().enumerate();
        turns.find_map(|(turn, log)| Some(in_turn(log)?.after_turns(turn).seconds())).unwrap()
    }
}

fn blue(id: &str, class: &str, place: [f32; 2]) -> Value {
    with(scenes::ship(id, class, place, 90.0, 0.0), json!({"team": "blue"}))
}

/// The triangles that a drawing comes to, in a view of the middle of the scene.
fn paint(
    moment: &RenderState<'_>,
    zoom: f32,
    clock: AnimationClock,
    mut draw: impl FnMut(&Pen<'_>),
) -> Mesh {
    let mut camera = Camera::new(moment.scenario.map.size, MIDDLE, zoom).under_panels();
    camera.set_viewport(Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0)));
    camera.look_at(MIDDLE);
    let egui = egui::Context::default();
    clock.set(&egui);
    let input = egui::RawInput::default();
    let mut output = egui.run_ui(input, |ui| draw(&Pen::new(ui, &camera, moment)));
    output.textures_delta.clear();
    let mut whole = Mesh::default();
    for clipped in egui.tessellate(output.shapes, 1.0) {
        if let Primitive::Mesh(mesh) = clipped.primitive {
            whole.append(Mesh { texture_id: whole.texture_id, ..mesh });
        }
    }
    whole
}

fn figures(moment: &RenderState<'_>, clock: AnimationClock) -> Mesh {
    paint(moment, 2.0, clock, |pen| moment.draw_figures(pen))
}

/// How much more blue than red the bluest point of a picture is.
fn blueness(mesh: &Mesh) -> u8 {
    let blueness = |colour: Color32| colour.b().saturating_sub(colour.r());
    mesh.vertices.iter().map(|vertex| blueness(vertex.color)).max().unwrap()
}

fn are_all_different<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(index, item)| !items[..index].contains(item))
}

#[test]
fn each_class_has_a_rig_or_decks_of_her_own_and_so_has_a_class_of_a_map() {
    let ships: Vec<_> = (0_u8..)
        .zip(CLASSES.into_iter().chain(["schooner"]))
        .map(|(index, class)| blue(class, class, [500.0, 100.0 + 50.0 * f32::from(index)]))
        .collect();
    let classes = json!({"schooner": {"from": "sloop", "masts": 2}});
    let game = scenes::game(json!({"ships": ships, "classes": classes}));
    let shape = |id| {
        let class = &game.scenario().ship(id).class;
        let rig: Vec<_> = silhouette::masts(class).iter().map(|mast| mast.canvas).collect();
        (rig, silhouette::has_two_decks(class))
    };
    let shapes: Vec<_> = game.scenario().ship_ids().map(shape).collect();
    assert!(are_all_different(&shapes), "{shapes:?}");
    assert_eq!(shapes[CLASSES.len()], (vec![Canvas::Gaff; 2], false));
}

#[test]
fn a_ship_and_her_wreck_are_drawn_with_the_outline_that_collides() {
    let scene = Scene::broadside(Load::Round, json!({"hull": 5}));
    let moment = scene.waiting(2, AFTERMATH);
    assert!(moment.ship_view(SECOND).condition.is_wrecked());
    for id in [FIRST, SECOND] {
        let mut corners = Vec::new();
        let mesh = paint(&moment, 4.0, LIVELY, |pen| {
            moment.draw_ship(pen, id);
            let hull = pen.scenario.ship(id).class.hull();
            corners = hull.iter().map(|&at| pen.at(moment.pose(id).to_map(at))).collect();
        });
        for corner in corners {
            assert!(mesh.vertices.iter().any(|vertex| vertex.pos.distance(corner) < 1.0));
        }
    }
}

#[test]
fn teams_of_one_colour_would_still_differ_by_their_sails() {
    let scene = Scene::new(&[blue("a", "brig", [500.0, 500.0])], &[], 0);
    let moment = scene.at(0.0);
    let spar = [vec2(-8.0, 0.0), vec2(8.0, 0.0)];
    let sail = Sailcloth { spar, belly: vec2(0.0, -4.0), squareness: 0.5, torn: 0.0, seed: 0.0 };
    let dyed = |team| {
        let colours = Colours { team: Some(TeamId(team)), hull: Color32::RED, dye: Color32::RED };
        paint(&moment, 2.0, LIVELY, |pen| sail.draw(Brush::new(pen, moment.pose(FIRST)), colours))
    };
    assert!(are_all_different(&[0, 1, 2, 3, 4, 5].map(dyed)));
}

#[test]
fn a_ship_heels_away_from_her_broadside_as_her_guns_recoil_from_bow_to_stern() {
    let scene = Scene::broadside(Load::Round, json!({}));
    let fired = scene.when(|what| matches!(what, EventKind::Fire { side: Side::Starboard, .. }));
    let firing = scene.portrait(FIRST, fired + 0.2);
    let [bow, stern] = [0.1, 0.9].map(|place| armament::run_out(&firing, Side::Starboard, place));
    assert_eq!([bow, stern, armament::run_out(&firing, Side::Port, 0.1)], [0.0, 1.0, 1.0]);
    assert!(firing.lean.x < -0.2, "{}", firing.lean);
    assert_eq!(scene.portrait(FIRST, fired + AFTERMATH).lean, Vec2::ZERO);
}

#[test]
fn shot_rocks_a_ship_away_and_scars_the_side_that_it_struck() {
    let scene = Scene::broadside(Load::Round, json!({}));
    let struck = scene.when(|what| matches!(what, EventKind::Hit { .. }));
    let hit = scene.portrait(SECOND, struck + 0.2);
    assert!(hit.lean.x > 0.05, "{}", hit.lean);
    assert!(!hit.fresh_holes.is_empty() && hit.fresh_holes.iter().all(|(at, _)| at.x < 0.0));
    let scars: Vec<_> = armament::lost_guns(&scene.portrait(SECOND, 2.0 * TURN)).collect();
    assert!(!scars.is_empty() && scars.iter().all(|at| at.x < 0.0), "{scars:?}");
}

#[test]
fn a_ship_that_has_come_to_rest_looks_as_she_does_in_a_game_that_was_loaded() {
    let torn = Scene::broadside(Load::Chain, json!({"rigging": 72}));
    let sunk = Scene::broadside(Load::Round, json!({"hull": 5}));
    for scene in [torn, sunk, Scene::boarding()] {
        for turns in 1..=scene.logs.len() {
            let rested = scene.waiting(turns, AFTERMATH);
            let loaded = RenderState { before: None, ..rested };
            assert!(figures(&rested, LIVELY) == figures(&loaded, LIVELY), "after turn {turns}");
        }
    }
}

#[test]
fn a_mast_goes_on_falling_after_its_turn_and_falls_only_once() {
    let scene = Scene::broadside(Load::Chain, json!({"rigging": 72}));
    let fall =
        |moment: RenderState<'_>| Portrait::moving(&moment, moment.ship_view(SECOND)).masts[0].1;
    let hit = scene.when(|what| matches!(what, EventKind::Hit { .. }));
    assert_eq!(fall(scene.at(hit - 0.1)), 0.0);
    let falling = fall(scene.at(hit + 0.5));
    assert!(falling > 0.0 && falling < 0.5, "{falling}");

    let turn = (hit / TURN) as usize;
    let before = Some(Playing::of(&scene.logs[turn], hit % TURN + 0.5));
    assert_eq!(fall(RenderState { before, ..scene.waiting(turn + 1, 0.0) }), falling);

    let already_down = Scene::broadside(Load::Chain, json!({"rigging": 60}));
    assert_eq!(fall(already_down.at(hit + 0.5)), 1.0);
}

#[test]
fn a_lost_ship_throws_wreckage_wide_and_then_lies_quiet_without_her_colours() {
    let scene = Scene::broadside(Load::Round, json!({"hull": 5}));
    let lost = scene.when(|what| matches!(what, EventKind::Wrecked { .. }));
    let picture = |seconds, clock| {
        let moment = scene.at(seconds);
        paint(&moment, 2.0, clock, |pen| moment.draw_ship(pen, SECOND))
    };
    let area = |mesh: Mesh| mesh.calc_bounds().area();
    let wreck = picture(lost + AFTERMATH, LIVELY);
    assert!(blueness(&picture(lost - 0.005, LIVELY)) > 2 * blueness(&wreck));
    assert!(area(picture(lost + 1.5, LIVELY)) > 3.0 * area(wreck.clone()));
    let reduced = AnimationClock { reduced: true, ..LIVELY };
    assert!(area(picture(lost + 1.5, reduced)) < 1.2 * area(wreck));
}

#[test]
fn a_prize_keeps_her_colours_until_she_is_taken_and_her_flag_is_down() {
    let scene = Scene::boarding();
    let taken = scene.when(|what| matches!(what, EventKind::Captured { .. }));
    let team = |seconds| scene.at(seconds).ship_view(SECOND).team;
    assert_eq!([team(taken - 0.005), team(taken + 0.005)], [TeamId(1), TeamId(0)]);
    let flag = |seconds| {
        let mut team = None;
        paint(&scene.at(seconds), 2.0, LIVELY, |pen| {
            team = Colours::of(pen, &scene.portrait(SECOND, seconds)).team;
        });
        team
    };
    assert_eq!([flag(taken + 0.5), flag(taken + 1.2)], [Some(TeamId(1)), Some(TeamId(0))]);
}

#[test]
fn a_ship_strikes_at_the_last_instant_of_the_turn_and_not_before() {
    let mut scene = Scene::broadside(Load::Round, json!({}));
    let what = EventKind::Struck { ship: SECOND };
    scene.logs[0].events.push(Event { tick: Tick::LAST, position: MIDDLE, what });
    let has_struck = |seconds| scene.in_turn(0, seconds).ship_view(SECOND).struck;
    assert_eq!([has_struck(TURN - 0.005), has_struck(TURN)], [false, true]);
}

#[test]
fn boarders_dwindle_with_their_crews_and_press_onto_the_losers_deck() {
    let scene = Scene::boarding();
    let taken = scene.when(|what| matches!(what, EventKind::Captured { .. }));
    // Gives each crew's figures, and how many of them are on the brig's deck.
    let muster = |seconds| {
        let moment = scene.at(seconds);
        let deck = moment.scenario.ship(SECOND).class.hull();
        let is_on_her = |&place: &Vec2| {
            outline::encloses(outline::edges(&deck), moment.pose(SECOND).to_local(place))
        };
        let mut counts = [(0, 0); 2];
        paint(&moment, 2.0, LIVELY, |pen| {
            let fight = Fight::new(pen, &moment, [FIRST, SECOND]).unwrap();
            counts = [0, 1].map(|side| {
                (fight.figures(side).count(), fight.figures(side).filter(is_on_her).count())
            });
        });
        counts
    };
    let [(attackers, aboard), (defenders, _)] = muster(0.1);
    assert!(attackers > defenders && aboard == 0);
    let [(attackers_left, aboard), (defenders_left, _)] = muster(taken - 0.1);
    assert!(attackers_left < attackers && 2 * defenders_left < defenders);
    assert!(2 * aboard > attackers_left, "{aboard} of {attackers_left}");
}

#[test]
fn an_arrow_to_a_ship_out_of_view_is_not_under_the_panels() {
    let scene = Scene::new(&[blue("a", "brig", [500.0, 500.0])], &[], 0);
    paint(&scene.at(0.0), 2.0, LIVELY, |pen| {
        for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y, vec2(-1.0, 0.6)] {
            let arrow = super::edge_arrow::EdgeArrow::to(pen, MIDDLE + way * 450.0).unwrap().at;
            assert!(pen.clear_room.shrink(10.0).contains(arrow), "{arrow}");
            assert!(!pen.clear_room.shrink(14.0).contains(arrow), "{arrow}");
        }
    });
}

#[test]
fn sixteen_ships_firing_cost_few_triangles_at_low_quality() {
    const MOST_TRIANGLES: usize = 5_000;
    let ships: Vec<_> = (0..16_u8)
        .map(|index| {
            let place = [290.0 + 60.0 * f32::from(index / 2), 460.0 + 80.0 * f32::from(index % 2)];
            let class = CLASSES[usize::from(index / 2) % CLASSES.len()];
            let team = if index.is_multiple_of(2) { "red" } else { "blue" };
            with(scenes::ship(&format!("s{index}"), class, place, 90.0, 8.0), json!({"team": team}))
        })
        .collect();
    let scene = Scene::new(&ships, &[], 4);
    let low = AnimationClock { low_quality: true, ..LIVELY };
    for turn in 0..4 {
        let triangles = figures(&scene.in_turn(turn, 1.5), low).indices.len() / 3;
        assert!((1_000..MOST_TRIANGLES).contains(&triangles), "{triangles}");
    }
}
