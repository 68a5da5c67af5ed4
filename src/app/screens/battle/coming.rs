//! The forecast as a list of things that happen, for a ship's card and for the timeline.

use super::view::BattleView;
use crate::predict::{Broadside, Certainty, Fall, Forecast, SelfHarm};
use crate::report::gathering::gathered;
use crate::report::{foretelling, words};
use crate::scenario::{Scenario, Thing};
use crate::sim::{Event, EventKind, Feat, Tick};

/// Of each kind of entry, those beyond so many are left out.
const MOST: usize = 48;
/// What an effect does matters as much as this share of a hull, or as its harm if that is more.
const FEAT_WEIGHT: f32 = 0.15;

pub struct Entry {
    pub tick: Tick,
    pub by: Thing,
    pub victim: Option<Thing>,
    pub words: String,
    /// What it costs the victim, as in "12%".
    pub cost: Option<String>,
    /// It matters as much as this share of a hull. A wreck matters more than any hit.
    pub weight: f32,
}

impl BattleView<'_> {
    /// Lists what matters most first. With `about`, it lists only what concerns her.
    pub fn coming(&self, forecast: &Forecast, about: Option<Thing>) -> Vec<Entry> {
        let scenario = self.scenario();
        let doubts = self.doubts();
        let is_wanted = |entry: &Entry| about.is_none_or(|thing| entry.involves(thing));
        let mishaps = SelfHarm::all(&forecast.events, self.player_view.snapshot(), scenario);
        let mut entries = Vec::new();

        let of_mishap = |&(mishap, event): &(SelfHarm, &Event)| {
            Entry::of_mishap(mishap, event, doubts.of_event(event, forecast), scenario)
        };
        entries.extend(mishaps.iter().map(of_mishap).filter(is_wanted).take(MOST));

        let events = events_besides(&mishaps, forecast);
        let of_event = |event: &Event| {
            Entry::of_event(event, about, doubts.of_event(event, forecast), scenario)
        };
        for entry in events.iter().filter_map(of_event).filter(is_wanted).take(MOST) {
            let is_told =
                |told: &Entry| told.words == entry.words && is_same_turn(told.tick, entry.tick);
            if !entries.iter().any(is_told) {
                entries.push(entry);
            }
        }

        let is_told_as_mishap = |broadside: &&Broadside| {
            let mut shots = mishaps.iter().filter_map(|(_, event)| event.what.spent_shot());
            shots.any(|shot| broadside.shots.contains(&shot))
        };
        let broadsides = forecast.broadsides.iter().filter(|it| !is_told_as_mishap(it));
        let broadsides = broadsides
            .map(|it| Entry::of_broadside(it, doubts.of_broadside(it, forecast), scenario));
        for entry in broadsides.filter(is_wanted).take(MOST) {
            // Two broadsides with the same words and no cost, such as two misses, are told of once.
            if entry.cost.is_some() || !entries.iter().any(|told| told.words == entry.words) {
                entries.push(entry);
            }
        }

        entries.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        entries
    }
}

impl Entry {
    pub fn involves(&self, thing: Thing) -> bool {
        self.by == thing || self.victim == Some(thing)
    }

    fn of_broadside(broadside: &Broadside, certainty: Certainty, scenario: &Scenario) -> Self {
        let cost = match broadside.fall {
            Fall::Hits { share, toll, .. } => {
                let rest = if broadside.is_still_flying { ", with more in the air" } else { "" };
                Some(words::toll(broadside.load, share, toll) + rest)
            }
            _ => None,
        };
        Self {
            tick: broadside.lands.unwrap_or(broadside.tick()),
            by: broadside.by,
            victim: broadside.target,
            words: foretelling::broadside(broadside, certainty, scenario),
            cost,
            weight: broadside.share(),
        }
    }

    fn of_event(
        event: &Event,
        about: Option<Thing>,
        certainty: Certainty,
        scenario: &Scenario,
    ) -> Option<Self> {
        let (words, [by, victim]) = foretelling::event(event, certainty, scenario)?;
        let weight = match event.what {
            EventKind::Collision { damage, .. } => damage[0].max(damage[1]),
            EventKind::Blast { damage, .. } => damage,
            EventKind::Effect { damage, .. } => damage.max(FEAT_WEIGHT),
            _ => 1.0,
        };
        if let EventKind::Collision { between: [first, second @ Thing::Ship(_)], damage, .. } =
            event.what
        {
            let [own, theirs] = damage.map(words::per_cent);
            let cost = Some(format!("{theirs}, at a cost of {own}"));
            // Both are hurt, so the victim is whichever is asked about.
            let [by, victim] = if about == Some(first) { [second, first] } else { [first, second] };
            return Some(Self { tick: event.tick, by, victim: Some(victim), words, cost, weight });
        }
        let cost = cost_to(victim, event);
        Some(Self { tick: event.tick, by, victim: Some(victim), words, cost, weight })
    }

    fn of_mishap(
        mishap: SelfHarm,
        event: &Event,
        certainty: Certainty,
        scenario: &Scenario,
    ) -> Self {
        let victim = mishap.victim().into();
        let by = match mishap {
            SelfHarm::Fouling([_, other]) => other.into(),
            _ => event.what.harms().next().map_or(victim, |(.., by)| by),
        };
        Self {
            tick: event.tick,
            by,
            victim: Some(victim),
            words: foretelling::mishap(mishap, certainty, scenario),
            // Only the first ball of a broadside is the mishap's event.
            cost: if matches!(mishap, SelfHarm::Shot(_)) { None } else { cost_to(victim, event) },
            weight: SelfHarm::WEIGHT,
        }
    }
}

fn is_same_turn(a: Tick, b: Tick) -> bool {
    (a > Tick::LAST) == (b > Tick::LAST)
}

fn cost_to(victim: Thing, event: &Event) -> Option<String> {
    let mut harms = event.what.harms();
    harms.find(|&(harmed, ..)| harmed == victim).map(|(_, share, _)| words::per_cent(share))
}

/// The events that are no part of these mishaps. Hulls that grind together make one collision a turn.
/// Each fire comes last, with its seconds as one event.
fn events_besides(mishaps: &[(SelfHarm, &Event)], forecast: &Forecast) -> Vec<Event> {
    let mut events = Vec::new();
    let mut burns = Vec::new();
    for event in &forecast.events {
        if matches!(event.what, EventKind::Effect { feat: Feat::Burned, .. }) {
            burns.push(event.clone());
        } else if !is_part_of_mishap(event, mishaps) && !add_to_collision(&mut events, event) {
            events.push(event.clone());
        }
    }
    events.extend(gathered(&burns).into_iter().map(|(fire, _)| fire));
    events
}

/// Adds a collision's harm to an earlier one of the same two in its turn. Gives `false` if there is none.
fn add_to_collision(events: &mut [Event], event: &Event) -> bool {
    let EventKind::Collision { between: pair, damage: more, .. } = event.what else { return false };
    for earlier in events {
        if let EventKind::Collision { between, damage, .. } = &mut earlier.what
            && *between == pair
            && is_same_turn(earlier.tick, event.tick)
        {
            damage[0] += more[0];
            damage[1] += more[1];
            return true;
        }
    }
    false
}

/// Whether an event is that of a mishap, or the collision in which two friends foul each other.
fn is_part_of_mishap(event: &Event, mishaps: &[(SelfHarm, &Event)]) -> bool {
    mishaps.iter().any(|&(mishap, first)| match (mishap, event.what) {
        (SelfHarm::Fouling(ships), EventKind::Collision { between, .. }) => {
            between == ships.map(Thing::Ship)
        }
        _ => first == event,
    })
}
