use std::ops::Range;

use super::caption::Caption;
use crate::color::Color;
use crate::game::Context;
use crate::geom::{Vec2, vec2};
use crate::paint::Painter;
use crate::text::{Phrase, TextAlign, TextLayout};
use crate::ui::{Description, Look, Role, Theme, Tone, Widget};

#[derive(Clone, Copy)]
enum Height {
    Content,
    Lines(u32),
    AtMostLines(u32),
}

/// Text that wraps to its width. Its control codes are read.
///
/// ```
/// # use proscenium::prelude::*;
/// fn show_sign(cx: &mut Context) -> Result<EntityId> {
///     let title = Label::new("The Inn").bold().text_size(24.0);
///     let price = Label::new(r"A bed is \r[gold]ten coins\r a night.").max_lines(2);
///     cx.open(Window::new(Element::column().child(title).child(price)).width(240.0))
/// }
/// ```
#[must_use]
pub struct Label {
    caption: Caption,
    size: Option<f32>,
    color: Option<Color>,
    tone: Tone,
    bold: bool,
    align: TextAlign,
    height: Height,
    shrinks: bool,
    /// Wrapped to the size that it was given, with that size.
    arranged: Option<(TextLayout, Vec2)>,
    revisions: (u64, u64),
    /// What a typewriter has revealed, and whether that waits for a press.
    pub(in crate::ui) reveal: Option<(Range<usize>, bool)>,
}

impl Label {
    /// Text in the theme's style.
    pub fn new(text: impl Into<Phrase>) -> Self {
        Self {
            caption: Caption::new(text),
            size: None,
            color: None,
            tone: Tone::Normal,
            bold: false,
            align: TextAlign::Left,
            height: Height::Content,
            shrinks: false,
            arranged: None,
            revisions: (0, 0),
            reveal: None,
        }
    }

    /// Sets the size of the text.
    pub fn text_size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Uses one of the theme's colours.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Uses a colour of its own.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Sets where its lines lie. Left and right change places if it is mirrored.
    pub fn text_align(self, align: TextAlign) -> Self {
        Self { align, ..self }
    }

    /// Makes it exactly this many lines tall. It shows the first page, unless a
    /// [`Typewriter`](crate::ui::Typewriter) turns them.
    pub fn lines(self, lines: u32) -> Self {
        Self { height: Height::Lines(lines.max(1)), ..self }
    }

    /// As [`Self::lines`], but shorter if the text is.
    pub fn max_lines(self, lines: u32) -> Self {
        Self { height: Height::AtMostLines(lines.max(1)), ..self }
    }

    /// Shrinks the text, if need be, to fit the size that it is given.
    pub fn shrink_to_fit(self) -> Self {
        Self { shrinks: true, ..self }
    }

    /// Changes what it says.
    pub fn set_text(&mut self, text: impl Into<Phrase>) {
        self.caption.phrase = text.into();
    }

    /// The characters that can be seen now.
    pub fn visible_text(&self) -> &str {
        self.layout().map_or("", |layout| layout.slice(self.shown()))
    }

    /// Its text as it was last laid out.
    pub fn layout(&self) -> Option<&TextLayout> {
        self.arranged.as_ref().map(|(layout, _)| layout)
    }

    pub(in crate::ui) fn phrase(&self) -> &Phrase {
        &self.caption.phrase
    }

    /// Numbers that change when it reads differently, and when it is laid out.
    pub(in crate::ui) fn revisions(&self) -> (u64, u64) {
        self.revisions
    }

    pub(in crate::ui) fn pages(&self) -> Vec<Range<usize>> {
        self.arranged.as_ref().map_or(Vec::new(), |(layout, size)| layout.pages(size.y))
    }

    fn shown(&self) -> Range<usize> {
        match (&self.reveal, self.height) {
            (Some((shown, _)), _) => shown.clone(),
            (None, Height::Content) => 0..usize::MAX,
            (None, _) => self.pages().into_iter().next().unwrap_or_default(),
        }
    }
}

impl Widget for Label {
    fn describe(&self, look: &Look) -> Option<Description> {
        Some(Description::new(Role::Text, self.caption.text(), look.rect()))
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        let Some(layout) = self.layout() else { return };
        let shown = self.shown();
        let top = layout.caret(shown.start).min.y;
        painter.translated((0.0, -top)).text_range(layout, shown);
        if let Some((_, true)) = self.reveal {
            let size = layout.style().size;
            look.theme.draw_marker(painter, look.mirror_point(look.size + vec2(0.6, -0.45) * size));
        }
    }

    fn prepare(&mut self, cx: &Context, theme: &Theme) {
        let color = self.color.unwrap_or(theme.color(self.tone));
        let mut style = theme
            .text
            .clone()
            .size(self.size.map_or(theme.text.size, |size| size * theme.text_scale()))
            .color(color)
            .align(self.align);
        style.bold |= self.bold;
        self.revisions.0 += u64::from(self.caption.prepare(cx, &style));
    }

    fn measure(&self, _: &Theme, width: Option<f32>) -> Vec2 {
        let Some(layout) = &self.caption.layout else { return Vec2::ZERO };
        let size = match width.filter(|&width| width < layout.size().x) {
            None => layout.size(),
            Some(width) if self.shrinks => vec2(width, layout.size().y),
            Some(0.0) => layout.wrapped(layout.widest_word()).size(),
            Some(width) => layout.wrapped(width).size(),
        };
        let line = layout.style().size * layout.style().line_height;
        match self.height {
            Height::Content => size,
            Height::Lines(lines) => size.with_y(lines as f32 * line),
            Height::AtMostLines(lines) => size.with_y(size.y.min(lines as f32 * line)),
        }
    }

    fn arrange(&mut self, look: &Look) {
        let arrange = |layout: &TextLayout| {
            let layout =
                if self.shrinks { layout.fitted(look.size) } else { layout.wrapped(look.size.x) };
            match self.align {
                TextAlign::Left if look.mirrored => layout.aligned(TextAlign::Right),
                TextAlign::Right if look.mirrored => layout.aligned(TextAlign::Left),
                _ => layout,
            }
        };
        self.arranged = self.caption.layout.as_ref().map(|layout| (arrange(layout), look.size));
        self.revisions.1 += 1;
    }

    fn overhang(&self, look: &Look) -> f32 {
        self.layout()
            .map_or(0.0, |layout| layout.overhang() + (layout.size().y - look.size.y).max(0.0))
    }
}
