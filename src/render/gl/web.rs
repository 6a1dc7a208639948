//! What differs on WebGL 2.

use femtovg::ImageId;
use femtovg::renderer::OpenGl;
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};

use super::vectors::Vectors;
use super::{Gpu, unusable};
use crate::Result;
use crate::page::thrown;

impl Gpu {
    pub fn on_canvas(canvas: &HtmlCanvasElement) -> Result<Self> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_alpha(false);
        attributes.set_antialias(false);
        attributes.set_stencil(true);
        let context = canvas.get_context_with_context_options("webgl2", &attributes);
        let context = context.map_err(thrown).map_err(unusable)?.and_then(|it| it.dyn_into().ok());
        let webgl: WebGl2RenderingContext = context.ok_or_else(|| unusable("it is turned off"))?;
        // A canvas has one context, so femtovg gets this one.
        Self::with(glow::Context::from_webgl2_context(webgl.clone()), || {
            Vectors::new(OpenGl::new_from_html_canvas(canvas).map_err(unusable)?, webgl)
        })
    }
}

impl Vectors {
    /// Here a texture's name means something only to the glow context that made it, and femtovg
    /// keeps its own. So the texture is found through the framebuffer that draws into it.
    pub fn texture_of(&mut self, gl: &glow::Context, image: ImageId) -> Result<glow::Texture> {
        let (target, size) = self.target;
        self.begin(Some(image), size);
        self.flush();
        let attached = self.webgl.get_framebuffer_attachment_parameter(
            glow::FRAMEBUFFER,
            glow::COLOR_ATTACHMENT0,
            glow::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
        );
        self.begin(target, size);
        let texture = attached.and_then(JsCast::dyn_into).map_err(thrown).map_err(unusable)?;
        // SAFETY: it belongs to this WebGL context, and is unregistered before femtovg deletes it.
        Ok(unsafe { gl.register_external_texture(texture) })
    }
}
