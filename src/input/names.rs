//! What keys and buttons are called, for showing to a player.

use serde::{Deserialize, Serialize};

use super::{Binding, Key, Mouse, Pad};

/// Latin letters with their accents end here, where phonetic signs begin.
const END_OF_LATIN: char = '\u{250}';

/// The keys that the keyboard's layout labels otherwise than a US one does.
///
/// Only Latin signs count. Keyboards for other scripts have the US letters printed on them too, and
/// a game's font may lack the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct KeyLabels(Vec<(Key, char)>);

impl KeyLabels {
    /// Notes what a key types with no modifier held. Returns whether that changed a name.
    pub fn learn(&mut self, key: Key, typed: char) -> bool {
        let Some(usual) = us_sign(key) else { return false };
        let mut capitals = typed.to_uppercase();
        let capital = capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(typed);
        let is_shown = capital < END_OF_LATIN && !capital.is_control() && !capital.is_whitespace();
        let label = Some(capital).filter(|&label| is_shown && label != usual);
        if self.label(key) == label {
            return false;
        }
        self.0.retain(|&(known, _)| known != key);
        self.0.extend(label.map(|label| (key, label)));
        true
    }

    fn label(&self, key: Key) -> Option<char> {
        self.0.iter().find(|&&(known, _)| known == key).map(|&(_, label)| label)
    }

    pub fn name(&self, binding: Binding) -> String {
        match binding {
            Binding::Key(key) => self.label(key).map_or_else(|| us_name(key), String::from),
            Binding::Pad(pad) => pad_name(pad).into(),
            Binding::Mouse(mouse) => mouse_name(mouse).into(),
        }
    }
}

/// The sign on a key of a US keyboard, if it is a key that layouts change. The digits are not such
/// keys: AZERTY needs Shift for them, but prints them in the same places.
pub(crate) fn us_sign(key: Key) -> Option<char> {
    Some(match key {
        Key::Minus => '-',
        Key::Equal => '=',
        Key::BracketLeft => '[',
        Key::BracketRight => ']',
        Key::Backslash => '\\',
        Key::Semicolon => ';',
        Key::Quote => '\'',
        Key::Backquote => '`',
        Key::Comma => ',',
        Key::Period => '.',
        Key::Slash => '/',
        _ => return key.name().parse().ok(),
    })
}

fn us_name(key: Key) -> String {
    if let Some(sign) = us_sign(key) {
        return sign.into();
    }
    let name = match key {
        Key::Escape => "Esc",
        Key::PageUp => "Page Up",
        Key::PageDown => "Page Down",
        Key::CapsLock => "Caps Lock",
        Key::ShiftLeft => "Left Shift",
        Key::ShiftRight => "Right Shift",
        Key::ControlLeft => "Left Ctrl",
        Key::ControlRight => "Right Ctrl",
        Key::AltLeft => "Left Alt",
        Key::AltRight => "Right Alt",
        Key::SuperLeft => "Left Super",
        Key::SuperRight => "Right Super",
        Key::NumpadAdd => "Num +",
        Key::NumpadSubtract => "Num -",
        Key::NumpadMultiply => "Num *",
        Key::NumpadDivide => "Num /",
        Key::NumpadDecimal => "Num .",
        _ => key.name(),
    };
    name.replace("Digit", "").replace("Numpad", "Num ")
}

fn mouse_name(mouse: Mouse) -> &'static str {
    match mouse {
        Mouse::Left => "Left Click",
        Mouse::Right => "Right Click",
        Mouse::Middle => "Middle Click",
        Mouse::WheelUp => "Wheel Up",
        Mouse::WheelDown => "Wheel Down",
    }
}

/// As on an Xbox pad, which most pads for computers copy.
fn pad_name(pad: Pad) -> &'static str {
    match pad {
        Pad::South => "A",
        Pad::East => "B",
        Pad::West => "X",
        Pad::North => "Y",
        Pad::Left => "D-pad Left",
        Pad::Right => "D-pad Right",
        Pad::Up => "D-pad Up",
        Pad::Down => "D-pad Down",
        Pad::LeftBumper => "LB",
        Pad::RightBumper => "RB",
        Pad::LeftTrigger => "LT",
        Pad::RightTrigger => "RT",
        Pad::Select => "Select",
        Pad::Start => "Start",
        Pad::LeftStick => "LS",
        Pad::LeftStickLeft => "LS Left",
        Pad::LeftStickRight => "LS Right",
        Pad::LeftStickUp => "LS Up",
        Pad::LeftStickDown => "LS Down",
        Pad::RightStick => "RS",
        Pad::RightStickLeft => "RS Left",
        Pad::RightStickRight => "RS Right",
        Pad::RightStickUp => "RS Up",
        Pad::RightStickDown => "RS Down",
    }
}

#[test]
fn latin_layouts_rename_keys_and_others_keep_the_us_names() {
    let mut labels = KeyLabels::default();
    let typed = [(Key::Q, 'a'), (Key::Quote, 'ù'), (Key::Minus, 'ß'), (Key::Digit1, '&')];
    let changes = typed.map(|(key, sign)| labels.learn(key, sign));
    assert_eq!(changes, [true, true, true, false]);
    assert_eq!(typed.map(|(key, _)| labels.name(key.into())), ["A", "Ù", "ß", "1"]);
    assert!(labels.learn(Key::Q, 'й'));
    assert_eq!(labels.name(Key::Q.into()), "Q");
}
