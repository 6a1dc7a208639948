use proscenium::map::{
    Body, Colliders, GridShape, Mask, Mover, Outline, Region, Stagger, Step, Walkers,
};
use proscenium::prelude::*;

use crate::support::*;

/// `#` is a wall and `~` water, in cells of 10 units.
fn mask(rows: &[&str]) -> Mask {
    let mut mask =
        Mask::new(Grid::orthogonal((10.0, 10.0)), (rows[0].len() as u32, rows.len() as u32), 1)
            .unwrap();
    for cell in mask.area().cells() {
        let blocks = match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => Blocks::ALL,
            b'~' => Blocks::WALKERS | Blocks::GROUND_SPELLS,
            _ => Blocks::NONE,
        };
        mask.set(cell, blocks).unwrap();
    }
    mask
}

#[test]
fn a_line_stops_at_what_blocks_its_kind_and_cannot_slip_through_a_corner() {
    let mask = mask(&[".~.#.", "#...."]);
    let along = |who| mask.first_block((5.0, 5.0), (45.0, 5.0), who).map(|point| point.x);
    assert_eq!([along(Blocks::WALKERS), along(Blocks::AIR_SPELLS)], [Some(10.0), Some(30.0)]);
    assert!(!mask.is_clear((5.0, 5.0), (15.0, 15.0), Blocks::WALKERS));
    assert!(mask.is_clear((45.0, 15.0), (12.0, 11.0), Blocks::WALKERS));
    assert!(
        !mask.is_clear((45.0, 15.0), (1e30, 15.0), Blocks::NONE)
            && !mask.is_clear((45.0, 15.0), (f32::NAN, 0.0), Blocks::NONE)
    );
}

#[test]
fn routes_go_round_walls_and_dear_ground_without_cutting_corners() {
    let mask = mask(&[".....", ".###.", ".....", "####~", "....."]);
    let search = || mask.search(Blocks::WALKERS);
    assert_eq!(search().diagonals().cheapest((0, 0), (4, 2)).unwrap().cells().len(), 7);
    for dear_row in [0, 2] {
        let route = search()
            .cost(|cell| if cell.y == dear_row { 5 } else { 1 })
            .cheapest((0, 1), (4, 1))
            .unwrap();
        assert_eq!(route.cells()[3], ivec2(2, 2 - dear_row));
    }
    assert_eq!(
        [search().fewest_steps((0, 0), (0, 4)), search().limit(3).cheapest((0, 0), (4, 2))],
        [None, None]
    );
    assert!(mask.search(Blocks::AIR_SPELLS).fewest_steps((0, 0), (0, 4)).is_some());
    let pulled = search().between((2.0, 2.0), (48.0, 18.0)).unwrap();
    assert!(
        pulled.points().len() == 3
            && pulled.points().windows(2).all(|leg| mask.is_clear(leg[0], leg[1], Blocks::WALKERS))
    );
}

#[test]
fn a_star_and_breadth_first_agree_on_every_grid() {
    let (mut rng, stagger) = (fastrand::Rng::with_seed(6), Stagger::EvenColumns);
    for shape in [
        GridShape::Orthogonal,
        GridShape::Isometric,
        GridShape::Staggered { stagger },
        GridShape::Hexagonal { stagger, side: 8.0 },
    ] {
        for round in 0..40 {
            let mut mask =
                Mask::new(Grid::new(shape, (16.0, 16.0)), (10, 10), 1 + round % 2).unwrap();
            mask.area()
                .cells()
                .filter(|_| rng.u8(..4) == 0)
                .for_each(|cell| mask.set(cell, Blocks::WALKERS).unwrap());
            let search = mask.search(Blocks::WALKERS);
            let lengths = [search.cheapest((1, 1), (8, 8)), search.fewest_steps((1, 1), (8, 8))]
                .map(|route| route.map(|it| it.cells().len()));
            assert_eq!(lengths[0], lengths[1], "{shape:?}");
        }
    }
}

