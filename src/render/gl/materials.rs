//! The programs of materials, and their uniforms.

use std::rc::{Rc, Weak};

use glow::HasContext;

use super::program::{complaint_under_es, with_line};
use super::quads::{EXTRA_UNIT, Program};
use crate::assets::Image;
use crate::error::{Result, invalid};
use crate::paint::material::{MATERIAL_TEXTURES, Material, Uniform, UniformValue};

pub(super) struct MaterialProgram {
    pub quads: Program,
    time: Option<glow::UniformLocation>,
    /// Each with its name and its type.
    numbers: Vec<(String, u32, glow::UniformLocation)>,
    /// In the order of their units.
    samplers: Vec<String>,
}

/// Each with its source, and whether it is for simple batches.
#[derive(Default)]
pub(super) struct Materials(Vec<(Weak<str>, bool, Rc<MaterialProgram>)>);

impl Materials {
    /// Frees the programs of shaders that are gone.
    pub fn collect(&mut self, gl: &glow::Context) {
        for (.., program) in self.0.extract_if(.., |(source, ..)| source.strong_count() == 0) {
            // SAFETY: it was made by this context, and is not used again.
            unsafe { gl.delete_program(program.quads.id) };
        }
    }

    /// Returns whether the shader reads the time.
    pub fn compile(&mut self, gl: &glow::Context, source: &Rc<str>) -> Result<bool> {
        let reads_time = self.program(gl, source, true)?.time.is_some();
        if let Some(complaint) = complaint_under_es(gl, "#define MATERIAL", &fragment_with(source))
        {
            log::warn!(
                "this shader is not GLSL ES 3.00, so it will fail in browsers: {}",
                with_line(&complaint)
            );
        }
        Ok(reads_time)
    }

    pub fn program(
        &mut self,
        gl: &glow::Context,
        source: &Rc<str>,
        is_simple: bool,
    ) -> Result<Rc<MaterialProgram>> {
        let key = Rc::downgrade(source);
        if let Some((.., known)) = self.0.iter().find(|it| it.0.ptr_eq(&key) && it.1 == is_simple) {
            return Ok(known.clone());
        }
        let program = Rc::new(MaterialProgram::new(gl, source, is_simple)?);
        self.0.push((key, is_simple, program.clone()));
        program.check()?;
        Ok(program)
    }
}

impl MaterialProgram {
    fn new(gl: &glow::Context, source: &str, is_simple: bool) -> Result<Self> {
        let defines =
            if is_simple { "#define MATERIAL" } else { "#define MATERIAL\n#define GENERAL" };
        let quads = Program::new(gl, defines, &fragment_with(source));
        let quads =
            quads.map_err(|it| invalid!("the shader does not compile: {}", with_line(&it)))?;
        let (id, mut numbers, mut samplers) = (quads.id, Vec::new(), Vec::new());
        // SAFETY: the program has just been linked in this context, and is in use.
        unsafe {
            let active = (0..gl.get_active_uniforms(id))
                .filter_map(|index| gl.get_active_uniform(id, index));
            for uniform in active.filter(|uniform| !uniform.name.starts_with("quad_")) {
                let Some(location) = gl.get_uniform_location(id, &uniform.name) else { continue };
                if uniform.utype == glow::SAMPLER_2D {
                    gl.uniform_1_i32(
                        Some(&location),
                        (EXTRA_UNIT as usize + samplers.len() % MATERIAL_TEXTURES) as i32,
                    );
                    samplers.push(uniform.name);
                } else {
                    numbers.push((uniform.name, uniform.utype, location));
                }
            }
            Ok(Self { quads, time: gl.get_uniform_location(id, "quad_time"), numbers, samplers })
        }
    }

    fn check(&self) -> Result<()> {
        use glow::{BOOL, FLOAT, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4, INT};
        let is_unsettable = |(name, kind, _): &&(String, u32, _)| {
            name.contains('[')
                || ![FLOAT, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4, INT, BOOL].contains(kind)
        };
        if let Some((name, ..)) = self.numbers.iter().find(is_unsettable) {
            return Err(invalid!(
                "the uniform `{name}` must be one float, vec2, vec3, vec4, int, bool or sampler2D"
            ));
        }
        if self.samplers.len() > MATERIAL_TEXTURES {
            return Err(invalid!("a material can have {MATERIAL_TEXTURES} textures of its own"));
        }
        Ok(())
    }

    /// What each of its samplers reads, if it has been given an image.
    pub fn images(&self, material: &Material) -> [Option<Image>; MATERIAL_TEXTURES] {
        let uniforms = material.0.uniforms.borrow();
        std::array::from_fn(|index| match uniforms.get(self.samplers.get(index)?)? {
            Uniform(UniformValue::Texture(image)) => image.alone(),
            Uniform(UniformValue::Numbers(_)) => None,
        })
    }

    /// Materials share programs, so every uniform is set each time.
    pub fn set_uniforms(&self, gl: &glow::Context, material: &Material, time: f32) {
        let uniforms = material.0.uniforms.borrow();
        // SAFETY: the program is this context's, and each call fits its uniform's type.
        unsafe {
            gl.use_program(Some(self.quads.id));
            gl.uniform_1_f32(self.time.as_ref(), time);
            for (name, kind, location) in &self.numbers {
                let [x, y, z, w] = match uniforms.get(name) {
                    Some(Uniform(UniformValue::Numbers(numbers))) => numbers.to_array(),
                    _ => [0.0; 4],
                };
                match *kind {
                    glow::FLOAT | glow::BOOL => gl.uniform_1_f32(Some(location), x),
                    glow::FLOAT_VEC2 => gl.uniform_2_f32(Some(location), x, y),
                    glow::FLOAT_VEC3 => gl.uniform_3_f32(Some(location), x, y, z),
                    glow::FLOAT_VEC4 => gl.uniform_4_f32(Some(location), x, y, z, w),
                    glow::INT => gl.uniform_1_i32(Some(location), x.round() as i32),
                    _ => {}
                }
            }
        }
    }
}

/// Our fragment shader, then the game's own code with its own line numbers.
fn fragment_with(own: &str) -> String {
    format!("{}\n#line 1\n{own}", include_str!("quad.frag"))
}
