use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use taffy::prelude::{auto, length, zero};

use super::scroller::Scroller;
use crate::Result;
use crate::anim::Direction;
use crate::game::Context;
use crate::geom::vec2;
use crate::input::Key;
use crate::paint::Painter;
use crate::scene::EntityId;
use crate::ui::{Edges, Element, IntoElement, Look, Reply, Theme, Widget, WidgetInput};

struct Rows {
    count: usize,
    height: f32,
    make: Rc<dyn Fn(usize) -> Element>,
    /// The rows that exist, in order.
    live: VecDeque<(usize, EntityId)>,
    is_stale: bool,
}

/// A box whose content scrolls up and down: by the wheel, its bar, dragging, or keys.
/// Give it a [height](IntoElement::height), or let it [grow](IntoElement::grow).
#[must_use]
pub struct ScrollArea {
    scroller: Scroller,
    /// Until it has been added as a child.
    content: Option<Element>,
    rows: Option<Rows>,
    /// Where to scroll once the content has been measured.
    goal: Option<f32>,
    has_focusable_content: bool,
}

impl ScrollArea {
    /// Scrolls any content. All of it is laid out, and only what is in view is drawn.
    pub fn new(content: impl IntoElement) -> Self {
        let content = Some(content.into_element());
        Self {
            scroller: Scroller::default(),
            content,
            rows: None,
            goal: None,
            has_focusable_content: false,
        }
    }

    /// Scrolls any number of rows of one height. Only those in view exist: `make` is asked for each
    /// as it comes near.
    pub fn rows<E: IntoElement>(
        count: usize,
        height: f32,
        make: impl Fn(usize) -> E + 'static,
    ) -> Self {
        let make = Rc::new(move |index| make(index).into_element());
        let rows =
            Rows { count, height: height.max(1.0), make, live: VecDeque::new(), is_stale: false };
        Self { rows: Some(rows), ..Self::new(Element::column()) }
    }

    /// Starts at the bottom.
    pub fn at_end(self) -> Self {
        Self { goal: Some(f32::INFINITY), ..self }
    }

    /// How far it has scrolled.
    pub fn offset(&self) -> f32 {
        self.scroller.offset
    }

    /// Scrolls to an offset, or as near as it can.
    pub fn scroll_to(&mut self, offset: f32) {
        self.goal = Some(offset);
    }

    /// Changes the number of [rows](Self::rows), and has those in view made again.
    pub fn set_row_count(&mut self, count: usize) {
        if let Some(rows) = &mut self.rows {
            (rows.count, rows.is_stale) = (count, true);
        }
    }

    /// Scrolls every area around a widget so that it is in view.
    pub(in crate::ui) fn reveal(cx: &mut Context, widget: EntityId) -> Result<()> {
        for area in cx.lineage(Some(widget)).into_iter().skip(1) {
            if cx.widget::<Self>(area).is_ok() {
                let (scene, node) = (cx.stage().scene(area)?, cx.node(widget)?);
                let to_area =
                    scene.world_transform(area)?.inverse() * scene.world_transform(widget)?;
                let rect = node.widget.focus_rect(&node.look).transformed(to_area);
                let scroller = &mut Self::of(cx, area)?.scroller;
                scroller.reveal(rect.min.y + scroller.offset, rect.max.y + scroller.offset);
                Self::manage_children(cx, area)?;
            }
        }
        Ok(())
    }

    /// The area, to change without having its window laid out.
    fn of(cx: &mut Context, id: EntityId) -> Result<&mut Self> {
        cx.node_mut(id)?.widget_mut()
    }

