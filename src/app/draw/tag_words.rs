//! What a ship's tag says about the harm that is coming to her.

use crate::predict::{Certainty, Loss};
use crate::report::{foretelling, logbook, words};
use crate::scenario::{Scenario, Thing};
use crate::sim::{Cause, Condition};
use indexmap::IndexMap;

/// A tag names at most this many causes of harm.
const MOST_NAMES: usize = 6;
/// With less of a hull to be left than this, a tag says what is left instead of what is lost.
const NEARLY_WRECKED: f32 = 0.15;
/// A collision is named beside other causes only if it costs at least this share of a hull.
const NOTABLE_COLLISION: f32 = 0.025;

/// How much a tag says.
#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    /// The tag of a ship that is selected or pointed at says who hurts her, and what each blow costs.
    Itemised,
    Full,
    /// Tags are brief where full ones would not all find room.
    Brief,
}

/// Says what the forecast holds for a ship with so much `hull`, if anything. What will be left of
/// her is known only if the `whole` forecast is sure.
pub fn fate(hull: f32, loss: Loss, wording: Wording, whole: Certainty) -> Option<String> {
    let is_brief = wording == Wording::Brief;
    let is_guess = loss.certainty.is_guess();
    let end = |word: &str| match (is_guess, is_brief) {
        (false, _) => word.to_owned(),
        (true, true) => format!("{word}?"),
        (true, false) => format!("may be {word}"),
    };
    let left = hull - loss.total();
    if loss.wrecked && !is_guess && !is_brief {
        Some(format!("wrecked {} turn", if loss.later > 0.0 { "next" } else { "this" }))
    } else if loss.wrecked {
        Some(end("wrecked"))
    } else if loss.captured {
        Some(end("taken"))
    } else if loss.surrenders {
        Some(foretelling::verb("surrender", loss.certainty))
    } else if loss.total() <= 0.0 {
        None
    } else if left < NEARLY_WRECKED && !whole.is_guess() && !is_brief {
        Some(format!("only {} left", words::per_cent(left)))
    } else {
        Some(foretelling::loss(loss.total(), loss.certainty))
    }
}

/// Counts a ship's men, if she has lost some or will, and the rigging that chain will cut.
pub fn crew_and_rigging(full_crew: f32, condition: Condition, loss: Loss) -> Option<String> {
    let men = (full_crew * condition.crew()).round();
    let men_lost = (full_crew * loss.toll.crew.min(condition.crew())).round();
    let mut phrases = Vec::new();
    if men_lost > 0.0 {
        phrases.push(format!("{men} men −{men_lost}{}", loss.certainty.choose("", "?")));
    } else if condition.crew_lost > 0.0 {
        phrases.push(format!("{men} men"));
    }
    if loss.toll.rigging > 0.0 {
        phrases.push(format!("rigging {}", foretelling::loss(loss.toll.rigging, loss.certainty)));
    }
    if phrases.is_empty() { None } else { Some(phrases.join(", ")) }
}

/// Gives rows that name whatever will hurt a ship, the worst first. A guess has no figures.
pub fn blame(harmers: &[(Cause, f32)], scenario: &Scenario, certainty: Certainty) -> Vec<String> {
    let mut shares = IndexMap::<String, f32>::new();
    for &(cause, share) in harmers {
        let name = match cause {
            Cause::Collision(_) if share < NOTABLE_COLLISION && !shares.is_empty() => continue,
            Cause::Collision(Thing::Land) => "grounding".to_owned(),
            Cause::Collision(_) => "collision".to_owned(),
            Cause::Shot(by) => logbook::name(by, scenario),
            Cause::Blast(Thing::Ship(_)) => "shell".to_owned(),
            Cause::Blast(_) => "blast".to_owned(),
        };
        *shares.entry(name).or_default() += share;
    }
    let is_itemised = !certainty.is_guess() && shares.len() > 1;
    let write = |(name, share)| {
        if is_itemised { format!("{name} {}", words::per_cent(share)) } else { name }
    };
    let mut names: Vec<_> = shares.into_iter().map(write).collect();
    if names.len() > MOST_NAMES {
        let others = names.split_off(MOST_NAMES - 1);
        names.push(format!("{} more", others.len()));
    }
    let names_per_row = if is_itemised { 2 } else { 3 };
    let mut rows = Vec::new();
    for names in names.chunks(names_per_row) {
        let first_word = if rows.is_empty() { certainty.choose("by", "perhaps by") } else { "and" };
        rows.push(format!("{first_word} {}", names.join(", ")));
    }
    rows
}
