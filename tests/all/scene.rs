use std::f32::consts::FRAC_PI_2;

use proscenium::prelude::*;

use crate::support::*;

fn dot(name: &str) -> Entity {
    square(4, WHITE).named(name)
}

fn order(scene: &Scene) -> String {
    scene
        .draw_order(Rect::EVERYTHING)
        .into_iter()
        .map(|id| scene.entity(id).unwrap().name().unwrap())
        .collect()
}

#[test]
fn children_inherit_transform_anchor_visibility_and_colour() -> Result<()> {
    let mut scene = Scene::new();
    let parent = square(10, WHITE).at((100.0, 50.0)).rotation(FRAC_PI_2).scale(2.0);
    let parent = scene.add(parent.opacity(0.5).tint(Color::rgb(1.0, 0.5, 1.0)));
    let child = scene.add_child(parent, dot("child").at((5.0, 0.0)).opacity(0.5))?;
    assert_near(scene.world_position(child)?, (100.0, 60.0));
    assert_eq!(scene.world_tint(child)?, Color::rgb(1.0, 0.5, 1.0).with_alpha(0.25));

    scene.entity_mut(parent)?.anchor = Anchor::CENTER;
    assert_near(scene.world_position(parent)?, (100.0, 50.0));
    assert_near(scene.world_position(child)?, (110.0, 50.0));

    scene.entity_mut(parent)?.visible = false;
    assert!(!scene.is_visible(child));
    Ok(())
}

#[test]
fn removing_takes_the_subtree_and_leaves_stale_ids_harmless() -> Result<()> {
    let (mut scene, mut other) = (Scene::new(), Scene::new());
    let parent = scene.add(dot("a"));
    let child = scene.add_child(parent, dot("b"))?;
    let kept = scene.add(dot("c"));
    assert!(scene.remove(parent));
    scene.add(dot("d"));
    assert_eq!(order(&scene), "cd");

    let foreign = other.add(dot("e"));
    for stale in [parent, child, foreign] {
        assert!(matches!(scene.entity_mut(stale), Err(Error::StaleId)));
        assert!(matches!(scene.add_child(stale, dot("x")), Err(Error::StaleId)));
        assert!(matches!(scene.reparent(kept, stale), Err(Error::StaleId)));
        assert!(!scene.remove(stale));
        assert_eq!(scene.children(stale).count(), 0);
    }
    scene.clear();
    assert!(scene.is_empty() && !scene.contains(kept));
    Ok(())
}

#[test]
fn reparenting_can_keep_the_world_transform_and_refuses_cycles() -> Result<()> {
    let mut scene = Scene::new();
    let cart = scene.add(Entity::group().at((40.0, 10.0)).rotation(0.7).scale(3.0));
    scene.entity_mut(cart)?.scale.x *= -1.0;
    let crate_ = scene.add(dot("crate").at((7.0, 9.0)).rotation(-0.3).anchor(Anchor::BOTTOM));
    let before = scene.world_transform(crate_)?;
    scene.reparent_in_place(crate_, cart)?;
    assert_eq!(scene.parent(crate_), Some(cart));
    assert!(scene.world_transform(crate_)?.abs_diff_eq(before, 1e-3));

    assert!(matches!(scene.reparent(cart, crate_), Err(Error::ParentCycle)));
    assert!(matches!(scene.reparent(cart, cart), Err(Error::ParentCycle)));
    let flat = scene.add(Entity::group().scale(0.0));
    assert_error(scene.reparent_in_place(crate_, flat), &["no size"]);
    Ok(())
}

#[test]
fn names_and_typed_data_are_found_again() -> Result<()> {
    let mut scene = Scene::new();
    let id = scene.add(dot("hero").with_data(7_u32).with_data("sword"));
    assert_eq!((scene.find("hero"), scene.find("ghost")), (Some(id), None));
    *scene.entity_mut(id)?.data_mut::<u32>().unwrap() += 1;
    assert_eq!(scene.entity(id)?.data(), Some(&8_u32));
    assert_eq!(scene.entity_mut(id)?.remove_data(), Some("sword"));
    assert_eq!(scene.entity(id)?.data::<&str>(), None);
    assert_error(scene.kind::<Text>(id), &["not a", "Text"]);
    Ok(())
}

#[test]
fn only_the_changed_subtree_is_recomputed() -> Result<()> {
    let mut scene = Scene::new();
    let groups: Vec<_> = (0..10).map(|_| scene.add(Entity::group())).collect();
    let leaves: Vec<_> =
        (0..1000).map(|n| scene.add_child(groups[n % 10], dot("leaf")).unwrap()).collect();
    let before = scene.recomputed_count();
    scene.entity_mut(leaves[3])?.position.x = 1.0;
    scene.entity_mut(groups[3])?.position.x = 1.0;
    scene.entity_mut(leaves[4])?.position.x = 1.0;
    assert_eq!(scene.recomputed_count() - before, 102);
    Ok(())
}

#[test]
fn siblings_sort_by_z_then_insertion_and_a_subtree_is_one_run() -> Result<()> {
    let mut scene = Scene::new();
    let first = scene.add(dot("b"));
    scene.add_child(first, dot("c").z(99))?;
    scene.add_child(first, dot("a").z(-1))?;
    scene.add(dot("e").z(1));
    scene.add(dot("d"));
    assert_eq!(order(&scene), "abcde");
    scene.entity_mut(first)?.z = 2;
    assert_eq!(order(&scene), "deabc");
    Ok(())
}

