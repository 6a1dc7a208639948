//! Rust scripts that are saved on any line, and rolled back.

use std::cell::Cell;
use std::rc::Rc;

use proscenium::game::Resumed;
use proscenium::prelude::*;

use crate::reading::*;
use crate::support::*;

/// Its hero stands where the history says.
struct Field(EntityId);

impl Screen for Field {
    fn restored(&mut self, cx: &mut Context, _: &Restored) -> Result<()> {
        cx.set_position(self.0, *cx.history().get::<Vec2>("hero")?)
    }
}

fn app_of(script: impl AsyncFn(&Script) -> Result<()> + 'static) -> App {
    app(480, 270).screen(|cx| {
        cx.history_mut().insert("hero", Vec2::ZERO);
        cx.history_mut().insert("gold", 0);
        cx.add_script("main", script);
        cx.add_script("after", async |cx| cx.say("That is all.").await);
        cx.start_script("main")?;
        Ok(Field(cx.add(Entity::group().named("hero"))))
    })
}

fn game_of(script: impl AsyncFn(&Script) -> Result<()> + 'static) -> Result<Harness> {
    Harness::new(app_of(script))
}

fn gold(cx: &Context) -> i32 {
    *cx.history().get("gold").unwrap()
}

fn earn(cx: &mut Context, amount: i32) {
    *cx.history_mut().get_mut::<i32>("gold").unwrap() += amount;
}

async fn market(cx: &Script) -> Result<()> {
    let hero = cx.with(|cx| cx.scene().find("hero")).unwrap();
    let mut bought = Vec::new();
    for day in 0..4 {
        let wage = cx.random(|random| random.int(1..100));
        cx.with(move |cx| earn(cx, wage));
        cx.say(format!("Day {day} pays {wage}.")).await?;
        let cart = cx.add(Entity::group().named("cart"));
        cx.tween(Tween::move_by(cart, (wage as f32, 0.0), secs(0.5)));
        cx.say(Line::new("A cart rattles by.").auto_advance(Duration::ZERO));
        cx.say("...").await?;
        let choice = cx.ask("Buy?", ["Bread", "Boots", "Nothing"]).await?;
        if choice == 1 {
            cx.tween(Tween::move_by(hero, (10.0, 0.0), secs(0.2))).await?;
            cx.with_history(|history| history.get_mut::<Vec2>("hero").map(|hero| hero.x += 10.0))?;
        }
        cx.remove(cart);
        bought.push(choice);
    }
    let take_tip = async |cx: &Script| {
        cx.with(|cx| earn(cx, 7));
        Ok(7)
    };
    let tip = cx.remember(take_tip).await?;
    cx.say(format!("{bought:?}, a tip of {tip}, and {} gold.", cx.with(|cx| gold(cx)))).await?;
    cx.start_script("after")
}

#[test]
fn random_routes_through_a_script_end_as_if_played_straight() -> Result<()> {
    check_random_routes(|| app_of(market))
}

#[test]
fn going_the_same_way_again_makes_no_branch_and_another_answer_does() -> Result<()> {
    let mut game = game_of(market)?;
    answer_all(&mut game, &[0, 0, 0])?;
    let count = game.context().history().checkpoints().len();
    assert_eq!(step(&mut game, Key::Backspace)?, "Buy?");
    let question = game.context().history().current().unwrap().id();
    assert_eq!(step(&mut game, Key::Backspace)?, "...");
    answer_all(&mut game, &[0, 0])?;
    assert_eq!(game.context().history().checkpoints().len(), count);

    assert!(game.context().return_to_line(question)?);
    game.tick()?;
    answer(&mut game, 1)?;
    assert_eq!(game.context().history().find(question).unwrap().children().len(), 2);
    step(&mut game, Key::Backspace)?;
    step(&mut game, Key::PageDown)?;
    assert!(backlog(&mut game).contains(&"Boots".into()));
    Ok(())
}

#[test]
fn a_bar_and_the_end_of_a_script_stop_the_rollback() -> Result<()> {
    let mut game = game_of(async |cx| {
        cx.say("Before").await?;
        cx.bar_rollback()?;
        cx.say("After").await?;
        cx.say("Last").await
    })?;
    answer_all(&mut game, &[0, 0])?;
    assert_eq!([step(&mut game, Key::Backspace)?, step(&mut game, Key::Backspace)?], ["After"; 2]);
    answer_all(&mut game, &[0, 0])?;
    game.context().start_script("after")?;
    assert_eq!(step(&mut game, Key::Backspace)?, "That is all.");
    assert_error(game.context().start_script("afetr"), &["afetr", "after"]);
    Ok(())
}

