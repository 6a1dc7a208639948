//! Keys over time.

use std::rc::Rc;

use super::armature::IkSetting;
use crate::color::Color;
use crate::geom::Vec2;
use crate::time::Duration;

/// A key that is due this little later, in seconds, has come. Times reach here rounded.
const SLACK: f32 = 1.5e-6;

#[derive(Debug, Default)]
pub(crate) struct Animation {
    pub name: String,
    /// Of one pass. It is never zero.
    pub length: Duration,
    /// `None` for ever.
    pub passes: Option<u32>,
    pub(super) fade: Duration,
    /// In order of time, and none past the length.
    pub events: Vec<(Duration, Rc<str>)>,
    /// Each list is by bone, slot, deform or constraint. A bone's values are from its pose of rest.
    pub(super) offsets: Vec<(usize, Keys<Vec2>)>,
    /// Rotation, and then skew.
    pub(super) turns: Vec<(usize, Keys<Vec2>)>,
    pub(super) scales: Vec<(usize, Keys<Vec2>)>,
    pub(super) displays: Vec<(usize, Keys<DisplayKey>)>,
    pub(super) colors: Vec<(usize, Keys<Color>)>,
    pub(super) deforms: Vec<(usize, Keys<Vec<Vec2>>)>,
    /// The deforms of meshes that are named as an earlier one is.
    pub(super) namesakes: Vec<usize>,
    pub(super) iks: Vec<(usize, Keys<IkSetting>)>,
    /// The slots from back to front. An empty list is the order of rest.
    pub(super) order: Option<Keys<Rc<[usize]>>>,
}

#[derive(Clone, Debug)]
pub(super) struct DisplayKey {
    pub display: Option<usize>,
    /// What a nested armature plays from here on.
    pub action: Option<Rc<str>>,
}

/// In order of time, and never empty.
#[derive(Debug)]
pub(super) struct Keys<T>(pub Vec<Key<T>>);

#[derive(Debug)]
pub(super) struct Key<T> {
    /// In seconds.
    pub time: f32,
    pub value: T,
    /// How it gives way to the next.
    pub curve: Curve,
}

#[derive(Debug)]
pub(super) enum Curve {
    Hold,
    Linear,
    /// The progress at even steps, from the start to the end.
    Sampled(Box<[f32]>),
}

/// A moment within one pass of an animation, in seconds.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub time: f32,
    /// If another pass follows, when this one ends. The last key then leads back to the first.
    wraps_at: Option<f32>,
}

/// Two keys, and how far it is from one to the other.
pub(super) struct Between<'a, T> {
    pub from: &'a Key<T>,
    pub to: &'a T,
    pub progress: f32,
    pub is_wrapping: bool,
}

impl Animation {
    pub(super) fn moment(&self, elapsed: Duration) -> Moment {
        let length = self.length.as_nanos().max(1);
        let left = self.passes.map_or(u128::MAX, |passes| {
            u128::from(passes).saturating_sub(elapsed.as_nanos() / length)
        });
        let time = if left == 0 { length } else { elapsed.as_nanos() % length };
        Moment {
            time: time as f32 * 1e-9,
            wraps_at: (left > 1).then_some(self.length.as_secs_f32()),
        }
    }
}

impl<T> Keys<T> {
    #[inline]
    pub fn at(&self, moment: Moment) -> Between<'_, T> {
        let index = self.0.partition_point(|key| key.time <= moment.time + SLACK).saturating_sub(1);
        let (from, next) = (&self.0[index], self.0.get(index + 1));
        let end = next.map(|key| key.time).or(moment.wraps_at).filter(|&end| end > from.time);
        let share =
            end.map_or(0.0, |end| ((moment.time - from.time) / (end - from.time)).clamp(0.0, 1.0));
        let to = &next.unwrap_or(&self.0[0]).value;
        Between { from, to, progress: from.curve.apply(share), is_wrapping: next.is_none() }
    }
}

impl Keys<Vec2> {
    #[inline]
    pub fn vector_at(&self, moment: Moment) -> Vec2 {
        let Between { from, to, progress, .. } = self.at(moment);
        from.value.lerp(*to, progress)
    }
}

impl Curve {
    const STEPS: usize = 64;

    pub fn sampled(progress_at: impl Fn(f32) -> f32) -> Self {
        Self::Sampled(
            (0..=Self::STEPS).map(|step| progress_at(step as f32 / Self::STEPS as f32)).collect(),
        )
    }

    #[inline]
    fn apply(&self, share: f32) -> f32 {
        match self {
            Self::Hold => 0.0,
            Self::Linear => share,
            Self::Sampled(samples) => {
                let place = share * Self::STEPS as f32;
                let step = (place as usize).min(Self::STEPS - 1);
                samples[step] + (samples[step + 1] - samples[step]) * (place - step as f32)
            }
        }
    }
}
