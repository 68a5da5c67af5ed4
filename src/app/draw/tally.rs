//! Adds up the blows of a turn into the figures and words that are shown over their victims.

use super::flag;
use super::pen::Pen;
use super::render_state::Playing;
use crate::geometry::Vec2;
use crate::predict::SelfHarm;
use crate::report::words;
use crate::scenario::{TeamId, Thing};
use crate::sim::{End, Event, EventKind, Tick};

/// A blow that costs less than this share of a hull, a rig or a crew gets no figure.
const LEAST_SHOWN: f32 = 0.015;
/// A blow that comes within this many seconds of the last is added to its figure.
const GATHERED_WITHIN: f32 = 0.75;
/// A figure is shown for this many seconds after its last blow, or until the turn ends.
const SHOWN_FOR: f32 = 1.3;
/// A blow at the very end of a turn is still shown for the seconds that it takes to read.
const READ_IN: f32 = 0.7;
/// A wreck's word waits up to this many seconds, so that her blast is seen first.
const BLAST_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HurtPart {
    Hull,
    Rigging,
    Crew,
}

/// What has just befallen one ship or fort: some blows to one part of her, or else her fate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub victim: Thing,
    pub part: HurtPart,
    /// The share of that part which she has lost so far. Only a fate has none.
    pub share: f32,
    pub word: Option<&'static str>,
    /// The second of the turn at which it is first shown.
    pub first: f32,
    /// The second at which its latest blow fell.
    latest: f32,
    /// The team that has lost her, if she has changed sides.
    pub taken_from: Option<TeamId>,
    /// Where it happened, for a victim that has no track.
    pub place: Vec2,
}

impl Tally {
    fn of_fate(event: &Event, victim: Thing, end: End) -> Self {
        let now = event.tick.seconds();
        let wait = match end {
            End::Wrecked => (Tick::LAST.seconds() - SHOWN_FOR - now).clamp(0.0, BLAST_SECONDS),
            // She is not seen to be taken until her flag is down.
            End::Captured => flag::LOWERED,
            End::Surrenders => 0.0,
        };
        let taken_from = match event.what {
            EventKind::Captured { from, .. } => Some(from),
            _ => None,
        };
        Self {
            victim,
            part: HurtPart::Hull,
            share: 0.0,
            word: Some(fate(victim, end)),
            first: now + wait,
            latest: now + wait,
            taken_from,
            place: event.position,
        }
    }

    pub fn is_fate(&self) -> bool {
        self.share == 0.0
    }

    /// Whether both count blows to the same part of the same victim.
    fn counts_the_same_as(&self, other: &Self) -> bool {
        !self.is_fate() && self.victim == other.victim && self.part == other.part
    }

    /// The second of the turn by which it has faded away.
    pub fn gone(&self) -> f32 {
        Tick::LAST.seconds().clamp(self.latest + READ_IN, self.latest + SHOWN_FOR)
    }

    pub fn figure(&self, pen: &Pen<'_>) -> Option<String> {
        let figure = match (self.part, self.victim) {
            (HurtPart::Crew, Thing::Ship(id)) => {
                format!("{:.0}", (self.share * pen.scenario.ship(id).class.crew).max(1.0))
            }
            _ => words::per_cent(self.share),
        };
        (self.share >= LEAST_SHOWN).then(|| format!("−{figure}"))
    }
}

/// The tallies that are on show. They count only what has happened by now.
pub fn tallies(pen: &Pen<'_>, turn: Playing<'_>) -> Vec<Tally> {
    let is_capture = |event: &&Event| matches!(event.what, EventKind::Captured { .. });
    let captures: Vec<_> = turn.events.iter().filter(is_capture).cloned().collect();
    let may_be_in_view = |victim| {
        turn.tracks.pose_at(victim, turn.seconds).is_none_or(|pose| pen.sees(pose.position, 0.0))
    };
    let mut tallies = Vec::<Tally>::new();
    for event in turn.events.iter().take_while(|event| event.tick.seconds() <= turn.seconds) {
        if let Some((victim, end)) = event.what.loss()
            && may_be_in_view(victim)
        {
            // Her fate takes the place of her figures.
            tallies.retain(|tally| tally.victim != victim);
            tallies.push(Tally::of_fate(event, victim, end));
        }
        for (victim, part, share) in losses(event) {
            if may_be_in_view(victim) {
                let blow = Tally {
                    victim,
                    part,
                    share,
                    word: word_for_blow(pen, event, &captures),
                    first: event.tick.seconds(),
                    latest: event.tick.seconds(),
                    taken_from: None,
                    place: event.position,
                };
                add_blow(&mut tallies, blow);
            }
        }
    }
    tallies.retain(|tally| (tally.first..tally.gone()).contains(&turn.seconds));
    tallies
}

/// Adds a blow to a tally that it follows closely, or else begins a new one in that one's place.
fn add_blow(tallies: &mut Vec<Tally>, blow: Tally) {
    let is_open = |tally: &&mut Tally| {
        tally.counts_the_same_as(&blow) && blow.latest - tally.latest <= GATHERED_WITHIN
    };
    if let Some(tally) = tallies.iter_mut().find(is_open) {
        tally.share += blow.share;
        tally.latest = blow.latest;
        tally.word = tally.word.or(blow.word);
    } else {
        tallies.retain(|old| !old.counts_the_same_as(&blow));
        tallies.push(blow);
    }
}

/// What an event costs each victim. Chain and grape are counted by what they are meant for.
fn losses(event: &Event) -> Vec<(Thing, HurtPart, f32)> {
    if matches!(event.what, EventKind::Boarding { .. }) {
        return Vec::new();
    }
    let part = |is_crew| if is_crew { HurtPart::Crew } else { HurtPart::Rigging };
    let tolls: Vec<_> =
        event.what.tolls().map(|toll| (toll.of, part(toll.is_crew), toll.share)).collect();
    if !tolls.is_empty() {
        return tolls;
    }
    event.what.harms().map(|(victim, share, _)| (victim, HurtPart::Hull, share)).collect()
}

/// The word for the way in which a ship or a fort is lost.
fn fate(lost: Thing, end: End) -> &'static str {
    match end {
        End::Wrecked if lost.ship().is_some() => "Sunk",
        End::Wrecked => "Silenced",
        End::Captured => "Taken",
        End::Surrenders => "Surrenders",
    }
}

/// The word for a blow that is out of the ordinary. The turn's captures tell who was on which side.
fn word_for_blow(pen: &Pen<'_>, event: &Event, captures: &[Event]) -> Option<&'static str> {
    match SelfHarm::of(event, captures, pen.state, pen.scenario) {
        Some(SelfHarm::Fouling(_)) => Some("Fouled!"),
        Some(SelfHarm::Grounding(_)) => Some("Aground!"),
        Some(SelfHarm::Shot(_) | SelfHarm::Shelled(_) | SelfHarm::BlownUp(_)) => Some("Own side!"),
        None => matches!(event.what, EventKind::Hit { wound, .. } if wound.is_rake())
            .then_some("Raked!"),
    }
}
