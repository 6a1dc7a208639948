use std::cell::Cell;
use std::path::Path;

use proscenium::history::{Player, Replay, Simulation};
use proscenium::prelude::*;

use crate::support::*;

thread_local! {
    static TICKS_RUN: Cell<u32> = const { Cell::new(0) };
}

/// Walks by chance while a key is held, and keeps all its state in the history.
struct Walk {
    walker: EntityId,
    is_restorable: bool,
    bug_at: Option<Duration>,
}

impl Screen for Walk {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        TICKS_RUN.set(TICKS_RUN.get() + 1);
        let mut stride = if cx.input().held("right") { cx.random().int(1..9) } else { 0 };
        stride += i32::from(self.bug_at.is_some_and(|time| cx.time() > time));
        if cx.input().pressed("confirm") {
            stride +=
                cx.clipboard_text().unwrap_or_default().len() as i32 + cx.stage().size().x as i32;
            cx.saves().set_setting("start", 1)?;
        }
        *cx.history_mut().get_mut::<i32>("x")? += stride;
        self.show(cx)
    }

    fn restored(&mut self, cx: &mut Context, _: &Restored) -> Result<()> {
        self.show(cx)
    }

    fn is_restorable(&self, _: &Context) -> bool {
        self.is_restorable
    }
}

impl Walk {
    fn show(&self, cx: &mut Context) -> Result<()> {
        cx.entity_mut(self.walker)?.position.x = *cx.history().get::<i32>("x")? as f32;
        Ok(())
    }
}

fn walk(is_restorable: bool, bug_at: Option<Duration>) -> App {
    app(64, 64).screen(move |cx| {
        let start: i32 = cx.saves().setting("start")?.unwrap_or(0);
        cx.history_mut().insert("x", start);
        Ok(Walk { walker: cx.add(Entity::group()), is_restorable, bug_at })
    })
}

fn x(game: &mut Harness) -> i32 {
    *game.context().history().get("x").unwrap()
}

/// Plays with a seed, a setting, the clipboard and a resize, and returns `x` after each tick.
fn record(file: &Path) -> Result<Vec<i32>> {
    let saves = Saves::in_memory();
    saves.set_setting("start", 1000)?;
    let mut game = Harness::new(walk(false, None).seed(5).saves(saves).record(file.to_owned()))?;
    game.context().set_clipboard_text("pasted");
    let mut trace = vec![x(&mut game)];
    for tick in 0..500 {
        match tick % 100 {
            10 => game.send(InputEvent::KeyDown(Key::Right)),
            80 => game.send(InputEvent::KeyUp(Key::Right)),
            _ if tick == 40 => game.resize((100, 50), 1.0)?,
            _ if tick == 50 => game.send(InputEvent::KeyDown(Key::Enter)),
            _ => {}
        }
        game.tick()?;
        trace.push(x(&mut game));
    }
    Ok(trace)
}

fn recording() -> (tempfile::TempPath, Vec<i32>) {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let trace = record(&file).unwrap();
    (file, trace)
}

