use super::piece::Piece;
use super::{Body, ColliderId, Colliders, Hit};
use crate::geom::Vec2;

/// A body stays this far from what it touches, so that it cannot catch on the joints between tiles.
const GAP: f32 = 0.05;
/// A sweep stops only at this distance, so a body at rest passes along a surface with room for rounding.
const TOUCH: f32 = GAP / 2.0;
const MAX_BOUNCES: usize = 5;
/// A shorter move is only rounding.
const STILL: f32 = 1e-3;

/// A kinematic character controller. It moves a body among [`Colliders`] as far as it can, and then
/// slides it along whatever stopped it. The move is swept, so no speed takes the body into a wall
/// or through one, and in a corner it comes to rest.
///
/// ```
/// # use proscenium::prelude::*;
/// # use proscenium::map::{Outline, Region};
/// use proscenium::map::{Colliders, Mover};
///
/// # let floor = Outline::Polyline(vec![vec2(-100.0, 100.0), vec2(100.0, 100.0)]);
/// # let mut level = Colliders::new();
/// # level.add(Region::new("floor", "solid", floor));
/// // `level` is a `Colliders` with a floor at y = 100.
/// let mut body = Rect::new(0.0, 0.0, 16.0, 24.0);
/// let slide = Mover::platformer().slide(&level, body, vec2(0.0, 500.0));
/// body = body.translated(slide.moved);
/// assert!(slide.on_floor);
/// assert_eq!(body.max.y.round(), 100.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// Which way is up, for a game seen from the side. Zero for one seen from above, which has no floors.
    pub up: Vec2,
    /// The steepest slope that counts as floor, in radians. A body neither slips down such a slope nor
    /// slows on it, and cannot walk up a steeper one.
    pub max_slope: f32,
    /// How far down it reaches for the floor after a move, to keep to a slope going down.
    /// Leave this zero while it is in the air.
    pub snap: f32,
    /// Whether it falls through one-way platforms.
    pub drops_through: bool,
    /// What it stood on after its last move: that [`Slide::footing`]. If the collider has been
    /// [moved](Colliders::set_offset) since, the body first goes with it.
    pub footing: Option<Footing>,
}

/// A collider that a body stands on, and where that was at the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    collider: ColliderId,
    offset: Vec2,
}

impl Footing {
    fn on(colliders: &Colliders, collider: ColliderId) -> Option<Self> {
        Some(Self { collider, offset: colliders.offset(collider)? })
    }

    /// How far the collider has moved since.
    fn drift(self, colliders: &Colliders) -> Vec2 {
        colliders.offset(self.collider).map_or(Vec2::ZERO, |offset| offset - self.offset)
    }
}

/// What came of a move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// How far the body went.
    pub moved: Vec2,
    /// Whether it landed or stayed on a floor.
    pub on_floor: bool,
    /// Whether a wall or a steep slope stopped it.
    pub on_wall: bool,
    /// Whether a ceiling stopped it.
    pub on_ceiling: bool,
    /// What it stands on now. Give this to the next move as [`Mover::footing`].
    pub footing: Option<Footing>,
    /// What it touched, in order.
    pub hits: Vec<Hit>,
}

/// The solid pieces that a body may come near during a move.
fn solids(colliders: &Colliders, body: Body, motion: Vec2) -> impl Iterator<Item = &Piece> {
    let swept = body.bounds().union(body.translated(motion).bounds());
    colliders.near(swept.expanded(GAP)).filter(|piece| !piece.is_one_way)
}

/// The move that restores the gap between a body and whatever it is in or too close to.
fn clearance(colliders: &Colliders, body: Body) -> Vec2 {
    let push = solids(colliders, body, Vec2::ZERO).fold(Vec2::ZERO, |moved, piece| {
        let too_close = piece.contact(body.translated(moved), TOUCH.midpoint(GAP));
        moved + too_close.map_or(Vec2::ZERO, |(normal, distance)| normal * (GAP - distance))
    });
    nudge(colliders, body, push)
}

