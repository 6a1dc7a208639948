//! Draws batches of quads. Each display list has its tables in textures, where `quad.vert` reads them.

use std::collections::hash_map::Entry;

use glam::Mat3;
use glow::HasContext;
use rustc_hash::FxHashMap;

use super::blending::Factors;
use super::materials::MaterialProgram;
use super::program::link;
use super::tables::{DoubleTexture, TableTexture};
use super::{DrawTarget, unusable};
use crate::Result;
use crate::geom::{Affine2, Vec2, vec2};
use crate::paint::Material;
use crate::render::list::{BATCH_TEXTURES, Batch, DisplayList};

/// The texture units of a list's tables, after those of a batch's images.
const QUADS_UNIT: u32 = BATCH_TEXTURES as u32;
const OFFSETS_UNIT: u32 = QUADS_UNIT + 1;
const ORDER_UNIT: u32 = QUADS_UNIT + 2;
/// The first of the units for a material's textures, or for normal maps.
pub(super) const EXTRA_UNIT: u32 = QUADS_UNIT + 3;

/// What a batch is drawn as.
pub(super) enum Style<'a> {
    Plain,
    Normals,
    /// With the time.
    Material(&'a MaterialProgram, &'a Material, f32),
}

pub(super) struct Program {
    pub id: glow::Program,
    world_to_device: Option<glow::UniformLocation>,
    world_to_clip: Option<glow::UniformLocation>,
    texel_sizes: Option<glow::UniformLocation>,
}

struct ListTextures {
    quads: TableTexture,
    offsets: DoubleTexture,
    order: DoubleTexture,
    is_used: bool,
}

pub(super) struct Quads {
    simple: Program,
    general: Program,
    /// Compiled when first used.
    normals: Option<Program>,
    /// It holds only the indices of two triangles for each of `indexed_quads`.
    layout: glow::VertexArray,
    indexed_quads: usize,
    /// By the ids of their lists.
    lists: FxHashMap<u64, ListTextures>,
    /// The list whose tables are bound.
    bound: Option<u64>,
}

