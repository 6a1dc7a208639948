use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::{Camera, EntityId, Scene, SceneId, ViewId};
use crate::error::{Error, Result};
use crate::geom::Vec2;
use crate::time::Duration;

/// A scene, as one camera shows it.
///
/// ```
/// # use proscenium::prelude::*;
/// fn add_minimap(cx: &mut Context) -> ViewId {
///     let mut view = View::new(cx.scene().id());
///     view.camera.area = Area::Fixed(Rect::new(8.0, 8.0, 96.0, 64.0));
///     view.camera.zoom = 0.1;
///     cx.stage_mut().add_view(view)
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// The scene.
    pub scene: SceneId,
    /// The camera.
    pub camera: Camera,
    /// Whether it is drawn and gets pointer input.
    pub visible: bool,
    /// Whether pointer events in its area that it does not consume go on to the views below.
    pub passes_input: bool,
}

impl View {
    /// A view of a scene that fills the screen and lets no input through.
    pub fn new(scene: SceneId) -> Self {
        Self { scene, camera: Camera::default(), visible: true, passes_input: false }
    }

    /// The topmost entity at a point of the screen, among those accepted.
    pub(crate) fn pick(
        &self,
        scene: &Scene,
        point: Vec2,
        accept: impl Fn(EntityId) -> bool,
    ) -> Option<EntityId> {
        let camera = &self.camera;
        let on_layer = |layer| camera.layer_to_screen(layer).inverse().transform_point2(point);
        scene.pick_where(|layer| camera.is_layer_visible(layer).then(|| on_layer(layer)), accept)
    }
}

/// A screen's scenes, and the stack of views that shows them.
///
/// It starts with two of each, which cannot be removed: the world, and over it the UI, which lets
/// input through. Views added later go between the two.
pub struct Stage {
    pub(crate) world: Scene,
    pub(crate) ui: Scene,
    more_scenes: Vec<Scene>,
    /// Bottom first: the world's view, then any others, then the UI's.
    views: Vec<(ViewId, View)>,
    size: Vec2,
}

impl Stage {
    pub(crate) fn new(size: Vec2) -> Self {
        let (world, ui) = (Scene::new(), Scene::new());
        let views = [View::new(world.id()), View { passes_input: true, ..View::new(ui.id()) }];
        let views = views.map(|view| (ViewId::new(), view)).into();
        let mut stage = Self { world, ui, more_scenes: Vec::new(), views, size };
        stage.resize(size);
        stage
    }

    /// The size of the screen, in screen units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The world's view, at the bottom of the stack.
    pub fn world_view(&self) -> ViewId {
        self.views[0].0
    }

    /// The UI's view, at the top of the stack.
    pub fn ui_view(&self) -> ViewId {
        self.views[self.views.len() - 1].0
    }

    /// Adds a scene. It is not shown until it has a view.
    pub fn add_scene(&mut self, scene: Scene) -> SceneId {
        let id = scene.id();
        self.more_scenes.push(scene);
        id
    }

    /// Takes back a scene that was added. Views of it show nothing.
    pub fn remove_scene(&mut self, id: SceneId) -> Option<Scene> {
        self.more_scenes.extract_if(.., |scene| scene.id() == id).next()
    }

    /// A scene, by its id or that of any entity in it.
    #[inline]
    pub fn scene(&self, id: impl Into<SceneId>) -> Result<&Scene> {
        let id = id.into();
        if self.world.id() == id {
            return Ok(&self.world);
        }
        // `ok_or` would make an error and drop it, in each of the many calls that succeed.
        let Some(scene) = self.scenes().find(|scene| scene.id() == id) else {
            return Err(Error::StaleId);
        };
        Ok(scene)
    }

    /// A scene, to change.
    #[inline]
    pub fn scene_mut(&mut self, id: impl Into<SceneId>) -> Result<&mut Scene> {
        let id = id.into();
        if self.world.id() == id {
            return Ok(&mut self.world);
        }
        let Some(scene) = self.scenes_mut().find(|scene| scene.id() == id) else {
            return Err(Error::StaleId);
        };
        Ok(scene)
    }

    /// Adds a view over all the others but the UI's.
    pub fn add_view(&mut self, mut view: View) -> ViewId {
        let id = ViewId::new();
        view.camera.screen = self.size;
        self.views.insert(self.views.len() - 1, (id, view));
        id
    }