#[test]
fn what_the_player_changed_during_a_line_is_there_for_the_script_each_time() -> Result<()> {
    let script = async |cx: &Script| {
        cx.say("Sell something.").await?;
        let had = cx.with(|cx| gold(cx));
        cx.say("Well?").await?;
        cx.say(format!("You had {had}.")).await
    };
    let mut game = game_of(script)?;
    earn(game.context(), 30);
    answer(&mut game, 0)?;
    earn(game.context(), 1);
    let mut game = load(app_of(script), save(&mut game)?)?;
    assert_eq!((line(&mut game), gold(game.context())), ("Well?".into(), 31));
    answer(&mut game, 0)?;
    assert_eq!(line(&mut game), "You had 30.");
    Ok(())
}

#[test]
fn a_replay_shows_no_toast_adds_nothing_twice_and_writes_nothing() -> Result<()> {
    let runs = Rc::new(Cell::new(0));
    let counted = runs.clone();
    let mut game = game_of(async move |cx| {
        counted.update(|runs| runs + 1);
        let run = counted.get();
        cx.with(move |cx| cx.saves().set_setting("run", run))?;
        cx.save("auto", SaveInfo::new(run.to_string())).await?;
        cx.toast("Chapter 1")?;
        cx.add(Entity::group().named("prop"));
        cx.say("One").await?;
        cx.say("Two").await
    })?;
    answer(&mut game, 0)?;
    game.context().set_paused(true);
    game.context().step_back()?;
    game.tick()?;
    let cx = &*game.context();
    assert_eq!((runs.get(), cx.saves().setting("run")?), (2, Some(1)));
    assert_eq!(cx.saves().info("auto")?.title(), "1");
    assert_eq!(cx.scene().iter().filter(|(_, it)| it.name() == Some("prop")).count(), 1);
    let labels = cx.ui_scene().iter().filter_map(|(id, _)| cx.widget::<Label>(id).ok());
    assert!(labels.map(Label::visible_text).all(|text| text != "Chapter 1") && cx.is_paused());

    // The script's own save was made at its first line.
    let auto = cx.saves().load("auto")?;
    game.context().set_paused(false);
    game.context().restore(auto)?;
    game.ticks(3)?;
    assert_eq!(line(&mut game), "One");
    Ok(())
}

#[test]
fn a_script_that_depends_on_anything_else_is_an_error_that_names_it() -> Result<()> {
    let runs = Cell::new(0);
    let mut game = game_of(async move |cx| {
        cx.say(format!("Run {}", runs.replace(runs.get() + 1))).await?;
        cx.say("Two").await?;
        cx.say("Three").await
    })?;
    answer_all(&mut game, &[0, 0])?;
    assert_error(game.press(Key::Backspace), &["`main`", "another way", "remember"]);

    let place = format!("resuming.rs:{}", line!() + 1);
    let mut game = game_of(async |cx| cx.choose(Menu::new(["A"]), Place::CENTER).await.map(drop))?;
    assert_error(game.ticks(2), &[&place, "`main`", "remember"]);
    Ok(())
}

#[test]
fn remember_keeps_a_menus_answer() -> Result<()> {
    let script = async |cx: &Script| {
        let choice =
            cx.remember(async |cx| cx.choose(Menu::new(["A", "B"]), Place::CENTER).await).await?;
        cx.say(format!("{choice:?}")).await
    };
    let mut game = game_of(script)?;
    game.ticks(20)?;
    [Key::Down, Key::Enter].into_iter().try_for_each(|key| game.press(key))?;
    assert_eq!(line(&mut load(app_of(script), save(&mut game)?)?), "Some(1)");
    Ok(())
}

#[test]
fn a_changed_script_resumes_at_its_line_if_that_is_certain_and_else_at_its_start() -> Result<()> {
    let app = |lines: &'static [&'static str]| {
        app_of(async move |cx| {
            cx.with(|cx| earn(cx, 1));
            cx.ask("Ready?", ["No", "Yes"]).await?;
            for &line in lines {
                cx.say(line).await?;
                cx.with(|cx| earn(cx, 10));
            }
            cx.quit();
            Ok(())
        })
    };
    let mut old = Harness::new(app(&["a", "b", "c"]))?;
    answer_all(&mut old, &[1, 0])?;
    for (lines, expected) in [
        (&["a", "b", "c", "d"][..], (Resumed::Exactly, "b", 11)),
        (&["new", "a!", "new too", "b"], (Resumed::SameLine, "b", 11)),
        (&["b", "a", "b"], (Resumed::SceneStart, "Ready?", 1)),
        (&["a", "c"], (Resumed::SceneStart, "Ready?", 1)),
    ] {
        let mut game = Harness::new(app(lines))?;
        let heard = record::<Resumed>(&mut game);
        game.context().restore(save(&mut old)?)?;
        game.ticks(2)?;
        let found = (heard.take(), line(&mut game), gold(game.context()));
        assert_eq!(found, (vec![expected.0], expected.1.into(), expected.2));
        assert!(!game.has_quit());
    }
    Ok(())
}

