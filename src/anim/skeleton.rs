//! Characters made of bones, whose slots change picture, colour and order as they move.

mod animation;
mod armature;
mod bones;
mod dragonbones;
mod keyed;
mod pose;

use std::cell::{Ref, RefCell};

pub(crate) use self::animation::Animation;
pub use self::armature::Armature;
use self::armature::{Data, Display, Picture};
use self::pose::{Pose, Shown};
#[cfg(feature = "tools")]
use crate::assets::Renewal;
use crate::color::Color;
use crate::error::Result;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::Painter;
use crate::scene::mesh::triangle_contains;
use crate::scene::{Kind, Sprite};
use crate::time::Duration;

/// How many animations may be fading into each other on one track.
const MAX_FADING: usize = 8;

/// The kind for skeletal animation: it draws an [`Armature`] in a pose. Start an animation with
/// [`Context::play`](crate::game::Context::play), or over another with
/// [`play_on`](crate::game::Context::play_on).
///
/// It is a single entity, so it sorts as one. To turn it round, make its entity's `scale.x` negative.
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::anim::{Armature, Skeleton};
/// fn add_knight(cx: &mut Context) -> Result<EntityId> {
///     let armature: Armature = cx.load("knight_ske.json")?;
///     let knight = cx.add(Entity::new(Skeleton::new(armature)));
///     cx.play(knight, "walk")?;
///     cx.play_on(knight, 1, "attack")?; // on track 1, over the walk
///     Ok(knight)
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Skeleton {
    /// How long one animation takes to fade into the next, unless its file gives it a time of its own.
    pub fade: Duration,
    armature: Armature,
    skin: usize,
    /// By track, and within one the oldest first.
    playing: Vec<Playing>,
    /// By slot. `None` is one that has been emptied.
    worn: Vec<(usize, Option<Display>)>,
    /// By bone.
    aims: Vec<(usize, Vec2)>,
    pins: Vec<(usize, Vec2)>,
    /// Worked out when it is first asked for after a change.
    pose: RefCell<Pose>,
}

#[derive(Clone, Copy, Debug)]
struct Playing {
    track: usize,
    /// `None` lets the tracks below show.
    animation: Option<usize>,
    time: Duration,
    /// How long it takes to replace those before it.
    fade: Duration,
    /// See [`Skeleton::show_as_stopped`].
    is_stopped: bool,
}

/// A slot of a skeleton as it is drawn now. See [`Skeleton::slots`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PosedSlot<'a> {
    /// Its name.
    pub name: &'a str,
    /// What its picture is multiplied by.
    pub color: Color,
    /// The corners of its image, or the vertices of its mesh. A nested skeleton has none.
    pub points: Vec<Vec2>,
}

impl Skeleton {
    /// In its pose of rest, with a [`fade`](Self::fade) of 0.15 seconds.
    pub fn new(armature: Armature) -> Self {
        let (playing, worn, aims, pins, pose) = Default::default();
        Self {
            fade: Duration::from_millis(150),
            armature,
            skin: 0,
            playing,
            worn,
            aims,
            pins,
            pose,
        }
    }

    /// Its bones, slots and animations.
    pub fn armature(&self) -> &Armature {
        &self.armature
    }

    /// The animation that a track last began.
    pub fn action(&self, track: usize) -> Option<&str> {
        self.animation_on(track).map(|animation| animation.name.as_str())
    }

    /// Shows one moment of an animation alone, without playing it.
    pub fn show(&mut self, animation: &str, time: Duration) -> Result<()> {
        let animation = Some(self.armature.animation(animation)?);
        self.playing =
            vec![Playing { track: 0, animation, time, fade: Duration::ZERO, is_stopped: false }];
        self.touch();
        Ok(())
    }

    /// As [`show`](Self::show), but as DragonBones' player poses a rig that is stopped at a moment
    /// and was never played. That applies no keys of pictures or of order, deforms only the first of
    /// several meshes of one name, and bends a chain twice, which shows at a partial weight. It is
    /// only for comparing the two.
    #[doc(hidden)]
    pub fn show_as_stopped(&mut self, animation: &str, time: Duration) -> Result<()> {
        self.show(animation, time)?;
        self.playing[0].is_stopped = true;
        Ok(())
    }

