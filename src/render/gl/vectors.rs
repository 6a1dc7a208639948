//! Paths through femtovg. It also binds the framebuffer and viewport, which the quads then use.

use femtovg::renderer::OpenGl;
use femtovg::{BlendFactor, Canvas, ImageFlags, ImageId, RenderTarget, Transform2D};
use kurbo::PathEl;

use super::blending::Factors;
use super::{DrawTarget, unusable};
use crate::Result;
use crate::color::Color;
use crate::geom::{Affine2, Rect, UVec2, Vec2};
use crate::paint::recording::{Ink, Vector};
use crate::paint::{Brush, Clip, ClipBox, LineCap, LineJoin, Paint, Path, Stroke};

/// In device pixels. femtovg cuts a round end into ever more pieces as a line gets wider, and at
/// about eight times this width, into billions.
const MAX_STROKE_WIDTH: f32 = 1e6;

pub(super) struct Vectors {
    canvas: Canvas<OpenGl>,
    /// What `begin` was last given.
    pub(super) target: (Option<ImageId>, UVec2),
    has_work: bool,
    has_paths: bool,
    #[cfg(target_family = "wasm")]
    pub(super) webgl: web_sys::WebGl2RenderingContext,
}

impl Vectors {
    pub fn new(
        renderer: OpenGl,
        #[cfg(target_family = "wasm")] webgl: web_sys::WebGl2RenderingContext,
    ) -> Result<Self> {
        Ok(Self {
            canvas: Canvas::new(renderer).map_err(unusable)?,
            target: (None, UVec2::ONE),
            has_work: false,
            has_paths: false,
            #[cfg(target_family = "wasm")]
            webgl,
        })
    }

