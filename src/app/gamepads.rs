//! Gamepads through gilrs, as our own input events.

pub(super) use imp::Gamepads;

#[cfg(not(feature = "gamepad"))]
mod imp {
    pub struct Gamepads;

    impl Gamepads {
        pub fn new() -> Self {
            Self
        }

        pub fn poll(&mut self) -> Vec<crate::input::InputEvent> {
            Vec::new()
        }

        pub fn rumble(&mut self, _: crate::game::Rumble) {}
    }
}

#[cfg(feature = "gamepad")]
mod imp {
    use gilrs::{Axis, Button, EventType, Gilrs};

    use crate::game::Rumble;
    use crate::input::{InputEvent, Pad, PadId};

    const BUTTONS: [(Button, Pad); 16] = [
        (Button::South, Pad::South),
        (Button::East, Pad::East),
        (Button::West, Pad::West),
        (Button::North, Pad::North),
        (Button::DPadLeft, Pad::Left),
        (Button::DPadRight, Pad::Right),
        (Button::DPadUp, Pad::Up),
        (Button::DPadDown, Pad::Down),
        (Button::LeftTrigger, Pad::LeftBumper),
        (Button::RightTrigger, Pad::RightBumper),
        (Button::LeftTrigger2, Pad::LeftTrigger),
        (Button::RightTrigger2, Pad::RightTrigger),
        (Button::Select, Pad::Select),
        (Button::Start, Pad::Start),
        (Button::LeftThumb, Pad::LeftStick),
        (Button::RightThumb, Pad::RightStick),
    ];
    /// Each with its negative and positive way. gilrs counts up as positive.
    const AXES: [(Axis, Pad, Pad); 4] = [
        (Axis::LeftStickX, Pad::LeftStickLeft, Pad::LeftStickRight),
        (Axis::LeftStickY, Pad::LeftStickDown, Pad::LeftStickUp),
        (Axis::RightStickX, Pad::RightStickLeft, Pad::RightStickRight),
        (Axis::RightStickY, Pad::RightStickDown, Pad::RightStickUp),
    ];

    pub struct Gamepads {
        gilrs: Option<Gilrs>,
        /// gilrs says nothing of the pads that were there at the start.
        has_begun: bool,
        /// Dropping one ends it.
        #[cfg(not(target_family = "wasm"))]
        effects: std::collections::BTreeMap<PadId, gilrs::ff::Effect>,
    }

    impl Gamepads {
        pub fn new() -> Self {
            let gilrs =
                Gilrs::new().inspect_err(|error| log::info!("gamepads cannot be read: {error}"));
            Self {
                gilrs: gilrs.ok(),
                has_begun: false,
                #[cfg(not(target_family = "wasm"))]
                effects: <_>::default(),
            }
        }

        pub fn poll(&mut self) -> Vec<InputEvent> {
            let Some(gilrs) = &mut self.gilrs else { return Vec::new() };
            let mut events = Vec::new();
            if !std::mem::replace(&mut self.has_begun, true) {
                events.extend(gilrs.gamepads().map(|(id, _)| InputEvent::PadConnected(pad_id(id))));
            }
            while let Some(event) = gilrs.next_event() {
                let id = pad_id(event.id);
                let to_event = |(pad, value)| InputEvent::PadOf(id, pad, value);
                match event.event {
                    EventType::ButtonChanged(button, value, _) => {
                        events.extend(of_button(button, value).map(to_event))
                    }
                    EventType::AxisChanged(axis, value, _) => {
                        events.extend(of_axis(axis, value).map(to_event))
                    }
                    EventType::Connected => events.push(InputEvent::PadConnected(id)),
                    EventType::Disconnected => events.push(InputEvent::PadDisconnected(id)),
                    _ => {}
                }
            }
            events
        }

        /// gilrs cannot rumble in a browser, and numbers pads otherwise. Both list them in one order.
        #[cfg(target_family = "wasm")]
        pub fn rumble(&mut self, Rumble { pad, strength, time }: Rumble) {
            let mut connected = self.gilrs.iter().flat_map(Gilrs::gamepads);
            if let Some(place) = connected.position(|(id, _)| pad_id(id) == pad) {
                crate::page::rumble(place, strength, time.as_secs_f64() * 1000.0);
            }
        }

        #[cfg(not(target_family = "wasm"))]
        pub fn rumble(&mut self, Rumble { pad, strength, time }: Rumble) {
            use gilrs::ff::{BaseEffect, BaseEffectType, EffectBuilder, Repeat, Replay, Ticks};
            let Some(gilrs) = &mut self.gilrs else { return };
            let found =
                gilrs.gamepads().find(|(id, it)| pad_id(*id) == pad && it.is_ff_supported());
            let Some((id, _)) = found else { return };
            let magnitude = (strength * f32::from(u16::MAX)) as u16;
            let length = Ticks::from_ms(time.as_millis().clamp(1, 60_000) as u32);
            let mut effect = EffectBuilder::new();
            for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
                let scheduling = Replay { play_for: length, ..Replay::default() };
                effect.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
            }
            let effect = effect.gamepads(&[id]).repeat(Repeat::For(length)).finish(gilrs);
            match effect.and_then(|effect| effect.play().map(|()| effect)) {
                Ok(effect) => _ = self.effects.insert(pad, effect),
                Err(error) => log::info!("a gamepad cannot rumble: {error}"),
            }
        }
    }

    fn pad_id(id: gilrs::GamepadId) -> PadId {
        PadId(usize::from(id) as u32)
    }

    fn of_button(button: Button, value: f32) -> impl Iterator<Item = (Pad, f32)> {
        BUTTONS.iter().filter(move |it| it.0 == button).map(move |it| (it.1, value))
    }

    fn of_axis(axis: Axis, value: f32) -> impl Iterator<Item = (Pad, f32)> {
        let found = AXES.iter().filter(move |it| it.0 == axis);
        found.flat_map(move |it| [(it.1, (-value).max(0.0)), (it.2, value.max(0.0))])
    }

    #[test]
    fn a_stick_pushed_up_releases_down() {
        let expected = [(Pad::LeftStickDown, 0.0), (Pad::LeftStickUp, 0.75)];
        assert!(of_axis(Axis::LeftStickY, 0.75).eq(expected));
    }
}
