//! All that animations set, and how two settings of it are blended.

use std::rc::Rc;

use super::animation::Between;
use super::armature::{Data, IkSetting};
use super::bones::{Transform, shortest};
use super::{Animation, Playing};
use crate::anim::Lerp;
use crate::color::Color;
use crate::geom::Vec2;
use crate::time::Duration;

#[derive(Clone, Debug, Default)]
pub(super) struct Keyed {
    pub bones: Vec<Transform>,
    pub slots: Vec<SlotState>,
    pub deforms: Vec<Vec<Vec2>>,
    pub iks: Vec<IkSetting>,
    /// The slots from back to front, unless they are in the order of rest.
    pub order: Option<Rc<[usize]>>,
}

#[derive(Clone, Debug)]
pub(super) struct SlotState {
    pub display: Option<usize>,
    pub color: Color,
    /// For a nested armature: how long it has been shown, if a key brought it, and what that key plays.
    pub shown_for: Option<Duration>,
    pub action: Option<Rc<str>>,
}

impl Keyed {
    /// Goes back to the pose of rest, in the memory that it has.
    pub fn reset(&mut self, data: &Data) {
        self.bones.clear();
        self.bones.extend(data.bones.iter().map(|bone| bone.rest));
        self.slots.clear();
        let at_rest = data.slots.iter().map(|it| SlotState {
            display: it.display,
            color: it.color,
            shown_for: None,
            action: None,
        });
        self.slots.extend(at_rest);
        self.deforms.resize(data.deform_lengths.len(), Vec::new());
        for (deform, &length) in self.deforms.iter_mut().zip(&data.deform_lengths) {
            deform.clear();
            deform.resize(length, Vec2::ZERO);
        }
        self.iks.clear();
        self.iks.extend(data.iks.iter().map(|ik| ik.rest));
        self.order = None;
    }

    /// Sets what an animation has keys for, and leaves the rest.
    pub fn apply(&mut self, data: &Data, animation: &Animation, playing: &Playing) {
        let moment = animation.moment(playing.time);
        for (bone, keys) in &animation.offsets {
            self.bones[*bone].position = data.bones[*bone].rest.position + keys.vector_at(moment);
        }
        for (bone, keys) in &animation.turns {
            let Between { from, to, progress, is_wrapping } = keys.at(moment);
            let change =
                if is_wrapping { (*to - from.value).map(shortest) } else { *to - from.value };
            let (turn, rest) = (from.value + change * progress, data.bones[*bone].rest);
            self.bones[*bone].rotation = rest.rotation + turn.x;
            self.bones[*bone].skew = rest.skew + turn.y;
        }
        for (bone, keys) in &animation.scales {
            self.bones[*bone].scale = data.bones[*bone].rest.scale * keys.vector_at(moment);
        }
        for (slot, keys) in animation.displays.iter().filter(|_| !playing.is_stopped) {
            let (key, slot) = (keys.at(moment).from, &mut self.slots[*slot]);
            slot.display = key.value.display;
            slot.action.clone_from(&key.value.action);
            // One that is shown from start to end runs on while the outer animation loops.
            let restarts = keys.0.len() > 1 || slot.action.is_some();
            slot.shown_for = restarts.then(|| crate::secs(moment.time - key.time));
        }
        for (slot, keys) in &animation.colors {
            let Between { from, to, progress, .. } = keys.at(moment);
            self.slots[*slot].color = from.value.mix(to, progress);
        }
        for (deform, keys) in &animation.deforms {
            if playing.is_stopped && animation.namesakes.contains(deform) {
                continue;
            }
            let Between { from, to, progress, .. } = keys.at(moment);
            for (offset, (from, to)) in
                self.deforms[*deform].iter_mut().zip(from.value.iter().zip(to))
            {
                *offset = from.lerp(*to, progress);
            }
        }
        for (ik, keys) in &animation.iks {
            self.iks[*ik] = keys.at(moment).from.value;
        }
        if let Some(keys) = animation.order.as_ref().filter(|_| !playing.is_stopped) {
            self.order = Some(keys.at(moment).from.value.clone()).filter(|order| !order.is_empty());
        }
    }

    /// What cannot be blended, such as a slot's picture, is the newer one's at once.
    pub fn blend_in(&mut self, newer: &Self, weight: f32) {
        for (own, newer) in self.bones.iter_mut().zip(&newer.bones) {
            own.position = own.position.lerp(newer.position, weight);
            own.rotation += shortest(newer.rotation - own.rotation) * weight;
            own.skew += shortest(newer.skew - own.skew) * weight;
            own.scale = own.scale.lerp(newer.scale, weight);
        }
        for (own, newer) in self.slots.iter_mut().zip(&newer.slots) {
            *own = SlotState { color: own.color.mix(&newer.color, weight), ..newer.clone() };
        }
        for (own, newer) in self.deforms.iter_mut().flatten().zip(newer.deforms.iter().flatten()) {
            *own = own.lerp(*newer, weight);
        }
        for (own, newer) in self.iks.iter_mut().zip(&newer.iks) {
            *own = IkSetting { weight: own.weight.mix(&newer.weight, weight), ..*newer };
        }
        self.order.clone_from(&newer.order);
    }
}
