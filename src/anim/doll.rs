//! Paper dolls: characters made of parts whose order changes frame by frame.

mod notation;
mod part;
mod rig;
mod rules;

use std::ops::Range;
use std::rc::Rc;

pub use self::part::Part;
use self::part::Pose;
pub use self::rig::Rig;
use super::{Direction, Playable, Timing};
#[cfg(feature = "tools")]
use crate::assets::Renewal;
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Rect, Vec2, vec2};
use crate::ordered;
use crate::paint::Painter;
use crate::scene::frames::FrameChange;
use crate::scene::{Kind, Sprite};

/// A piece that has frames for the present action.
#[derive(Clone, Debug)]
struct Active {
    part: usize,
    piece: usize,
    pose: Rc<Pose>,
    /// The point that it hangs from, on each frame.
    hook: Option<Rc<[Vec2]>>,
}

/// Where an active piece lies on one frame.
#[derive(Clone, Copy, Debug, Default)]
struct Placed {
    layer: i32,
    part: u32,
    piece: u32,
    /// Among the frames of its part's sheet.
    sprite: u32,
    offset: Vec2,
    is_mirrored: bool,
}

/// A piece of a doll as it is drawn now. See [`Doll::order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShownPiece<'a> {
    /// The slot of its part.
    pub slot: &'a str,
    /// Its id within the part.
    pub id: &'a str,
    /// Its layer on this frame.
    pub layer: i32,
}

/// A paper doll: the kind that draws a character from layered [`Part`]s, such as a body, clothes
/// and a weapon. A [`Rig`] lists the actions, and keeps all the parts on the same frame.
///
/// It is a single entity, so it sorts as one and never interleaves with another. Its origin is the
/// rig's. Changing frame or direction allocates nothing. Start an action with
/// [`Context::play`](crate::game::Context::play).
///
/// ```
/// # use proscenium::prelude::*;
/// fn add_hero(cx: &mut Context) -> Result<EntityId> {
///     let rig: Rig = cx.load("hero.toml")?;
///     let mut doll = Doll::new(rig);
///     doll.wear(cx.load("body.toml")?)?;
///     doll.wear(cx.load("sword.toml")?)?;
///
///     let hero = cx.add(Entity::new(doll));
///     cx.play(hero, "run")?;
///     Ok(hero)
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Doll {
    rig: Rig,
    /// In the order of their slots.
    parts: Vec<Part>,
    action: usize,
    direction: Direction,
    frame: usize,
    active: Vec<Active>,
    /// For each frame in turn, its active pieces from back to front. A frame's are worked out when it
    /// is first shown, and kept until the parts, the action or the direction change.
    placed: Vec<Placed>,
    /// For each frame that has been worked out.
    bounds: Vec<Option<Rect>>,
}

impl Doll {
    /// A doll that wears nothing yet, facing south, in the rig's `idle` action if it has one.
    pub fn new(rig: Rig) -> Self {
        let action = rig.find("idle").unwrap_or(0);
        let mut doll = Self {
            rig,
            parts: Vec::new(),
            action,
            direction: Direction::South,
            frame: 0,
            active: Vec::new(),
            placed: Vec::new(),
            bounds: Vec::new(),
        };
        doll.gather();
        doll
    }

    /// Puts on a part, and returns the one that was in its slot. The action goes on undisturbed.
    ///
    /// # Errors
    /// If the part has another number of frames for an action than the rig, or no action in common.
    pub fn wear(&mut self, part: Part) -> Result<Option<Part>> {
        part.check_against(&self.rig)?;
        let before = self.take_off(part.slot());
        self.parts.push(part);
        ordered::sort_by(&mut self.parts, |a, b| {
            self.rig.rank(a.slot()).cmp(&self.rig.rank(b.slot()))
        });
        self.active.reserve(self.parts.iter().map(|part| part.pieces().len()).sum());
        self.gather();
        Ok(before)
    }

    /// Empties a slot.
    pub fn take_off(&mut self, slot: &str) -> Option<Part> {
        let part = self.parts.extract_if(.., |part| part.slot().eq_ignore_ascii_case(slot)).next();
        self.gather();
        part
    }