#[test]
fn nested_groups_join_a_y_sort_only_if_they_opt_in() -> Result<()> {
    let mut scene = Scene::new();
    let world = scene.add(Entity::group().sorting(Sorting::Y));
    let party = scene.add_child(world, Entity::group().at((0.0, 15.0)))?;
    scene.add_child(party, dot("c").at((0.0, 15.0)))?;
    scene.add_child(party, dot("a").at((0.0, -5.0)))?;
    scene.add_child(world, dot("b").at((0.0, 20.0)))?;
    assert_eq!(order(&scene), "cab");
    scene.entity_mut(party)?.sorting = Sorting::Shared;
    assert_eq!(order(&scene), "abc");
    Ok(())
}

#[test]
fn a_lifted_entity_keeps_its_parents_transform() -> Result<()> {
    let mut scene = Scene::new();
    let hero = scene.add(dot("h").at((10.0, 10.0)));
    let bar = scene.add_child(hero, dot("b").at((0.0, -2.0)).layer(Layer(1)))?;
    scene.add(dot("r").at((10.0, 8.0)).z(1000));
    assert_eq!(order(&scene), "hrb");
    assert_near(scene.world_position(bar)?, (10.0, 8.0));
    assert_eq!(scene.pick((11.0, 11.0)), Some(bar));
    Ok(())
}

#[test]
fn picking_follows_the_true_shape_the_clip_and_pickable() -> Result<()> {
    let mut scene = Scene::new();
    let ground = scene.add(square(100, WHITE));
    let ring = Shape::new(Path::circle((0.0, 0.0), 20.0)).stroke(Stroke::new(4.0, Color::WHITE));
    let ring = scene.add(Entity::new(ring).at((50.0, 50.0)));
    assert_eq!([scene.pick((50.0, 50.0)), scene.pick((71.0, 50.0))], [Some(ground), Some(ring)]);
    scene.entity_mut(ring)?.set_clip(Some(Rect::new(-30.0, -30.0, 30.0, 60.0)));
    assert_eq!([scene.pick((71.0, 50.0)), scene.pick((29.0, 50.0))], [Some(ground), Some(ring)]);
    scene.entity_mut(ring)?.pickable = false;
    assert_eq!(scene.pick((29.0, 50.0)), Some(ground));
    Ok(())
}

#[test]
fn a_chain_a_hundred_thousand_deep_is_built_drawn_and_removed() -> Result<()> {
    let (mut game, image) = (game(8, 8), solid((1, 1), RED));
    let top = game.context().add(Entity::group());
    let mut bottom = top;
    for _ in 0..100_000 {
        bottom = game.context().add_child(bottom, Entity::sprite(&image))?;
        assert_eq!(game.context().world_position(bottom)?, Vec2::ZERO);
    }
    game.context().entity_mut(top)?.position = vec2(3.0, 3.0);
    game.tick()?;
    assert_eq!(game.paint().quads, 100_000);
    assert_eq!(game.context().scene().pick((3.5, 3.5)), Some(bottom));
    assert!(matches!(game.context().scene_mut().reparent(top, bottom), Err(Error::ParentCycle)));
    game.context().remove(top);
    assert!(game.context().scene().is_empty());

    let mut scene = Scene::new();
    let ids: Vec<_> = (0..100_000).map(|_| scene.add(Entity::group().at((1.0, 0.0)))).collect();
    ids.windows(2).try_for_each(|pair| scene.reparent(pair[0], pair[1]))?;
    assert_eq!(scene.world_position(ids[0])?.x, 100_000.0);
    Ok(())
}

#[test]
fn values_that_are_not_finite_hide_only_what_has_them() -> Result<()> {
    let mut game = game(16, 16);
    game.context().add(square(16, GREEN));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let cx = game.context();
        for entity in [
            square(16, RED).at((bad, 0.0)),
            square(16, RED).scale(bad),
            square(16, RED).rotation(bad),
        ] {
            let id = cx.add(entity.sorting(Sorting::Y));
            cx.add_child(id, square(16, RED))?;
            cx.follow(id);
        }
        cx.add(Entity::new(Shape::new(Path::circle((bad, 0.0), bad)).fill(color(RED))));
        cx.add(Entity::text("x", TextStyle::new(bad)));
    }
    game.context().camera_mut().follow = None;
    game.ticks(2)?;
    assert!(all_pixels(&game.screenshot()?).all(|(_, pixel)| pixel == GREEN));
    for zoom in [0.0, f32::NAN, f32::INFINITY] {
        game.context().camera_mut().zoom = zoom;
        game.click((4.0, 4.0))?;
        assert_pixel(&game.screenshot()?, (8, 8), BLACK);
    }
    Ok(())
}

#[test]
fn what_is_elevated_is_drawn_and_picked_higher_but_sorted_by_its_feet() -> Result<()> {
    let mut game = game(40, 60);
    let cx = game.context();
    let field = cx.add(Entity::group().sorting(Sorting::Y));
    let bird = cx.add_child(field, square(10, RED).anchor(Anchor::BOTTOM).at((20.0, 50.0)))?;
    cx.add_child(field, square(20, GREEN).anchor(Anchor::BOTTOM).at((20.0, 30.0)))?;
    game.tick()?;
    assert_pixel(&game.screenshot()?, (20, 45), RED);

    game.context().entity_mut(bird)?.elevation = 25.0;
    game.hover((20.0, 20.0))?;
    game.tick()?;
    let picture = game.screenshot()?;
    assert_pixel(&picture, (20, 20), RED);
    assert_pixel(&picture, (20, 45), BLACK);
    assert_eq!(game.context().hovered().next(), Some(bird));
    assert_near(game.context().world_position(bird)?, (20.0, 50.0));
    Ok(())
}
