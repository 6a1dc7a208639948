//! Compiles shaders, for desktop OpenGL or for ES.

use glow::HasContext;

const DESKTOP: &str = "#version 330 core";
const ES: &str = "#version 300 es";
/// Under ES a fragment shader's integers may otherwise have 16 bits, and its samples about 8.
const PRECISION: &str = "precision highp float; precision highp int; precision highp sampler2D;";

/// Returns the program, or the driver's complaint.
pub(super) fn link(
    gl: &glow::Context,
    defines: &str,
    vertex: &str,
    fragment: &str,
) -> Result<glow::Program, String> {
    let version = if gl.version().is_embedded { ES } else { DESKTOP };
    // SAFETY: every object used here is made here.
    unsafe {
        let program = gl.create_program()?;
        let mut outcome = Ok(());
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            outcome = outcome.and_then(|()| {
                let shader = compile(gl, stage, version, defines, source)?;
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
                Ok(())
            });
        }
        if outcome.is_ok() {
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                outcome = Err(gl.get_program_info_log(program).trim().into());
            }
        }
        outcome.map(|()| program).inspect_err(|_| gl.delete_program(program))
    }
}

/// What a browser would say of a fragment shader, if this is a desktop driver that can tell. ES is
/// the stricter language: it does not turn an integer into a float by itself, for one.
pub(super) fn complaint_under_es(
    gl: &glow::Context,
    defines: &str,
    fragment: &str,
) -> Option<String> {
    if !gl.supported_extensions().contains("GL_ARB_ES3_compatibility") {
        return None;
    }
    let compiled = compile(gl, glow::FRAGMENT_SHADER, ES, defines, fragment);
    // SAFETY: the shader has just been made in this context.
    compiled.map(|shader| unsafe { gl.delete_shader(shader) }).err()
}

fn compile(
    gl: &glow::Context,
    stage: u32,
    version: &str,
    defines: &str,
    source: &str,
) -> Result<glow::Shader, String> {
    // SAFETY: the shader is made here.
    unsafe {
        let shader = gl.create_shader(stage)?;
        gl.shader_source(shader, &format!("{version}\n{PRECISION}\n{defines}\n{source}"));
        gl.compile_shader(shader);
        if gl.get_shader_compile_status(shader) {
            return Ok(shader);
        }
        let complaint = gl.get_shader_info_log(shader);
        gl.delete_shader(shader);
        Err(complaint.trim().into())
    }
}

/// A complaint with the line that it is about in front. Drivers write that as `0:7(2)`, `0(7)` or `0:7:`.
pub(super) fn with_line(complaint: &str) -> String {
    let start = complaint.trim_start_matches("ERROR: ");
    let after = start.strip_prefix("0:").or(start.strip_prefix("0("));
    match after.and_then(|it| it.split(|sign: char| !sign.is_ascii_digit()).next()) {
        Some(line) => format!("line {line}: {complaint}"),
        None => complaint.into(),
    }
}
