//! Keyboards other than QWERTY.

use super::keys::{Action, Keys};
use egui::{Event, Key};

/// A key that shows the keyboard to be AZERTY moves the panning keys to ZQSD, unless the player has
/// moved them herself. The top row gives its digits without Shift, except where it has the minus.
pub fn adapt(event: &mut Event, keys: &mut Keys) {
    let Event::Key { key, physical_key: Some(place), .. } = event else { return };
    match (*place, *key) {
        (Key::Num4, Key::Quote) | (Key::Num8, Key::Exclamationmark) => *key = *place,
        (Key::Q, Key::A) | (Key::A, Key::Q) | (Key::W, Key::Z) | (Key::Z, Key::W)
            if has_usual_panning(keys) =>
        {
            keys.bind(Action::North, Key::Z);
            keys.bind(Action::West, Key::Q);
        }
        _ => {}
    }
}

fn has_usual_panning(keys: &Keys) -> bool {
    keys.key(Action::North) == Key::W && keys.key(Action::West) == Key::A
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(place: Key, key: Key, keys: &mut Keys) -> Option<Key> {
        let physical_key = Some(place);
        let modifiers = egui::Modifiers::NONE;
        let mut event = Event::Key { key, physical_key, pressed: true, repeat: false, modifiers };
        adapt(&mut event, keys);
        if let Event::Key { key, .. } = event { Some(key) } else { None }
    }

    #[test]
    fn azerty_pans_with_zqsd_and_qwertz_is_left_alone() {
        let mut keys = Keys::default();
        press(Key::Y, Key::Z, &mut keys);
        assert_eq!(keys, Keys::default());
        for _ in 0..2 {
            press(Key::W, Key::Z, &mut keys);
            assert_eq!(keys.spell("{pan_north}{pan_west}{port}{undo}"), "[Z][Q][A][W]");
        }
        assert_eq!(press(Key::Num4, Key::Quote, &mut keys), Some(Key::Num4));
        assert_eq!(press(Key::Num6, Key::Minus, &mut keys), Some(Key::Minus));
    }
}
