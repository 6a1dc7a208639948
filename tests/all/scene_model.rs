//! Compares the scene's caches with a naive recomputation, after random edits.

use fastrand::Rng;
use proscenium::prelude::*;

use crate::support::*;

fn transform(scene: &Scene, id: EntityId) -> Affine2 {
    let above = scene.parent(id).map_or(Affine2::IDENTITY, |parent| transform(scene, parent));
    above * scene.entity(id).unwrap().transform()
}

fn layer(scene: &Scene, id: EntityId) -> Layer {
    scene.lineage(id).find_map(|id| scene.entity(id).unwrap().layer).unwrap_or_default()
}

fn is_lifted(scene: &Scene, id: EntityId) -> bool {
    scene.parent(id).is_none_or(|parent| layer(scene, parent) != layer(scene, id))
}

struct Model<'a> {
    scene: &'a Scene,
    /// Every entity, in the order in which it got its present parent.
    arrivals: &'a [EntityId],
}

/// An entity's place in a run, and whether its children come with it.
type Member = (i32, f32, usize, EntityId, bool);

impl Model<'_> {
    fn members(&self, parent: EntityId, z: i32, found: &mut Vec<Member>) {
        let (scene, by_y) =
            (self.scene, self.scene.entity(parent).unwrap().sorting != Sorting::Insertion);
        for id in scene.children(parent).filter(|&id| !is_lifted(scene, id)) {
            let entity = scene.entity(id).unwrap();
            let y = if by_y {
                transform(scene, parent).transform_point2(entity.position).y
            } else {
                0.0
            };
            let shares = by_y && entity.sorting == Sorting::Shared;
            found.push((z + entity.z, y, self.arrival(id), id, !shares));
            if shares {
                self.members(id, z + entity.z, found);
            }
        }
    }

    fn arrival(&self, id: EntityId) -> usize {
        self.arrivals.iter().position(|&other| other == id).unwrap()
    }

    fn flatten(&self, mut run: Vec<Member>, order: &mut Vec<EntityId>) {
        run.sort_by(|a, b| a.partial_cmp(b).unwrap());
        for (.., id, has_own_run) in run {
            if has_own_run {
                let mut inner = vec![(0, f32::NEG_INFINITY, 0, id, false)];
                self.members(id, 0, &mut inner);
                self.flatten(inner, order);
            } else {
                order.push(id);
            }
        }
    }

    fn order(&self, view: Rect) -> Vec<EntityId> {
        let (scene, mut order) = (self.scene, Vec::new());
        for number in -1..=1 {
            let tops = scene
                .iter()
                .filter(|&(id, _)| is_lifted(scene, id) && layer(scene, id) == Layer(number));
            self.flatten(
                tops.map(|(id, entity)| (entity.z, 0.0, self.arrival(id), id, true)).collect(),
                &mut order,
            );
        }
        order.retain(|&id| {
            let bounds = scene.entity(id).unwrap().bounds();
            scene.lineage(id).all(|id| scene.entity(id).unwrap().visible)
                && !bounds.is_empty()
                && bounds.transformed(transform(scene, id)).overlaps(view)
        });
        order
    }
}

/// On a coarse lattice, so that equal sort keys are common.
fn point(rng: &mut Rng) -> Vec2 {
    vec2(rng.i32(-6..6) as f32, rng.i32(-6..6) as f32) * 50.0
}

