//! What a frame costs, in counts.

use proscenium::prelude::*;
use proscenium::ui::{Draggable, Opening};

use crate::support::*;

fn swarm(game: &mut Harness, sorting: Sorting) -> Result<Vec<EntityId>> {
    let (cx, images) = (game.context(), [RED, GREEN, BLUE].map(|rgba| solid((4, 4), rgba)));
    let parent = cx.add(Entity::group().sorting(sorting));
    (0..3000).map(|index| cx.add_child(parent, Entity::sprite(&images[index % 3]))).collect()
}

#[test]
fn an_app_in_which_nothing_changes_has_no_frames_to_draw() -> Result<()> {
    let mut game = game(200, 200);
    let ids = swarm(&mut game, Sorting::Y)?;
    game.context().open(Window::new(Label::new("Paused")))?;
    let frames_in = |game: &mut Harness, count: u32| {
        let before = game.paint().changed_frames;
        (0..count).try_for_each(|_| game.frame(secs(1.0 / 144.0)).map(|()| _ = game.paint()))?;
        Result::<u64>::Ok(game.paint().changed_frames - before)
    };
    assert!(frames_in(&mut game, 144)? > 0, "the window opens with an animation");
    assert_eq!(frames_in(&mut game, 500)?, 0);
    game.context().tween(Tween::move_by(ids[0], (50.0, 0.0), secs(1)));
    assert!(frames_in(&mut game, 200)? >= 144);
    assert_eq!(frames_in(&mut game, 500)?, 0);
    Ok(())
}

#[test]
fn a_steady_swarm_is_one_draw_call_and_allocates_nothing() -> Result<()> {
    for sorting in [Sorting::Insertion, Sorting::Y] {
        let mut game = game(600, 600);
        let ids = swarm(&mut game, sorting)?;
        let mut lap = || {
            for frame in 0..20 {
                game.tick().unwrap();
                for (index, &id) in ids.iter().enumerate() {
                    let place = (index as f32 / 6.0, ((index * 7 + frame * 30) % 590) as f32);
                    game.context().set_position(id, place).unwrap();
                }
                let stats = game.paint();
                assert_eq!((stats.quads, stats.draw_calls), (ids.len(), 1));
            }
        };
        (0..2).for_each(|_| lap());
        assert_eq!(allocations(lap), 0, "{sorting:?}");
    }
    Ok(())
}

#[test]
fn a_swaying_camera_paints_no_still_sprite_again() -> Result<()> {
    let mut game = game(200, 200);
    swarm(&mut game, Sorting::Insertion)?;
    let painted = [100.0, 98.0, 95.0, 97.0, 99.0].map(|x| {
        game.context().camera_mut().set_position((x, 90.0));
        game.tick().map(|()| game.paint().painted_entities).unwrap()
    });
    assert_eq!((painted[0], &painted[2..]), (3000, &[0; 3][..]));
    Ok(())
}

#[test]
fn gl_objects_go_with_the_images_that_they_were_made_for() -> Result<()> {
    let mut game = game(16, 16);
    let mut show_and_remove = || {
        let id = game.context().add(square(1500, RED));
        game.draw()?;
        let shown = game.gl_objects()?;
        game.context().remove(id);
        (0..3).try_for_each(|_| game.tick().and_then(|()| game.draw()))?;
        Result::<_>::Ok((shown, game.gl_objects()?))
    };
    let (shown, removed) = show_and_remove()?;
    assert!(shown > removed);
    assert_eq!(show_and_remove()?, (shown, removed));
    Ok(())
}

#[test]
fn what_moves_out_of_view_or_is_only_borrowed_draws_no_frame() -> Result<()> {
    for sorting in [Sorting::Insertion, Sorting::Y] {
        let mut game = game(200, 200);
        let ids = swarm(&mut game, sorting)?;
        let text = game.context().add(Entity::text("Still", TextStyle::default()));
        let shape = game.context().add(Entity::new(Shape::new(Path::circle((9.0, 9.0), 9.0))));
        // One just past the edge, and one far away.
        let places = [vec2(215.0, 50.0), vec2(5000.0, 0.0)];
        for (&id, place) in ids.iter().zip(places) {
            game.context().entity_mut(id)?.teleport(place);
        }
        game.paint();
        game.tick()?;
        let before = game.paint().changed_frames;
        for frame in 0..20 {
            game.tick()?;
            let cx = game.context();
            for (&id, place) in ids.iter().zip(places) {
                cx.set_position(id, place + Vec2::Y * frame as f32)?;
            }
            for id in [ids[2], text, shape] {
                cx.entity_mut(id)?.opacity = 1.0;
            }
            let stats = game.paint();
            assert_eq!((stats.changed_frames, stats.painted_entities), (before, 0), "{sorting:?}");
        }
    }
    Ok(())
}

#[test]
fn what_drifts_away_is_dropped_whatever_its_size() -> Result<()> {
    for side in [4, 200] {
        let mut game = game(20, 20);
        let id = game.context().add(square(side, RED));
        assert_eq!(game.paint().quads, 1);
        for step in 0..400 {
            game.tick()?;
            game.context().set_position(id, (step as f32 * 3.0, 0.0))?;
            game.paint();
        }
        assert_eq!(game.paint().quads, 0, "{side}");
    }
    Ok(())
}

