//! Bones, their constraints, and slots.

use super::schema::{ArmatureSource, ColorSource, IkSource, unless_off};
use super::{Import, Names};
use crate::anim::skeleton::armature::{Bone, Data, Ik, IkSetting, Inherits, Slot};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::paint::Blend;

impl Import<'_> {
    pub(super) fn add_bones(&mut self, source: &ArmatureSource, data: &mut Data) -> Result<()> {
        let names = Names::of(source.bone.iter().map(|bone| &bone.name));
        for bone in &source.bone {
            if bone.kind.as_ref().is_some_and(|kind| kind != "bone") {
                self.warn(format_args!("the surface `{}`, which is taken for a bone", bone.name));
            }
            let parent = bone.parent.as_ref().filter(|parent| !parent.is_empty());
            data.bones.push(Bone {
                name: bone.name.clone(),
                parent: parent.map(|parent| names.require("bone", parent)).transpose()?,
                rest: bone.transform.into(),
                length: bone.length,
                inherits: Inherits {
                    translation: unless_off(bone.inherit_translation),
                    rotation: unless_off(bone.inherit_rotation),
                    scale: unless_off(bone.inherit_scale),
                    reflection: unless_off(bone.inherit_reflection),
                },
                ik: None,
                ends_chain: false,
            });
        }
        source.ik.iter().try_for_each(|ik| self.add_ik(ik, &names, data))?;
        if !source.path.is_empty() {
            self.warn("path constraints");
        }
        data.order = order_of(data)?;
        Ok(())
    }

    fn add_ik(&mut self, source: &IkSource, names: &Names, data: &mut Data) -> Result<()> {
        let (bone, target) =
            (names.require("bone", &source.bone)?, names.require("bone", &source.target)?);
        let upper = data.bones[bone].parent.filter(|_| source.chain > 0);
        let (first, second) = (upper.unwrap_or(bone), upper.map(|_| bone));
        let is_taken =
            |&index: &usize| data.bones[index].ik.is_some() || data.bones[index].ends_chain;
        if [first, bone].iter().any(is_taken) {
            self.warn(format_args!("the IK `{}`, whose bones already have one", source.name));
            return Ok(());
        }
        data.bones[first].ik = Some(data.iks.len());
        data.bones[bone].ends_chain = second.is_some();
        let rest = IkSetting {
            weight: source.weight.unwrap_or(1.0),
            bends_clockwise: unless_off(source.bend_positive),
        };
        data.iks.push(Ik { name: source.name.clone(), second, target, rest });
        Ok(())
    }

    pub(super) fn add_slots(&mut self, source: &ArmatureSource, data: &mut Data) -> Result<()> {
        let bones = Names::of(source.bone.iter().map(|bone| &bone.name));
        for slot in &source.slot {
            let blend = match slot.blend_mode.as_deref().map(str::to_ascii_lowercase).as_deref() {
                None | Some("normal") => Blend::Normal,
                Some("add") => Blend::Add,
                Some("multiply") => Blend::Multiply,
                Some("screen") => Blend::Screen,
                Some(other) => {
                    self.warn(format_args!("the blend mode `{other}`"));
                    Blend::Normal
                }
            };
            data.slots.push(Slot {
                name: slot.name.clone(),
                bone: bones.require("bone", &slot.parent)?,
                display: slot.display_index.try_into().ok(),
                color: self.color(slot.color),
                blend,
            });
        }
        Ok(())
    }

    pub(super) fn color(&mut self, color: ColorSource) -> Color {
        if color.has_offset() {
            self.warn("colour offsets");
        }
        color.multiplier()
    }
}

fn order_of(data: &Data) -> Result<Vec<usize>> {
    let mut is_placed = vec![false; data.bones.len()];
    let mut order = Vec::new();
    while let Some(first_left) = is_placed.iter().position(|is_placed| !is_placed) {
        let before = order.len();
        for (index, bone) in data.bones.iter().enumerate() {
            let mut needs = bone.parent.into_iter().chain(bone.ik.map(|ik| data.iks[ik].target));
            if !is_placed[index] && needs.all(|other| is_placed[other]) {
                is_placed[index] = true;
                order.push(index);
            }
        }
        if order.len() == before {
            let name = &data.bones[first_left].name;
            return Err(invalid!(
                "the parents and IK targets of the bone `{name}` go round in a ring"
            ));
        }
    }
    Ok(order)
}
