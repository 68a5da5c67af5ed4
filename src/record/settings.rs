//! The format of the settings file, and its migrations. The settings themselves are the window's.

use crate::map::FORMER_ACTIONS;
use crate::text::json::{Format, Migration};
use crate::text::names;
use serde_json::Value;

pub const SETTINGS: Format = Format {
    noun: "settings file",
    migrations: &[
        Migration { at: &["keys"], apply: hand_on_former_keys, raises_version: false },
        Migration { at: &["keys"], apply: free_keys_for_looking_ahead, raises_version: false },
    ],
};

/// Gives the key of each former action to the action that has taken over, unless that has its own.
/// The hint does not inherit T, which nobody chose, and which a player pressed in every turn.
fn hand_on_former_keys(keys: &mut Value) {
    let Some(keys) = keys.as_object_mut() else { return };
    for (former, present) in FORMER_ACTIONS {
        let spelling = |action| keys.keys().find(|name| names::same(name, action)).cloned();
        let heir = spelling(present).unwrap_or(present.to_owned());
        let Some(key) = spelling(former).and_then(|former| keys.shift_remove(&former)) else {
            continue;
        };
        let is_t = key.as_str().is_some_and(|key| names::same(key, "T"));
        if !(is_t && present == "hint") {
            keys.entry(heir).or_insert(key);
        }
    }
}

/// In a file that has no key for looking ahead, Play on gives up Space, which nobody chose for it.
/// It takes the key of auto next, which is a setting and has none.
fn free_keys_for_looking_ahead(keys: &mut Value) {
    let Some(keys) = keys.as_object_mut() else { return };
    let has_look_ahead = keys.keys().any(|name| names::same(name, "look_ahead"));
    keys.retain(|name, key| {
        let is_space = key.as_str().is_some_and(|key| names::same(key, "Space"));
        let is_unchosen = names::same(name, "play_on") && is_space && !has_look_ahead;
        !is_unchosen && !names::same(name, "auto_next")
    });
}
