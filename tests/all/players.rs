//! Several players, and every device that one can play with.

use proscenium::input::{Binding, Bindings, Device, Mouse, PadEvent, PadId, Player};
use proscenium::prelude::*;
use proscenium::ui::TouchControls;

use crate::support::*;

const FIRST: PadId = PadId(3);
const SECOND: PadId = PadId(7);

#[test]
fn each_player_has_their_own_input_and_the_game_sees_all() -> Result<()> {
    let mut game = game(8, 8);
    let mut wasd = Bindings::empty();
    wasd.bind("left", Key::A).bind("right", Key::D);
    let players = [
        Player::new([Device::Keyboard]),
        Player::new([Device::Keyboard]).with_bindings(wasd),
        Player::new([Device::Pad(FIRST)]),
        Player::new([Device::Pad(SECOND)]),
    ];
    game.send(InputEvent::KeyDown(Key::A));
    game.send(InputEvent::PadOf(FIRST, Pad::LeftStickRight, 0.6));
    game.send(InputEvent::PadOf(SECOND, Pad::Left, 1.0));
    game.tick()?;
    let input = game.context().input();
    let axes = players.each_ref().map(|player| input.of(player).axis("left", "right"));
    assert_eq!(axes.map(|axis| (axis * 10.0).round()), [0.0, -10.0, 5.0, -10.0]);
    assert!(input.pressed("left") && input.pressed("right"));
    Ok(())
}

#[test]
fn one_pad_letting_go_does_not_release_the_same_button_of_another() -> Result<()> {
    let mut game = game(8, 8);
    game.send(InputEvent::PadOf(FIRST, Pad::South, 1.0));
    game.send(InputEvent::PadOf(SECOND, Pad::South, 1.0));
    game.tick()?;
    game.send(InputEvent::PadOf(FIRST, Pad::South, 0.0));
    game.tick()?;
    let input = game.context().input();
    assert!(input.held("confirm") && !input.released("confirm"));
    assert!(input.of(&Player::new([Device::Pad(FIRST)])).released("confirm"));
    Ok(())
}

#[test]
fn a_pad_joins_once_rumbles_and_lets_go_when_it_is_unplugged() -> Result<()> {
    let mut game = game(8, 8);
    let heard = record::<PadEvent>(&mut game);
    game.send(InputEvent::PadConnected(FIRST));
    game.send(InputEvent::PadOf(FIRST, Pad::South, 1.0));
    game.tick()?;
    let input = game.context().input();
    let players = [input.joining("confirm", &[]).unwrap()];
    assert_eq!(players[0].devices(), [Device::Pad(FIRST)]);
    assert_eq!(input.joining("confirm", &players), None);
    assert_eq!(input.pads(), [FIRST]);

    game.context().rumble(Device::Keyboard, 1.0, secs(1));
    game.context().rumble(Device::Pad(FIRST), 7.0, secs(1));
    let rumbles: Vec<_> = game.take_rumbles().iter().map(|it| (it.pad, it.strength)).collect();
    assert_eq!(rumbles, [(FIRST, 1.0)]);

    game.send(InputEvent::PadDisconnected(FIRST));
    game.tick()?;
    assert!(game.context().input().released("confirm"));
    assert_eq!(heard.take(), [PadEvent::Connected(FIRST), PadEvent::Disconnected(FIRST)]);
    Ok(())
}

#[test]
fn a_stick_keeps_its_angle_and_reaches_1_all_round() -> Result<()> {
    let mut game = game(8, 8);
    for (degrees, push, expected) in [(45.0, 1.0, 1.0), (13.0, 1.0, 1.0), (13.0, 0.6, 0.5)] {
        let way = Vec2::from_angle(f32::to_radians(degrees));
        game.send(InputEvent::Pad(Pad::LeftStickRight, way.x * push));
        game.send(InputEvent::Pad(Pad::LeftStickDown, way.y * push));
        game.tick()?;
        assert_near(game.context().input().direction(), way * expected);
    }
    Ok(())
}