/// As much of a push away from one solid as does not take a body into another.
fn nudge(colliders: &Colliders, body: Body, push: Vec2) -> Vec2 {
    if push == Vec2::ZERO || !push.is_finite() {
        return Vec2::ZERO;
    }
    // The way out of a floor of tiles may cut a neighbour's corner, so first look only at its end.
    if !solids(colliders, body, push).any(|piece| piece.bars(body, push)) {
        return push;
    }
    let stops = solids(colliders, body, push).filter_map(|piece| piece.latest_stop(body, push));
    push * stops.map(|stop| stop.share).fold(1.0, f32::min)
}

impl Mover {
    /// For a game seen from above.
    pub fn top_down() -> Self {
        Self { up: Vec2::ZERO, ..Self::platformer() }
    }

    /// For a game seen from the side, where slopes of up to 50 degrees are floor.
    pub fn platformer() -> Self {
        Self {
            up: Vec2::NEG_Y,
            max_slope: 50_f32.to_radians(),
            snap: 0.0,
            drops_through: false,
            footing: None,
        }
    }

    /// Moves a body by `motion`. One that starts inside something is first pushed out.
    pub fn slide(&self, colliders: &Colliders, body: impl Into<Body>, motion: Vec2) -> Slide {
        let body = body.into();
        let motion = if motion.is_finite() { motion } else { Vec2::ZERO };
        let mut carried = self.carry(colliders, body);
        carried += self.lift(colliders, body.translated(carried), motion);

        let mut slide = self.advance(colliders, body, carried, motion);
        if self.would_shake(colliders, body, carried, motion, &slide) {
            slide.moved = carried;
        }
        let floor = slide.hits.iter().rfind(|hit| self.is_floor(hit.normal));
        slide.footing = floor.and_then(|hit| Footing::on(colliders, hit.collider));
        slide
    }

    /// Goes on by `motion` with a body that has already `moved`.
    fn advance(&self, colliders: &Colliders, body: Body, moved: Vec2, motion: Vec2) -> Slide {
        let mut slide = Slide { moved, ..Slide::default() };
        slide.moved += clearance(colliders, body.translated(slide.moved));
        let mut left = motion;
        for _ in 0..MAX_BOUNCES {
            let from = body.translated(slide.moved);
            let Some(hit) = self.sweep(colliders, from, left) else {
                slide.moved += left;
                break;
            };
            slide.moved += self.up_to(colliders, from, left, hit);
            left = self.deflect(left * (1.0 - hit.share), hit.normal);
            // In a corner, going along one side leads back into the other.
            let leads_back = slide.hits.last().is_some_and(|last| left.dot(last.normal) < -1e-4);
            if leads_back && !self.is_floor(hit.normal) {
                left = Vec2::ZERO;
            }
            self.note(hit, &mut slide);
        }

        let from = body.translated(slide.moved);
        let reach = -self.up * self.snap;
        let below = self.sweep(colliders, from, reach);
        if let Some(floor) = below.filter(|hit| self.is_floor(hit.normal)) {
            slide.moved += self.up_to(colliders, from, reach, floor);
            self.note(floor, &mut slide);
        }
        slide.moved += clearance(colliders, body.translated(slide.moved));
        slide
    }

    /// Whether the same motion would take back a good part of this move next time. That happens in
    /// a sharp corner, where stepping clear of one side is a step towards the other.
    fn would_shake(
        &self,
        colliders: &Colliders,
        body: Body,
        carried: Vec2,
        motion: Vec2,
        slide: &Slide,
    ) -> bool {
        let step = slide.moved - carried;
        if !(slide.on_wall || slide.on_ceiling) || step.length() < STILL {
            return false;
        }
        let start = body.translated(carried);
        if solids(colliders, start, Vec2::ZERO).any(|piece| piece.holds(start)) {
            return false;
        }
        let next = self.advance(colliders, body, slide.moved, motion).moved - slide.moved;
        next.dot(step) < 0.0 && next.length() > step.length() / 4.0
    }

    /// The part of a motion that ends at rest by what it hit.
    fn up_to(&self, colliders: &Colliders, body: Body, motion: Vec2, hit: Hit) -> Vec2 {
        let touch = motion * hit.share;
        let mut away = self.back_off(hit.normal);
        if self.is_too_steep(motion, hit.normal) {
            // Straight off such a slope is partly up it, so pushing against it would be a slow climb.
            let back = -motion.normalize();
            away = back * (GAP - TOUCH) / back.dot(hit.normal).max(0.1);
        }
        touch + nudge(colliders, body.translated(touch), away)
    }

