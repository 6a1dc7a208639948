//! No action loses a game.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use proscenium::prelude::*;
use proscenium::testing::Playtest;

use super::authoring::starter;
use super::playing::{click_on, hero, press, settle, start};
use super::route;
use crate::kit::Kit;
use crate::play::Play;
use crate::rules::{Game, Route};
use crate::slots::{self, CONTINUE, EARLIER};
use crate::{DAWN, app, trying};

/// A game, by the moments that its player can go back to.
type Moments = Vec<String>;

/// What the slots held a tick ago.
#[derive(Default)]
struct Ledger {
    serial: Option<u64>,
    continued: Moments,
    numbered: BTreeMap<String, u64>,
    was_asking: Option<Duration>,
}

fn moments_in(cx: &Context, name: &str) -> Result<Moments> {
    let history = cx.saves().load(&Kit::of(cx)?.slot(name))?;
    Ok(history.checkpoints().map(|it| format!("{:?} {}", it.parent(), it.label())).collect())
}

/// Continue's game may grow or move to the earlier slot. A numbered one goes only after a question.
fn keeps_every_game(cx: &Context) -> Result<bool> {
    let ledger = &mut *cx.state::<RefCell<Ledger>>()?.borrow_mut();
    let serial = slots::serial_of(cx, CONTINUE);
    if std::mem::replace(&mut ledger.serial, serial) != serial {
        let old = std::mem::replace(&mut ledger.continued, moments_in(cx, CONTINUE)?);
        if !ledger.continued.starts_with(&old) && !moments_in(cx, EARLIER)?.starts_with(&old) {
            return Ok(false);
        }
    }
    if cx.ui_scene().find("yes").is_some() {
        ledger.was_asking = Some(cx.time());
    }
    let was_asked = ledger.was_asking.is_some_and(|then| cx.time().abs_diff(then) < secs(0.1));
    let kit = Kit::of(cx)?;
    let used = (1..=6).map(|number| kit.slot(number)).filter(|slot| cx.saves().exists(slot));
    let hashed = used.map(|slot| Ok((slot.clone(), cx.saves().load(&slot)?.state_hash()?)));
    let old = std::mem::replace(&mut ledger.numbered, hashed.collect::<Result<_>>()?);
    Ok(was_asked || old.iter().all(|(slot, hash)| ledger.numbered.get(slot) == Some(hash)))
}

/// Gives a new player two different games, so that there is something to lose from the start.
fn plant_games(cx: &mut Context) -> Result<()> {
    let kit = Kit::of(cx)?;
    for (name, moves) in
        [(CONTINUE, "step up 4"), ("1", "step right 2\nstep up\nstep left 2\nstep up")]
    {
        if !slots::exists(cx, name) {
            let (history, pending) = &mut Default::default();
            Game { tower: &kit.tower, history, pending }.play(&moves.parse()?)?;
            cx.saves().save(&kit.slot(name), history, &SaveInfo::new(""))?;
        }
    }
    Ok(())
}

#[test]
fn nothing_that_the_play_tester_does_loses_a_game() -> Result<()> {
    let draft = starter()?;
    for (seed, watched) in [(1, None), (2, Some("step up 6".parse::<Route>()?))] {
        let folder = draft.0.path().to_owned();
        let make = move || {
            let app = app(folder.clone(), watched.clone()).setup(plant_games);
            Ok(app.state(RefCell::new(Ledger::default())))
        };
        let playtest = Playtest::new(make).seed(seed).ticks(10_000);
        let report =
            playtest.invariant("no game is lost", |cx| keeps_every_game(cx).unwrap()).run()?;
        assert!(report.findings().is_empty(), "{report}");
    }
    Ok(())
}

#[test]
fn watching_a_route_or_ones_own_replay_changes_nothing() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let saves = || Saves::in_folder(folder.path());
    let mut game = start(app(DAWN.into(), None).saves(saves()))?;
    press(&mut game, &[Key::Up; 5])?;
    let own = game.context().history().state_hash()?;
    game.press(Key::R)?;
    game.ticks(20)?;
    game.press(Key::Escape)?;
    assert_eq!(game.context().history().state_hash()?, own);
    game.send(InputEvent::CloseRequested);
    game.tick()?;

    for ending in [InputEvent::KeyDown(Key::Escape), InputEvent::CloseRequested] {
        let mut game = Harness::new(app(DAWN.into(), Some(route("best"))).saves(saves()))?;
        game.press(Key::Digit6)?;
        game.run_for(secs(3))?;
        game.send(ending);
        game.tick()?;
        assert_eq!(saves().load("dawn-continue")?.state_hash()?, own);
    }
    Ok(())
}

#[test]
fn a_new_game_keeps_the_one_before_it() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let saves = || Saves::in_folder(folder.path());
    let mut game = start(app(DAWN.into(), None).saves(saves()))?;
    press(&mut game, &[Key::Up; 5])?;
    let first = game.context().history().state_hash()?;
    game.send(InputEvent::CloseRequested);
    game.tick()?;

    let mut game = Harness::new(app(DAWN.into(), None).saves(saves()))?;
    press(&mut game, &[Key::Down, Key::Enter, Key::Enter])?;
    click_on(&mut game, "yes")?;
    assert!(game.screen::<Play>().is_none(), "a double tap answered the question");
    game.run_for(secs(1))?;
    click_on(&mut game, "yes")?;
    settle(&mut game)?;
    press(&mut game, &[Key::Up])?;
    assert_eq!(hero(&mut game).commands, 1);
    assert_eq!(saves().load("dawn-earlier")?.state_hash()?, first);
    Ok(())
}

#[test]
fn an_older_tab_asks_before_it_replaces_a_newer_ones_game() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let saves = || Saves::in_folder(folder.path());
    let mut older = start(app(DAWN.into(), None).saves(saves()))?;
    older.run_for(secs(1))?;
    let mut newer = Harness::new(app(DAWN.into(), None).saves(saves()))?;
    press(&mut newer, &[Key::Enter, Key::Up, Key::Up, Key::Up, Key::Up])?;
    newer.run_for(secs(1))?;
    let theirs = newer.context().history().state_hash()?;

    press(&mut older, &[Key::Left])?;
    older.run_for(secs(1))?;
    assert_eq!(saves().load("dawn-continue")?.state_hash()?, theirs);
    press(&mut older, &[Key::Down, Key::Enter])?;
    let ours = older.context().history().state_hash()?;
    assert_eq!(saves().load("dawn-continue")?.state_hash()?, ours);
    assert_eq!(saves().load("dawn-earlier")?.state_hash()?, theirs);
    Ok(())
}

#[test]
fn a_trial_starts_on_its_cell_and_has_saves_of_its_own() -> Result<()> {
    let mut game = Harness::new(trying(DAWN.into(), "f2, 1, 1".parse().unwrap()))?;
    game.run_for(secs(1))?;
    assert_eq!((hero(&mut game).floor.as_str(), hero(&mut game).at), ("f2", ivec2(1, 1)));
    let saves = game.context().saves();
    assert!(saves.exists("dawn-trial-continue") && !saves.exists("dawn-continue"));
    for start in ["f2,13,1", "attic,1,1"] {
        assert!(Harness::new(trying(DAWN.into(), start.parse().unwrap())).is_err(), "{start}");
    }
    Ok(())
}
