//! The order bar, and the gestures that go with it.

use super::player_for_tests::Player;
use crate::app::order_table::OrderButton;
use crate::geometry::{Vec2, vec2};
use crate::planning::Control;
use crate::rules::{Load, Sail};
use crate::scenes::*;
use crate::session::PlanEdit;
use crate::sim::{Course, Order};
use egui::{Event, Key, Modifiers, PointerButton};
use serde_json::json;

const ENEMY: Vec2 = vec2(570.0, 500.0);
const FRIEND: Vec2 = vec2(440.0, 500.0);

fn player(class: &str) -> Player {
    let enemy = with(ship("b", "brig", ENEMY.into(), 0.0, 0.0), json!({"team": "blue"}));
    let ships = [
        ship("a", class, [500.0, 500.0], 0.0, 0.0),
        enemy,
        ship("c", "sloop", FRIEND.into(), 0.0, 0.0),
    ];
    Player::new(game(json!({"ships": ships})))
}

impl Player {
    /// The first ship's new orders, but for her course.
    fn choices(&self) -> Vec<Order> {
        let orders = self.battle.session.view().planner().orders();
        orders
            .of(FIRST)
            .iter()
            .filter(|order| !matches!(order, Order::Course(_)))
            .cloned()
            .collect()
    }

    fn right_drag(&mut self, from: Vec2, points: f32) {
        let from = self.battle.camera.camera.to_screen(from);
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![button(from, true), button(from + egui::vec2(points, 0.0), false)]);
    }

    fn point_at_cell(&mut self, control: Control) {
        let group = super::bar::group_id(OrderButton::of(control).group);
        if let Some(handle) = self.egui.read_response(group) {
            self.frame(vec![Event::PointerMoved(handle.rect.center())]);
            self.wait(0.3);
        }
        let cell = self.egui.read_response(super::bar::id(control)).unwrap().rect;
        self.frame(vec![Event::PointerMoved(cell.center())]);
        self.wait(0.2);
    }
}

#[test]
fn it_shows_only_what_she_can_do() {
    let shown =
        |class, control| player(class).battle.session.view().planner().control(control).is_of_use();
    assert!(shown("ketch", Control::Mortar) && !shown("sloop", Control::Mortar));
    assert!(shown("sloop", Control::Keg) && !shown("frigate", Control::Keg));
    let mut sloop = player("sloop");
    sloop.press(Key::Num0);
    sloop.press(Key::Num8);
    sloop.click(FRIEND);
    assert_eq!((sloop.choices(), sloop.course()), (vec![], None));
}

#[test]
fn pointing_at_a_choice_previews_it_ring_and_all_and_never_plays_it() {
    let mut player = player("brig");
    let rigging = |player: &Player| {
        let ring =
            player.battle.session.view().tools().ring(player.battle.session.view().planner());
        let on_the_ring = ring
            .iter()
            .flat_map(|ring| &ring.spokes)
            .map(|spoke| spoke.exchange.toll_dealt.rigging)
            .sum::<f32>();
        [player.forecast().loss(SECOND.into()).toll.rigging, on_the_ring].map(|share| share > 0.0)
    };
    player.await_advice();
    assert_eq!(rigging(&player), [false; 2]);
    player.point_at_cell(Control::Load(Load::Chain));
    player.await_advice();
    assert_eq!((rigging(&player), player.choices()), ([true; 2], vec![]));
    player.press(Key::P);
    assert_eq!(
        player.battle.session.view().planner().preview.forecast().unwrap().end().ship(FIRST).load,
        Load::Round
    );
    player.wait(3.2);
    assert_eq!(player.battle.session.view().snapshot().ship(FIRST).load, Load::Round);
}

#[test]
fn a_right_click_marks_a_target_and_is_no_guess_and_no_drag() {
    let mut player = player("sloop");
    player.right_drag(ENEMY, 30.0);
    player.right_drag(FRIEND, 0.0);
    assert_eq!(player.choices(), []);
    player.right_drag(ENEMY, 0.0);
    assert_eq!(player.choices(), [Order::Target(Some(SECOND.into()))]);
    assert!(
        player.battle.session.view().planner().selected() == FIRST
            && !player.battle.session.view().planner().is_guessed(SECOND)
    );
    player.right_drag(ENEMY, 0.0);
    assert_eq!(player.choices(), []);
}

#[test]
fn keys_give_each_choice_and_undo_takes_it_back() {
    let mut player = player("ketch");
    player.press_each(&[Key::Num3, Key::Num6, Key::Num9, Key::Num8]);
    player.click(ENEMY);
    player.press(Key::Num0);
    player.click(vec2(500.0, 420.0));
    let plain = [
        Order::Anchor(true),
        Order::Grapple(Some(SECOND)),
        Order::Load(Load::Grape),
        Order::Sail(Sail::Full),
    ];
    assert_eq!(
        player.choices(),
        [&plain[..3], &[Order::Mortar(vec2(500.0, 420.0))], &plain[3..]].concat()
    );
    player.press(Key::Z);
    assert_eq!(player.choices(), plain);
}

#[test]
fn at_anchor_a_new_course_cuts_the_cable_unless_she_is_told_to_keep_it() {
    let mut player = player("two-decker");
    player.press_each(&[Key::Num9, Key::P]);
    player.wait(3.2);
    let rides =
        |player: &Player| player.forecast().first().end.ship(FIRST).condition.cable.is_some();
    assert!(rides(&player));
    player.battle.edit(PlanEdit::Give(Order::Course(Course::Steer(20.0.into()))));
    player.wait(0.2);
    assert!(!rides(&player));
    player.press(Key::Num9);
    player.wait(0.2);
    assert!(rides(&player));
}
