//! What a player can ask for, and the key that asks for it.

use super::order_table::{ORDER_BUTTONS, OrderButton};
use super::system::with_own_keys;
use crate::planning::Control;
use crate::text::names;
use egui::{Event, InputState, Key, Ui};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Each line gives an action, its name in files, its first key, its label and its help.
macro_rules! actions {
    ($($action:ident $name:literal $key:ident $label:literal $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            /// An order beyond the helm has its line in [`ORDER_BUTTONS`].
            Order(Control),
            $($action),*
        }

        const OTHER_ACTIONS: &[Action] = &[$(Action::$action),*];

        impl Action {
            pub fn about(self) -> ActionInfo {
                match self {
                    Self::Order(control) => {
                        let &OrderButton { name, key, label, help, .. } = OrderButton::of(control);
                        ActionInfo { name, key, label, help }
                    }
                    $(Self::$action => {
                        ActionInfo { name: $name, key: Key::$key, label: $label, help: $help }
                    })*
                }
            }
        }
    };
}

pub struct ActionInfo {
    /// This is the action's name in the settings file, and in braces in a lesson.
    name: &'static str,
    key: Key,
    pub label: &'static str,
    pub help: &'static str,
}

actions! {
    Play "play" P "Play the turn" "Everyone's orders play out for three seconds.";
    LookAhead "look_ahead" Space "Look ahead" "Hold it to run the next two turns as ghosts. So does dragging along a path.";
    PlayOn "play_on" O "Play on" "Play turns, faster, until something happens or an enemy is near.";
    UndoTurn "undo_turn" U "Undo turn" "Take back the last turn. In a mission it costs the third star, and on a voyage it cannot be done.";
    NextShip "next_ship" Tab "Next ship" "Select your next ship. With Shift, the one before.";
    NextEnemy "next_enemy" N "Next enemy" "Select an enemy, to study her.";
    Fleet "fleet" L "All ships" "Give the whole fleet the same orders. They keep their stations.";
    Port "port" Q "Steer to port" "Turn her 15° to her left.";
    Starboard "starboard" E "Steer to starboard" "Turn her 15° to her right.";
    HoldCourse "hold_course" H "Hold course" "Keep her present heading and speed.";
    Waypoint "waypoint" M "Waypoint" "The next click adds to her course. So does Ctrl+click.";
    Route "route" R "Route" "Find a way round land to her mark. So does a double click.";
    RemoveStop "remove_waypoint" Backspace "Drop waypoint" "Remove the last point of her course.";
    Undo "undo" Z "Undo order" "Take back an order.";
    Redo "redo" Y "Redo order" "Give an order again that you took back.";
    Ring "ring" V "Helm ring" "Show or hide what the selected ship deals and takes on each heading.";
    Hint "hint" J "Hint" "Have one good idea explained. There is one hint in a battle, and in a mission it costs a star.";
    Review "last_turn" I "Last turn" "Watch the last turn again.";
    Guess "guess" T "Guess her course" "Take the selected enemy's likely course as your guess, if her orders are sealed.";
    ClearGuesses "clear_guesses" X "Clear guesses" "Forget the orders that you sketched for the enemy.";
    Earlier "earlier" Comma "Earlier" "Step the ghosts back, or a replay.";
    Later "later" Period "Later" "Step the ghosts on, or a replay.";
    Slower "slower" OpenBracket "Slower replay" "Halve a replay's speed.";
    Faster "faster" CloseBracket "Faster replay" "Double a replay's speed.";
    North "pan_north" W "Pan north" "Move the chart.";
    West "pan_west" A "Pan west" "Move the chart.";
    South "pan_south" S "Pan south" "Move the chart.";
    East "pan_east" D "Pan east" "Move the chart.";
    ZoomIn "zoom_in" Equals "Zoom in" "So does the wheel.";
    ZoomOut "zoom_out" Minus "Zoom out" "So does the wheel.";
    Follow "follow" F "Frame the fight" "Bring the fight into view and keep it there, until you move the chart.";
    Inspect "shapes" C "Shapes" "Show collision shapes, and why things do or do not collide.";
    Guide "guide" F1 "Keys" "Everything that you can do, and its key.";
    Reload "reload_map" F5 "Reload map" "Start afresh on a map that has been saved since it was opened.";
    FullScreen "full_screen" F11 "Full screen" "Fill the screen, or stop.";
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        let orders = ORDER_BUTTONS.iter().map(|button| Self::Order(button.control));
        OTHER_ACTIONS.iter().copied().chain(orders)
    }

    /// What stands for its key in a text, such as `{play}`.
    fn mention(self) -> String {
        format!("{{{}}}", self.about().name)
    }

    /// Whether holding its key does it again and again.
    fn repeats(self) -> bool {
        use Action::{Earlier, Later, Port, Redo, Starboard, Undo, ZoomIn, ZoomOut};
        matches!(self, Port | Starboard | Undo | Redo | Earlier | Later | ZoomIn | ZoomOut)
    }
}

/// Each action has one key, and no key has two actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>", into = "BTreeMap<String, String>")]
pub struct Keys(Vec<(Action, Key)>);

impl Default for Keys {
    fn default() -> Self {
        Self(Action::all().map(|action| (action, action.about().key)).collect())
    }
}

