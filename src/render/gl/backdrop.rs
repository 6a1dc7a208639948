//! A group whose members blend with what is behind it.
//!
//! Its texture starts as a copy of that. At its end, the original is erased as far as the group's
//! stencil and opacity go, and the texture is added in its place.

use glow::HasContext;

use super::{DrawTarget, Gpu, Target, unusable};
use crate::Result;
use crate::color::Color;
use crate::geom::Rect;

/// What is left to do about the original.
#[derive(Clone, Copy)]
pub(super) enum Backdrop {
    ToErase {
        opacity: f32,
    },
    /// The group's stencil has erased it.
    Erased,
}

impl Gpu {
    pub(super) fn begin_over_backdrop(
        &mut self,
        bounds: Rect,
        outer: DrawTarget,
        opacity: f32,
    ) -> Result<DrawTarget> {
        let inner = self.begin_group(bounds, 0.0, outer, Color::TRANSPARENT)?;
        let Some(group) = self.groups.last_mut() else { return Ok(inner) };
        group.backdrop = Some(Backdrop::ToErase { opacity });
        let (page, source, region) = (group.page.clone(), group.outer.clone(), group.region);
        let texture = self.textures.id_of(&page);
        let copier = match self.copier {
            Some(known) => known,
            // SAFETY: this call takes nothing.
            None => *self.copier.insert(unsafe { self.gl.create_framebuffer() }.map_err(unusable)?),
        };

        // femtovg binds its target for reading as well.
        self.bind(source)?;
        self.vectors.flush();
        self.scissor(region);
        let (min, max, height) = (region.min.as_ivec2(), region.max.as_ivec2(), page.size.y as i32);
        let (left, bottom, right, top) = (min.x, height - max.y, max.x, height - min.y);
        // SAFETY: the framebuffer and the texture are this context's.
        unsafe {
            let gl = &self.gl;
            let attach = |texture| {
                gl.framebuffer_texture_2d(
                    glow::DRAW_FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    texture,
                    0,
                )
            };
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(copier));
            attach(texture);
            gl.blit_framebuffer(
                left,
                bottom,
                right,
                top,
                left,
                bottom,
                right,
                top,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
            // It would keep the texture's memory in use.
            attach(None);
        }
        self.check_errors("a group's backdrop")?;
        self.bind(Target::texture(&page))?;
        Ok(inner)
    }
}
