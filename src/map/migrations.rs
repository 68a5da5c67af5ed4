//! Bringing a map that an earlier release wrote up to date.

use crate::text::json::child_mut;
use crate::text::names;
use serde_json::Value;

/// Each action that the helm ring replaced, and the action that has taken over its key.
pub const FORMER_ACTIONS: [(&str, &str); 2] = [("reach", "ring"), ("danger", "best")];

/// A lesson that waited for one of the former actions waits for the helm ring, and its words name
/// the keys that have taken over.
pub fn rename_former_actions(mission: &mut Value) {
    let Some(Value::Array(steps)) = child_mut(mission, "steps") else { return };
    for step in steps {
        for (former, present) in FORMER_ACTIONS {
            if let Some(Value::String(until)) = child_mut(step, "until")
                && names::same_key(until, former)
            {
                *until = "ring".to_owned();
            }
            if let Some(Value::String(text)) = child_mut(step, "text") {
                *text = text.replace(&format!("{{{former}}}"), &format!("{{{present}}}"));
            }
        }
    }
}
