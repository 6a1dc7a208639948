//! The indexed quad batch. Each display list has a vertex buffer, refilled only when it changes.

use std::collections::hash_map::Entry;
use std::mem::offset_of;

use glam::Mat3;
use glow::HasContext;
use rustc_hash::FxHashMap;

use super::program::link;
use super::{Placing, blend_factors, unusable};
use crate::Result;
use crate::geom::{Affine2, Vec2, vec2};
use crate::paint::list::{BATCH_TEXTURES, Batch, DisplayList, Vertex};

struct Program {
    id: glow::Program,
    world_to_device: Option<glow::UniformLocation>,
    world_to_clip: Option<glow::UniformLocation>,
    texel_sizes: Option<glow::UniformLocation>,
}

struct Mesh {
    layout: glow::VertexArray,
    vertices: glow::Buffer,
    version: u64,
    is_used: bool,
}

pub(super) struct Quads {
    /// For one texture and no clip, which software rasterisers draw much faster.
    simple: Program,
    general: Program,
    indices: glow::Buffer,
    indexed_quads: usize,
    /// By the ids of their lists.
    meshes: FxHashMap<u64, Mesh>,
}

impl Quads {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        Ok(Self {
            simple: Program::new(gl, "")?,
            general: Program::new(gl, "#define GENERAL")?,
            // SAFETY: this call takes nothing.
            indices: unsafe { gl.create_buffer() }.map_err(unusable)?,
            indexed_quads: 0,
            meshes: FxHashMap::default(),
        })
    }

    /// Frees the buffers of lists that were not in this frame.
    pub fn collect(&mut self, gl: &glow::Context) {
        for (_, mesh) in self.meshes.extract_if(|_, mesh| !std::mem::take(&mut mesh.is_used)) {
            // SAFETY: both were made by this context, and are not used again.
            unsafe {
                gl.delete_vertex_array(mesh.layout);
                gl.delete_buffer(mesh.vertices);
            }
        }
    }

    /// Returns whether the list had changed.
    pub fn upload(&mut self, gl: &glow::Context, list: &DisplayList) -> Result<bool> {
        let mesh = match self.meshes.entry(list.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => vacant.insert(Mesh::new(gl, self.indices)?),
        };
        mesh.is_used = true;
        if mesh.version == list.version {
            return Ok(false);
        }
        mesh.version = list.version;
        // SAFETY: the objects are this context's, and the data is passed as slices.
        unsafe {
            gl.bind_vertex_array(Some(mesh.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(mesh.vertices));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&list.quads),
                glow::STREAM_DRAW,
            );
            if self.indexed_quads < list.quads.len() {
                self.indexed_quads = list.quads.len().next_power_of_two();
                let quads = 0..self.indexed_quads as u32;
                let indices: Vec<_> =
                    quads.map(|quad| [0, 1, 2, 0, 2, 3].map(|at| quad * 4 + at)).collect();
                let bytes = bytemuck::cast_slice(&indices);
                gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
            }
        }
        Ok(true)
    }

    /// Sets all the state that it needs, since femtovg may have drawn just before.
    pub fn draw(
        &self,
        gl: &glow::Context,
        list: &DisplayList,
        batch: &Batch,
        texel_sizes: [Vec2; BATCH_TEXTURES],
        placing: Placing,
    ) {
        let Some(mesh) = self.meshes.get(&list.id) else { return };
        let is_simple = batch.clip.is_none() && batch.textures[1].is_none();
        let program = if is_simple { &self.simple } else { &self.general };
        let scale = vec2(2.0, -2.0) / placing.size.as_vec2();
        let to_device = Affine2::from_scale_angle_translation(scale, 0.0, vec2(-1.0, 1.0));
        let to_clip = match batch.clip {
            Some(clip) if clip.rect.is_empty() => return,
            Some(clip) => {
                let unit =
                    Affine2::from_scale_angle_translation(clip.rect.size(), 0.0, clip.rect.min);
                (clip.to_world * unit).inverse()
            }
            None => Affine2::ZERO,
        };
        let [source, destination, source_alpha, destination_alpha] = blend_factors(batch.blend);
        let columns = |transform: Affine2| Mat3::from(transform).to_cols_array();
        // SAFETY: the objects are this context's, and `upload` filled the vertex and index buffers
        // for every quad of the list that this batch belongs to.
        unsafe {
            gl.use_program(Some(program.id));
            let to_device = columns(to_device * placing.to_pixels);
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
            gl.bind_vertex_array(Some(mesh.layout));
            let quads = batch.quads.start..batch.quads.end.min(list.quads.len());
            let (count, offset) = (quads.len() * 6, quads.start * 6 * size_of::<u32>());
            gl.draw_elements(glow::TRIANGLES, count as i32, glow::UNSIGNED_INT, offset as i32);
        }
    }
}

impl Mesh {
    fn new(gl: &glow::Context, indices: glow::Buffer) -> Result<Self> {
        let stride = size_of::<Vertex>() as i32;
        let attributes = [
            (2, glow::FLOAT, false, offset_of!(Vertex, position)),
            (2, glow::UNSIGNED_SHORT, false, offset_of!(Vertex, texel)),
            (4, glow::UNSIGNED_SHORT, false, offset_of!(Vertex, region)),
            (4, glow::UNSIGNED_BYTE, true, offset_of!(Vertex, color)),
        ];
        // SAFETY: the attributes describe `Vertex`, which is all that this buffer ever holds.
        unsafe {
            let layout = gl.create_vertex_array().map_err(unusable)?;
            let vertices = gl.create_buffer().map_err(unusable)?;
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            for (location, (count, kind, normalized, offset)) in (0..).zip(attributes) {
                gl.vertex_attrib_pointer_f32(
                    location,
                    count,
                    kind,
                    normalized,
                    stride,
                    offset as i32,
                );
            }
            gl.vertex_attrib_pointer_i32(
                4,
                1,
                glow::UNSIGNED_INT,
                stride,
                offset_of!(Vertex, texture) as i32,
            );
            (0..5).for_each(|location| gl.enable_vertex_attrib_array(location));
            Ok(Self { layout, vertices, version: 0, is_used: true })
        }
    }
}

impl Program {
    fn new(gl: &glow::Context, defines: &str) -> Result<Self> {
        let id = link(gl, defines, include_str!("quad.vert"), include_str!("quad.frag"));
        let id = id.map_err(unusable)?;
        // SAFETY: the program has just been linked in this context.
        unsafe {
            gl.use_program(Some(id));
            gl.uniform_1_i32_slice(gl.get_uniform_location(id, "textures").as_ref(), &[0, 1, 2, 3]);
            Ok(Self {
                id,
                world_to_device: gl.get_uniform_location(id, "world_to_device"),
                world_to_clip: gl.get_uniform_location(id, "world_to_clip"),
                texel_sizes: gl.get_uniform_location(id, "texel_sizes"),
            })
        }
    }
}
