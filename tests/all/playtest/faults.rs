//! Panics, dead ends, replays and saves.

use std::sync::atomic::{AtomicU32, Ordering};

use proscenium::game::Restored;

use super::*;

/// Five questions, which show and store nothing of the answers.
fn vault(is_faulty: bool) -> App {
    App::new("Vault").script(async move |cx| {
        let mut answers = Vec::new();
        for ordinal in ["First", "Second", "Third", "Fourth", "Fifth"] {
            answers.push(cx.ask(format!("{ordinal} rune?"), ["Ash", "Elm", "Oak", "Yew"]).await?);
        }
        assert!(!is_faulty || answers != [2, 0, 3, 1, 2], "the vault is empty");
        cx.quit();
        Ok(())
    })
}

#[test]
fn five_choices_in_order_are_found_where_blind_keys_miss_them() -> Result<()> {
    let report = Playtest::new(|| Ok(vault(true))).seed(3).ticks(80_000).run()?;
    let [finding] = report.findings() else { panic!("{report}") };
    assert!(
        finding.to_string().contains("faults.rs")
            && finding.to_string().contains("the vault is empty")
    );
    // An answer takes a click, or Enter after the steps down to it.
    assert!((5..=13).contains(&finding.presses()), "{}", finding.as_test());
    assert!(std::panic::catch_unwind(|| replay(finding, vault).map(drop)).is_err());

    let mut random = fastrand::Rng::with_seed(3);
    let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Escape];
    let mut game = Harness::new(vault(true))?;
    for _ in 0..30_000 {
        game.press(keys[random.usize(..keys.len())])?;
        if game.has_quit() {
            game = Harness::new(vault(true))?;
        }
    }
    Ok(())
}

#[test]
fn no_press_of_a_shortened_replay_can_be_left_out() {
    fn combination(is_faulty: bool) -> App {
        let mut pressed = Vec::new();
        room(move |cx, _| {
            pressed
                .extend(["up", "down", "confirm"].into_iter().filter(|it| cx.input().pressed(it)));
            let opens = is_faulty && pressed.ends_with(&["up", "up", "confirm", "down"]);
            if opens { Err(Error::other("open")) } else { Ok(false) }
        })
    }
    assert_eq!(caught_in(MANY_TICKS, combination, Fault::Error, &["open"]).presses(), 4);
}

#[test]
fn a_fault_that_only_takes_time_needs_no_press() {
    fn fuse(is_faulty: bool) -> App {
        App::new("Fuse").script(async move |cx| {
            cx.wait(secs(150)).await?;
            if is_faulty { Err(Error::other("burnt down")) } else { Ok(()) }
        })
    }
    assert_eq!(caught_in(MANY_TICKS, fuse, Fault::Error, &["burnt down"]).presses(), 0);
}

#[test]
fn a_game_that_cannot_start_is_a_finding_and_an_app_that_cannot_be_made_an_error() -> Result<()> {
    let broken = || Ok(App::new("Lost").setup(|cx| cx.load::<Image>("lost.png").map(drop)));
    assert!(Playtest::new(broken).run()?.findings()[0].to_string().contains("lost.png"));
    assert_error(Playtest::new(|| Ok(App::new("Still").tick_rate(0))).run(), &["tick rate"]);
    Ok(())
}

#[test]
fn a_pit_is_found_among_things_that_move_by_themselves() {
    fn pit(is_faulty: bool) -> App {
        room(move |_, cell| Ok(!is_faulty || cell != ivec2(2, 1))).script(async |cx| {
            let bat = cx.add(Entity::group());
            loop {
                cx.tween(Tween::move_to(bat, (100.0, 0.0), secs(1.3))).await?;
                cx.tween(Tween::move_to(bat, (0.0, 50.0), secs(0.7))).await?;
            }
        })
    }
    let finding = caught_in(MANY_TICKS, pit, Fault::Stuck, &["stuck"]);
    assert_eq!(
        (finding.presses(), hero(replay(&finding, pit).unwrap().context())),
        (3, ivec2(2, 1))
    );
}

