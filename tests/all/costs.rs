//! What a frame costs, in counts.

use proscenium::prelude::*;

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
