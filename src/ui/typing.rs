//! Where a typewriter is in its text. This knows nothing of windows.

use std::ops::Range;

use super::UiEvent;
use crate::text::{Cue, TextLayout, is_invisible};
use crate::time::{Duration, secs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Typing,
    /// At a `\key` code.
    Held,
    PageEnd,
    End,
    Dismissed,
}

#[derive(Default)]
pub(super) struct Typing {
    pub phase: Phase,
    /// The first grapheme of the page, and the first that is not shown yet.
    pub shown: Range<usize>,
    /// The cues still to come, last first.
    cues: Vec<(usize, Cue)>,
    pub signals_sent: usize,
    speed: Option<f32>,
    /// Time that has passed and not been spent.
    credit: Duration,
}

impl Typing {
    /// Leaves out the first few signals, as sent already.
    pub fn new(layout: &TextLayout, signals_sent: usize) -> Self {
        let mut signals = 0..signals_sent;
        let due = layout
            .cues()
            .filter(|(_, cue)| !matches!(cue, Cue::Signal(_)) || signals.next().is_none());
        let mut cues: Vec<_> = due.map(|(at, cue)| (at, cue.clone())).collect();
        cues.reverse();
        Self { cues, signals_sent, ..Self::default() }
    }

    /// Keeps its place when the text has been paged anew, as after a change of skin.
    pub fn repage(&mut self, pages: &[Range<usize>], layout: &TextLayout) {
        let newest = self.shown.end.saturating_sub(1).max(self.shown.start);
        let page = pages.iter().rfind(|page| page.start <= newest).cloned().unwrap_or_default();
        self.shown.start = page.start;
        if self.phase == Phase::PageEnd
            && (self.shown.end < page.end || page.end == layout.grapheme_count())
        {
            self.phase = Phase::Typing;
        }
    }

    /// Types for `dt` at `speed` graphemes a second, or with `None` up to the next stop at once.
    pub fn advance(
        &mut self,
        layout: &TextLayout,
        page_end: usize,
        time: Option<(Duration, f32)>,
        events: &mut Vec<UiEvent>,
    ) {
        self.credit += time.map_or(Duration::ZERO, |(dt, _)| dt);
        while self.phase == Phase::Typing {
            let (at, is_last_page) = (self.shown.end, page_end >= layout.grapheme_count());
            let cue = self
                .cues
                .last()
                .filter(|(place, _)| *place <= at && (at < page_end || is_last_page));
            let grapheme = layout.slice(at..at + 1);
            let is_seen = !grapheme.starts_with(is_invisible);
            let cost = match (cue, time) {
                (Some((_, Cue::Pause(pause))), Some(_)) => *pause,
                (None, Some((_, speed))) if at < page_end && is_seen => {
                    secs(1.0 / f64::from(self.speed.unwrap_or(speed)))
                }
                _ => Duration::ZERO,
            };
            // Times are rounded to microseconds, and a grapheme due on a tick must not miss it.
            if self.credit + Duration::from_micros(100) < cost {
                return;
            }
            self.credit = self.credit.saturating_sub(cost);
            if cue.is_some() {
                self.follow_cue(layout.slice(at..page_end).trim_start().is_empty(), events);
            } else if at < page_end {
                self.shown.end += 1;
                events.extend(
                    (time.is_some() && is_seen && !grapheme.trim().is_empty())
                        .then(|| UiEvent::Typed(grapheme.into())),
                );
            } else if is_last_page {
                self.phase = Phase::End;
                events.push(UiEvent::TextShown);
            } else {
                self.phase = Phase::PageEnd;
            }
        }
        self.credit = Duration::ZERO;
    }

    fn follow_cue(&mut self, ends_page: bool, events: &mut Vec<UiEvent>) {
        match self.cues.pop().map(|(_, cue)| cue) {
            Some(Cue::Speed(speed)) => self.speed = speed,
            Some(Cue::Signal(name)) => {
                self.signals_sent += 1;
                events.push(UiEvent::Signal(name));
            }
            // The end of the page waits for a press anyway.
            Some(Cue::WaitForPress) if !ends_page => self.phase = Phase::Held,
            _ => {}
        }
    }

    /// Goes on from a stop.
    pub fn resume(&mut self, events: &mut Vec<UiEvent>) {
        match self.phase {
            Phase::Held => self.phase = Phase::Typing,
            Phase::PageEnd => (self.phase, self.shown.start) = (Phase::Typing, self.shown.end),
            Phase::End => {
                self.phase = Phase::Dismissed;
                events.push(UiEvent::TextDismissed);
            }
            Phase::Typing | Phase::Dismissed => {}
        }
    }

    /// The signals that typing has yet to reach.
    pub fn take_signals(&mut self) -> impl Iterator<Item = UiEvent> {
        self.cues.drain(..).rev().filter_map(|(_, cue)| match cue {
            Cue::Signal(name) => Some(UiEvent::Signal(name)),
            _ => None,
        })
    }
}
