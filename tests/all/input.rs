use proscenium::input::{Bindings, Recording};
use proscenium::prelude::*;

use crate::support::*;

/// Pressed, held and released, as letters, for each of the next ticks.
fn watch(game: &mut Harness, action: &str, ticks: usize) -> Vec<String> {
    let next = |_| {
        game.tick().unwrap();
        let cx = game.context();
        let states = [
            ('p', cx.input().pressed(action)),
            ('h', cx.input().held(action)),
            ('r', cx.input().released(action)),
        ];
        states.into_iter().filter(|state| state.1).map(|state| state.0).collect()
    };
    (0..ticks).map(next).collect()
}

#[test]
fn a_shortcut_keeps_a_shift_that_is_released_within_its_tick() -> Result<()> {
    use InputEvent::{KeyDown, KeyUp, Shortcut};
    let mut game = game(8, 8);
    let events = [KeyDown(Key::ShiftLeft), Shortcut('s'), KeyUp(Key::ShiftLeft), Shortcut('z')];
    events.into_iter().for_each(|event| game.send(event));
    game.tick()?;
    assert!(game.context().input().shortcuts().eq([('s', true), ('z', false)]));
    Ok(())
}

#[test]
fn a_stored_binding_with_a_wrong_name_is_quoted() {
    let read = |text| toml::from_str::<proscenium::input::Bindings>(text).map_err(Error::other);
    assert_eq!(read("bag = ['T', 'PadSelect']").unwrap().get("bag").len(), 2);
    assert_error(read("bag = ['Tee']"), &["`Tee` is no key"]);
}

#[test]
fn each_press_is_seen_by_exactly_one_tick_however_short() {
    let mut game = game(8, 8);
    game.send(InputEvent::KeyDown(Key::Space));
    assert_eq!(watch(&mut game, "confirm", 3), ["ph", "h", "h"]);
    game.send(InputEvent::KeyUp(Key::Space));
    assert_eq!(watch(&mut game, "confirm", 2), ["r", ""]);
    for _ in 0..2 {
        game.send(InputEvent::KeyDown(Key::Space));
        game.send(InputEvent::KeyUp(Key::Space));
    }
    assert_eq!(watch(&mut game, "confirm", 3), ["phr", "phr", ""]);
}

#[test]
fn losing_focus_releases_every_key() {
    let mut game = game(8, 8);
    game.send(InputEvent::KeyDown(Key::Left));
    watch(&mut game, "left", 2);
    game.send(InputEvent::FocusLost);
    assert_eq!(watch(&mut game, "left", 2), ["r", ""]);
}

#[test]
fn a_held_key_repeats_after_a_delay() {
    let mut game = game(8, 8);
    game.send(InputEvent::KeyDown(Key::Down));
    let repeats =
        (0..36).filter(|_| game.tick().is_ok() && game.context().input().repeated("down"));
    assert_eq!(repeats.collect::<Vec<_>>(), [0, 21, 26, 30, 34]);
}

#[test]
fn actions_can_be_rebound_stored_and_read_as_axes() -> Result<()> {
    let mut game = game(8, 8);
    game.context().bindings_mut().unbind("left").bind("left", Key::A);
    let stored = toml::to_string(game.context().bindings()).unwrap();
    assert!(stored.contains(r#"left = ["A"]"#), "{stored}");
    assert_eq!(toml::from_str::<Bindings>(&stored).unwrap(), *game.context().bindings());

    [Key::Left, Key::Up].into_iter().for_each(|key| game.send(InputEvent::KeyDown(key)));
    game.tick()?;
    assert_eq!(game.context().input().axis("left", "right"), 0.0);
    game.send(InputEvent::KeyDown(Key::A));
    game.tick()?;
    assert_near(game.context().input().direction(), Direction::NorthWest.vector());
    Ok(())
}

/// Takes a command every third tick, from whatever controls it.
struct Walker {
    controller: Box<dyn Controller<Direction>>,
    recording: Recording<Direction>,
    trail: Vec<(u32, Direction)>,
    ticks: u32,
}

impl Screen for Walker {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(3) {
            let command = self.recording.record(self.controller.next_command(cx.input()));
            self.trail.extend(command.map(|way| (self.ticks, way)));
        }
        Ok(())
    }
}

fn walker(controller: impl Controller<Direction> + 'static) -> Harness {
    let walker = Walker {
        controller: Box::new(controller),
        recording: Recording::default(),
        trail: Vec::new(),
        ticks: 0,
    };
    Harness::new(app(8, 8).screen(|_| Ok(walker))).unwrap()
}

#[test]
fn keys_a_script_and_a_recording_drive_one_actor() -> Result<()> {
    use Direction::{East, North};
    let expected = [(6, East), (9, North), (12, North)];
    let mut game =
        walker(KeyController::default().while_held("up", North).while_held("right", East));
    for event in [InputEvent::KeyDown(Key::Right), InputEvent::KeyDown(Key::Up)] {
        game.ticks(3)?;
        game.send(event);
    }
    game.ticks(6)?;
    assert_eq!(game.screen::<Walker>().unwrap().trail, expected);

    let stored = serde_json::to_string(&game.screen::<Walker>().unwrap().recording).unwrap();
    let mut replay = walker(serde_json::from_str::<Recording<Direction>>(&stored).unwrap());
    replay.ticks(30)?;
    assert_eq!(replay.screen::<Walker>().unwrap().trail, expected);

    let queue = CommandQueue::default();
    let mut scripted = walker(queue.clone());
    let script = scripted.context().spawn(async |cx| {
        cx.wait(secs(0.07)).await?;
        queue.extend([East, North, North]);
        cx.until(move |_| queue.is_empty()).await
    });
    scripted.ticks(11)?;
    assert!(script.is_running());
    scripted.tick()?;
    assert!(!script.is_running());
    assert_eq!(scripted.screen::<Walker>().unwrap().trail, expected);
    Ok(())
}
