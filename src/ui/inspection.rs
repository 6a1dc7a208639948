//! What is wrong with a screen as it stands: text that cannot be read, and a focus that cannot be seen.

use super::description::ShownWindow;
use super::panel::{Container, Panel};
use super::{Description, Label, Picture, Role};
use crate::game::Context;
use crate::geom::Rect;
use crate::paint::{DrawnText, texts_drawn_by};
use crate::scene::{EntityId, Kind, Scene, Text};

/// How far a text's box may stray, in ems. Its ink is smaller than that.
const SLACK: f32 = 0.4;

#[derive(Clone, PartialEq)]
pub(crate) enum Flaw {
    /// The text, and what is wrong with where it lies.
    Misplaced(String, &'static str),
    NoGlyph(String, char),
    /// Why the focused widget cannot be seen.
    HiddenFocus(&'static str),
}

impl Context {
    /// With `windows_were_moved`, where a window lies is the player's own doing.
    pub(crate) fn flaws(
        &self,
        windows: &[ShownWindow],
        windows_were_moved: bool,
    ) -> Vec<(EntityId, Flaw)> {
        let screen = Rect::from_size(self.stage().size());
        let room = if windows_were_moved { Rect::EVERYTHING } else { screen };
        let mut flaws = Vec::new();
        let mut nodes = Vec::new();
        for window in windows.iter().filter(|it| !it.is_opening) {
            let Ok(open) = self.window(window.id) else { continue };
            self.nodes_under(open.panel, &mut nodes);
            // One window off the screen is one fault, however many labels it has.
            let mut room = room;
            for &id in nodes.iter().filter(|&&id| self.can_be_seen(id)) {
                let before = flaws.len();
                self.inspect_widget(id, room, &mut flaws);
                if flaws[before..].iter().any(|it| matches!(it.1, Flaw::Misplaced(_, OFF_SCREEN))) {
                    room = Rect::EVERYTHING;
                }
            }
            let focus = window.widgets.iter().find(|it| it.description.focused);
            if let Some(focus) = focus.filter(|_| !windows_were_moved) {
                let why = self.why_hidden(focus.id, windows);
                flaws.extend(why.map(|why| (focus.id, Flaw::HiddenFocus(why))));
            }
        }
        for scene in self.stage().scenes() {
            self.inspect_texts(scene, screen, &mut flaws);
        }
        flaws
    }

    fn can_be_seen(&self, id: EntityId) -> bool {
        let is_seen =
            |it: &Scene| it.is_visible(id) && it.world_tint(id).is_ok_and(|it| it.a > 0.05);
        self.stage().scene(id).is_ok_and(is_seen)
    }

    fn inspect_widget(&self, id: EntityId, screen: Rect, flaws: &mut Vec<(EntityId, Flaw)>) {
        let (Some(node), Some(to_screen)) = (self.as_node(id), self.to_screen(id)) else { return };
        let takes_text =
            node.widget.describe(&node.look).is_some_and(|it| it.role == Role::TextField);
        let scrolls = node.widget.scroll_offset().is_some();
        let is_in_list = self.scrollers(id).next().is_some();
        let is_typed = node.widget::<Label>().is_ok_and(|label| label.reveal.is_some());
        // What scrolls is meant to be cut at the top and the bottom.
        let sideways = |rect: Rect| Rect {
            min: rect.min.with_y(Rect::EVERYTHING.min.y),
            max: rect.max.with_y(Rect::EVERYTHING.max.y),
        };
        let own = if scrolls { sideways(node.look.rect()) } else { node.look.rect() };
        let window = self
            .widget_lineage(id)
            .last()
            .and_then(|(panel, node)| Some(node.look.rect().transformed(self.to_screen(panel)?)));
        for text in texts_drawn_by(|painter| node.widget.draw(painter, &node.look)) {
            flaws.extend(lacking(&text).map(|flaw| (id, flaw)));
            let core = text.rect.expanded(-SLACK * text.size);
            let shown = core.transformed(to_screen);
            let problem = if takes_text {
                None
            } else if !text.is_whole && !is_typed {
                Some("is cut off, since it has more lines than its label")
            } else if !own.encloses(core) {
                Some("is cut off, or spills out of its widget")
            } else if is_in_list {
                None
            } else if !screen.encloses(shown) {
                Some(OFF_SCREEN)
            } else if window.is_some_and(|it| !it.encloses(shown)) || self.is_clipped(id, shown) {
                Some("is cut off, or spills out of its window")
            } else {
                None
            };
            flaws.extend(problem.map(|problem| (id, Flaw::Misplaced(text.words, problem))));
        }
    }

    fn inspect_texts(&self, scene: &Scene, screen: Rect, flaws: &mut Vec<(EntityId, Flaw)>) {
        // In a world, most things are off screen until the camera comes.
        let camera = self.camera();
        let is_fixed =
            camera.follow.is_none() && camera.bounds.is_none() && camera.visible_rect() == screen;
        let is_ui = scene.id() == self.ui_scene().id();
        let is_fixed_world = is_fixed && scene.id() == self.scene().id();
        for (id, entity) in scene.iter() {
            let Some(kind) = entity.kind::<Text>().filter(|_| self.can_be_seen(id)) else {
                continue;
            };
            for text in texts_drawn_by(|painter| kind.draw(painter)) {
                flaws.extend(lacking(&text).map(|flaw| (id, flaw)));
                let Some(to_screen) = self.to_screen(id) else { continue };
                let shown = text.rect.expanded(-SLACK * text.size).transformed(to_screen);
                let belongs = is_ui || (is_fixed_world && screen.overlaps(shown));
                if belongs && !screen.encloses(shown) {
                    flaws.push((id, Flaw::Misplaced(text.words, OFF_SCREEN)));
                }
            }
        }
    }

    fn is_clipped(&self, id: EntityId, shown: Rect) -> bool {
        self.widget_lineage(id).any(|(outer, _)| {
            let clip = self.entity(outer).ok().and_then(|it| it.clip()).zip(self.to_screen(outer));
            clip.is_some_and(|(clip, to_screen)| !clip.transformed(to_screen).encloses(shown))
        })
    }

    fn why_hidden(&self, id: EntityId, windows: &[ShownWindow]) -> Option<&'static str> {
        let node = self.as_node(id)?;
        let rect = node.widget.focus_rect(&node.look).transformed(self.to_screen(id)?);
        let sight = self.sight_of(id)?;
        let rect = rect.intersection(sight.view.transformed(self.to_screen(id)?));
        let own = self.window_around(id);
        let is_covered = |fraction: &(f32, f32)| {
            let hit =
                self.entity_at(rect.point_at(*fraction)).filter(|&it| self.as_node(it).is_some());
            let cover = hit.and_then(|it| self.window_around(it)).filter(|&it| Some(it) != own);
            windows.iter().any(|it| Some(it.id) == cover)
        };
        if sight.is_hidden() {
            Some("is scrolled out of view")
        } else if !Rect::from_size(self.stage().size()).contains(rect.center()) {
            Some(OFF_SCREEN)
        } else if !self.can_be_seen(id) {
            Some("is transparent")
        } else {
            let points = [(0.1, 0.1), (0.9, 0.1), (0.5, 0.5), (0.1, 0.9), (0.9, 0.9)];
            points.iter().all(is_covered).then_some("is behind another window")
        }
    }

    pub(crate) fn is_a_window_opening(&self) -> bool {
        self.reachable_windows().iter().any(|window| window.openness.get() < 1.0)
    }

    /// Whether it is a game's own widget that takes no focus, and so may be for pointers only.
    pub(crate) fn is_mouse_only_widget(&self, id: EntityId) -> bool {
        self.as_node(id).is_some_and(|node| {
            let is_ours = node.widget::<Container>().is_ok()
                || node.widget::<Panel>().is_ok()
                || node.widget::<Picture>().is_ok();
            let is_plain = |it: Description| matches!(it.role, Role::Text | Role::Bar);
            let has_no_part = node.widget.describe(&node.look).is_some_and(is_plain);
            !is_ours && !has_no_part && !node.widget.is_focusable() && node.look.enabled
        })
    }

    /// Whether keys can bring the focus to a widget, to one around it or to one inside it.
    pub(crate) fn can_keys_reach(&self, id: EntityId) -> bool {
        let is_active = self.active_window().map(|it| it.id) == self.window_around(id);
        let is_focusable = |id| self.as_node(id).is_some_and(|it| it.widget.is_focusable());
        let mut around = self.widget_lineage(id).filter(|it| it.1.widget.scroll_offset().is_none());
        let has_stop =
            around.any(|(id, _)| is_focusable(id)) || self.find_node(id, &is_focusable).is_some();
        has_stop && (is_active || self.bindings().key_for("next").is_some())
    }
}

const OFF_SCREEN: &str = "is off screen";

fn lacking(text: &DrawnText) -> Option<Flaw> {
    text.lacking.map(|character| Flaw::NoGlyph(text.words.clone(), character))
}