impl Quads {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        // SAFETY: both objects are made here.
        let layout = unsafe {
            let layout = gl.create_vertex_array().map_err(unusable)?;
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer().map_err(unusable)?));
            gl.bind_vertex_array(None);
            layout
        };
        Ok(Self {
            simple: Program::built_in(gl, "")?,
            general: Program::built_in(gl, "#define GENERAL")?,
            normals: None,
            layout,
            indexed_quads: 0,
            lists: FxHashMap::default(),
            bound: None,
        })
    }

    /// Ends a frame, and frees the textures of lists that were not in it.
    pub fn collect(&mut self, gl: &glow::Context) {
        self.bound = None;
        for (_, textures) in self.lists.extract_if(|_, it| !std::mem::take(&mut it.is_used)) {
            textures.quads.delete(gl);
            textures.offsets.delete(gl);
            textures.order.delete(gl);
        }
    }

    /// Uploads what has changed of a list's tables, and binds them.
    pub fn bind(&mut self, gl: &glow::Context, list: &DisplayList, max_rows: usize) -> Result<()> {
        if self.bound.replace(list.id) == Some(list.id) {
            return Ok(());
        }
        let textures = match self.lists.entry(list.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => vacant.insert(ListTextures {
                quads: TableTexture::new(gl, QUADS_UNIT)?,
                offsets: DoubleTexture::new(gl, OFFSETS_UNIT)?,
                order: DoubleTexture::new(gl, ORDER_UNIT)?,
                is_used: true,
            }),
        };
        textures.is_used = true;
        textures.quads.bind(gl);
        textures.quads.upload(gl, &list.quads, list.revision, max_rows)?;
        let offsets = textures.offsets.choose(&list.offsets);
        offsets.bind(gl);
        offsets.upload(gl, &list.offsets, list.revision, max_rows)?;
        let order = textures.order.choose(&list.order);
        order.bind(gl);
        order.upload(gl, &list.order, list.revision, max_rows)?;
        // SAFETY: this call takes a plain value.
        unsafe { gl.active_texture(glow::TEXTURE0) };
        self.make_indices(gl, list.order.items().len());
        Ok(())
    }

    fn make_indices(&mut self, gl: &glow::Context, quads: usize) {
        if quads <= self.indexed_quads {
            return;
        }
        self.indexed_quads = quads.next_power_of_two();
        let triangles = |quad: u32| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
        let indices: Vec<_> = (0..self.indexed_quads as u32).map(triangles).collect();
        // SAFETY: the layout is this context's, and the data is passed as a slice.
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            let bytes = bytemuck::cast_slice(&indices);
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
        }
    }

    /// Draws a batch of the list that is bound. It sets all the state that it needs, since femtovg may
    /// have drawn just before: the program, blending, the vertex array, and no culling or stencil.
    pub fn draw(
        &mut self,
        gl: &glow::Context,
        batch: &Batch,
        style: Style,
        factors: Factors,
        texel_sizes: [Vec2; BATCH_TEXTURES],
        target: DrawTarget,
    ) -> Result<()> {
        let program = match (style, &mut self.normals) {
            (Style::Plain, _) if batch.is_simple() => &self.simple,
            (Style::Plain, _) => &self.general,
            (Style::Normals, Some(normals)) => normals,
            (Style::Normals, none) => {
                none.insert(Program::built_in(gl, "#define GENERAL\n#define NORMALS")?)
            }
            (Style::Material(program, material, time), _) => {
                program.set_uniforms(gl, material, time);
                &program.quads
            }
        };
        let scale = vec2(2.0, -2.0) / target.size.as_vec2();
        let to_device = Affine2::from_scale_angle_translation(scale, 0.0, vec2(-1.0, 1.0));
        let to_clip = match batch.clip.as_ref().map(|clip| clip.inner) {
            Some(clip) if clip.rect.is_empty() => return Ok(()),
            Some(clip) => {
                let unit =
                    Affine2::from_scale_angle_translation(clip.rect.size(), 0.0, clip.rect.min);
                (clip.to_world * unit).inverse()
            }
            None => Affine2::ZERO,
        };
        let [source, destination, source_alpha, destination_alpha] = factors;
        let columns = |transform: Affine2| Mat3::from(transform).to_cols_array();
        // SAFETY: the objects are this context's, and `bind` made indices for every quad of the list
        // that this batch belongs to.
        unsafe {
            gl.use_program(Some(program.id));
            let to_device = columns(to_device * target.to_pixels);
            gl.uniform_matrix_3_f32_slice(program.world_to_device.as_ref(), false, &to_device);
            gl.uniform_matrix_3_f32_slice(program.world_to_clip.as_ref(), false, &columns(to_clip));
            gl.uniform_2_f32_slice(
                program.texel_sizes.as_ref(),
                bytemuck::cast_slice(&texel_sizes),
            );
            gl.disable(glow::CULL_FACE);
            gl.disable(glow::STENCIL_TEST);
            gl.enable(glow::BLEND);
            gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
            gl.bind_vertex_array(Some(self.layout));
            let count = batch.quads.len() * 6;
            let offset = batch.quads.start * 6 * size_of::<u32>();
            gl.draw_elements(glow::TRIANGLES, count as i32, glow::UNSIGNED_INT, offset as i32);
        }
        Ok(())
    }
}

impl Program {
    fn built_in(gl: &glow::Context, defines: &str) -> Result<Self> {
        Self::new(gl, defines, include_str!("quad.frag")).map_err(unusable)
    }

    /// Leaves it in use.
    pub fn new(gl: &glow::Context, defines: &str, fragment: &str) -> Result<Self, String> {
        let id = link(gl, defines, include_str!("quad.vert"), fragment)?;
        // SAFETY: the program has just been linked in this context.
        unsafe {
            gl.use_program(Some(id));
            let find = |name| gl.get_uniform_location(id, name);
            for (name, first) in [("quad_textures", 0), ("quad_normals", EXTRA_UNIT as i32)] {
                gl.uniform_1_i32_slice(find(name).as_ref(), &[0, 1, 2, 3].map(|it| first + it));
            }
            for (name, unit) in [
                ("quad_table", QUADS_UNIT),
                ("quad_offsets", OFFSETS_UNIT),
                ("quad_order", ORDER_UNIT),
            ] {
                gl.uniform_1_i32(find(name).as_ref(), unit as i32);
            }
            Ok(Self {
                id,
                world_to_device: find("quad_to_device"),
                world_to_clip: find("quad_to_clip"),
                texel_sizes: find("quad_texel_sizes"),
            })
        }
    }
}
