use std::ops::Range;

use super::typing::{Phase, Typing};
use super::{Component, Label, UiEvent};
use crate::error::{Result, invalid};
use crate::game::{Context, Message, PointerEvent};
use crate::input::{PointerButton, PointerPhase};
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::time::Duration;

/// How long a page is shown in a hurry.
const GLIMPSE: Duration = Duration::from_millis(80);

/// The component that types a [`Label`] out, grapheme by grapheme and page by page, following the
/// cues in its text. Give the label a number of [lines](Label::lines) for it to have pages.
///
/// The text is laid out first, so a half-typed word never jumps to the next line. A tap or `confirm`
/// completes the page, and the next goes on. Changing the label's text starts it again.
#[must_use]
pub struct Typewriter {
    /// Graphemes a second, where no `\w` code says otherwise.
    pub speed: f32,
    /// How long to wait at each stop before going on without a press.
    pub auto_advance: Option<Duration>,
    /// Whether it stays at the end of the text, as it should while a question waits for its answer.
    pub stays_at_end: bool,
    /// Whether pages fly past, each shown whole for a moment.
    pub hurries: bool,
    /// Whether it neither types nor takes presses.
    pub paused: bool,
    name: Option<String>,
    label: Option<EntityId>,
    /// Which text and which arrangement of the label's these are for.
    revisions: Option<(u64, u64)>,
    phrase: Option<Phrase>,
    pages: Vec<Range<usize>>,
    typing: Typing,
    rested: Duration,
}

impl Typewriter {
    /// Types the window's first label, at this many graphemes a second.
    pub fn new(speed: f32) -> Self {
        Self {
            speed,
            auto_advance: None,
            stays_at_end: false,
            hurries: false,
            paused: false,
            name: None,
            label: None,
            revisions: None,
            phrase: None,
            pages: Vec::new(),
            typing: Typing::default(),
            rested: Duration::ZERO,
        }
    }

    /// Types the label with this name instead.
    pub fn label(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Does what a press does: completes the page, or goes on from a stop.
    pub fn press(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        let is_typing = self.typing.phase == Phase::Typing;
        self.run(cx, window, !is_typing, (!is_typing).then_some(Duration::ZERO))
    }

    /// Sends the signals that typing has not reached, for when the rest of the text is skipped.
    pub(super) fn flush_signals(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        self.typing.take_signals().try_for_each(|event| cx.send_to(window, event).map(drop))
    }

    /// Goes on from a stop if asked to, and types for `dt`, or with `None` to the next stop.
    fn run(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        resumes: bool,
        dt: Option<Duration>,
    ) -> Result<()> {
        if self.paused {
            return Ok(());
        }
        let (id, mut events) = (self.follow_label(cx, window)?, Vec::new());
        let Some(layout) = cx.widget::<Label>(id)?.layout() else { return Ok(()) };
        if resumes && !(self.stays_at_end && self.typing.phase == Phase::End) {
            self.rested = Duration::ZERO;
            self.typing.resume(&mut events);
        }
        let page = self.pages.partition_point(|page| page.start <= self.typing.shown.start);
        let page_end = self.pages.get(page.wrapping_sub(1)).map_or(0, |page| page.end);
        self.typing.advance(layout, page_end, dt.map(|dt| (dt, self.speed)), &mut events);
        self.show(cx, id)?;
        events.into_iter().try_for_each(|event| cx.send_to(id, event).map(drop))
    }

    /// Finds the label, and starts or pages its text anew if that has changed.
    fn follow_label(&mut self, cx: &Context, window: EntityId) -> Result<EntityId> {
        let id = self.find_label(cx, window)?;
        let label = cx.widget::<Label>(id)?;
        let Some(layout) = label.layout() else { return Ok(id) };
        let before = self.revisions.replace(label.revisions());
        if before.is_none_or(|(text, _)| text != label.revisions().0) {
            // In another language it is still the same line, whose signals must not be sent twice.
            let is_same_line =
                self.phrase.replace(label.phrase().clone()).as_ref() == Some(label.phrase());
            self.typing =
                Typing::new(layout, if is_same_line { self.typing.signals_sent } else { 0 });
        }
        if before != self.revisions {
            self.pages = label.pages();
            self.typing.repage(&self.pages, layout);
        }
        Ok(id)
    }

    fn show(&self, cx: &mut Context, id: EntityId) -> Result<()> {
        let is_waiting = match self.typing.phase {
            Phase::Held | Phase::PageEnd => true,
            Phase::End => !self.stays_at_end,
            Phase::Typing | Phase::Dismissed => false,
        };
        let reveal = Some((self.typing.shown.clone(), is_waiting));
        if cx.widget::<Label>(id)?.reveal != reveal {
            cx.node_mut(id)?.widget_mut::<Label>()?.reveal = reveal;
        }
        Ok(())
    }

    fn find_label(&mut self, cx: &Context, window: EntityId) -> Result<EntityId> {
        let is_it = |&id: &EntityId| {
            let name = cx.entity(id).ok().and_then(|entity| entity.name());
            cx.widget::<Label>(id).is_ok()
                && self.name.as_deref().is_none_or(|wanted| name == Some(wanted))
        };
        self.label = self
            .label
            .filter(is_it)
            .or_else(|| cx.stage().scene(window).ok()?.subtree(window).find(is_it));
        self.label.ok_or_else(|| invalid!("the window has no label for its typewriter"))
    }
}

impl Component for Typewriter {
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        let is_resting = self.typing.phase != Phase::Typing;
        self.rested = if is_resting { self.rested + cx.step() } else { Duration::ZERO };
        let delay = if self.hurries { Some(GLIMPSE) } else { self.auto_advance };
        let resumes = is_resting && delay.is_some_and(|delay| self.rested >= delay);
        self.run(cx, window, resumes, (!self.hurries).then(|| cx.step()))
    }

    fn arrange(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        // This hides a new text before it is ever drawn whole.
        let id = self.follow_label(cx, window)?;
        self.show(cx, id)
    }

    fn event(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<UiEvent>,
    ) -> Result<()> {
        if **event == UiEvent::Confirmed { self.press(cx, window) } else { Ok(()) }
    }

    fn pointer(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        let is_press =
            event.phase == PointerPhase::Tap && event.button == Some(PointerButton::Primary);
        if is_press { self.press(cx, window) } else { Ok(()) }
    }
}
