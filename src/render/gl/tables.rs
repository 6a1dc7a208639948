//! The GL side's copy of one of a display list's tables, in a texture.
//!
//! OpenGL ES 3 and WebGL 2 have no storage buffers, but their vertex shaders can read textures.

use bytemuck::Pod;
use glow::HasContext;

use super::unusable;
use crate::error::{Error, Result};
use crate::render::list::table::{TEXELS_A_ROW, Table};

pub(super) struct TableTexture {
    texture: glow::Texture,
    /// It is never bound to another: WebGL refuses to draw if any unit that a shader could read colours
    /// from holds integers.
    unit: u32,
    /// How many rows it has room for.
    rows: usize,
    /// That of the list when it was last uploaded.
    revision: u64,
}

impl TableTexture {
    pub fn new(gl: &glow::Context, unit: u32) -> Result<Self> {
        // SAFETY: the texture is made here.
        unsafe {
            let texture = gl.create_texture().map_err(unusable)?;
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            // A texture of integers is incomplete with any other filter.
            for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::NEAREST as i32);
            }
            Ok(Self { texture, unit, rows: 0, revision: 0 })
        }
    }

    pub fn delete(&self, gl: &glow::Context) {
        // SAFETY: it was made by this context, and is not used again.
        unsafe { gl.delete_texture(self.texture) };
    }

    pub fn is_behind<T: Pod>(&self, table: &Table<T>) -> bool {
        table.rows() > self.rows || table.rows_since(self.revision).next().is_some()
    }

    pub fn bind(&self, gl: &glow::Context) {
        // SAFETY: the texture is this context's.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + self.unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
        }
    }

    /// Uploads the rows that have changed. The texture must be bound.
    pub fn upload<T: Pod>(
        &mut self,
        gl: &glow::Context,
        table: &Table<T>,
        revision: u64,
        max_rows: usize,
    ) -> Result<()> {
        let (storage, format) = match Table::<T>::TEXEL_BYTES {
            4 => (glow::R32UI, glow::RED_INTEGER),
            8 => (glow::RG32UI, glow::RG_INTEGER),
            _ => (glow::RGBA32UI, glow::RGBA_INTEGER),
        };
        let bytes: &[u8] = bytemuck::cast_slice(table.items());
        let send = |first_row: usize, width: usize, height: usize| {
            let start = first_row * Table::<T>::ROW_BYTES;
            let texels = &bytes[start..start + width * height * Table::<T>::TEXEL_BYTES];
            let texels = glow::PixelUnpackData::Slice(Some(texels));
            let [top, width, height] = [first_row, width, height].map(|it| it as i32);
            // SAFETY: the slice holds exactly the rectangle, which lies within the texture.
            unsafe {
                let kind = glow::UNSIGNED_INT;
                gl.tex_sub_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    0,
                    top,
                    width,
                    height,
                    format,
                    kind,
                    texels,
                );
            }
        };

        if table.rows() > max_rows {
            let limit = max_rows * Table::<T>::ROW_BYTES / size_of::<T>();
            return Err(Error::Graphics(format!(
                "this GPU can show only {limit} quads on a layer"
            )));
        }
        if table.rows() > self.rows {
            self.rows = table.rows().next_power_of_two().min(max_rows);
            self.revision = 0;
            let [width, height] = [TEXELS_A_ROW, self.rows].map(|it| it as i32);
            let (storage, nothing) = (storage as i32, glow::PixelUnpackData::Slice(None));
            // SAFETY: no pixels are read.
            unsafe {
                let kind = glow::UNSIGNED_INT;
                gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    storage,
                    width,
                    height,
                    0,
                    format,
                    kind,
                    nothing,
                );
            }
        }
        let whole_rows = bytes.len() / Table::<T>::ROW_BYTES;
        for rows in table.rows_since(self.revision) {
            if rows.start < whole_rows {
                send(rows.start, TEXELS_A_ROW, rows.end.min(whole_rows) - rows.start);
            }
            if rows.end > whole_rows {
                send(whole_rows, bytes.len() % Table::<T>::ROW_BYTES / Table::<T>::TEXEL_BYTES, 1);
            }
        }
        self.revision = revision;
        Ok(())
    }
}

/// Two copies, used in turns. Writing to a texture that the last frame is still being drawn from makes
/// some drivers wait.
pub(super) struct DoubleTexture([TableTexture; 2]);

impl DoubleTexture {
    pub fn new(gl: &glow::Context, unit: u32) -> Result<Self> {
        Ok(Self([TableTexture::new(gl, unit)?, TableTexture::new(gl, unit)?]))
    }

    pub fn delete(&self, gl: &glow::Context) {
        for copy in &self.0 {
            copy.delete(gl);
        }
    }

    /// The copy to draw a table from: the same as last time, unless the table has changed.
    pub fn choose<T: Pod>(&mut self, table: &Table<T>) -> &mut TableTexture {
        if self.0[0].is_behind(table) {
            self.0.swap(0, 1);
        }
        &mut self.0[0]
    }
}
