use proscenium::prelude::*;

use crate::support::*;

#[test]
fn a_stick_is_an_axis_with_a_dead_zone_and_a_button_that_does_not_chatter() -> Result<()> {
    let mut game = game(8, 8);
    for (value, axis, pressed, held) in [
        (0.1, 0.0, false, false),
        (0.4, -0.25, false, false),
        (0.6, -0.5, true, true),
        (0.4, -0.25, false, true),
        (1.0, -1.0, false, true),
        (f32::NAN, 0.0, false, false),
    ] {
        game.send(InputEvent::Pad(Pad::LeftStickLeft, value));
        game.tick()?;
        let input = game.context().input();
        assert_near(input.direction(), (axis, 0.0));
        assert_eq!((input.pressed("left"), input.held("left")), (pressed, held));
    }
    Ok(())
}

#[test]
fn a_pad_answers_a_dialog_which_keeps_the_stick_from_the_game() -> Result<()> {
    let mut game = game(640, 360);
    let answer = game.context().ask("", ["Yes", "No"]);
    game.run_for(secs(0.5))?;
    game.send(InputEvent::Pad(Pad::LeftStickDown, 0.9));
    game.tick()?;
    assert_eq!(game.context().input().direction(), Vec2::ZERO);
    game.send(InputEvent::Pad(Pad::South, 1.0));
    game.ticks(2)?;
    assert_eq!(answer.result(), Some(&1));
    Ok(())
}

#[test]
fn pad_bindings_are_stored_apart_from_keys_of_the_same_name() -> Result<()> {
    let mut game = game(8, 8);
    let text = toml::to_string(game.context().bindings()).unwrap();
    assert!(text.contains(r#"left = ["Left", "PadLeft", "PadLeftStickLeft"]"#));
    assert_eq!(
        &toml::from_str::<proscenium::input::Bindings>(&text).unwrap(),
        game.context().bindings()
    );
    Ok(())
}
