//! The prepare phase: turns the screens' views into a frame, which is a list of steps for the GL side.
//!
//! The renderer keeps a cache for each layer of each view, and compares each frame with the last, so
//! that one in which nothing has changed need not be drawn.

use std::any::TypeId;
use std::rc::Rc;

use super::entity_painter::EntityPainter;
use super::frame::{
    CapturedFrame, Frame, FrameStep, KeptList, ListContent, ScreenToDraw, Transition,
};
use super::list::{DisplayList, Filtering, GroupComposite};
use super::view::{ViewLayer, ViewMoment};
use crate::assets::Sampling;
use crate::assets::atlas::{Page, Slot};
use crate::assets::bitmap;
use crate::color::Color;
use crate::geom::Rect;
use crate::paint::{Blend, Filters, Painter, Stencil, Surface};
use crate::scene::viewport::Viewport;
use crate::scene::{Kind, Layer, View, ViewId};
use crate::time::Duration;

/// Counts from the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Entities whose drawing code had to run.
    #[doc(hidden)]
    pub painted_entities: usize,
    /// Quads drawn: sprites, tiles, glyphs and rectangles.
    pub quads: usize,
    /// Batches of quads, filled and stroked paths, and filtered groups.
    pub draw_calls: usize,
    /// Pages that the glyph cache holds: at most four, unless the text on screen needs more.
    pub glyph_pages: usize,
    /// Frames so far that differed from the one before. A window draws only those.
    pub changed_frames: u64,
}

/// Decides how each kind is drawn, and keeps what was painted from one frame to the next.
///
/// ```
/// # use proscenium::prelude::*;
/// // Draws every sprite with a box round it.
/// fn show_bounds(cx: &mut Context) {
///     cx.renderer_mut().set_draw(|sprite: &Sprite, painter| {
///         sprite.draw(painter);
///         let outline = Path::rect(sprite.bounds());
///         painter.stroke(&outline, &Stroke::new(1.0, Color::WHITE));
///     });
/// }
/// ```
#[derive(Default)]
pub struct Renderer {
    painter: EntityPainter,
    pub(crate) frame: Frame,
    /// The last frame went into a screenshot, and not to the window.
    pub(crate) is_unshown: bool,
    last_steps: Vec<FrameStep>,
    stats: RenderStats,
    transition: Option<ActiveTransition>,
    /// What the screens are drawn into, while they have to be shrunk to the window.
    oversized: Option<Rc<Page>>,
    /// The count of changes to bitmaps, as the last frame saw it.
    bitmap_changes: u64,
}

/// A transition under way.
struct ActiveTransition {
    old: Rc<CapturedFrame>,
    style: Transition,
    length: Duration,
    elapsed: Duration,
}

impl Renderer {
    /// Draws every entity of kind `K` with this function, instead of [`Kind::draw`].
    /// An entity's [own closure](crate::scene::Entity::drawn_with) still wins.
    pub fn set_draw<K: Kind>(&mut self, draw: impl Fn(&K, &mut Painter) + 'static) {
        self.painter.functions.insert(
            TypeId::of::<K>(),
            Box::new(move |kind, painter| {
                if let Some(kind) = kind.downcast_ref() {
                    draw(kind, painter);
                }
            }),
        );
        self.repaint_all();
    }

    /// Goes back to drawing kind `K` with [`Kind::draw`].
    pub fn reset_draw<K: Kind>(&mut self) {
        self.painter.functions.remove(&TypeId::of::<K>());
        self.repaint_all();
    }

    /// Counts from the last frame.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    /// For a host that runs drawing code but shows nothing. It has no need of glyphs.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn leave_out_glyphs(&mut self) {
        self.painter.resources.glyphs.is_off = true;
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn set_stats(&mut self, stats: RenderStats) {
        self.stats = stats;
    }