/// Moves actors that start along a row. Returns where each ends, and what each was told.
fn walk(moves: &[(usize, (i32, i32))]) -> (Vec<(i32, i32)>, Vec<Vec<Step>>) {
    let (mut game, grid) = (game(8, 8), Grid::orthogonal((10.0, 10.0)));
    let (mut walkers, actors) =
        (Walkers::new(grid), [(); 3].map(|()| game.context().add(Entity::group())));
    let logs = actors.map(|_| Log::<Step>::new());
    for (x, (&actor, log)) in (0..).zip(actors.iter().zip(logs.clone())) {
        walkers.place(game.context(), actor, (x, 0)).unwrap();
        game.context().listen_at(actor, move |_, step: &mut Message<Step>| log.push(**step));
    }
    let moves = moves.iter().map(|&(actor, to)| (actors[actor], to.into()));
    let task = walkers.step(game.context(), moves, |cell| cell.y >= 0, secs(0.1));
    game.run_for(secs(0.1)).unwrap();
    assert!(task.result().is_some());
    let cells = actors.map(|actor| {
        let cell = walkers.cell_of(actor).unwrap();
        assert_eq!(
            (walkers.actor_at(cell), game.context().entity(actor).unwrap().position),
            (Some(actor), grid.center(cell))
        );
        cell.into()
    });
    (cells.into(), logs.map(|log| log.take()).into())
}

#[test]
fn simultaneous_moves_resolve_the_same_in_any_order() {
    let home = [(0, 0), (1, 0), (2, 0)];
    let cases = [
        ([(1, 0), (2, 0), (3, 0)], [(1, 0), (2, 0), (3, 0)]), // each follows the next
        ([(1, 0), (2, 0), (0, 0)], [(1, 0), (2, 0), (0, 0)]), // a ring
        ([(1, 0), (2, 0), (2, -1)], home),                    // the leader meets a wall
        ([(1, 0), (0, 0), (1, 0)], home),                     // a swap
        ([(1, 1), (1, 1), (1, 0)], [(1, 1), (1, 0), (2, 0)]), // two want one cell
    ];
    for (goals, ends) in cases {
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            assert_eq!(walk(&order.map(|actor| (actor, goals[actor]))).0, ends, "{goals:?}");
        }
    }
    let (_, told) = walk(&[(0, (0, 1)), (1, (2, 0)), (2, (2, -1))]);
    assert_eq!(told[0], [Step::Leave(ivec2(0, 0)), Step::Arrive(ivec2(0, 1))]);
    assert!(matches!(
        (&told[1][..], &told[2][..]),
        ([Step::Collide(_, Some(_))], [Step::Collide(_, None)])
    ));
}

fn polygon(kind: &str, corners: &[(f32, f32)]) -> Region {
    Region::new("", kind, Outline::Polygon(corners.iter().copied().map(Vec2::from).collect()))
}

#[test]
fn overlaps_rays_and_areas_respect_concave_shapes() {
    let mut colliders = Colliders::new();
    let bend = colliders.add(polygon(
        "",
        &[(0.0, 0.0), (0.0, 30.0), (30.0, 30.0), (30.0, 20.0), (10.0, 20.0), (10.0, 0.0)],
    ));
    colliders.add_mask(&mask(&["....#"]), Blocks::WALKERS);
    assert!(
        !colliders.overlaps(Body::Circle(vec2(18.0, 12.0), 7.0))
            && colliders.overlaps(Body::Circle(vec2(18.0, 12.0), 9.0))
    );
    assert_eq!(colliders.within(Rect::new(2.0, 2.0, 50.0, 25.0)).len(), 2);
    let hit = colliders.cast_ray((35.0, 5.0), (-15.0, 5.0)).unwrap();
    assert_eq!((hit.collider, hit.point, hit.normal), (bend, vec2(10.0, 5.0), Vec2::X));
    colliders.remove(bend);
    assert_eq!(colliders.cast_ray((35.0, 5.0), (-15.0, 5.0)), None);
    assert!(
        Body::Circle(Vec2::ZERO, 5.0).overlaps(Rect::new(3.0, 3.0, 9.0, 9.0))
            && !Body::Circle(Vec2::ZERO, 4.0).overlaps(Rect::new(3.0, 3.0, 9.0, 9.0))
    );
}