    /// Dresses every slot from one of the file's skins, as far as that has pictures for it.
    pub fn set_skin(&mut self, skin: &str) -> Result<()> {
        self.skin = self.armature.skin(skin)?;
        self.touch();
        Ok(())
    }

    /// Makes a slot show one of the pictures that the file has for it, whatever the animation says.
    pub fn wear(&mut self, slot: &str, picture: &str) -> Result<()> {
        let display = self.armature.display(self.armature.slot(slot)?, picture)?.clone();
        self.dress(slot, Some(Some(display)))
    }

    /// Makes a slot show any sprite, with that one's origin on the slot's bone and its x axis along it.
    pub fn wear_sprite(&mut self, slot: &str, sprite: impl Into<Sprite>) -> Result<()> {
        let picture = Picture::Sprite(sprite.into());
        self.dress(
            slot,
            Some(Some(Display { name: String::new(), transform: Affine2::IDENTITY, picture })),
        )
    }

    /// Empties a slot.
    pub fn take_off(&mut self, slot: &str) -> Result<()> {
        self.dress(slot, Some(None))
    }

    /// Leaves a slot to the skin and the animation again.
    pub fn reset_slot(&mut self, slot: &str) -> Result<()> {
        self.dress(slot, None)
    }

    fn dress(&mut self, slot: &str, worn: Option<Option<Display>>) -> Result<()> {
        set_entry(&mut self.worn, self.armature.slot(slot)?, worn);
        self.touch();
        Ok(())
    }

    /// Keeps a bone pointing at a point of the skeleton's own coordinates, or with `None` lets it go.
    pub fn aim(&mut self, bone: &str, point: Option<Vec2>) -> Result<()> {
        set_entry(&mut self.aims, self.armature.bone(bone)?, point.filter(|it| it.is_finite()));
        self.touch();
        Ok(())
    }

    /// Keeps a bone at a point, such as the target of a leg's IK, or with `None` lets it go.
    pub fn pin(&mut self, bone: &str, point: Option<Vec2>) -> Result<()> {
        set_entry(&mut self.pins, self.armature.bone(bone)?, point.filter(|it| it.is_finite()));
        self.touch();
        Ok(())
    }

    /// From a bone's coordinates to the skeleton's, as it stands now.
    pub fn bone(&self, name: &str) -> Result<Affine2> {
        Ok(self.pose().bones[self.armature.bone(name)?])
    }