#[test]
fn a_title_loads_and_the_screen_that_has_the_script_resumes_it() -> Result<()> {
    let mut old = game_of(async |cx| cx.say("Here").await)?;
    for (name, expected) in [("main", Resumed::Exactly), ("renamed", Resumed::Nowhere)] {
        let mut game = game(480, 270);
        let log = Log::<Resumed>::new();
        let heard = log.clone();
        game.context().restore(save(&mut old)?)?;
        game.ticks(5)?;
        game.context().replace(move |cx| {
            cx.listen(move |_, resumed: &mut Message<Resumed>| heard.push(**resumed));
            cx.add_script(name, async |cx| cx.say("Here").await);
            Ok(())
        });
        game.tick()?;
        assert_eq!(log.take(), [expected]);
        assert_eq!(game.context().is_talking(), expected == Resumed::Exactly);
    }
    Ok(())
}

#[test]
fn a_limit_on_the_history_spares_the_start_of_the_script() -> Result<()> {
    let script = async |cx: &Script| {
        for number in 0..30 {
            cx.say(number.to_string()).await?;
        }
        Ok(())
    };
    let mut game =
        Harness::new(app_of(script).setup(|cx| cx.history_mut().checkpoint("").map(drop)))?;
    game.context().history_mut().set_limit(3);
    answer_all(&mut game, &[0; 20])?;
    assert_eq!(step(&mut game, Key::Backspace)?, "19");
    (0..10).try_for_each(|_| step(&mut game, Key::Backspace).map(drop))?;
    assert!(game.context().is_talking() && !game.context().can_step_back());
    Ok(())
}

#[test]
fn skipping_stops_at_a_line_that_no_game_has_read() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let script = async |cx: &Script| {
            for line in ["One", "Two", "Three", "Four"] {
                cx.say(line).await?;
            }
            Ok(())
        };
        Harness::new(app_of(script).saves(Saves::in_folder(folder.path())))
    };
    answer_all(&mut start()?, &[0, 0])?;
    let mut game = start()?;
    game.context()
        .configure_dialog(|dialog| (dialog.skipping, dialog.skips_only_read) = (true, true));
    game.hold(Key::ControlLeft, secs(3))?;
    assert_eq!(
        (line(&mut game), game.context().dialog_settings().skipping),
        ("Three".into(), false)
    );
    Ok(())
}

#[test]
fn a_recording_with_a_rollback_plays_the_same() -> Result<()> {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut game = Harness::new(app_of(market).record(file.to_path_buf()))?;
    for key in [
        Key::Enter,
        Key::Enter,
        Key::Enter,
        Key::Backspace,
        Key::Backspace,
        Key::PageDown,
        Key::Enter,
    ] {
        game.run_for(secs(1))?;
        game.press(key)?;
    }
    let expected = backlog(&mut game);
    drop(game);
    let mut game = Harness::new(App::replay(&file, || Ok(app_of(market)))?)?;
    game.play_to_end()?;
    assert_eq!(backlog(&mut game), expected);
    Ok(())
}

#[test]
fn a_changed_reward_leaves_the_player_what_they_had_through_later_rollbacks() -> Result<()> {
    let app = |reward| {
        app_of(async move |cx| {
            cx.with(move |cx| earn(cx, reward));
            cx.say("Take this.").await?;
            cx.say(format!("You have {}.", cx.with(|cx| gold(cx)))).await?;
            cx.say("Bye.").await
        })
    };
    let mut game = load(app(30), save(&mut Harness::new(app(10))?)?)?;
    answer_all(&mut game, &[0, 0])?;
    assert_eq!(step(&mut game, Key::Backspace)?, "You have 10.");
    Ok(())
}

#[test]
fn a_scripts_own_save_has_what_it_did_since_its_last_line() -> Result<()> {
    let script = async |cx: &Script| {
        cx.say("Fight!").await?;
        let battle = async |cx: &Script| {
            cx.with(|cx| earn(cx, 5));
            Ok(())
        };
        cx.remember(battle).await?;
        cx.save("auto", SaveInfo::new("")).await?;
        let cart = cx.add(Entity::group());
        cx.tween(Tween::move_to(cart, (100.0, 0.0), secs(1)));
        cx.until(move |cx| cx.entity(cart).is_ok_and(|cart| cart.position.x > 50.0)).await?;
        cx.say(format!("You won {}.", cx.with(|cx| gold(cx)))).await?;
        for number in 0..20 {
            cx.say(format!("{number} of {}", cx.with(|cx| gold(cx)))).await?;
        }
        Ok(())
    };
    let mut game = game_of(script)?;
    answer(&mut game, 0)?;
    let mut game = load(app_of(script), game.context().saves().load("auto")?)?;
    assert_eq!(line(&mut game), "You won 5.");
    game.context().history_mut().set_limit(3);
    answer_all(&mut game, &[0; 15])?;
    assert_eq!(step(&mut game, Key::Backspace)?, "13 of 5");
    Ok(())
}

