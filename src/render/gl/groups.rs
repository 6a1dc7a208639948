//! Draws a group into a spare texture, filters that, and lays it over what is behind.

use std::rc::Rc;

use glam::Vec4;
use glow::HasContext;

use super::backdrop::Backdrop;
use super::passes::{Kernel, Pass};
use super::{DrawTarget, Gpu, Target, blending};
use crate::Result;
use crate::assets::Sampling;
use crate::assets::atlas::{Page, Slot};
use crate::color::Color;
use crate::geom::{Affine2, Rect, UVec2, Vec2};
use crate::render::Transition;
use crate::render::list::{Filtering, GroupComposite};

/// A blur samples at most three times this many points to each side.
const MAX_DEVIATION: f32 = 4.0;
/// A spare texture is freed after this many frames without use.
const IDLE_FRAMES: u32 = 120;

/// How far outside the view a filter can see, in device pixels.
const MARGIN: f32 = 64.0;

/// A group being drawn. Its texture is as large as the target, and a margin if it needs one.
pub(super) struct OpenGroup {
    pub page: Rc<Page>,
    pub outer: Target,
    pub backdrop: Option<Backdrop>,
    /// In the texture's pixels: all of the group, and the part that is drawn.
    bounds: Rect,
    pub region: Rect,
    margin: f32,
    /// The part of the outer target that it covers.
    shown: Rect,
}

#[derive(Default)]
pub(super) struct RenderTargetPool(Vec<(Rc<Page>, u32)>);

impl RenderTargetPool {
    pub fn give_back(&mut self, page: Rc<Page>) {
        self.0.push((page, 0));
    }

    pub fn take(&mut self, size: UVec2) -> Rc<Page> {
        // Any of another size are from before a resize, or belong to some small texture.
        self.0.retain(|(page, idle)| page.size == size || *idle < 2);
        let found = self.0.extract_if(.., |(page, _)| page.size == size).next();
        found.map_or_else(|| Slot::target(size).page.clone(), |(page, _)| page)
    }

    pub fn age(&mut self) {
        self.0.iter_mut().for_each(|(_, idle)| *idle += 1);
        self.0.retain(|(_, idle)| *idle < IDLE_FRAMES);
    }
}

impl Gpu {
    /// Returns how to draw in it. What lies `reach` pixels outside the view may show through a filter.
    pub(super) fn begin_group(
        &mut self,
        bounds: Rect,
        reach: f32,
        outer: DrawTarget,
        color: Color,
    ) -> Result<DrawTarget> {
        let bounds = Rect { min: bounds.min.floor(), max: bounds.max.ceil() };
        let within =
            |area| if bounds.overlaps(area) { bounds.intersection(area) } else { Rect::ZERO };
        let padded = outer.size + 2 * MARGIN as u32;
        let is_cut = reach > 0.0 && !outer.area.encloses(bounds) && self.check_size(padded).is_ok();
        let (margin, size) = if is_cut { (MARGIN, padded) } else { (0.0, outer.size) };
        let (area, shift) = (outer.area.expanded(reach.ceil().min(margin)), Vec2::splat(margin));
        let (region, page) = (within(area).translated(shift), self.spares.take(size));
        let target = self.bind(Target::texture(&page))?;
        self.clear(region, color);
        let (shown, bounds) = (within(outer.area), bounds.translated(shift));
        self.groups.push(OpenGroup {
            page,
            outer: target,
            backdrop: None,
            bounds,
            region,
            margin,
            shown,
        });
        let to_pixels = Affine2::from_translation(shift) * outer.to_pixels;
        Ok(DrawTarget { size, area: area.translated(shift), to_pixels })
    }

    pub(super) fn end_group(&mut self, composite: &GroupComposite) -> Result<()> {
        let Some(mut group) = self.groups.pop() else { return Ok(()) };
        match composite {
            GroupComposite::Stencil => self.apply_stencil(&group)?,
            GroupComposite::Shade => self.apply_shade(&group)?,
            GroupComposite::Filtered(filtering) => {
                self.filter(&mut group, filtering)?;
                self.lay_over(&group, filtering)?;
            }
        }
        self.spares.give_back(group.page);
        Ok(())
    }

    fn apply_stencil(&mut self, stencil: &OpenGroup) -> Result<()> {
        use glow::{ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ZERO};
        let mut pass =
            Pass::new(Kernel::Composite, Vec4::ZERO, Vec4::new(1.0, stencil.margin, 0.0, 0.0));
        let rects = [stencil.shown, stencil.region, stencil.bounds];
        if let Some(group) = self.groups.last_mut()
            && let Some(Backdrop::ToErase { opacity }) = group.backdrop
        {
            group.backdrop = Some(Backdrop::Erased);
            let behind = group.outer.clone();
            self.bind(behind)?;
            let blend = [ZERO, ONE_MINUS_SRC_ALPHA, ZERO, ONE_MINUS_SRC_ALPHA];
            self.run_pass(
                &Pass { blend, b: pass.b.with_x(opacity), ..pass },
                &stencil.page,
                rects,
            )?;
        }
        self.bind(stencil.outer.clone())?;
        pass.blend = [ZERO, SRC_ALPHA, ZERO, SRC_ALPHA];
        self.run_pass(&pass, &stencil.page, rects)
    }

    fn apply_shade(&mut self, shade: &OpenGroup) -> Result<()> {
        use glow::{ONE, ONE_MINUS_SRC_COLOR, ZERO};
        let pass = Pass::new(Kernel::Composite, Vec4::ZERO, Vec4::new(1.0, shade.margin, 0.0, 0.0));
        self.bind(shade.outer.clone())?;
        let pass = Pass { blend: [ZERO, ONE_MINUS_SRC_COLOR, ZERO, ONE], ..pass };
        self.run_pass(&pass, &shade.page, [shade.shown, shade.region, shade.bounds])
    }

