//! Saves that 0.2.0 made in the middle of a story. Neither the files nor these games may ever change.

use proscenium::game::Resumed;
use proscenium::prelude::*;

use crate::reading::*;
use crate::support::*;

const FOLDER: &str = "tests/stored/0.2";

fn stored_app() -> App {
    App::new("Stored").size(480, 270).assets(Assets::folder(project_file(FOLDER)))
}

/// The game as it stands after loading a save, which must bring back the very line.
fn resume(app: App, file: &str) -> Result<Harness> {
    let saves = Saves::in_memory();
    saves.import(project_file(FOLDER).join(file), "1")?;
    let mut game = Harness::new(app)?;
    let heard = record::<Resumed>(&mut game);
    game.context().restore(saves.load("1")?)?;
    game.tick()?;
    settle(&mut game)?;
    assert_eq!(heard.take(), [Resumed::Exactly]);
    Ok(game)
}

fn ferry() -> App {
    stored_app().screen(|cx| {
        cx.add_script("ferry", async |cx| {
            let fare = cx.random(|random| random.int(1..1000));
            let seat = cx.ask("Where will you sit?", ["Fore", "Aft"]).await?;
            let name = cx.remember(async |_| Ok(String::from("Lin"))).await?;
            cx.say("We cast off.").await?;
            cx.say("The river is wide.").await?;
            cx.say(format!("{name} in seat {seat} pays {fare}.")).await
        });
        cx.start_script("ferry")
    })
}

#[test]
fn a_script_goes_on_with_its_answers_and_its_chance() -> Result<()> {
    let mut game = resume(ferry(), "script.save")?;
    assert_eq!(line(&mut game), "The river is wide.");
    assert_eq!(step(&mut game, Key::Backspace)?, "We cast off.");
    answer_all(&mut game, &[0, 0])?;
    assert_eq!(line(&mut game), "Lin in seat 1 pays 69.");
    Ok(())
}

#[cfg(feature = "story")]
fn inn() -> App {
    use proscenium::story::{Story, Value};

    let story = Story::new("inn.ink.json").bind("pay", |_, _| Ok(Some(Value::Int(7))));
    stored_app().screen(move |cx| {
        cx.add_script("inn", async move |cx| cx.play_story(&story).await);
        cx.start_script("inn")
    })
}

#[cfg(feature = "story")]
#[test]
fn an_ink_story_goes_on_out_of_its_tunnel_with_its_visits() -> Result<()> {
    let mut game = resume(inn(), "ink.save")?;
    assert_eq!(line(&mut game), "It is good.");
    assert_eq!(step(&mut game, Key::Backspace)?, "That leaves 7.");
    answer_all(&mut game, &[0, 0, 0])?;
    assert_eq!(line(&mut game), "The fire is low.");
    Ok(())
}

#[cfg(feature = "events")]
fn smithy() -> App {
    use proscenium::events::{Runner, Vocabulary};

    stored_app().screen(|cx| {
        cx.add(Entity::group().named("smith"));
        let events = Runner::new(cx, Vocabulary::<()>::new(), Grid::orthogonal((10.0, 10.0)));
        events.set_files(cx, &["smith.toml"])?;
        events.raise(cx, "collide", Some(ivec2(4, 2)))
    })
}

#[cfg(feature = "events")]
#[test]
fn an_event_goes_on_within_its_branch() -> Result<()> {
    let mut game = resume(smithy(), "event.save")?;
    assert_eq!(line(&mut game), "There.");
    assert_eq!(step(&mut game, Key::Backspace)?, "Wait here.");
    answer_all(&mut game, &[0, 0])?;
    assert_eq!(line(&mut game), "Jobs done: 1.");
    Ok(())
}
