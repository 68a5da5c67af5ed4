//! How one forecast differs from another: what an order changes.

use super::exchange::Tolls;
use super::forecast::Forecast;
use super::self_harm::SelfHarm;
use crate::scenario::{Scenario, Thing};
use crate::sim::{End, Snapshot};

/// A smaller difference than this share of a hull is not worth telling.
const LEAST_CHANGE: f32 = 0.02;

/// What becomes of each ship and fort in a forecast. It is small, and can be kept.
#[derive(Clone, Debug)]
pub struct Fortunes(Vec<Fortune>);

#[derive(Clone, Debug)]
struct Fortune {
    of: Thing,
    end: Option<End>,
    mishaps: Vec<SelfHarm>,
    hull_lost: f32,
    hull_left: f32,
    /// She is losing a boarding that outlasts the forecast.
    is_overmatched: bool,
    toll: Tolls,
}

/// A difference that an order makes to one ship or fort.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub of: Thing,
    pub kind: ChangeKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangeKind {
    Lost(End),
    /// She comes through both turns, with this share of her hull.
    Saved(f32),
    /// She comes through both turns, but in a boarding that she is losing.
    Reprieved,
    Suffers(SelfHarm),
    Avoids(SelfHarm),
    /// The shares of her hull that she loses without the order, and with it.
    Hull {
        before: f32,
        after: f32,
    },
    /// How much more she loses, which is negative if she loses less. So is the share of her crew.
    Rigging(f32),
    Crew(f32),
}

impl Fortunes {
    pub fn of(forecast: &Forecast, start: &Snapshot, scenario: &Scenario) -> Self {
        let all_mishaps = SelfHarm::all(&forecast.events, start, scenario);
        let mut fortunes = Vec::new();
        for (thing, _) in start.fighting(scenario) {
            let loss = forecast.loss(thing);
            let mishaps = all_mishaps.iter().map(|&(mishap, _)| mishap);
            fortunes.push(Fortune {
                of: thing,
                end: forecast.fate(thing).map(|fate| fate.end),
                mishaps: mishaps.filter(|mishap| thing == mishap.victim().into()).collect(),
                hull_lost: loss.total(),
                hull_left: forecast.end().condition(thing).map_or(0.0, |it| it.hull()),
                is_overmatched: forecast.is_overmatched(thing, scenario),
                toll: loss.toll,
            });
        }
        Self(fortunes)
    }

    /// Lists the greatest changes first. Both forecasts must start from the same position.
    pub fn changes_from(&self, earlier: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (now, before) in self.0.iter().zip(&earlier.0) {
            let greatest = now.change_from(before);
            // A rescue must not hide that it runs her aground.
            let price = match greatest {
                Some(ChangeKind::Saved(_)) => now.new_mishap(before),
                _ => None,
            };
            for kind in greatest.into_iter().chain(price) {
                changes.push(Change { of: now.of, kind });
            }
        }
        changes.sort_by(|a, b| b.kind.weight().total_cmp(&a.kind.weight()));
        changes
    }
}

impl Fortune {
    fn new_mishap(&self, before: &Self) -> Option<ChangeKind> {
        let new = self.mishaps.iter().find(|it| !before.mishaps.contains(it));
        new.copied().map(ChangeKind::Suffers)
    }

    fn change_from(&self, before: &Self) -> Option<ChangeKind> {
        match (before.end, self.end) {
            (old, Some(end)) if old != Some(end) => return Some(ChangeKind::Lost(end)),
            // It is no comfort to a ship that is lost either way to be hurt less.
            (_, Some(_)) => return None,
            (Some(_), None) if self.is_overmatched => return Some(ChangeKind::Reprieved),
            (Some(_), None) => return Some(ChangeKind::Saved(self.hull_left)),
            (None, None) => {}
        }
        if let Some(suffers) = self.new_mishap(before) {
            return Some(suffers);
        }
        if let Some(&old) = before.mishaps.iter().find(|it| !self.mishaps.contains(it)) {
            return Some(ChangeKind::Avoids(old));
        }
        let differences = [
            ChangeKind::Crew(self.toll.crew - before.toll.crew),
            ChangeKind::Rigging(self.toll.rigging - before.toll.rigging),
            ChangeKind::Hull { before: before.hull_lost, after: self.hull_lost },
        ];
        let greatest = differences.into_iter().max_by(|a, b| a.weight().total_cmp(&b.weight()));
        greatest.filter(|kind| kind.weight() >= LEAST_CHANGE)
    }
}

impl ChangeKind {
    /// Whether she fares worse for the change.
    pub fn is_for_the_worse(self) -> bool {
        match self {
            Self::Lost(_) | Self::Suffers(_) => true,
            Self::Saved(_) | Self::Reprieved | Self::Avoids(_) => false,
            Self::Hull { before, after } => after > before,
            Self::Rigging(share) | Self::Crew(share) => share > 0.0,
        }
    }

    /// Whether the change is to how she ends.
    pub fn is_fateful(self) -> bool {
        matches!(self, Self::Lost(_) | Self::Saved(_) | Self::Reprieved)
    }

    /// Whether she only loses more or less of something.
    pub fn is_a_share(self) -> bool {
        matches!(self, Self::Hull { .. } | Self::Rigging(_) | Self::Crew(_))
    }

    /// How much the change matters, in hulls.
    fn weight(self) -> f32 {
        match self {
            Self::Lost(_) | Self::Saved(_) | Self::Reprieved => 2.0,
            Self::Suffers(_) | Self::Avoids(_) => SelfHarm::WEIGHT,
            Self::Hull { before, after } => (after - before).abs(),
            Self::Rigging(share) | Self::Crew(share) => Tolls::WORTH * share.abs(),
        }
    }
}
