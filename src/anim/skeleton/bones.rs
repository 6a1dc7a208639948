//! Places bones from their parents, and bends them towards their targets.

use std::f32::consts::{PI, TAU};

use glam::Mat2;

use super::armature::{Bone, IkSetting};
use super::keyed::Keyed;
use super::{Skeleton, entry};
use crate::geom::{Affine2, Vec2};

/// A bone or a picture, from its parent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    pub position: Vec2,
    pub rotation: f32,
    /// How much further its y axis is turned than its x axis.
    pub skew: f32,
    pub scale: Vec2,
}

impl Transform {
    #[inline]
    pub fn matrix(&self) -> Affine2 {
        let along = Vec2::from_angle(self.rotation);
        let across =
            if self.skew == 0.0 { along } else { Vec2::from_angle(self.rotation + self.skew) };
        Affine2::from_cols(along * self.scale.x, across.perp() * self.scale.y, self.position)
    }
}

/// The same turn, by the shorter way round.
pub(super) fn shortest(angle: f32) -> f32 {
    angle - (angle / TAU).round_ties_even() * TAU
}

impl Skeleton {
    pub(super) fn place_bones(&self, keyed: &Keyed, placed: &mut Vec<Affine2>) {
        let data = self.data();
        placed.resize(data.bones.len(), Affine2::IDENTITY);
        let passes = if self.playing.first().is_some_and(|it| it.is_stopped) { 2 } else { 1 };
        let place = |index: usize, placed: &[Affine2]| {
            let bone = &data.bones[index];
            let mut own = match bone.parent {
                Some(parent) => {
                    inherit(bone, keyed.bones[index], placed[parent], keyed.bones[parent].scale)
                }
                None => keyed.bones[index].matrix(),
            };
            own.translation = entry(&self.pins, index).copied().unwrap_or(own.translation);
            own
        };
        for &index in &data.order {
            let bone = &data.bones[index];
            if !bone.ends_chain {
                placed[index] = place(index, placed);
            }
            if let Some((ik, setting)) = bone.ik.map(|ik| (&data.iks[ik], keyed.iks[ik])) {
                let target = placed[ik.target].translation;
                match ik.second {
                    None => point_at(&mut placed[index], target, setting.weight),
                    Some(second) => {
                        let is_mirrored =
                            bone.parent.is_some_and(|it| placed[it].matrix2.determinant() < 0.0);
                        let setting = IkSetting {
                            bends_clockwise: setting.bends_clockwise != is_mirrored,
                            ..setting
                        };
                        let length = data.bones[second].length;
                        for _ in 0..passes {
                            let chain = [placed[index], place(second, placed)];
                            [placed[index], placed[second]] = reach(chain, length, target, setting);
                        }
                    }
                }
            }
            if let Some(&target) = entry(&self.aims, index) {
                point_at(&mut placed[index], target, 1.0);
            }
        }
    }
}

#[inline]
fn inherit(bone: &Bone, mut own: Transform, parent: Affine2, parent_scale: Vec2) -> Affine2 {
    let inherits = bone.inherits;
    let mut placed = match (inherits.scale, inherits.rotation) {
        (true, true) => parent * own.matrix(),
        (true, false) => {
            own.rotation -= (parent.x_axis * parent_scale.x.signum()).to_angle();
            parent * own.matrix()
        }
        (false, true) if parent.matrix2.determinant() < 0.0 => {
            own.rotation = parent.x_axis.to_angle() - own.rotation;
            own.skew += if inherits.reflection { PI } else { 0.0 };
            own.matrix()
        }
        (false, true) => {
            Transform { rotation: parent.x_axis.to_angle() + own.rotation, ..own }.matrix()
        }
        (false, false) => own.matrix(),
    };
    placed.translation =
        if inherits.translation { parent.transform_point2(own.position) } else { own.position };
    placed
}

fn turn(bone: &mut Affine2, angle: f32) {
    bone.matrix2 = Mat2::from_angle(angle) * bone.matrix2;
}

fn angle_between(from: Vec2, to: Vec2) -> f32 {
    from.perp_dot(to).atan2(from.dot(to))
}

fn point_at(bone: &mut Affine2, target: Vec2, weight: f32) {
    turn(bone, angle_between(bone.x_axis, target - bone.translation) * weight);
}

/// Bends two bones so that the lower one's tip comes as near to a target as it can.
fn reach(
    [mut upper, mut lower]: [Affine2; 2],
    length: f32,
    target: Vec2,
    setting: IkSetting,
) -> [Affine2; 2] {
    let (to_joint, to_target) = (lower.translation - upper.translation, target - upper.translation);
    let [near, far, whole] = [to_joint, lower.x_axis * length, to_target].map(Vec2::length);
    // By the law of cosines. Where the target is out of reach, the bones lie in a line.
    let cosine = (near * near + whole * whole - far * far) / (2.0 * near * whole);
    let opening = if cosine.is_nan() { 0.0 } else { cosine.clamp(-1.0, 1.0).acos() };
    let opening = if setting.bends_clockwise { -opening } else { opening };
    let swing = shortest(angle_between(to_joint, to_target) + opening);

    turn(&mut upper, swing * setting.weight);
    lower.translation =
        upper.translation + Vec2::from_angle(swing * setting.weight).rotate(to_joint);
    let bend = shortest(angle_between(lower.x_axis, target - lower.translation) - swing);
    turn(&mut lower, (swing + bend) * setting.weight);
    [upper, lower]
}