    pub fn create_target(&mut self, size: UVec2) -> Result<ImageId> {
        let (width, height) = (size.x as usize, size.y as usize);
        let flags = ImageFlags::PREMULTIPLIED | ImageFlags::FLIP_Y;
        let blank = vec![femtovg::rgb::RGBA8::default(); width * height];
        let blank = femtovg::imgref::Img::new(blank.as_slice(), width, height);
        self.canvas.create_image(blank, flags).map_err(unusable)
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn texture_of(&mut self, _: &glow::Context, image: ImageId) -> Result<glow::Texture> {
        self.canvas.get_native_texture(image).map_err(unusable)
    }

    pub fn delete_target(&mut self, image: ImageId) {
        self.canvas.delete_image(image);
    }

    pub fn begin(&mut self, target: Option<ImageId>, size: UVec2) {
        self.flush();
        self.target = (target, size);
        match target {
            Some(image) => self.canvas.set_render_target(RenderTarget::Image(image)),
            None => self.canvas.set_size(size.x, size.y, 1.0),
        }
        self.has_work = true;
    }

    pub fn flush(&mut self) {
        if std::mem::take(&mut self.has_work) {
            self.canvas.flush();
            self.has_paths = false;
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.canvas.reset();
        let paint = femtovg::Paint::color(convert_color(color)).with_anti_alias(false);
        self.canvas.fill_path(&convert_path(&Path::rect(area)), &paint);
        self.has_work = true;
    }

    pub fn draw(&mut self, vector: &Vector, factors: Factors, target: DrawTarget) {
        let (Ink::Fill(brush) | Ink::Stroke(Stroke { brush, .. })) = &vector.ink;
        // femtovg starts each flush on its gradient program, which it tells the target's size only
        // on switching to it. Painting nothing in a solid colour first forces that switch.
        if !std::mem::replace(&mut self.has_paths, true) && !matches!(brush.0, Paint::Solid(_)) {
            self.fill(Rect::from_size(Vec2::ONE), Color::TRANSPARENT);
        }
        self.canvas.reset();
        let mut limit = |rect: Rect, to_pixels: Affine2| {
            self.canvas.reset_transform();
            self.canvas.set_transform(&Transform2D(to_pixels.to_cols_array()));
            self.canvas.intersect_scissor(rect.min.x, rect.min.y, rect.size().x, rect.size().y);
        };
        if target.area.size() != target.size.as_vec2() {
            limit(target.area, Affine2::IDENTITY);
        }
        if let Some(Clip { inner, .. }) = &vector.clip {
            limit(inner.rect, target.to_pixels * inner.to_world);
        }
        self.canvas.reset_transform();
        let to_pixels = target.to_pixels * vector.transform;
        self.canvas.set_transform(&Transform2D(to_pixels.to_cols_array()));
        self.set_blend(factors);
        let path = convert_path(&vector.path);
        match &vector.ink {
            Ink::Fill(brush) => self.canvas.fill_path(&path, &convert_brush(brush, vector.tint)),
            Ink::Stroke(stroke) => {
                let scale =
                    to_pixels.matrix2.x_axis.length().max(to_pixels.matrix2.y_axis.length());
                let width = stroke.width.min(MAX_STROKE_WIDTH / scale);
                self.canvas
                    .stroke_path(&path, &convert_stroke(stroke, vector.tint).with_line_width(width))
            }
        }
        self.has_work = true;
    }

    /// Makes all of the target's area clear, but for what lies in a box.
    pub fn erase_outside(&mut self, kept: &ClipBox, target: DrawTarget) {
        let area = ClipBox { rect: target.area, to_world: Affine2::IDENTITY };
        let to_world = target.to_pixels * kept.to_world;
        // A vast box would lose its precision.
        let kept = ClipBox { rect: kept.rect.intersection(area.seen_from(to_world)), to_world };
        let mut path = femtovg::Path::new();
        for [first, others @ ..] in
            [area, kept].iter().filter(|it| !it.rect.is_empty()).map(ClipBox::corners)
        {
            path.move_to(first.x, first.y);
            others.iter().for_each(|corner| path.line_to(corner.x, corner.y));
            path.close();
        }
        self.canvas.reset();
        self.set_blend([
            glow::ZERO,
            glow::ONE_MINUS_SRC_ALPHA,
            glow::ZERO,
            glow::ONE_MINUS_SRC_ALPHA,
        ]);
        let paint = femtovg::Paint::color(femtovg::Color::black()).with_anti_alias(false);
        self.canvas.fill_path(&path, &paint.with_fill_rule(femtovg::FillRule::EvenOdd));
        self.has_work = true;
    }

    fn set_blend(&mut self, factors: Factors) {
        let [source, destination, source_alpha, destination_alpha] =
            factors.map(|factor| match factor {
                glow::ZERO => BlendFactor::Zero,
                glow::DST_COLOR => BlendFactor::DstColor,
                glow::ONE_MINUS_SRC_COLOR => BlendFactor::OneMinusSrcColor,
                glow::ONE_MINUS_SRC_ALPHA => BlendFactor::OneMinusSrcAlpha,
                glow::ONE_MINUS_DST_ALPHA => BlendFactor::OneMinusDstAlpha,
                _ => BlendFactor::One,
            });
        self.canvas.global_composite_blend_func_separate(
            source,
            destination,
            source_alpha,
            destination_alpha,
        );
    }
}

fn convert_color(Color { r, g, b, a }: Color) -> femtovg::Color {
    let [r, g, b, a] = [r, g, b, a].map(|channel| channel.clamp(0.0, 1.0));
    femtovg::Color::rgbaf(r, g, b, a)
}

fn convert_path(path: &Path) -> femtovg::Path {
    let mut converted = femtovg::Path::new();
    for element in path.0.iter() {
        match element {
            PathEl::MoveTo(to) => converted.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => converted.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => {
                converted.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::CurveTo(a, b, to) => {
                converted.bezier_to(
                    a.x as f32,
                    a.y as f32,
                    b.x as f32,
                    b.y as f32,
                    to.x as f32,
                    to.y as f32,
                );
            }
            PathEl::ClosePath => converted.close(),
        }
    }
    converted
}

fn convert_brush(brush: &Brush, tint: Color) -> femtovg::Paint {
    let tinted = |color: Color| convert_color(color * tint);
    let stop = |&(place, color): &(f32, Color)| (place, tinted(color));
    match &brush.0 {
        Paint::Solid(color) => femtovg::Paint::color(tinted(*color)),
        Paint::Linear { from, to, stops } => femtovg::Paint::linear_gradient_stops(
            from.x,
            from.y,
            to.x,
            to.y,
            stops.iter().map(stop),
        ),
        Paint::Radial { center, radius, stops } => femtovg::Paint::radial_gradient_stops(
            center.x,
            center.y,
            0.0,
            *radius,
            stops.iter().map(stop),
        ),
        Paint::Soft { rect, radius, blur, color } => {
            let (Vec2 { x, y }, size) = (rect.min, rect.size());
            let (inside, outside) = (tinted(*color), tinted(color.with_alpha(0.0)));
            femtovg::Paint::box_gradient(x, y, size.x, size.y, *radius, *blur, inside, outside)
        }
    }
}

fn convert_stroke(stroke: &Stroke, tint: Color) -> femtovg::Paint {
    convert_brush(&stroke.brush, tint)
        .with_miter_limit(Stroke::MITER_LIMIT)
        .with_line_cap(match stroke.cap {
            LineCap::Butt => femtovg::LineCap::Butt,
            LineCap::Round => femtovg::LineCap::Round,
            LineCap::Square => femtovg::LineCap::Square,
        })
        .with_line_join(match stroke.join {
            LineJoin::Miter => femtovg::LineJoin::Miter,
            LineJoin::Round => femtovg::LineJoin::Round,
            LineJoin::Bevel => femtovg::LineJoin::Bevel,
        })
}
