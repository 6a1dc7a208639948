use std::collections::BTreeSet;

use proscenium::prelude::*;

use crate::{Options, title};

fn last_line(game: &mut Harness) -> String {
    let cx = game.context();
    cx.backlog().last().map_or(String::new(), |entry| cx.rich_text(&entry.text).as_str().into())
}

fn new_game(saves: Saves) -> Result<Harness> {
    let mut game = Harness::new(crate::app(Options::default()).saves(saves))?;
    game.run_for(secs(1))?;
    game.press(Key::Enter)?;
    Ok(game)
}

/// Presses Enter until a line with some text in it has come up and been typed out.
fn until(game: &mut Harness, text: &str) -> Result<()> {
    for _ in 0..2000 {
        if last_line(game).contains(text) {
            return game.run_for(secs(6));
        }
        game.press(Key::Enter)?;
    }
    Err(Error::other(format!("`{text}` was never said")))
}

fn press(game: &mut Harness, keys: &[Key]) -> Result<()> {
    keys.iter().try_for_each(|&key| game.press(key).and_then(|()| game.run_for(secs(0.4))))
}

fn snapshot(game: &mut Harness, name: &str) -> Result<()> {
    game.check_snapshot(format!("{}/tests/snapshots/novel_{name}.png", env!("CARGO_MANIFEST_DIR")))
}

#[test]
fn the_story_takes_a_name_and_changes_language_and_skin_within_a_line() -> Result<()> {
    let mut game = new_game(Saves::in_memory())?;
    until(&mut game, "call you")?;
    game.type_text(r"\bBo")?;
    until(&mut game, r"\bBo it is")?;
    press(&mut game, &[Key::F1, Key::F2])?;
    assert!(last_line(&mut game).starts_with(r"原来是\bBo。"));
    game.run_for(secs(2))?;
    snapshot(&mut game, "question")?;
    press(&mut game, &[Key::Down, Key::Enter])?;
    assert!(last_line(&mut game).contains("别告诉猫"));
    Ok(())
}

#[test]
fn stepping_back_from_one_ending_finds_the_others() -> Result<()> {
    let mut game = new_game(Saves::in_memory())?;
    let back_to = |game: &mut Harness, text: &str| {
        while !last_line(game).contains(text) {
            assert!(game.context().can_step_back());
            game.press(Key::Backspace)?;
        }
        game.run_for(secs(6))
    };
    until(&mut game, "Whoever Is Late")?;
    for (question, ending) in [("nine dusks", "The Sea Road"), ("know the goat", "do not argue")] {
        back_to(&mut game, question)?;
        press(&mut game, &[Key::Down, Key::Enter])?;
        until(&mut game, ending)?;
    }
    until(&mut game, "do it tomorrow")?;
    press(&mut game, &[Key::Down, Key::Enter])?;
    until(&mut game, "The Long Way Round")?;
    assert_eq!(
        title::endings(game.context()),
        BTreeSet::from(["keeper", "road", "sea"].map(String::from))
    );
    press(&mut game, &[Key::Enter])?;
    game.run_for(secs(2))?;
    snapshot(&mut game, "title")
}

#[test]
fn continue_comes_back_to_the_line_and_the_room_of_the_save() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let mut game = new_game(Saves::in_folder(folder.path()))?;
    until(&mut game, "with my shin")?;
    let backlog: Vec<_> = game.context().backlog().cloned().collect();
    let room = |game: &mut Harness| {
        let cx = game.context();
        (cx.camera().ambient, cx.entity(cx.scene().find("traveller").unwrap()).unwrap().position)
    };
    let before = room(&mut game);
    press(&mut game, &[Key::F4, Key::Enter, Key::Enter])?;

    let mut game =
        Harness::new(crate::app(Options::default()).saves(Saves::in_folder(folder.path())))?;
    game.run_for(secs(1))?;
    press(&mut game, &[Key::Down, Key::Enter])?;
    assert!(game.context().backlog().eq(&backlog));
    assert_eq!(room(&mut game), before);
    game.run_for(secs(4))?;
    press(&mut game, &[Key::PageUp])?;
    snapshot(&mut game, "backlog")?;
    press(&mut game, &[Key::Up, Key::Enter])?;
    assert!(last_line(&mut game).contains("a ladder being dragged"));
    Ok(())
}

#[test]
fn say_shows_its_own_text_instead() -> Result<()> {
    let say = Some(r"\r[red]Only this".into());
    let mut game = Harness::new(crate::app(Options { say, ..Options::default() }))?;
    assert_eq!(last_line(&mut game), "Only this");
    (0..2).try_for_each(|_| game.press(Key::Enter))?;
    assert!(game.has_quit());
    Ok(())
}

#[test]
fn every_code_in_both_languages_is_understood() -> Result<()> {
    let mut game = Harness::new(crate::app(Options::default()))?;
    // Above each translation is a comment with its English.
    let table = include_str!("../../assets/dialog/tea.zh.toml");
    let texts = table
        .lines()
        .filter_map(|line| line.strip_prefix("# ").or(line.split_once(" = ").map(|it| it.1)));
    assert!(texts.clone().count() > 250);
    for text in texts {
        game.context().markup_mut().parse_strict(&text.into())?;
    }
    Ok(())
}
