//! What is read of DragonBones' JSON. It leaves out every value that is the usual one.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::anim::skeleton::bones::{Transform, shortest};
use crate::color::Color;
use crate::geom::{JsonPoint, vec2};

/// Older files write a flag as 0 or 1.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
pub(super) enum Flag {
    Word(bool),
    Number(f32),
}

pub(super) fn unless_off(flag: Option<Flag>) -> bool {
    !matches!(flag, Some(Flag::Word(false) | Flag::Number(0.0)))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub version: String,
    pub compatible_version: String,
    pub frame_rate: f32,
    pub armature: Vec<ArmatureSource>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ArmatureSource {
    pub name: String,
    pub frame_rate: f32,
    pub bone: Vec<BoneSource>,
    pub ik: Vec<IkSource>,
    pub path: Vec<IgnoredAny>,
    pub slot: Vec<SlotSource>,
    pub skin: Vec<SkinSource>,
    pub animation: Vec<AnimationSource>,
    pub default_actions: Vec<Action>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct BoneSource {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub name: String,
    pub parent: Option<String>,
    pub length: f32,
    pub transform: TransformSource,
    pub inherit_translation: Option<Flag>,
    pub inherit_rotation: Option<Flag>,
    pub inherit_scale: Option<Flag>,
    pub inherit_reflection: Option<Flag>,
}

/// Angles are in degrees.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TransformSource {
    x: f32,
    y: f32,
    sk_x: f32,
    sk_y: f32,
    rotate: Option<f32>,
    skew: Option<f32>,
    sc_x: Option<f32>,
    sc_y: Option<f32>,
}

impl From<TransformSource> for Transform {
    fn from(source: TransformSource) -> Self {
        let skew = source.skew.unwrap_or(source.sk_x - source.sk_y);
        Self {
            position: vec2(source.x, source.y),
            rotation: shortest(source.rotate.unwrap_or(source.sk_y).to_radians()),
            skew: shortest(skew.to_radians()),
            scale: vec2(source.sc_x.unwrap_or(1.0), source.sc_y.unwrap_or(1.0)),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct IkSource {
    pub name: String,
    pub bone: String,
    pub target: String,
    pub chain: u32,
    pub bend_positive: Option<Flag>,
    pub weight: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SlotSource {
    pub name: String,
    pub parent: String,
    pub display_index: i32,
    pub blend_mode: Option<String>,
    pub color: ColorSource,
}

/// Multipliers in percent, and offsets.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ColorSource {
    r_m: Option<f32>,
    g_m: Option<f32>,
    b_m: Option<f32>,
    a_m: Option<f32>,
    r_o: f32,
    g_o: f32,
    b_o: f32,
    a_o: f32,
}

impl ColorSource {
    pub fn multiplier(self) -> Color {
        let [r, g, b, a] =
            [self.r_m, self.g_m, self.b_m, self.a_m].map(|it| it.unwrap_or(100.0) / 100.0);
        Color { r, g, b, a }
    }

    pub fn has_offset(self) -> bool {
        [self.r_o, self.g_o, self.b_o, self.a_o] != [0.0; 4]
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SkinSource {
    pub name: String,
    pub slot: Vec<SkinSlot>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SkinSlot {
    pub name: String,
    pub display: Vec<Option<DisplaySource>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct DisplaySource {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub name: String,
    pub path: String,
    pub transform: TransformSource,
    pub pivot: Option<JsonPoint>,
    pub actions: Vec<Action>,
    pub vertices: Vec<f32>,
    pub uvs: Vec<f32>,
    pub triangles: Vec<u32>,
    /// For each vertex: how many bones pull it, and then each one's number and share.
    pub weights: Vec<f32>,
    pub slot_pose: Option<[f32; 6]>,
    /// For each bone: its number, and its matrix when the mesh was bound.
    pub bone_pose: Vec<f32>,
    /// The mesh whose shape it takes.
    pub share: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Action {
    pub goto_and_play: Option<String>,
    pub name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct AnimationSource {
    pub name: String,
    /// In frames.
    pub duration: Option<u32>,
    pub play_times: Option<u32>,
    pub fade_in_time: f32,
    pub frame: Vec<Frame>,
    pub z_order: Option<Timeline>,
    pub bone: Vec<Timeline>,
    pub slot: Vec<Timeline>,
    pub ffd: Vec<Timeline>,
    pub ik: Vec<Timeline>,
    pub timeline: Vec<IgnoredAny>,
}

/// Version 5.0 keys all of a bone or a slot in `frame`, and later ones each part by itself.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Timeline {
    pub name: String,
    pub skin: String,
    pub slot: String,
    pub frame: Vec<Frame>,
    pub translate_frame: Vec<Frame>,
    pub rotate_frame: Vec<Frame>,
    pub scale_frame: Vec<Frame>,
    pub display_frame: Vec<Frame>,
    pub color_frame: Vec<Frame>,
}

/// A key of any timeline.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Frame {
    pub duration: Option<u32>,
    pub tween_easing: Option<f32>,
    pub curve: Vec<f32>,
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub rotate: f32,
    pub skew: f32,
    /// Which way the turn to the next key goes, and how many times round.
    #[serde(alias = "tweenRotate")]
    pub clockwise: f32,
    pub transform: TransformSource,
    pub value: Option<Value>,
    pub display_index: i32,
    pub color: ColorSource,
    pub offset: usize,
    pub vertices: Vec<f32>,
    pub z_order: Vec<i32>,
    pub bend_positive: Option<Flag>,
    pub weight: Option<f32>,
    pub event: Option<String>,
    pub sound: Option<String>,
    pub events: Vec<Action>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
pub(super) enum Value {
    Display(i32),
    Color(ColorSource),
}
