//! Animations. A file gives each key a length in frames, where we give it a time.

use std::f32::consts::TAU;
use std::rc::Rc;

use kurbo::{CubicBez, ParamCurve, Point};

use super::schema::{AnimationSource, ArmatureSource, Frame, Timeline, Value, unless_off};
use super::skins::{DEFAULT_SKIN, pairs};
use super::{Import, Names};
use crate::anim::skeleton::animation::{Animation, Curve, DisplayKey, Key, Keys};
use crate::anim::skeleton::armature::{BoundMesh, Data, IkSetting, Picture};
use crate::anim::skeleton::bones::{Transform, shortest};
use crate::error::{Result, invalid};
use crate::geom::{Vec2, vec2};
use crate::ordered;
use crate::time::secs;

const USUAL_FRAME_RATE: f32 = 24.0;
const MAX_FRAME_RATE: f32 = 1000.0;

/// The import of one armature's animations.
struct Reader<'a, 'i> {
    import: &'a mut Import<'i>,
    data: &'a Data,
    bones: Names<'a>,
    slots: Names<'a>,
    frame_rate: f32,
}

impl Import<'_> {
    pub(super) fn add_animations(
        &mut self,
        source: &ArmatureSource,
        data: &mut Data,
    ) -> Result<()> {
        let frame_rate = [source.frame_rate, self.frame_rate].into_iter().find(|&rate| rate >= 1.0);
        let mut reader = Reader {
            frame_rate: frame_rate.unwrap_or(USUAL_FRAME_RATE).min(MAX_FRAME_RATE),
            import: self,
            data,
            bones: Names::of(data.bones.iter().map(|bone| &bone.name)),
            slots: Names::of(data.slots.iter().map(|slot| &slot.name)),
        };
        let animations = source.animation.iter().map(|animation| {
            reader
                .animation(animation)
                .map_err(|cause| invalid!("animation `{}`: {cause}", animation.name))
        });
        data.animations = animations.collect::<Result<_>>()?;
        let usual = source.default_actions.iter().find_map(|action| action.goto_and_play.as_ref());
        let named = data.animations.iter().position(|animation| Some(&animation.name) == usual);
        data.default_animation = named.or((!data.animations.is_empty()).then_some(0));
        Ok(())
    }
}

impl Reader<'_, '_> {
    /// Keys for a bone or slot that the armature lacks are left out, as the editor leaves them behind.
    fn animation(&mut self, source: &AnimationSource) -> Result<Animation> {
        let mut animation = Animation {
            name: source.name.clone(),
            length: secs(
                f64::from(source.duration.unwrap_or(1).max(1)) / f64::from(self.frame_rate),
            ),
            passes: Some(source.play_times.unwrap_or(1)).filter(|&times| times > 0),
            fade: secs(source.fade_in_time),
            ..Animation::default()
        };
        for timeline in &source.bone {
            self.add_bone_keys(timeline, &mut animation);
        }
        for timeline in &source.slot {
            self.add_slot_keys(timeline, &mut animation);
        }
        let mut names = std::collections::BTreeSet::new();
        for timeline in &source.ffd {
            let Some(mesh) = mesh_for(timeline, self.data, &self.slots) else { continue };
            self.import.spend(
                timeline.frame.len()
                    * self.data.deform_lengths[mesh.deform].max(mesh.uvs.len())
                    * 2,
            )?;
            let keys = self.keys(&timeline.frame, |frame| deform_of(frame, mesh));
            animation.deforms.extend(keys.map(|keys| (mesh.deform, keys)));
            if !names.insert(&timeline.name) {
                animation.namesakes.push(mesh.deform);
            }
        }
        for timeline in &source.ik {
            let keys = self.keys(&timeline.frame, |frame| IkSetting {
                weight: frame.weight.unwrap_or(1.0),
                bends_clockwise: unless_off(frame.bend_positive),
            });
            animation
                .iks
                .extend(self.data.iks.iter().position(|ik| ik.name == timeline.name).zip(keys));
        }
        if let Some(Timeline { frame: frames, .. }) = &source.z_order {
            self.import.spend(frames.len() * self.data.slots.len())?;
            animation.order =
                self.keys(frames, |frame| order_of(&frame.z_order, self.data.slots.len()));
        }
        if !source.timeline.is_empty() {
            self.import.warn("the timelines that version 5.6 added");
        }
        self.add_events(&source.frame, &mut animation);
        ordered::sort_by_key(&mut animation.events, |(time, _)| *time);
        Ok(animation)
    }

