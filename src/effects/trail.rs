use std::collections::VecDeque;

use super::{DOT, DOT_SIDE, along};
use crate::color::Color;
use crate::geom::{Rect, Vec2};
use crate::paint::{Blend, Painter};
use crate::scene::Kind;
use crate::time::Duration;

/// The kind that draws a ribbon where something has been, tapering to nothing.
/// Start one with [`Context::trail`](crate::game::Context::trail).
#[derive(Clone, Debug)]
#[must_use]
pub struct Trail {
    /// Its width at its head.
    pub width: f32,
    /// How long each part of it lasts.
    pub life: Duration,
    /// Its colours, evenly spaced from head to tail.
    pub colors: Vec<Color>,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// Newest first, each with when it was passed.
    points: VecDeque<(Vec2, Duration)>,
    time: Duration,
}

impl Trail {
    /// A trail whose colours run from its head to its tail.
    pub fn new(width: f32, life: Duration, colors: impl Into<Vec<Color>>) -> Self {
        let (colors, points) = (colors.into(), VecDeque::new());
        Self { width, life, colors, blend: Blend::Normal, points, time: Duration::MAX }
    }

    /// Sets the blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    pub(super) fn time(&self) -> Duration {
        self.time
    }

    /// Returns whether any of it is left.
    pub(super) fn advance(&mut self, now: Duration, source: Option<Vec2>, jumped: bool) -> bool {
        self.time = now;
        self.points.retain(|(_, passed)| !jumped && now.saturating_sub(*passed) <= self.life);
        if let Some(at) = source.filter(|&at| self.points.front().is_none_or(|head| head.0 != at)) {
            self.points.push_front((at, now));
        }
        !self.points.is_empty()
    }

    /// A point's two edges, and its place from 0 at the head to 1 at the tail.
    fn rib(&self, index: usize) -> ([Vec2; 2], f32) {
        let (point, passed) = self.points[index];
        let (ahead, behind) = (index.saturating_sub(1), (index + 1).min(self.points.len() - 1));
        let across = (self.points[ahead].0 - self.points[behind].0).normalize_or_zero().perp();
        let place = self.time.saturating_sub(passed).div_duration_f32(self.life).min(1.0);
        let half = across * self.width / 2.0 * (1.0 - place);
        ([point - half, point + half], place)
    }
}

impl Kind for Trail {
    fn bounds(&self) -> Rect {
        let rects =
            self.points.iter().map(|(at, _)| Rect::from_center(*at, Vec2::splat(self.width)));
        rects.reduce(Rect::union).unwrap_or_default()
    }

    fn draw(&self, painter: &mut Painter) {
        // A slice through the disc has smooth ends, which become the ribbon's edges.
        let slice = DOT.with(|dot| dot.as_ref()?.region((0, DOT_SIDE / 2), (DOT_SIDE, 1)).ok());
        let Some(slice) = slice else { return };
        let mut painter = painter.blended(self.blend);
        for index in (1..self.points.len()).rev() {
            let ((front, from), (back, to)) = (self.rib(index - 1), self.rib(index));
            let color = along(&self.colors, from.midpoint(to)).unwrap_or(Color::WHITE);
            painter.tinted(color).warped_image(&slice, [front[0], front[1], back[1], back[0]]);
        }
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
