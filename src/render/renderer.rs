use std::any::TypeId;
use std::rc::Rc;

use super::frame::{Frame, Shot, Step, Still, Transition};
use super::tools::Tools;
use super::view::{Painting, Request};
use crate::assets::Sampling;
use crate::assets::atlas::{Page, Slot};
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::list::{Composite, DisplayList, Finish};
use crate::paint::{Blend, Filters, Painter, Stencil, Surface};
use crate::scene::viewport::Viewport;
use crate::scene::{Kind, Layer, View, ViewId};
use crate::time::Duration;

/// Counts from the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Entities that had to be painted. Those on layers that did not change are not counted.
    pub painted_entities: usize,
    /// Quads drawn: sprites, tiles, glyphs and rectangles.
    pub quads: usize,
    /// Batches of quads, filled and stroked paths, and filtered groups.
    pub draw_calls: usize,
    /// Pages that the glyph cache holds: at most four.
    pub glyph_pages: usize,
    /// Frames so far that differed from the one before. A window draws only those.
    pub changed_frames: u64,
}

/// Decides how each kind is drawn, and keeps what was painted from one frame to the next.
#[derive(Default)]
pub struct Renderer {
    tools: Tools,
    /// In step with `frame.lists`.
    paintings: Vec<Painting>,
    pub(crate) frame: Frame,
    /// The last frame went into a screenshot, and not to the window.
    pub(crate) is_unshown: bool,
    last_steps: Vec<Step>,
    stats: RenderStats,
    transition: Option<Passing>,
    /// What the screens are drawn into, while they have to be shrunk to the window.
    oversized: Option<Rc<Page>>,
}

/// A transition under way.
struct Passing {
    old: Rc<Still>,
    style: Transition,
    length: Duration,
    elapsed: Duration,
}

impl Renderer {
    /// Draws every entity of kind `K` with this function, instead of [`Kind::draw`].
    /// An entity's [own closure](crate::scene::Entity::drawn_with) still wins.
    pub fn set_draw<K: Kind>(&mut self, draw: impl Fn(&K, &mut Painter) + 'static) {
        self.tools.functions.insert(
            TypeId::of::<K>(),
            Box::new(move |kind, painter| {
                kind.downcast_ref().into_iter().for_each(|kind| draw(kind, painter))
            }),
        );
        self.repaint_all();
    }

    /// Goes back to drawing kind `K` with [`Kind::draw`].
    pub fn reset_draw<K: Kind>(&mut self) {
        self.tools.functions.remove(&TypeId::of::<K>());
        self.repaint_all();
    }

    /// Counts from the last frame.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    /// Sets the last frame aside, to be laid over those that follow.
    pub(crate) fn begin_transition(&mut self, style: Transition, length: Duration) {
        let mut frame = std::mem::take(&mut self.frame);
        // Keeping a transition within a transition would keep every earlier one too.
        frame.steps.retain(|step| !matches!(step, Step::Transition { .. }));
        let size = frame.steps.iter().find_map(|step| match step {
            Step::Begin { target: None, size, .. } => Some(*size),
            _ => None,
        });
        self.transition =
            size.filter(|size| size.min_element() > 0 && !length.is_zero()).map(|size| {
                let old = Rc::new(Still { frame, page: Slot::target(size).page.clone() });
                Passing { old, style, length, elapsed: Duration::ZERO }
            });
        self.repaint_all();
    }

    pub(crate) fn advance(&mut self, dt: Duration) {
        self.transition.take_if(|passing| {
            passing.elapsed += dt;
            passing.elapsed >= passing.length
        });
    }

    pub(crate) fn repaint_all(&mut self) {
        self.paintings.clear();
        self.frame.lists.clear();
    }