#[test]
fn a_replay_plays_at_any_speed_and_leaves_real_settings_alone() -> Result<()> {
    let ((file, trace), folder) = (recording(), tempfile::tempdir().unwrap());
    let app = App::replay(&file, || Ok(walk(false, None)))?.saves(Saves::in_folder(folder.path()));
    let mut game = Harness::new(app)?;
    game.send(InputEvent::KeyDown(Key::Right));
    for (speed, paused, reached) in
        [(1.0, false, 20), (0.25, false, 25), (9.0, true, 25), (6.0, false, 145)]
    {
        let playback = game.playback().unwrap();
        (playback.speed, playback.paused) = (speed, paused);
        game.ticks(20)?;
        assert_eq!(x(&mut game), trace[reached]);
    }
    game.playback().unwrap().step();
    game.ticks(3)?;
    assert_eq!(x(&mut game), trace[146]);
    game.play_to_end()?;
    assert_eq!(x(&mut game), trace[500]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    Ok(())
}

#[test]
fn seeking_starts_from_a_keyframe_if_the_screen_allows() -> Result<()> {
    let (file, trace) = recording();
    for is_restorable in [false, true] {
        let mut game = Harness::new(App::replay(&file, move || Ok(walk(is_restorable, None)))?)?;
        game.play_to_end()?;
        for goal in [450, 135, 420, 30] {
            TICKS_RUN.take();
            game.playback().unwrap().seek(goal);
            game.tick()?;
            assert_eq!(x(&mut game), trace[goal as usize]);
            assert_eq!(TICKS_RUN.get() < 60, is_restorable || goal == 30);
        }
        game.play_to_end()?;
    }
    Ok(())
}

#[test]
fn taking_over_records_on_from_there() -> Result<()> {
    let ((file, trace), (second, _)) = (recording(), recording());
    let replay = |file: &Path| App::replay(file, || Ok(walk(false, None)));
    let mut game = Harness::new(replay(&file)?.record(second.to_path_buf()))?;
    game.ticks(120)?;
    game.take_over()?;
    game.ticks(50)?;
    assert_eq!(x(&mut game), trace[120]);
    game.press(Key::Right)?;
    let end = x(&mut game);
    drop(game);
    let mut game = Harness::new(replay(&second)?)?;
    game.play_to_end()?;
    assert!(end > trace[120] && x(&mut game) == end);
    Ok(())
}

#[test]
fn a_divergence_is_reported_with_its_tick() -> Result<()> {
    let app = App::replay(recording().0, || Ok(walk(false, Some(secs(3.2)))))?;
    assert_error(Harness::new(app)?.play_to_end(), &["tick 210", "agreed at tick 180"]);
    Ok(())
}

#[test]
fn a_panic_still_leaves_its_replay() {
    let (file, _) = recording();
    let fragile = || {
        app(8, 8).script(async |cx| {
            cx.pressed("confirm").await.map(|()| panic!("the bug being reported"))
        })
    };
    let run = || Harness::new(fragile().record(file.to_path_buf()))?.press(Key::Enter);
    assert!(std::panic::catch_unwind(run).is_err());
    let replay = || Harness::new(App::replay(&file, move || Ok(fragile()))?)?.play_to_end();
    assert!(std::panic::catch_unwind(replay).is_err());
}

#[test]
fn the_version_1_fixture_plays_and_bad_files_are_refused() -> Result<()> {
    let fixture = project_file("tests/stored/v1/walk.replay");
    let open = |file: &Path| App::replay(file, || Ok(walk(false, None)));
    let (mut game, (file, trace)) = (Harness::new(open(&fixture)?)?, recording());
    game.play_to_end()?;
    assert_eq!(x(&mut game), trace[500]);

    assert_error(App::replay(&fixture, || Ok(App::new("Chess"))), &["walk.replay", "Chess"]);
    let text = std::fs::read_to_string(fixture).unwrap();
    for (text, cause) in [
        (text[..text.len() / 2].into(), "not a whole replay"),
        (text.replace(r#""replay":1"#, r#""replay":3"#), "newer version"),
        (text.replace(r#""ticks":500"#, r#""ticks":5"#), "out of order"),
        (text.replace(r#""ticks":500"#, r#""ticks":999999999999"#), "limit"),
    ] {
        std::fs::write(&file, text).unwrap();
        assert_error(open(&file), &[cause]);
    }
    Ok(())
}

struct Sum(u64);

impl Simulation for Sum {
    type Command = u64;
    type Keyframe = u64;

    fn command(&mut self, amount: &u64) -> Result<()> {
        self.0 += amount;
        Ok(())
    }

    fn hash(&mut self) -> Result<u64> {
        Ok(self.0)
    }

    fn restart(&mut self, seed: u64) -> Result<()> {
        self.0 = seed;
        Ok(())
    }
}

#[test]
fn a_game_can_replay_commands_of_its_own() -> Result<()> {
    let (mut replay, mut game) = (Replay::new(7), Sum(7));
    for amount in 1..=100 {
        replay.record(amount);
        replay.end_tick(|| Ok(7 + amount * (amount + 1) / 2))?;
    }
    let mut player = Player::new(replay);
    for (tick, sum) in [(100, 5057), (10, 62)] {
        player.playback_mut().seek(tick);
        player.advance(&mut game)?;
        assert_eq!(game.0, sum);
    }
    assert_eq!(player.take_over().commands().last(), Some(&(9, 10)));
    Ok(())
}

#[test]
fn the_version_2_fixture_plays() -> Result<()> {
    let fixture = project_file("tests/stored/0.2/walk.replay");
    let mut game = Harness::new(App::replay(fixture, || Ok(walk(false, None)))?)?;
    game.play_to_end()?;
    let (_, trace) = recording();
    assert_eq!(x(&mut game), trace[500]);
    Ok(())
}

/// Records an edit of a field that says "Ann Lee". Gives what it says after a replay, and after one of
/// the same input from before fields knew words.
fn replayed_edits(edit: impl Fn(&mut Harness) -> Result<()>) -> Result<Vec<String>> {
    let form = || {
        app(320, 180).screen(|cx| {
            let field = TextField::new("Ann Lee").width(200.0).named("name");
            cx.open(Window::new(field).modal()).map(drop)
        })
    };
    let text_of = |game: &mut Harness| -> Result<String> {
        let cx = game.context();
        Ok(cx.widget::<TextField>(cx.focus().unwrap())?.text().into())
    };
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut game = Harness::new(form().record(file.to_path_buf()))?;
    game.ticks(20)?;
    edit(&mut game)?;
    drop(game);

    let new = std::fs::read_to_string(&file).unwrap();
    let old = new.replace(r#","edits_by_word":true"#, "");
    let mut texts = Vec::new();
    for recording in [new, old] {
        std::fs::write(&file, recording).unwrap();
        let mut game = Harness::new(App::replay(&file, move || Ok(form()))?)?;
        game.play_to_end()?;
        texts.push(text_of(&mut game)?);
    }
    Ok(texts)
}

#[test]
fn a_recording_from_before_word_keys_deletes_one_letter_with_control_and_backspace() -> Result<()> {
    let texts = replayed_edits(|game| {
        game.press(Key::End)?;
        game.send(InputEvent::KeyDown(Key::ControlLeft));
        game.press(Key::Backspace)
    })?;
    assert_eq!(texts, ["Ann ", "Ann Le"]);
    Ok(())
}

#[test]
fn a_recording_from_before_double_clicks_selects_nothing_with_one() -> Result<()> {
    let texts = replayed_edits(|game| {
        let cx = game.context();
        let field = cx.ui_rect_of(cx.focus().unwrap()).unwrap();
        let past_the_end = (field.max.x - 20.0, field.center().y);
        game.click(past_the_end)?;
        game.click(past_the_end)?;
        game.type_text("_")
    })?;
    assert_eq!(texts, ["Ann _", "Ann Lee_"]);
    Ok(())
}
