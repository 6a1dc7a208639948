use std::f64::consts::TAU;
use std::hint::select_unpredictable;

use keyframe::{EasingFunction, functions};

/// The shape of an [`Ease`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// The gentlest.
    Sine,
    /// The square.
    Quad,
    /// The cube.
    Cubic,
    /// The fourth power.
    Quart,
    /// The fifth power.
    Quint,
    /// Overshoots once, by a tenth.
    Back,
    /// Swings like a spring.
    Elastic,
    /// Bounces like a ball.
    Bounce,
}

/// How a change spreads over its time.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Ease {
    /// At an even rate.
    #[default]
    Linear,
    /// All at once, half way.
    Step,
    /// All at once, at the end.
    Hold,
    /// With the curve at the start.
    In(Curve),
    /// With the curve at the end.
    Out(Curve),
    /// With the curve at both ends.
    InOut(Curve),
    /// By a function from 0..1 to progress.
    Custom(fn(f32) -> f32),
}

impl Ease {
    /// The progress at `time`, from 0 to 1. Both ends are exact; between them it may overshoot.
    #[inline]
    pub fn apply(self, time: f32) -> f32 {
        if time >= 1.0 {
            return 1.0;
        } else if time.is_nan() || time <= 0.0 {
            return 0.0;
        }
        let t = f64::from(time);
        (match self {
            Self::Linear => functions::Linear.y(t),
            Self::Step => functions::Step.y(t),
            Self::Hold => functions::Hold.y(t),
            Self::In(curve) => curve.ease_in(t),
            Self::Out(curve) => 1.0 - curve.ease_in(1.0 - t),
            Self::InOut(curve) => {
                // Among many tweens, a branch on the half would be guessed wrong half the time.
                let is_early = t < 0.5;
                let half =
                    curve.ease_in(select_unpredictable(is_early, 2.0 * t, 2.0 - 2.0 * t)) / 2.0;
                select_unpredictable(is_early, half, 1.0 - half)
            }
            Self::Custom(function) => function(time).into(),
        }) as f32
    }

    /// Whether it makes its whole change at one moment.
    pub(crate) fn is_abrupt(self) -> bool {
        matches!(self, Self::Step | Self::Hold)
    }
}

impl Curve {
    fn ease_in(self, t: f64) -> f64 {
        match self {
            Self::Sine => functions::EaseIn.y(t),
            Self::Quad => functions::EaseInQuad.y(t),
            Self::Cubic => functions::EaseInCubic.y(t),
            Self::Quart => functions::EaseInQuart.y(t),
            Self::Quint => functions::EaseInQuint.y(t),
            Self::Back => t * t * (t + 1.70158 * (t - 1.0)),
            Self::Elastic => (10.0 * (t - 1.0)).exp2() * ((t - 1.0) * TAU / 0.3).cos(),
            Self::Bounce => bounce(1.0 - t),
        }
    }
}

/// The height of a dropped ball whose every bounce lasts half as long as the one before.
fn bounce(t: f64) -> f64 {
    // In units of the first fall: the moment of each peak, and the time from there to the ground.
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    let heights = arcs.map(|(peak, fall): (f64, f64)| fall * fall - (t * 2.75 - peak).powi(2));
    heights.into_iter().fold(0.0, f64::max)
}