    /// Sets the last frame aside, to be laid over those that follow.
    pub(crate) fn begin_transition(&mut self, style: Transition, length: Duration) {
        let mut frame = std::mem::take(&mut self.frame);
        // Keeping a transition within a transition would keep every earlier one too.
        frame.steps.retain(|step| !matches!(step, FrameStep::Transition { .. }));
        let size = frame.steps.iter().find_map(|step| match step {
            FrameStep::Begin { target: None, size, .. } => Some(*size),
            _ => None,
        });
        self.transition =
            size.filter(|size| size.min_element() > 0 && !length.is_zero()).map(|size| {
                let old = Rc::new(CapturedFrame { frame, page: Slot::target(size).page.clone() });
                ActiveTransition { old, style, length, elapsed: Duration::ZERO }
            });
        self.repaint_all();
    }

    pub(crate) fn advance(&mut self, dt: Duration) {
        self.transition.take_if(|transition| {
            transition.elapsed += dt;
            transition.elapsed >= transition.length
        });
    }

    pub(crate) fn repaint_all(&mut self) {
        for place in &mut self.frame.lists {
            match place.as_mut().map(|kept| &mut kept.content) {
                Some(ListContent::Layer(layer)) => layer.forget_paintings(),
                _ => *place = None,
            }
        }
    }

