use std::any::TypeId;

use super::frame::{Frame, Shot, Step};
use super::view::{Painting, Request, Tools};
use crate::color::Color;
use crate::geom::Rect;
use crate::paint::Painter;
use crate::paint::list::DisplayList;
use crate::scene::viewport::Viewport;
use crate::scene::{Kind, Layer, View, ViewId};

/// Counts from the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Entities that had to be painted. Those on layers that did not change are not counted.
    pub painted_entities: usize,
    /// Quads drawn: sprites, tiles, glyphs and rectangles.
    pub quads: usize,
    /// Batches of quads, plus filled and stroked paths.
    pub draw_calls: usize,
    /// Pages that the glyph cache holds: at most four.
    pub glyph_pages: usize,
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

    fn repaint_all(&mut self) {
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
        self.stats = RenderStats::default();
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
        let has_bars = screen.size() != viewport.window.as_vec2();
        let first = shots.clone().next().map_or(Color::TRANSPARENT, |shot| shot.background);
        let color = if has_bars { Color::BLACK } else { first };
        self.frame.steps.push(Step::Begin { target: None, size: viewport.window, color });
        for (index, shot) in shots.enumerate() {
            if index > 0 || has_bars {
                self.fill(screen, shot.background);
            }
            let views =
                shot.stage.views().filter(|(_, view)| view.visible && view.camera.target.is_none());
            views.for_each(|(id, view)| self.add_view(&shot, id, view, viewport, progress));
        }

        for (painting, list) in self.paintings.iter_mut().zip(&mut self.frame.lists) {
            if !painting.in_use && list.version != 0 {
                (*painting, *list) = (Painting::default(), DisplayList::default());
            }
        }
        self.stats.glyph_pages = self.tools.glyphs.page_count();
        std::mem::take(&mut self.is_unshown) || self.frame.steps != self.last_steps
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
        self.fill(area, camera.background);
        for &layer in
            scene.placements().layers.keys().filter(|&&layer| camera.is_layer_visible(layer))
        {
            if !camera.layer_to_screen(layer).inverse().is_finite() {
                continue;
            }
            let index = self.painting_for((id, layer));
            let list = &mut self.frame.lists[index];
            let request =
                Request { scene, camera, layer, viewport, area, time: shot.time, progress };
            let (to_pixels, painted) =
                self.paintings[index].update(&request, list, &mut self.tools);
            self.stats.painted_entities += painted;
            self.stats.quads += list.quads.len();
            self.stats.draw_calls += list.commands.len();
            if !list.commands.is_empty() {
                self.frame.steps.push(Step::List { index, version: list.version, area, to_pixels });
            }
        }
    }

    fn painting_for(&mut self, owner: (ViewId, Layer)) -> usize {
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
