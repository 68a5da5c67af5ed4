//! What each action of the order bar would do for the selected ship, as she stands.

use super::mode::{Aim, Mode};
use super::view::BattleView;
use crate::app::keys::Action;
use crate::geometry::Vec2;
use crate::planning::Order;
use crate::rules::{Load, Sail};
use crate::sim::{Choice, Fire, Tick};

/// One place on the bar.
pub struct Cell {
    pub action: Action,
    pub label: String,
    pub is_lit: bool,
    /// She has no use for one that is not shown.
    pub is_shown: bool,
    pub press: Press,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Give(Order),
    TakeBack(Order),
    Aim(Aim),
    /// She has none of this.
    Lacks(&'static str),
    Nothing,
}

impl Cell {
    fn new(action: Action, label: impl Into<String>, is_lit: bool, press: Press) -> Self {
        Self { action, label: label.into(), is_lit, is_shown: true, press }
    }

    fn needing(self, has_it: bool, what: &'static str) -> Self {
        if has_it { self } else { Self { is_shown: false, press: Press::Lacks(what), ..self } }
    }
}

impl BattleView<'_> {
    /// `None` for an action that is not on the bar.
    pub fn cell(&self, action: Action) -> Option<Cell> {
        let (planner, ship, scenario) = (self.planner, self.planner.selected(), self.scenario());
        let (class, state) = (&scenario.ship(ship).class, self.session.snapshot());
        let one_of = |label, choice: Choice| {
            Cell::new(action, label, planner.has(choice.into()), Press::Give(choice.into()))
        };
        let switch = |label: &str, order| match planner.has(order) {
            true => Cell::new(action, label, true, Press::TakeBack(order)),
            false => Cell::new(action, label, false, Press::Give(order)),
        };
        // `undo` is there if she has such an order already.
        let aimed = |label: &str, aim, undo: Option<Press>| match *self.mode {
            Mode::Aim(now) if now == aim => Cell::new(action, label, true, Press::Nothing),
            _ => Cell::new(action, label, undo.is_some(), undo.unwrap_or(Press::Aim(aim))),
        };
        let unless = |none: Choice| (!planner.has(none.into())).then_some(Press::Give(none.into()));
        let foes = || {
            state
                .fighting(scenario)
                .map(|(thing, _)| thing)
                .filter(|&thing| state.are_enemies(ship, thing, scenario))
        };
        let with_guns = |cell: Cell| cell.needing(class.has_guns(), "guns");
        let in_a_fight = |cell: Cell| with_guns(cell.needing(foes().next().is_some(), "enemy"));
        Some(match action {
            Action::Round => in_a_fight(one_of("Round", Choice::Load(Load::Round))),
            Action::Chain => in_a_fight(one_of("Chain", Choice::Load(Load::Chain))),
            Action::Grape => in_a_fight(one_of("Grape", Choice::Load(Load::Grape))),
            Action::BattleSail => one_of("Battle", Choice::Sail(Sail::Battle)),
            Action::PlainSail => one_of("Plain", Choice::Sail(Sail::Plain)),
            Action::FullSail => one_of("Full", Choice::Sail(Sail::Full)),
            Action::Target => {
                in_a_fight(aimed("Target", Aim::Target, unless(Choice::Target(None))))
            }
            Action::Board => aimed("Board", Aim::Grapple, unless(Choice::Grapple(None)))
                .needing(foes().any(|foe| foe.ship().is_some()), "enemy to board"),
            Action::Anchor if state.ship(ship).condition.cable.is_some() => {
                let is_cut = planner.has(Choice::Anchor(false).into());
                Cell::new(action, "Cut", is_cut, Press::Give(Choice::Anchor(is_cut).into()))
            }
            Action::Anchor => {
                let anchor = Choice::Anchor(true).into();
                switch("Anchor", anchor).needing(planner.allows(anchor), "anchor left")
            }
            Action::Mortar => match state.ship(ship).condition.mortar_reloading {
                0 => {
                    let is_laid =
                        planner.choices(ship).any(|choice| matches!(choice, Choice::Mortar(_)));
                    let undo =
                        is_laid.then_some(Press::TakeBack(Choice::Mortar(Vec2::ZERO).into()));
                    aimed("Mortar", Aim::Mortar, undo).needing(class.mortar.is_some(), "mortar")
                }
                ticks => Cell::new(
                    action,
                    format!("{:.0} s", Tick(ticks).seconds().ceil()),
                    false,
                    Press::Lacks("shell loaded yet"),
                ),
            },
            Action::Keg => {
                let left = planner.kegs_left(ship);
                switch(&format!("Keg ×{left}"), Order::Keg).needing(left > 0, "keg to drop")
            }
            Action::HoldFire => with_guns(switch("No fire", Order::Fire(Fire::Hold))),
            Action::Aim => {
                let is_laid = matches!(planner.fire(ship), Fire::At(_));
                with_guns(aimed(
                    "Aim",
                    Aim::Broadside,
                    is_laid.then_some(Press::Give(Order::Fire(Fire::Auto))),
                ))
            }
            _ => return None,
        })
    }

    /// The order that is pointed at, on the bar or on the chart. Taking one back is not tried out,
    /// or a click would seem to do nothing until the pointer left.
    pub fn tried_order(&self, pointer: Option<egui::Pos2>) -> Option<Order> {
        match self.pointed.and_then(|action| self.cell(action)) {
            _ if !self.session.takes_orders() => None,
            Some(Cell { press: Press::Give(order), is_lit: false, .. }) => Some(order),
            _ => self.order_at(pointer?),
        }
    }
}