    fn add_bone_keys(&self, timeline: &Timeline, animation: &mut Animation) {
        let Some(bone) = self.bones.get(&timeline.name) else { return };
        let whole = |frame: &Frame| Transform::from(frame.transform);
        let vector =
            |frame: &Frame, usual| vec2(frame.x.unwrap_or(usual), frame.y.unwrap_or(usual));
        let offsets = self.keys(&timeline.translate_frame, |frame| vector(frame, 0.0));
        let offsets = offsets.or_else(|| self.keys(&timeline.frame, |frame| whole(frame).position));
        let scales = self.keys(&timeline.scale_frame, |frame| vector(frame, 1.0));
        let scales = scales.or_else(|| self.keys(&timeline.frame, |frame| whole(frame).scale));
        let turns = self.turns(&timeline.rotate_frame, |frame| {
            vec2(frame.rotate, frame.skew).map(f32::to_radians)
        });
        let turns = turns.or_else(|| {
            self.turns(&timeline.frame, |frame| vec2(whole(frame).rotation, whole(frame).skew))
        });
        animation.offsets.extend(offsets.map(|keys| (bone, keys)));
        animation.scales.extend(scales.map(|keys| (bone, keys)));
        animation.turns.extend(turns.map(|keys| (bone, keys)));
        self.add_events(&timeline.frame, animation);
    }

    /// Each rotation is wound so that a straight line from the one before goes the way that its key says.
    fn turns(&self, frames: &[Frame], turn_of: impl Fn(&Frame) -> Vec2) -> Option<Keys<Vec2>> {
        let mut before: Option<(f32, f32)> = None;
        self.keys(frames, |frame| {
            let mut turn = turn_of(frame);
            turn.x = match before {
                None => turn.x,
                Some((last, 0.0)) => last + shortest(turn.x - last),
                Some((last, times)) if (turn.x - last) * times >= 0.0 => {
                    turn.x + TAU * (times - times.signum())
                }
                Some((_, times)) => turn.x + TAU * times,
            };
            before = Some((turn.x, frame.clockwise));
            turn
        })
    }

    fn add_slot_keys(&mut self, timeline: &Timeline, animation: &mut Animation) {
        let Some(slot) = self.slots.get(&timeline.name) else { return };
        let or_whole = |own| if <[Frame]>::is_empty(own) { &timeline.frame[..] } else { own };
        let displays = self.keys(or_whole(&timeline.display_frame), |frame| {
            let number = if let Some(Value::Display(number)) = frame.value {
                number
            } else {
                frame.display_index
            };
            let action = frame.actions.iter().find_map(|action| action.goto_and_play.as_deref());
            DisplayKey { display: number.try_into().ok(), action: action.map(Into::into) }
        });
        let color_of = |frame: &Frame| {
            if let Some(Value::Color(color)) = frame.value { color } else { frame.color }
        };
        let colors =
            self.keys(or_whole(&timeline.color_frame), |frame| color_of(frame).multiplier());
        or_whole(&timeline.color_frame)
            .iter()
            .for_each(|frame| _ = self.import.color(color_of(frame)));
        animation.displays.extend(displays.map(|keys| (slot, keys)));
        animation.colors.extend(colors.map(|keys| (slot, keys)));
    }

    fn add_events(&self, frames: &[Frame], animation: &mut Animation) {
        for (time, frame) in self.timed(frames) {
            let names = frame.events.iter().filter_map(|event| event.name.as_ref());
            let names =
                names.chain(&frame.event).chain(&frame.sound).filter(|name| !name.is_empty());
            let time = secs(time).min(animation.length);
            animation.events.extend(names.map(|name| (time, name.as_str().into())));
        }
    }

