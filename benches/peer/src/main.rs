//! Draws the frame benchmark's scenes with macroquad. Each line of input is an order, and gets one
//! line in answer.

#[path = "../../frame/by_hand.rs"]
mod by_hand;
#[path = "../../../src/render/gl/stubs.rs"]
mod stubs;
#[path = "../../frame/work.rs"]
mod work;

use std::error::Error;
use std::ffi::{CStr, CString, c_char, c_void};
use std::time::Instant;

use macroquad::miniquad::gl;
use macroquad::prelude::*;

use crate::by_hand::Scene;

fn conf() -> macroquad::conf::Conf {
    let (window_width, window_height) = (work::WIDTH as i32, work::HEIGHT as i32);
    let mut window = Conf { window_width, window_height, sample_count: 0, ..Conf::default() };
    window.platform.swap_interval = Some(0);
    // As large as its 16-bit indices allow.
    macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: 64_000,
        draw_call_index_capacity: 96_000,
        default_filter_mode: FilterMode::Nearest,
        ..Default::default()
    }
}

struct Peer {
    sheet: Texture2D,
    regions: Vec<Rect>,
    font: Font,
    /// `None` for the labels and the figures.
    scene: Option<Scene>,
    labels: Vec<String>,
    figures: Vec<work::Figure>,
    frame: usize,
}

impl Peer {
    fn draw(&mut self) {
        let [r, g, b] = work::BACKGROUND;
        clear_background(Color::new(r, g, b, 1.0));
        self.frame += 1;
        if let Some(scene) = &mut self.scene {
            return scene.frame(self.frame, |picture, [x, y], tint| {
                let params =
                    DrawTextureParams { source: Some(self.regions[picture]), ..<_>::default() };
                draw_texture_ex(&self.sheet, x, y, tint.into(), params);
            });
        }
        if !self.figures.is_empty() {
            return self.draw_figures();
        }
        for index in work::changing_labels(self.frame) {
            self.labels[index] = work::label_text(index, self.frame);
        }
        let params =
            TextParams { font: Some(&self.font), font_size: work::TEXT_SIZE, ..<_>::default() };
        for (index, label) in self.labels.iter().enumerate() {
            let [x, y] = work::label_place(index);
            draw_text_ex(label, x, y, params.clone());
        }
    }

    fn draw_figures(&self) {
        let [left, top] = work::camera(self.frame, [0.0; 2], work::STILL_SWAY);
        for &work::Figure { sides, center, radius, color } in &self.figures {
            let (x, y, color) = (center[0] - left, center[1] - top, color.into());
            match sides {
                0 => draw_circle(x, y, radius, color),
                4 => draw_rectangle(x - radius, y - radius, radius * 2.0, radius * 2.0, color),
                _ => draw_poly(x, y, sides, radius, 0.0, color),
            }
        }
    }

    fn time_frame(&mut self) -> f64 {
        // SAFETY: macroquad's context is current, and nothing else borrows its state.
        unsafe {
            gl::glFinish();
            let start = Instant::now();
            self.draw();
            get_internal_gl().flush();
            gl::glFinish();
            start.elapsed().as_secs_f64()
        }
    }
}

/// Loads macroquad's OpenGL functions again, with or without the stubs.
fn set_dry(library: &libloading::Library, is_dry: bool) -> Result<(), libloading::Error> {
    type Find = unsafe extern "C" fn(*const c_char) -> *const c_void;
    // SAFETY: this is the function's type, and what it finds is a function or null.
    unsafe {
        let find = library.get::<Find>(b"glXGetProcAddress")?;
        gl::load_gl_funcs(|name| {
            let name = CString::new(name).ok()?;
            let found =
                stubs::stub(&name).filter(|_| is_dry).unwrap_or_else(|| find(name.as_ptr()));
            std::mem::transmute::<*const c_void, Option<unsafe extern "C" fn()>>(found)
        });
    }
    Ok(())
}

async fn serve() -> Result<(), Box<dyn Error>> {
    // SAFETY: macroquad has loaded this library already, and a context always has a name.
    let (library, driver) = unsafe {
        const RENDERER: u32 = 0x1f01;
        (libloading::Library::new("libGL.so.1")?, CStr::from_ptr(gl::glGetString(RENDERER).cast()))
    };
    println!("{}", driver.to_string_lossy());
    let side = work::SHEET_SIDE as u16;
    let regions = (0..work::PICTURES).map(|it| work::region(it).map(|it| it as f32));
    let mut peer = Peer {
        sheet: Texture2D::from_rgba8(side, side, &work::sheet()),
        regions: regions.map(|[x, y, width, height]| Rect::new(x, y, width, height)).collect(),
        font: load_ttf_font_from_bytes(work::FONT)?,
        scene: None,
        labels: Vec::new(),
        figures: Vec::new(),
        frame: 0,
    };
    for line in std::io::stdin().lines() {
        match line?.split_once(' ').ok_or("an order needs two words")? {
            ("open", name) => {
                peer.scene = Scene::named(name);
                peer.frame = 0;
                peer.figures = if name == "shapes" { work::figures() } else { Vec::new() };
                peer.labels = (0..work::LABELS).map(|index| work::label_text(index, 0)).collect();
                println!();
            }
            ("time", "whole") => println!("{}", peer.time_frame()),
            ("time", frames) => {
                set_dry(&library, true)?;
                let times: Vec<_> = (0..frames.parse()?).map(|_: u32| peer.time_frame()).collect();
                set_dry(&library, false)?;
                println!("{}", times.last().ok_or("no frames")?);
            }
            (_, path) => {
                peer.draw();
                get_screen_data().export_png(path);
                println!();
            }
        }
        next_frame().await;
    }
    Ok(())
}

#[macroquad::main(conf)]
async fn main() {
    if let Err(error) = serve().await {
        eprintln!("{error}");
    }
}