/// Runs a box with gravity for some ticks, and returns its feet, and for how many it was in the air.
fn run(
    colliders: &Colliders,
    mut mover: Mover,
    feet: (f32, f32),
    pace: Vec2,
    ticks: u32,
) -> (Vec2, u32) {
    let (mut feet, mut velocity, mut airborne) = (Vec2::from(feet), pace, 0);
    for _ in 0..ticks {
        velocity.y += 0.3;
        let slide =
            mover.slide(colliders, Rect::new(-4.0, -12.0, 8.0, 12.0).translated(feet), velocity);
        (feet, mover.snap) = (feet + slide.moved, if slide.on_floor { 4.0 } else { 0.0 });
        velocity.y *= f32::from(!slide.on_floor && !slide.on_ceiling);
        airborne += u32::from(!slide.on_floor);
    }
    (feet.round(), airborne)
}

#[test]
fn a_body_runs_over_joints_and_slopes_and_stops_at_steep_ones() {
    let mut colliders = Colliders::new();
    for x in (0..40).map(|tile| tile as f32 * 10.0) {
        colliders.add(polygon("", &[(x, 0.0), (x + 10.0, 0.0), (x + 10.0, 10.0), (x, 10.0)]));
    }
    colliders.add(polygon("", &[(100.0, 0.0), (140.0, -40.0), (180.0, 0.0)]));
    colliders.add(polygon("", &[(300.0, 0.0), (320.0, -60.0), (320.0, 0.0)]));
    let go =
        |feet, pace: f32, ticks| run(&colliders, Mover::platformer(), feet, Vec2::X * pace, ticks);
    assert_eq!(go((10.0, 0.0), 2.0, 120), (vec2(250.0, 0.0), 0));
    assert_eq!(go((10.0, 0.0), 2.0, 200), (vec2(296.0, 0.0), 0));
    assert_eq!(go((116.0, -20.0), 0.0, 100).0, vec2(116.0, -20.0));
    assert!((296.0..300.0).contains(&go((250.0, -5.0), 5000.0, 1).0.x), "no speed gets through");
}

#[test]
fn a_one_way_platform_holds_only_from_above() {
    let mut colliders = Colliders::new();
    colliders.add(polygon("one_way", &[(0.0, 0.0), (40.0, 0.0), (40.0, 5.0), (0.0, 5.0)]));
    assert_eq!(
        run(&colliders, Mover::platformer(), (20.0, 30.0), vec2(0.0, -6.0), 60).0,
        vec2(20.0, 0.0)
    );
    assert_eq!(
        run(&colliders, Mover::platformer(), (-10.0, 6.0), vec2(20.0, -0.3), 1).0,
        vec2(10.0, 6.0)
    );
    let mut dropping = Mover::platformer();
    dropping.drops_through = true;
    assert!(run(&colliders, dropping, (20.0, -1.0), Vec2::ZERO, 20).0.y > 30.0);
}

#[test]
fn seen_from_above_a_body_slides_along_walls_and_never_ends_inside_one() {
    let (mut colliders, mut rng) = (Colliders::new(), fastrand::Rng::with_seed(7));
    colliders.add_mask(
        &mask(&["########", "#......#", "#.#..#.#", "#..#...#", "########"]),
        Blocks::WALKERS,
    );
    assert_eq!(
        Mover::top_down()
            .slide(&colliders, Body::Circle(vec2(15.0, 15.0), 3.0), vec2(30.0, -9.0))
            .moved
            .round(),
        vec2(30.0, -2.0)
    );
    for mut body in
        [Body::Circle(vec2(15.0, 15.0), 3.0), Body::Rect(Rect::new(12.0, 12.0, 6.0, 6.0))]
    {
        for _ in 0..2000 {
            let motion = Vec2::from_angle(rng.f32() * 6.3) * rng.f32().powi(4) * 300.0;
            body = body.translated(Mover::top_down().slide(&colliders, body, motion).moved);
            assert!(
                !colliders.overlaps(body)
                    && Rect::new(10.0, 10.0, 60.0, 30.0).encloses(body.bounds()),
                "{body:?}"
            );
        }
    }
}