    /// Takes back a view that was added.
    pub fn remove_view(&mut self, id: ViewId) -> Option<View> {
        let added = 1..self.views.len() - 1;
        self.views.extract_if(added, |(known, _)| *known == id).next().map(|(_, view)| view)
    }

    /// A view.
    pub fn view(&self, id: ViewId) -> Result<&View> {
        self.views().find(|(known, _)| *known == id).map(|(_, view)| view).ok_or(Error::StaleId)
    }

    /// A view, to change.
    pub fn view_mut(&mut self, id: ViewId) -> Result<&mut View> {
        let found = self.views.iter_mut().find(|(known, _)| *known == id);
        found.map(|(_, view)| view).ok_or(Error::StaleId)
    }

    /// The views, bottom first.
    pub fn views(&self) -> impl DoubleEndedIterator<Item = (ViewId, &View)> {
        self.views.iter().map(|(id, view)| (*id, view))
    }

    /// The views that a pointer at a point of the screen reaches, top first.
    pub(crate) fn views_at(&self, point: Vec2) -> impl Iterator<Item = (ViewId, &View)> {
        let is_hit = move |view: &View| {
            view.visible && view.camera.target.is_none() && view.camera.rect().contains(point)
        };
        let mut is_open = true;
        (self.views().rev().filter(move |(_, view)| is_hit(view)))
            .take_while(move |(_, view)| std::mem::replace(&mut is_open, view.passes_input))
    }

    pub(crate) fn camera(&self) -> &Camera {
        &self.views[0].1.camera
    }

    pub(crate) fn camera_mut(&mut self) -> &mut Camera {
        &mut self.views[0].1.camera
    }

    pub(crate) fn ui_camera(&self) -> &Camera {
        &self.views[self.views.len() - 1].1.camera
    }

    pub(crate) fn ui_camera_mut(&mut self) -> &mut Camera {
        let top = self.views.len() - 1;
        &mut self.views[top].1.camera
    }

    /// Shows all of this tick's changes at once, with no interpolation.
    pub(crate) fn cut(&mut self) {
        self.scenes_mut().for_each(|scene| scene.placements.get_mut().is_cut = true);
        self.views.iter_mut().for_each(|(_, view)| view.camera.cut());
    }

    pub(crate) fn resize(&mut self, size: Vec2) {
        self.size = size;
        for (_, View { camera, .. }) in &mut self.views {
            if std::mem::replace(&mut camera.screen, size) != size {
                camera.cut();
            }
        }
    }

    /// Makes the present state the one that drawing interpolates from.
    pub(crate) fn begin_tick(&mut self) {
        self.scenes_mut().for_each(Scene::begin_tick);
        self.views.iter_mut().for_each(|(_, view)| view.camera.begin_tick());
    }

    /// Sets how much of their shaking the cameras show.
    pub(crate) fn set_shaking(&mut self, share: f32) {
        self.views.iter_mut().for_each(|(_, view)| view.camera.shake_share = share);
    }

    /// Lets cameras follow and shake, once everything else has moved.
    pub(crate) fn advance_cameras(&mut self, dt: Duration) {
        // A game may have put in a whole new camera, which does not know the screen yet.
        self.resize(self.size);
        let mut views = std::mem::take(&mut self.views);
        for (_, view) in &mut views {
            if let Ok(scene) = self.scene(view.scene) {
                view.camera.advance(scene, dt);
            }
        }
        self.views = views;
    }

    /// Says that cameras, trails and emitters have seen the jumps so far.
    pub(crate) fn forget_jumps(&mut self) {
        self.scenes_mut().for_each(Scene::forget_jumps);
    }

    /// Differs between stages, and once any entity has left this one.
    pub(crate) fn removal_stamp(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for scene in self.scenes() {
            (scene.id(), scene.removal_count).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub(crate) fn scenes(&self) -> impl Iterator<Item = &Scene> {
        [&self.world, &self.ui].into_iter().chain(&self.more_scenes)
    }

    #[inline]
    pub(crate) fn scenes_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        [&mut self.world, &mut self.ui].into_iter().chain(&mut self.more_scenes)
    }
}