    fn timed<'f>(&self, frames: &'f [Frame]) -> impl Iterator<Item = (f64, &'f Frame)> + use<'f> {
        let rate = f64::from(self.frame_rate);
        frames.iter().scan(0.0, move |start, frame| {
            let time = *start / rate;
            *start += f64::from(frame.duration.unwrap_or(1));
            Some((time, frame))
        })
    }

    fn keys<T>(&self, frames: &[Frame], mut value_of: impl FnMut(&Frame) -> T) -> Option<Keys<T>> {
        let keys = self.timed(frames).map(|(time, frame)| Key {
            time: time as f32,
            value: value_of(frame),
            curve: curve_of(frame),
        });
        (!frames.is_empty()).then(|| Keys(keys.collect()))
    }
}

fn mesh_for<'a>(timeline: &Timeline, data: &'a Data, slots: &Names) -> Option<&'a BoundMesh> {
    let name = if timeline.skin.is_empty() { DEFAULT_SKIN } else { &timeline.skin };
    let skin = data.skins.iter().find(|skin| skin.name == name).or(data.skins.first())?;
    skin.displays[slots.get(&timeline.slot)?].iter().flatten().find_map(|display| {
        match &display.picture {
            Picture::Mesh(mesh) if display.name == timeline.name => Some(&**mesh),
            _ => None,
        }
    })
}

/// A key leaves out the zeros at both ends.
fn deform_of(frame: &Frame, mesh: &BoundMesh) -> Vec<Vec2> {
    let mut numbers = vec![0.0; mesh.uvs.len() * 2];
    numbers
        .iter_mut()
        .skip(frame.offset)
        .zip(&frame.vertices)
        .for_each(|(number, given)| *number = *given);
    let offsets = pairs(&numbers);
    if mesh.weights.is_empty() {
        return offsets;
    }
    mesh.weights.iter().map(|weight| weight.to_bone * offsets[weight.vertex]).collect()
}

/// `moves` has slots, each with how many places it goes forward. The rest fill the gaps, in order.
fn order_of(moves: &[i32], count: usize) -> Rc<[usize]> {
    let (mut order, mut is_moved) = (vec![None; count], vec![false; count]);
    for &[slot, offset] in moves.as_chunks().0 {
        let (slot, place) = (slot as usize, slot.wrapping_add(offset) as usize);
        if is_moved.get(slot) == Some(&false) && order.get(place) == Some(&None) {
            order[place] = Some(slot);
            is_moved[slot] = true;
        }
    }
    let mut others = (0..count).filter(|&slot| !is_moved[slot]);
    order.into_iter().filter_map(|slot| slot.or_else(|| others.next())).collect()
}

fn curve_of(frame: &Frame) -> Curve {
    let toward = |shape: fn(f32) -> f32, amount: f32| {
        Curve::sampled(|share| share + (shape(share) - share) * amount)
    };
    match frame.tween_easing {
        _ if frame.curve.len() >= 4 => bezier(&frame.curve),
        // Older files write these two for a key that holds.
        None | Some(-2.0 | 100.0) => Curve::Hold,
        Some(0.0) => Curve::Linear,
        Some(amount @ ..0.0) => toward(|share| share * share, -amount),
        Some(amount @ ..=1.0) => toward(|share| share * (2.0 - share), amount),
        Some(amount) => toward(|share| 0.5 - 0.5 * (share * TAU / 2.0).cos(), amount - 1.0),
    }
}

/// Cubic curves end to end. Up to version 5.5, the points (0, 0) and (1, 1) are left out.
fn bezier(numbers: &[f32]) -> Curve {
    let mut points: Vec<Point> =
        pairs(numbers).iter().map(|it| Point::new(it.x.into(), it.y.into())).collect();
    if points.len() % 3 != 1 {
        points.insert(0, Point::ZERO);
        points.push(Point::new(1.0, 1.0));
    }
    let curves: Vec<_> =
        points.windows(4).step_by(3).map(|it| CubicBez::new(it[0], it[1], it[2], it[3])).collect();
    Curve::sampled(|share| {
        let share = f64::from(share);
        let Some(curve) =
            curves.get(curves.partition_point(|it| it.p3.x < share)).or(curves.last())
        else {
            return 0.0;
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..20 {
            let middle = f64::midpoint(low, high);
            *if curve.eval(middle).x < share { &mut low } else { &mut high } = middle;
        }
        curve.eval(low).y as f32
    })
}
