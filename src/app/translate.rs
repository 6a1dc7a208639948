//! Turns winit's events into plain input data.

use winit::dpi::PhysicalPosition;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::geom::{Vec2, vec2};
use crate::input::key::with_keys;
use crate::input::{InputEvent, Key, PointerButton, PointerId};
use crate::scene::viewport::Viewport;

/// How many logical pixels of a touchpad's scrolling count as one line of a wheel.
const PIXELS_A_LINE: f32 = 40.0;

macro_rules! convert_keys {
    ($($name:ident = $code:ident,)*) => {
        fn convert_key(key: PhysicalKey) -> Option<Key> {
            match key {
                $(PhysicalKey::Code(KeyCode::$code) => Some(Key::$name),)*
                _ => None,
            }
        }
    };
}
with_keys!(convert_keys);

#[derive(Default)]
pub(super) struct Translator {
    /// In device pixels. winit does not say where a button was pressed.
    mouse: Vec2,
    modifiers: ModifiersState,
}

impl Translator {
    pub fn translate(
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
            WindowEvent::Focused(false) => Some(InputEvent::FocusLost),
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = pixels(position);
                Some(InputEvent::PointerMove(PointerId::Mouse, viewport.to_screen(self.mouse)))
            }
            WindowEvent::CursorLeft { .. } => Some(InputEvent::PointerGone(PointerId::Mouse)),
            WindowEvent::MouseInput { state, button, .. } => convert_button(button).map(|button| {
                let make = if state.is_pressed() {
                    InputEvent::PointerDown
                } else {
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

    fn key(&self, event: KeyEvent) -> Vec<InputEvent> {
        let key = convert_key(event.physical_key).filter(|_| !event.repeat);
        if !event.state.is_pressed() {
            return key.map(InputEvent::KeyUp).into_iter().collect();
        }
        // AltGr, which types letters, shows up as Control and Alt on Windows.
        let is_shortcut = self.modifiers.super_key()
            || (self.modifiers.control_key() && !self.modifiers.alt_key());
        let typed = match &event.logical_key {
            winit::keyboard::Key::Character(letter) if is_shortcut => letter
                .chars()
                .next()
                .map(|letter| InputEvent::Shortcut(letter.to_ascii_lowercase())),
            _ => (event.text.filter(|text| !text.contains(char::is_control)))
                .map(|text| InputEvent::Text(text.into())),
        };
        key.map(InputEvent::KeyDown).into_iter().chain(typed).collect()
    }
}

fn convert_button(button: MouseButton) -> Option<PointerButton> {
    match button {
        MouseButton::Left => Some(PointerButton::Primary),
        MouseButton::Right => Some(PointerButton::Secondary),
        MouseButton::Middle => Some(PointerButton::Middle),
        _ => None,
    }
}
