//! Carries out the commands of a display list.

use std::rc::Rc;

use glow::HasContext;

use super::blending::{self, Factors};
use super::quads::Style;
use super::textures::Extras;
use super::{DrawTarget, Gpu};
use crate::assets::atlas::Page;
use crate::assets::{Image, Sampling};
use crate::color::Color;
use crate::error::Result;
use crate::geom::{Affine2, Rect};
use crate::paint::{Blend, Clip};
use crate::render::list::{Baked, Batch, Command, DisplayList, GroupComposite};

impl Gpu {
    pub(super) fn draw_list(
        &mut self,
        list: &DisplayList,
        area: Rect,
        to_pixels: Affine2,
    ) -> Result<()> {
        let mut target = DrawTarget { size: self.target.size, area, to_pixels };
        let mut opacity = None;
        for command in &list.commands {
            match command {
                Command::Vector(vector) => {
                    self.within(
                        vector.clip.as_ref(),
                        vector.blend,
                        None,
                        target,
                        |gpu, target, factors| {
                            gpu.vectors.draw(vector, factors, target);
                            Ok(())
                        },
                    )?;
                }
                Command::Quads(batch) => {
                    self.within(
                        batch.clip.as_ref(),
                        batch.blend,
                        opacity,
                        target,
                        |gpu, target, factors| gpu.draw_batch(list, batch, factors, target),
                    )?;
                }
                Command::BeginGroup { bounds, reach, over_backdrop } => {
                    // A pixel more allows for snapping and smoothed edges.
                    let bounds = bounds.transformed(target.to_pixels).expanded(reach + 1.0);
                    self.outer_targets.push(target);
                    target = match *over_backdrop {
                        Some(opacity) => self.begin_over_backdrop(bounds, target, opacity)?,
                        None => self.begin_group(bounds, *reach, target, Color::TRANSPARENT)?,
                    };
                }
                Command::Opacity(value) => opacity = Some(*value),
                Command::EndGroup(composite) => {
                    opacity = None;
                    self.end_group(composite)?;
                    target = self.outer_targets.pop().unwrap_or(target);
                }
                Command::Bake(baked) => {
                    let Baked { page, list, to_pixels } = &**baked;
                    let area = Rect::from_size(page.size.as_vec2());
                    self.once_into(page, |gpu| gpu.draw_list(list, area, *to_pixels))?;
                }
                Command::Replay(baked, transform) => {
                    self.draw_list(&baked.list, target.area, target.to_pixels * *transform)?;
                }
            }
        }
        Ok(())
    }

    /// Draws something with a blend, or else with the opacity of [`Command::Opacity`].
    ///
    /// `draw` keeps to its clip's inner box by itself. The others are erased from a texture.
    fn within(
        &mut self,
        clip: Option<&Clip>,
        blend: Blend,
        opacity: Option<f32>,
        target: DrawTarget,
        draw: impl Fn(&mut Self, DrawTarget, Factors) -> Result<()>,
    ) -> Result<()> {
        let slanted = clip.and_then(|clip| Some((clip.inner, clip.slanted.as_deref()?)));
        if let Some(opacity) = opacity {
            // SAFETY: this call takes only plain values.
            unsafe { self.gl.blend_color(0.0, 0.0, 0.0, opacity) };
            draw(self, target, blending::REPLACE)?;
            // This group holds nothing else, so it can be erased from directly.
            for outer in slanted.iter().flat_map(|(_, outers)| *outers) {
                self.vectors.erase_outside(outer, target);
            }
            return Ok(());
        }
        let Some((inner, outers)) = slanted else {
            let passes = blending::passes(blend, self.is_opaque());
            return passes.iter().try_for_each(|&factors| draw(self, target, factors));
        };
        let bounds = inner.rect.transformed(target.to_pixels * inner.to_world).expanded(1.0);
        let apart = self.begin_group(bounds, 0.0, target, Color::TRANSPARENT)?;
        for &factors in blending::passes(blend, false) {
            draw(self, apart, factors)?;
        }
        for outer in outers {
            self.vectors.erase_outside(outer, apart);
        }
        self.end_group(&GroupComposite::plain(blend))
    }

    /// Whether the target is the window, or stands for it.
    pub(super) fn is_opaque(&self) -> bool {
        self.target.page.is_none() || self.target.page == self.offscreen
    }

    fn draw_batch(
        &mut self,
        list: &DisplayList,
        batch: &Batch,
        factors: Factors,
        target: DrawTarget,
    ) -> Result<()> {
        let Some(material) = &batch.material else {
            return self.draw_quads(list, batch, Style::Plain, Extras::default(), factors, target);
        };
        let program = self.materials.program(&self.gl, &material.source(), batch.is_simple())?;
        let mut extras = Extras::default();
        for (extra, image) in extras.iter_mut().zip(program.images(material)) {
            *extra = image.map(|image| self.own_texture(&image)).transpose()?.flatten();
        }
        if let Some(normals) = self.normals.as_ref().filter(|_| material.reads_normals()) {
            extras[0] = self.textures.id_of(normals).map(|id| (id, Sampling::Nearest));
        }
        self.draw_quads(
            list,
            batch,
            Style::Material(&program, material, self.time),
            extras,
            factors,
            target,
        )
    }

    /// For an image that is alone on its page. One that is being drawn into cannot be read.
    fn own_texture(&mut self, image: &Image) -> Result<Option<(glow::Texture, Sampling)>> {
        let page = image.bitmap.pieces.first().map(|piece| &piece.slot.page);
        let Some(page) = page.filter(|&page| self.target.page.as_ref() != Some(page)) else {
            return Ok(None);
        };
        self.check_size(page.size)?;
        image.bitmap.queue_upload();
        self.make_readable(page)?;
        Ok(self.textures.id_of(page).map(|id| (id, image.sampling.unwrap_or(Sampling::Linear))))
    }

    fn make_readable(&mut self, page: &Rc<Page>) -> Result<()> {
        // No camera may have drawn into a target yet.
        if page.is_target() {
            self.image_of(page).map(drop)
        } else {
            self.textures.upload(&self.gl, page)
        }
    }

    pub(super) fn draw_quads(
        &mut self,
        list: &DisplayList,
        batch: &Batch,
        style: Style,
        extras: Extras,
        factors: Factors,
        target: DrawTarget,
    ) -> Result<()> {
        batch.textures.iter().flatten().try_for_each(|(page, _)| self.make_readable(page))?;
        self.check_errors("new images")?;
        self.vectors.flush();
        self.quads.bind(&self.gl, list, self.max_side as usize)?;
        self.scissor(target.area);
        self.textures.bind_extras(&self.gl, &extras, true);
        let texel_sizes = self.textures.bind(&self.gl, &batch.textures);
        let outcome = self.quads.draw(&self.gl, batch, style, factors, texel_sizes, target);
        self.textures.bind_extras(&self.gl, &extras, false);
        self.textures.unbind(&self.gl, &batch.textures);
        outcome.and_then(|()| self.check_errors("quads"))
    }
}
