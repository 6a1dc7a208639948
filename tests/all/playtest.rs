//! The play-tester, on small games that each have one fault, and on their mended twins.

mod faults;
mod stories;
mod words;

use std::cell::Cell;

use proscenium::history::write_atomically;
use proscenium::prelude::*;
use proscenium::testing::{Fault, Finding, Playtest};

use crate::support::assert_error;

const TICKS: u64 = 3000;
/// Enough to wait a cutscene out, or to be sure that a line cannot be reached.
const MANY_TICKS: u64 = 24_000;

/// The one finding in the faulty game. Its twin must have none.
#[track_caller]
fn caught(game: fn(bool) -> App, fault: Fault, words: &[&str]) -> Finding {
    caught_in(TICKS, game, fault, words)
}

#[track_caller]
fn caught_in(ticks: u64, game: fn(bool) -> App, fault: Fault, words: &[&str]) -> Finding {
    let play = |is_faulty| Playtest::new(move || Ok(game(is_faulty))).ticks(ticks).run().unwrap();
    let (report, twin) = (play(true), play(false));
    assert!(twin.findings().is_empty(), "in the mended twin: {twin}");
    let [finding] = report.findings() else { panic!("not one finding: {report}") };
    assert_eq!(finding.fault(), fault, "{finding}");
    assert!(words.iter().all(|words| finding.to_string().contains(words)), "{finding}");
    assert!(!finding.to_string().contains("shortened"), "{finding}");
    finding.clone()
}

fn replay(finding: &Finding, game: fn(bool) -> App) -> Result<Harness> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("found.replay");
    finding.save_replay(&file)?;
    let mut game = Harness::new(App::replay(file, move || Ok(game(true)))?)?;
    game.play_to_end().map(|()| game)
}

/// A hero who goes a step for each press of an arrow, in a room of nine cells by nine.
struct Room<F>(EntityId, F);

fn room(step: impl FnMut(&mut Context, IVec2) -> Result<bool> + 'static) -> App {
    App::new("Room")
        .size(180, 180)
        .screen(|cx| Ok(Room(cx.add(Entity::group().named("hero")), step)))
}

impl<F: FnMut(&mut Context, IVec2) -> Result<bool> + 'static> Screen for Room<F> {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let press = |action| i32::from(cx.input().pressed(action));
        let way = ivec2(press("right") - press("left"), press("down") - press("up"));
        let cell = (cx.entity(self.0)?.position / 20.0).as_ivec2();
        if self.1(cx, cell)? {
            cx.set_position(
                self.0,
                (cell + way).clamp(IVec2::ZERO, IVec2::splat(8)).as_vec2() * 20.0,
            )?;
        }
        Ok(())
    }
}

fn hero(cx: &Context) -> IVec2 {
    let hero = cx.scene().find("hero").and_then(|id| cx.entity(id).ok());
    hero.map_or(IVec2::ZERO, |hero| (hero.position / 20.0).as_ivec2())
}

fn trap(is_faulty: bool) -> App {
    room(move |_, cell| match cell.to_array() {
        [3, 2] if is_faulty => Err(Error::other("the trap has no art")),
        _ => Ok(true),
    })
}

#[test]
fn a_seed_gives_the_same_report() -> Result<()> {
    let play = |seed| Playtest::new(|| Ok(trap(true))).seed(seed).ticks(5000).run();
    assert_eq!(play(1)?, play(1)?);
    assert_ne!(play(1)?, play(2)?);
    Ok(())
}

#[test]
fn a_finding_prints_as_a_test() {
    let finding = caught(trap, Fault::Error, &["the trap has no art"]);
    let test = finding.as_test();
    assert!(test.contains("Harness::new(app().seed(0))?;"), "{test}");
    let presses = |key| {
        test.matches(&format!("game.press(Key::{key})?;")).count()
            + test.matches(&format!("KeyDown(Key::{key})")).count()
    };
    assert_eq!((presses("Right"), presses("Down"), finding.presses()), (3, 2, 5), "{test}");
}

#[test]
fn invariants_goals_and_progress_are_the_games_to_add() -> Result<()> {
    let report = Playtest::new(|| Ok(trap(false)))
        .ticks(10_000)
        .invariant("off the altar", |cx| hero(cx) != ivec2(2, 2))
        .invariant("in the room", |cx| hero(cx).max_element() < 9)
        .progress(|cx| hero(cx).element_sum().into())
        .goal("far corner", |cx| hero(cx) == ivec2(8, 8))
        .goal("outside", |cx| hero(cx).x > 8)
        .run()?;
    let found: Vec<_> = report.findings().iter().map(|it| (it.to_string(), it.presses())).collect();
    let expected = [
        ("the invariant `off the altar` is broken", 4),
        ("no route reached the goal `outside`", 0),
    ];
    assert_eq!(found, expected.map(|(message, presses)| (message.to_owned(), presses)));
    Ok(())
}

