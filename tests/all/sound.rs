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
fn music_that_was_stopped_through_its_voice_can_be_played_again() -> Result<()> {
    let (mut game, music) = tone("wav")?;
    game.context().audio().play_music(&music, Duration::ZERO);
    game.context().audio().music().unwrap().clone().stop(Duration::ZERO);
    assert!(game.context().audio().music().is_none());
    assert_heard(&mut game, 440.0, 0.0);
    game.context().audio().play_music(&music, Duration::ZERO);
    assert_heard(&mut game, 440.0, 0.5);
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

/// Nine seconds at 12 kHz, so that four samples are heard for each of its own. The Ogg file has tags
/// that loop from its sample 60,000 to 90,001.
fn sweep(extension: &str) -> Result<(Harness, Sound)> {
    let (mut game, _) = tone("wav")?;
    let sound =
        game.context().load(project_file("tests/sounds/sweep").with_extension(extension))?;
    Ok((game, sound))
}

/// To be one of its samples early or late would differ by over 0.05.
#[track_caller]
fn assert_same_sound(heard: &[[f32; 2]], expected: &[[f32; 2]]) {
    let differences = heard.iter().zip(expected).map(|(a, b)| (a[0] - b[0]).abs());
    // Those at the seam are blended with their new neighbours.
    let worst = differences.skip(12).take(4000).fold(0.0, f32::max);
    assert!(worst < 0.005 && peak(&heard[..4000]) > 0.4, "it is off by {worst}");
}

fn peak(samples: &[[f32; 2]]) -> f32 {
    samples.iter().map(|sample| sample[0].abs()).fold(0.0, f32::max)
}

#[test]
fn streamed_music_loops_and_seeks_to_the_very_sample() -> Result<()> {
    for extension in ["ogg", "mp3"] {
        let (mut game, sound) = sweep(extension)?;
        game.context().audio().play(&sound);
        let whole = game.listen(secs(9.5))?;
        assert_eq!(peak(&whole[9 * 48_000 + 100..]), 0.0);

        let voice = game.context().audio().play(&sound.looping_over(secs(2)..secs(3)));
        let looped = game.listen(secs(4.2))?;
        for (heard_at, from) in [(0, 0), (3, 2), (4, 2)] {
            assert_same_sound(&looped[heard_at * 48_000..], &whole[from * 48_000..]);
        }
        voice.stop(Duration::ZERO);
        game.listen(secs(0.1))?;

        let voice = game.context().audio().play(&sound);
        for quarter in [30, 1, 17, 18, 9, 34] {
            voice.seek(Duration::from_millis(quarter * 250));
            assert_same_sound(&game.listen(secs(0.1))?, &whole[quarter as usize * 12_000..]);
        }
        voice.seek(secs(100));
        assert_eq!(peak(&game.listen(secs(0.1))?), 0.0);
    }
    Ok(())
}

#[test]
fn music_loops_where_its_tags_say() -> Result<()> {
    let (mut game, sound) = sweep("ogg")?;
    game.context().audio().play_music(&sound, Duration::ZERO);
    let heard = game.listen(secs(10.5))?;
    for end in [90_001, 120_002] {
        assert_same_sound(&heard[end * 4..], &heard[60_000 * 4..]);
    }
    Ok(())
}

#[test]
fn a_voice_pauses_and_changes_its_volume_pitch_and_side() -> Result<()> {
    let (mut game, sound) = tone("wav")?;
    let voice = game.context().audio().play(&sound);
    voice.pause(Duration::ZERO);
    game.listen(secs(2))?;
    assert_heard(&mut game, 440.0, 0.0);
    voice.resume(Duration::ZERO);
    assert_heard(&mut game, 440.0, 0.5);
    voice.stop(Duration::ZERO);

    let voice = game.context().audio().play(&sound.looping());
    voice.set_volume(0.0, secs(2));
    game.listen(secs(0.9))?;
    assert_heard(&mut game, 440.0, 0.25);
    voice.set_volume(0.5, Duration::ZERO);
    voice.set_pitch(2.0, Duration::ZERO);
    assert_heard(&mut game, 880.0, 0.25);
    voice.set_pan(1.0, Duration::ZERO);
    game.listen(secs(0.05))?;
    let heard = amplitude(&game.listen(secs(0.1))?, 880.0);
    assert!(heard.x < 0.01 && heard.y > 0.2, "{heard}");
    Ok(())
}

#[test]
fn a_group_ducks_while_another_sounds() -> Result<()> {
    let (mut game, sound) = tone("wav")?;
    game.context().audio().duck("music", "voices", 0.2);
    game.context().audio().play_music(&sound, Duration::ZERO);
    assert_heard(&mut game, 440.0, 0.5);
    let speech = game.context().audio().play(&sound.looping().pitch(2.0).group("voices"));
    game.listen(secs(0.3))?;
    assert_heard(&mut game, 440.0, 0.1);
    speech.stop(Duration::ZERO);
    game.listen(secs(0.3))?;
    assert_heard(&mut game, 440.0, 0.5);
    assert_eq!(game.context().audio().volume("music"), 1.0);
    Ok(())
}

#[test]
fn a_sound_follows_its_entity_and_the_camera_and_a_loop_ends_with_it() -> Result<()> {
    let (mut game, sound) = tone("wav")?;
    let middle = game.context().camera().position();
    let fire = game.context().add(Entity::group().at(middle));
    game.context().play_sound_at(&sound.looping().range(100.0), fire)?;
    assert_heard(&mut game, 440.0, 0.5);
    game.context().set_position(fire, middle + vec2(0.0, 50.0))?;
    assert_heard(&mut game, 440.0, 0.25);

    game.context().camera_mut().set_position(middle + vec2(4.0, 50.0));
    game.listen(secs(0.05))?;
    let heard = amplitude(&game.listen(secs(0.1))?, 440.0);
    assert!(heard.x > 2.0 * heard.y && heard.y > 0.1, "{heard}");
    game.context().remove(fire);
    game.listen(secs(0.1))?;
    assert_heard(&mut game, 440.0, 0.0);
    Ok(())
}

#[test]
fn stepping_back_repeats_no_sound_and_lets_the_music_play_on() -> Result<()> {
    let (mut game, effect) = tone("wav")?;
    let music: Sound = game.context().load(project_file("tests/sounds/sweep.ogg"))?;
    game.context().add_script("scene", async move |cx| {
        cx.play_music(&effect.pitch(4.0), Duration::ZERO);
        cx.play_music(&music, Duration::ZERO);
        cx.with({
            let effect = effect.pitch(3.0);
            move |cx| cx.play_sound(&effect)
        });
        cx.say("One").await?;
        cx.say(Line::new("Two").voice(effect.looping().pitch(5.0))).await
    });
    game.context().start_script("scene")?;
    game.listen(secs(3))?;
    game.press(Key::Enter)?;
    assert_heard(&mut game, 2200.0, 0.5);
    game.press(Key::Backspace)?;
    game.listen(secs(0.1))?;
    let heard = game.listen(secs(0.05))?;
    // By now the sweep has risen from 200 Hz to 535.
    assert!(amplitude(&heard, 535.0).x > 0.4);
    assert!([1320.0, 1760.0, 2200.0].iter().all(|&hertz| amplitude(&heard, hertz).x < 0.02));
    Ok(())
}

/// As in 0.1.0, or this would not compile.
#[test]
fn a_sound_can_be_used_across_catch_unwind() {
    let sound: Option<Sound> = None;
    assert!(std::panic::catch_unwind(|| sound.is_none()).is_ok());
    assert!(std::panic::catch_unwind(move || drop(sound)).is_ok());
}
