//! A player of stories, for the tests of resumable scripts, of events and of Ink.

use std::collections::HashMap;

use proscenium::prelude::*;

/// What the backlog shows.
pub fn backlog(game: &mut Harness) -> Vec<String> {
    let cx = &*game.context();
    cx.backlog().map(|entry| cx.rich_text(&entry.text).as_str().into()).collect()
}

pub fn line(game: &mut Harness) -> String {
    backlog(game).pop().unwrap_or_default()
}

fn menu(cx: &Context) -> Option<EntityId> {
    cx.focus().filter(|&id| cx.widget::<Menu>(id).is_ok())
}

/// Lets the line be typed, and any walk before it end. Returns whether it is a question.
pub fn settle(game: &mut Harness) -> Result<bool> {
    game.context().configure_dialog(|dialog| (dialog.speed, dialog.lines) = (100_000.0, 30));
    game.run_until(secs(10), |cx| cx.is_talking() || cx.current_script().is_none())?;
    game.ticks(7)?;
    Ok(menu(game.context()).is_some())
}

/// Goes on from a line, with `down` presses of that key first.
pub fn answer(game: &mut Harness, down: usize) -> Result<()> {
    if settle(game)? {
        game.press(Key::Home)?;
    }
    (0..down).try_for_each(|_| game.press(Key::Down))?;
    game.press(Key::Enter)?;
    settle(game).map(drop)
}

pub fn answer_all(game: &mut Harness, answers: &[usize]) -> Result<()> {
    answers.iter().try_for_each(|&down| answer(game, down))
}

pub fn step(game: &mut Harness, key: Key) -> Result<String> {
    settle(game)?;
    game.press(key)?;
    settle(game).map(|_| line(game))
}

/// Saves as a game does, and returns what would be loaded.
pub fn save(game: &mut Harness) -> Result<History> {
    let saving = game.context().save("1", SaveInfo::new(""), |_, outcome| outcome);
    game.tick()?;
    assert!(saving.result().is_some(), "the save had to wait");
    game.context().saves().load("1")
}

/// Another run of a game, which loads a save as soon as it has opened.
pub fn load(app: App, history: History) -> Result<Harness> {
    let mut game = Harness::new(app)?;
    game.context().restore(history)?;
    game.tick()?;
    settle(&mut game)?;
    Ok(game)
}

/// All that a player could tell two games apart by.
fn outcome(game: &mut Harness) -> String {
    let backlog = backlog(game);
    let cx = game.context();
    let shown = cx
        .scene()
        .iter()
        .filter(|(_, it)| it.visible)
        .map(|(_, it)| (it.name().map(String::from), it.position.round()));
    let mut shown: Vec<_> = shown.map(|it| format!("{it:?}")).collect();
    shown.sort();
    let mut state = cx.history().try_clone().unwrap();
    for key in cx.history().keys().into_iter().filter(|key| key.starts_with("proscenium/story/")) {
        state.remove(key);
    }
    format!("{backlog:#?} {shown:?} {}", state.state_hash().unwrap())
}

/// Plays random routes while saving, loading and rolling back at random. Each must end as it does when
/// played straight, and each load must show what was there at the save.
pub fn check_random_routes(app: impl Fn() -> App) -> Result<()> {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let app = || app().seed(seed);
        let mut game = Harness::new(app())?;
        // How each answer was given, by the backlog up to it.
        let mut presses: HashMap<Vec<String>, usize> = HashMap::new();
        let mut detours = 40;
        while game.context().current_script().is_some() {
            let is_question = settle(&mut game)?;
            let detour = if detours > 0 { random.u8(..10) } else { 9 };
            detours -= 1;
            match detour {
                0 | 1 => _ = step(&mut game, Key::Backspace)?,
                2 => _ = step(&mut game, Key::PageDown)?,
                3 => {
                    game.run_for(secs(1))?;
                    let before = outcome(&mut game);
                    game = load(app(), save(&mut game)?)?;
                    game.run_for(secs(1))?;
                    assert_eq!(outcome(&mut game), before, "seed {seed}");
                }
                _ => {
                    let (down, length) = (random.usize(..3), backlog(&mut game).len());
                    answer(&mut game, down)?;
                    if is_question {
                        presses.insert(backlog(&mut game)[..=length].into(), down);
                    }
                }
            }
        }

        let route = backlog(&mut game);
        let mut straight = Harness::new(app())?;
        while straight.context().current_script().is_some() {
            let is_question = settle(&mut straight)?;
            let so_far = backlog(&mut straight);
            assert_eq!(so_far, route[..so_far.len().min(route.len())], "seed {seed}");
            let down = if is_question { presses[&route[..=so_far.len()]] } else { 0 };
            answer(&mut straight, down)?;
        }
        assert_eq!(outcome(&mut game), outcome(&mut straight), "seed {seed}");
    }
    Ok(())
}
