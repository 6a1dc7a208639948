//! Turns the events that have arrived into the state of one tick.

use super::{Input, KeyState, Notification, Typed};
use crate::input::gesture::Gesture;
use crate::input::{
    Binding, Device, InputEvent, Mouse, Pad, PadEvent, PadId, PointerButton, PointerId,
};
use crate::time::Duration;

/// A stick counts as pressed past the first, until it is back under the second.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;
const REPEAT_INTERVAL: Duration = Duration::from_millis(70);

impl Input {
    pub(crate) fn push(&mut self, event: InputEvent) {
        self.waiting.push_back(event);
    }

    /// Starts a tick with the events that have arrived, and appends what the pointers did.
    pub(crate) fn begin_tick(&mut self, dt: Duration, gestures: &mut Vec<Gesture>) {
        self.misspelt.get_or_insert_default();
        self.age_keys(dt);
        self.pointers.advance(dt, gestures);
        while let Some(event) = self.waiting.pop_front() {
            // A second press within one tick would hide the first, so it waits for the next.
            if !self.take_in(&event, gestures) {
                return self.waiting.push_front(event);
            }
        }
    }

    fn age_keys(&mut self, dt: Duration) {
        if !self.pointers.has_fingers() {
            // The screen whose controls held these may have closed.
            self.release_all(Device::Touch);
        }
        self.keys.retain(|key| key.held);
        for key in &mut self.keys {
            key.pressed = false;
            key.is_taken = false;
            key.age_loan(&self.bindings);
            key.repeated = key.until_repeat <= dt;
            let next = if key.repeated { REPEAT_INTERVAL } else { Duration::ZERO };
            key.until_repeat = (key.until_repeat + next).saturating_sub(dt);
        }
        let modifiers = self.modifiers();
        let repeats =
            self.keys.iter().filter(|key| key.repeated && !matches!(key.key, Binding::Mouse(_)));
        self.typed.clear();
        self.typed.extend(repeats.map(|key| Typed::Key {
            key: key.key,
            modifiers,
            is_repeat: true,
        }));
    }

    /// Returns false if the event must wait for the next tick.
    fn take_in(&mut self, event: &InputEvent, gestures: &mut Vec<Gesture>) -> bool {
        match *event {
            InputEvent::KeyDown(key) => return self.press(Device::Keyboard, key.into()),
            InputEvent::KeyUp(key) => self.release(Device::Keyboard, key.into()),
            InputEvent::Pad(pad, value) => return self.tilt(Device::Pad(PadId(0)), pad, value),
            InputEvent::PadOf(id, pad, value) => return self.tilt(Device::Pad(id), pad, value),
            InputEvent::PadConnected(id) => self.connect(id),
            InputEvent::PadDisconnected(id) => self.disconnect(id),
            InputEvent::Text(ref text) => self.typed.push(Typed::Text(text.clone())),
            InputEvent::Compose(ref text) => self.typed.push(Typed::Compose(text.clone())),
            InputEvent::Shortcut(letter) => {
                self.typed.push(Typed::Shortcut { letter, is_shifted: self.modifiers().shift });
            }
            InputEvent::CloseRequested => self.request_close(),
            InputEvent::FilePicked(ref file) => {
                self.notifications.push(Notification::FilePicked(file.clone()))
            }
            InputEvent::FocusGained => self.set_focus(true),
            InputEvent::FocusLost => {
                self.set_focus(false);
                self.keys.iter_mut().for_each(|state| state.held = false);
                self.tilts.retain(|_| false);
                self.pointers.cancel_all(gestures);
            }
            _ => {
                self.note_pointer(event);
                self.pointers.apply(event, gestures);
            }
        }
        true
    }

