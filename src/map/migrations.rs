//! Bringing a map that an earlier release wrote up to date.

use crate::text::json::child_mut;
use crate::text::names;
use serde_json::Value;

/// Each action that has gone, and the action that stands in for it. The later to go comes first.
pub const FORMER_ACTIONS: [(&str, &str); 3] =
    [("best", "hint"), ("danger", "hint"), ("reach", "ring")];

/// A lesson that names the key for auto next is given the way to the setting instead.
const AUTO_NEXT: (&str, &str) = ("{auto_next}", "\"Go to the next\" in Settings");

/// A lesson that waited for one of the former actions waits for the helm ring, and its words name
/// the keys that have taken over.
pub fn rename_former_actions(mission: &mut Value) {
    let Some(Value::Array(steps)) = child_mut(mission, "steps") else { return };
    for step in steps {
        let mut asks_for_a_guess = false;
        if let Some(Value::String(until)) = child_mut(step, "until") {
            asks_for_a_guess = names::same_key(until, "guess");
            if FORMER_ACTIONS.iter().any(|(former, _)| names::same_key(until, former)) {
                *until = "ring".to_owned();
            }
        }
        let Some(Value::String(text)) = child_mut(step, "text") else { continue };
        if asks_for_a_guess {
            *text = text.replace("{best}", "{guess}");
        }
        *text = text.replace(AUTO_NEXT.0, AUTO_NEXT.1);
        for (former, present) in FORMER_ACTIONS {
            *text = text.replace(&format!("{{{former}}}"), &format!("{{{present}}}"));
        }
    }
}
