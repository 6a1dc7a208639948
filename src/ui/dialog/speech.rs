//! The window in which one line is typed.

use super::{Dialogs, Line};
use crate::Result;
use crate::game::{Context, Message, PointerEvent, Promise, Script, Task, race};
use crate::geom::vec2;
use crate::input::{Binding, PointerPhase, Typed};
use crate::scene::{Anchor, EntityId};
use crate::text::Cue;
use crate::time::Duration;
use crate::ui::description::{LINE_LABEL, SPEAKER_LABEL};
use crate::ui::{
    Align, Component, Edges, Element, IntoElement, Label, Opening, Picture, Place, Tone,
    Typewriter, UiEvent, Window,
};

/// Types a line until it is dismissed, or for a question until it has all been shown. Returns its
/// window, which closes when the script ends; or `None` if it was skipped without one.
pub(super) async fn deliver(
    cx: &Script,
    line: Line,
    is_question: bool,
) -> Result<Option<EntityId>> {
    if cx.is_skipping() && !is_question {
        send_signals(&mut cx.context(), &line)?;
        // A loop of skipped lines must still take time.
        return cx.next_tick().await.map(|()| None);
    }
    let (script, done) = (cx.task(), cx.context().promise());
    let is_done = done.task().for_player();
    let Line { auto_advance, speed, is_unread, .. } = line;
    let controls = Controls { done, is_question, auto_advance, speed, is_unread };
    let window = open(&mut cx.context(), line, controls, &script)?;
    if is_question {
        is_done.await?;
    } else {
        race(is_done.cancel_on_drop(), cx.until(move |_| script.is_skipping())).await?;
        let flush =
            |typewriter: &mut Typewriter, cx: &mut Context| typewriter.flush_signals(cx, window);
        cx.context().with_component(window, flush)??;
    }
    Ok(Some(window))
}

/// For a line that is not typed.
pub(super) fn send_signals(cx: &mut Context, line: &Line) -> Result<()> {
    for (_, cue) in cx.rich_text(&line.text).cues {
        if let Cue::Signal(name) = cue {
            cx.send(UiEvent::Signal(name))?;
        }
    }
    Ok(())
}

fn open(cx: &mut Context, line: Line, controls: Controls, script: &Task) -> Result<EntityId> {
    let settings = cx.dialog_settings();
    let size = cx.theme().text.size;
    let dialogs = cx.shared_local::<Dialogs>();
    let text = Label::new(line.text);
    let text = if line.bubble.is_some() {
        text.max_lines(settings.lines)
    } else {
        text.lines(settings.lines)
    };
    // The marker stands in the margin, where it cannot cover a letter.
    let text = text.named(LINE_LABEL).margin(Edges { right: size, ..Edges::default() });
    let name =
        line.speaker.map(|name| Label::new(name).tone(Tone::Accent).bold().named(SPEAKER_LABEL));
    let words = Element::column().gap(size * 0.15).children(name).child(text).grow();
    let portrait = line
        .portrait
        .map(|(picture, scale)| Picture::new(picture).scale(scale).align_self(Align::Center));
    let content =
        Element::row().align(Align::Start).gap(size * 0.8).children(portrait).child(words);

    let mut typewriter =
        Typewriter::new(settings.speed * cx.comfort().text_speed * line.speed).label(LINE_LABEL);
    typewriter.stays_at_end = controls.is_question;
    let window =
        Window::new(content).modal().close_with(script).component(controls).component(typewriter);
    if let Some(speaker) = line.bubble {
        return cx.open(window.place(Place::Beside(speaker)).max_width(size * 20.0));
    }
    let mut window =
        window.place(settings.place).margin(settings.margin).fill_width().max_width(size * 48.0);
    if let Some(last) = dialogs.last_box.take() {
        window.starts_open = cx.remove(last);
    }
    window.starts_open |= line.is_resumed;
    let id = cx.open(window.opening(Opening::Slide))?;
    dialogs.last_box.set(Some(id));
    Ok(id)
}

