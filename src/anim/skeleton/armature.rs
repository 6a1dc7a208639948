//! What all skeletons of one kind share. Every index in it has been checked by its importer.

use std::path::Path;
use std::rc::Rc;

use super::bones::Transform;
use super::{Animation, dragonbones};
#[cfg(feature = "tools")]
use crate::assets::Renewal;
use crate::assets::{Asset, Assets, Handle, Image};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Vec2};
use crate::paint::Blend;
use crate::scene::Sprite;
use crate::time::Duration;

/// The bones, slots and animations that a [`Skeleton`](super::Skeleton) is made from. Cloning is cheap.
///
/// Load one from the `NAME_ske.json` that DragonBones 5 or LoongBones exports, with its
/// `NAME_tex.json` and picture beside it. That gives the file's first armature, and
/// `NAME_ske.json#Other` another.
#[derive(Clone, Debug)]
pub struct Armature {
    file: Handle<Contents>,
    index: usize,
}

#[derive(Debug)]
pub(super) struct Contents {
    /// Never empty.
    pub armatures: Vec<Data>,
    /// The one that the path named.
    pub chosen: usize,
    pub warnings: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct Data {
    pub name: String,
    pub bones: Vec<Bone>,
    /// The bones in an order in which each follows its parent, and its IK's target.
    pub order: Vec<usize>,
    pub iks: Vec<Ik>,
    /// Back to front.
    pub slots: Vec<Slot>,
    /// The first is the default, and has what the others lack.
    pub skins: Vec<Skin>,
    /// How many offsets each mesh's deform has.
    pub deform_lengths: Vec<usize>,
    pub animations: Vec<Animation>,
    /// What it plays while it is nested in another.
    pub default_animation: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Transform,
    pub length: f32,
    pub inherits: Inherits,
    /// The constraint whose chain it begins.
    pub ik: Option<usize>,
    /// It is the second of a chain, and so is placed with its parent.
    pub ends_chain: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Inherits {
    pub translation: bool,
    pub rotation: bool,
    pub scale: bool,
    pub reflection: bool,
}

#[derive(Debug)]
pub(super) struct Ik {
    pub name: String,
    /// The lower bone, in a chain of two.
    pub second: Option<usize>,
    pub target: usize,
    pub rest: IkSetting,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct IkSetting {
    pub weight: f32,
    pub bends_clockwise: bool,
}

#[derive(Debug)]
pub(super) struct Slot {
    pub name: String,
    pub bone: usize,
    pub display: Option<usize>,
    pub color: Color,
    pub blend: Blend,
}

#[derive(Debug)]
pub(super) struct Skin {
    pub name: String,
    /// For each slot, what it can show.
    pub displays: Vec<Vec<Option<Display>>>,
}

#[derive(Clone, Debug)]
pub(super) struct Display {
    pub name: String,
    /// From its slot's bone.
    pub transform: Affine2,
    pub picture: Picture,
}

#[derive(Clone, Debug)]
pub(super) enum Picture {
    Sprite(Sprite),
    Mesh(Rc<BoundMesh>),
    /// Another armature of the file, and an animation for it to play.
    Nested(usize, Option<String>),
}

#[derive(Clone, Debug)]
pub(super) struct BoundMesh {
    pub image: Image,
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
    /// Where each vertex is at rest, unless it has weights.
    pub points: Vec<Vec2>,
    pub weights: Vec<Weight>,
    /// Its place among the deforms, which have an offset for each point or else for each weight.
    pub deform: usize,
}

/// One bone's pull on one vertex.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weight {
    pub vertex: usize,
    pub bone: usize,
    pub share: f32,
    /// Where the vertex is at rest, from that bone.
    pub point: Vec2,
    /// From the mesh's coordinates to that bone's.
    pub to_bone: glam::Mat2,
}

impl Asset for Armature {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let file = assets.cached(path, dragonbones::read)?;
        Ok(Self { index: file.chosen, file })
    }
}

impl Armature {
    /// Its name in the file.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// The names of its bones.
    pub fn bones(&self) -> impl Iterator<Item = &str> {
        self.data().bones.iter().map(|bone| bone.name.as_str())
    }

    /// The name of each animation, and how long it takes to play once.
    pub fn animations(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.data().animations.iter().map(|animation| (animation.name.as_str(), animation.length))
    }

    /// What its file has that is not supported. Each has been logged too.
    pub fn warnings(&self) -> &[String] {
        &self.file.warnings
    }

    pub(super) fn data(&self) -> &Data {
        &self.file.armatures[self.index]
    }

    pub(super) fn sibling(&self, index: usize) -> Self {
        Self { file: self.file.clone(), index }
    }

    pub(super) fn bone(&self, name: &str) -> Result<usize> {
        find("bone", name, self.data().bones.iter().map(|it| &it.name))
    }

    pub(super) fn slot(&self, name: &str) -> Result<usize> {
        find("slot", name, self.data().slots.iter().map(|it| &it.name))
    }

    pub(super) fn skin(&self, name: &str) -> Result<usize> {
        find("skin", name, self.data().skins.iter().map(|it| &it.name))
    }

    pub(super) fn animation(&self, name: &str) -> Result<usize> {
        find("animation", name, self.data().animations.iter().map(|it| &it.name))
    }

    /// From any skin.
    pub(super) fn display(&self, slot: usize, name: &str) -> Result<&Display> {
        let displays: Vec<_> =
            self.data().skins.iter().flat_map(|skin| &skin.displays[slot]).flatten().collect();
        Ok(displays[find("picture", name, displays.iter().map(|it| &it.name))?])
    }

    #[cfg(feature = "tools")]
    pub(super) fn renewed(&self, renewal: &Renewal) -> Result<Option<Self>> {
        renewal.of(&self.file.0, |new: &Self| &new.file.0)
    }
}

/// The very name wins over one in another letter case.
pub(super) fn find<'a>(
    what: &str,
    name: &str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize> {
    let exact = names.clone().position(|known| known == name);
    let found = exact.or_else(|| names.clone().position(|known| known.eq_ignore_ascii_case(name)));
    found.ok_or_else(|| invalid!("there is no {what} `{name}`").suggesting(name, names))
}
