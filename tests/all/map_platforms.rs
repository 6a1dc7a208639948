//! Colliders that move.

use proscenium::map::{ColliderId, Colliders, Mover, Outline, Region, Slide};
use proscenium::prelude::*;

const FALL: Vec2 = vec2(0.0, 0.3);

fn add_box(ground: &mut Colliders, kind: &str, rect: Rect) -> ColliderId {
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    let corners = corners.map(|corner| rect.point_at(Vec2::from(corner)));
    ground.add(Region::new("", kind, Outline::Polygon(corners.into())))
}

struct Rider {
    body: Rect,
    mover: Mover,
}

impl Rider {
    fn with_feet_at(x: f32, y: f32) -> Self {
        Self { body: Rect::new(x - 5.0, y - 14.0, 10.0, 14.0), mover: Mover::platformer() }
    }

    fn feet(&self) -> Vec2 {
        self.body.point_at(vec2(0.5, 1.0))
    }

    fn slide(&mut self, ground: &Colliders, motion: Vec2) -> Slide {
        let slide = self.mover.slide(ground, self.body, motion);
        self.body = self.body.translated(slide.moved);
        self.mover.footing = slide.footing;
        slide
    }
}

#[test]
fn a_platform_carries_its_rider_every_way_and_at_any_speed() {
    for kind in ["solid", Colliders::ONE_WAY] {
        for speed in [0.01, 0.1, 1.0] {
            let mut ground = Colliders::new();
            let platform = add_box(&mut ground, kind, Rect::new(0.0, 0.0, 40.0, 6.0));
            let mut rider = Rider::with_feet_at(20.0, -0.1);
            rider.slide(&ground, FALL);
            for tick in 0..700 {
                let offset = (Vec2::from_angle(tick as f32 * speed) - Vec2::X) * 50.0;
                ground.set_offset(platform, offset);
                assert!(rider.slide(&ground, FALL).on_floor, "{kind} at {speed}, tick {tick}");
                assert!(rider.feet().distance(offset + vec2(20.0, 0.0)) < 0.2);
            }
        }
    }
}

#[test]
fn a_wall_sweeps_a_rider_off_its_platform() {
    let mut ground = Colliders::new();
    let platform = add_box(&mut ground, "solid", Rect::new(0.0, 0.0, 40.0, 6.0));
    add_box(&mut ground, "solid", Rect::new(50.0, -40.0, 2.0, 38.0));
    let mut rider = Rider::with_feet_at(20.0, -0.1);
    let on_floor = [0.0, 20.0, 40.0, 60.0].map(|x| {
        ground.set_offset(platform, (x, 0.0));
        rider.slide(&ground, FALL).on_floor
    });
    assert_eq!(on_floor, [true, true, true, false]);
    assert!((rider.feet().x - 45.0).abs() < 0.1);
}

#[test]
fn a_rising_one_way_platform_catches_whatever_falls_on_it() {
    for start in 0..40 {
        let mut ground = Colliders::new();
        let lift = add_box(&mut ground, Colliders::ONE_WAY, Rect::new(0.0, 0.0, 40.0, 4.0));
        let mut rider = Rider::with_feet_at(20.0, -30.0 - start as f32 * 0.13);
        for tick in 0..20 {
            ground.set_offset(lift, (0.0, tick as f32 * -2.0));
            rider.slide(&ground, vec2(0.0, 3.0));
        }
        assert!((rider.feet().y + 38.0).abs() < 0.1, "from {start}: {}", rider.feet());
    }
}

#[test]
fn a_solid_one_pushes_and_queries_find_it_where_it_is() {
    let mut ground = Colliders::new();
    let door = add_box(&mut ground, "solid", Rect::new(0.0, -30.0, 10.0, 40.0));
    let mut rider = Rider::with_feet_at(20.0, 0.0);
    for x in 0..=30 {
        ground.set_offset(door, (x as f32, 0.0));
        rider.slide(&ground, Vec2::ZERO);
    }
    assert!((rider.feet().x - 45.0).abs() < 0.1);
    ground.set_offset(door, (f32::NAN, 0.0));
    assert_eq!(ground.offset(door), Some(vec2(30.0, 0.0)));
    assert_eq!(ground.cast_ray((0.0, 0.0), (60.0, 0.0)).unwrap().point, vec2(30.0, 0.0));
    assert!((rider.slide(&ground, vec2(-9.0, 0.0)).hits[0].point.x - 40.0).abs() < 0.01);
    assert!(!ground.overlaps(Rect::new(0.0, 0.0, 9.0, 9.0)));

    ground.remove(door);
    let other = add_box(&mut ground, "solid", Rect::new(0.0, 0.0, 5.0, 5.0));
    ground.set_offset(door, (100.0, 0.0));
    assert_eq!(ground.within(Rect::new(-99.0, -99.0, 300.0, 300.0)), [other]);
    assert_eq!((ground.offset(door), ground.offset(other)), (None, Some(Vec2::ZERO)));
}

#[test]
fn a_platform_that_was_put_higher_lifts_nothing_that_touches_it_from_below() {
    let mut ground = Colliders::new();
    let shelf = add_box(&mut ground, Colliders::ONE_WAY, Rect::new(0.0, 100.0, 40.0, 4.0));
    ground.set_offset(shelf, (0.0, -100.0));
    let mut rider = Rider::with_feet_at(20.0, 12.0);
    assert_eq!(rider.slide(&ground, vec2(0.0, -2.0)).moved, vec2(0.0, -2.0));
}
