use proscenium::prelude::*;

use crate::support::*;

struct Floor(Log);

impl Screen for Floor {
    fn pointer(&mut self, _: &mut Context, event: &PointerEvent) -> Result<()> {
        if event.phase == PointerPhase::Move {
            Ok(())
        } else {
            self.0.push(format!("screen {:?}", event.phase))
        }
    }
}

fn table() -> (Harness, Log) {
    let log = Log::new();
    let floor = Floor(log.clone());
    (Harness::new(app(100, 100).screen(|_| Ok(floor))).unwrap(), log)
}

/// Logs some phases at an entity, and consumes some of those.
fn watch(
    game: &mut Harness,
    log: &Log,
    id: EntityId,
    logs: &'static [PointerPhase],
    consumes: &'static [PointerPhase],
) {
    let log = log.clone();
    game.context().listen_at(id, move |cx, event: &mut Message<PointerEvent>| {
        if consumes.contains(&event.phase) {
            event.consume();
        }
        let name = cx.entity(id)?.name().unwrap_or_default();
        if logs.contains(&event.phase) {
            log.push(format!("{name} {:?}", event.phase))
        } else {
            Ok(())
        }
    });
}

use PointerPhase::*;

#[test]
fn events_go_to_the_topmost_entity_and_bubble() -> Result<()> {
    let (mut game, log) = table();
    let under = game.context().add(square(50, RED).named("under"));
    let parent = game.context().add(Entity::group().named("parent"));
    let child = game.context().add_child(parent, square(20, RED).named("child"))?;
    [under, parent, child].into_iter().for_each(|id| watch(&mut game, &log, id, &[Tap], &[]));
    game.click((10.0, 10.0))?;
    assert_eq!(log.take(), ["screen Down", "screen Up", "child Tap", "parent Tap", "screen Tap"]);
    Ok(())
}

#[test]
fn a_consumed_press_never_reaches_what_lies_below() -> Result<()> {
    let (mut game, log) = table();
    let world = game.context().add(square(100, RED).named("world"));
    let button = game.context().ui_scene_mut().add(square(20, RED).named("button"));
    watch(&mut game, &log, world, &[Down, Up, Tap], &[Down]);
    watch(&mut game, &log, button, &[Down, Up, Tap], &[Down]);
    game.click((10.0, 10.0))?;
    assert_eq!(log.take(), ["button Down", "button Up", "button Tap"]);
    game.click((50.0, 50.0))?;
    assert_eq!(log.take(), ["world Down", "world Up", "world Tap"]);

    let ui = game.context().stage().ui_view();
    game.context().stage_mut().view_mut(ui)?.passes_input = false;
    game.click((50.0, 50.0))?;
    assert_eq!(log.take(), ["screen Down", "screen Up", "screen Tap"]);
    game.context().stage_mut().view_mut(ui)?.visible = false;
    game.click((10.0, 10.0))?;
    assert_eq!(log.take(), ["world Down", "world Up", "world Tap"]);
    Ok(())
}

#[test]
fn a_drag_is_captured_and_dropped_on_what_is_under_it() -> Result<()> {
    let (mut game, log) = table();
    game.context().camera_mut().zoom = 2.0;
    let slot = game.context().add(square(10, RED).at((30.0, 30.0)).named("slot"));
    let card = game.context().add(square(10, RED).named("card"));
    watch(&mut game, &log, card, &[DragStart, DragEnd, Tap], &[Down]);
    game.context().listen_at(card, move |cx, event: &mut Message<PointerEvent>| {
        cx.entity_mut(card)
            .map(|card| card.position += event.delta * f32::from(event.phase == Drag))
    });
    let dropped = log.clone();
    game.context().listen_at(slot, move |_, event: &mut Message<PointerEvent>| {
        event.consume();
        if event.phase == Drop && event.dragged == Some(card) {
            dropped.push("slot gets card")
        } else {
            Ok(())
        }
    });
    game.drag((10.0, 10.0), (70.0, 70.0))?;
    assert_eq!(log.take(), ["card DragStart", "card DragEnd", "slot gets card"]);
    assert_near(game.context().entity(card)?.position, (30.0, 30.0));
    Ok(())
}

#[test]
fn each_finger_has_its_own_press() -> Result<()> {
    let (mut game, log) = table();
    for (name, x) in [("left", 0.0), ("right", 50.0)] {
        let id = game.context().add(square(50, RED).at((x, 0.0)).named(name));
        watch(&mut game, &log, id, &[Tap, LongPress, Up, Cancel], &[Down]);
    }
    let finger = |number, x| (PointerId::Touch(number), PointerButton::Primary, vec2(x, 10.0));
    for (pointer, button, at) in [finger(1, 10.0), finger(2, 60.0)] {
        game.send(InputEvent::PointerDown(pointer, button, at));
    }
    let (pointer, button, at) = finger(2, 62.0);
    game.send(InputEvent::PointerUp(pointer, button, at));
    game.run_for(secs(0.6))?;
    game.send(InputEvent::FocusLost);
    game.tick()?;
    assert_eq!(log.take(), ["right Up", "right Tap", "left LongPress", "left Cancel"]);
    Ok(())
}

#[test]
fn hover_follows_the_mouse_and_what_moves_under_it() -> Result<()> {
    let (mut game, log) = table();
    let parent = game.context().add(square(50, RED).named("parent"));
    let child = game.context().add_child(parent, square(10, RED).named("child"))?;
    [parent, child]
        .into_iter()
        .for_each(|id| watch(&mut game, &log, id, &[Enter, Leave, Wheel], &[Wheel]));
    game.hover((5.0, 5.0))?;
    game.send(InputEvent::Wheel(Vec2::Y));
    game.tick()?;
    game.context().entity_mut(child)?.position.x = 30.0;
    game.tick()?;
    game.send(InputEvent::PointerGone(PointerId::Mouse));
    game.tick()?;
    assert_eq!(
        log.take(),
        ["parent Enter", "child Enter", "child Wheel", "child Leave", "parent Leave"]
    );
    Ok(())
}
