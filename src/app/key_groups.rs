//! How the actions are grouped wherever they are listed. Each is in one group.

use super::keys::Action::{
    self, ClearGuesses, Earlier, East, Faster, Fleet, Follow, FullScreen, Guess, Guide, Hint,
    HoldCourse, Inspect, Later, LookAhead, NextEnemy, NextShip, North, Order, Play, PlayOn, Port,
    Redo, Reload, RemoveStop, Review, Ring, Route, Slower, South, Starboard, Undo, UndoTurn,
    Waypoint, West, ZoomIn, ZoomOut,
};
use crate::planning::Control;
use crate::rules::{Load, Sail};

pub struct KeyGroup {
    pub title: &'static str,
    pub actions: &'static [Action],
}

/// A player needs no keys but these.
pub const FOREMOST: KeyGroup = KeyGroup {
    title: "The ten that matter",
    actions: &[Play, LookAhead, NextShip, Port, Starboard, Undo, UndoTurn, PlayOn, Review, Follow],
};

pub const SAILING: KeyGroup = KeyGroup {
    title: "Sailing",
    actions: &[
        HoldCourse,
        Waypoint,
        RemoveStop,
        Route,
        Ring,
        Order(Control::Sail(Sail::Battle)),
        Order(Control::Sail(Sail::Plain)),
        Order(Control::Sail(Sail::Full)),
        Order(Control::Anchor),
    ],
};

pub const FIGHTING: KeyGroup = KeyGroup {
    title: "Fighting",
    actions: &[
        Order(Control::Load(Load::Round)),
        Order(Control::Load(Load::Chain)),
        Order(Control::Load(Load::Grape)),
        Order(Control::Target),
        Order(Control::Board),
        Order(Control::Mortar),
        Order(Control::Keg),
        Order(Control::HoldFire),
        Order(Control::Broadside),
    ],
};

pub const PLANNING: KeyGroup = KeyGroup {
    title: "Planning",
    actions: &[Fleet, NextEnemy, Redo, Earlier, Later, Hint, Guess, ClearGuesses],
};

pub const VIEW: KeyGroup = KeyGroup {
    title: "The view",
    actions: &[ZoomIn, ZoomOut, North, West, South, East, FullScreen, Guide],
};

const REPLAYS: KeyGroup = KeyGroup { title: "Replays", actions: &[Slower, Faster] };

/// These are listed only for someone who is making a map. Their keys work for everyone.
pub const MAKING: KeyGroup = KeyGroup { title: "Making maps", actions: &[Inspect, Reload] };

/// Every group that a player is shown, and a maker's too if she is one.
pub fn listed(is_maker: bool) -> Vec<KeyGroup> {
    let mut groups = vec![FOREMOST, SAILING, FIGHTING, PLANNING, VIEW, REPLAYS];
    if is_maker {
        groups.push(MAKING);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_keys_lead_and_every_action_is_listed_once_but_a_makers_only_for_her() {
        let times_listed = |action, is_maker| {
            let actions = listed(is_maker).into_iter().flat_map(|group| group.actions);
            actions.filter(|&&other| other == action).count()
        };
        assert_eq!(FOREMOST.actions.len(), 10);
        for action in Action::all() {
            let is_for_players = !matches!(action, Inspect | Reload);
            assert_eq!(times_listed(action, true), 1, "{action:?}");
            assert_eq!(times_listed(action, false), usize::from(is_for_players), "{action:?}");
        }
    }
}