    /// How far a body goes with what it stands on. Other colliders may stop it.
    fn carry(&self, colliders: &Colliders, body: Body) -> Vec2 {
        let Some(footing) = self.footing else { return Vec2::ZERO };
        let mut left = footing.drift(colliders);
        let mut moved = Vec2::ZERO;
        for _ in 0..MAX_BOUNCES {
            let from = body.translated(moved);
            let Some(hit) = self.sweep_past(colliders, from, left, Some(footing.collider)) else {
                return moved + left;
            };
            moved += self.up_to(colliders, from, left, hit);
            left = self.deflect(left * (1.0 - hit.share), hit.normal);
        }
        moved
    }

    /// A one-way platform that has risen past a body's feet must not let it fall through.
    fn lift(&self, colliders: &Colliders, body: Body, motion: Vec2) -> Vec2 {
        if self.drops_through {
            return Vec2::ZERO;
        }
        // A longer move put the platform there, perhaps long ago, and says nothing of its speed.
        let most = body.bounds().size().dot(self.up.abs()) / 2.0;
        let lifts = colliders.near(body.bounds()).filter_map(|piece| {
            let rise = piece.last_move.dot(self.up);
            if !piece.is_one_way || rise <= motion.dot(self.up).max(0.0) || rise > most {
                return None;
            }
            // As the platform sees it, the body has come down from here.
            let above = self.up * (rise + GAP);
            let start = body.translated(above);
            let hit = piece.stop(start, -above, TOUCH)?;
            let has_landed = self.is_floor(hit.normal) && !piece.overlaps(start);
            has_landed.then(|| above * (1.0 - hit.share) + self.back_off(hit.normal))
        });
        let lift = lifts.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        self.sweep(colliders, body, lift).map_or(lift, |ceiling| lift * ceiling.share)
    }

    fn sweep(&self, colliders: &Colliders, body: Body, motion: Vec2) -> Option<Hit> {
        self.sweep_past(colliders, body, motion, None)
    }

    fn sweep_past(
        &self,
        colliders: &Colliders,
        body: Body,
        motion: Vec2,
        ignored: Option<ColliderId>,
    ) -> Option<Hit> {
        if motion.length_squared() < 1e-10 {
            return None;
        }
        let near = colliders
            .near(body.bounds().union(body.translated(motion).bounds()).expanded(GAP * 2.0));
        let hits = near.filter(|piece| Some(piece.collider) != ignored).filter_map(|piece| {
            let hit = piece.stop(body, motion, TOUCH)?;
            let lands =
                || !self.drops_through && self.is_floor(hit.normal) && !piece.overlaps(body);
            (!piece.is_one_way || lands()).then_some(hit)
        });
        hits.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.max_slope.cos().max(1e-3)
    }

    /// From touching a surface to resting by it. Off a floor that is straight up, or it would slip.
    fn back_off(&self, normal: Vec2) -> Vec2 {
        let away = if self.is_floor(normal) { self.up / self.up.dot(normal) } else { normal };
        away * (GAP - TOUCH)
    }

    /// What is left of a motion once a surface has stopped it.
    fn deflect(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        if self.is_floor(normal) {
            // Only the sideways part goes on, at its full length, so gravity cannot make it slip.
            let sideways = motion.reject_from_normalized(self.up);
            sideways - self.up * sideways.dot(normal) / self.up.dot(normal)
        } else if self.is_too_steep(motion, normal) {
            self.up * motion.dot(self.up).max(0.0)
        } else {
            motion.reject_from_normalized(normal)
        }
    }

    /// Whether a motion would be turned up a slope that is a wall to walk against, and not a ramp.
    fn is_too_steep(&self, motion: Vec2, normal: Vec2) -> bool {
        let rise = motion.reject_from_normalized(normal).dot(self.up);
        !self.is_floor(normal) && normal.dot(self.up) > 1e-3 && rise > motion.dot(self.up).max(0.0)
    }

    fn note(&self, hit: Hit, slide: &mut Slide) {
        let (is_floor, is_ceiling) = (self.is_floor(hit.normal), self.is_floor(-hit.normal));
        slide.on_floor |= is_floor;
        slide.on_ceiling |= is_ceiling;
        slide.on_wall |= !is_floor && !is_ceiling;
        slide.hits.push(hit);
    }
}
