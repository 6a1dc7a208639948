//! Draws which way each pixel faces, for the lights that feel normal maps.
//!
//! An atlas page with normal maps has a twin texture that holds them in the same places. So the
//! display lists that drew the colours draw the normals too, as they are.

use super::quads::Style;
use super::{DrawTarget, Gpu, Target, blending};
use crate::Result;
use crate::color::Color;
use crate::geom::Rect;
use crate::paint::Blend;
use crate::paint::recording::Vector;
use crate::render::frame::{Frame, FrameStep};
use crate::render::list::{Batch, Command, DisplayList, GroupComposite};

impl Gpu {
    /// Keeps the normals of the lists among some steps, until [`Self::drop_normals`].
    pub(super) fn draw_normals(&mut self, frame: &Frame, steps: &[FrameStep]) -> Result<()> {
        let size = self.target.size;
        let page = self.spares.take(size);
        let outer = self.bind(Target::texture(&page))?;
        self.clear(Rect::from_size(size.as_vec2()), Color::TRANSPARENT);
        for step in steps {
            if let FrameStep::List { index, area, to_pixels, .. } = *step
                && let Some(kept) = &frame.lists[index]
            {
                self.draw_normals_of(kept.list(), DrawTarget { size, area, to_pixels })?;
            }
        }
        self.bind(outer)?;
        self.normals = Some(page);
        Ok(())
    }

    pub(super) fn drop_normals(&mut self) {
        if let Some(page) = self.normals.take() {
            self.spares.give_back(page);
        }
    }

    /// Filters and materials are left out. What has no normal map is black.
    fn draw_normals_of(&mut self, list: &DisplayList, target: DrawTarget) -> Result<()> {
        for (index, command) in list.commands.iter().enumerate() {
            if matches!(
                list.commands.get(index + 1),
                Some(Command::EndGroup(GroupComposite::Stencil))
            ) {
                continue;
            }
            match command {
                Command::Quads(batch) if batch.blend == Blend::Normal => {
                    self.draw_batch_normals(list, batch, target)?
                }
                Command::Vector(vector) if vector.blend == Blend::Normal => {
                    let black = Vector { tint: vector.tint * Color::BLACK, ..vector.clone() };
                    self.vectors.draw(&black, blending::NORMAL, target);
                }
                Command::Replay(baked, transform) => {
                    let to_pixels = target.to_pixels * *transform;
                    self.draw_normals_of(&baked.list, DrawTarget { to_pixels, ..target })?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn draw_batch_normals(
        &mut self,
        list: &DisplayList,
        batch: &Batch,
        target: DrawTarget,
    ) -> Result<()> {
        let mut twins = [None; _];
        for (twin, texture) in twins.iter_mut().zip(&batch.textures) {
            if let Some((page, sampling)) = texture {
                *twin = self.textures.upload_normals(&self.gl, page)?.map(|id| (id, *sampling));
            }
        }
        self.draw_quads(list, batch, Style::Normals, twins, blending::NORMAL, target)
    }
}
