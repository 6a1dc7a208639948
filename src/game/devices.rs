//! What a game asks of the player's devices: a key to bind, a name to show, or a rumble.

use super::{Context, Promise, Script, Task};
use crate::input::{Binding, Device, PadId};
use crate::time::Duration;

/// No pad is told of more in one frame; a game with no window would otherwise pile them up.
const MAX_RUMBLES: usize = 64;

/// A shake that a gamepad was asked for. See [`Harness::take_rumbles`](crate::testing::Harness::take_rumbles).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The pad.
    pub pad: PadId,
    /// From 0 to 1.
    pub strength: f32,
    /// How long it lasts.
    pub time: Duration,
}

/// Devices.
impl Context {
    /// Shakes a gamepad, with a strength from 0 to 1, in place of any shake before. Other devices
    /// ignore it, so a game for one can pass [`Input::last_device`](crate::input::Input::last_device).
    pub fn rumble(&mut self, device: Device, strength: f32, time: Duration) {
        let Device::Pad(pad) = device else { return };
        let strength = if strength > 0.0 { strength.min(1.0) } else { 0.0 };
        let rumbles = &mut self.host.rumbles;
        rumbles.drain(..rumbles.len().saturating_sub(MAX_RUMBLES - 1));
        rumbles.push(Rumble { pad, strength, time });
    }

    /// Waits for the next press of a key, a button of the mouse or a pad, or a push of a stick.
    /// Nothing else sees that press. This works on a paused screen too.
    #[track_caller]
    pub fn next_binding(&mut self) -> Task<Binding> {
        let promise = self.promise();
        let task = promise.task().for_player();
        self.binding_promise = Some(promise);
        task
    }

    pub(super) fn catch_binding(&mut self) {
        if self.binding_promise.is_some() {
            crate::probe::note(|| crate::input::Asked::AnyKey);
        }
        let is_waiting = |promise: &Promise<Binding>| promise.task().is_running();
        if self.binding_promise.as_ref().is_some_and(is_waiting)
            && let Some(binding) = self.input.take_press()
            && let Some(promise) = self.binding_promise.take()
        {
            promise.finish(binding);
        }
    }

    /// What triggers an action on the device that was last used, or else on any. In a text, the code
    /// `\input[action]` shows its name, and follows the device.
    pub fn binding_for(&self, action: &str) -> Option<Binding> {
        let wants_pad = matches!(self.input.last_device(), Device::Pad(_));
        let bound = self.bindings().get(action);
        let fitting = bound.iter().find(|binding| matches!(binding, Binding::Pad(_)) == wants_pad);
        fitting.or(bound.first()).copied()
    }

    /// Keeps the code `\input` up to date.
    pub(super) fn update_prompts(&mut self) {
        let basis = (std::mem::discriminant(&self.input.last_device()), self.bindings_revision);
        if self.prompted_for.replace(basis) != Some(basis) && self.markup.has_shown_prompts() {
            self.text_revision += 1;
        }
    }

    /// What `\input` shows for an action: its binding's name in files, and its name for players.
    pub(super) fn prompt_for(&self, action: &str) -> Option<(String, String)> {
        self.bindings().check(action).ok()?;
        if let Some(label) =
            self.touch_labels.get(action).filter(|_| self.input.last_device() == Device::Touch)
        {
            return Some((
                String::new(),
                self.markup.parse(&self.strings().translate(label)).as_str().into(),
            ));
        }
        let names = |binding: Binding| (binding.id(), self.binding_name(binding));
        Some(self.binding_for(action).map_or((String::new(), "?".into()), names))
    }
}

impl Script {
    /// See [`Context::next_binding`].
    #[track_caller]
    pub fn next_binding(&self) -> Task<Binding> {
        self.lagging_context().next_binding()
    }

    /// See [`Context::rumble`].
    pub fn rumble(&self, device: Device, strength: f32, time: Duration) {
        if !self.is_skipping() {
            self.lagging_context().rumble(device, strength, time);
        }
    }
}
