//! Records one entity at a time, as one view sees it at one moment.

use std::any::{Any, TypeId};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::color::Color;
use crate::geom::{Affine2, Vec2, round_to_pixel};
use crate::paint::recording::{Reads, Recording};
use crate::paint::{PaintResources, Painter, Surface};
use crate::scene::placement::{Flags, Placements};
use crate::scene::{Entity, Row, Scene, Shadows, Sprite};

pub(super) type DrawFunction = Box<dyn Fn(&dyn Any, &mut Painter)>;

/// What all views paint with.
#[derive(Default)]
pub(super) struct EntityPainter {
    pub functions: FxHashMap<TypeId, DrawFunction>,
    pub resources: PaintResources,
    /// What was last drawn.
    pub recording: Recording,
    /// How many entities have been drawn in this frame.
    pub painted: usize,
}

/// One layer of one view at one moment.
#[derive(Clone, Copy)]
pub(super) struct PaintPass<'a> {
    pub scene: &'a Scene,
    pub placements: &'a Placements,
    pub surface: Surface,
    pub shadows: &'a Shadows,
    /// How far through the tick.
    pub progress: f32,
    pub snapping: Option<Snapping<'a>>,
    /// The cached group whose texture is being drawn, and the transform from the world to that.
    pub baking: Option<(Row, Affine2)>,
}

/// How origins are put on whole device pixels.
#[derive(Clone, Copy)]
pub(super) struct Snapping<'a> {
    /// Device pixels to a unit.
    pub density: f32,
    /// The entity that the camera follows, with its descendants.
    pub followed: &'a FxHashSet<Row>,
    /// How far rounding moves that entity. Its descendants go along, to be as steady as it is.
    pub carry: Vec2,
}

impl PaintPass<'_> {
    /// An entity's origin, on the nearest device pixel if the view snaps.
    #[inline]
    pub fn snapped(&self, row: Row, origin: Vec2) -> Vec2 {
        let Some(Snapping { density, followed, carry }) = self.snapping else { return origin };
        let carry = if followed.contains(&row) { carry } else { Vec2::ZERO };
        round_to_pixel(origin * density + carry) / density
    }

    /// The transform that an entity is drawn with.
    #[inline]
    pub fn transform(&self, row: Row) -> Affine2 {
        let drawn = self.placements.drawn(row, self.progress);
        match self.baking {
            Some((_, to_cache)) => to_cache * drawn,
            None => Affine2 { translation: self.snapped(row, drawn.translation), ..drawn },
        }
    }

    /// An entity's tint within a group. The group's opacity is applied to it as a whole, so it is
    /// taken out of its members'.
    pub fn tint_within(&self, row: Row, group: Option<Row>) -> Color {
        let tint = self.placements.placed[row].tint;
        let faded = group.map_or(1.0, |group| self.placements.placed[group].tint.a);
        tint.with_alpha(if faded > 0.0 { tint.a / faded } else { 0.0 })
    }
}

/// How an entity's recording is to be kept.
pub(super) struct Recorded {
    pub reads: Reads,
    /// What to add to its quads.
    pub offset: Vec2,
    /// The game's own code drew it.
    pub is_volatile: bool,
}

impl EntityPainter {
    /// A painter in an entity's coordinates and within its clip, for a new recording.
    pub fn begin<'a>(&'a mut self, pass: &'a PaintPass, row: Row, tint: Color) -> Painter<'a> {
        self.recording.clear();
        let mut painter =
            Painter::new(&mut self.recording, &mut self.resources, &pass.surface, pass.shadows);
        painter.transform = pass.transform(row);
        painter.tint = tint;
        painter.clip = pass.placements.clip_of(row, pass.progress);
        if let (Some(clip), Some((_, to_cache))) = (&mut painter.clip, pass.baking) {
            *clip = clip.transformed(to_cache);
        }
        painter
    }

    /// Draws an entity's own picture into `self.recording`.
    pub fn record(&mut self, pass: &PaintPass, row: Row) -> Recorded {
        let entity = pass.scene.links.entity(row);
        let enclosure = pass.placements.enclosure(row);
        let tint = pass.tint_within(row, enclosure.group);
        let functions = std::mem::take(&mut self.functions);
        let function = function_for(&functions, entity);
        let is_volatile = function.is_some() || !pass.placements[row].has(Flags::SELF_CONTAINED);

        let mut painter = self.begin(pass, row, tint);
        let origin = painter.transform.translation;
        // A sprite is known not to ask where it is. Drawn at zero, its corners stay exact.
        let is_at_zero =
            !is_volatile && painter.clip.is_none() && entity.kind::<Sprite>().is_some();
        if is_at_zero {
            painter.transform.translation = Vec2::ZERO;
        }
        if let Some(material) = entity.material() {
            painter.set_material(material, entity.parameters());
        }
        let is_shown = tint.a > 0.0;
        match (entity.closure(), entity.any_kind(), function) {
            _ if !is_shown => {}
            (Some((_, closure)), ..) => closure(entity, &mut painter),
            (None, Some(kind), Some(function)) => function(kind, &mut painter),
            (None, Some(kind), None) => kind.draw(&mut painter),
            (None, None, _) => {}
        }
        self.functions = functions;
        if is_shown {
            self.painted += 1;
        }

        if enclosure.clipper.is_some() {
            self.recording.note(Reads::POSITION);
        }
        let reads = self.recording.reads.get();
        if reads.contains(Reads::POSITION) {
            return Recorded { reads, offset: Vec2::ZERO, is_volatile };
        }
        if !is_at_zero {
            self.recording.translate(-origin);
        }
        Recorded { reads, offset: origin, is_volatile }
    }
}

fn function_for<'a>(
    functions: &'a FxHashMap<TypeId, DrawFunction>,
    entity: &Entity,
) -> Option<&'a DrawFunction> {
    let kind: &dyn Any = entity.any_kind().filter(|_| !functions.is_empty())?;
    functions.get(&kind.type_id())
}
