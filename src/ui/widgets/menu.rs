use super::caption::Caption;
use super::scroller::Scroller;
use crate::anim::Direction;
use crate::color::Color;
use crate::game::Context;
use crate::geom::{Rect, Vec2, vec2};
use crate::input::{Key, PointerPhase};
use crate::paint::Painter;
use crate::text::Phrase;
use crate::ui::node::DIMMED;
use crate::ui::{Look, Reply, Theme, UiEvent, Widget, WidgetInput};

/// One entry of a [`Menu`]. A string or a [`Phrase`] converts into one; `\i` gives it an icon.
#[derive(Clone, Debug)]
#[must_use]
pub struct MenuEntry {
    caption: Caption,
    enabled: bool,
}

impl MenuEntry {
    /// An entry that can be chosen.
    pub fn new(text: impl Into<Phrase>) -> Self {
        Self { caption: Caption::new(text), enabled: true }
    }

    /// Sets whether it can be chosen. The cursor passes over one that cannot.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub(in crate::ui) fn is_enabled(&self) -> bool {
        self.enabled
    }

    pub(in crate::ui) fn phrase(&self) -> &Phrase {
        &self.caption.phrase
    }
}

impl<T: Into<Phrase>> From<T> for MenuEntry {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

/// A list or grid of entries with a cursor. Sends [`UiEvent::Highlighted`] and [`UiEvent::Chosen`].
#[derive(Debug)]
#[must_use]
pub struct Menu {
    entries: Vec<MenuEntry>,
    columns: usize,
    max_rows: usize,
    wraps: bool,
    cursor: usize,
    widest: f32,
    row_height: f32,
    scroller: Scroller,
    /// The entry that a press began on, and how far it had scrolled then.
    pressed: Option<(usize, f32)>,
    /// The cursor was set, and must be scrolled to once the rows have their size.
    must_reveal: bool,
}

impl Menu {
    /// A list, with the cursor on its first enabled entry.
    pub fn new(entries: impl IntoIterator<Item: Into<MenuEntry>>) -> Self {
        let (scroller, max_rows) = (Scroller::default(), usize::MAX);
        let mut menu = Self {
            entries: Vec::new(),
            columns: 1,
            max_rows,
            wraps: false,
            cursor: 0,
            widest: 0.0,
            row_height: 1.0,
            scroller,
            pressed: None,
            must_reveal: false,
        };
        menu.set_entries(entries);
        menu
    }

    /// Makes it a grid, filled row by row.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns: columns.max(1), ..self }
    }

    /// Makes it scroll past this many rows.
    pub fn max_rows(self, rows: usize) -> Self {
        Self { max_rows: rows.max(1), ..self }
    }

    /// Makes the cursor go round from the last row to the first, and back.
    pub fn wrap(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Replaces its entries. The cursor stays if it can.
    pub fn set_entries(&mut self, entries: impl IntoIterator<Item: Into<MenuEntry>>) {
        (self.entries, self.pressed) = (entries.into_iter().map(Into::into).collect(), None);
        if !self.is_enabled(self.cursor) {
            self.cursor = self.entries.iter().position(|entry| entry.enabled).unwrap_or(0);
        }
    }

    /// The entry that the cursor is on.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Moves the cursor to an entry, if that is enabled, and scrolls to it.
    pub fn set_cursor(&mut self, index: usize) {
        if self.is_enabled(index) {
            (self.cursor, self.must_reveal) = (index, true);
        }
    }

    fn reveal_cursor(&mut self) {
        let top = (self.cursor / self.columns) as f32 * self.row_height;
        self.scroller.reveal(top, top + self.row_height);
    }

    fn is_enabled(&self, index: usize) -> bool {
        self.entries.get(index).is_some_and(|entry| entry.enabled)
    }

    fn rows(&self) -> usize {
        self.entries.len().div_ceil(self.columns)
    }

    fn cell_size(&self, look: &Look) -> Vec2 {
        let gutter = if self.scroller.overflows() { Scroller::gutter(&look.theme) } else { 0.0 };
        vec2((look.size.x - gutter) / self.columns as f32, self.row_height)
    }

    fn cell(&self, index: usize, look: &Look) -> Rect {
        let (size, place) = (
            self.cell_size(look),
            vec2((index % self.columns) as f32, (index / self.columns) as f32),
        );
        Rect::from_size(size).translated(place * size - Vec2::Y * self.scroller.offset)
    }

    fn entry_at(&self, point: Vec2, look: &Look) -> Option<usize> {
        let place =
            ((point + Vec2::Y * self.scroller.offset) / self.cell_size(look)).as_usizevec2();
        let is_inside = look.rect().contains(point) && place.x < self.columns;
        is_inside.then(|| place.y * self.columns + place.x).filter(|&index| self.is_enabled(index))
    }

    /// The next enabled entry in a direction, if there is one before the edge.
    fn neighbour(&self, direction: Direction) -> Option<usize> {
        let step = direction.offset();
        let next = |&index: &usize| {
            let column = (index % self.columns)
                .checked_add_signed(step.x as isize)
                .filter(|&x| x < self.columns)?;
            let row = (index / self.columns) as isize + step.y as isize;
            let row = if self.wraps { row.checked_rem_euclid(self.rows() as isize)? } else { row };
            let row = usize::try_from(row).ok().filter(|&y| y < self.rows())?;
            // Going down into a short last row lands on its last entry.
            Some((row * self.columns + column).min(self.entries.len().saturating_sub(1)))
                .filter(|&next| next != index)
        };
        let onwards = std::iter::successors(next(&self.cursor), next);
        onwards.take(self.entries.len()).find(|&index| self.is_enabled(index))
    }

    fn highlight(&mut self, index: Option<usize>, reply: &mut Reply) {
        if let Some(index) = index.filter(|&index| index != self.cursor) {
            self.cursor = index;
            reply.send(UiEvent::Highlighted(index));
        }
    }

    fn go_to(&mut self, index: Option<usize>, reply: &mut Reply) {
        self.highlight(index, reply);
        self.reveal_cursor();
    }
}

impl Widget for Menu {
    fn draw(&self, painter: &mut Painter, look: &Look) {
        let (theme, mut painter) = (&look.theme, painter.clipped(look.rect()));
        if self.is_enabled(self.cursor) {
            theme.draw_cursor(&mut painter, self.cell(self.cursor, look), look.focused);
        }
        self.scroller.draw(&mut painter, look, false);
        let first = (self.scroller.offset / self.row_height) as usize * self.columns;
        let count = ((look.size.y / self.row_height) as usize + 2).saturating_mul(self.columns);
        for (index, entry) in self.entries.iter().enumerate().skip(first).take(count) {
            let rect = self.cell(index, look).translated((theme.inset(), 0.0));
            entry.caption.draw(
                &mut painter.tinted(if entry.enabled { Color::WHITE } else { DIMMED }),
                rect,
                0.0,
            );
        }
    }

