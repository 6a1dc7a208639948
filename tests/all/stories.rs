//! Ink. `assets/source/stories.sh` compiles the stories in `tests/stories`.

use std::cell::Cell;
use std::rc::Rc;

use proscenium::game::Resumed;
use proscenium::prelude::*;
use proscenium::story::{Story, StoryEvent, Value};

use crate::reading::*;
use crate::support::*;

const FILE: &str = "inn.ink.json";

thread_local! {
    static PAYMENTS: Cell<u32> = const { Cell::new(0) };
}

fn json(name: &str) -> String {
    std::fs::read_to_string(project_file(&format!("tests/stories/{name}.ink.json"))).unwrap()
}

fn story() -> Story {
    Story::new(FILE).bind("fail", |_, _| Err(Error::other("it was told to"))).bind(
        "pay",
        |cx, arguments| {
            PAYMENTS.set(PAYMENTS.get() + 1);
            let gold = cx.history_mut().get_mut::<i32>("gold")?;
            if let [Value::Int(price)] = arguments {
                *gold -= price;
            }
            Ok(Some(Value::Int(*gold)))
        },
    )
}

fn app_in(assets: Assets, knot: &'static str) -> App {
    App::new("Inn").size(480, 270).assets(assets).screen(move |cx| {
        cx.history_mut().insert("gold", 10);
        cx.add_script("inn", async move |cx| cx.play_knot(&story(), knot).await);
        cx.start_script("inn")
    })
}

fn app_of(json: String) -> App {
    app_in(Assets::new().embed(FILE, json), "")
}

/// Up to "It is good.", in a tunnel, after gambling and paying.
const TO_THE_ALE: [usize; 9] = [0, 0, 2, 0, 0, 1, 0, 0, 0];

fn at_the_ale(app: App) -> Result<Harness> {
    let mut game = Harness::new(app)?;
    answer_all(&mut game, &TO_THE_ALE[..8])?;
    assert_eq!(line(&mut game), "It is good.");
    Ok(game)
}

#[test]
fn random_routes_through_a_story_end_as_if_played_straight() -> Result<()> {
    check_random_routes(|| app_of(json("inn")))
}

#[test]
fn the_game_hears_tags_and_variables_and_sets_those_as_plain_text() -> Result<()> {
    let mut game = Harness::new(App::new("Inn").assets(Assets::new().embed(FILE, json("inn"))))?;
    let heard = record::<StoryEvent>(&mut game);
    story().set_variable(game.context(), "guest", r"\b{Bo}")?;
    // An ordinary script can play a story too.
    game.context().spawn(async |cx| cx.play_story(&story()).await);
    game.ticks(2)?;
    assert_eq!(line(&mut game), r"Welcome, \b{Bo}.");
    answer_all(&mut game, &[0, 0, 2])?;

    let cx = game.context();
    let luck = story().variable(cx, "luck")?;
    let heard: Vec<_> = (heard.take().into_iter())
        .filter_map(|event| match event {
            StoryEvent::Tag { name, value, .. } => Some(format!("#{name} {value}")),
            StoryEvent::Variable { name, value, .. } => Some(format!("{name}={value}")),
            _ => None,
        })
        .collect();
    assert_eq!(heard, ["#weather rain", &format!("luck={luck}"), "#weather storm"]);
    assert_eq!(story().last_tag(cx, "weather"), Some("storm"));
    assert_eq!(story().variable(cx, "guest")?, Value::from(r"\b{Bo}"));
    assert_error(story().variable(cx, "lcuk"), &[FILE, "lcuk", "luck"]);
    assert_eq!(cx.history().checkpoints().len(), 0);
    Ok(())
}

#[test]
fn chance_follows_the_games_seed() -> Result<()> {
    let luck =
        |seed| story().variable(at_the_ale(app_of(json("inn")).seed(seed))?.context(), "luck");
    assert!(luck(1)? == luck(1)? && luck(1)? != luck(2)?);
    Ok(())
}

#[test]
fn going_back_over_a_call_undoes_it_and_coming_again_does_not_repeat_it() -> Result<()> {
    let mut game = at_the_ale(app_of(json("inn")))?;
    let gold = |game: &mut Harness| game.context().history().get::<i32>("gold").copied();
    step(&mut game, Key::Backspace)?;
    assert_eq!(
        (step(&mut game, Key::Backspace)?, gold(&mut game)?),
        ("The ale is dark.".into(), 10)
    );
    answer(&mut game, 0)?;
    assert_eq!(
        (line(&mut game), gold(&mut game)?, PAYMENTS.get()),
        ("That leaves 7.".into(), 7, 1)
    );
    Ok(())
}