    /// The slots that show something, back to front.
    pub fn slots(&self) -> Vec<PosedSlot<'_>> {
        let pose = self.pose();
        let describe = |(slot, color, shown): (usize, Color, Shown)| {
            let points = match shown {
                Shown::Sprite(sprite, transform) => corners(sprite, transform).into(),
                Shown::Mesh(_, vertices) => vertices.iter().map(|vertex| vertex.position).collect(),
                Shown::Nested(..) => Vec::new(),
            };
            PosedSlot { name: &self.data().slots[slot].name, color, points }
        };
        self.shown(&pose).map(describe).collect()
    }

    pub(crate) fn animation_on(&self, track: usize) -> Option<&Animation> {
        let newest = self.playing.iter().rfind(|playing| playing.track == track)?;
        self.data().animations.get(newest.animation?)
    }

    /// Starts an animation on a track, or with `None` to fade it out. Returns how long the fade takes.
    pub(crate) fn begin(&mut self, track: usize, animation: Option<&str>) -> Result<Duration> {
        let animation = animation.map(|name| self.armature.animation(name)).transpose()?;
        let own =
            animation.map(|index| self.data().animations[index].fade).filter(|it| !it.is_zero());
        let first = self.playing.partition_point(|playing| playing.track < track);
        let end = self.playing.partition_point(|playing| playing.track <= track);
        // The very first animation has only the pose of rest to fade from.
        let is_first = self.playing.is_empty();
        let fade = if is_first { Duration::ZERO } else { own.unwrap_or(self.fade) };
        self.playing.insert(
            end,
            Playing { track, animation, time: Duration::ZERO, fade, is_stopped: false },
        );
        self.playing.drain(first..first.max((end + 1).saturating_sub(MAX_FADING)));
        self.advance(track, Duration::ZERO);
        Ok(fade)
    }

    pub(crate) fn fade_left(&self, track: usize) -> Duration {
        let newest = self.playing.iter().rfind(|playing| playing.track == track);
        newest.map_or(Duration::ZERO, |playing| playing.fade.saturating_sub(playing.time))
    }

    pub(crate) fn advance(&mut self, track: usize, dt: Duration) {
        let (mut first, mut last_whole) = (None, None);
        for (index, playing) in
            self.playing.iter_mut().enumerate().filter(|(_, it)| it.track == track)
        {
            playing.time = playing.time.saturating_add(dt);
            first.get_or_insert(index);
            if playing.time >= playing.fade {
                last_whole = Some(index + usize::from(playing.animation.is_none()));
            }
        }
        if let Some((first, last_whole)) = first.zip(last_whole) {
            self.playing.drain(first..last_whole);
        }
        self.touch();
    }

    /// The same skeleton with its armature as that is now, if the file has changed.
    #[cfg(feature = "tools")]
    pub(crate) fn renewed(&self, renewal: &Renewal) -> Result<Option<Self>> {
        let Some(armature) = self.armature.renewed(renewal)? else { return Ok(None) };
        let (old, mut new) = (self.data(), Self { fade: self.fade, ..Self::new(armature) });
        new.set_skin(&old.skins[self.skin].name)?;
        for playing in &self.playing {
            let animation =
                playing.animation.map(|it| new.armature.animation(&old.animations[it].name));
            new.playing.push(Playing { animation: animation.transpose()?, ..*playing });
        }
        for (slot, worn) in &self.worn {
            match worn.as_ref().filter(|display| !display.name.is_empty()) {
                Some(display) => new.wear(&old.slots[*slot].name, &display.name)?,
                None => new.dress(&old.slots[*slot].name, Some(worn.clone()))?,
            }
        }
        self.aims.iter().try_for_each(|&(bone, at)| new.aim(&old.bones[bone].name, Some(at)))?;
        self.pins.iter().try_for_each(|&(bone, at)| new.pin(&old.bones[bone].name, Some(at)))?;
        Ok(Some(new))
    }

    fn data(&self) -> &Data {
        self.armature.data()
    }

    fn touch(&mut self) {
        self.pose.get_mut().is_current = false;
    }

    fn pose(&self) -> Ref<'_, Pose> {
        if !self.pose.borrow().is_current {
            self.work_out(&mut self.pose.borrow_mut());
        }
        self.pose.borrow()
    }
}

fn set_entry<T>(entries: &mut Vec<(usize, T)>, key: usize, value: Option<T>) {
    entries.retain(|(known, _)| *known != key);
    entries.extend(value.map(|value| (key, value)));
}

fn entry<T>(entries: &[(usize, T)], key: usize) -> Option<&T> {
    entries.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
}

fn corners(sprite: &Sprite, transform: Affine2) -> [Vec2; 4] {
    let Rect { min, max } = sprite.picture();
    [min, min.with_x(max.x), max, min.with_y(max.y)].map(|at| transform.transform_point2(at))
}

impl Kind for Skeleton {
    fn bounds(&self) -> Rect {
        self.pose().bounds
    }

    fn draw(&self, painter: &mut Painter) {
        let pose = self.pose();
        for (slot, color, shown) in self.shown(&pose).filter(|(_, color, _)| color.a > 0.0) {
            let blend = self.data().slots[slot].blend;
            let mut painter = painter.tinted(color);
            match shown {
                Shown::Sprite(sprite, transform) => {
                    sprite.draw_blended(&mut painter.transformed(transform), blend)
                }
                Shown::Mesh(mesh, vertices) => {
                    painter.blended(blend).mesh(Some(&mesh.image), vertices, &mesh.triangles)
                }
                Shown::Nested(nested, transform) => {
                    nested.draw(&mut painter.transformed(transform))
                }
            }
        }
    }

    fn contains(&self, point: Vec2) -> bool {
        let within = |transform: Affine2| transform.inverse().transform_point2(point);
        self.shown(&self.pose()).any(|(.., shown)| match shown {
            Shown::Sprite(sprite, transform) => sprite.picture().contains(within(transform)),
            Shown::Mesh(mesh, vertices) => mesh.triangles.iter().any(|triangle| {
                triangle_contains(triangle.map(|index| vertices[index as usize].position), point)
            }),
            Shown::Nested(nested, transform) => nested.contains(within(transform)),
        })
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
