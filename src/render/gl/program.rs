//! Compiles shaders, for desktop OpenGL or for ES.

use glow::HasContext;

/// Returns the program, or the driver's complaint.
pub(super) fn link(
    gl: &glow::Context,
    defines: &str,
    vertex: &str,
    fragment: &str,
) -> Result<glow::Program, String> {
    let version = if gl.version().is_embedded { "300 es" } else { "330 core" };
    // SAFETY: every object used here is made here.
    unsafe {
        let program = gl.create_program()?;
        let mut complaint = None;
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, &format!("#version {version}\n{defines}\n{source}"));
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                complaint = Some(gl.get_shader_info_log(shader));
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            return Ok(program);
        }
        let complaint = complaint.unwrap_or_else(|| gl.get_program_info_log(program));
        gl.delete_program(program);
        Err(complaint.trim().into())
    }
}
