use proscenium::prelude::*;

use crate::support::*;

#[derive(Clone, Debug, PartialEq)]
struct Battle {
    damage: u32,
}

const BATTLE: Battle = Battle { damage: 10 };

#[test]
fn listeners_run_by_priority_then_in_order_and_only_for_their_type() -> Result<()> {
    let (mut game, log) = (game(8, 8), Log::new());
    let cx = game.context();
    cx.listen(log.hear::<Battle>("second"));
    cx.listen(log.hear::<Battle>("last")).priority(-1);
    cx.listen(log.hear::<Battle>("third")).once();
    cx.listen(log.hear::<Battle>("first")).priority(5);
    cx.listen(log.hear::<u32>("never"));
    cx.send(BATTLE)?;
    cx.send(BATTLE)?;
    assert_eq!(log.take(), ["first", "second", "third", "last", "first", "second", "last"]);
    Ok(())
}

#[test]
fn the_sender_learns_of_changes_consumption_and_vetoes() -> Result<()> {
    let (mut game, log) = (game(8, 8), Log::new());
    let cx = game.context();
    cx.listen(|_, battle: &mut Message<Battle>| {
        match battle.damage {
            0 => battle.consume(),
            100.. => battle.veto(),
            _ => battle.damage /= 2,
        }
        Ok(())
    });
    cx.listen(log.hear::<Battle>("reached"));
    let mut outcome =
        |damage| cx.send(Battle { damage }).map(|it| (it.damage, it.is_consumed(), it.is_vetoed()));
    assert_eq!(
        [outcome(10)?, outcome(0)?, outcome(100)?],
        [(5, false, false), (0, true, false), (100, false, true)]
    );
    assert_eq!(log.take(), ["reached"]);
    Ok(())
}

#[test]
fn a_listener_ends_with_its_entity_or_its_handle() -> Result<()> {
    let (mut game, log) = (game(8, 8), Log::new());
    let cx = game.context();
    let id = cx.add(Entity::group());
    cx.listen(log.hear::<Battle>("owned")).owned_by(id);
    let guard = cx.listen(log.hear::<Battle>("guarded")).cancel_on_drop();
    cx.send(BATTLE)?;
    cx.remove(id);
    drop(guard);
    cx.send(BATTLE)?;
    assert_eq!(log.take(), ["owned", "guarded"]);
    Ok(())
}

#[test]
fn sending_subscribing_and_cancelling_during_dispatch_are_safe() -> Result<()> {
    let (mut game, log) = (game(8, 8), Log::<String>::new());
    let cx = game.context();
    let (doomed, inner) = (cx.listen(log.hear::<u32>("doomed")).priority(-1), log.clone());
    cx.listen(move |cx, depth: &mut Message<u32>| {
        inner.push(format!("depth {}", **depth))?;
        doomed.cancel();
        if **depth == 0 {
            cx.listen(inner.hear::<u32>("new"));
            cx.send(1_u32)?;
        }
        Ok(())
    });
    cx.send(0_u32)?;
    assert_eq!(log.take(), ["depth 0", "depth 1", "new"]);
    Ok(())
}

#[test]
fn an_endless_chain_is_stopped_with_an_error_even_if_listeners_ignore_it() -> Result<()> {
    let mut game = game(8, 8);
    let echo = game.context().listen(|cx, _: &mut Message<Battle>| {
        _ = (cx.send(BATTLE), cx.send(BATTLE));
        Ok(())
    });
    assert_error(game.context().send(BATTLE), &["endless chain", "Battle"]);
    echo.cancel();
    game.context().send(BATTLE)?;

    let echo = game
        .context()
        .listen_async(async |cx, _: &mut Message<Battle>| cx.send(BATTLE).await.map(drop));
    game.context().send(BATTLE)?;
    assert_error(game.tick(), &["endless chain", "Battle"]);
    echo.cancel();

    game.context()
        .listen_async(async |cx, _: &mut Message<u32>| cx.with(|cx| cx.send(0_u32)).map(drop));
    game.context().send(0_u32)?;
    assert_error(game.tick(), &["no time passing"]);
    Ok(())
}

#[test]
fn a_sender_can_await_async_listeners_in_order() -> Result<()> {
    let mut game = game(8, 8);
    let cx = game.context();
    let doomed = cx.add(Entity::group());
    cx.listen_async(async |cx, battle: &mut Message<Battle>| {
        cx.wait(secs(0.5)).await?;
        battle.damage += 1;
        Ok(())
    });
    cx.listen_async(async move |cx, battle: &mut Message<Battle>| {
        battle.damage = 0;
        cx.remove(doomed);
        cx.wait(secs(100)).await
    })
    .owned_by(doomed);
    cx.listen(|_, battle: &mut Message<Battle>| {
        battle.damage *= 2;
        Ok(())
    });
    let sender = cx.spawn(async |cx| Ok(cx.send(BATTLE).await?.damage));
    game.ticks(29)?;
    assert_eq!(sender.result(), None);
    game.ticks(3)?;
    assert_eq!(sender.result(), Some(&22));
    Ok(())
}
