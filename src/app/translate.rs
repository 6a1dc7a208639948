//! Turns winit's events into plain input data.

use winit::dpi::PhysicalPosition;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::geom::{Vec2, vec2};
use crate::input::key::with_keys;
use crate::input::names::us_sign;
use crate::input::{InputEvent, Key, KeyLabels, PointerButton, PointerId};
use crate::scene::viewport::Viewport;

/// How many logical pixels of a touchpad's scrolling count as one line of a wheel.
const PIXELS_A_LINE: f32 = 40.0;

macro_rules! list_keys {
    ($($name:ident = $code:ident,)*) => {
        pub(super) const KEY_CODES: &[(Key, KeyCode)] = &[$((Key::$name, KeyCode::$code),)*];
    };
}
with_keys!(list_keys);

#[derive(Default)]
pub(super) struct Translator {
    /// What the system has told of the keyboard's layout, and what presses have shown.
    pub labels: KeyLabels,
    /// In device pixels. winit does not say where a button was pressed.
    mouse: Vec2,
    buttons_down: u32,
    /// A move with no button down, held back in case another follows. Some mice send a thousand a
    /// second, which would fill a recording.
    hover: Option<InputEvent>,
    modifiers: ModifiersState,
    has_had_focus: bool,
}

impl Translator {
    pub fn translate(
        &mut self,
        event: WindowEvent,
        viewport: Viewport,
        scale_factor: f32,
    ) -> Vec<InputEvent> {
        let is_hover = matches!(event, WindowEvent::CursorMoved { .. }) && self.buttons_down == 0;
        let mut events = self.convert(event, viewport, scale_factor);
        if is_hover {
            self.hover = events.pop();
        } else if let Some(hover) = self.take_hover() {
            events.insert(0, hover);
        }
        events
    }

    /// The move that has been held back, to send before a tick.
    pub fn take_hover(&mut self) -> Option<InputEvent> {
        self.hover.take()
    }

    pub fn is_command_held(&self) -> bool {
        cfg!(target_os = "macos") && self.modifiers.super_key()
    }

    fn convert(
        &mut self,
        event: WindowEvent,
        viewport: Viewport,
        scale_factor: f32,
    ) -> Vec<InputEvent> {
        let pixels = |at: PhysicalPosition<f64>| vec2(at.x as f32, at.y as f32);
        let single = match event {
            // On gaining focus, winit makes up presses for keys that went down in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.key(event);
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            WindowEvent::Ime(Ime::Preedit(text, _)) => Some(InputEvent::Compose(text)),
            WindowEvent::Ime(Ime::Commit(text)) => Some(InputEvent::Text(text)),
            WindowEvent::Focused(true) => {
                self.has_had_focus = true;
                Some(InputEvent::FocusGained)
            }
            // A new window may be told that it has no focus yet, which must not pause a game.
            WindowEvent::Focused(false) if self.has_had_focus || cfg!(target_family = "wasm") => {
                self.buttons_down = 0;
                Some(InputEvent::FocusLost)
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = pixels(position);
                Some(InputEvent::PointerMove(PointerId::Mouse, viewport.to_screen(self.mouse)))
            }
            WindowEvent::CursorLeft { .. } => Some(InputEvent::PointerGone(PointerId::Mouse)),
            WindowEvent::MouseInput { state, button, .. } => convert_button(button).map(|button| {
                let make = if state.is_pressed() {
                    self.buttons_down += 1;
                    InputEvent::PointerDown
                } else {
                    self.buttons_down = self.buttons_down.saturating_sub(1);
                    InputEvent::PointerUp
                };
                make(PointerId::Mouse, button, viewport.to_screen(self.mouse))
            }),
            WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                MouseScrollDelta::PixelDelta(by) => pixels(by) / scale_factor / PIXELS_A_LINE,
            })),
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let (finger, at) = (PointerId::Touch(id), viewport.to_screen(pixels(location)));
                Some(match phase {
                    TouchPhase::Started => {
                        InputEvent::PointerDown(finger, PointerButton::Primary, at)
                    }
                    TouchPhase::Moved => InputEvent::PointerMove(finger, at),
                    TouchPhase::Ended => InputEvent::PointerUp(finger, PointerButton::Primary, at),
                    TouchPhase::Cancelled => InputEvent::PointerGone(finger),
                })
            }
            _ => None,
        };
        single.into_iter().collect()
    }

    fn key(&mut self, event: KeyEvent) -> Vec<InputEvent> {
        let key = convert_key(event.physical_key);
        let change = key.filter(|_| !event.repeat);
        if !event.state.is_pressed() {
            return change.map(InputEvent::KeyUp).into_iter().collect();
        }
        let sign = match &event.logical_key {
            winit::keyboard::Key::Character(text) => text.chars().next(),
            _ => None,
        };
        if let (Some(key), Some(sign), true) = (key, sign, self.modifiers.is_empty()) {
            self.labels.learn(key, sign);
        }
        // AltGr, which types letters, shows up as Control and Alt on Windows.
        let is_shortcut = self.modifiers.super_key()
            || (self.modifiers.control_key() && !self.modifiers.alt_key());
        let typed = match sign {
            Some(sign) if is_shortcut => Some(InputEvent::Shortcut(shortcut_letter(sign, key))),
            _ => (event.text.filter(|text| !text.contains(char::is_control)))
                .map(|text| InputEvent::Text(text.into())),
        };
        change.map(InputEvent::KeyDown).into_iter().chain(typed).collect()
    }
}

fn convert_key(key: PhysicalKey) -> Option<Key> {
    KEY_CODES.iter().find(|&&(_, code)| key == code).map(|&(key, _)| key)
}

/// On a layout of another script, such as Russian, a shortcut goes by the key's US letter.
fn shortcut_letter(sign: char, key: Option<Key>) -> char {
    let us_letter = key.and_then(us_sign).filter(char::is_ascii_alphabetic);
    us_letter.filter(|_| !sign.is_ascii()).unwrap_or(sign).to_ascii_lowercase()
}

fn convert_button(button: MouseButton) -> Option<PointerButton> {
    match button {
        MouseButton::Left => Some(PointerButton::Primary),
        MouseButton::Right => Some(PointerButton::Secondary),
        MouseButton::Middle => Some(PointerButton::Middle),
        _ => None,
    }
}

#[test]
fn a_shortcut_follows_a_latin_layout_and_the_us_one_for_other_scripts() {
    let russian = shortcut_letter('с', Some(Key::C));
    let greek = shortcut_letter('Ζ', Some(Key::Z));
    let azerty = shortcut_letter('Z', Some(Key::W));
    assert_eq!([russian, greek, azerty], ['c', 'z', 'z']);
}
