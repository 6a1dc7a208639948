use std::rc::Rc;

use crate::color::Color;
use crate::geom::{Rect, Vec2};
use crate::ordered;

type Stops = Rc<[(f32, Color)]>;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Paint {
    Linear {
        from: Vec2,
        to: Vec2,
        #[serde(deserialize_with = "read_stops")]
        stops: Stops,
    },
    Radial {
        center: Vec2,
        radius: f32,
        #[serde(deserialize_with = "read_stops")]
        stops: Stops,
    },
    Soft {
        rect: Rect,
        radius: f32,
        blur: f32,
        color: Color,
    },
    #[serde(untagged)]
    Solid(Color),
}

/// What a path is filled or stroked with: a colour, or a gradient in the path's own coordinates.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Brush(pub(crate) Paint);

impl Brush {
    /// A gradient along a line. Each stop is a place from 0 to 1 and the colour there.
    pub fn linear(
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self(Paint::Linear { from: from.into(), to: to.into(), stops: sorted(stops) })
    }

    /// A gradient outwards from a point.
    pub fn radial(
        center: impl Into<Vec2>,
        radius: f32,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self(Paint::Radial { center: center.into(), radius, stops: sorted(stops) })
    }

    /// A rounded rectangle whose edge fades over the width `blur`: a shadow or a glow.
    pub fn soft_rect(rect: Rect, radius: f32, blur: f32, color: Color) -> Self {
        Self(Paint::Soft { rect, radius, blur, color })
    }
}

fn sorted(stops: impl IntoIterator<Item = (f32, Color)>) -> Stops {
    sorted_list(stops.into_iter().collect())
}

/// Not generic, so that a program holds one copy of the sort.
fn sorted_list(mut stops: Vec<(f32, Color)>) -> Stops {
    stops.retain(|(place, _)| !place.is_nan());
    for (place, _) in &mut stops {
        *place = place.clamp(0.0, 1.0);
    }
    ordered::sort_by(&mut stops, |a, b| a.0.total_cmp(&b.0));
    stops.into()
}

fn read_stops<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Stops, D::Error> {
    <Vec<_> as serde::Deserialize>::deserialize(deserializer).map(sorted)
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self(Paint::Solid(color))
    }
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineCap {
    /// Flat, at the end of the path.
    Butt,
    /// With half a circle.
    #[default]
    Round,
    /// With half a square.
    Square,
}

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineJoin {
    /// To a point, unless the corner is very sharp.
    Miter,
    /// With an arc.
    #[default]
    Round,
    /// Cut off.
    Bevel,
}

/// A line along a path, centred on it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct Stroke {
    /// Its width in local units.
    pub width: f32,
    /// What it is drawn with.
    pub brush: Brush,
    /// How it ends.
    #[serde(default)]
    pub cap: LineCap,
    /// How it turns corners.
    #[serde(default)]
    pub join: LineJoin,
}

impl Stroke {
    /// How many half-widths a mitred corner may reach.
    pub(crate) const MITER_LIMIT: f32 = 4.0;

    /// A stroke with round ends and corners.
    pub fn new(width: f32, brush: impl Into<Brush>) -> Self {
        Self { width, brush: brush.into(), cap: LineCap::Round, join: LineJoin::Round }
    }

    /// Sets how it ends.
    pub fn cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets how it turns corners.
    pub fn join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }
}