    /// Makes the rows that have come near the view, and removes those that have left it.
    fn update_rows(cx: &mut Context, id: EntityId, content: EntityId) -> Result<()> {
        let (area, view) = (cx.widget::<Self>(id)?, cx.node(id)?.look.size.y);
        let Some(rows) = &area.rows else { return Ok(()) };
        // One more at each end lets the focus move on past the edge.
        let first = ((area.scroller.offset / rows.height) as usize).saturating_sub(1);
        let wanted: Range<usize> =
            first..rows.count.min(first.saturating_add((view / rows.height).min(1e4) as usize + 4));
        if !rows.is_stale && rows.live.iter().map(|(index, _)| *index).eq(wanted.clone()) {
            return Ok(());
        }
        let (make, height, is_stale, before) =
            (rows.make.clone(), rows.height, rows.is_stale, rows.live.clone());
        let (kept, gone): (Vec<_>, _) =
            before.into_iter().partition(|(index, _)| wanted.contains(index) && !is_stale);
        gone.into_iter().for_each(|(_, row)| _ = cx.remove(row));
        let mut live = VecDeque::new();
        for index in wanted {
            let row = match kept.iter().find(|(known, _)| *known == index) {
                Some(&(_, row)) => row,
                None => cx.add_widget(
                    content,
                    spanning(make(index).height(height), index as f32 * height, 0.0),
                )?,
            };
            // Moving each to the end keeps them in order, which is the order of the focus.
            cx.stage_mut().scene_mut(row)?.reparent(row, content)?;
            live.push_back((index, row));
        }
        if let Some(rows) = &mut Self::of(cx, id)?.rows {
            (rows.live, rows.is_stale) = (live, false);
        }
        Ok(())
    }
}

/// Takes an element out of the flow, so that it has no say in its parent's size.
fn spanning(element: Element, top: f32, right: f32) -> Element {
    element.styled(|style| {
        style.position = taffy::Position::Absolute;
        style.inset =
            taffy::Rect { left: zero(), right: length(right), top: length(top), bottom: auto() };
    })
}

impl Widget for ScrollArea {
    fn draw(&self, painter: &mut Painter, look: &Look) {
        self.scroller.draw(painter, look, look.focused);
    }

    fn insets(&self, theme: &Theme) -> Edges {
        Edges { right: Scroller::gutter(theme), ..Edges::default() }
    }

    fn is_focusable(&self) -> bool {
        self.scroller.overflows() && !self.has_focusable_content
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        let distance = match *input {
            WidgetInput::Move(way @ (Direction::North | Direction::South)) if look.focused => {
                way.vector().y * look.theme.row_height()
            }
            WidgetInput::Key(Key::PageUp, _) => -look.size.y,
            WidgetInput::Key(Key::PageDown, _) => look.size.y,
            WidgetInput::Key(Key::Home, _) => f32::NEG_INFINITY,
            WidgetInput::Key(Key::End, _) => f32::INFINITY,
            _ => return self.scroller.input(input, look, reply),
        };
        if self.scroller.scroll_to(self.scroller.offset + distance) {
            reply.consume();
        }
    }

    fn manage_children(cx: &mut Context, id: EntityId) -> Result<()> {
        let gutter = Scroller::gutter(&cx.node(id)?.look.theme);
        if cx.widget::<Self>(id)?.content.is_some() {
            let content = Element::column().children(Self::of(cx, id)?.content.take());
            return cx.add_widget(id, spanning(content, 0.0, gutter)).map(drop);
        }
        let Some(content) = cx.child_nodes(id).next() else { return Ok(()) };
        let (area, view) = (cx.widget::<Self>(id)?, cx.node(id)?.look.rect());
        let height = area
            .rows
            .as_ref()
            .map_or(cx.node(content)?.look.size.y, |rows| rows.count as f32 * rows.height);
        let mut scroller = area.scroller;
        scroller.resize(height, view.size().y);
        scroller.scroll_to(area.goal.unwrap_or(scroller.offset));
        let is_focusable = |id| cx.as_node(id).is_some_and(|node| node.widget.is_focusable());
        let has_focusable = cx.stage().scene(id)?.subtree(content).any(is_focusable);
        if scroller != area.scroller
            || area.goal.is_some()
            || has_focusable != area.has_focusable_content
        {
            let area = Self::of(cx, id)?;
            (area.scroller, area.goal, area.has_focusable_content) =
                (scroller, None, has_focusable);
        }
        if cx.entity(id)?.clip() != Some(view) {
            cx.entity_mut(id)?.set_clip(Some(view));
        }
        let shift = vec2(0.0, -scroller.offset);
        if cx.node(content)?.shift != shift {
            let node = cx.node_mut(content)?;
            node.shift = shift;
            let position = node.location + shift;
            cx.entity_mut(content)?.teleport(position);
        }
        Self::update_rows(cx, id, content)
    }
}
