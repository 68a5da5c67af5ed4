//! The rules that gunfire, smoke and damage figures keep to.

use super::pen::Pen;
use super::render_state::{AFTERMATH, Playing, RenderState};
use super::ripple::{RIPPLE_SECONDS, Ripple, Ripples};
use super::tally::{Tally, tallies};
use super::{damage_numbers, effects, shot, smoke};
use crate::app::camera::Camera;
use crate::app::clock::AnimationClock;
use crate::game::Game;
use crate::geometry::{Vec2, vec2};
use crate::scenario::{ShipId, TeamId, Thing};
use crate::scenes::{game, play, ship, with};
use crate::sim::{Event, EventKind, Orders, Tick, TurnLog, Wound};
use egui::epaint::{Mesh, Primitive};
use serde_json::json;

const TURN: f32 = 3.0;
const MIDDLE: Vec2 = vec2(1000.0, 1000.0);
const THEIRS: Thing = Thing::Ship(ShipId(1));

/// Two turns of a fight, and how they are looked at.
struct Fight {
    game: Game,
    logs: Vec<TurnLog>,
    clock: AnimationClock,
    egui: egui::Context,
}

impl Fight {
    /// So many pairs of frigates sail east side by side, `range` metres apart, and fire at once.
    fn new(pairs: u8, range: f32) -> Self {
        Self::against("frigate", pairs, range)
    }

    /// The same, but the enemy's ships are of this class.
    fn against(class: &str, pairs: u8, range: f32) -> Self {
        let one = |index: u8| {
            let is_blue = index % 2 == 1;
            let place = MIDDLE + vec2(45.0 * f32::from(index / 2), range * f32::from(is_blue));
            let (team, class) = if is_blue { ("blue", class) } else { ("red", "frigate") };
            let ship = ship(&format!("ship {index}"), class, place.to_array(), 90.0, 6.0);
            with(ship, json!({"team": team}))
        };
        let ships: Vec<_> = (0..2 * pairs).map(one).collect();
        let wind = json!({"from_deg": 0, "speed": 8, "shifts": [{"turn": 2, "from_deg": 270}]});
        let mut game = game(json!({"ships": ships, "wind": wind}));
        let logs = play(&mut game, Orders::default(), 2);
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        Self { game, logs, clock: AnimationClock::default(), egui }
    }

    fn first_turn(&self, seconds: f32) -> RenderState<'_> {
        let playing = Some(Playing::of(&self.logs[0], seconds));
        let start = &self.game.after(0).snapshot;
        RenderState { scenario: self.game.scenario(), start, playing, before: None }
    }

    /// The player has been planning the second turn for so many seconds.
    fn planning(&self, seconds: f32) -> RenderState<'_> {
        let before = Some(Playing::of(&self.logs[0], TURN + seconds));
        RenderState { start: &self.logs[0].end, playing: None, before, ..self.first_turn(0.0) }
    }

    fn second_turn(&self, seconds: f32) -> RenderState<'_> {
        let playing = Some(Playing::of(&self.logs[1], seconds));
        RenderState { playing, ..self.planning(AFTERMATH + seconds) }
    }

    /// Gives what `look` finds with a pen, and the meshes that it draws.
    fn with_pen<T>(&self, moment: RenderState<'_>, look: impl Fn(&Pen<'_>) -> T) -> (T, Vec<Mesh>) {
        let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        let mut camera = Camera::new(moment.scenario.map.size, MIDDLE + vec2(150.0, 40.0), 3.0);
        camera.set_viewport(window);
        self.clock.set(&self.egui);
        let mut found = None;
        let input = egui::RawInput { screen_rect: Some(window), ..Default::default() };
        let mut output = self.egui.run_ui(input, |ui| {
            found = Some(look(&Pen::new(ui, &camera, &moment).siding_with(Some(TeamId(0)))));
        });
        output.textures_delta.clear();
        let mut meshes = Vec::new();
        for clipped in self.egui.tessellate(output.shapes, 1.0) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                meshes.push(mesh);
            }
        }
        (found.unwrap(), meshes)
    }

    fn smoke(&self, moment: RenderState<'_>) -> Vec<smoke::Puff> {
        self.with_pen(moment, |pen| smoke::puffs(pen, &moment)).0
    }

    /// The corners of all that is drawn over the ships, on screen.
    fn over_ships(&self, moment: RenderState<'_>) -> Vec<egui::Pos2> {
        let ((), meshes) = self.with_pen(moment, |pen| effects::draw_over(pen, &moment));
        meshes.iter().flat_map(|mesh| &mesh.vertices).map(|vertex| vertex.pos).collect()
    }

    fn tallies(&self, seconds: f32) -> Vec<Tally> {
        let turn = Playing::of(&self.logs[0], seconds);
        self.with_pen(self.first_turn(0.0), |pen| tallies(pen, turn)).0
    }

    fn broadside(&self) -> Ripple {
        let events = &self.logs[0].events;
        events.iter().find_map(|event| Ripples::new(events).of(event)).unwrap()
    }

    /// Makes this the first turn's only event.
    fn stage(&mut self, tick: u16, what: EventKind) {
        self.logs[0].events = vec![Event { tick: Tick(tick), position: MIDDLE, what }];
    }
}

