use super::caption::Caption;
use super::child_widgets;
use super::grip::Grip;
use crate::Result;
use crate::anim::Direction;
use crate::color::Color;
use crate::game::Context;
use crate::geom::Rect;
use crate::input::PointerPhase;
use crate::paint::{Painter, Path};
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::ui::{
    Description, Edges, Element, IntoElement, Look, Reply, Role, Theme, UiEvent, Widget,
    WidgetInput,
};

/// A row of titles over pages, of which one is shown. It is as large as its largest page, so it does
/// not jump. Sends [`UiEvent::Chosen`].
#[derive(Default)]
#[must_use]
pub struct Tabs {
    /// The page that is shown.
    pub selected: usize,
    titles: Vec<Caption>,
    /// Until they have been added as children.
    pages: Vec<Element>,
    grip: Grip,
}

impl Tabs {
    /// No tabs yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a page.
    pub fn tab(mut self, title: impl Into<Phrase>, page: impl IntoElement) -> Self {
        self.titles.push(Caption::new(title));
        self.pages.push(page.into_element());
        self
    }

    /// The titles share the width in proportion to their own.
    fn rects(&self, look: &Look) -> impl Iterator<Item = Rect> {
        let width = |title: &Caption| title.size().x + 2.0 * look.theme.inset();
        let stretch = look.size.x / self.titles.iter().map(width).sum::<f32>();
        self.titles.iter().scan(0.0, move |left, title| {
            let rect = Rect::new(*left, 0.0, width(title) * stretch, look.theme.row_height());
            *left = rect.max.x;
            Some(look.mirror(rect))
        })
    }

    fn select(&mut self, index: Option<usize>, reply: &mut Reply) {
        if let Some(index) =
            index.filter(|&index| index < self.titles.len() && index != self.selected)
        {
            self.selected = index;
            reply.send(UiEvent::Chosen(index));
        }
    }
}

impl Widget for Tabs {
    fn describe(&self, look: &Look) -> Option<Description> {
        let tabs =
            self.titles.iter().zip(self.rects(look)).enumerate().map(|(index, (title, rect))| {
                Description::new(Role::Tab, title.text(), rect).selected(index == self.selected)
            });
        Some(Description::new(Role::Tabs, "", self.focus_rect(look)).parts(tabs))
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        let (theme, bottom) = (&look.theme, look.theme.row_height());
        painter.rect(Rect::new(0.0, bottom - 1.0, look.size.x, 1.0), theme.muted.with_alpha(0.5));
        for (index, (title, rect)) in self.titles.iter().zip(self.rects(look)).enumerate() {
            let is_selected = index == self.selected;
            if is_selected && look.focused {
                theme.draw_cursor(painter, rect, true);
            } else if is_selected {
                let line = Rect::new(rect.min.x, bottom - 3.0, rect.size().x, 3.0);
                painter.fill(&Path::rounded_rect(line, 1.5), theme.accent);
            }
            title.draw(
                &mut painter.tinted(Color::WHITE.with_alpha(if is_selected { 1.0 } else { 0.6 })),
                rect,
                0.5,
            );
        }
    }

    fn prepare(&mut self, cx: &Context, theme: &Theme) {
        self.titles.iter_mut().for_each(|title| _ = title.prepare(cx, &theme.text));
    }

    fn insets(&self, theme: &Theme) -> Edges {
        Edges { top: theme.row_height() + theme.inset(), ..Edges::default() }
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn focus_rect(&self, look: &Look) -> Rect {
        Rect::from_size((look.size.x, look.theme.row_height()))
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        if let Some(at) = self.grip.follow(input, look).and_then(|hold| hold.start) {
            let index = self.rects(look).position(|rect| rect.contains(at));
            self.select(index, reply);
        }
        match *input {
            WidgetInput::Move(way @ (Direction::East | Direction::West)) if look.focused => {
                self.select(
                    self.selected.checked_add_signed(look.mirror_step(way).x as isize),
                    reply,
                );
            }
            WidgetInput::Pointer(PointerPhase::Tap, at) if self.focus_rect(look).contains(at) => {
                reply.consume()
            }
            _ => {}
        }
    }

    fn manage_children(cx: &mut Context, id: EntityId) -> Result<()> {
        let (tabs, inset) = (cx.widget::<Self>(id)?, cx.look(id)?.theme.inset());
        let selected = tabs.selected;
        if !tabs.pages.is_empty() {
            let width = tabs.titles.iter().map(|title| title.size().x + 2.0 * inset).sum();
            let pages = std::mem::take(&mut cx.widget_mut::<Self>(id)?.pages);
            cx.add_widget(id, Element::stack().children(pages).min_width(width).grow())?;
        }
        let pages = child_widgets(cx, id).flat_map(|stack| child_widgets(cx, stack)).enumerate();
        let is_wrong = |&(index, page): &(usize, EntityId)| {
            cx.entity(page).is_ok_and(|it| it.visible != (index == selected))
        };
        for (index, page) in pages.filter(is_wrong).collect::<Vec<_>>() {
            cx.entity_mut(page)?.visible = index == selected;
        }
        Ok(())
    }
}