    fn prepare(&mut self, cx: &Context, theme: &Theme) {
        self.entries.iter_mut().for_each(|entry| _ = entry.caption.prepare(cx, &theme.text));
        let largest =
            self.entries.iter().map(|entry| entry.caption.size()).fold(Vec2::ZERO, Vec2::max);
        (self.widest, self.row_height) = (largest.x, largest.y.max(theme.row_height()).max(1.0));
    }

    fn measure(&self, theme: &Theme, _: Option<f32>) -> Vec2 {
        let gutter = if self.rows() > self.max_rows { Scroller::gutter(theme) } else { 0.0 };
        let width = (self.widest + 2.0 * theme.inset()) * self.columns as f32 + gutter;
        vec2(width, self.rows().min(self.max_rows) as f32 * self.row_height)
    }

    fn arrange(&mut self, look: &Look) {
        self.scroller.resize(self.rows() as f32 * self.row_height, look.size.y);
        if std::mem::take(&mut self.must_reveal) {
            self.reveal_cursor();
        }
    }

    fn is_focusable(&self) -> bool {
        self.is_enabled(self.cursor)
    }

    fn focus_rect(&self, look: &Look) -> Rect {
        self.cell(self.cursor, look)
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        self.scroller.input(input, look, reply);
        let mut enabled = (0..self.entries.len()).filter(|&index| self.is_enabled(index));
        let page = (look.size.y / self.row_height) as usize * self.columns;
        match *input {
            WidgetInput::Move(direction) => self.go_to(self.neighbour(direction), reply),
            WidgetInput::Key(Key::Home, _) => self.go_to(enabled.next(), reply),
            WidgetInput::Key(Key::End, _) => self.go_to(enabled.next_back(), reply),
            WidgetInput::Key(Key::PageUp, _) if self.scroller.overflows() => {
                self.go_to(enabled.find(|index| index + page >= self.cursor), reply);
            }
            WidgetInput::Key(Key::PageDown, _) if self.scroller.overflows() => {
                self.go_to(enabled.rfind(|&index| index <= self.cursor + page), reply);
            }
            WidgetInput::Confirm if self.is_enabled(self.cursor) => {
                reply.send(UiEvent::Chosen(self.cursor))
            }
            WidgetInput::Pointer(PointerPhase::Move, at) if !look.pressed => {
                self.highlight(self.entry_at(at, look), reply)
            }
            WidgetInput::Pointer(PointerPhase::Down, at) => {
                self.pressed = self.entry_at(at, look).map(|index| (index, self.scroller.offset));
                self.highlight(self.entry_at(at, look), reply);
            }
            WidgetInput::Pointer(PointerPhase::Cancel, _) => self.pressed = None,
            WidgetInput::Pointer(PointerPhase::Up, at) => {
                let is_same = |&(index, offset): &(usize, f32)| {
                    self.entry_at(at, look) == Some(index) && offset == self.scroller.offset
                };
                if let Some((index, _)) = self.pressed.filter(is_same) {
                    reply.send(UiEvent::Chosen(index));
                }
                self.pressed = None;
            }
            WidgetInput::Pointer(PointerPhase::Tap, _) => reply.consume(),
            _ => {}
        }
    }
}
