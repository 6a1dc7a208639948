//! No body ends inside or beyond a solid, and one that is pushed into a corner comes to rest.

use std::f32::consts::TAU;

use fastrand::Rng;
use proscenium::map::{Body, Colliders, Mover, Outline, Region};
use proscenium::prelude::*;

fn solid(outline: Outline) -> Region {
    Region::new("", "solid", outline)
}

fn any_body(dice: &mut Rng, center: Vec2) -> Body {
    let size = vec2(dice.f32(), dice.f32()) * 14.0 + 0.5;
    if dice.bool() {
        Body::Circle(center, size.x / 2.0)
    } else {
        Rect::from_center(center, size).into()
    }
}

fn any_mover(dice: &mut Rng) -> Mover {
    let mut mover = if dice.bool() { Mover::top_down() } else { Mover::platformer() };
    mover.snap = if dice.bool() { 4.0 } else { 0.0 };
    mover
}

/// Near the origin, or as far out as a large map reaches.
fn any_place(dice: &mut Rng) -> Vec2 {
    vec2(dice.f32(), dice.f32()) * [0.0, 300.0, 16_000.0][dice.usize(..3)]
}

/// Walls along a line: the line itself, or a polygon on the left of each leg.
fn add_walls(colliders: &mut Colliders, dice: &mut Rng, line: &[Vec2]) {
    if dice.bool() {
        colliders.add(solid(Outline::Polyline(line.to_vec())));
        return;
    }
    for leg in line.windows(2) {
        let behind = (leg[0] - leg[1]).perp().normalize() * 3.0;
        colliders.add(solid(Outline::Polygon(vec![
            leg[0],
            leg[1],
            leg[1] + behind,
            leg[0] + behind,
        ])));
    }
}

#[test]
fn no_body_at_any_speed_gets_into_or_out_of_a_jagged_cave() {
    let grid = Grid::orthogonal((1.0, 1.0));
    for seed in 0..60 {
        let mut dice = Rng::with_seed(seed);
        let middle = any_place(&mut dice);
        let count = dice.u8(5..20);
        let corner = |index: u8| {
            let angle = (f32::from(index) + dice.f32() * 0.5) / f32::from(count) * TAU;
            middle + Vec2::from_angle(angle) * (40.0 + dice.f32() * 150.0)
        };
        let mut line: Vec<_> = (0..count).map(corner).collect();
        line.push(line[0]);
        let mut colliders = Colliders::new();
        add_walls(&mut colliders, &mut dice, &line);
        let cave = Outline::Polygon(line);

        let (mut body, mover) = (any_body(&mut dice, middle), any_mover(&mut dice));
        let mut motion = Vec2::ZERO;
        for tick in 0..200 {
            if tick % 20 == 0 {
                let speed = 10_f32.powf(dice.f32() * 6.0 - 0.5);
                motion = Vec2::from_angle(dice.f32() * TAU) * speed;
            }
            body = body.translated(mover.slide(&colliders, body, motion).moved);
            assert!(!colliders.overlaps(body), "seed {seed}, tick {tick}: inside");
            assert!(cave.contains(&grid, body.bounds().center()), "seed {seed}, tick {tick}: out");
        }
    }
}

#[test]
fn a_body_that_is_pushed_into_a_corner_of_any_angle_comes_to_rest() {
    for seed in 0..120 {
        let mut dice = Rng::with_seed(seed);
        let tip = any_place(&mut dice);
        let (way, half_angle) = (dice.f32() * TAU, 0.05 + dice.f32() * 1.2);
        let ray = |angle: f32| Vec2::from_angle(way + angle);
        let line = [tip - ray(half_angle) * 600.0, tip, tip - ray(-half_angle) * 600.0];
        let mut colliders = Colliders::new();
        add_walls(&mut colliders, &mut dice, &line);

        let start = tip - ray(0.0) * 15.0 / half_angle.sin();
        let (mut body, mut mover) = (any_body(&mut dice, start), any_mover(&mut dice));
        let motion = ray((dice.f32() - 0.5) * 0.4) * (2.0 + dice.f32().powi(3) * 60.0);
        // A walker goes along a floor by the sideways part of its motion, which must lead in too.
        if motion.y > 0.0
            && [half_angle, -half_angle].iter().any(|&side| ray(side).x * motion.x < 0.0)
        {
            mover = Mover::top_down();
        }
        let mut recent = Vec::new();
        for _ in 0..260 {
            let moved = mover.slide(&colliders, body, motion).moved;
            body = body.translated(moved);
            recent.push(moved.length());
        }
        let shake = recent[240..].iter().copied().fold(0.0, f32::max);
        assert!(shake < 0.005, "seed {seed} still moves {shake} in a tick");
        assert!(!colliders.overlaps(body), "seed {seed}");

        let back = mover.slide(&colliders, body, -ray(0.0) * 3.0).moved;
        assert!(back.length() > 1.0 || mover.up != Vec2::ZERO, "seed {seed} is stuck");
    }
}

#[test]
fn a_runner_stops_where_a_ramp_meets_a_ceiling() {
    for (length, speed) in [(64.0, 2.0), (64.0, 4.0), (32.0, 20.0), (200.0, 500.0)] {
        let mut colliders = Colliders::new();
        for top in [52.0, 100.0] {
            let corners = [(0.0, top), (400.0, top), (400.0, top + 16.0), (0.0, top + 16.0)];
            colliders.add(solid(Outline::Polygon(corners.map(Vec2::from).into())));
        }
        let ramp = [(100.0, 100.0), (100.0 + length, 68.0), (100.0 + length, 100.0)];
        colliders.add(solid(Outline::Polygon(ramp.map(Vec2::from).into())));

        let mut body = Rect::from_center((50.0, 92.9), (12.0, 14.0));
        let mut moved = Vec2::ZERO;
        for _ in 0..200 {
            moved = Mover::platformer().slide(&colliders, body, vec2(speed, 0.5)).moved;
            body = body.translated(moved);
            assert!(!colliders.overlaps(body));
        }
        // There the ramp has risen by the 18 units that the runner has over its head.
        let end = 100.0 + length * 18.0 / 32.0;
        assert!((end - 1.5..end).contains(&body.max.x), "{body:?} at {speed}");
        assert!(moved.length() < 0.002, "{moved} at {speed}");
    }
}

#[test]
fn a_body_that_starts_sunk_in_a_floor_of_tiles_is_put_on_it() {
    let mut colliders = Colliders::new();
    for left in (0..6).map(|tile| tile as f32 * 16.0) {
        let corners = [(left, 0.0), (left + 16.0, 0.0), (left + 16.0, 16.0), (left, 16.0)];
        colliders.add(solid(Outline::Polygon(corners.map(Vec2::from).into())));
    }
    for left in (0..32).map(|step| 20.0 + step as f32 * 0.7) {
        let body = Rect::new(left, -10.0, 15.0, 14.0);
        let moved = Mover::platformer().slide(&colliders, body, Vec2::ZERO).moved;
        assert!((body.max.y + moved.y + 0.05).abs() < 0.01, "from {left}: {moved}");
    }
}
