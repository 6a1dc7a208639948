use std::ops::Range;
use std::rc::Rc;

use super::child_widgets;
use super::scroller::Scroller;
use crate::Result;
use crate::anim::Direction;
use crate::game::Context;
use crate::geom::{Rect, Vec2};
use crate::input::Key;
use crate::paint::Painter;
use crate::scene::EntityId;
use crate::ui::{Edges, Element, IntoElement, Look, Reply, Theme, Widget, WidgetInput};

#[derive(Clone)]
struct Rows {
    count: usize,
    height: f32,
    make: Rc<dyn Fn(usize) -> Element>,
    /// The rows that have been made, in order. The game may have removed some.
    live: Vec<(usize, EntityId)>,
    is_stale: bool,
}

/// A box whose content scrolls up and down: by the wheel, its bar, dragging, or keys.
/// Give it a [height](IntoElement::height), or let it [grow](IntoElement::grow), or have it
/// [fit its content](Self::fit_content).
///
/// ```
/// use proscenium::prelude::*;
/// use proscenium::ui::ScrollArea;
///
/// let days = (1..=30).map(|day| Label::new(format!("Day {day}")));
/// let diary = ScrollArea::new(Element::column().children(days));
/// let window = Window::new(diary.height(120.0));
/// ```
#[must_use]
pub struct ScrollArea {
    scroller: Scroller,
    /// Until it has been added as a child.
    content: Option<Element>,
    rows: Option<Rows>,
    /// Where to scroll once the content has been measured.
    goal: Option<f32>,
    fits_content: bool,
}

impl ScrollArea {
    /// Scrolls any content. All of it is laid out, and only what is in view is drawn.
    pub fn new(content: impl IntoElement) -> Self {
        let content = Some(content.into_element());
        Self { scroller: Scroller::default(), content, rows: None, goal: None, fits_content: false }
    }

    /// Scrolls any number of rows of one height. Only those in view exist: `make` is asked for each
    /// as it comes near.
    pub fn rows<E: IntoElement>(
        count: usize,
        height: f32,
        make: impl Fn(usize) -> E + 'static,
    ) -> Self {
        let make = Rc::new(move |index| make(index).into_element());
        let rows = Rows { count, height: height.max(1.0), make, live: Vec::new(), is_stale: false };
        Self { rows: Some(rows), ..Self::new(Element::column()) }
    }

    /// Makes it as tall as its content, so that it scrolls only where the screen is too small.
    pub fn fit_content(self) -> Self {
        Self { fits_content: true, ..self }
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
            rows.count = count;
            rows.is_stale = true;
        }
    }

    /// Makes the rows that have come near the view, and removes those that have left it.
    fn update_rows(cx: &mut Context, id: EntityId, content: EntityId) -> Result<()> {
        let area = cx.widget::<Self>(id)?;
        let Some(rows) = &area.rows else { return Ok(()) };
        let wanted = rows.near(area.scroller.offset, cx.look(id)?.size.y);
        if !rows.is_stale && rows.live.iter().map(|&(index, _)| index).eq(wanted.clone()) {
            return Ok(());
        }

        let mut rows = rows.clone();
        let (kept, gone): (Vec<_>, _) =
            rows.live.drain(..).partition(|(index, _)| wanted.contains(index) && !rows.is_stale);
        for (_, row) in gone {
            cx.remove(row);
        }
        for index in wanted {
            let row = match kept.binary_search_by_key(&index, |&(known, _)| known) {
                Ok(place) => kept[place].1,
                Err(_) => cx.add_widget(content, rows.element(index))?,
            };
            if cx.contains(row) {
                // Moving each to the end keeps them in order, which is the order of the focus.
                cx.stage_mut().scene_mut(row)?.reparent(row, content)?;
            }
            rows.live.push((index, row));
        }
        rows.is_stale = false;
        cx.widget_mut::<Self>(id)?.rows = Some(rows);
        Ok(())
    }
}

/// The content floats, and has no say in the area's height. This child asks for it instead.
struct Strut(f32);

impl Widget for Strut {
    fn draw(&self, _: &mut Painter, _: &Look) {}

    fn measure(&self, _: &Theme, _: Option<f32>) -> Vec2 {
        Vec2::new(0.0, self.0)
    }

    fn measure_within(&self, _: &Theme, _: Option<f32>, height: f32) -> Option<Vec2> {
        Some(Vec2::new(0.0, self.0.min(height).max(0.0)))
    }
}

impl Rows {
    /// One more at each end of the view lets the focus move on past the edge.
    fn near(&self, offset: f32, view: f32) -> Range<usize> {
        let first = ((offset / self.height) as usize).saturating_sub(1);
        let count = (view / self.height).min(1e4) as usize + 4;
        first..self.count.min(first.saturating_add(count))
    }

    fn element(&self, index: usize) -> Element {
        (self.make)(index).height(self.height).floating(index as f32 * self.height)
    }
}

impl Widget for ScrollArea {
    fn draw(&self, painter: &mut Painter, look: &Look) {
        self.scroller.draw(painter, look, look.focused);
    }

    fn insets(&self, theme: &Theme) -> Edges {
        Edges { right: Scroller::gutter(theme), ..Edges::default() }
    }

    fn is_focusable(&self) -> bool {
        self.scroller.overflows()
    }

    fn scroll_offset(&self) -> Option<Vec2> {
        self.scroller.scroll_offset()
    }

    fn reveal(&mut self, rect: Rect) {
        self.scroller.reveal(rect.min.y + self.offset(), rect.max.y + self.offset());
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
        if cx.widget::<Self>(id)?.content.is_some() {
            let margin = cx.widget::<Self>(id)?.insets(&cx.look(id)?.theme);
            let content = Element::column().children(cx.widget_mut::<Self>(id)?.content.take());
            cx.add_widget(id, content.floating(0.0).margin(margin))?;
            if cx.widget::<Self>(id)?.fits_content {
                let strut = cx.add_widget(id, Strut(0.0))?;
                cx.entity_mut(strut)?.pickable = false;
            }
            return Ok(());
        }
        let Some(content) = child_widgets(cx, id).next() else { return Ok(()) };
        let area = cx.widget::<Self>(id)?;
        let view = cx.look(id)?.rect();
        let height = match &area.rows {
            Some(rows) => rows.count as f32 * rows.height,
            None => cx.look(content)?.size.y,
        };
        let mut scroller = area.scroller;
        scroller.resize(height, view.size().y);
        scroller.scroll_to(area.goal.unwrap_or(scroller.offset));
        if scroller != area.scroller || area.goal.is_some() {
            let area = cx.widget_mut::<Self>(id)?;
            area.scroller = scroller;
            area.goal = None;
        }
        let strut = child_widgets(cx, id).nth(1);
        if let Some(strut) =
            strut.filter(|&it| cx.widget(it).is_ok_and(|Strut(own)| *own != height))
        {
            cx.widget_mut::<Strut>(strut)?.0 = height;
        }
        if cx.entity(id)?.clip() != Some(view) {
            cx.entity_mut(id)?.set_clip(Some(view));
        }
        Self::update_rows(cx, id, content)
    }
}
