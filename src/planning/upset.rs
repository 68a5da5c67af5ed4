//! What most defied a plan that was made against sealed orders.

use crate::geometry::{Vec2, angle_between};
use crate::predict::{Broadside, Fall, Forecast};
use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use crate::sim::{Event, EventKind, Line, Snapshot, Tick, TurnLog};

/// An upset is worth telling if it makes so many hulls of difference.
const LEAST_WEIGHT: f32 = 0.03;
/// Being grappled counts as so many hulls.
const GRAPPLED: f32 = 0.5;
/// A ship has left her forecast if she is so many degrees, or metres a second, from it.
const DEGREES_OFF: f32 = 8.0;
const SPEED_OFF: f32 = 1.5;

/// What went wrong between one of our ships and an enemy, and what the enemy did to bring it about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Upset {
    pub ours: ShipId,
    pub enemy: ShipId,
    pub kind: UpsetKind,
    /// There is none if she sailed much as she was drawn.
    pub manoeuvre: Option<Manoeuvre>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UpsetKind {
    /// Our broadside was drawn as a hit, and was never fired.
    NotFired,
    Missed,
    /// Our broadside took this share of her hull, which is under half of what was drawn.
    Glanced(f32),
    /// Her broadside took this share of our hull, which is over twice what was drawn.
    Hit(f32),
    Collided,
    Grappled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manoeuvre {
    Anchored,
    TurnedAway,
    TurnedIn,
    /// The player had guessed that she would turn.
    HeldOn,
    Slowed,
    SpedUp,
}

/// An upset, after the hulls of difference that it makes.
type WeighedUpset = (f32, Upset);

/// A turn as it was played, and one team's forecast of it.
pub struct Comparison<'a> {
    pub team: TeamId,
    pub start: &'a Snapshot,
    pub forecast: &'a Forecast,
    pub played: &'a TurnLog,
    pub scenario: &'a Scenario,
}

impl Comparison<'_> {
    pub fn worst_upset(&self) -> Option<Upset> {
        let fired = Broadside::gather(&self.start.shots, &self.played.events);
        let ours = self.forecast.broadsides.iter().filter_map(|drawn| self.let_down(drawn, &fired));
        let theirs = fired.iter().filter_map(|broadside| self.unforeseen_hit(broadside));
        let meetings = self.played.events.iter().filter_map(|event| self.unforeseen_meeting(event));
        let (weight, upset) =
            ours.chain(theirs).chain(meetings).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (weight >= LEAST_WEIGHT).then_some(upset)
    }

    /// What became of a broadside of ours that was to be fired in this turn, or was in the air.
    fn let_down(&self, drawn: &Broadside, fired: &[Broadside]) -> Option<WeighedUpset> {
        if drawn.tick() > Tick::LAST || !matches!(drawn.fall, Fall::Hits { .. }) {
            return None;
        }
        let side = |broadside: &Broadside| broadside.fired.map(|(_, side)| side);
        let real = fired.iter().find(|real| real.by == drawn.by && side(real) == side(drawn));
        let is_flying = |real: &Broadside| {
            self.played.end.shots.iter().any(|shot| real.shots.contains(&shot.id))
        };
        let (kind, share) = match real {
            None => (UpsetKind::NotFired, 0.0),
            Some(real) if is_flying(real) || real.share() >= drawn.share() / 2.0 => return None,
            Some(real) if real.share() == 0.0 => (UpsetKind::Missed, 0.0),
            Some(real) => (UpsetKind::Glanced(real.share()), real.share()),
        };
        Some((drawn.share() - share, self.upset(drawn.by, drawn.target?, kind)?))
    }

    fn unforeseen_hit(&self, real: &Broadside) -> Option<WeighedUpset> {
        let drawn = self.forecast.broadsides.iter();
        let alike = drawn.filter(|drawn| drawn.by == real.by && drawn.target == real.target);
        let foreseen: f32 = alike.map(Broadside::share).sum();
        if real.share() <= 2.0 * foreseen {
            return None;
        }
        Some((
            real.share() - foreseen,
            self.upset(real.target?, real.by, UpsetKind::Hit(real.share()))?,
        ))
    }

    fn unforeseen_meeting(&self, event: &Event) -> Option<WeighedUpset> {
        let ([a, b], weight, kind) = match event.what {
            EventKind::Collision { between: between @ [Thing::Ship(a), b], damage, .. }
                if self.forecast.collisions(a).all(|(_, other)| other != b) =>
            {
                (between, damage[0].max(damage[1]), UpsetKind::Collided)
            }
            EventKind::Grapple { by, target, line: Line::Fast } if !self.forecast.grapples(by) => {
                let upset = self.upset(target.into(), by.into(), UpsetKind::Grappled)?;
                return Some((GRAPPLED, upset));
            }
            _ => return None,
        };
        Some((weight, self.upset(a, b, kind).or(self.upset(b, a, kind))?))
    }

    /// There is an upset only if the first is a ship of ours, and the second an enemy ship.
    fn upset(&self, ours: Thing, enemy: Thing, kind: UpsetKind) -> Option<Upset> {
        let ours = ours.ship()?;
        let enemy = enemy.ship()?;
        let is_ours = |id| self.start.owner(id, self.scenario) == self.team;
        if !is_ours(ours) || is_ours(enemy) {
            return None;
        }
        Some(Upset { ours, enemy, kind, manoeuvre: self.manoeuvre(enemy, ours) })
    }

    /// How an enemy left her forecast, as it looks from one of our ships.
    fn manoeuvre(&self, enemy: ShipId, ours: ShipId) -> Option<Manoeuvre> {
        let [began, drawn, real] = [self.start, &self.forecast.first().end, &self.played.end]
            .map(|state| state.ship(enemy));
        let bow = real.motion.heading.direction();
        let degrees_from = |other: Vec2| angle_between(bow, other).to_degrees().abs();
        let faster = real.motion.velocity.length() - drawn.motion.velocity.length();
        if !real.is_fighting() {
            None
        } else if real.condition.is_anchored() && !drawn.condition.is_anchored() {
            Some(Manoeuvre::Anchored)
        } else if degrees_from(drawn.motion.heading.direction()) > DEGREES_OFF {
            let old_bow = began.motion.heading.direction();
            let to_us = self.start.ship(ours).motion.position - began.motion.position;
            Some(if degrees_from(old_bow) <= DEGREES_OFF {
                Manoeuvre::HeldOn
            } else if bow.dot(to_us) < old_bow.dot(to_us) {
                Manoeuvre::TurnedAway
            } else {
                Manoeuvre::TurnedIn
            })
        } else if faster.abs() > SPEED_OFF {
            Some(if faster > 0.0 { Manoeuvre::SpedUp } else { Manoeuvre::Slowed })
        } else {
            None
        }
    }
}