#[test]
fn a_players_replay_is_shortened_and_a_recording_is_played_on_from() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sent.replay");
    let record = |is_faulty, keys: &[Key]| {
        let mut game = Harness::new(trap(is_faulty).record(file.clone()))?;
        keys.iter().try_for_each(|&key| {
            game.hover((40.0, 50.0))?;
            game.hold(key, secs(0.3))
        })
    };
    let detour = [[Key::Down; 6], [Key::Right; 6], [Key::A; 6], [Key::Up; 6]].concat();
    let way = [&detour[..], &[Key::Down; 2], &[Key::Left; 3]].concat();
    assert_error(record(true, &way), &["no art"]);
    let finding = Playtest::new(|| Ok(trap(true))).shorten(&file)?;
    assert_eq!(finding.presses(), 5);
    assert_error(replay(&finding, trap).map(drop), &["no art"]);

    record(false, &detour[..12])?;
    assert_error(Playtest::new(|| Ok(trap(false))).shorten(&file), &["nothing goes wrong"]);
    let far =
        Playtest::new(|| Ok(trap(false))).ticks(300).goal("far", |cx| hero(cx) == ivec2(6, 6));
    assert_eq!(far.start_from(&file).run()?.findings(), []);
    assert_error(
        Playtest::new(|| Ok(App::new("Other"))).start_from(&file).run(),
        &["a replay of \"Room\""],
    );
    Ok(())
}

#[test]
fn nothing_real_is_written_and_the_game_reads_back_what_it_wrote() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_owned();
    thread_local!(static WRITES: Cell<u32> = const { Cell::new(0) });
    let make = move || {
        let (file, own) = (path.join("new/export.save"), Saves::in_folder(path.join("own")));
        let note = path.join("note.txt");
        let app = room(move |cx, _| {
            if cx.input().pressed("confirm") {
                cx.saves().save("slot", cx.history(), &SaveInfo::new("Slot"))?;
                cx.saves().export("slot", &file)?;
                own.import(&file, "copy")?;
                write_atomically(&note, "text")?;
                WRITES.set(WRITES.get() + 1);
            }
            Ok(true)
        });
        Ok(app.saves(Saves::in_folder(path.join("saves"))).record(path.join("run.replay")))
    };
    assert_eq!(Playtest::new(make).ticks(2000).run()?.findings(), []);
    assert!(WRITES.get() > 0);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    Ok(())
}

#[test]
fn the_page_has_a_picture_and_a_replay_of_each_finding() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let make = || {
        Ok(App::new("<Inn>")
            .script(async |cx| cx.say(Phrase::key("<b>")).await.map(|()| cx.quit())))
    };
    Playtest::new(make).ticks(500).page(folder.path().to_owned()).run()?;
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    assert!(page.contains("no string table has `&lt;b&gt;`") && !page.contains("<Inn>"), "{page}");
    let picture =
        proscenium::assets::Pixels::decode(&std::fs::read(folder.path().join("1.png")).unwrap())?;
    assert_ne!(picture.get(480, 480), picture.get(480, 100), "the box of the line should show");
    App::replay(folder.path().join("1.replay"), make).map(drop)
}

#[test]
fn what_is_meant_can_be_ignored() -> Result<()> {
    let report = Playtest::new(|| Ok(trap(true))).ticks(5000).ignore("no art").run()?;
    assert_eq!(report.findings(), []);
    Ok(())
}

#[test]
fn a_game_that_saves_on_every_tick_is_still_played() -> Result<()> {
    fn app() -> App {
        let save = |cx: &mut Context| cx.saves().save("auto", cx.history(), &SaveInfo::new(""));
        App::new("Eager").script(async move |cx| {
            cx.with(move |cx| cx.every(secs(1.0 / 60.0), save));
            for _ in 0..3 {
                cx.pressed("confirm").await?;
                cx.wait(secs(0.1)).await?;
            }
            Err(Error::other("the third press"))
        })
    }
    let report = Playtest::new(|| Ok(app())).ticks(MANY_TICKS / 4).run()?;
    assert!(report.to_string().contains("the third press"), "{report}");
    Ok(())
}

#[test]
fn a_game_cannot_tell_that_the_tester_looks_at_it() -> Result<()> {
    let app = || Ok(App::new("Frames").script(async |cx| cx.say("Count them.").await));
    let is_undrawn = |cx: &Context| cx.renderer().stats().changed_frames == 0;
    let report = Playtest::new(app).ticks(300).invariant("no frames", is_undrawn).run()?;
    assert!(report.findings().iter().all(|it| it.fault() != Fault::Invariant), "{report}");
    Ok(())
}
