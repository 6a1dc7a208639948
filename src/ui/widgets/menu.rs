use std::ops::Range;

use super::caption::Caption;
use super::scroller::Scroller;
use crate::color::Color;
use crate::game::Context;
use crate::geom::{IVec2, Rect, Vec2, vec2};
use crate::input::{Key, PointerPhase};
use crate::paint::Painter;
use crate::text::Phrase;
use crate::ui::{Description, Look, Reply, Role, Theme, UiEvent, Widget, WidgetInput};

const DIMMED: Color = Color::WHITE.with_alpha(0.4);

/// One entry of a [`Menu`]. A string or a [`Phrase`] converts into one; `\i` gives it an icon.
#[derive(Clone, Debug)]
#[must_use]
pub struct MenuEntry {
    caption: Caption,
    /// The caption as it is shown, if that is too wide for its cell.
    fitted: Option<Caption>,
    detail: Option<Caption>,
    tooltip: Option<Phrase>,
    enabled: bool,
}

impl MenuEntry {
    /// An entry that can be chosen.
    pub fn new(text: impl Into<Phrase>) -> Self {
        Self {
            caption: Caption::new(text),
            fitted: None,
            detail: None,
            tooltip: None,
            enabled: true,
        }
    }

    /// Adds a second column at its right end, such as a price or a count.
    pub fn detail(self, text: impl Into<Phrase>) -> Self {
        Self { detail: Some(Caption::new(text)), ..self }
    }

