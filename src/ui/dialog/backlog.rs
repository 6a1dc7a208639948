use std::collections::VecDeque;

use super::Line;
use crate::Result;
use crate::color::Color;
use crate::game::Context;
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::ui::{CloseOnTap, Edges, Element, IntoElement, Label, ScrollArea, Tone, Window};

const MAX_ENTRIES: usize = 200;

/// Something that was said or answered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BacklogEntry {
    /// Who said it.
    pub speaker: Option<Phrase>,
    /// What was said.
    pub text: Phrase,
    /// Whether it is the player's answer.
    pub is_answer: bool,
}

#[derive(Default)]
struct Backlog {
    entries: VecDeque<BacklogEntry>,
    window: Option<EntityId>,
}

impl Context {
    /// The last 200 lines and answers, oldest first.
    pub fn backlog(&self) -> impl Iterator<Item = &BacklogEntry> {
        self.state::<Backlog>().into_iter().flat_map(|backlog| &backlog.entries)
    }

    /// Shows the backlog, as `backlog` or the wheel does during a line. A tap, `confirm` or `cancel`
    /// closes it.
    pub fn open_backlog(&mut self) -> Result<()> {
        if self.backlog_mut()?.window.is_some_and(|window| self.is_open(window)) {
            return Ok(());
        }
        let size = self.theme().text.size;
        let entries = self.backlog().map(|entry| {
            let name = entry.speaker.clone().map(|name| Label::new(name).tone(Tone::Accent).bold());
            let text = Label::new(entry.text.clone()).tone(if entry.is_answer {
                Tone::Muted
            } else {
                Tone::Normal
            });
            let indent =
                Edges { left: if entry.is_answer { size * 1.5 } else { 0.0 }, ..Edges::default() };
            Element::column().children(name).child(text).margin(indent)
        });
        let log =
            ScrollArea::new(Element::column().gap(size * 0.6).children(entries)).at_end().grow();
        let window = Window::new(log).width(size * 36.0).fill_height().margin(size * 2.5).on_top();
        let window =
            self.open(window.backdrop(Color::BLACK.with_alpha(0.5)).component(CloseOnTap))?;
        self.backlog_mut().map(|backlog| backlog.window = Some(window))
    }

    pub(super) fn log_line(&mut self, line: &Line) -> Result<()> {
        self.log(BacklogEntry {
            speaker: line.speaker.clone(),
            text: line.text.clone(),
            is_answer: false,
        })
    }

    pub(super) fn log_answer(&mut self, text: Phrase) -> Result<()> {
        self.log(BacklogEntry { speaker: None, text, is_answer: true })
    }

    fn log(&mut self, entry: BacklogEntry) -> Result<()> {
        let entries = &mut self.backlog_mut()?.entries;
        entries.push_back(entry);
        entries.drain(..entries.len().saturating_sub(MAX_ENTRIES));
        Ok(())
    }

    fn backlog_mut(&mut self) -> Result<&mut Backlog> {
        if self.state::<Backlog>().is_err() {
            self.set_state(Backlog::default());
        }
        self.state_mut()
    }
}