/// Applies the settings to the typewriter, opens the backlog, and tells the script when to go on.
struct Controls {
    done: Promise,
    is_question: bool,
    auto_advance: Option<Duration>,
    speed: f32,
    is_unread: bool,
}

impl Component for Controls {
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        let has_keys = has_keys(cx, window);
        let settings = cx.dialog_settings();
        let may_skip = !(settings.skips_only_read && self.is_unread);
        if settings.skipping && !may_skip {
            cx.configure_dialog(|settings| settings.skipping = false);
        }
        let hurries = self.done.is_skipping()
            || (has_keys && may_skip && (settings.skipping || cx.input.is_down("skip_text")));
        // Nothing goes on by itself behind the backlog.
        let speed = settings.speed * cx.comfort().text_speed * self.speed;
        let auto_advance = self.auto_advance.or(settings.auto_advance).filter(|_| has_keys);
        cx.with_component(window, |typewriter: &mut Typewriter, _| {
            typewriter.speed = speed;
            typewriter.auto_advance = auto_advance;
            typewriter.hurries = hurries;
            typewriter.paused = self.done.is_paused();
        })?;
        if has_keys { follow_keys(cx) } else { Ok(()) }
    }

    fn event(&mut self, _: &mut Context, _: EntityId, event: &mut Message<UiEvent>) -> Result<()> {
        if **event == if self.is_question { UiEvent::TextShown } else { UiEvent::TextDismissed } {
            self.done.finish(());
        }
        Ok(())
    }

    fn pointer(
        &mut self,
        cx: &mut Context,
        _: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        if event.phase == PointerPhase::Wheel && event.delta.y > 0.0 {
            cx.open_backlog()
        } else {
            Ok(())
        }
    }
}

fn has_keys(cx: &Context, window: EntityId) -> bool {
    cx.is_on_top() && cx.active_window().is_some_and(|active| active.id == window)
}

/// Opens the backlog, or steps back or forward.
fn follow_keys(cx: &mut Context) -> Result<()> {
    let is_typing = cx.focused_caret().is_some();
    let is_typed = |action: &str, repeats: bool| {
        cx.input.typed.iter().any(|typed| match *typed {
            // In a text field, Backspace is for the text.
            Typed::Key { key: Binding::Key(_), .. } if repeats && is_typing => false,
            Typed::Key { key, is_repeat, .. } => {
                (repeats || !is_repeat) && cx.bindings().triggers(key, action)
            }
            _ => false,
        })
    };
    if is_typed("backlog", false) {
        cx.open_backlog()
    } else if is_typed("step_back", true) {
        cx.step_back().map(drop)
    } else if is_typed("step_forward", true) {
        cx.step_forward().map(drop)
    } else {
        Ok(())
    }
}

/// Keeps the window of answers at a corner of the question's: over it, or under it if there is no room.
/// With no question, it stays in the middle.
pub(super) struct Beside(pub Option<EntityId>);

impl Component for Beside {
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        if has_keys(cx, window) { follow_keys(cx) } else { Ok(()) }
    }

    fn arrange(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        const GAP: f32 = 8.0;
        let Some(question) = self.0.and_then(|id| cx.ui_rect_of(id)) else { return Ok(()) };
        let (size, screen) = (cx.entity(window)?.bounds().size(), cx.ui_camera().visible_rect());
        // A long list of answers scrolls rather than cover the question.
        let beside = (question.min.y - screen.min.y).max(screen.max.y - question.max.y) - GAP;
        let top = screen.size().y - beside.max(screen.size().y / 3.0);
        cx.window(window)?.margin.update(|margin| Edges { top, bottom: 0.0, ..margin });

        let above = question.min.y - GAP - size.y;
        let top = if above >= screen.min.y { above } else { question.max.y + GAP };
        let left =
            if cx.strings().is_right_to_left() { question.min.x } else { question.max.x - size.x };
        let corner = vec2(left, top).min(screen.max - size).max(screen.min);
        cx.set_place(window, Place::Free)?;
        if cx.entity(window)?.position != corner {
            let entity = cx.entity_mut(window)?;
            entity.anchor = Anchor::ORIGIN;
            entity.teleport(corner);
        }
        Ok(())
    }
}