#[test]
fn the_mouse_triggers_actions_except_over_a_window() -> Result<()> {
    let mut game = game(320, 240);
    game.context().bindings_mut().bind("fire", Mouse::Left).bind("next", Mouse::WheelUp);
    open_now(&mut game, Window::new(Button::new("Map")).place(Place::CENTER))?;
    for (point, fires) in [(vec2(5.0, 5.0), true), (vec2(160.0, 120.0), false)] {
        game.send(InputEvent::PointerDown(PointerId::Mouse, PointerButton::Primary, point));
        game.tick()?;
        assert_eq!(game.context().input().pressed("fire"), fires);
        game.send(InputEvent::PointerUp(PointerId::Mouse, PointerButton::Primary, point));
        game.tick()?;
    }
    game.hover((5.0, 5.0))?;
    for (lines, is_notch) in [(0.6, false), (0.6, true), (0.0, false)] {
        game.send(InputEvent::Wheel(vec2(0.0, lines)));
        game.tick()?;
        assert_eq!(game.context().input().pressed("next"), is_notch);
    }
    let stored = toml::to_string(game.context().bindings()).unwrap();
    assert_eq!(toml::from_str::<Bindings>(&stored).unwrap().get("fire"), [Mouse::Left.into()]);
    Ok(())
}

#[test]
fn a_prompt_in_an_open_window_follows_the_device_and_the_bindings() -> Result<()> {
    let mut game = game(320, 240);
    game.context().bindings_mut().bind("jump", Key::Z).bind("jump", Pad::West);
    let window = open_now(&mut game, Window::new(Label::new(r"\input[jump] jumps").named("hint")))?;
    assert_eq!(text_in(&mut game, window, "hint")?, "Z jumps");
    press_pad(&mut game, Pad::North)?;
    assert_eq!(text_in(&mut game, window, "hint")?, "X jumps");
    game.context().bindings_mut().unbind("jump");
    game.context().bindings_mut().bind("jump", Key::J);
    game.ticks(2)?;
    assert_eq!(text_in(&mut game, window, "hint")?, "J jumps");
    Ok(())
}

#[test]
fn the_next_binding_is_hidden_from_the_game() -> Result<()> {
    let mut game = game(8, 8);
    let next = game.context().next_binding();
    game.send(InputEvent::KeyDown(Key::Enter));
    game.tick()?;
    assert_eq!(next.result(), Some(&Binding::Key(Key::Enter)));
    assert!(!game.context().input().pressed("confirm"));
    Ok(())
}

#[test]
fn a_pad_fills_in_a_text_field() -> Result<()> {
    let mut game = game(640, 360);
    let name = game.context().prompt("Name?", TextField::new("").max_length(8));
    game.run_for(secs(1))?;
    press_pad(&mut game, Pad::South)?;
    game.run_for(secs(0.5))?;
    for pad in [Pad::Right, Pad::South, Pad::Down, Pad::South] {
        press_pad(&mut game, pad)?;
    }
    game.check_snapshot(project_file("tests/snapshots/pad_keyboard.png"))?;
    for pad in [Pad::Down, Pad::Down, Pad::Down, Pad::Right, Pad::Right, Pad::Right, Pad::South] {
        press_pad(&mut game, pad)?;
    }
    assert_eq!(name.result().map(String::as_str), Some("Bl"));
    Ok(())
}

#[test]
fn touch_controls_show_on_a_touch_and_take_two_fingers() -> Result<()> {
    let mut game = game(400, 200);
    game.context().bindings_mut().bind("fire", Key::F);
    assert_error(
        game.context().add_touch_controls(TouchControls::new().button("frie", "")),
        &["frie"],
    );
    let controls = TouchControls::new().stick().button("fire", "Fire");
    let controls = game.context().add_touch_controls(controls)?;
    let finger = |number| PointerId::Touch(number);
    let down =
        |number, x, y| InputEvent::PointerDown(finger(number), PointerButton::Primary, vec2(x, y));
    let up = |number| InputEvent::PointerUp(finger(number), PointerButton::Primary, Vec2::ZERO);
    game.tick()?;
    assert!(!game.context().entity(controls)?.visible);
    game.send(down(0, 200.0, 20.0));
    game.send(up(0));
    game.ticks(2)?;
    assert_eq!(game.context().rich_text(&r"\input[fire]".into()).as_str(), "Fire");

    game.send(down(1, 44.0, 156.0));
    game.send(InputEvent::PointerMove(finger(1), vec2(120.0, 156.0)));
    game.send(down(2, 370.0, 170.0));
    game.tick()?;
    assert_near(game.context().input().direction(), (1.0, 0.0));
    assert!(game.context().input().pressed("fire"));
    game.send(up(2));
    game.ticks(2)?;
    assert!(game.context().input().held("right") && !game.context().input().held("fire"));

    game.press(Key::A)?;
    assert!(!game.context().entity(controls)?.visible);
    assert_eq!(game.context().input().direction(), Vec2::ZERO);
    Ok(())
}
