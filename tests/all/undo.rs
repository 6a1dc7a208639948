use std::any::Any;

use proscenium::history::{Action, UndoStack};
use proscenium::prelude::*;

use crate::support::assert_error;

type List = Vec<i32>;

/// Keeps what it removed.
struct Remove(usize, Option<i32>);

impl Action<List> for Remove {
    fn apply(&mut self, list: &mut List) -> Result<()> {
        list.get(self.0).ok_or_else(|| Error::other("nothing there"))?;
        self.1 = Some(list.remove(self.0));
        Ok(())
    }

    fn undo(&mut self, list: &mut List) -> Result<()> {
        list.insert(self.0, self.1.take().unwrap());
        Ok(())
    }

    fn name(&self) -> &str {
        "Remove"
    }
}

/// Adds to the first item, and counts its undos in the second.
struct Nudge(i32);

impl Action<List> for Nudge {
    fn apply(&mut self, list: &mut List) -> Result<()> {
        list[0] += self.0;
        Ok(())
    }

    fn undo(&mut self, list: &mut List) -> Result<()> {
        (list[0], list[1]) = (list[0] - self.0, list[1] + 1);
        Ok(())
    }

    fn absorb(&mut self, next: &mut dyn Any) -> bool {
        next.downcast_ref::<Self>().inspect(|next| self.0 += next.0).is_some()
    }
}

#[test]
fn steps_undo_and_redo_by_name_and_a_new_one_ends_the_redos() -> Result<()> {
    let (mut list, mut stack) = (vec![1, 2, 3, 4], UndoStack::new());
    stack.apply(&mut list, Remove(0, None))?;
    stack.group("Two", &mut list, |stack, list| {
        stack.apply(list, Remove(0, None))?;
        stack.group("Inner", list, |stack, list| stack.apply(list, Remove(1, None)))
    })?;
    assert_eq!((list.as_slice(), stack.undo_name()), ([3].as_slice(), Some("Two")));
    assert!(stack.undo(&mut list)? && stack.undo(&mut list)? && !stack.undo(&mut list)?);
    assert_eq!((list.as_slice(), stack.redo_name()), ([1, 2, 3, 4].as_slice(), Some("Remove")));
    assert!(stack.redo(&mut list)?);
    stack.apply(&mut list, Remove(2, None))?;
    assert!(!stack.redo(&mut list)?);
    assert_eq!(list, [2, 3]);
    Ok(())
}

#[test]
fn a_drag_is_one_action_and_the_next_drag_another() -> Result<()> {
    let (mut list, mut stack) = (vec![0, 0], UndoStack::new());
    for _ in 0..2 {
        stack.begin("Drag");
        (0..100).try_for_each(|_| stack.apply(&mut list, Nudge(1)))?;
        stack.end();
    }
    stack.undo(&mut list)?;
    assert_eq!(list, [100, 1]);
    Ok(())
}

#[test]
fn a_group_that_fails_halfway_leaves_no_trace() -> Result<()> {
    let (mut list, mut stack) = (vec![1, 2, 3], UndoStack::new());
    stack.apply(&mut list, Remove(2, None))?;
    stack.undo(&mut list)?;
    let outcome = stack.group("Too much", &mut list, |stack, list| {
        (0..4).try_for_each(|_| stack.apply(list, Remove(0, None)))
    });
    assert_error(outcome, &["nothing there"]);
    assert_eq!(list, [1, 2, 3]);
    assert_eq!((stack.undo_name(), stack.redo_name()), (None, Some("Remove")));
    assert!(!stack.is_changed());
    Ok(())
}

#[test]
fn the_saved_mark_follows_undo_and_survives_a_bounded_depth() -> Result<()> {
    let (mut list, mut stack) = ((0..9).collect(), UndoStack::new());
    stack.set_depth(2);
    stack.apply(&mut list, Remove(0, None))?;
    stack.mark_saved();
    (0..2).try_for_each(|_| stack.apply(&mut list, Remove(0, None)))?;
    assert!(stack.is_changed());
    while stack.undo(&mut list)? {}
    assert!(list[0] == 1 && !stack.is_changed());

    (0..3).try_for_each(|_| stack.apply(&mut list, Remove(0, None)))?;
    while stack.undo(&mut list)? {}
    assert!(list[0] == 2 && stack.is_changed());
    Ok(())
}
