use super::Ease;
use crate::color::Color;
use crate::geom::{Rect, Vec2};
use crate::paint::{Blend, ColorMatrix, Filters};
use crate::scene::Anchor;
use crate::time::Duration;

/// A value that can be tweened.
pub trait Lerp: Clone + 'static {
    /// The value `progress` of the way to `to`. Easing can take that below 0 or above 1.
    #[must_use]
    fn mix(&self, to: &Self, progress: f32) -> Self;
}

impl Lerp for f64 {
    fn mix(&self, to: &Self, progress: f32) -> Self {
        if progress == 1.0 { *to } else { self + (to - self) * f64::from(progress) }
    }
}

impl Lerp for f32 {
    fn mix(&self, to: &Self, progress: f32) -> Self {
        f64::from(*self).mix(&f64::from(*to), progress) as f32
    }
}

macro_rules! lerp_by_rounding {
    ($($integer:ty),*) => {$(
        impl Lerp for $integer {
            fn mix(&self, to: &Self, progress: f32) -> Self {
                if progress == 1.0 { *to } else { (*self as f64).mix(&(*to as f64), progress).round() as Self }
            }
        }
    )*};
}
lerp_by_rounding!(i32, i64, u32, u64, usize);

macro_rules! lerp_by_field {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Lerp for $name {
            fn mix(&self, to: &Self, progress: f32) -> Self {
                Self { $($field: self.$field.mix(&to.$field, progress)),* }
            }
        }
    )*};
}
lerp_by_field!(Vec2 { x, y } Rect { min, max } Color { r, g, b, a });

impl Lerp for [f32; 4] {
    fn mix(&self, to: &Self, progress: f32) -> Self {
        std::array::from_fn(|index| self[index].mix(&to[index], progress))
    }
}

impl Lerp for ColorMatrix {
    fn mix(&self, to: &Self, progress: f32) -> Self {
        let factors = self.factors * (1.0 - progress) + to.factors * progress;
        Self { factors, offset: self.offset * (1.0 - progress) + to.offset * progress }
    }
}

/// The stencil, shader and blend mode change at the start, or if the end has none, at the end.
impl Lerp for Filters {
    fn mix(&self, to: &Self, progress: f32) -> Self {
        let start = if progress < 1.0 { self } else { to };
        Self {
            stencil: to.stencil.clone().or_else(|| start.stencil.clone()),
            outline: self.outline.mix(&to.outline, progress),
            outline_color: self.outline_color.mix(&to.outline_color, progress),
            blur: self.blur.mix(&to.blur, progress),
            shader: to.shader.clone().or_else(|| start.shader.clone()),
            parameters: self.parameters.mix(&to.parameters, progress),
            margin: start.margin.max(to.margin),
            colors: self.colors.mix(&to.colors, progress),
            blend: if to.blend == Blend::Normal { start.blend } else { to.blend },
        }
    }
}

/// Anchors of different sorts cannot be blended, so the change comes half way.
impl Lerp for Anchor {
    fn mix(&self, to: &Self, progress: f32) -> Self {
        match (self, to) {
            (Self::Point(from), Self::Point(to)) => Self::Point(from.mix(to, progress)),
            (Self::Fraction(from), Self::Fraction(to)) => Self::Fraction(from.mix(to, progress)),
            _ => *if progress < 0.5 { self } else { to },
        }
    }
}

/// A value that passes through keyframes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Track<T> {
    /// In order of time, and never empty. Each ease leads up to its key.
    keys: Vec<(Duration, T, Ease)>,
}

impl<T: Lerp> Track<T> {
    /// A track with one key, at time zero.
    pub fn new(start: T) -> Self {
        Self { keys: vec![(Duration::ZERO, start, Ease::Linear)] }
    }

    /// Adds a key at any time, reached with `ease`. Two keys at one time make a jump.
    pub fn key(mut self, time: Duration, value: T, ease: Ease) -> Self {
        self.keys.insert(self.keys_until(time), (time, value, ease));
        self
    }

    /// The time of the last key.
    pub fn duration(&self) -> Duration {
        self.keys.last().map_or(Duration::ZERO, |key| key.0)
    }

    /// The value at a time. After the last key, it stays.
    pub fn sample(&self, time: Duration) -> T {
        let next = self.keys_until(time);
        let (start, from, _) = &self.keys[next - 1];
        self.keys.get(next).map_or_else(
            || from.clone(),
            |(end, to, ease)| {
                from.mix(to, ease.apply((time - *start).div_duration_f32(*end - *start)))
            },
        )
    }

    /// Whether the value may change all at once between two times.
    pub(crate) fn jumps_between(&self, one: Duration, other: Duration) -> bool {
        let (first, last) = (self.keys_until(one.min(other)), self.keys_until(one.max(other)));
        let passed = &self.keys[first..last];
        let mut on_the_way = self.keys[first..].iter().take(passed.len() + 1);
        passed.windows(2).any(|pair| pair[0].0 == pair[1].0)
            || on_the_way.any(|key| key.2.is_abrupt())
    }

    fn keys_until(&self, time: Duration) -> usize {
        self.keys.partition_point(|key| key.0 <= time)
    }
}
