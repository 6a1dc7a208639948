use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::caption::Caption;
use super::grip::Grip;
use super::words;
use crate::game::Context;
use crate::geom::{Rect, Vec2, vec2};
use crate::input::{Key, PointerPhase};
use crate::paint::Painter;
use crate::text::{Phrase, TextLayout};
use crate::ui::{Description, Look, Reply, Role, Theme, UiEvent, Widget, WidgetInput};

/// Bounds a grapheme that is a pile of combining marks.
const MAX_BYTES_A_GRAPHEME: usize = 64;

/// One line of text to edit, with selection, the clipboard and input methods. What is typed stays
/// text. Sends [`UiEvent::Edited`], and [`UiEvent::Submitted`] on Enter.
///
/// ```
/// use proscenium::prelude::*;
/// use proscenium::ui::TextField;
///
/// let field = TextField::new("").placeholder("Your name").max_length(12);
/// let window = Window::new(field.width(160.0).named("name")).modal();
/// ```
#[derive(Debug)]
#[must_use]
pub struct TextField {
    text: String,
    max_length: usize,
    placeholder: Caption,
    /// Both are byte offsets between graphemes. The selection lies between them.
    caret: usize,
    anchor: usize,
    composing: String,
    /// The text with what is being composed at the caret.
    shown: Caption,
    scroll: f32,
    grip: Grip,
}

impl TextField {
    /// A field that holds some text, all of it selected.
    pub fn new(text: &str) -> Self {
        let mut field = Self {
            text: String::new(),
            max_length: 1000,
            placeholder: Caption::new(""),
            caret: 0,
            anchor: 0,
            composing: String::new(),
            shown: Caption::new(""),
            scroll: 0.0,
            grip: Grip::default(),
        };
        field.set_text(text);
        field
    }

    /// Sets the hint shown while it is empty.
    pub fn placeholder(self, hint: impl Into<Phrase>) -> Self {
        Self { placeholder: Caption::new(hint), ..self }
    }

    /// Sets how many graphemes it holds. The default is 1000.
    pub fn max_length(mut self, max_length: usize) -> Self {
        self.max_length = max_length;
        self.set_text(&self.text.clone());
        self
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces its text, and selects all of it.
    pub fn set_text(&mut self, text: &str) {
        self.anchor = 0;
        self.caret = self.text.len();
        self.insert(text);
        self.anchor = 0;
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    /// Replaces the selection with as much of `text` as fits, on one line.
    fn insert(&mut self, text: &str) {
        let start = self.selection().start;
        self.text.replace_range(self.selection(), "");
        let room = self.max_length.saturating_sub(self.text.graphemes(true).count());
        let graphemes = text
            .trim_end_matches(['\r', '\n'])
            .graphemes(true)
            .filter(|it| it.len() <= MAX_BYTES_A_GRAPHEME);
        let text: String = graphemes
            .map(|it| if it.contains(char::is_control) { " " } else { it })
            .take(room)
            .collect();
        self.text.insert_str(start, &text);
        self.caret = start + text.len();
        self.anchor = self.caret;
    }

    fn edit(&mut self, text: &str, reply: &mut Reply) {
        let before = self.text.clone();
        self.insert(text);
        if self.text != before {
            reply.send(UiEvent::Edited(self.text.clone()));
        }
    }

    /// Where the caret goes in one step back, and in one step on.
    fn neighbours(&self, by_word: bool) -> (usize, usize) {
        if by_word {
            let text = &self.text;
            return (words::start_before(text, self.caret), words::end_after(text, self.caret));
        }
        let (before, after) = self.text.split_at(self.caret);
        let previous = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        (previous, self.caret + after.graphemes(true).next().map_or(0, str::len))
    }

    /// Returns whether the key is one that a field keeps to itself.
    fn key(&mut self, key: Key, is_shifted: bool, by_word: bool, reply: &mut Reply) -> bool {
        let (previous, next) = self.neighbours(by_word);
        let selection = self.selection();
        let collapses = !is_shifted && !by_word && !selection.is_empty();
        let key = match key {
            Key::Left if self.is_right_to_left() => Key::Right,
            Key::Right if self.is_right_to_left() => Key::Left,
            key => key,
        };
        self.caret = match key {
            Key::Left if collapses => selection.start,
            Key::Right if collapses => selection.end,
            Key::Left => previous,
            Key::Right => next,
            Key::Home => 0,
            Key::End => self.text.len(),
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    self.caret = if key == Key::Delete { next } else { previous };
                }
                self.edit("", reply);
                return true;
            }
            Key::Enter | Key::NumpadEnter => {
                reply.send(UiEvent::Submitted(self.text.clone()));
                return true;
            }
            // Any other key may be typing, and must not be read as an action too.
            _ => return !matches!(key, Key::Up | Key::Down | Key::Tab | Key::Escape),
        };
        if !is_shifted {
            self.anchor = self.caret;
        }
        true
    }

    /// The place between graphemes that is nearest to a point, and whether that lies after the point.
    fn place_at(&self, point: Vec2, look: &Look) -> (usize, bool) {
        let x = point.x - look.theme.inset() + self.scroll;
        let grapheme = self.shown.layout.as_ref().map_or(0, |layout| layout.grapheme_at((x, 0.0)));
        let place = self.text.graphemes(true).take(grapheme).map(str::len).sum();
        (place, if self.is_right_to_left() { self.x_of(place) < x } else { self.x_of(place) > x })
    }

    fn select(&mut self, bytes: Range<usize>) {
        self.anchor = bytes.start;
        self.caret = bytes.end;
    }