/// A round shot of our first ship strikes theirs.
fn hit(wound: Wound) -> EventKind {
    let (by, load) = (ShipId(0).into(), Default::default());
    EventKind::Hit { shot: 1, by, target: THEIRS, wound, damage: 0.1, load, toll: 0.0 }
}

#[test]
fn a_broadside_ripples_from_bow_to_stern_and_each_ball_leaves_its_own_muzzle() {
    let fight = Fight::new(1, 100.0);
    let broadside = fight.broadside();
    let [first, .., last] = broadside.guns[..] else { panic!("a frigate has many guns") };
    assert!((last.fires - first.fires - RIPPLE_SECONDS).abs() < 1e-4);
    let mut ahead = f32::INFINITY;
    for &gun in &broadside.guns {
        let ball = |seconds| {
            shot::balls(&fight.first_turn(seconds)).into_iter().find(|ball| ball.id == gun.shot)
        };
        let muzzle = broadside.muzzle(gun, gun.fires, &fight.logs[0].tracks, fight.game.scenario());
        assert!(ball(gun.fires - 0.005).is_none());
        assert!(ball(gun.fires).unwrap().at.truncate().distance(muzzle) < 0.01);
        assert!(muzzle.x < ahead);
        ahead = muzzle.x;
    }
}

#[test]
fn a_ball_that_is_shown_late_lands_where_and_when_it_truly_does_even_at_point_blank() {
    for range in [18.0, 100.0] {
        let fight = Fight::new(1, range);
        let mut landed = 0;
        for event in &fight.logs[0].events {
            let Some(shot) = event.what.spent_shot() else { continue };
            let balls = shot::balls(&fight.first_turn(event.tick.seconds() - 0.001));
            let ball = balls.iter().find(|ball| ball.id == shot).unwrap();
            assert!(ball.at.truncate().distance(event.position) < 0.5, "{range} m: {ball:?}");
            landed += 1;
        }
        assert!(landed >= 9, "{range} m");
    }
}

#[test]
fn shot_hangs_in_the_air_between_turns_where_the_turn_left_it() {
    // At this range the balls that miss are still skipping when the turn ends.
    let fight = Fight::against("gunboat", 1, 180.0);
    let [left, hanging] = [fight.first_turn(TURN), fight.planning(9.0)].map(|at| shot::balls(&at));
    assert!(!hanging.is_empty());
    for ball in hanging {
        assert!(left.iter().any(|last| last.id == ball.id && last.at.distance(ball.at) < 0.1));
    }
}

#[test]
fn smoke_drifts_downwind_hangs_still_and_thin_while_planning_and_clears_in_the_next_turn() {
    let fight = Fight::new(1, 100.0);
    let ended = fight.smoke(fight.first_turn(TURN));
    let hanging = fight.smoke(fight.planning(AFTERMATH));
    assert!(hanging.len() >= 10 && hanging.iter().all(|puff| (0.1..0.35).contains(&puff.opacity)));
    assert_eq!(ended, fight.smoke(fight.planning(0.0)));
    assert_eq!(hanging, fight.smoke(fight.planning(60.0)));
    assert_eq!(hanging, fight.smoke(fight.second_turn(0.0)));
    // The wind is from the north in the first turn, and from the west in the second.
    let earlier = fight.smoke(fight.first_turn(2.0));
    let later = fight.smoke(fight.second_turn(1.5));
    for (index, puff) in hanging.iter().enumerate() {
        assert!(puff.centre.y > earlier[index].centre.y + 2.0);
        assert!(later[index].centre.x > puff.centre.x + 2.0 && later[index].opacity < puff.opacity);
    }
    assert_eq!(fight.smoke(fight.second_turn(TURN)), []);
}

#[test]
fn nothing_lies_over_the_ships_once_a_turns_aftermath_has_passed() {
    let mut fight = Fight::new(1, 100.0);
    fight.stage(Tick::LAST.0, EventKind::Wrecked { thing: THEIRS, cause: None });
    assert!(!fight.over_ships(fight.planning(1.0)).is_empty());
    assert_eq!(fight.over_ships(fight.planning(AFTERMATH)), []);
    assert_eq!(fight.tallies(TURN + 0.7), []);
}

#[test]
fn at_low_quality_the_smoke_of_sixteen_ships_covers_at_most_a_fifth_of_the_view() {
    let mut fight = Fight::new(8, 80.0);
    let cover = |fight: &Fight| {
        let puffs = fight.smoke(fight.first_turn(2.5));
        let metres: f32 = puffs.iter().map(|puff| (2.0 * puff.radius).powi(2)).sum();
        metres * 3.0 * 3.0 / (1280.0 * 720.0)
    };
    assert!(cover(&fight) > 0.4);
    fight.clock.low_quality = true;
    assert!((0.1..=0.2).contains(&cover(&fight)), "{}", cover(&fight));
}