    fn lay_over(&mut self, group: &OpenGroup, filtering: &Filtering) -> Result<()> {
        use glow::{ONE, ONE_MINUS_CONSTANT_ALPHA};
        let Filtering { filters, opacity, .. } = filtering;
        self.bind(group.outer.clone())?;
        let passes: &[_] = match group.backdrop {
            None => blending::passes(filters.blend, self.is_opaque()),
            Some(Backdrop::Erased) => &[[ONE; 4]],
            Some(Backdrop::ToErase { opacity }) => {
                // SAFETY: this call takes only plain values.
                unsafe { self.gl.blend_color(0.0, 0.0, 0.0, opacity) };
                &[[ONE, ONE_MINUS_CONSTANT_ALPHA, ONE, ONE_MINUS_CONSTANT_ALPHA]]
            }
        };
        let (a, b) = (filters.colors.offset, Vec4::new(*opacity, group.margin, 0.0, 0.0));
        for &blend in passes {
            let pass =
                Pass { kernel: Kernel::Composite, a, b, matrix: filters.colors.factors, blend };
            self.run_pass(&pass, &group.page, [group.shown, group.region, group.bounds])?;
        }
        Ok(())
    }

    fn filter(&mut self, group: &mut OpenGroup, filtering: &Filtering) -> Result<()> {
        let Filtering { ref filters, pixels_per_unit, time, .. } = *filtering;
        if filters.outline > 0.0 {
            let width = Vec4::splat(filters.outline * pixels_per_unit);
            self.apply(
                group,
                &Pass::new(Kernel::Outline, premultiplied(filters.outline_color), width),
            )?;
        }
        self.blur(group, filters.blur * pixels_per_unit)?;
        if let Some(shader) = &filters.shader {
            let size = group.bounds.size() / pixels_per_unit;
            let facts = Vec4::new(time, size.x, size.y, 0.0);
            self.apply(
                group,
                &Pass::new(Kernel::Own(&shader.0.source), filters.parameters.into(), facts),
            )?;
        }
        Ok(())
    }

    /// A wide blur takes strides, after a narrower one has smoothed what they would step over.
    fn blur(&mut self, group: &mut OpenGroup, deviation: f32) -> Result<()> {
        if deviation.is_nan() || deviation < 0.2 {
            return Ok(());
        }
        let deviation = deviation.min(1000.0);
        let stride = (deviation / MAX_DEVIATION).max(1.0);
        if stride > 1.5 {
            self.blur(group, stride * 0.6)?;
        }
        Vec2::AXES.into_iter().try_for_each(|axis| {
            let steps = (axis * stride).extend(deviation / stride).extend(0.0);
            self.apply(group, &Pass::new(Kernel::Blur, steps, Vec4::ZERO))
        })
    }

    fn apply(&mut self, group: &mut OpenGroup, pass: &Pass) -> Result<()> {
        let spare = self.spares.take(group.page.size);
        self.bind(Target::texture(&spare))?;
        let source = std::mem::replace(&mut group.page, spare);
        self.run_pass(pass, &source, [group.region, group.region, group.bounds])?;
        self.spares.give_back(source);
        Ok(())
    }

    /// Lays what is left of an old picture over the new.
    pub(super) fn transition(
        &mut self,
        old: &Rc<Page>,
        area: Rect,
        style: Transition,
        progress: f32,
    ) -> Result<()> {
        let (number, argument) = match style {
            Transition::CrossFade => (0.0, Vec4::ZERO),
            Transition::Through(color) => (1.0, premultiplied(color)),
            Transition::Wipe(way) => (2.0, way.extend(0.0).extend(0.0)),
            Transition::Iris(center) => (3.0, center.extend(0.0).extend(0.0)),
            Transition::Dissolve => (4.0, Vec4::ZERO),
        };
        let pass = Pass::new(Kernel::Transition, Vec4::new(progress, number, 0.0, 0.0), argument);
        self.run_pass(&Pass { blend: blending::NORMAL, ..pass }, old, [area; 3])
    }

    /// Fills an area of the target with all of a larger texture.
    pub(super) fn shrink(&mut self, source: &Rc<Page>, area: Rect) -> Result<()> {
        let bottom = self.target.size.y as f32 - area.max.y;
        let texels_a_pixel = source.size.as_vec2() / area.size();
        let placing = Vec4::new(area.min.x, bottom, texels_a_pixel.x, texels_a_pixel.y);
        let whole = Rect::from_size(source.size.as_vec2());
        self.run_pass(&Pass::new(Kernel::Shrink, placing, Vec4::ZERO), source, [area, whole, whole])
    }

    /// Writes the first rectangle of the target. The others are the source's region and bounds.
    fn run_pass(&mut self, pass: &Pass, source: &Rc<Page>, rects: [Rect; 3]) -> Result<()> {
        let [written, region, bounds] = rects;
        self.vectors.flush();
        self.scissor(written);
        let textures = [Some((source.clone(), Sampling::Linear))];
        self.textures.bind(&self.gl, &textures);
        let outcome = self.passes.run(&self.gl, pass, source.size, region, bounds);
        self.textures.unbind(&self.gl, &textures);
        outcome.and_then(|()| self.check_errors("a filter"))
    }
}

fn premultiplied(color: Color) -> Vec4 {
    let Color { r, g, b, a } = color.premultiplied();
    Vec4::new(r, g, b, a)
}