#[test]
fn a_load_from_a_pushed_screen_replays_async_listeners_too() -> Result<()> {
    #[derive(Clone)]
    struct Shop;
    let mut game = game_of(async |cx| {
        cx.send(Shop).await?;
        cx.say("Come again.").await
    })?;
    game.context().listen_async(async |cx, _: &mut Message<Shop>| {
        cx.wait(secs(0.1)).await?;
        cx.ask("Buy?", ["Yes"]).await.map(drop)
    });
    // A new game, whose backlog must not have the old one's line.
    game.context().restore(History::new(0))?;
    game.context().history_mut().insert("hero", Vec2::ZERO);
    game.context().start_script("main")?;
    game.ticks(20)?;
    answer(&mut game, 0)?;
    let saved = save(&mut game)?;
    let heard = record::<Resumed>(&mut game);
    game.context().push(|cx| cx.restore(saved).map(|_| cx.pop()));
    game.ticks(3)?;
    assert_eq!(
        (heard.take(), backlog(&mut game).join(" ")),
        (vec![Resumed::Exactly], "Buy? Yes Come again.".into())
    );
    Ok(())
}

/// Opens as the manual says, and again whenever its script says so.
struct Room;

impl Room {
    fn open(cx: &mut Context) -> Result<Self> {
        cx.add_script("door", async |cx| {
            cx.say("It opens.").await?;
            cx.replace(Self::open);
            cx.wait(secs(1)).await
        });
        Self::wake(cx).map(|()| Self)
    }

    fn wake(cx: &mut Context) -> Result<()> {
        cx.every(secs(1), |cx| cx.with_state(|beats: &mut u32| *beats += 1));
        if cx.current_script().is_none() && !cx.history().contains("met") {
            cx.history_mut().insert("met", true);
            cx.start_script("door")?;
        }
        Ok(())
    }
}

impl Screen for Room {
    fn restored(&mut self, cx: &mut Context, _: &Restored) -> Result<()> {
        assert_eq!(cx.current_script(), Some("door"));
        Self::wake(cx)
    }
}

#[test]
fn a_screen_that_opens_on_a_script_runs_nothing_twice_and_the_script_may_close_it() -> Result<()> {
    let mut game = Harness::new(app(480, 270).state(0_u32).screen(Room::open))?;
    game.context().replace(Room::open);
    game.run_for(secs(1.5))?;
    assert_eq!(game.context().state::<u32>()?, &1);
    answer(&mut game, 0)?;
    assert_eq!((game.context().current_script().is_none(), backlog(&mut game).len()), (true, 1));
    Ok(())
}

#[test]
fn a_game_may_keep_sections_of_its_own_under_story_and_ink() -> Result<()> {
    const KEYS: [&str; 6] =
        ["story/journal", "story/queue", "story/start", "story/place", "story/mark", "ink/pots"];
    let diary = vec![String::from("Met the king")];
    let mut game = game_of(async |cx| {
        cx.say("One").await?;
        cx.say("Two").await?;
        cx.say("Three").await
    })?;
    for key in KEYS {
        game.context().history_mut().insert(key, diary.clone());
    }
    answer_all(&mut game, &[0; 2])?;
    assert_eq!(step(&mut game, Key::Backspace)?, "Two");
    for key in KEYS {
        assert_eq!(game.context().history().get::<Vec<String>>(key)?, &diary);
    }
    Ok(())
}

#[test]
fn only_a_game_with_a_story_gets_its_actions_and_keeps_its_own_of_that_name() -> Result<()> {
    let mut game = game(480, 270);
    let cx = game.context();
    assert!(!cx.bindings().actions().any(|action| action.starts_with("step_")));
    cx.bindings_mut().bind("step_back", Key::Z);
    assert_eq!(cx.bindings().get("step_back"), [Key::Z.into()]);

    cx.add_script("main", async |cx| cx.say("Hello").await);
    assert_eq!(cx.bindings().get("step_back"), [Key::Z.into()]);
    assert!(cx.bindings().triggers(Key::PageDown, "step_forward"));
    Ok(())
}

#[test]
fn a_title_screen_can_list_a_storys_actions_before_it_has_begun() -> Result<()> {
    let mut game = game(480, 270);
    game.context().show_controls(&["step_back"])?;
    assert!(game.context().bindings().triggers(Key::Backspace, "step_back"));
    Ok(())
}