    /// Builds the frame for some screens, bottom first, `progress` of the way through the tick.
    /// Returns whether it differs from the last one.
    pub(crate) fn prepare<'a>(
        &mut self,
        screens: impl Iterator<Item = ScreenToDraw<'a>> + Clone,
        viewport: Viewport,
        progress: f32,
    ) -> bool {
        if self.bitmap_changes != bitmap::change_count() {
            self.bitmap_changes = bitmap::change_count();
            self.repaint_all();
        }
        std::mem::swap(&mut self.frame.steps, &mut self.last_steps);
        self.frame.steps.clear();
        self.stats = RenderStats { changed_frames: self.stats.changed_frames, ..<_>::default() };

        // Cameras' textures come first, so that the screen shows this frame's.
        for screen in screens.clone() {
            self.add_texture_views(&screen, viewport, progress);
        }
        // Then each screen's views. Each patches the lists of its layers.
        self.add_window(screens.clone(), viewport, progress);
        self.add_transition(viewport);
        // Every view has now seen what changed in the scenes.
        for scene in screens.flat_map(|screen| screen.stage.scenes()) {
            scene.end_frame();
        }
        self.drop_unused_lists();

        self.painter.resources.glyphs.end_frame();
        self.stats.glyph_pages = self.painter.resources.glyphs.page_count();
        self.stats.painted_entities = std::mem::take(&mut self.painter.painted);
        // The last recording must not keep its images loaded.
        self.painter.recording.clear();
        let has_changed = self.frame.steps != self.last_steps;
        if has_changed {
            self.stats.changed_frames += 1;
        }
        std::mem::take(&mut self.is_unshown) || has_changed
    }

    fn add_texture_views(&mut self, screen: &ScreenToDraw, viewport: Viewport, progress: f32) {
        for (id, view) in screen.stage.views().filter(|(_, view)| view.visible) {
            let target = view.camera.target.as_ref().and_then(|image| image.bitmap.target_page());
            let Some(page) = target else { continue };
            let begin = FrameStep::Begin {
                target: Some(page.clone()),
                size: page.size,
                color: Color::TRANSPARENT,
            };
            // Views in a row that share a texture lie over each other, as on the screen.
            let last_begin =
                self.frame.steps.iter().rfind(|it| matches!(it, FrameStep::Begin { .. }));
            if last_begin != Some(&begin) {
                self.frame.steps.push(begin);
            }
            self.add_view(screen, id, view, viewport.texture(page.size), progress);
        }
    }

    fn add_window<'a>(
        &mut self,
        screens: impl Iterator<Item = ScreenToDraw<'a>> + Clone,
        viewport: Viewport,
        progress: f32,
    ) {
        let Some(whole) = viewport.whole() else {
            self.oversized = None;
            return self.add_screens(screens, None, viewport, progress);
        };
        let source = self.oversized.take().filter(|page| page.size == whole.window);
        let source = source.unwrap_or_else(|| Slot::target(whole.window).page.clone());
        self.add_screens(screens, Some(source.clone()), whole, progress);
        self.frame.steps.extend([
            FrameStep::Begin { target: None, size: viewport.window, color: Color::BLACK },
            FrameStep::Shrink {
                source: source.clone(),
                area: viewport.pixels_of(Rect::EVERYTHING),
            },
        ]);
        self.oversized = Some(source);
    }

    fn add_transition(&mut self, viewport: Viewport) {
        self.transition.take_if(|transition| transition.old.page.size != viewport.window);
        if let Some(ActiveTransition { old, style, length, elapsed }) = &self.transition {
            self.frame.steps.push(FrameStep::Transition {
                old: old.clone(),
                area: viewport.pixels_of(Rect::EVERYTHING),
                style: *style,
                progress: elapsed.div_duration_f32(*length),
            });
        }
    }

    fn drop_unused_lists(&mut self) {
        for kept in &mut self.frame.lists {
            kept.take_if(|kept| !std::mem::take(&mut kept.is_in_use));
        }
    }

    /// Draws the screens over each other, into a texture or else the window.
    fn add_screens<'a>(
        &mut self,
        screens: impl Iterator<Item = ScreenToDraw<'a>> + Clone,
        target: Option<Rc<Page>>,
        viewport: Viewport,
        progress: f32,
    ) {
        let area = viewport.pixels_of(Rect::EVERYTHING);
        let has_bars = area.size() != viewport.window.as_vec2();
        let first = screens.clone().next().map_or(Color::TRANSPARENT, |screen| screen.background);
        let color = if has_bars { Color::BLACK } else { first };
        self.frame.steps.push(FrameStep::Begin { target, size: viewport.window, color });
        for (index, screen) in screens.enumerate() {
            if index > 0 || has_bars {
                self.fill(area, screen.background);
            }
            for (id, view) in screen.stage.views() {
                if view.visible && view.camera.target.is_none() {
                    self.add_view(&screen, id, view, viewport, progress);
                }
            }
            self.fill(area, screen.overlay_color);
        }
    }

    fn fill(&mut self, area: Rect, color: Color) {
        if color.a > 0.0 {
            self.frame.steps.push(FrameStep::Fill { area, color });
        }
    }

    fn add_view(
        &mut self,
        screen: &ScreenToDraw,
        id: ViewId,
        view: &View,
        viewport: Viewport,
        progress: f32,
    ) {
        let camera = &view.camera;
        let area = viewport.pixels_of(camera.rect());
        let Ok(scene) = screen.stage.scene(view.scene) else { return };
        if area.is_empty() {
            return;
        }
        let moment = ViewMoment { scene, camera, viewport, area, time: screen.time, progress };
        let is_filtered = camera.filters.have_effect();
        if is_filtered {
            self.frame.steps.push(FrameStep::BeginGroup { area, color: Color::TRANSPARENT });
        }
        // What shows behind the world is filtered with it.
        if is_filtered
            && id == screen.stage.world_view()
            && camera.target.is_none()
            && screen.background.a >= 1.0
            && camera.filters.stencil.is_none()
        {
            self.fill(area, screen.background);
        }
        self.fill(area, camera.background);

        let placements = scene.placements();
        let layers = placements.layers.iter().map(|index| index.layer);
        let first_lit = self.frame.steps.len();
        for layer in layers.clone().filter(|&layer| layer < Layer::LIGHT) {
            self.add_layer(id, layer, &moment);
        }
        if camera.ambient != Color::WHITE {
            let color = camera.ambient.with_alpha(1.0);
            let begun = self.frame.steps.len();
            self.frame.steps.push(FrameStep::BeginGroup { area, color });
            self.add_layer(id, Layer::LIGHT, &moment);
            if self.last_list_reads_normals() {
                self.frame.steps.insert(begun, FrameStep::Normals { since: first_lit });
            }
            self.end_group(Filters::new().blend(Blend::Multiply), &moment);
        }
        for layer in layers.filter(|&layer| layer > Layer::LIGHT) {
            self.add_layer(id, layer, &moment);
        }

        if let Some(stencil) = &camera.filters.stencil {
            self.add_stencil(id, stencil, &moment);
        }
        if is_filtered {
            self.end_group(camera.filters.clone(), &moment);
        }
    }

    fn add_layer(&mut self, view: ViewId, layer: Layer, moment: &ViewMoment) {
        let camera = moment.camera;
        if !camera.is_layer_visible(layer) || !camera.layer_to_screen(layer).inverse().is_finite() {
            return;
        }
        let owner = (view, Some(layer));
        let index = self.place_for(owner);
        let kept = self.frame.lists[index].get_or_insert_with(|| {
            let content = ListContent::Layer(Box::new(ViewLayer::new(layer)));
            KeptList { owner, content, is_in_use: true }
        });
        kept.is_in_use = true;
        let ListContent::Layer(view_layer) = &mut kept.content else { return };
        let to_pixels = view_layer.update(moment, &mut self.painter);
        let list = &view_layer.cache.list;
        self.stats.quads += list.order.items().len();
        self.stats.draw_calls += list.draw_calls();
        if !list.commands.is_empty() {
            let (mut revisions, mut reads_time) = (0, false);
            list.each_material(&mut |material| {
                revisions += material.0.revision.get();
                reads_time |= material.reads_time();
            });
            let version = [list.id, view_layer.cache.version, revisions];
            let time = if reads_time { moment.time.as_secs_f32() } else { 0.0 };
            self.frame.steps.push(FrameStep::List {
                index,
                version,
                time,
                area: moment.area,
                to_pixels,
            });
        }
    }

    fn last_list_reads_normals(&self) -> bool {
        let mut reads_normals = false;
        if let Some(&FrameStep::List { index, .. }) = self.frame.steps.last()
            && let Some(kept) = &self.frame.lists[index]
        {
            kept.list().each_material(&mut |material| reads_normals |= material.reads_normals());
        }
        reads_normals
    }

    fn add_stencil(&mut self, view: ViewId, stencil: &Stencil, moment: &ViewMoment) {
        let owner = (view, None);
        let index = self.place_for(owner);
        let to_pixels = moment.screen_to_pixels();
        let place = &mut self.frame.lists[index];
        place.take_if(
            |kept| !matches!(&kept.content, ListContent::Stencil(old, _) if old == stencil),
        );
        let kept = place.get_or_insert_with(|| {
            let surface =
                Surface { sampling: Sampling::Linear, target: None, ..moment.surface(to_pixels) };
            let EntityPainter { recording, resources, .. } = &mut self.painter;
            recording.clear();
            stencil.draw(&mut Painter::new(recording, resources, &surface, &moment.camera.shadows));
            let content =
                ListContent::Stencil(stencil.clone(), Box::new(DisplayList::of(recording)));
            KeptList { owner, content, is_in_use: true }
        });
        kept.is_in_use = true;
        let area = moment.area;
        self.frame.steps.extend([
            FrameStep::BeginGroup { area, color: Color::TRANSPARENT },
            FrameStep::List { index, version: [kept.list().id, 0, 0], time: 0.0, area, to_pixels },
            FrameStep::EndGroup(GroupComposite::Stencil),
        ]);
    }

    fn end_group(&mut self, filters: Filters, moment: &ViewMoment) {
        let time = if filters.reads_time() { moment.time.as_secs_f32() } else { 0.0 };
        let filtering =
            Filtering { filters, opacity: 1.0, pixels_per_unit: moment.viewport.scale, time };
        self.stats.draw_calls += 1;
        self.frame.steps.push(FrameStep::EndGroup(GroupComposite::Filtered(filtering)));
    }

    /// Where among the frame's lists one is kept, or else a vacant place for it.
    fn place_for(&mut self, owner: (ViewId, Option<Layer>)) -> usize {
        let lists = &mut self.frame.lists;
        let known = lists.iter().position(|kept| kept.as_ref().is_some_and(|it| it.owner == owner));
        known.or_else(|| lists.iter().position(Option::is_none)).unwrap_or_else(|| {
            lists.push(None);
            lists.len() - 1
        })
    }
}
