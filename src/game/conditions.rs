//! What scripts wait for that is asked once a tick.

use std::rc::Rc;

use super::task::TaskState;
use super::{Context, Promise, Task};

pub(super) enum WaitCondition {
    NextTick,
    Press(String),
    Ask(Box<dyn FnMut(&Context) -> bool>),
}

struct Wait {
    promise: Promise,
    condition: WaitCondition,
}

#[derive(Default)]
pub(super) struct Conditions(Vec<Wait>);

/// Which tasks a step moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Normal,
    /// Those being fast-forwarded.
    Skipping,
}

impl Lane {
    pub fn moves(self, task: &Rc<TaskState>) -> bool {
        task.is_active() && (self == Self::Normal || task.is_skipping())
    }
}

impl Conditions {
    pub fn has_any(&self, lane: Lane) -> bool {
        self.0.iter().any(|wait| lane.moves(wait.promise.state()))
    }

    /// Whether a skipped script is waiting for the next tick.
    pub fn skip_awaits_tick(&self) -> bool {
        self.holding_up_skip().any(|wait| matches!(wait.condition, WaitCondition::NextTick))
    }

    /// Whether one is waiting for a test, which more time might make true.
    pub fn skip_awaits_test(&self) -> bool {
        self.holding_up_skip().any(|wait| matches!(wait.condition, WaitCondition::Ask(_)))
    }

    /// Makes up one press that a skipped script waits for. Returns whether there was one.
    pub fn skip_press(&self) -> bool {
        let is_press = |wait: &&Wait| matches!(wait.condition, WaitCondition::Press(_));
        let Some(wait) = self.holding_up_skip().find(is_press) else { return false };
        wait.promise.finish(());
        true
    }

    fn holding_up_skip(&self) -> impl Iterator<Item = &Wait> {
        self.0.iter().filter(|wait| wait.promise.state().holds_up_skip())
    }
}

impl Context {
    #[track_caller]
    pub(super) fn await_condition(&mut self, condition: WaitCondition) -> Task {
        let promise = self.promise();
        let task = promise.task();
        self.screen_mut().conditions.0.push(Wait { promise, condition });
        task
    }

    pub(super) fn check_conditions(&mut self, lane: Lane) {
        let mut waits = std::mem::take(&mut self.screen_mut().conditions.0);
        for Wait { promise, condition } in &mut waits {
            if !lane.moves(promise.state()) {
                continue;
            }
            let is_met = match condition {
                WaitCondition::NextTick => true,
                WaitCondition::Press(action) => {
                    lane == Lane::Normal && self.input().pressed(action)
                }
                WaitCondition::Ask(ask) => ask(self),
            };
            if is_met {
                promise.finish(());
            }
        }
        waits.retain(|wait| wait.promise.state().is_running());
        self.screen_mut().conditions.0 = waits;
    }
}
