//! The floor: one indexed batch of quads in glow, with no scene graph.

#![allow(unsafe_code)]

use std::num::NonZeroU32;

use glow::HasContext;
use glutin::api::egl::{context::PossiblyCurrentContext, device::Device, display::Display};
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};
use proscenium::prelude::*;

use crate::by_hand::Scene;
use crate::stubs::stub;
use crate::timing::seconds;
use crate::work::{self, HEIGHT, SHEET_SIDE, WIDTH};
use crate::{Contender, last_of};

const MAX_QUADS: u32 = 50_000;
const VERTEX: &str = "#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
out vec2 uv;
out vec4 tint;
void main() {
    uv = texel;
    tint = color;
    gl_Position = vec4(position / vec2(640.0, -360.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}";
const FRAGMENT: &str = "#version 330 core
uniform sampler2D sheet;
in vec2 uv;
in vec4 tint;
out vec4 result;
void main() { result = texture(sheet, uv) * tint; }";

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Vertex([f32; 2], [f32; 2], [u8; 4]);

pub struct Floor {
    real: glow::Context,
    dry: glow::Context,
    surface: glutin::api::egl::surface::Surface<PbufferSurface>,
    context: PossiblyCurrentContext,
    quads: Vec<[Vertex; 4]>,
    scene: Option<Scene>,
    frame: usize,
    pub driver: String,
}

impl Floor {
    pub fn new() -> Result<Self> {
        let mut devices = Device::query_devices().map_err(Error::other)?;
        devices.find_map(|it| Self::on(&it).ok()).ok_or_else(|| Error::other("no EGL device works"))
    }

    fn on(device: &Device) -> Result<Self, Box<dyn std::error::Error>> {
        let template = ConfigTemplateBuilder::new().with_depth_size(0).with_stencil_size(0);
        let template = template.with_surface_type(ConfigSurfaceTypes::PBUFFER).build();
        let api = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))));
        let size = SurfaceAttributesBuilder::<PbufferSurface>::new()
            .build(NonZeroU32::try_from(WIDTH)?, NonZeroU32::try_from(HEIGHT)?);
        // SAFETY: there is no native handle to dangle, and the context is current when it is used.
        unsafe {
            let display = Display::with_device(device, None)?;
            let config = display
                .find_configs(template)?
                .find(|it| it.alpha_size() == 8 && it.num_samples() == 0);
            let config = config.ok_or("no plain format")?;
            let surface = display.create_pbuffer_surface(&config, &size)?;
            let context =
                display.create_context(&config, &api.build(None))?.make_current(&surface)?;
            let real =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let dry = glow::Context::from_loader_function_cstr(|name| {
                stub(name).unwrap_or_else(|| display.get_proc_address(name))
            });
            set_up(&real)?;
            let driver = real.get_parameter_string(glow::RENDERER);
            Ok(Self {
                real,
                dry,
                surface,
                context,
                quads: Vec::new(),
                scene: None,
                frame: 0,
                driver,
            })
        }
    }

    pub fn open(&mut self, scene: &str) {
        self.scene = Scene::named(scene);
        self.frame = 0;
    }

    fn time_frame(&mut self, is_dry: bool) -> Result<f64> {
        self.context.make_current(&self.surface).map_err(Error::other)?;
        let regions: Vec<_> =
            (0..work::PICTURES).map(|it| work::region(it).map(|it| it as f32)).collect();
        let (gl, scene) = (
            if is_dry { &self.dry } else { &self.real },
            self.scene.as_mut().ok_or(Error::Cancelled)?,
        );
        self.frame += 1;
        seconds(|| {
            self.quads.clear();
            scene.frame(self.frame, |picture, [x, y], tint| {
                let ([left, top, width, height], tint) =
                    (regions[picture], tint.map(|it| (it * 255.0 + 0.5) as u8));
                let corner = |dx: f32, dy: f32| {
                    Vertex(
                        [x + dx, y + dy],
                        [left + dx, top + dy].map(|it| it / SHEET_SIDE as f32),
                        tint,
                    )
                };
                self.quads.push([
                    corner(0.0, 0.0),
                    corner(width, 0.0),
                    corner(width, height),
                    corner(0.0, height),
                ]);
            });
            // SAFETY: the context is current, and has indices for as many quads as any scene has.
            unsafe {
                gl.clear(glow::COLOR_BUFFER_BIT);
                gl.buffer_data_u8_slice(
                    glow::ARRAY_BUFFER,
                    bytemuck::cast_slice(&self.quads),
                    glow::STREAM_DRAW,
                );
                gl.draw_elements(
                    glow::TRIANGLES,
                    self.quads.len() as i32 * 6,
                    glow::UNSIGNED_INT,
                    0,
                );
                gl.finish();
            }
            Ok(())
        })
    }
}

/// # Safety
/// The context must be current.
unsafe fn set_up(gl: &glow::Context) -> Result<(), String> {
    let indices: Vec<_> =
        (0..MAX_QUADS).map(|quad| [0, 1, 2, 0, 2, 3].map(|at| quad * 4 + at)).collect();
    let (sheet, side, [r, g, b]) = (work::sheet(), SHEET_SIDE as i32, work::BACKGROUND);
    // SAFETY: every object is made here, and the attributes describe `Vertex`.
    unsafe {
        let program = gl.create_program()?;
        for (stage, source) in [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)] {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        gl.use_program(Some(program));
        gl.bind_vertex_array(Some(gl.create_vertex_array()?));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
        gl.buffer_data_u8_slice(
            glow::ELEMENT_ARRAY_BUFFER,
            bytemuck::cast_slice(&indices),
            glow::STATIC_DRAW,
        );
        for (index, count, kind) in
            [(0, 2, glow::FLOAT), (1, 2, glow::FLOAT), (2, 4, glow::UNSIGNED_BYTE)]
        {
            gl.vertex_attrib_pointer_f32(
                index,
                count,
                kind,
                true,
                size_of::<Vertex>() as i32,
                index as i32 * 8,
            );
            gl.enable_vertex_attrib_array(index);
        }
        gl.bind_texture(glow::TEXTURE_2D, Some(gl.create_texture()?));
        let pixels = glow::PixelUnpackData::Slice(Some(&sheet));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA8 as i32,
            side,
            side,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            pixels,
        );
        for name in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, name, glow::NEAREST as i32);
        }
        gl.enable(glow::BLEND);
        gl.blend_func_separate(
            glow::SRC_ALPHA,
            glow::ONE_MINUS_SRC_ALPHA,
            glow::ONE,
            glow::ONE_MINUS_SRC_ALPHA,
        );
        gl.clear_color(r, g, b, 1.0);
    }
    Ok(())
}

impl Contender for Floor {
    fn whole(&mut self) -> Result<f64> {
        self.time_frame(false)
    }

    fn cpu(&mut self, frames: u32) -> Result<f64> {
        last_of(frames, || self.time_frame(true))
    }

    fn picture(&mut self) -> Result<Pixels> {
        self.whole()?;
        let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];
        let into = glow::PixelPackData::Slice(Some(&mut rgba));
        // SAFETY: the context is current, and `rgba` has room for the rectangle.
        unsafe {
            self.real.read_pixels(
                0,
                0,
                WIDTH as i32,
                HEIGHT as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                into,
            )
        };
        Pixels::new((WIDTH, HEIGHT), rgba.rchunks(WIDTH as usize * 4).flatten().copied().collect())
    }
}