    /// Lets the mouse trigger actions.
    fn note_pointer(&mut self, event: &InputEvent) {
        let binding = |button| match button {
            PointerButton::Primary => Binding::Mouse(Mouse::Left),
            PointerButton::Secondary => Binding::Mouse(Mouse::Right),
            PointerButton::Middle => Binding::Mouse(Mouse::Middle),
        };
        match *event {
            InputEvent::PointerDown(PointerId::Mouse, button, _) => {
                self.press_mouse(binding(button))
            }
            InputEvent::PointerUp(PointerId::Mouse, button, _) => {
                self.release(Device::Keyboard, binding(button))
            }
            InputEvent::PointerDown(..) => self.last_device = Device::Touch,
            InputEvent::Wheel(lines) if lines.y.is_finite() => {
                // A touchpad turns it by small fractions.
                self.wheel += lines.y;
                if self.wheel.abs() >= 1.0 {
                    let notch = if self.wheel > 0.0 { Mouse::WheelUp } else { Mouse::WheelDown };
                    self.wheel = self.wheel.fract();
                    self.press_mouse(notch.into());
                    self.release(Device::Keyboard, notch.into());
                }
            }
            _ => {}
        }
    }

    /// Windows hear of the mouse as a pointer, and that cannot wait for another tick.
    fn press_mouse(&mut self, key: Binding) {
        self.last_device = Device::Keyboard;
        self.keys.retain(|state| state.key != key);
        self.keys.push(KeyState::pressed(Device::Keyboard, key));
    }

    fn connect(&mut self, id: PadId) {
        if !self.pads.contains(&id) {
            self.pads.push(id);
            self.notifications.push(Notification::Pad(PadEvent::Connected(id)));
        }
    }

    fn disconnect(&mut self, id: PadId) {
        self.release_all(Device::Pad(id));
        if self.last_device == Device::Pad(id) {
            self.last_device = Device::Keyboard;
        }
        if self.pads.contains(&id) {
            self.pads.retain(|&known| known != id);
            self.notifications.push(Notification::Pad(PadEvent::Disconnected(id)));
        }
    }

    /// Several requests in one tick count as one.
    fn request_close(&mut self) {
        if !self.notifications.iter().any(|it| matches!(it, Notification::CloseRequested)) {
            self.notifications.push(Notification::CloseRequested);
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        if self.is_away == has_focus {
            self.is_away = !has_focus;
            self.notifications.push(Notification::Focus(has_focus));
        }
    }

    /// Returns false if it has been both pressed and released in this tick.
    fn press(&mut self, device: Device, key: Binding) -> bool {
        if let Some(state) = self.keys.iter().find(|it| (it.device, it.key) == (device, key)) {
            return state.held;
        }
        self.last_device = device;
        self.keys.push(KeyState::pressed(device, key));
        self.typed.push(Typed::Key { key, modifiers: self.modifiers(), is_repeat: false });
        true
    }

    fn release(&mut self, device: Device, key: Binding) {
        for state in &mut self.keys {
            state.held &= (state.device, state.key) != (device, key);
        }
    }

    pub(crate) fn release_all(&mut self, device: Device) {
        self.tilts.retain(|known| known != device);
        for state in &mut self.keys {
            state.held &= state.device != device;
        }
    }

    /// Pushes an action from the touch screen.
    pub(crate) fn touch(&mut self, action: &str, value: f32) {
        let bound = self.bindings.get(action);
        // A pad's bindings can be pushed part of the way, and its sticks come after its buttons.
        let of_pad = bound.iter().rfind(|binding| matches!(binding, Binding::Pad(_)));
        match of_pad.or(bound.first()).copied() {
            Some(Binding::Pad(pad)) => _ = self.tilt(Device::Touch, pad, value),
            Some(key) if value >= PRESS => _ = self.press(Device::Touch, key),
            Some(key) => self.release(Device::Touch, key),
            None => {}
        }
    }

    /// Returns what [`Self::press`] does.
    fn tilt(&mut self, device: Device, pad: Pad, value: f32) -> bool {
        if let Device::Pad(id) = device {
            self.connect(id);
        }
        self.tilts.set(device, pad, value);
        if value >= PRESS {
            return self.press(device, pad.into());
        } else if value < RELEASE || value.is_nan() {
            self.release(device, pad.into());
        }
        true
    }
}