#[test]
fn a_changed_story_resumes_at_its_line_or_at_the_start_of_its_knot() -> Result<()> {
    let mut old = at_the_ale(app_of(json("inn")))?;
    let luck = story().variable(old.context(), "luck")?;
    for (new, how, shown, gold) in [
        (json("inn").replace("Morning comes", "Dawn comes"), Resumed::Exactly, "It is good.", 7),
        (json("inn").replace("It is good", "It is fine"), Resumed::SameLine, "It is fine.", 7),
        (json("inn-added"), Resumed::SameLine, "It is good.", 7),
        (json("inn-cut"), Resumed::SceneStart, "The ale is dark.", 10),
    ] {
        let mut game = Harness::new(app_of(new))?;
        let heard = record::<Resumed>(&mut game);
        PAYMENTS.set(0);
        game.context().restore(save(&mut old)?)?;
        game.tick()?;
        assert_eq!((heard.take(), line(&mut game)), (vec![how], shown.into()));
        assert_eq!((game.context().history().get::<i32>("gold")?, PAYMENTS.get()), (&gold, 0));
        assert_eq!(story().variable(game.context(), "luck")?, luck);

        // It can go back, comes out of its tunnel, and knows which choices were made.
        assert_ne!(step(&mut game, Key::Backspace)?, shown);
        assert_eq!(step(&mut game, Key::PageDown)?, shown);
        while game.context().current_script().is_some() {
            let is_question = settle(&mut game)?;
            answer(&mut game, if is_question { 9 } else { 0 })?;
        }
        let said = backlog(&mut game).join(" ");
        assert!(said.contains("The fire is low.") && said.contains("You dream of dice."), "{said}");
    }
    Ok(())
}

#[test]
fn a_line_with_an_id_is_translated_even_while_it_is_shown() -> Result<()> {
    let table = "welcome = 'Willkommen, {guest}.'\nspeakers.Host = 'Wirt'";
    let assets =
        Assets::new().embed(FILE, json("inn")).embed("en.toml", "").embed("de.toml", table);
    let mut game = Harness::new(app_in(assets, "").setup(|cx| {
        let (english, german) = (cx.load("en.toml")?, cx.load("de.toml")?);
        cx.strings_mut().add("en", english).add("de", german);
        Ok(())
    }))?;
    assert_eq!(line(&mut game), "Welcome, stranger.");
    game.context().strings_mut().set_language("de")?;
    settle(&mut game)?;
    let cx = &*game.context();
    let labels = cx.ui_scene().iter().filter_map(|(id, _)| cx.widget::<Label>(id).ok());
    assert_eq!(
        labels.map(Label::visible_text).collect::<Vec<_>>(),
        ["Wirt", "Willkommen, stranger."]
    );
    Ok(())
}

#[test]
fn a_broken_story_is_an_error_that_names_the_file_and_the_knot() {
    let play =
        |json: String, knot| Harness::new(app_in(Assets::new().embed(FILE, json), knot))?.ticks(2);
    for (knot, parts) in [
        ("loose", ["`loose`", "loose end"]),
        ("endless", ["`endless`", "for ever"]),
        ("deep", ["`down`", "for ever"]),
        ("zero", ["`zero`", FILE]),
        ("failing", ["`failing`", "it was told to"]),
        ("endles", ["no knot `endles`", "`endless`"]),
    ] {
        assert_error(play(json("broken"), knot), &[FILE, parts[0], parts[1]]);
    }
    assert_error(
        play(json("inn").replace("\"pay\"", "\"pya\""), ""),
        &[FILE, "`treat`", "`pya`", "`pay`"],
    );
    assert_error(play("{}".into(), ""), &[FILE, "no compiled Ink"]);

    let mut game = game(8, 8);
    let source = Story::new(project_file("tests/stories/inn.ink"));
    assert_error(source.variable(game.context(), "luck"), &["inn.ink", "Export to JSON"]);
}

#[test]
fn a_damaged_story_plays_or_is_an_error() {
    let whole = json("inn");
    let parts: Vec<_> = whole.split(',').collect();
    let mut errors = 0;
    for seed in 0..150 {
        let (mut random, mut parts) = (fastrand::Rng::with_seed(seed), parts.clone());
        let [from, to] = [(); 2].map(|()| random.usize(1..parts.len()));
        parts[to] = parts[from];
        let played = Harness::new(app_of(parts.join(",")))
            .and_then(|mut game| answer_all(&mut game, &TO_THE_ALE));
        errors += u32::from(
            played
                .inspect_err(|error| assert!(error.to_string().contains(FILE), "{error}"))
                .is_err(),
        );
    }
    assert!((30..150).contains(&errors));
}

