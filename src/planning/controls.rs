//! The controls with which a player gives orders beyond the helm, and what pressing each would do.

use super::boarding::FailedBoarding;
use super::notice::Lack;
use super::planner::Planner;
use crate::geometry::Vec2;
use crate::rules::{Load, Sail};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Fire, Order, OrderKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Load(Load),
    Sail(Sail),
    Target,
    Board,
    Anchor,
    Mortar,
    Keg,
    HoldFire,
    /// It lays one broadside by hand.
    Broadside,
}

/// How a control stands for the selected ship.
pub struct ControlState {
    /// She has the control's order already.
    pub is_lit: bool,
    pub press: Press,
}

/// What pressing a control does.
#[derive(Clone, Debug, PartialEq)]
pub enum Press {
    Give(Order),
    TakeBack(OrderKind),
    /// The player must next say where, or at whom.
    Aim,
    Refuse(Lack),
}

impl ControlState {
    /// A mortar that is reloading will be of use again. Whatever else she lacks will not.
    pub fn is_of_use(&self) -> bool {
        !matches!(self.press, Press::Refuse(lack) if lack != Lack::LoadedShell)
    }

    fn lit(press: Press) -> Self {
        Self { is_lit: true, press }
    }

    fn unlit(press: Press) -> Self {
        Self { is_lit: false, press }
    }
}

impl Planner {
    pub fn control(&self, control: Control) -> ControlState {
        if let Some(lack) = self.lack(control) {
            return ControlState::unlit(Press::Refuse(lack));
        }
        let ship = self.selected();
        match control {
            Control::Load(load) => self.one_of_several(Order::Load(load)),
            Control::Sail(sail) => self.one_of_several(Order::Sail(sail)),
            Control::Target => self.aimed_unless(Order::Target(None)),
            Control::Board if let Some(prey) = self.prey_off_course() => {
                ControlState::lit(Press::Give(Order::Grapple(Some(prey))))
            }
            Control::Board => self.aimed_unless(Order::Grapple(None)),
            // At anchor, the control cuts the cable or slips the mooring.
            Control::Anchor if self.is_at_anchor() => {
                let is_cut = self.has(&Order::Anchor(false));
                ControlState { is_lit: is_cut, press: Press::Give(Order::Anchor(is_cut)) }
            }
            Control::Anchor => self.switch(Order::Anchor(true), Press::TakeBack(OrderKind::Anchor)),
            Control::Mortar if self.order_in_force(ship, OrderKind::Mortar).is_some() => {
                ControlState::lit(Press::TakeBack(OrderKind::Mortar))
            }
            Control::Keg => self.switch(Order::Keg, Press::TakeBack(OrderKind::Keg)),
            Control::HoldFire => {
                self.switch(Order::Fire(Fire::Hold), Press::Give(Order::Fire(Fire::Auto)))
            }
            Control::Broadside if matches!(self.fire(ship), Fire::At(_)) => {
                ControlState::lit(Press::Give(Order::Fire(Fire::Auto)))
            }
            Control::Mortar | Control::Broadside => ControlState::unlit(Press::Aim),
        }
    }

    /// The order that a control gives when it is aimed at a point, where an enemy may lie.
    pub fn aimed_order(&self, control: Control, point: Vec2, foe: Option<Thing>) -> Option<Order> {
        match control {
            Control::Broadside => Some(Order::Fire(Fire::At(point))),
            Control::Mortar => {
                let mortar = self.stage.scenario.ship(self.selected()).class.mortar?;
                Some(Order::Mortar(mortar.fall(self.pose().position, point)))
            }
            Control::Target => Some(Order::Target(Some(foe?))),
            Control::Board => Some(Order::Grapple(Some(foe?.ship()?))),
            _ => None,
        }
    }

    /// Whether the selected ship lies at anchor, or at a mooring, as the turn begins.
    pub fn is_at_anchor(&self) -> bool {
        self.seen.ship(self.selected()).condition.is_anchored()
    }

    /// The ship that the selected one has been chasing since an earlier turn, if her old course will
    /// not bring her alongside.
    pub fn prey_off_course(&self) -> Option<ShipId> {
        let ship = self.selected();
        let new = self.draft.of(ship);
        if !self.is_ours(ship) || new.course().is_some() || new.get(OrderKind::Grapple).is_some() {
            return None;
        }
        let prey = self.seen.ship(ship).grapple?;
        let turns = self.preview.forecast()?.turns();
        let failed = FailedBoarding::find([ship, prey], &self.seen, turns, &self.stage.scenario)?;
        failed.fault.is_in_her_course().then_some(prey)
    }

    /// What the selected ship lacks to use a control, if anything.
    fn lack(&self, control: Control) -> Option<Lack> {
        let ship = self.selected();
        let class = &self.stage.scenario.ship(ship).class;
        let is_reloading = self.seen.ship(ship).condition.mortar_reloading > 0;
        match control {
            Control::Load(_) | Control::Target | Control::HoldFire | Control::Broadside
                if !class.has_guns() =>
            {
                Some(Lack::Guns)
            }
            Control::Load(_) | Control::Target if self.foes().next().is_none() => Some(Lack::Enemy),
            Control::Board if self.foes().all(|foe| foe.ship().is_none()) => {
                Some(Lack::EnemyToBoard)
            }
            Control::Anchor if !self.allows(&Order::Anchor(true)) => Some(Lack::Anchor),
            Control::Mortar if class.mortar.is_none() => Some(Lack::Mortar),
            Control::Mortar if is_reloading => Some(Lack::LoadedShell),
            Control::Keg if self.kegs_left(ship) == 0 => Some(Lack::Keg),
            _ => None,
        }
    }

    fn foes(&self) -> impl Iterator<Item = Thing> {
        let scenario = &self.stage.scenario;
        let fighting = self.seen.fighting(scenario).map(|(thing, _)| thing);
        fighting.filter(|&thing| self.seen.are_enemies(self.selected(), thing, scenario))
    }

    fn one_of_several(&self, order: Order) -> ControlState {
        ControlState { is_lit: self.has(&order), press: Press::Give(order) }
    }

    fn switch(&self, order: Order, off: Press) -> ControlState {
        if self.has(&order) {
            ControlState::lit(off)
        } else {
            ControlState::unlit(Press::Give(order))
        }
    }

    /// A control that names an enemy. If she has named one, pressing it gives the order for `nobody`.
    fn aimed_unless(&self, nobody: Order) -> ControlState {
        if self.has(&nobody) {
            ControlState::unlit(Press::Aim)
        } else {
            ControlState::lit(Press::Give(nobody))
        }
    }
}
