use proscenium::events::{Effect, Runner, Vocabulary};
use proscenium::prelude::*;
use serde::{Deserialize, Serialize};

use crate::reading::*;
use crate::support::*;

const TOWN: &str = r##"
[[actors]]
name = "smith"
at = [4, 2]

[[actors.pages]]
on.collide = [
    { say = "You have {gold} gold.", who = "Smith" },
    { loop = [
        { set = "own.round", to = "own.round + 1" },
        { choose = "Round {own.round}?", options = [
            { text = "Sharpen", when = "gold >= 50", then = [{ set = "gold", to = "gold - 50" }, { set = "sharp", to = true }] },
            { text = "Pace", then = [{ move = "smith", steps = "up left", wait = false }, { say = "Hm." }, { wait_all = true }] },
            { text = "Call the cat", then = [{ show = "cat", at = [1, 1] }, { set = "flag.cat", to = 1 }] },
        ] },
    ], while = "own.round < 4" },
    { tone = "#8080ff", seconds = 0.1 },
    { block = "anvil", at = [3, 3] },
    { say = "{gold} are left." },
]

[[actors]]
name = "cat"
at = [0, 0]
hidden = true
pages = [{}]

[[events]]
when = "flag.cat"
on.auto = [{ say = "Mew." }]
"##;

#[derive(Default, Serialize, Deserialize)]
struct Hero {
    gold: u32,
    sharp: bool,
}

fn town_in(assets: Assets) -> App {
    App::new("Town").size(480, 270).assets(assets).screen(|cx| {
        cx.history_mut().insert("hero", Hero { gold: 120, sharp: false });
        for name in ["smith", "cat"] {
            cx.add(Entity::group().named(name));
        }
        let events = Runner::new(cx, Vocabulary::<()>::new(), Grid::orthogonal((10.0, 10.0)));
        events.expose::<Hero>("hero");
        events.set_files(cx, &["town.toml"])?;
        events.raise(cx, "collide", Some(ivec2(9, 9)))?;
        assert_eq!(cx.current_script(), None);
        events.raise(cx, "collide", Some(ivec2(4, 2)))
    })
}

fn town() -> App {
    town_in(Assets::new().embed("town.toml", TOWN))
}

#[test]
fn a_runner_talks_shows_values_walks_and_leaves_the_rest_to_the_game() -> Result<()> {
    let mut game = Harness::new(town())?;
    let effects = record::<Effect<()>>(&mut game);
    answer_all(&mut game, &[0, 0, 1, 0, 2, 0, 0, 0])?;
    let expected = "You have 120 gold.|Round 1?|Sharpen|Round 2?|Pace|Hm.|Round 3?|Call the cat|Round 4?|Sharpen|20 are left.|Mew.";
    assert_eq!(backlog(&mut game).join("|"), expected);
    assert!(
        effects.take().iter().any(|it| matches!(it, Effect::Block { id, .. } if id == "anvil"))
    );

    let cx = game.context();
    let entity = |name| cx.entity(cx.scene().find(name).unwrap()).unwrap();
    assert_near(entity("smith").position, (35.0, 15.0));
    assert!(entity("cat").visible && cx.history().get::<Hero>("hero")?.sharp);
    assert_eq!((cx.camera().ambient, cx.current_script()), (Color::hex(0x8080ff), None));
    Ok(())
}

#[test]
fn random_routes_through_events_end_as_if_played_straight() -> Result<()> {
    check_random_routes(town)
}

#[test]
fn a_mistake_in_a_file_names_it_and_the_line() {
    let assets = Assets::new().embed("town.toml", TOWN.replace("wait_all", "wait_al"));
    assert_error(Harness::new(town_in(assets)), &["town.toml", "line 13", "wait_all"]);
}

#[cfg(feature = "tools")]
#[test]
fn an_event_that_is_edited_stays_at_its_line() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town.toml");
    std::fs::write(&file, TOWN).unwrap();
    let mut game = Harness::new(town_in(Assets::folder(folder.path())).live_tools())?;
    answer_all(&mut game, &[0, 1])?;
    crate::tools::save(&mut game, &file, TOWN.replace("Hm.", "Hmmm."))?;
    assert_eq!(line(&mut game), "Hmmm.");
    answer(&mut game, 0)?;
    assert_eq!(line(&mut game), "Round 2?");
    Ok(())
}
