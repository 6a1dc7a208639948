use proscenium::prelude::*;

use crate::Options;

fn last_line(game: &mut Harness) -> String {
    let cx = game.context();
    cx.rich_text(&cx.backlog().last().unwrap().text).as_str().into()
}

/// Presses Enter until a line with some text in it has come up and been typed out.
fn until(game: &mut Harness, text: &str) -> Result<()> {
    for _ in 0..40 {
        if last_line(game).contains(text) {
            return game.run_for(secs(5));
        }
        game.press(Key::Enter)?;
    }
    Err(Error::other(format!("`{text}` was never said")))
}

#[test]
fn the_conversation_takes_a_name_branches_and_changes_language_and_skin() -> Result<()> {
    let mut game = Harness::new(crate::app(Options::default()))?;
    until(&mut game, "call you")?;
    game.type_text(r"\bBo")?;
    until(&mut game, r"\bBo it is")?;
    [Key::F1, Key::F2, Key::Down, Key::Enter].into_iter().try_for_each(|key| game.press(key))?;
    assert!(last_line(&mut game).contains("别告诉猫"));
    until(&mut game, "再来一杯")?;
    [Key::F1, Key::Down].into_iter().try_for_each(|key| game.press(key))?;
    until(&mut game, r"\bBo，")?;
    game.press(Key::Enter)?;
    assert!(game.has_quit());
    Ok(())
}

#[test]
fn say_shows_its_own_text_instead() -> Result<()> {
    let mut game = Harness::new(crate::app(Options {
        say: Some(r"\r[red]Only this".into()),
        language: None,
    }))?;
    assert_eq!(last_line(&mut game), "Only this");
    (0..2).try_for_each(|_| game.press(Key::Enter))?;
    assert!(game.has_quit());
    Ok(())
}

#[test]
fn every_code_in_both_languages_is_understood() -> Result<()> {
    let mut game = Harness::new(crate::app(Options::default()))?;
    for file in
        [include_str!("../../assets/dialog/en.toml"), include_str!("../../assets/dialog/zh.toml")]
    {
        let tables: toml::Table = file.parse().unwrap();
        for text in tables.values().flat_map(|table| table.as_table().unwrap().values()) {
            game.context().markup_mut().parse_strict(&text.as_str().unwrap().into())?;
        }
    }
    Ok(())
}