#[cfg(feature = "tools")]
#[test]
fn a_story_and_its_table_reload_at_the_same_line_and_a_broken_one_is_not_taken() -> Result<()> {
    use crate::tools::save;
    let folder = tempfile::tempdir().unwrap();
    let (file, table) = (folder.path().join(FILE), folder.path().join("en.toml"));
    std::fs::write(&file, json("inn")).unwrap();
    std::fs::write(&table, "").unwrap();
    let app = app_in(Assets::folder(folder.path()), "").live_tools();
    let mut game = at_the_ale(
        app.setup(|cx| cx.load("en.toml").map(|it| _ = cx.strings_mut().add("en", it))),
    )?;

    save(&mut game, &table, "welcome = 'Hello.'")?;
    assert_eq!(backlog(&mut game)[0], "Hello.");
    save(&mut game, &file, "{")?;
    assert_eq!(line(&mut game), "It is good.");
    save(&mut game, &file, json("inn-added"))?;
    answer_all(&mut game, &[0, 0])?;
    assert_eq!(line(&mut game), "You sigh.");
    Ok(())
}

/// Stepping back and going on again after each line has the runtime load every state that it saved.
#[test]
fn the_intercept_plays_as_in_inks_own_runtime_through_a_rollback_on_every_line() -> Result<()> {
    let folder = project_file("../shared/formats/ink");
    let Ok(plays) = std::fs::read_to_string(folder.join("TheIntercept.plays.jsonl")) else {
        return Ok(());
    };
    for play in plays.lines().take(4) {
        let play: serde_json::Value = serde_json::from_str(play).unwrap();
        let mut game = Harness::new(app_of(
            std::fs::read_to_string(folder.join("TheIntercept.ink.json")).unwrap(),
        ))?;
        let mut choices =
            play["choices"].as_array().unwrap().iter().map(|it| it.as_u64().unwrap() as usize - 1);
        let shown = Rc::new(Cell::new(Vec::new()));
        let latest = shown.clone();
        game.context().listen(move |_, event: &mut Message<StoryEvent>| {
            if let StoryEvent::Line { text, choices, .. } = &**event {
                let choices = (1..).zip(choices).map(|(number, text)| format!("{number}: {text}"));
                latest.set(
                    [text.clone()].into_iter().filter(|it| !it.is_empty()).chain(choices).collect(),
                );
            }
            Ok(())
        });
        let mut lines: Vec<String> = Vec::new();
        while game.context().current_script().is_some() {
            let down = if settle(&mut game)? { choices.next().unwrap() } else { 0 };
            answer(&mut game, down)?;
            if game.context().can_step_back() {
                step(&mut game, Key::Backspace)?;
                answer(&mut game, down)?;
            }
            lines.extend(shown.take());
        }
        // The first line and its one choice came before the listener.
        assert_eq!(lines, play["lines"].as_array().unwrap()[2..]);
    }
    Ok(())
}

#[test]
fn a_list_is_read_as_its_names_and_is_not_overwritten_with_text() -> Result<()> {
    // LIST bag = (rope), key    ~ bag += key    Packed.
    let compiled = r#"{"inkVersion": 21, "listDefs": {"bag": {"rope": 1, "key": 2}}, "root": [
        ["ev", {"VAR?": "bag"}, {"VAR?": "key"}, "+", {"VAR=": "bag", "re": true}, "/ev",
            "^Packed.", "\n", "done", null],
        "done",
        {"global decl": ["ev", {"list": {"bag.rope": 1}}, {"VAR=": "bag"}, "/ev", "end", null]}
    ]}"#;
    let mut game = Harness::new(App::new("Bag").assets(Assets::new().embed(FILE, compiled)))?;
    assert_eq!(story().variable(game.context(), "bag")?, Value::List(vec!["rope".into()]));
    assert_error(story().set_variable(game.context(), "bag", "key"), &[FILE, "bag", "list"]);

    game.context().spawn(async |cx| cx.play_knot(&story(), "").await);
    game.run_for(secs(1))?;
    assert_eq!(game.line().as_deref(), Some("Packed."));
    let bag = story().variable(game.context(), "bag")?;
    assert_eq!(bag, Value::List(vec!["rope".into(), "key".into()]));
    assert_eq!(bag.to_string(), "rope, key");
    Ok(())
}
