//! Shaders that turn one picture into another, pixel by pixel.

use std::rc::{Rc, Weak};

use glam::{Mat4, Vec4};
use glow::HasContext;

use super::program::{complaint_under_es, link};
use super::unusable;
use crate::error::{Result, invalid};
use crate::geom::{Rect, UVec2};

/// Which branch of `pass.frag` to run.
#[derive(Clone, Copy)]
pub(super) enum Kernel<'a> {
    Composite,
    Blur,
    Outline,
    Transition,
    Shrink,
    /// A game's shader, by its source.
    Own(&'a Rc<str>),
}

pub(super) struct Pass<'a> {
    pub kernel: Kernel<'a>,
    pub a: Vec4,
    pub b: Vec4,
    pub matrix: Mat4,
    /// The source and destination factors for colour, and then for alpha.
    pub blend: [u32; 4],
}

impl<'a> Pass<'a> {
    /// One that replaces what is in its target.
    pub fn new(kernel: Kernel<'a>, a: Vec4, b: Vec4) -> Self {
        let blend = [glow::ONE, glow::ZERO, glow::ONE, glow::ZERO];
        Self { kernel, a, b, matrix: Mat4::IDENTITY, blend }
    }
}

struct Program {
    id: glow::Program,
    vectors: [Option<glow::UniformLocation>; 4],
    matrix: Option<glow::UniformLocation>,
    time: Option<glow::UniformLocation>,
}

pub(super) struct Passes {
    /// Each is compiled when first used, so that a game without effects starts no slower.
    built_in: [Option<Program>; 5],
    own: Vec<(Weak<str>, Program)>,
    no_vertices: glow::VertexArray,
}

impl Passes {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        // SAFETY: this call takes nothing.
        let no_vertices = unsafe { gl.create_vertex_array() }.map_err(unusable)?;
        Ok(Self { built_in: Default::default(), own: Vec::new(), no_vertices })
    }

    /// Frees the programs of shaders that are gone.
    pub fn collect(&mut self, gl: &glow::Context) {
        for (_, program) in self.own.extract_if(.., |(source, _)| source.strong_count() == 0) {
            // SAFETY: it was made by this context, and is not used again.
            unsafe { gl.delete_program(program.id) };
        }
    }

    /// Returns whether the shader reads the time. A driver drops a uniform that nothing reads.
    pub fn compile(&mut self, gl: &glow::Context, source: &Rc<str>) -> Result<bool> {
        let reads_time = self.program(gl, Kernel::Own(source))?.time.is_some();
        // It is only a warning, since a game for desktops alone may have such a shader.
        if let Some(complaint) = complaint_under_es(gl, "#define OWN", &fragment_with(source)) {
            log::warn!("this shader is not GLSL ES 3.00, so it will fail in browsers: {complaint}");
        }
        Ok(reads_time)
    }

    fn program(&mut self, gl: &glow::Context, kernel: Kernel) -> Result<&Program> {
        let (index, name) = match kernel {
            Kernel::Composite => (0, "COMPOSITE"),
            Kernel::Blur => (1, "BLUR"),
            Kernel::Outline => (2, "OUTLINE"),
            Kernel::Transition => (3, "TRANSITION"),
            Kernel::Shrink => (4, "SHRINK"),
            Kernel::Own(source) => {
                let key = Rc::downgrade(source);
                let known = self.own.iter().position(|(known, _)| known.ptr_eq(&key));
                if known.is_none() {
                    let program = Program::new(gl, "OWN", source);
                    let program =
                        program.map_err(|it| invalid!("the shader does not compile: {it}"))?;
                    self.own.push((key, program));
                }
                return Ok(&self.own[known.unwrap_or(self.own.len() - 1)].1);
            }
        };
        match &mut self.built_in[index] {
            Some(program) => Ok(program),
            none => Ok(none.insert(Program::new(gl, name, "").map_err(unusable)?)),
        }
    }

    /// Runs a pass from the texture bound to the first unit into the bound target.
    pub fn run(
        &mut self,
        gl: &glow::Context,
        pass: &Pass,
        size: UVec2,
        region: Rect,
        bounds: Rect,
    ) -> Result<()> {
        let height = size.y as f32;
        let flip = |Rect { min, max }| Vec4::new(min.x, height - max.y, max.x, height - min.y);
        let no_vertices = self.no_vertices;
        let program = self.program(gl, pass.kernel)?;
        let [source, destination, source_alpha, destination_alpha] = pass.blend;
        // SAFETY: the objects are this context's, and the shader reads no vertices.
        unsafe {
            gl.use_program(Some(program.id));
            for (location, value) in
                program.vectors.iter().zip([flip(region), flip(bounds), pass.a, pass.b])
            {
                gl.uniform_4_f32_slice(location.as_ref(), &value.to_array());
            }
            gl.uniform_matrix_4_f32_slice(
                program.matrix.as_ref(),
                false,
                &pass.matrix.to_cols_array(),
            );
            gl.uniform_1_f32(program.time.as_ref(), pass.b.x);
            gl.disable(glow::CULL_FACE);
            gl.disable(glow::STENCIL_TEST);
            gl.enable(glow::BLEND);
            gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
            gl.bind_vertex_array(Some(no_vertices));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        Ok(())
    }
}

impl Program {
    fn new(gl: &glow::Context, name: &str, own: &str) -> Result<Self, String> {
        let fragment = fragment_with(own);
        let id = link(gl, &format!("#define {name}"), include_str!("pass.vert"), &fragment)?;
        // SAFETY: the program has just been linked in this context.
        let find = |name| unsafe { gl.get_uniform_location(id, name) };
        let vectors = ["pass_region", "pass_bounds", "pass_a", "pass_b"].map(find);
        Ok(Self { id, vectors, matrix: find("pass_matrix"), time: find("pass_time") })
    }
}

/// Our fragment shader, then the game's own code with its own line numbers.
fn fragment_with(own: &str) -> String {
    format!("{}\n#line 1\n{own}", include_str!("pass.frag"))
}
