//! A window that shows the world's tree, picks an entity on screen and edits it.

use rustc_hash::FxHashSet;

use super::properties;
use crate::game::{Context, Message, PointerEvent};
use crate::geom::Rect;
use crate::input::PointerPhase;
use crate::paint::{Path, Stroke};
use crate::scene::{Entity, EntityId, Scene};
use crate::text::Phrase;
use crate::ui::{
    Button, Draggable, Element, IntoElement, Label, Menu, Opening, Place, Tone, UiEvent, Window,
};
use crate::{Color, Result};

/// The children of one entity past this many are not listed, though they can be picked.
const MAX_CHILDREN: usize = 200;
const HIGHLIGHT: Color = Color::hex(0x4fe3ff);

/// One screen's inspector.
#[derive(Default)]
struct Inspector {
    /// The window, and the outline of the chosen entity.
    shown: Option<(EntityId, EntityId)>,
    chosen: Option<EntityId>,
    unfolded: FxHashSet<EntityId>,
    rows: Vec<(EntityId, String)>,
}

pub(super) fn tick(cx: &mut Context) -> Result<()> {
    let mut inspector: Inspector = cx.local_mut().map(std::mem::take).unwrap_or_default();
    if cx.input().pressed("tools_inspector") {
        match inspector.shown.take() {
            Some((window, outline)) => {
                for id in [window, outline] {
                    cx.remove(id);
                }
            }
            None => inspector = Inspector { shown: Some(open(cx)?), ..Inspector::default() },
        }
    }
    if let Some((window, outline)) = inspector.shown.filter(|(window, _)| cx.is_open(*window)) {
        inspector.chosen = inspector.chosen.filter(|&id| cx.contains(id));
        inspector.list(cx, window)?;
        inspector.outline(cx, outline)?;
        properties::show(cx, window, inspector.chosen)?;
    }
    cx.set_local(inspector);
    Ok(())
}

fn open(cx: &mut Context) -> Result<(EntityId, EntityId)> {
    let title = Label::new("Inspector").tone(Tone::Accent).bold().grow();
    let tree = Menu::new([""; 0]).max_rows(6).named("tree").on_event(|cx, event| {
        let Some(inspector) = cx.local_mut::<Inspector>() else { return Ok(()) };
        if let UiEvent::Chosen(row) = **event {
            inspector.chosen = inspector.rows.get(row).map(|row| row.0);
            if let Some(id) = inspector.chosen.filter(|id| !inspector.unfolded.remove(id)) {
                inspector.unfolded.insert(id);
            }
        }
        Ok(())
    });
    let pick = Button::new("Pick").named("pick").on_press(start_picking);
    let content = Element::column()
        .gap(6.0)
        .child(Element::row().child(title).child(pick))
        .child(tree)
        .child(properties::form(|cx| cx.local::<Inspector>()?.chosen));
    let window = Window::new(content.unmirrored())
        .place(Place::TOP_RIGHT)
        .width(330.0)
        .opening(Opening::Instant);
    let outline = cx.ui_scene_mut().add(Entity::group().pickable(false));
    Ok((cx.open(window.on_top().component(Draggable))?, outline))
}

/// Covers the screen with something that takes the next tap, so that the game does not get it.
fn start_picking(cx: &mut Context) -> Result<()> {
    let everywhere = cx.ui_camera().visible_rect();
    let catcher = Entity::group().z(i32::MAX).drawn_with(everywhere, move |_, painter| {
        painter.rect(everywhere, HIGHLIGHT.with_alpha(0.08));
    });
    let catcher = cx.ui_scene_mut().add(catcher);
    cx.listen_at(catcher, move |cx, event: &mut Message<PointerEvent>| {
        event.consume();
        if event.phase == PointerPhase::Tap {
            let view = cx.stage().view(cx.stage().world_view())?;
            let chosen = view.pick(cx.scene(), event.screen_position, |_| true);
            let ancestors = cx.lineage(chosen).into_iter().skip(1);
            if let Some(inspector) = cx.local_mut::<Inspector>() {
                inspector.chosen = chosen;
                inspector.unfolded.extend(ancestors);
            }
            cx.remove(catcher);
        }
        Ok(())
    });
    Ok(())
}

impl Inspector {
    fn list(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        let rows = self.rows_of(cx.scene())?;
        if rows != self.rows {
            let menu: &mut Menu = cx.widget_mut(cx.find_in(window, "tree")?)?;
            menu.set_entries(rows.iter().map(|(_, text)| Phrase::plain(text)));
            rows.iter()
                .position(|row| Some(row.0) == self.chosen)
                .into_iter()
                .for_each(|row| menu.set_cursor(row));
            self.rows = rows;
        }
        Ok(())
    }

    fn rows_of(&self, scene: &Scene) -> Result<Vec<(EntityId, String)>> {
        let mut waiting: Vec<_> = scene.roots().take(MAX_CHILDREN).map(|id| (id, 0)).collect();
        let mut rows = Vec::new();
        waiting.reverse();
        while let Some((id, depth)) = waiting.pop() {
            let (entity, is_unfolded) = (scene.entity(id)?, self.unfolded.contains(&id));
            let sign = match scene.children(id).next() {
                Some(_) if is_unfolded => "\u{2212} ",
                Some(_) => "+ ",
                None => "",
            };
            let kind = entity.any_kind().map_or("Group", |kind| kind.kind_name());
            let (name, mark) = (
                entity.name().unwrap_or_default(),
                if Some(id) == self.chosen { " \u{2022}" } else { "" },
            );
            rows.push((id, format!("{}{sign}{kind} {name}{mark}", "   ".repeat(depth.min(8)))));
            if is_unfolded {
                let children: Vec<_> = scene.children(id).take(MAX_CHILDREN).collect();
                waiting.extend(children.into_iter().rev().map(|child| (child, depth + 1)));
            }
        }
        Ok(rows)
    }

    fn outline(&self, cx: &mut Context, outline: EntityId) -> Result<()> {
        let rect =
            self.chosen.and_then(|id| cx.ui_rect_of(id)).map_or(Rect::ZERO, |it| it.expanded(3.0));
        if let Some(entity) = cx.entity_mut(outline).ok().filter(|it| it.bounds() != rect) {
            let path = Path::rect(rect.expanded(-1.0));
            entity.set_draw(rect, move |_, painter| {
                painter.stroke(&path, &Stroke::new(2.0, HIGHLIGHT))
            });
        }
        Ok(())
    }
}
