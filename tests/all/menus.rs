//! The title, pause and battle menus of a role-playing game, written as scripts.

use proscenium::prelude::*;

use crate::support::*;

#[test]
fn a_wrapping_menu_gives_its_choice_or_none_and_closes_with_its_task() -> Result<()> {
    let mut game = game(320, 240);
    let entries = || ["Fight".into(), "Item".into(), MenuEntry::new("Flee").enabled(false)];
    for (keys, expected) in [
        (&[Key::Up, Key::Enter][..], Some(1)),
        (&[Key::Down, Key::Down, Key::Enter], Some(0)),
        (&[Key::Escape], None),
    ] {
        let choice = game.context().choose(Menu::new(entries()).wrap(), Place::LEFT);
        game.run_until(secs(1), |cx| cx.focus().is_some())?;
        keys.iter().try_for_each(|&key| game.press(key))?;
        assert_eq!(choice.result(), Some(&expected));
        game.run_until(secs(1), |cx| cx.ui_scene().is_empty())?;
    }
    let choice = game.context().choose(Menu::new(entries()), Place::LEFT);
    game.ticks(20)?;
    choice.cancel();
    game.run_until(secs(1), |cx| cx.ui_scene().is_empty())?;
    assert_error(game.run_until(secs(1), |_| false), &["did not happen"]);
    Ok(())
}

fn pause_and_save(cx: &mut Context) -> Result<()> {
    cx.spawn(async |cx| cx.save("a", SaveInfo::new("")).await);
    Ok(())
}

#[test]
fn a_pause_screen_saves_while_the_field_awaits_it() -> Result<()> {
    let mut game = Harness::new(app(8, 8).script(async |cx| cx.push(pause_and_save).await))?;
    game.run_until(secs(1), |cx| cx.saves().exists("a"))?;
    assert_error(game.context().saves().load("b"), &["b.save", "no save in this slot"]);
    Ok(())
}

#[test]
fn a_save_that_a_frozen_script_would_hold_up_for_ever_fails_and_names_it() -> Result<()> {
    let line = format!("menus.rs:{}", line!() + 1);
    let mut game = Harness::new(app(8, 8).script(async |cx| cx.wait(secs(5)).await))?;
    game.context().push(pause_and_save);
    assert_error(game.ticks(5), &[&line, "in_background"]);
    Ok(())
}

#[test]
fn a_hit_drains_a_bar_and_its_number_goes() -> Result<()> {
    let mut game = game(320, 240);
    let cx = game.context();
    let window = cx.open(Window::new(Bar::new(1.0).named("health")))?;
    let (bar, number) = (cx.find_in(window, "health")?, cx.add(Entity::group()));
    let drain = Tween::to(Property::widget(bar, |bar: &mut Bar| &mut bar.value), 0.25, secs(0.5));
    cx.tween(drain.then(Tween::remove(number)));
    game.run_until(secs(1), |cx| !cx.contains(number))?;
    assert_eq!(game.context().widget::<Bar>(bar)?.value, 0.25);
    Ok(())
}

#[test]
fn a_misspelt_action_and_an_actor_with_no_cell_are_errors() -> Result<()> {
    let mut game = game(8, 8);
    game.context().spawn(async |cx| cx.pressed("Confirm").await);
    assert_error(game.tick(), &["no action `Confirm`", "confirm"]);

    let mut game = self::game(8, 8);
    let (cx, mut walkers) = (game.context(), Walkers::new(Grid::orthogonal((8.0, 8.0))));
    let actor = cx.add(Entity::group());
    walkers.step(cx, [(actor, IVec2::X)], |_| true, secs(0.1));
    assert_error(game.tick(), &["`place`"]);
    Ok(())
}

#[test]
fn held_arrows_give_steps_and_dice_reach_both_ends() -> Result<()> {
    let (mut game, steps) = (game(8, 8), Log::<IVec2>::new());
    let (heard, mut keys) = (steps.clone(), KeyController::arrows());
    game.context().every(secs(0.1), move |cx| {
        keys.next_command(cx.input()).map_or(Ok(()), |it| heard.push(it))
    });
    game.hold(Key::Up, secs(0.35))?;
    game.run_for(secs(1))?;
    assert_eq!(steps.take(), [IVec2::NEG_Y; 3]);

    let mut dice = Random::new(1);
    let faces: std::collections::BTreeSet<_> = (0..100).map(|_| dice.int(1..=6)).collect();
    assert!(faces.into_iter().eq(1..=6));
    Ok(())
}

#[test]
fn a_shop_has_prices_in_a_second_column_and_a_tooltip_for_the_cursor() -> Result<()> {
    let mut game = game(520, 160);
    let entries = [
        MenuEntry::new("Potion").detail("20 G").tooltip("Heals 50."),
        MenuEntry::new("Elixir of life").detail("1500 G").tooltip("Heals all."),
    ];
    game.context().choose(Menu::new(entries), Place::CENTER);
    game.run_for(secs(0.5))?;
    game.press(Key::Down)?;
    game.run_for(secs(1.5))?;
    game.check_snapshot(project_file("tests/snapshots/menu_details.png"))
}

#[test]
fn a_script_awaits_a_window_that_cancel_closes_and_only_the_top_one_closes() -> Result<()> {
    let mut game = game(320, 240);
    let page = |text: &str| Window::new(Label::new(text.to_owned())).modal().cancellable();
    let below = game.context().spawn(async move |cx| cx.show(page("Bag")).await);
    game.ticks(20)?;
    let above = game.context().show(page("Sword"))?;
    game.ticks(20)?;
    game.press(Key::Escape)?;
    assert!(above.result().is_some() && below.is_running());
    game.ticks(20)?;
    game.press(Key::Escape)?;
    assert!(below.result().is_some());
    Ok(())
}

#[test]
fn a_dragged_widget_gives_its_payload_to_what_takes_that_type_and_goes_home() -> Result<()> {
    struct Sword(i32);
    let mut game = game(400, 200);
    let log = Log::<String>::new();
    let (hand, bin, presses) = (log.clone(), log.clone(), log.note("pressed"));
    let row = Element::row()
        .gap(20.0)
        .child(Button::new("Sword").named("sword").draggable(Sword(7)).on_press(presses))
        .child(
            Label::new("Hand")
                .named("hand")
                .on_drop(move |_, Sword(edge)| hand.push(edge.to_string())),
        )
        .child(Label::new("Bin").named("bin").on_drop(move |_, _: &u8| bin.push("bin")));
    let window = open_now(&mut game, Window::new(row))?;
    let home = rect_in(&mut game, window, "sword")?;
    for (target, expected) in [("bin", &[][..]), ("hand", &["7"])] {
        let target = rect_in(&mut game, window, target)?.center();
        game.drag(home.center(), target)?;
        assert_eq!(log.take(), expected);
        assert_eq!(rect_in(&mut game, window, "sword")?, home);
    }
    game.click(home.center())?;
    assert_eq!(log.take(), ["pressed"]);
    Ok(())
}