    /// Builds the frame for some screens, bottom first, `progress` of the way through the tick.
    /// Returns whether it differs from the last one.
    pub(crate) fn prepare<'a>(
        &mut self,
        shots: impl Iterator<Item = Shot<'a>> + Clone,
        viewport: Viewport,
        progress: f32,
    ) -> bool {
        std::mem::swap(&mut self.frame.steps, &mut self.last_steps);
        self.frame.steps.clear();
        self.stats = RenderStats { changed_frames: self.stats.changed_frames, ..<_>::default() };
        self.paintings.iter_mut().for_each(|painting| painting.in_use = false);

        // Textures come first, so that the screen shows this frame's.
        for shot in shots.clone() {
            for (id, view) in shot.stage.views().filter(|(_, view)| view.visible) {
                if let Some(page) =
                    view.camera.target.as_ref().and_then(|image| image.bitmap.target_page())
                {
                    let target = Some(page.clone());
                    let begin = Step::Begin { target, size: page.size, color: Color::TRANSPARENT };
                    // Views in a row that share a texture lie over each other, as on the screen.
                    if self.frame.steps.iter().rfind(|step| matches!(step, Step::Begin { .. }))
                        != Some(&begin)
                    {
                        self.frame.steps.push(begin);
                    }
                    self.add_view(&shot, id, view, viewport.texture(page.size), progress);
                }
            }
        }
        let screen = viewport.pixels_of(Rect::EVERYTHING);
        if let Some(whole) = viewport.whole() {
            let source = self.oversized.take().filter(|page| page.size == whole.window);
            let source = source.unwrap_or_else(|| Slot::target(whole.window).page.clone());
            self.add_screens(shots, Some(source.clone()), whole, progress);
            self.frame.steps.extend([
                Step::Begin { target: None, size: viewport.window, color: Color::BLACK },
                Step::Shrink { source: source.clone(), area: screen },
            ]);
            self.oversized = Some(source);
        } else {
            self.oversized = None;
            self.add_screens(shots, None, viewport, progress);
        }
        self.transition.take_if(|passing| passing.old.page.size != viewport.window);
        if let Some(Passing { old, style, length, elapsed }) = &self.transition {
            let (old, progress) = (old.clone(), elapsed.div_duration_f32(*length));
            self.frame.steps.push(Step::Transition { old, area: screen, style: *style, progress });
        }

        for (painting, list) in self.paintings.iter_mut().zip(&mut self.frame.lists) {
            if !painting.in_use && list.version != 0 {
                (*painting, *list) = (Painting::default(), DisplayList::default());
            }
        }
        self.stats.glyph_pages = self.tools.glyphs.page_count();
        let has_changed = self.frame.steps != self.last_steps;
        self.stats.changed_frames += u64::from(has_changed);
        std::mem::take(&mut self.is_unshown) || has_changed
    }

    /// Draws the screens over each other, into a texture or else the window.
    fn add_screens<'a>(
        &mut self,
        shots: impl Iterator<Item = Shot<'a>> + Clone,
        target: Option<Rc<Page>>,
        viewport: Viewport,
        progress: f32,
    ) {
        let screen = viewport.pixels_of(Rect::EVERYTHING);
        let has_bars = screen.size() != viewport.window.as_vec2();
        let first = shots.clone().next().map_or(Color::TRANSPARENT, |shot| shot.background);
        let color = if has_bars { Color::BLACK } else { first };
        self.frame.steps.push(Step::Begin { target, size: viewport.window, color });
        for (index, shot) in shots.enumerate() {
            if index > 0 || has_bars {
                self.fill(screen, shot.background);
            }
            let views =
                shot.stage.views().filter(|(_, view)| view.visible && view.camera.target.is_none());
            views.for_each(|(id, view)| self.add_view(&shot, id, view, viewport, progress));
            self.fill(screen, shot.veil);
        }
    }

    fn fill(&mut self, area: Rect, color: Color) {
        if color.a > 0.0 {
            self.frame.steps.push(Step::Fill { area, color });
        }
    }

    fn add_view(
        &mut self,
        shot: &Shot,
        id: ViewId,
        view: &View,
        viewport: Viewport,
        progress: f32,
    ) {
        let camera = &view.camera;
        let area = viewport.pixels_of(camera.rect());
        let Ok(scene) = shot.stage.scene(view.scene) else { return };
        if area.is_empty() {
            return;
        }
        let is_filtered = camera.filters.have_effect();
        if is_filtered {
            self.frame.steps.push(Step::Open { area, color: Color::TRANSPARENT });
        }
        // What shows behind the world is filtered with it.
        if is_filtered
            && id == shot.stage.world_view()
            && camera.target.is_none()
            && shot.background.a >= 1.0
            && camera.filters.stencil.is_none()
        {
            self.fill(area, shot.background);
        }
        self.fill(area, camera.background);
        let request =
            |layer| Request { scene, camera, layer, viewport, area, time: shot.time, progress };
        let placements = scene.placements();
        let layers =
            placements.layers.iter().filter(|index| index.revision > 0).map(|index| index.layer);
        for layer in layers.clone().filter(|&layer| layer < Layer::LIGHT) {
            self.add_layer(id, &request(layer));
        }
        if camera.ambient != Color::WHITE {
            self.frame.steps.push(Step::Open { area, color: camera.ambient.with_alpha(1.0) });
            if placements.layer(Layer::LIGHT).is_some() {
                self.add_layer(id, &request(Layer::LIGHT));
            }
            self.close(Filters::new().blend(Blend::Multiply), &request(Layer::LIGHT));
        }
        for layer in layers.filter(|&layer| layer > Layer::LIGHT) {
            self.add_layer(id, &request(layer));
        }
        if let Some(stencil) = &camera.filters.stencil {
            self.add_stencil(id, stencil, &request(Layer(0)));
        }
        if is_filtered {
            self.close(camera.filters.clone(), &request(Layer(0)));
        }
    }

    fn add_layer(&mut self, view: ViewId, request: &Request) {
        let Request { camera, layer, area, .. } = *request;
        if !camera.is_layer_visible(layer) || !camera.layer_to_screen(layer).inverse().is_finite() {
            return;
        }
        let index = self.painting_for((view, Some(layer)));
        let list = &mut self.frame.lists[index];
        let (to_pixels, painted) = self.paintings[index].update(request, list, &mut self.tools);
        self.stats.painted_entities += painted;
        self.stats.quads += list.quads.len();
        self.stats.draw_calls += list.draw_calls();
        if !list.commands.is_empty() {
            self.frame.steps.push(Step::List { index, version: list.version, area, to_pixels });
        }
    }

    fn add_stencil(&mut self, view: ViewId, stencil: &Stencil, request: &Request) {
        let Request { viewport, area, time, .. } = *request;
        let to_pixels = Affine2::from_scale_angle_translation(
            Vec2::splat(viewport.scale),
            0.0,
            viewport.origin,
        );
        let surface = Surface {
            to_pixels,
            visible: Rect::EVERYTHING,
            sampling: Sampling::Linear,
            time,
            target: None,
        };
        let index = self.painting_for((view, None));
        let list = &mut self.frame.lists[index];
        if self.paintings[index].stencil.replace(stencil.clone()).as_ref() != Some(stencil) {
            list.clear();
            stencil.draw(&mut Painter::new(list, &mut self.tools.glyphs, &surface));
        }
        self.frame.steps.extend([
            Step::Open { area, color: Color::TRANSPARENT },
            Step::List { index, version: list.version, area, to_pixels },
            Step::Close(Finish::Stencil),
        ]);
    }

    fn close(&mut self, filters: Filters, request: &Request) {
        let reads_time = filters.shader.as_ref().is_some_and(|shader| shader.reads_time());
        let time = if reads_time { request.time.as_secs_f32() } else { 0.0 };
        let composite =
            Composite { filters, opacity: 1.0, pixels_per_unit: request.viewport.scale, time };
        self.stats.draw_calls += 1;
        self.frame.steps.push(Step::Close(Finish::Composite(Box::new(composite))));
    }

    fn painting_for(&mut self, owner: (ViewId, Option<Layer>)) -> usize {
        let find = |owner| self.paintings.iter().position(|painting| painting.owner == owner);
        let index = find(Some(owner)).or_else(|| find(None)).unwrap_or_else(|| {
            self.paintings.push(Painting::default());
            self.frame.lists.push(DisplayList::default());
            self.paintings.len() - 1
        });
        (self.paintings[index].owner, self.paintings[index].in_use) = (Some(owner), true);
        index
    }
}