#[test]
fn a_clip_paints_each_frame_once_and_out_of_view_draws_nothing() -> Result<()> {
    let colors = [RED, GREEN, BLUE];
    let sheet = SpriteSheet::new(colors.map(|rgba| solid((4, 4), rgba)));
    let sheet = sheet.with_clip("glow", Clip::new(0..3, secs(0.1)))?;
    let mut game = Harness::new(app(20, 20).tick_rate(10))?;
    let torch = game.context().add(Entity::new(AnimatedSprite::new(sheet)));
    game.context().play(torch, "glow")?;
    for _ in 0..4 {
        game.tick()?;
        game.paint();
    }
    for _ in 0..6 {
        game.tick()?;
        assert_eq!(game.paint().painted_entities, 0);
        let frame = game.context().kind::<AnimatedSprite>(torch)?.frame();
        assert_pixel(&game.screenshot()?, (2, 2), colors[frame]);
    }

    game.context().entity_mut(torch)?.teleport((-6.0, 0.0));
    let before = game.paint().changed_frames;
    for _ in 0..6 {
        game.tick()?;
        assert_eq!(game.paint().changed_frames, before);
    }
    Ok(())
}

#[test]
fn a_steady_frame_allocates_nothing_with_windows_tweens_and_clips() -> Result<()> {
    let mut game = game(600, 600);
    let ids = swarm(&mut game, Sorting::Y)?;
    let cx = game.context();
    for &id in &ids[..100] {
        cx.tween(Tween::move_by(id, (50.0, 50.0), secs(0.25)).yoyo().forever());
    }
    let sheet = SpriteSheet::grid(&solid((8, 4), RED), (4, 4))?;
    let sheet = sheet.with_clip("walk", Clip::new(0..2, secs(0.05)))?;
    let walker = cx.add(Entity::new(AnimatedSprite::new(sheet)));
    cx.play(walker, "walk")?;
    let list = ScrollArea::new(Button::new("Quit")).height(80.0);
    cx.open(Window::new(Element::column().child(Label::new("Paused")).child(list)).modal())?;
    cx.open(Window::new(Label::new("Gold")).component(Draggable).place(Place::TOP))?;
    game.hover((300.0, 300.0))?;
    let mut lap = || {
        for _ in 0..60 {
            game.tick().unwrap();
            game.paint();
        }
    };
    (0..2).for_each(|_| lap());
    assert_eq!(allocations(lap), 0);
    Ok(())
}

#[test]
fn a_label_that_changes_leaves_the_other_rows_alone() -> Result<()> {
    let mut game = game(300, 600);
    let rows = (0..20).map(|index| Label::new("Row").named(index.to_string()));
    let window = Window::new(Element::column().width(200.0).children(rows));
    let window = game.context().open(window.opening(Opening::Instant))?;
    let [changed, next] = ["3", "4"].map(|name| game.context().find_in(window, name).unwrap());
    let mut show = |text: &str| {
        game.context().widget_mut::<Label>(changed)?.set_text(text);
        game.tick()?;
        let top = game.context().entity(next)?.position.y;
        Result::<_>::Ok((game.paint().painted_entities, top))
    };
    let (_, top) = show("One")?;
    // The label, and the window's own entity.
    assert_eq!(show("Two")?, (2, top));
    assert!(show("Two\nlines")?.1 > top);
    assert_eq!(show("One")?.1, top);
    Ok(())
}

#[test]
fn a_light_is_worked_out_again_only_when_it_or_the_walls_change() -> Result<()> {
    let mut game = game(200, 200);
    let cx = game.context();
    cx.camera_mut().ambient = Color::BLACK;
    cx.camera_mut().shadows.add_polygon([(60.0, 60.0), (70.0, 60.0), (70.0, 70.0)]);
    let lights = [40.0, 90.0, 140.0]
        .map(|x| cx.add(Entity::light(Light::new(Color::WHITE, 80.0)).at((x, 100.0))));
    assert_eq!(game.paint().painted_entities, 3);
    game.tick()?;
    game.context().set_position(lights[0], (45.0, 100.0))?;
    assert_eq!(game.paint().painted_entities, 1);
    game.context().camera_mut().shadows.add_polygon([(90.0, 60.0), (99.0, 60.0), (99.0, 70.0)]);
    assert_eq!(game.paint().painted_entities, 3);
    Ok(())
}

#[test]
fn a_wide_blur_stops_widening_the_view_once_it_is_removed() -> Result<()> {
    let mut game = game(100, 100);
    let image = solid((4, 4), RED);
    for index in 0..200 {
        game.context().add(Entity::sprite(&image).at((index as f32 * 10.0, 50.0)));
    }
    let before = game.paint().quads;
    let blurred = square(4, BLUE).scale(20.0).filtered(Filters::new().blur(50.0));
    let blurred = game.context().add(blurred);
    game.paint();
    game.context().remove(blurred);
    game.context().renderer_mut().reset_draw::<Sprite>();
    assert_eq!(game.paint().quads, before);
    Ok(())
}
