//! Watches clicks, for a widget that works with a pointer and not with keys.

use super::flaws::site_of;
use super::sight::Sight;
use super::symptom::{Fault, Symptom, quoted};
use crate::app::input_replay::Raw;
use crate::game::runner::Runner;
use crate::geom::Vec2;
use crate::input::{InputEvent, PointerButton};
use crate::scene::EntityId;

/// How many ticks after a click its effect is looked for.
const DELAY: u32 = 2;

struct Suspect {
    widget: EntityId,
    symptom: Symptom,
    listens: bool,
}

#[derive(Default)]
pub(super) struct PointerWatch {
    /// The widgets under the press that keys cannot reach.
    suspects: Vec<Suspect>,
    pressed_at: Vec2,
    /// What the game said before the press.
    before: u64,
    ticks_left: Option<u32>,
    /// The pointer has dragged something in a window, and so may have moved that.
    pub has_dragged: bool,
    is_on_window: bool,
}

impl PointerWatch {
    pub fn is_watching(&self) -> bool {
        self.ticks_left.is_some()
    }

    pub fn note_input(&mut self, command: &Raw, runner: &Runner) {
        match *command {
            Raw::Input(InputEvent::PointerDown(_, PointerButton::Primary, at)) => {
                let cx = &runner.context;
                self.is_on_window =
                    cx.entity_at(at).is_some_and(|it| cx.window_around(it).is_some());
                self.pressed_at = at;
                self.ticks_left = None;
                self.suspects = suspects_at(runner, at);
                if self.suspects.iter().any(|it| it.listens) {
                    self.before = Sight::of(runner).words;
                }
            }
            Raw::Input(InputEvent::PointerUp(_, _, at)) if at == self.pressed_at => {
                self.is_on_window = false;
                self.ticks_left = self.suspects.iter().any(|it| it.listens).then_some(DELAY);
            }
            _ => {
                let moves = matches!(command, Raw::Input(InputEvent::PointerMove(..)));
                let has_dragged = self.has_dragged || (moves && self.is_on_window);
                *self = Self { has_dragged, ..Self::default() };
            }
        }
    }

    /// A widget has sent an event because of a pointer.
    pub fn note_event(&self, widget: EntityId) -> Option<Symptom> {
        self.suspects.iter().find(|it| it.widget == widget).map(|it| it.symptom.clone())
    }

    pub fn after_tick(&mut self, runner: &Runner) -> Option<Symptom> {
        let left = self.ticks_left.take()? - 1;
        if runner.context.has_quit || Sight::of(runner).words != self.before {
            return self.suspects.iter().find(|it| it.listens).map(|it| it.symptom.clone());
        }
        self.ticks_left = Some(left).filter(|&left| left > 0);
        None
    }
}

fn suspects_at(runner: &Runner, point: Vec2) -> Vec<Suspect> {
    let cx = &runner.context;
    let Some(hit) = cx.entity_at(point) else { return Vec::new() };
    let around = cx.stage().scene(hit).into_iter().flat_map(|scene| scene.lineage(hit));
    let out_of_reach: Vec<_> =
        around.filter(|&id| cx.look(id).is_ok() && !cx.can_keys_reach(id)).collect();
    if out_of_reach.is_empty() {
        return Vec::new();
    }
    let windows = cx.shown_windows();
    let suspect = |widget: EntityId| {
        let described = windows.iter().flat_map(|it| &it.widgets).find(|it| it.id == widget);
        let label = described.map(|it| it.description.label.as_str()).filter(|it| !it.is_empty());
        let name = label.or(cx.entity(widget).ok().and_then(|it| it.name()));
        let name = name.map_or_else(|| format!("at {}", point.round()), quoted);
        let message =
            format!("keys and pads cannot reach the widget {name}, which works with a click");
        let symptom =
            Symptom::new(Fault::Focus, ("reach", site_of(runner, &windows, widget)), message);
        Suspect { widget, symptom, listens: cx.listens_for_pointers(widget) }
    };
    out_of_reach.into_iter().map(suspect).collect()
}
