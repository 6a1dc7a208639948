//! Undo by actions that know how to reverse themselves.

use std::any::Any;
use std::collections::VecDeque;

use crate::Result;

/// A change to a `T` that can be taken back. It may keep whatever it removes.
///
/// A method that fails must leave the target as it found it.
#[allow(unused_variables)]
pub trait Action<T>: Any {
    /// Makes the change, for the first time or again.
    fn apply(&mut self, target: &mut T) -> Result<()>;

    /// Takes the change back.
    fn undo(&mut self, target: &mut T) -> Result<()>;

    /// What a menu calls it, unless its group has a name.
    fn name(&self) -> &str {
        ""
    }

    /// Takes over the next action of its group, which has been applied, and returns whether it
    /// did. A drag of a thousand moves can so be kept as one.
    fn absorb(&mut self, next: &mut dyn Any) -> bool {
        false
    }
}

/// What one undo takes back.
struct UndoStep<T> {
    name: String,
    actions: Vec<Box<dyn Action<T>>>,
    /// Names the state that it leads to.
    serial: u64,
}

/// The actions done to a `T`, and those undone.
///
/// ```
/// # use proscenium::{history::*, Result};
/// struct Push(char);
///
/// impl Action<String> for Push {
///     fn apply(&mut self, text: &mut String) -> Result<()> {
///         Ok(text.push(self.0))
///     }
///
///     fn undo(&mut self, text: &mut String) -> Result<()> {
///         Ok(_ = text.pop())
///     }
/// }
///
/// let (mut text, mut stack) = (String::new(), UndoStack::new());
/// stack.begin("Greet");
/// stack.apply(&mut text, Push('h'))?;
/// stack.apply(&mut text, Push('i'))?;
/// stack.end();
/// stack.undo(&mut text)?;
/// assert_eq!((text.as_str(), stack.redo_name()), ("", Some("Greet")));
/// # Result::<()>::Ok(())
/// ```
pub struct UndoStack<T> {
    done: VecDeque<UndoStep<T>>,
    undone: Vec<UndoStep<T>>,
    open: Option<UndoStep<T>>,
    nesting: u32,
    depth: usize,
    serials: u64,
    /// The state with everything undone.
    bottom: u64,
    saved: u64,
}

impl<T: 'static> Default for UndoStack<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: 'static> UndoStack<T> {
    /// An empty stack of unlimited depth, whose target counts as saved.
    pub fn new() -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            open: None,
            nesting: 0,
            depth: usize::MAX,
            serials: 0,
            bottom: 0,
            saved: 0,
        }
    }

    /// Keeps only this many steps to undo, forgetting the oldest.
    pub fn set_depth(&mut self, depth: usize) {
        self.depth = depth;
        for step in self.done.drain(..self.done.len().saturating_sub(depth)) {
            self.bottom = step.serial;
        }
    }

    /// Applies an action, as a step of its own or as part of the open group.
    /// If it fails, the group is rolled back and closed.
    pub fn apply(&mut self, target: &mut T, mut action: impl Action<T>) -> Result<()> {
        if let Err(error) = action.apply(target) {
            return self.cancel(target).and(Err(error));
        }
        self.begin(action.name());
        if let Some(UndoStep { actions, .. }) = &mut self.open
            && !actions.last_mut().is_some_and(|last| last.absorb(&mut action))
        {
            actions.push(Box::new(action));
        }
        self.end();
        Ok(())
    }

    /// Opens a group: what is applied until [`Self::end`] is one step. It may stay open over many
    /// ticks, as during a drag. A group within a group is part of the outer one.
    pub fn begin(&mut self, name: &str) {
        self.nesting += 1;
        if self.open.is_none() {
            self.serials += 1;
            self.open =
                Some(UndoStep { name: name.into(), actions: Vec::new(), serial: self.serials });
        }
    }

    /// Closes the innermost group. An empty one leaves no step.
    pub fn end(&mut self) {
        self.nesting = self.nesting.saturating_sub(1);
        if self.nesting == 0 {
            self.close();
        }
    }

    /// Takes back all that the open group has done, and closes it.
    pub fn cancel(&mut self, target: &mut T) -> Result<()> {
        self.open.iter_mut().try_for_each(|step| step.undo(target))?;
        self.open = None;
        self.nesting = 0;
        Ok(())
    }

    /// Runs code as one group, which is rolled back if the code fails.
    pub fn group(
        &mut self,
        name: &str,
        target: &mut T,
        run: impl FnOnce(&mut Self, &mut T) -> Result<()>,
    ) -> Result<()> {
        self.begin(name);
        match run(self, target) {
            Ok(()) => self.end(),
            Err(error) => self.cancel(target).and(Err(error))?,
        }
        Ok(())
    }

    /// Takes back the last step, closing any group first. Returns whether there was one.
    pub fn undo(&mut self, target: &mut T) -> Result<bool> {
        self.close();
        let Some(step) = self.done.back_mut() else { return Ok(false) };
        step.undo(target)?;
        self.undone.extend(self.done.pop_back());
        Ok(true)
    }

    /// Applies the last step undone. Returns whether there was one.
    pub fn redo(&mut self, target: &mut T) -> Result<bool> {
        self.close();
        let Some(step) = self.undone.last_mut() else { return Ok(false) };
        step.redo(target)?;
        self.done.extend(self.undone.pop());
        self.set_depth(self.depth);
        Ok(true)
    }

    /// The name of the step that [`Self::undo`] would take back, if there is one.
    pub fn undo_name(&self) -> Option<&str> {
        self.newest().map(|step| step.name.as_str())
    }

    /// The name of the step that [`Self::redo`] would apply, if there is one.
    pub fn redo_name(&self) -> Option<&str> {
        self.undone.last().map(|step| step.name.as_str())
    }

    /// Notes that the target has been saved as it is now, closing any group.
    pub fn mark_saved(&mut self) {
        self.close();
        self.saved = self.serial();
    }

    /// Whether the target differs from when it was saved. Undoing back to there counts as no change.
    pub fn is_changed(&self) -> bool {
        self.saved != self.serial()
    }

    fn newest(&self) -> Option<&UndoStep<T>> {
        self.open.as_ref().filter(|step| !step.actions.is_empty()).or(self.done.back())
    }

    fn serial(&self) -> u64 {
        self.newest().map_or(self.bottom, |step| step.serial)
    }

    fn close(&mut self) {
        self.nesting = 0;
        if let Some(step) = self.open.take().filter(|step| !step.actions.is_empty()) {
            self.undone.clear();
            self.done.push_back(step);
            self.set_depth(self.depth);
        }
    }
}

/// A step happens whole or not at all.
impl<T: 'static> UndoStep<T> {
    fn undo(&mut self, target: &mut T) -> Result<()> {
        for index in (0..self.actions.len()).rev() {
            if let Err(error) = self.actions[index].undo(target) {
                let mut undone = self.actions[index + 1..].iter_mut();
                return undone.try_for_each(|action| action.apply(target)).and(Err(error));
            }
        }
        Ok(())
    }

    fn redo(&mut self, target: &mut T) -> Result<()> {
        for index in 0..self.actions.len() {
            if let Err(error) = self.actions[index].apply(target) {
                let mut applied = self.actions[..index].iter_mut().rev();
                return applied.try_for_each(|action| action.undo(target)).and(Err(error));
            }
        }
        Ok(())
    }
}
