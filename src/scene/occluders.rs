//! The edges that a light at the origin can see, by direction.
//!
//! The circle is cut into sectors. Edges are taken from the nearest on, and one that lies behind what
//! already closes its sectors is left out. So among walls, a light costs what it sees, and not all that
//! lies within its radius.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use crate::geom::Vec2;

const SECTORS: i32 = 256;
const SECTOR: f32 = TAU / SECTORS as f32;
/// An edge counts as being in a sector that it comes this near to, in radians.
const SLACK: f32 = 2e-3;

type Edge = [Vec2; 2];

pub(super) struct Occluders {
    reach: f32,
    edges: Vec<Edge>,
    /// The edges of each sector, as indices.
    sectors: Vec<Vec<u32>>,
}

impl Occluders {
    pub fn new(edges: &[Edge], reach: f32) -> Self {
        let within = edges.iter().filter_map(|&edge| within_circle(edge, reach));
        let mut by_distance: Vec<_> = within.map(|edge| (nearest_distance(edge), edge)).collect();
        by_distance.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut occluders =
            Self { reach, edges: Vec::new(), sectors: vec![Vec::new(); SECTORS as usize] };
        // Past this, nothing in a sector can be seen.
        let mut horizons = [reach; SECTORS as usize];
        for (distance, edge @ [from, to]) in by_distance {
            let start = if from.perp_dot(to) >= 0.0 { from.to_angle() } else { to.to_angle() };
            let end = start + from.angle_to(to).abs();
            let touched = sectors_between(start - SLACK, end + SLACK);
            if touched.clone().all(|sector| horizons[wrapped(sector)] < distance) {
                continue;
            }
            let furthest = from.length().max(to.length());
            for sector in touched {
                occluders.sectors[wrapped(sector)].push(occluders.edges.len() as u32);
                let is_spanned = start_of(sector) >= start && start_of(sector + 1) <= end;
                if is_spanned {
                    horizons[wrapped(sector)] = horizons[wrapped(sector)].min(furthest);
                }
            }
            occluders.edges.push(edge);
        }
        occluders
    }

    pub fn ends(&self) -> impl Iterator<Item = Vec2> {
        self.edges.iter().flatten().copied()
    }

    /// Where a ray stops.
    pub fn cast(&self, angle: f32) -> Vec2 {
        let ray = Vec2::from_angle(angle);
        let near = &self.sectors[wrapped(sector_of(angle))];
        let hits = near.iter().filter_map(|&index| {
            let [from, to] = self.edges[index as usize];
            let crossing = ray.perp_dot(to - from);
            let share = from.perp_dot(ray) / crossing;
            let distance = from.perp_dot(to - from) / crossing;
            ((-1e-4..=1.0001).contains(&share) && distance > 0.0).then_some(distance)
        });
        ray * hits.fold(self.reach, f32::min)
    }
}

fn sector_of(angle: f32) -> i32 {
    ((angle + PI) / SECTOR).floor() as i32
}

fn start_of(sector: i32) -> f32 {
    sector as f32 * SECTOR - PI
}

fn sectors_between(start: f32, end: f32) -> RangeInclusive<i32> {
    sector_of(start)..=sector_of(end)
}

fn wrapped(sector: i32) -> usize {
    sector.rem_euclid(SECTORS) as usize
}

fn nearest_distance([from, to]: Edge) -> f32 {
    let (way, length) = (to - from).normalize_and_length();
    (from + way * (-from.dot(way)).clamp(0.0, length)).length()
}

/// The part of an edge that lies within a circle about the origin.
fn within_circle([from, to]: Edge, radius: f32) -> Option<Edge> {
    let (way, length) = (to - from).normalize_and_length();
    let nearest = -from.dot(way);
    let half_chord = (radius * radius - from.perp_dot(way).powi(2)).sqrt();
    let start = (nearest - half_chord).max(0.0);
    let end = (nearest + half_chord).min(length);
    (half_chord > 0.0 && start < end).then(|| [from + way * start, from + way * end])
}