    /// Shows a hint while the cursor rests on it.
    pub fn tooltip(self, hint: impl Into<Phrase>) -> Self {
        Self { tooltip: Some(hint.into()), ..self }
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
///
/// It scrolls where its window would be taller than the screen, and wraps entries that are too wide.
///
/// ```
/// # use proscenium::prelude::*;
/// async fn shop(cx: &Script) -> Result<()> {
///     let potion = MenuEntry::new("Potion").detail("20 G");
///     let sword = MenuEntry::new("Sword").detail("150 G").enabled(false);
///     let menu = Menu::new([potion, sword]);
///
///     let choice = cx.choose(menu, Place::CENTER).await?;
///     if choice == Some(0) {
///         cx.say("You buy a potion.").await?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct Menu {
    entries: Vec<MenuEntry>,
    columns: usize,
    max_rows: usize,
    wraps: bool,
    is_centered: bool,
    cursor: usize,
    /// The size of the largest entry, with none wrapped.
    largest: Vec2,
    /// The room that the second column takes, with the space before it.
    detail_width: f32,
    row_height: f32,
    scroller: Scroller,
    /// The entry that a press began on.
    pressed: Option<usize>,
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
            is_centered: false,
            cursor: 0,
            largest: Vec2::ONE,
            detail_width: 0.0,
            row_height: 1.0,
            scroller,
            pressed: None,
            must_reveal: false,
        };
        menu.set_entries(entries);
        menu
    }

    /// Puts each entry in the middle of its cell.
    pub fn centered(self) -> Self {
        Self { is_centered: true, ..self }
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

    /// Replaces its entries. The cursor stays, or goes to the nearest that is enabled.
    pub fn set_entries(&mut self, entries: impl IntoIterator<Item: Into<MenuEntry>>) {
        self.entries = entries.into_iter().map(Into::into).collect();
        self.pressed = None;
        self.cursor = self.nearest_enabled(0..self.entries.len()).unwrap_or(0);
        self.must_reveal = true;
    }

    /// The entry that the cursor is on.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Moves the cursor to an entry, if that is enabled, and scrolls to it.
    pub fn set_cursor(&mut self, index: usize) {
        if self.is_enabled(index) {
            self.cursor = index;
            self.must_reveal = true;
        }
    }

    fn reveal_cursor(&mut self) {
        let top = (self.cursor / self.columns) as f32 * self.row_height;
        self.scroller.reveal(top, top + self.row_height);
    }

    /// Of two that are as near to the cursor, the later.
    fn nearest_enabled(&self, among: Range<usize>) -> Option<usize> {
        let distance = |index: &usize| {
            let rows = (index / self.columns).abs_diff(self.cursor / self.columns);
            (rows, (index % self.columns).abs_diff(self.cursor % self.columns))
        };
        among.rev().filter(|&index| self.is_enabled(index)).min_by_key(distance)
    }

    /// Moves the cursor onto a row that lies wholly within `view`, if it can.
    fn keep_cursor_in(&mut self, view: Rect, look: &Look, reply: &mut Reply) {
        let view = view.intersection(look.rect()).translated((0.0, self.scroller.offset));
        let first_row = ((view.min.y - 0.5) / self.row_height).ceil() as usize;
        let end_row = ((view.max.y + 0.5) / self.row_height) as usize;
        let index = |row: usize| row.saturating_mul(self.columns).min(self.entries.len());
        self.highlight(self.nearest_enabled(index(first_row)..index(end_row)), reply);
    }

    /// How wide an entry may be before it is cut off, and how wide it is then wrapped.
    fn text_room(&self, theme: &Theme, width: f32, has_bar: bool) -> (f32, f32) {
        let gutter = if has_bar { Scroller::gutter(theme) } else { 0.0 };
        let cell = (width - gutter) / self.columns as f32 - self.detail_width;
        // The bar leaves the left of its gutter clear.
        (cell - theme.inset() + gutter * 0.45, (cell - 2.0 * theme.inset()).max(1.0))
    }

    fn row_height_at(&self, theme: &Theme, width: f32, has_bar: bool) -> f32 {
        let (most, room) = self.text_room(theme, width, has_bar);
        if self.largest.x <= most {
            return self.largest.y;
        }
        let long = self.entries.iter().filter(|entry| entry.caption.size().x > most);
        let heights =
            long.map(|entry| (entry.caption.height_at(room) + theme.inset() * 0.7).round());
        heights.fold(self.largest.y, f32::max)
    }

    fn size_within(&self, theme: &Theme, width: Option<f32>, height: f32) -> Vec2 {
        let row_size = |has_bar: bool| {
            let gutter = if has_bar { Scroller::gutter(theme) } else { 0.0 };
            let wanted = (self.largest.x + self.detail_width + 2.0 * theme.inset())
                * self.columns as f32
                + gutter;
            // It wraps only when it must, so it does not offer to for a neighbour's sake.
            let width = width.filter(|&width| width > 0.0).map_or(wanted, |it| it.min(wanted));
            vec2(width, self.row_height_at(theme, width, has_bar))
        };
        let whole = row_size(false) * vec2(1.0, self.rows() as f32);
        if self.rows() <= self.max_rows && whole.y <= height {
            return whole;
        }
        let row = row_size(true);
        let row_height = row.y.min(height.max(self.largest.y));
        let rows = ((height / row_height) as usize).clamp(1, self.max_rows).min(self.rows());
        vec2(row.x, rows as f32 * row_height)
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
        look.mirror(Rect::from_size(size).translated(place * size - Vec2::Y * self.scroller.offset))
    }

    fn entry_at(&self, point: Vec2, look: &Look) -> Option<usize> {
        let in_content = look.mirror_point(point) + Vec2::Y * self.scroller.offset;
        let place = (in_content / self.cell_size(look)).as_usizevec2();
        let is_inside = look.rect().contains(point) && place.x < self.columns;
        is_inside.then(|| place.y * self.columns + place.x).filter(|&index| self.is_enabled(index))
    }

    /// The next enabled entry in a direction, if there is one before the edge.
    fn neighbour(&self, step: IVec2) -> Option<usize> {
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
    fn describe(&self, look: &Look) -> Option<Description> {
        let entries = self.entries.iter().enumerate().map(|(index, entry)| {
            Description::new(Role::MenuEntry, entry.caption.text(), self.cell(index, look))
                .value(entry.detail.as_ref().map_or("", Caption::text))
                .selected(index == self.cursor)
                .enabled(entry.enabled)
        });
        Some(Description::new(Role::Menu, "", look.rect()).parts(entries))
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        let (theme, mut painter) = (&look.theme, painter.clipped(look.rect()));
        if self.is_enabled(self.cursor) {
            theme.draw_cursor(&mut painter, self.cell(self.cursor, look), look.focused);
        }
        self.scroller.draw(&mut painter, look, false);
        let first = (self.scroller.offset / self.row_height) as usize * self.columns;
        let count = ((look.size.y / self.row_height) as usize + 2).saturating_mul(self.columns);
        for (index, entry) in self.entries.iter().enumerate().skip(first).take(count) {
            let cell = self.cell(index, look);
            let inset = vec2(theme.inset(), 0.0);
            let inside = Rect { min: cell.min + inset, max: cell.max - inset };
            let mut painter = painter.tinted(if entry.enabled { Color::WHITE } else { DIMMED });
            let caption = entry.fitted.as_ref().unwrap_or(&entry.caption);
            if self.is_centered {
                caption.draw(&mut painter, cell, 0.5);
            } else {
                caption.draw_at_start(&mut painter, inside, look);
            }
            if let Some(detail) = &entry.detail {
                detail.draw(&mut painter, inside, if look.mirrored { 0.0 } else { 1.0 });
            }
        }
    }

    fn prepare(&mut self, cx: &Context, theme: &Theme) {
        self.entries.iter_mut().for_each(|entry| _ = entry.caption.prepare(cx, &theme.text));
        self.detail_width = 0.0;
        for detail in self.entries.iter_mut().filter_map(|entry| entry.detail.as_mut()) {
            detail.prepare(cx, &theme.text.clone().color(theme.muted));
            self.detail_width = self.detail_width.max(detail.size().x + 2.0 * theme.inset());
        }
        let largest =
            self.entries.iter().map(|entry| entry.caption.size()).fold(Vec2::ZERO, Vec2::max);
        self.largest = vec2(largest.x, largest.y.max(theme.row_height()).max(1.0));
    }

    fn measure(&self, theme: &Theme, width: Option<f32>) -> Vec2 {
        self.size_within(theme, width, f32::INFINITY)
    }

    fn measure_within(&self, theme: &Theme, width: Option<f32>, height: f32) -> Option<Vec2> {
        Some(self.size_within(theme, width, height))
    }

    fn arrange(&mut self, look: &Look) {
        let (theme, size) = (&look.theme, look.size);
        let has_bar = self.rows() as f32 * self.row_height_at(theme, size.x, false) > size.y + 0.5;
        self.row_height =
            self.row_height_at(theme, size.x, has_bar).min(size.y.max(self.largest.y));
        let (most, room) = self.text_room(theme, size.x, has_bar);
        for entry in &mut self.entries {
            let is_long = entry.caption.size().x > most;
            entry.fitted = is_long.then(|| entry.caption.fitted(vec2(room, self.row_height)));
        }
        self.scroller.resize(self.rows() as f32 * self.row_height, size.y);
        self.must_reveal |= !look.rect().contains(self.cell(self.cursor, look).center());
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

    fn hint(&self) -> Option<&Phrase> {
        self.entries.get(self.cursor)?.tooltip.as_ref()
    }

    fn scroll_offset(&self) -> Option<Vec2> {
        self.scroller.scroll_offset()
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        let offset = self.scroller.offset;
        self.scroller.input(input, look, reply);
        if self.scroller.offset != offset {
            self.keep_cursor_in(look.rect(), look, reply);
        }
        let mut enabled = (0..self.entries.len()).filter(|&index| self.is_enabled(index));
        let page = (look.size.y / self.row_height) as usize * self.columns;
        match *input {
            WidgetInput::Move(direction) => {
                self.go_to(self.neighbour(look.mirror_step(direction)), reply)
            }
            WidgetInput::Key(Key::Home, _) => self.go_to(enabled.next(), reply),
            WidgetInput::Key(Key::End, _) => self.go_to(enabled.next_back(), reply),
            WidgetInput::Key(Key::PageUp, _) if self.scroller.overflows() => {
                self.go_to(enabled.find(|index| index + page >= self.cursor), reply);
            }
            WidgetInput::Key(Key::PageDown, _) if self.scroller.overflows() => {
                self.go_to(enabled.rfind(|&index| index <= self.cursor + page), reply);
            }
            WidgetInput::InView(view) => self.keep_cursor_in(view, look, reply),
            // It has been scrolled to where no entry is enabled.
            WidgetInput::Confirm if !self.cell(self.cursor, look).overlaps(look.rect()) => {
                self.reveal_cursor();
                reply.consume();
            }
            WidgetInput::Confirm if self.is_enabled(self.cursor) => {
                reply.send(UiEvent::Chosen(self.cursor))
            }
            WidgetInput::Pointer(PointerPhase::Move, at) if !look.pressed => {
                self.highlight(self.entry_at(at, look), reply)
            }
            WidgetInput::Pointer(PointerPhase::Down, at) => {
                self.pressed = self.entry_at(at, look);
                self.highlight(self.entry_at(at, look), reply);
            }
            WidgetInput::Pointer(PointerPhase::Cancel, _) => self.pressed = None,
            WidgetInput::Pointer(PointerPhase::Up, at) => {
                if let Some(index) = self.pressed.take()
                    && self.entry_at(at, look) == Some(index)
                {
                    reply.send(UiEvent::Chosen(index));
                }
            }
            WidgetInput::Pointer(PointerPhase::Tap, _) => reply.consume(),
            _ => {}
        }
    }
}