#[test]
fn a_window_with_no_way_out_is_stuck_and_a_long_cutscene_is_not() {
    fn shop(is_faulty: bool) -> App {
        App::new("Shop").script(async move |cx| {
            while cx.ask("Well?", ["Browse", "Sleep", "Leave"]).await? < 2 {
                cx.wait(secs(40)).await?;
                let close = Button::new("Close").on_event(move |cx, event| {
                    let window =
                        event.target().and_then(|id| cx.window_around(id)).filter(|_| !is_faulty);
                    window.map_or(Ok(()), |window| cx.close(window))
                });
                cx.show(
                    Window::new(Element::row().child(close).child(Button::new("Admire"))).modal(),
                )
                .await?;
            }
            cx.quit();
            Ok(())
        })
    }
    assert_eq!(caught_in(MANY_TICKS, shop, Fault::Stuck, &["stuck", "Close"]).presses(), 1);
}

#[test]
fn a_game_that_never_takes_input_or_rests_at_its_goal_is_not_stuck() -> Result<()> {
    let hello = || Ok(App::new("Hello").setup(|cx| Ok(_ = cx.add(Entity::group()))));
    assert_eq!(Playtest::new(hello).ticks(MANY_TICKS).run()?.findings(), []);

    let ending = || Playtest::new(|| Ok(room(|_, cell| Ok(cell != ivec2(1, 1))))).ticks(MANY_TICKS);
    assert_eq!(ending().run()?.findings()[0].fault(), Fault::Stuck);
    assert_eq!(ending().goal("home", |cx| hero(cx) == ivec2(1, 1)).run()?.findings(), []);
    Ok(())
}

#[test]
fn a_run_that_does_not_replay_is_found() {
    fn dice(is_faulty: bool) -> App {
        static OUTSIDE: AtomicU32 = AtomicU32::new(0);
        room(move |cx, _| {
            if cx.input().pressed("confirm") {
                let roll = if is_faulty {
                    OUTSIDE.fetch_add(1, Ordering::Relaxed)
                } else {
                    cx.random().bits() as u32
                };
                cx.history_mut().insert("roll", roll);
            }
            Ok(true)
        })
    }
    let finding = caught(dice, Fault::Replay, &["does not replay the same"]);
    assert_eq!(finding.presses(), 1);
    assert_error(replay(&finding, dice).map(drop), &["diverged"]);
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Purse {
    coins: u32,
    #[serde(skip)]
    forgotten_coins: u32,
}

struct Bank {
    sign: EntityId,
    is_faulty: bool,
}

impl Screen for Bank {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().pressed("up") {
            let purse = cx.history_mut().get_mut::<Purse>("purse")?;
            *if self.is_faulty { &mut purse.forgotten_coins } else { &mut purse.coins } += 1;
        } else if cx.input().pressed("confirm") {
            cx.save("slot", SaveInfo::new("Bank"), |_, outcome| outcome);
        } else if cx.input().pressed("cancel") && cx.saves().exists("slot") {
            cx.restore(cx.saves().load("slot")?)?;
        }
        let Purse { coins, forgotten_coins } = *cx.history().get("purse")?;
        cx.kind_mut::<Text>(self.sign)?.set_text(format!("Coins: {}", coins + forgotten_coins));
        Ok(())
    }

    fn restored(&mut self, cx: &mut Context, _: &Restored) -> Result<()> {
        cx.toast("Loaded 1 save").map(drop)
    }
}

#[test]
fn a_save_that_forgets_something_is_found() {
    fn bank(is_faulty: bool) -> App {
        App::new("Bank").screen(move |cx| {
            cx.history_mut().insert("purse", Purse::default());
            Ok(Bank {
                sign: cx.add(Entity::text("", TextStyle::new(16.0)).at((20.0, 20.0))),
                is_faulty,
            })
        })
    }
    let finding = caught_in(
        MANY_TICKS,
        bank,
        Fault::Save,
        &["does not load to the same state", "\"Coins: 0\""],
    );
    assert!(finding.presses() <= 3, "{}", finding.as_test());
}
