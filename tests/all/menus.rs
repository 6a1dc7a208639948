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
