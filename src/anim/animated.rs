use std::rc::Rc;

use super::{Clip, Direction, Doll, SpriteSheet, Timing};
#[cfg(feature = "tools")]
use crate::assets::Renewal;
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Rect, vec2};
use crate::paint::{Blend, Painter};
use crate::scene::frames::FrameChange;
use crate::scene::{Entity, Kind, Sprite};

/// A kind whose frames a clock can step through.
pub(crate) trait Playable {
    fn action(&self) -> Option<&str>;
    fn set_action(&mut self, action: &str) -> Result<()>;
    fn timing(&self) -> Option<&Rc<Timing>>;
    fn set_frame(&mut self, frame: usize) -> FrameChange;
}

pub(crate) fn playable(entity: &Entity) -> Option<&dyn Playable> {
    let doll = || entity.kind::<Doll>().map(|doll| doll as &dyn Playable);
    entity.kind::<AnimatedSprite>().map(|sprite| sprite as &dyn Playable).or_else(doll)
}

pub(crate) fn playable_mut(entity: &mut Entity) -> Option<&mut dyn Playable> {
    if entity.kind::<Doll>().is_some() {
        return entity.kind_mut::<Doll>().map(|doll| doll as _);
    }
    entity.kind_mut::<AnimatedSprite>().map(|sprite| sprite as _)
}

/// The kind that shows a sheet's clips. Start one with [`Context::play`](crate::game::Context::play).
///
/// A direction that has no clip of its own borrows the mirrored one, or else the nearest.
///
/// ```
/// # use proscenium::prelude::*;
/// fn add_bat(cx: &mut Context) -> Result<EntityId> {
///     let sheet: SpriteSheet = cx.load("bat.json")?;
///     let bat = cx.add(Entity::new(AnimatedSprite::new(sheet)));
///     cx.play(bat, "fly")?;
///     cx.kind_mut::<AnimatedSprite>(bat)?.face(Direction::West);
///     Ok(bat)
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AnimatedSprite {
    /// How it combines with what is behind it.
    pub blend: Blend,
    sheet: SpriteSheet,
    direction: Direction,
    action: Option<String>,
    /// The sheet's clip for the action and direction, and whether it is mirrored.
    chosen: Option<(usize, bool)>,
    frame: usize,
}

impl AnimatedSprite {
    /// Shows the sheet's first frame, facing south.
    pub fn new(sheet: SpriteSheet) -> Self {
        Self {
            blend: Blend::Normal,
            sheet,
            direction: Direction::South,
            action: None,
            chosen: None,
            frame: 0,
        }
    }

    /// The clip that it shows, without any direction.
    pub fn action(&self) -> Option<&str> {
        self.action.as_deref()
    }

    /// Shows the first frame of a clip, without playing it.
    pub fn set_action(&mut self, action: &str) -> Result<()> {
        let Some(chosen) = self.choose(action) else {
            let names: Vec<_> = self.sheet.clips().map(|(name, _)| name).take(20).collect();
            return Err(invalid!(
                "the sheet has no clip `{action}`; it has [{}]",
                names.join(", ")
            )
            .suggesting(action, self.sheet.clips().map(|(name, _)| name)));
        };
        self.action = Some(action.into());
        self.chosen = Some(chosen);
        self.frame = 0;
        Ok(())
    }

    /// The way that it faces.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Turns it. A playing clip goes on from the same moment.
    pub fn face(&mut self, direction: Direction) {
        if std::mem::replace(&mut self.direction, direction) != direction {
            self.chosen = self.action.as_deref().and_then(|action| self.choose(action));
        }
    }

    /// The frame that it shows: of its clip, or of the sheet while it has none.
    #[inline]
    pub fn frame(&self) -> usize {
        let count = self.clip().map_or(self.sheet.frames().len().max(1), |clip| clip.frames.len());
        if self.frame < count { self.frame } else { self.frame % count }
    }

    /// Shows a frame. Numbers past the end wrap round.
    pub fn set_frame(&mut self, frame: usize) {
        self.frame = frame;
    }

    /// The same sprite with its sheet as that is now, if the file has changed.
    #[cfg(feature = "tools")]
    pub(crate) fn renewed(&self, renewal: &Renewal) -> Result<Option<Self>> {
        let Some(sheet) = self.sheet.renewed(renewal)? else { return Ok(None) };
        let mut new = Self { sheet, ..self.clone() };
        self.action.iter().try_for_each(|action| new.set_action(action))?;
        Ok(Some(Self { frame: self.frame, ..new }))
    }

    fn choose(&self, action: &str) -> Option<(usize, bool)> {
        let names = self.sheet.clips().map(|(name, _)| name);
        let find =
            |way| names.clone().position(|name| Direction::split_off(name) == (action, Some(way)));
        names.clone().position(|name| name == action).map(|index| (index, false)).or_else(|| {
            let (drawn, mirrored) = self.direction.stand_in(|way| find(way).is_some())?;
            Some((find(drawn)?, mirrored))
        })
    }

    #[inline]
    fn clip(&self) -> Option<&Clip> {
        self.sheet.clip_at(self.chosen?.0)
    }

    #[inline]
    fn sprite(&self) -> Option<&Sprite> {
        let frame = self.frame();
        self.sheet.frames().get(self.clip().map_or(frame, |clip| clip.frames[frame]))
    }

    /// The sprite to draw, and the mirroring to draw it with.
    #[inline]
    fn picture(&self) -> Option<(&Sprite, Affine2)> {
        let sprite = self.sprite()?;
        if self.chosen.is_none_or(|(_, mirrored)| !mirrored) {
            return Some((sprite, Affine2::IDENTITY));
        }
        // It turns about its pivot, or in place if it has none.
        let bounds = sprite.bounds();
        let shift = if bounds.min.x == 0.0 { bounds.max.x } else { 0.0 };
        Some((
            sprite,
            Affine2::from_scale_angle_translation(vec2(-1.0, 1.0), 0.0, vec2(shift, 0.0)),
        ))
    }
}

impl Kind for AnimatedSprite {
    fn bounds(&self) -> Rect {
        self.picture().map_or(Rect::ZERO, |(sprite, mirror)| sprite.bounds().transformed(mirror))
    }

    fn draw(&self, painter: &mut Painter) {
        if let Some((sprite, mirror)) = self.picture() {
            sprite.draw_blended(&mut painter.transformed(mirror), self.blend);
        }
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

impl Playable for AnimatedSprite {
    fn action(&self) -> Option<&str> {
        self.action()
    }

    fn set_action(&mut self, action: &str) -> Result<()> {
        self.set_action(action)
    }

    #[inline]
    fn timing(&self) -> Option<&Rc<Timing>> {
        self.clip().map(|clip| &clip.timing)
    }

    #[inline]
    fn set_frame(&mut self, frame: usize) -> FrameChange {
        let old_bounds = self.sprite().map(Sprite::bounds);
        self.frame = frame;
        let count = self.clip().map_or(usize::MAX, |clip| clip.frames.len());
        let has_new_bounds = self.sprite().map(Sprite::bounds) != old_bounds;
        FrameChange { index: self.frame(), count, has_new_bounds }
    }
}