fn edit(scene: &mut Scene, arrivals: &mut Vec<EntityId>, images: &[Image], rng: &mut Rng) {
    let (some, other) =
        (rng.choice(arrivals.iter().copied()), rng.choice(arrivals.iter().copied()));
    let parent = other.filter(|_| rng.u8(..5) > 0);
    let Some(id) = some.filter(|_| rng.u8(..4) > 0) else {
        let entity =
            images.get(rng.usize(..4)).map_or_else(Entity::group, Entity::sprite).at(point(rng));
        return arrivals.push(match parent {
            Some(parent) => scene.add_child(parent, entity).unwrap(),
            None => scene.add(entity),
        });
    };
    match rng.u8(..28) {
        22.. => {
            // Only a short move can keep its place in the grid, and so take the quick way.
            let position = scene.entity(id).unwrap().position + point(rng) / 10.0;
            scene.set_position(id, position).unwrap();
        }
        0 => _ = scene.remove(id),
        1..=3 => {
            let is_cycle =
                parent.is_some_and(|parent| scene.lineage(parent).any(|above| above == id));
            let moved = if rng.bool() {
                scene.reparent(id, parent)
            } else {
                scene.reparent_in_place(id, parent)
            };
            assert_eq!(moved.is_err(), is_cycle);
            if !is_cycle {
                arrivals.retain(|&other| other != id);
                arrivals.push(id);
            }
        }
        choice => {
            let entity = scene.entity_mut(id).unwrap();
            match choice {
                4 => entity.rotation = rng.f32() * 6.0,
                5 => entity.scale = vec2(if rng.bool() { 1.5 } else { -1.0 }, 0.5 + rng.f32()),
                6 => entity.anchor = Anchor::Fraction(vec2(rng.f32(), rng.f32())),
                7 | 8 => entity.visible = rng.u8(..4) > 0,
                9 | 10 => entity.z = rng.i32(-1..=1),
                11 | 12 => entity.layer = Some(Layer(rng.i16(-1..=1))).filter(|_| rng.bool()),
                13..=16 => {
                    entity.sorting =
                        [Sorting::Insertion, Sorting::Y, Sorting::Shared][rng.usize(..3)]
                }
                17 => entity.opacity = rng.f32(),
                _ => entity.position = point(rng),
            }
        }
    }
    arrivals.retain(|&id| scene.contains(id));
}

#[test]
fn cached_transforms_order_and_culling_match_a_naive_recomputation() -> Result<()> {
    let images = [(8, 8), (100, 30), (700, 700)].map(|size| solid(size, WHITE));
    let mut compared = 0;
    for seed in 0..25 {
        let (mut game, mut rng, mut arrivals) = (game(8, 8), Rng::with_seed(seed), Vec::new());
        for _ in 0..50 {
            for _ in 0..rng.usize(1..12) {
                edit(game.context().scene_mut(), &mut arrivals, &images, &mut rng);
            }
            // Until a tick has passed, what moved also counts as being where it was.
            game.tick()?;
            let cx = game.context();
            let scene = cx.scene();
            for &id in &arrivals {
                assert_eq!(scene.world_transform(id)?, transform(scene, id), "seed {seed}");
                let opacity: f32 =
                    scene.lineage(id).map(|id| scene.entity(id).unwrap().opacity).product();
                assert!((scene.world_tint(id)?.a - opacity).abs() < 1e-5, "seed {seed}");
            }
            for view in [Rect::EVERYTHING, Rect::from_center(point(&mut rng), (300.0, 200.0))] {
                let expected = Model { scene, arrivals: &arrivals }.order(view);
                assert_eq!(scene.draw_order(view), expected, "seed {seed}");
                compared += expected.len();
            }
        }
    }
    assert!(compared > 20_000, "only {compared} entities were ever in view");
    Ok(())
}

#[test]
fn a_crowd_is_ordered_by_z_then_y_then_age() -> Result<()> {
    let (mut game, mut rng, image) = (game(8, 8), Rng::with_seed(1), solid((8, 8), WHITE));
    let parent = game.context().add(Entity::group().sorting(Sorting::Y));
    let mut ids = Vec::new();
    for round in 0..6 {
        let scene = game.context().scene_mut();
        ids.retain(|&id| rng.u8(..4) > 0 || !scene.remove(id));
        for _ in 0..900 {
            let z = if round % 2 == 0 { 0 } else { rng.i32(-2..2) * 1_000_000 };
            ids.push(scene.add_child(parent, Entity::sprite(&image).z(z))?);
        }
        for &id in &ids {
            let nudge = if rng.bool() { 0.0 } else { rng.f32() * 0.01 };
            scene.set_position(id, point(&mut rng) / 5.0 + nudge)?;
        }
        let key = |id| scene.entity(id).map(|it| (it.z, it.position.y)).unwrap();
        let mut expected = ids.clone();
        expected.sort_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap());
        assert_eq!(scene.draw_order(Rect::EVERYTHING), expected, "round {round}");
        game.tick()?;
    }
    Ok(())
}