impl Keys {
    /// The keys that work menus and the chart's cursor are not to be had.
    pub fn can_bind(key: Key) -> bool {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape};
        let is_modifier =
            ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
        !is_modifier
            && !matches!(key, Escape | Enter | ArrowUp | ArrowDown | ArrowLeft | ArrowRight)
    }

    /// An action that had the key gets this one's old key.
    pub fn bind(&mut self, action: Action, key: Key) {
        let old_key = self.key(action);
        let new_key = unshifted(key);
        for (other, bound) in &mut self.0 {
            if *other == action {
                *bound = new_key;
            } else if *bound == new_key {
                *bound = old_key;
            }
        }
    }

    pub fn name(&self, action: Action) -> &'static str {
        match self.key(action) {
            Key::Equals => "+",
            Key::Comma => ",",
            Key::Period => ".",
            key => key.symbol_or_name(),
        }
    }

    /// The text with each `{action}` replaced by its key.
    pub fn spell(&self, text: &str) -> String {
        let mut text = with_own_keys(text);
        for action in Action::all() {
            text = text.replace(&action.mention(), &format!("[{}]", self.name(action)));
        }
        text
    }

    /// Gives the text for a player with no keyboard. An action is called by its label, unless the
    /// text has already done so.
    pub fn spell_without_keys(text: &str) -> String {
        let mut text = text.to_owned();
        for action in Action::all() {
            let mention = action.mention();
            let label = match action {
                Action::Play => "Play",
                Action::UndoTurn => "Undo turn (in the menu)",
                _ => action.about().label,
            };
            let name = label.split(' ').next().unwrap_or(label);
            for doubled in [format!("{name} {mention}"), format!("{name}, or {mention},")] {
                text = text.replace(&doubled, name);
            }
            text = text.replace(&mention, label);
        }
        text
    }

    /// What the keyboard asked for in this frame.
    pub fn pressed(&self, ui: &Ui) -> Vec<Action> {
        let asked = |event: &Event| match *event {
            // On Windows, Ctrl and Alt together stand for AltGr.
            Event::Key { key, pressed: true, modifiers, .. }
                if (modifiers.command || modifiers.ctrl) && !modifiers.alt =>
            {
                match unshifted(key) {
                    Key::A => Some(Action::Fleet),
                    Key::Z if !modifiers.shift => Some(Action::Undo),
                    Key::Z | Key::Y => Some(Action::Redo),
                    Key::Equals => Some(Action::ZoomIn),
                    Key::Minus => Some(Action::ZoomOut),
                    _ => None,
                }
            }
            Event::Key { key, pressed: true, repeat, .. } => {
                self.action(key).filter(|action| !repeat || action.repeats())
            }
            _ => None,
        };
        ui.input(|input| input.events.iter().filter_map(asked).collect())
    }

    pub fn is_held(&self, action: Action, input: &InputState) -> bool {
        input.key_down(self.key(action)) && !input.modifiers.command
    }

    pub fn key(&self, action: Action) -> Key {
        let binding = self.0.iter().find(|(bound, _)| *bound == action);
        binding.map_or(action.about().key, |&(_, key)| key)
    }

    fn action(&self, key: Key) -> Option<Action> {
        let binding = self.0.iter().find(|(_, bound)| *bound == unshifted(key));
        binding.map(|&(action, _)| action)
    }
}

/// Plus and equals share a key on some keyboards, and not on others.
fn unshifted(key: Key) -> Key {
    if key == Key::Plus { Key::Equals } else { key }
}

/// Whether a key that no action can have went down in this frame. Holding it does not count again.
pub fn pressed(ui: &Ui, wanted: Key) -> bool {
    let is_it = |event: &Event| match *event {
        Event::Key { key, pressed: true, repeat: false, .. } => key == wanted,
        _ => false,
    };
    ui.input(|input| input.events.iter().any(is_it))
}

impl From<Keys> for BTreeMap<String, String> {
    fn from(keys: Keys) -> Self {
        let mut stored = Self::new();
        for (action, key) in keys.0 {
            stored.insert(action.about().name.to_owned(), key.name().to_owned());
        }
        stored
    }
}

impl TryFrom<BTreeMap<String, String>> for Keys {
    type Error = String;

    fn try_from(stored: BTreeMap<String, String>) -> Result<Self, String> {
        let mut keys = Self::default();
        for (name, key) in stored {
            let Some(action) = Action::all().find(|action| names::same(action.about().name, &name))
            else {
                continue;
            };
            let found = Key::from_name(&key)
                .or(Key::ALL.iter().copied().find(|known| names::same(known.name(), &key)));
            let found = found.filter(|&key| Self::can_bind(key));
            keys.bind(action, found.ok_or(format!("\"{key}\" is not a key that {name} can have"))?);
        }
        Ok(keys)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_key_is_swapped_and_bindings_come_back_as_they_were_stored() {
        let mut keys = Keys::default();
        assert!(Action::all().all(|action| keys.action(action.about().key) == Some(action)));
        keys.bind(Action::Play, Key::Space);
        keys.bind(Action::Order(Control::Broadside), Key::P);
        keys.bind(Action::Order(Control::Keg), Key::J);
        assert_eq!(
            keys.spell("{play} {look_ahead} {aim} {keg} {what}"),
            "[Space] [B] [P] [J] {what}"
        );
        assert_eq!(Keys::try_from(BTreeMap::from(keys.clone())), Ok(keys));
    }

    #[test]
    fn with_ctrl_a_key_does_only_what_it_does_in_other_programs() {
        let pressed = |key, modifiers| {
            let event =
                Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            let input = egui::RawInput { events: vec![event], ..Default::default() };
            let mut asked = vec![];
            let mut output =
                egui::Context::default().run_ui(input, |ui| asked = Keys::default().pressed(ui));
            output.textures_delta.clear();
            asked
        };
        assert_eq!(pressed(Key::P, egui::Modifiers::NONE), [Action::Play]);
        assert_eq!(pressed(Key::P, egui::Modifiers::COMMAND), []);
        assert_eq!(pressed(Key::Z, egui::Modifiers::COMMAND), [Action::Undo]);
    }
}