    fn is_right_to_left(&self) -> bool {
        self.shown.layout.as_ref().is_some_and(TextLayout::is_right_to_left)
    }

    /// How far from the left of the shown text a byte offset lies.
    fn x_of(&self, byte: usize) -> f32 {
        let x = |layout: &TextLayout| layout.caret(graphemes_before(layout, byte)).min.x;
        self.shown.layout.as_ref().map_or(0.0, x)
    }

    /// The rectangles of a stretch of the shown text, in the field's coordinates.
    fn rects_of(&self, bytes: Range<usize>, look: &Look) -> Vec<Rect> {
        let Some(layout) = &self.shown.layout else { return Vec::new() };
        let rects = layout
            .selection(graphemes_before(layout, bytes.start)..graphemes_before(layout, bytes.end));
        rects.iter().map(|rect| self.rect_across(rect.min.x, rect.size().x, look)).collect()
    }

    fn rect_across(&self, x: f32, width: f32, look: &Look) -> Rect {
        let height = look.theme.text.size * 1.2;
        Rect::new(look.theme.inset() - self.scroll + x, (look.size.y - height) / 2.0, width, height)
    }

    fn composed(&self) -> Range<usize> {
        self.caret..self.caret + self.composing.len()
    }
}

fn graphemes_before(layout: &TextLayout, byte: usize) -> usize {
    layout.text().as_str().get(..byte).map_or(0, |before| before.graphemes(true).count())
}

impl Widget for TextField {
    fn describe(&self, look: &Look) -> Option<Description> {
        Some(
            Description::new(Role::TextField, self.placeholder.text(), look.rect())
                .value(&self.text),
        )
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        let theme = &look.theme;
        theme.draw_sunken(painter, look.rect());
        if look.focused {
            theme.draw_focus(painter, look.rect());
        }
        let mut painter = painter.clipped(look.rect().expanded(-3.0));
        if look.focused && self.composing.is_empty() {
            for rect in self.rects_of(self.selection(), look) {
                painter.rect(rect, theme.accent.with_alpha(0.35));
            }
        }
        if self.text.is_empty() && self.composing.is_empty() {
            let inside = look.mirror(look.rect().translated((theme.inset(), 0.0)));
            self.placeholder.draw_at_start(&mut painter, inside, look);
        } else {
            let scrolled = look.rect().translated((theme.inset() - self.scroll, 0.0));
            self.shown.draw(&mut painter, scrolled, 0.0);
        }
        if let Some(caret) = self.caret(look).filter(|_| look.focused) {
            for rect in self.rects_of(self.composed(), look) {
                painter.rect(Rect { min: rect.min.with_y(rect.max.y - 1.5), ..rect }, theme.accent);
            }
            painter.rect(caret, theme.text.color);
        }
    }

    fn prepare(&mut self, cx: &Context, theme: &Theme) {
        let (before, after) = self.text.split_at(self.caret);
        self.shown.phrase = Phrase::plain(format_args!("{before}{}{after}", self.composing));
        self.shown.prepare(cx, &theme.text);
        self.placeholder.prepare(cx, &theme.text.clone().color(theme.muted));
    }

    fn measure(&self, theme: &Theme, _: Option<f32>) -> Vec2 {
        vec2(theme.text.size * 10.0, theme.row_height())
    }

    fn arrange(&mut self, look: &Look) {
        let (room, caret) =
            (look.size.x - 2.0 * look.theme.inset(), self.x_of(self.composed().end));
        let excess = self.shown.size().x - room;
        // In a mirrored field, a short text stands at the right.
        let least = if look.mirrored { excess.min(caret) } else { caret };
        self.scroll = self.scroll.min(excess).max(caret - room).min(caret).max(least.min(0.0));
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn caret(&self, look: &Look) -> Option<Rect> {
        Some(self.rect_across(self.x_of(self.composed().end), 1.5, look))
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        let is_composing = !self.composing.is_empty();
        match input {
            WidgetInput::Text(text) => {
                self.composing.clear();
                self.edit(text, reply);
            }
            WidgetInput::Compose(text) => {
                if !text.is_empty() {
                    self.edit("", reply);
                }
                self.composing.clone_from(text);
            }
            // While composing, keys are the input method's.
            WidgetInput::Key(..)
            | WidgetInput::WordKey(..)
            | WidgetInput::Pointer(..)
            | WidgetInput::Clicks(..)
                if is_composing => {}
            WidgetInput::Key(key, is_shifted) | WidgetInput::WordKey(key, is_shifted) => {
                let by_word = matches!(input, WidgetInput::WordKey(..));
                if !self.key(*key, *is_shifted, by_word, reply) {
                    return;
                }
            }
            WidgetInput::Clicks(2, at) => {
                let (place, is_after) = self.place_at(*at, look);
                let byte = if is_after { place.saturating_sub(1) } else { place };
                self.select(words::around(&self.text, byte));
            }
            WidgetInput::Shortcut('a') | WidgetInput::Clicks(..) => self.select(0..self.text.len()),
            WidgetInput::Shortcut(letter @ ('c' | 'x')) if !self.selection().is_empty() => {
                reply.copy(&self.text[self.selection()]);
                if *letter == 'x' {
                    self.edit("", reply);
                }
            }
            WidgetInput::Pointer(phase, _) => match self.grip.follow(input, look) {
                Some(hold) => {
                    self.caret = self.place_at(hold.at, look).0;
                    if let Some(start) = hold.start {
                        self.anchor = self.place_at(start, look).0;
                    }
                }
                None if matches!(phase, PointerPhase::DragStart | PointerPhase::Tap) => {}
                None => return,
            },
            _ => return,
        }
        reply.consume();
        reply.refresh();
    }
}
