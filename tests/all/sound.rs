use proscenium::prelude::*;

use crate::support::*;

/// Half a second of 440 Hz at an amplitude of 0.5.
fn tone(extension: &str) -> Result<(Harness, Sound)> {
    let mut game = game(8, 8);
    game.listen(Duration::ZERO)?;
    let sound = game.context().load(project_file("tests/sounds/tone").with_extension(extension))?;
    Ok((game, sound))
}

/// The amplitude of one frequency in each channel.
fn amplitude(samples: &[[f32; 2]], hertz: f32) -> Vec2 {
    let channel = |side: usize| {
        let phase = |index: usize| {
            Vec2::from_angle(index as f32 / 48_000.0 * hertz * std::f32::consts::TAU)
        };
        let sum: Vec2 = samples.iter().enumerate().map(|(index, it)| phase(index) * it[side]).sum();
        sum.length() * 2.0 / samples.len() as f32
    };
    vec2(channel(0), channel(1))
}

#[track_caller]
fn assert_heard(game: &mut Harness, hertz: f32, expected: f32) {
    game.listen(secs(0.05)).unwrap();
    let heard = amplitude(&game.listen(secs(0.1)).unwrap(), hertz);
    assert!(heard.abs_diff_eq(Vec2::splat(expected), 0.02), "{heard} is not {expected}");
}

#[test]
fn each_format_plays_once_at_its_pitch() -> Result<()> {
    for extension in ["wav", "ogg", "mp3"] {
        let (mut game, sound) = tone(extension)?;
        game.context().audio().play(&sound);
        assert_heard(&mut game, 440.0, 0.5);
        game.listen(secs(0.45))?;
        assert_heard(&mut game, 440.0, 0.0);
    }
    Ok(())
}

#[test]
fn groups_multiply_and_are_stored() -> Result<()> {
    let (mut game, sound) = tone("wav")?;
    let audio = game.context().audio();
    let voice = audio.play(&sound.looping().volume(0.8));
    audio.play(&sound.looping().pitch(2.0).group("voices"));
    audio.set_volume("master", 0.5);
    audio.set_volume("effects", 0.5);
    assert_heard(&mut game, 440.0, 0.1);
    assert_heard(&mut game, 880.0, 0.25);
    game.context().store_preferences()?;
    game.context().audio().set_volume("master", 0.0);
    assert_heard(&mut game, 880.0, 0.0);
    game.context().load_preferences()?;
    voice.stop(Duration::ZERO);
    assert_heard(&mut game, 440.0, 0.0);
    assert_heard(&mut game, 880.0, 0.25);

    game.context().audio().play(&sound.pan(-1.0));
    let heard = amplitude(&game.listen(secs(0.1))?, 440.0);
    assert!(heard.x > 0.1 && heard.y < 0.01);
    Ok(())
}

#[test]
fn music_loops_and_cross_fades_without_a_hole() -> Result<()> {
    let (mut game, first) = tone("wav")?;
    game.context().audio().play_music(&first, Duration::ZERO);
    game.listen(secs(1.2))?;
    game.context().audio().play_music(&first, secs(9));
    assert_heard(&mut game, 440.0, 0.5);

    game.context().audio().play_music(&tone("ogg")?.1.pitch(2.0), secs(2));
    game.listen(secs(0.95))?;
    let middle = game.listen(secs(0.1))?;
    assert!([440.0, 880.0].iter().all(|&hertz| (0.25..0.4).contains(&amplitude(&middle, hertz).x)));
    game.listen(secs(1))?;
    assert_heard(&mut game, 440.0, 0.0);
    assert_heard(&mut game, 880.0, 0.5);
    Ok(())
}

#[test]
fn a_skipped_script_is_silent_and_a_bad_file_is_named() -> Result<()> {
    let (mut game, sound) = tone("wav")?;
    let script = game
        .context()
        .spawn(async move |cx| cx.wait(secs(1)).await.map(|()| cx.play_sound(&sound)));
    game.context().finish(&script);
    assert_heard(&mut game, 440.0, 0.0);
    assert_error(
        Assets::new().embed("a.ogg", "OggS nonsense").load::<Sound>("a.ogg"),
        &["a.ogg", "sound"],
    );
    Ok(())
}