#[test]
fn splinters_fly_the_way_that_the_ball_was_going_and_a_rake_throws_more_and_farther() {
    let mut fight = Fight::new(1, 100.0);
    // The ball was going south, which is down the screen.
    let [plain, raked] = [Wound::Guns, Wound::SternRake].map(|wound| {
        fight.stage(30, hit(wound));
        let corners = fight.over_ships(fight.first_turn(1.2));
        let (hit_at, _) = fight.with_pen(fight.first_turn(0.0), |pen| pen.at(MIDDLE));
        let beyond: f32 = corners.iter().map(|corner| corner.y - hit_at.y).sum();
        (corners.len(), beyond / corners.len() as f32)
    });
    assert!(plain.1 > 20.0 && raked.0 > plain.0 && raked.1 > 1.5 * plain.1, "{plain:?} {raked:?}");
}

#[test]
fn with_reduced_motion_a_hit_is_marked_and_smoke_is_shown_but_neither_moves() {
    let mut fight = Fight::new(1, 100.0);
    fight.clock.reduced = true;
    let smoke = fight.smoke(fight.first_turn(1.0));
    assert!(!smoke.is_empty() && smoke == fight.smoke(fight.first_turn(2.0)));
    fight.stage(30, hit(Wound::Guns));
    let mark = fight.over_ships(fight.first_turn(0.7));
    assert!(!mark.is_empty() && mark == fight.over_ships(fight.first_turn(1.2)));
}

#[test]
fn a_broadside_makes_one_figure_which_counts_only_the_balls_that_have_struck() {
    let mut fight = Fight::new(1, 100.0);
    fight.stage(120, hit(Wound::Guns));
    let second = Event { tick: Tick(130), position: MIDDLE, what: hit(Wound::BowRake) };
    fight.logs[0].events.push(second);
    let shown = |seconds| {
        fight.tallies(seconds).iter().map(|tally| (tally.share, tally.word)).collect::<Vec<_>>()
    };
    assert_eq!(shown(1.99), []);
    assert_eq!(shown(2.1), [(0.1, None)]);
    assert_eq!(shown(2.5), [(0.2, Some("Raked!"))]);
    assert_eq!(shown(TURN), []);
}

#[test]
fn a_ship_is_not_called_taken_until_her_flag_is_down() {
    let mut fight = Fight::new(1, 100.0);
    let (from, team) = (TeamId(1), TeamId(0));
    fight.stage(90, EventKind::Captured { ship: ShipId(1), by: ShipId(0), from, team });
    assert_eq!(fight.tallies(1.49), []);
    assert_eq!(fight.tallies(2.39), []);
    assert_eq!(fight.tallies(2.41)[0].word, Some("Taken"));
    assert_eq!(fight.tallies(2.41)[0].taken_from, Some(from));
}

#[test]
fn harm_to_us_is_dark_on_pale_and_harm_to_them_is_pale_on_dark() {
    let mut fight = Fight::new(1, 100.0);
    let contrasts = [ShipId(0), ShipId(1)].map(|victim| {
        fight.stage(
            30,
            EventKind::Blast { source: Thing::Land, target: victim.into(), damage: 0.1 },
        );
        let moment = fight.first_turn(1.0);
        let ((), meshes) = fight.with_pen(moment, |pen| damage_numbers::draw(pen, &moment));
        let [edge, .., face] = meshes[0].vertices[..] else { panic!("no figure was drawn") };
        face.color.intensity() - edge.color.intensity()
    });
    assert!(contrasts[0] < -0.5 && contrasts[1] > 0.5, "{contrasts:?}");
}

#[test]
fn the_larger_the_ship_that_is_lost_the_farther_her_timbers_fly() {
    let [boat, great] = ["gunboat", "two-decker"].map(|class| {
        let mut fight = Fight::against(class, 1, 100.0);
        let position = fight.logs[0].tracks.pose(ShipId(1), Tick(30)).position;
        let what = EventKind::Wrecked { thing: THEIRS, cause: None };
        fight.logs[0].events = vec![Event { tick: Tick(30), position, what }];
        egui::Rect::from_points(&fight.over_ships(fight.first_turn(1.9))).width()
    });
    assert!(boat > 100.0 && great > 1.4 * boat, "{boat} {great}");
}

#[test]
fn no_smoke_is_worked_out_for_a_broadside_that_is_far_out_of_view() {
    let mut fight = Fight::new(1, 100.0);
    assert!(!fight.smoke(fight.first_turn(1.0)).is_empty());
    for event in &mut fight.logs[0].events {
        event.position.x -= 600.0;
    }
    assert_eq!(fight.smoke(fight.first_turn(1.0)), []);
}
