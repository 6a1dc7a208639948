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
    }
}

#[cfg(feature = "gamepad")]
mod imp {
    use gilrs::{Axis, Button, EventType, Gilrs};

    use crate::input::{InputEvent, Pad};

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

    pub struct Gamepads(Option<Gilrs>);

    impl Gamepads {
        pub fn new() -> Self {
            Self(
                Gilrs::new()
                    .inspect_err(|error| log::info!("gamepads cannot be read: {error}"))
                    .ok(),
            )
        }

        pub fn poll(&mut self) -> Vec<InputEvent> {
            let events = std::iter::from_fn(|| self.0.as_mut()?.next_event());
            let changes = events.flat_map(|event| match event.event {
                EventType::ButtonChanged(button, value, _) => of_button(button, value),
                EventType::AxisChanged(axis, value, _) => of_axis(axis, value),
                // An unplugged pad sends no releases.
                EventType::Disconnected => {
                    let buttons = BUTTONS.iter().flat_map(|it| of_button(it.0, 0.0));
                    buttons.chain(AXES.iter().flat_map(|it| of_axis(it.0, 0.0))).collect()
                }
                _ => Vec::new(),
            });
            changes.collect()
        }
    }

    fn of_button(button: Button, value: f32) -> Vec<InputEvent> {
        BUTTONS.iter().filter(|it| it.0 == button).map(|it| InputEvent::Pad(it.1, value)).collect()
    }

    fn of_axis(axis: Axis, value: f32) -> Vec<InputEvent> {
        let ways =
            AXES.iter().filter(|it| it.0 == axis).flat_map(|it| [(it.1, -value), (it.2, value)]);
        ways.map(|(pad, value)| InputEvent::Pad(pad, value.max(0.0))).collect()
    }

    #[test]
    fn a_stick_pushed_up_releases_down() {
        let expected = [(Pad::LeftStickDown, 0.0), (Pad::LeftStickUp, 0.75)];
        assert_eq!(of_axis(Axis::LeftStickY, 0.75), expected.map(|it| InputEvent::Pad(it.0, it.1)));
    }
}
