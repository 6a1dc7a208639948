use std::collections::VecDeque;

use crate::Result;
use crate::color::Color;
use crate::game::{Context, Said};
use crate::history::CheckpointId;
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::ui::{Button, CloseOnTap, Edges, Element, IntoElement, Label, ScrollArea, Tone, Window};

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
    /// For a line of a resumable script, what to give to [`Context::return_to_line`].
    pub checkpoint: Option<CheckpointId>,
}

impl BacklogEntry {
    fn new(said: Said, checkpoint: Option<CheckpointId>) -> Self {
        let Said { speaker, text, is_answer } = said;
        Self { speaker: speaker.map(Into::into), text: text.into(), is_answer, checkpoint }
    }
}

#[derive(Default)]
struct Backlog {
    entries: VecDeque<BacklogEntry>,
    window: Option<EntityId>,
    /// The context's, when the entries were last read from the history.
    load_count: u64,
    restore_count: u64,
}

impl Context {
    /// The last 200 lines and answers, oldest first. Those of resumable scripts are saved with the game.
    pub fn backlog(&self) -> impl Iterator<Item = &BacklogEntry> {
        self.state::<Backlog>().into_iter().flat_map(|backlog| &backlog.entries)
    }

    /// Shows the backlog, as `backlog` or the wheel does during a line. A tap, `confirm` or `cancel`
    /// closes it. Each line that the player can [return to](Self::return_to_line) is a button.
    pub fn open_backlog(&mut self) -> Result<()> {
        if self.backlog_mut()?.window.is_some_and(|window| self.is_open(window)) {
            return Ok(());
        }
        let size = self.theme().text.size;
        let mut reachable: Vec<_> = self.reachable_lines().take(MAX_ENTRIES).collect();
        let shown = self.line_checkpoint().filter(|_| !reachable.is_empty());
        reachable.extend(shown);
        let rows = self.backlog().map(|entry| match entry.checkpoint {
            Some(line) if reachable.contains(&line) => {
                let words = row(entry, size).padding((size * 0.5, size * 0.2)).grow();
                let button = Button::new("").around(words).named(if Some(line) == shown {
                    "shown"
                } else {
                    ""
                });
                button.on_press(move |cx| {
                    cx.backlog_mut()?.window.map_or(Ok(()), |window| cx.close(window))?;
                    cx.return_to_line(line).map(drop)
                })
            }
            _ => row(entry, size),
        });
        let log = ScrollArea::new(Element::column().gap(size * 0.6).children(rows)).at_end().grow();
        let window = Window::new(log).width(size * 36.0).fill_height().margin(size * 2.5).on_top();
        let window =
            self.open(window.backdrop(Color::BLACK.with_alpha(0.5)).component(CloseOnTap))?;
        self.find_in(window, "shown").map_or(Ok(()), |shown| self.set_focus(shown))?;
        self.backlog_mut().map(|backlog| backlog.window = Some(window))
    }

    pub(super) fn log(&mut self, said: Said, checkpoint: Option<CheckpointId>) -> Result<()> {
        let entries = &mut self.backlog_mut()?.entries;
        entries.push_back(BacklogEntry::new(said, checkpoint));
        entries.drain(..entries.len().saturating_sub(MAX_ENTRIES));
        Ok(())
    }

    /// Whether it may hold lines of a game that has since been undone or replaced.
    pub(super) fn is_backlog_stale(&self) -> bool {
        self.state::<Backlog>().map_or(0, |backlog| backlog.restore_count) != self.restore_count
    }

    /// Makes the backlog end with the line at a checkpoint. It keeps what it has of the way there, so
    /// that a step back reads little of the history.
    pub(super) fn rewind_backlog(&mut self, line: CheckpointId) -> Result<()> {
        let (loads, restores) = (self.load_count, self.restore_count);
        let backlog = self.backlog_mut()?;
        backlog.restore_count = restores;
        let mut entries = std::mem::take(&mut backlog.entries);
        // After a load, the same id may be another line's.
        let is_same_history = std::mem::replace(&mut backlog.load_count, loads) == loads;
        let kept = entries.iter().rposition(|entry| entry.checkpoint == Some(line));
        entries.truncate(kept.filter(|_| is_same_history).map_or(0, |index| index + 1));

        // The oldest line is read again, with what led to it.
        let oldest = entries.iter().position(|entry| entry.checkpoint.is_some());
        let from = oldest.and_then(|index| entries.drain(..=index).next_back()?.checkpoint);
        for (id, place) in self.lines_from(from.or(Some(line))) {
            // A story may offer choices with no line.
            if let Some(shown) = place.shown.filter(|it| !it.said.text.is_empty()) {
                entries.push_front(BacklogEntry::new(shown.said, Some(id)));
            }
            for said in place.way.said.into_iter().rev() {
                entries.push_front(BacklogEntry::new(said, None));
            }
            if entries.len() >= MAX_ENTRIES {
                break;
            }
        }
        entries.drain(..entries.len().saturating_sub(MAX_ENTRIES));
        self.backlog_mut().map(|backlog| backlog.entries = entries)
    }

    fn backlog_mut(&mut self) -> Result<&mut Backlog> {
        if self.state::<Backlog>().is_err() {
            self.set_state(Backlog::default());
        }
        self.state_mut()
    }
}

fn row(entry: &BacklogEntry, size: f32) -> Element {
    let name = entry.speaker.clone().map(|name| Label::new(name).tone(Tone::Accent).bold());
    let tone = if entry.is_answer { Tone::Muted } else { Tone::Normal };
    let text = Label::new(entry.text.clone()).tone(tone);
    let indent = Edges { left: if entry.is_answer { size * 1.5 } else { 0.0 }, ..Edges::default() };
    Element::column().children(name).child(text).margin(indent)
}