    /// The part in a slot.
    pub fn part(&self, slot: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.slot().eq_ignore_ascii_case(slot))
    }

    /// The action that it shows.
    pub fn action(&self) -> &str {
        &self.rig.actions()[self.action].0
    }

    /// Shows the first frame of an action, without playing it.
    pub fn set_action(&mut self, action: &str) -> Result<()> {
        self.action = self.rig.find(action).ok_or_else(|| {
            let names: Vec<_> = self.rig.action_names().collect();
            invalid!("the rig has no action `{action}`; it has [{}]", names.join(", "))
                .suggesting(action, names)
        })?;
        self.frame = 0;
        self.gather();
        Ok(())
    }

    /// The way that it faces.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Turns it. The action goes on from the same moment.
    pub fn face(&mut self, direction: Direction) {
        if std::mem::replace(&mut self.direction, direction) != direction {
            self.gather();
        }
    }

    /// The frame of the action that it shows.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// How many frames the action has.
    pub fn frame_count(&self) -> usize {
        self.rig.actions()[self.action].1.durations.len()
    }

    /// Shows a frame. Numbers past the end wrap round.
    pub fn set_frame(&mut self, frame: usize) {
        self.frame = frame % self.bounds.len();
        if self.bounds[self.frame].is_none() {
            self.work_out_frame();
        }
    }

    /// The pieces that it draws now, back to front.
    pub fn order(&self) -> impl DoubleEndedIterator<Item = ShownPiece<'_>> {
        self.placed[self.shown()].iter().map(|placed| {
            let part = &self.parts[placed.part as usize];
            let id = &part.pieces()[placed.piece as usize].id;
            ShownPiece { slot: part.slot(), id, layer: placed.layer }
        })
    }

    /// Where a part puts a named point on this frame, from the doll's origin.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        self.points(name).map(|points| points[self.frame])
    }

    fn points(&self, name: &str) -> Option<&Rc<[Vec2]>> {
        self.parts.iter().find_map(|part| part.points(name, self.action(), self.direction))
    }

    /// Finds the pieces for the action and direction.
    fn gather(&mut self) {
        let mut active = std::mem::take(&mut self.active);
        active.clear();
        for (part, worn) in self.parts.iter().enumerate() {
            for (piece, data) in worn.pieces().iter().enumerate() {
                if let Some(poses) = data.poses.get(self.action()) {
                    let hook = data.attach.as_deref().and_then(|name| self.points(name)).cloned();
                    active.push(Active {
                        part,
                        piece,
                        pose: poses[self.direction as usize].clone(),
                        hook,
                    });
                }
            }
        }
        self.active = active;
        self.placed.resize(self.frame_count() * self.active.len(), Placed::default());
        self.bounds.clear();
        self.bounds.resize(self.frame_count(), None);
        self.set_frame(self.frame);
    }

    /// Which of `placed` are the present frame's.
    #[inline]
    fn shown(&self) -> Range<usize> {
        self.frame * self.active.len()..(self.frame + 1) * self.active.len()
    }

    fn work_out_frame(&mut self) {
        let shown = self.shown();
        for (index, active) in shown.clone().zip(&self.active) {
            self.placed[index] = self.place(active);
        }
        self.placed[shown].sort_unstable_by_key(|placed| (placed.layer, placed.part, placed.piece));
        let rects =
            self.pictures().map(|(sprite, transform)| sprite.picture().transformed(transform));
        self.bounds[self.frame] = Some(rects.reduce(Rect::union).unwrap_or_default());
    }

    fn place(&self, Active { part, piece, pose, hook }: &Active) -> Placed {
        let sprite = pose.frames[self.frame];
        let corner = self.parts[*part].sheet().frames()[sprite].bounds().min;
        let origin = self.rig.origin().map_or(Vec2::ZERO, |origin| corner + origin);
        let hook = hook.as_ref().map_or(Vec2::ZERO, |points| points[self.frame]);
        Placed {
            layer: pose.layers[self.frame],
            part: *part as u32,
            piece: *piece as u32,
            sprite: sprite as u32,
            offset: pose.offsets[self.frame] - origin * mirror(pose.mirrored) + hook,
            is_mirrored: pose.mirrored,
        }
    }

    /// The same doll with its rig and parts as they are now, if any of their files has changed.
    #[cfg(feature = "tools")]
    pub(crate) fn renewed(&self, renewal: &Renewal) -> Result<Option<Self>> {
        let rig = renewal.of(&self.rig.0.0, |new: &Rig| &new.0.0)?;
        let parts = self.parts.iter().map(|part| renewal.of(&part.0.0, |new: &Part| &new.0.0));
        let parts: Vec<_> = parts.collect::<Result<_>>()?;
        if rig.is_none() && parts.iter().all(Option::is_none) {
            return Ok(None);
        }
        let mut doll = Self::new(rig.unwrap_or_else(|| self.rig.clone()));
        for (new, old) in parts.into_iter().zip(&self.parts) {
            doll.wear(new.unwrap_or_else(|| old.clone()))?;
        }
        doll.set_action(self.action())?;
        doll.face(self.direction);
        doll.set_frame(self.frame);
        Ok(Some(doll))
    }

    #[inline]
    fn pictures(&self) -> impl Iterator<Item = (&Sprite, Affine2)> {
        self.placed[self.shown()].iter().map(|placed| {
            let sprite = &self.parts[placed.part as usize].sheet().frames()[placed.sprite as usize];
            let mut transform = Affine2::from_scale(mirror(placed.is_mirrored));
            transform.translation = placed.offset;
            (sprite, transform)
        })
    }
}

#[inline]
fn mirror(is_mirrored: bool) -> Vec2 {
    vec2(if is_mirrored { -1.0 } else { 1.0 }, 1.0)
}

impl Kind for Doll {
    fn bounds(&self) -> Rect {
        self.bounds[self.frame].unwrap_or_default()
    }

    fn draw(&self, painter: &mut Painter) {
        for (sprite, transform) in self.pictures() {
            sprite.draw(&mut painter.transformed(transform));
        }
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

impl Playable for Doll {
    fn action(&self) -> Option<&str> {
        Some(self.action())
    }

    fn set_action(&mut self, action: &str) -> Result<()> {
        self.set_action(action)
    }

    fn timing(&self) -> Option<&Rc<Timing>> {
        Some(&self.rig.actions()[self.action].1)
    }

    fn set_frame(&mut self, frame: usize) -> FrameChange {
        let old_bounds = self.bounds();
        self.set_frame(frame);
        let has_new_bounds = self.bounds() != old_bounds;
        FrameChange { index: self.frame, count: self.bounds.len(), has_new_bounds }
    }
}
