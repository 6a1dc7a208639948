//! Works out where all of a skeleton is: its tracks, then its bones, then its pictures.

use super::armature::{BoundMesh, Display, Picture};
use super::keyed::Keyed;
use super::{Playing, Skeleton, entry};
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::Vertex;
use crate::scene::{Kind, Sprite};
use crate::time::Duration;

#[derive(Clone, Debug, Default)]
pub(super) struct Pose {
    pub is_current: bool,
    keyed: Keyed,
    pub bones: Vec<Affine2>,
    /// Those of each mesh and nested skeleton that is shown, back to front.
    vertices: Vec<Vertex>,
    nested: Vec<Skeleton>,
    pub bounds: Rect,
}

pub(super) enum Shown<'a> {
    Sprite(&'a Sprite, Affine2),
    Mesh(&'a BoundMesh, &'a [Vertex]),
    Nested(&'a Skeleton, Affine2),
}

impl Skeleton {
    pub(super) fn work_out(&self, pose: &mut Pose) {
        let Pose { keyed, bones, vertices, nested, .. } = pose;
        keyed.reset(self.data());
        for track in self.playing.chunk_by(|a, b| a.track == b.track) {
            self.apply_track(track, keyed);
        }
        self.place_bones(keyed, bones);
        vertices.clear();
        nested.clear();
        for (slot, display) in self.displays(keyed) {
            match &display.picture {
                Picture::Sprite(_) => {}
                Picture::Mesh(mesh) => {
                    let transform = bones[self.data().slots[slot].bone] * display.transform;
                    add_vertices(mesh, &keyed.deforms[mesh.deform], transform, bones, vertices);
                }
                Picture::Nested(index, action) => {
                    let state = &keyed.slots[slot];
                    let time = state.shown_for.or(self.playing.first().map(|playing| playing.time));
                    nested.push(self.nested(
                        *index,
                        state.action.as_deref().or(action.as_deref()),
                        time,
                    ));
                }
            }
        }
        let boxes = self.shown(pose).map(|(.., shown)| match shown {
            Shown::Sprite(sprite, transform) => sprite.picture().transformed(transform),
            Shown::Mesh(_, vertices) => Rect::around(vertices.iter().map(|vertex| vertex.position)),
            Shown::Nested(nested, transform) => nested.bounds().transformed(transform),
        });
        pose.bounds = boxes.reduce(Rect::union).unwrap_or_default();
        pose.is_current = true;
    }

    fn apply_track(&self, track: &[Playing], keyed: &mut Keyed) {
        let apply = |playing: &Playing, keyed: &mut Keyed| {
            if let Some(animation) = playing.animation {
                keyed.apply(self.data(), &self.data().animations[animation], playing);
            }
        };
        if let [only] = track
            && only.time >= only.fade
        {
            return apply(only, keyed);
        }
        let below = keyed.clone();
        for playing in track {
            let mut alone = below.clone();
            apply(playing, &mut alone);
            let is_whole = playing.time >= playing.fade;
            keyed.blend_in(
                &alone,
                if is_whole { 1.0 } else { playing.time.div_duration_f32(playing.fade) },
            );
        }
    }

    /// A nested skeleton has no state of its own, so it skips and rewinds with the outer one.
    fn nested(&self, index: usize, action: Option<&str>, time: Option<Duration>) -> Self {
        let mut nested = Self::new(self.armature.sibling(index));
        let named = action.and_then(|action| nested.armature.animation(action).ok());
        let animation = named.or(nested.data().default_animation);
        nested.playing.push(Playing {
            track: 0,
            animation,
            time: time.unwrap_or_default(),
            fade: Duration::ZERO,
            is_stopped: false,
        });
        nested
    }

    /// Each slot that shows something, back to front.
    fn displays<'a>(&'a self, keyed: &'a Keyed) -> impl Iterator<Item = (usize, &'a Display)> {
        let skins = &self.data().skins;
        (0..keyed.slots.len()).filter_map(move |place| {
            let slot = keyed.order.as_ref().map_or(place, |order| order[place]);
            // An animation can still hide what is worn.
            let number = keyed.slots[slot].display?;
            let in_skin = |skin: usize| skins[skin].displays[slot].get(number)?.as_ref();
            let display = match entry(&self.worn, slot) {
                Some(worn) => worn.as_ref(),
                None => in_skin(self.skin).or_else(|| in_skin(0)),
            };
            Some((slot, display?))
        })
    }

    pub(super) fn shown<'a>(
        &'a self,
        pose: &'a Pose,
    ) -> impl Iterator<Item = (usize, Color, Shown<'a>)> {
        let (mut vertices, mut nested) = (pose.vertices.as_slice(), pose.nested.iter());
        self.displays(&pose.keyed).filter_map(move |(slot, display)| {
            let transform = pose.bones[self.data().slots[slot].bone] * display.transform;
            let shown = match &display.picture {
                Picture::Sprite(sprite) => Shown::Sprite(sprite, transform),
                Picture::Mesh(mesh) => Shown::Mesh(mesh, vertices.split_off(..mesh.uvs.len())?),
                Picture::Nested(..) => Shown::Nested(nested.next()?, transform),
            };
            Some((slot, pose.keyed.slots[slot].color, shown))
        })
    }
}

fn add_vertices(
    mesh: &BoundMesh,
    deform: &[Vec2],
    transform: Affine2,
    bones: &[Affine2],
    vertices: &mut Vec<Vertex>,
) {
    let first = vertices.len();
    vertices.extend(mesh.uvs.iter().map(|&uv| Vertex::new(Vec2::ZERO, uv)));
    let own = &mut vertices[first..];
    for (vertex, (point, offset)) in own.iter_mut().zip(mesh.points.iter().zip(deform)) {
        vertex.position = transform.transform_point2(point + offset);
    }
    for (weight, offset) in mesh.weights.iter().zip(deform) {
        own[weight.vertex].position +=
            bones[weight.bone].transform_point2(weight.point + offset) * weight.share;
    }
}
