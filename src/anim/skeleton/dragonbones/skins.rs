//! What each slot can show: images, meshes and other armatures.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::atlas::Texture;
use super::schema::{ArmatureSource, DisplaySource};
use super::{Import, Names};
use crate::anim::skeleton::armature::{BoundMesh, Data, Display, Picture, Skin, Weight};
use crate::anim::skeleton::bones::Transform;
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Rect, Vec2, vec2};
use crate::ordered;
use crate::scene::Sprite;

pub(super) const DEFAULT_SKIN: &str = "default";

/// The meshes that have a shape of their own, by slot and name. Each has its place among the deforms.
type Shapes<'a> = FxHashMap<(&'a str, &'a str), (&'a DisplaySource, usize)>;

impl Import<'_> {
    pub(super) fn add_skins(&mut self, source: &ArmatureSource, data: &mut Data) -> Result<()> {
        let slots = Names::of(source.slot.iter().map(|slot| &slot.name));
        let mut skins: Vec<_> = source.skin.iter().collect();
        ordered::sort_by_key(&mut skins, |skin| !matches!(skin.name.as_str(), "" | DEFAULT_SKIN));
        let mut shapes = Shapes::default();
        for skin in skins {
            self.spend(data.slots.len())?;
            let mut displays = vec![Vec::new(); data.slots.len()];
            for slot in &skin.slot {
                let Some(index) = slots.get(&slot.name) else { continue };
                for display in slot.display.iter().flatten().filter(|it| !it.uvs.is_empty()) {
                    shapes
                        .insert((&slot.name, &display.name), (display, data.deform_lengths.len()));
                    data.deform_lengths.push(0);
                }
                for display in &slot.display {
                    let Some(display) = display else {
                        displays[index].push(None);
                        continue;
                    };
                    let shape =
                        shapes.get(&(&slot.name, display.share.as_ref().unwrap_or(&display.name)));
                    let made = self.display(display, shape.copied(), data);
                    displays[index]
                        .push(made.map_err(|cause| invalid!("`{}`: {cause}", display.name))?);
                }
            }
            let name = if skin.name.is_empty() { DEFAULT_SKIN } else { &skin.name };
            data.skins.push(Skin { name: name.into(), displays });
        }
        if data.skins.is_empty() {
            data.skins.push(Skin {
                name: DEFAULT_SKIN.into(),
                displays: vec![Vec::new(); data.slots.len()],
            });
        }
        Ok(())
    }

    fn display(
        &mut self,
        source: &DisplaySource,
        shape: Option<(&DisplaySource, usize)>,
        data: &mut Data,
    ) -> Result<Option<Display>> {
        let path = if source.path.is_empty() { &source.name } else { &source.path };
        let mut transform = Transform::from(source.transform).matrix();
        self.spend(
            shape.map_or(0, |(it, _)| it.uvs.len() + it.weights.len() + it.triangles.len()),
        )?;
        let picture = match (source.kind.as_deref().unwrap_or("image"), self.atlas.0.get(path)) {
            ("armature", _) => {
                let action = source.actions.iter().find_map(|action| action.goto_and_play.clone());
                Picture::Nested(self.armatures.require("armature", path)?, action)
            }
            ("image", Some(texture)) => {
                transform *= Affine2::from_scale(Vec2::splat(texture.scale));
                let origin = source.pivot.map_or(Vec2::splat(0.5), Vec2::from) * texture.whole;
                let [bounds, kept] =
                    [Rect::from_size(texture.whole), texture.kept].map(|it| it.translated(-origin));
                Picture::Sprite(Sprite::packed(
                    texture.image.clone(),
                    texture.is_turned,
                    bounds,
                    kept,
                ))
            }
            ("mesh", Some(texture)) => {
                let (shape, deform) = shape.ok_or_else(|| invalid!("the mesh has no vertices"))?;
                let mesh = mesh_of(shape, texture, deform, data.bones.len())?;
                data.deform_lengths[deform] = mesh.points.len() + mesh.weights.len();
                Picture::Mesh(Rc::new(mesh))
            }
            ("image" | "mesh", None) => {
                self.warnings.insert(format!("the atlas has no picture `{path}`"));
                return Ok(None);
            }
            (other, _) => {
                self.warn(format_args!("displays of the type `{other}`"));
                return Ok(None);
            }
        };
        Ok(Some(Display { name: source.name.clone(), transform, picture }))
    }
}

pub(super) fn pairs(numbers: &[f32]) -> Vec<Vec2> {
    numbers.as_chunks().0.iter().map(|&pair| Vec2::from_array(pair)).collect()
}

fn mesh_of(
    source: &DisplaySource,
    texture: &Texture,
    deform: usize,
    bones: usize,
) -> Result<BoundMesh> {
    let (mut points, mut uvs) = (pairs(&source.vertices), pairs(&source.uvs));
    if points.len() != uvs.len()
        || source.triangles.iter().any(|&index| index as usize >= uvs.len())
    {
        return Err(invalid!("its vertices, uvs and triangles do not agree"));
    }
    if texture.is_turned {
        uvs.iter_mut().for_each(|uv| *uv = vec2(1.0 - uv.y, uv.x));
    }
    let mut weights = Vec::new();
    if !source.weights.is_empty() {
        weights = weights_of(source, &std::mem::take(&mut points), bones)
            .ok_or_else(|| invalid!("its weights are damaged"))?;
    }
    let triangles = source.triangles.as_chunks().0.to_vec();
    Ok(BoundMesh { image: texture.image.clone(), uvs, triangles, points, weights, deform })
}

fn weights_of(source: &DisplaySource, points: &[Vec2], bones: usize) -> Option<Vec<Weight>> {
    let mesh = source.slot_pose.map_or(Affine2::IDENTITY, |pose| Affine2::from_cols_array(&pose));
    let poses = source.bone_pose.as_chunks::<7>().0.iter();
    let to_bones: FxHashMap<usize, Affine2> = poses
        .map(|[bone, pose @ ..]| (*bone as usize, Affine2::from_cols_array(pose).inverse() * mesh))
        .collect();
    let (mut numbers, mut weights) = (source.weights.iter().copied(), Vec::new());
    for (vertex, &point) in points.iter().enumerate() {
        for _ in 0..numbers.next()? as usize {
            let (bone, share) = (numbers.next()? as usize, numbers.next()?);
            let to_bone = to_bones.get(&bone).filter(|_| bone < bones)?;
            weights.push(Weight {
                vertex,
                bone,
                share,
                point: to_bone.transform_point2(point),
                to_bone: to_bone.matrix2,
            });
        }
    }
    Some(weights)
}
