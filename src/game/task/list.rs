//! All of a screen's tasks, for what has to reach every one.

use std::rc::Rc;

use super::TaskState;
use crate::game::Context;

/// May hold some that have ended.
#[derive(Default)]
pub(in crate::game) struct TaskList(Vec<Rc<TaskState>>);

impl TaskList {
    pub fn push(&mut self, task: Rc<TaskState>) {
        self.0.push(task);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rc<TaskState>> {
        self.0.iter()
    }
}

impl Context {
    /// Cancels the tasks whose owners are gone, even paused ones, and forgets those that have ended.
    pub(in crate::game) fn sweep(&mut self) {
        self.read_notices();
        let screen = self.screen();
        let has_many_ended = screen.notices.ended.get() > screen.tasks.0.len() / 4;
        if !screen.notices.may_have_orphans.take() && !has_many_ended {
            return;
        }
        let mut tasks = std::mem::take(&mut self.screen_mut().tasks.0);
        tasks.retain(|task| self.check_owner(task));
        let screen = self.screen_mut();
        screen.tasks.0 = tasks;
        screen.notices.ended.set(0);
    }
}
