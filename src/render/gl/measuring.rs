//! What only benchmarks and tests ask of the driver.

use std::num::NonZeroU32;

use glow::{HasContext, NativeBuffer, NativeFramebuffer, NativeProgram};
use glow::{NativeRenderbuffer, NativeTexture};

use super::{Gpu, unusable};
use crate::Result;

/// A driver that hands out freed names again may have live ones past a new one.
const NAMES_PAST_A_NEW_ONE: u32 = 4096;

impl Gpu {
    /// Those of femtovg are among them.
    pub fn count_objects(&self) -> Result<usize> {
        let gl = &self.gl;
        // SAFETY: any name may be asked about, and the two objects are made here.
        unsafe {
            let texture = gl.create_texture().map_err(unusable)?;
            let buffer = gl.create_buffer().map_err(unusable)?;
            gl.delete_texture(texture);
            gl.delete_buffer(buffer);
            let last = texture.0.max(buffer.0).saturating_add(NAMES_PAST_A_NEW_ONE);
            let objects = (1..=last.get()).filter_map(NonZeroU32::new).flat_map(|name| {
                [
                    gl.is_texture(NativeTexture(name)),
                    gl.is_buffer(NativeBuffer(name)),
                    gl.is_framebuffer(NativeFramebuffer(name)),
                    gl.is_renderbuffer(NativeRenderbuffer(name)),
                    gl.is_program(NativeProgram(name)),
                ]
            });
            Ok(objects.filter(|&exists| exists).count())
        }
    }
}
