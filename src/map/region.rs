use serde::{Deserialize, Serialize};

use super::lettering::Lettering;
use super::properties::is_default;
use super::{Grid, Properties};
use crate::geom::{IVec2, Vec2};

/// Where a [`Region`] lies, in the map's coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outline {
    /// The inside of these corners.
    Polygon(Vec<Vec2>),
    /// These cells of the map.
    Cells(Vec<IVec2>),
    /// A line, such as a slope or a patrol. Nothing is inside it.
    Polyline(Vec<Vec2>),
    /// A spot, such as a start. Nothing is inside it.
    Point(Vec2),
}

/// A place on a map that means something to the game, or one of a tile's collision shapes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// What it is called. For a Tiled object, its name, or else its number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    /// What sort of region it is: `type` in a file.
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    pub kind: String,
    /// Where it lies.
    #[serde(flatten)]
    pub outline: Outline,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Properties,
    /// Its object's id in Tiled, which other objects' properties refer to it by: `object_id` in a file.
    #[serde(default, rename = "object_id", skip_serializing_if = "is_default")]
    pub number: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) lettering: Option<Box<Lettering>>,
}

impl Region {
    /// A region with no data.
    pub fn new(id: impl Into<String>, kind: impl Into<String>, outline: Outline) -> Self {
        let data = Properties::default();
        Self { id: id.into(), kind: kind.into(), outline, data, number: None, lettering: None }
    }

    /// With each of its points moved. Cells stay where they are.
    pub(super) fn mapped(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        let mut region = self.clone();
        match &mut region.outline {
            Outline::Polygon(points) | Outline::Polyline(points) => {
                points.iter_mut().for_each(|at| *at = change(*at))
            }
            Outline::Point(at) => *at = change(*at),
            Outline::Cells(_) => {}
        }
        if let Some(lettering) = &mut region.lettering {
            lettering.at = change(lettering.at);
        }
        region
    }
}

impl Outline {
    /// Whether a point is inside, on a map with this grid.
    pub fn contains(&self, grid: &Grid, point: impl Into<Vec2>) -> bool {
        match self {
            Self::Polygon(corners) => polygon_contains(corners, point.into()),
            Self::Cells(cells) => cells.contains(&grid.cell_at(point)),
            Self::Polyline(_) | Self::Point(_) => false,
        }
    }

    /// The average of its points or cells: for a convex one, a point inside.
    pub fn center(&self, grid: &Grid) -> Vec2 {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => {
                points.iter().sum::<Vec2>() / points.len().max(1) as f32
            }
            Self::Cells(cells) => {
                cells.iter().map(|&cell| grid.center(cell)).sum::<Vec2>()
                    / cells.len().max(1) as f32
            }
            Self::Point(point) => *point,
        }
    }
}

/// By counting the sides that a line to the right crosses. Unlike a path's test, it allocates nothing.
pub(super) fn polygon_contains(corners: &[Vec2], point: Vec2) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = sides.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossed.count() % 2 == 1
}
