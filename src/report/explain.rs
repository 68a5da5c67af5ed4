//! Why two things do or do not collide, in plain words.

use crate::map::Mobility;
use crate::rules::{Channel, Filtered};
use crate::scenario::{Encounter, Scenario, Thing};
use crate::sim::{PassageKind, Snapshot};

/// The first line says whether the two things collide, and the others say why.
pub fn pair(scenario: &Scenario, state: &Snapshot, things: [Thing; 2]) -> Vec<String> {
    let [a, b] = things.map(|thing| scenario.name_of(thing));
    let [group_a, group_b] = things.map(|thing| &scenario.group(thing).name);
    let groups = format!("\"{group_a}\" and \"{group_b}\"");
    let encounter = scenario.encounter_of_things(things[0], things[1]);
    let either_is_dynamic =
        things.iter().any(|&thing| scenario.mobility(thing) == Mobility::Dynamic);
    let lines =
        |verdict: &str, reason: &str| vec![format!("{a} and {b} {verdict}"), reason.to_owned()];
    match encounter {
        Encounter::Collide if scenario.are_hinged(things) => {
            lines("do not collide", "they are hinged together")
        }
        Encounter::Collide if !either_is_dynamic => lines("do not collide", "neither is dynamic"),
        Encounter::Collide => {
            let mut lines = if things.contains(&Thing::Edge) {
                lines("collide", "the map's edge stops everything")
            } else {
                lines("collide", &format!("the filters agree, and {groups} meet by collideWith"))
            };
            lines.extend(details(scenario, state, things));
            lines.extend(details(scenario, state, [things[1], things[0]]));
            lines
        }
        Encounter::Touch => {
            lines("touch without force", &format!("{groups} have noContactWith or noContactsAtAll"))
        }
        Encounter::Sense => lines("touch without force", "one is a sensor"),
        Encounter::Immerse => {
            lines("do not collide", "one is a fluid, which carries or slows the other")
        }
        Encounter::Filtered(why) => lines("ignore each other", &filtered(why)),
        Encounter::Strangers => {
            lines("ignore each other", &format!("{groups} do not name each other in collideWith"))
        }
        Encounter::Unused => {
            lines("ignore each other", "they have no shapes that act on each other")
        }
    }
}

fn filtered(why: Filtered) -> String {
    match why {
        Filtered::Index(index) => format!("both have the filter index {index}"),
        Filtered::Mask { channel, group, mask } => {
            let prefix = match channel {
                Channel::Solid => "",
                Channel::Sensor => "sensor_",
                Channel::Fluid => "fluid_",
            };
            format!("one's {prefix}group {group} is not in the other's {prefix}mask {mask}")
        }
    }
}

/// What the first thing's group adds to a collision with the second.
fn details(scenario: &Scenario, state: &Snapshot, [ours, theirs]: [Thing; 2]) -> Vec<String> {
    let (name, other) = (scenario.name_of(ours), scenario.name_of(theirs));
    let (group, their_group) = (scenario.group(ours), scenario.group(theirs));
    let mut lines = Vec::new();
    if let Some(blocking) = group.blocking {
        let broken = state.broken(scenario).any(|thing| thing == theirs);
        let pushes =
            scenario.mobility(theirs) == Mobility::Dynamic && group.can_push(their_group, broken);
        let does = if pushes { "pushes" } else { "leans on" };
        lines.push(format!("below {} km/h, {name} {does} {other}", blocking.speed));
    }
    if group.rams(their_group) && scenario.build(ours).has_ram {
        lines.push(format!("{name} uses its ram shape"));
    }
    if group.is_point {
        lines.push(format!("{name} is a point, and passes through holes"));
    }
    if group.tests_every_shape {
        lines.push(format!("{name} keeps in whatever starts inside it"));
    }
    for passage in state.passages.iter().filter(|passage| passage.pair() == [ours, theirs]) {
        lines.push(match passage.why {
            PassageKind::Leaving => {
                format!("but {name} started inside {other}, and may leave freely")
            }
            PassageKind::Overrun => format!("but {other} pinned {name}, and is passing over"),
        });
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_verdict_comes_with_its_reason() {
        let game = crate::scenes::shipped("proving-ground");
        for (names, reason) in [
            (["albatross", "tern"], "below 11 km/h, albatross pushes tern"),
            (["albatross", "tern"], "below 11 km/h, tern leans on albatross"),
            (["tern", "bank"], "one's group 0x10000 is not in the other's mask ~0x30000"),
            (["tern", "crate"], "tern and crate touch without force"),
            (["ball", "crate"], "\"shot\" and \"crate\" do not name each other in collideWith"),
            (["ferry", "land"], "neither is dynamic"),
            (
                ["free-keg", "open-pen"],
                "but free-keg started inside open-pen, and may leave freely",
            ),
        ] {
            let things = names.map(|name| game.scenario().find_thing(name).unwrap());
            let lines = pair(game.scenario(), game.snapshot(), things);
            assert!(lines.iter().any(|line| line == reason), "{lines:?}");
        }
    }
}
