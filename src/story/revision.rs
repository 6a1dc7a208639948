//! Finds the place of a saved story in a newer version of it.
//!
//! Its state has paths into knots that have changed, and so is of no use. But the history holds every line
//! before it. From the last whose knots are as they were, the new version is played in silence, with the
//! old choices and the old results of the game's functions, to see where that leads.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::play::{MARK, Mark};
use super::runtime::{self, Move, StoryStep, Words};
use super::source::Source;
use super::state::State;
use super::{Story, Value};
use crate::error::{Error, Result};
use crate::game::{Context, Resumed, StoryTurn};
use crate::history::CheckpointId;

/// How many lines may have been added between two questions.
const MAX_ADDED: usize = 1000;

type OldLine = (CheckpointId, Mark);
type NewLine = (State, StoryStep);
/// Each function that was called, with what it gave, until the new version has called it too.
type OldCalls = Rc<RefCell<VecDeque<(String, Option<Value>)>>>;

/// An old line, and the new one that takes its place.
struct Match {
    old: OldLine,
    new: NewLine,
    how: Resumed,
}

impl Story {
    /// Puts the history at the nearest line of this version, and restores it.
    pub(super) fn revise(&self, cx: &mut Context, source: &Source, knot: &str) -> Result<()> {
        let (anchor, old) = lines_since_anchor(cx, source)?;
        let Some(anchor) = anchor else { return cx.restart_script() };
        let sections = self.sections();
        let state = sections.read(&cx.history().snapshot_at(anchor)?.state, source)?;
        let Some(Match { old: (line, mark), new: (mut state, step), how }) =
            self.retrace(source, knot, state, &old)
        else {
            return cx.restart_script();
        };

        if how == Resumed::SceneStart {
            cx.history_mut().jump(line)?;
        }
        // What the player had is the truth, and the game may have set some of it.
        state.variables.extend(sections.variables(cx.history())?);
        sections.write(cx.history_mut(), &state, source)?;
        let said = self.line(cx, &step.line).said();
        cx.history_mut().insert(MARK, Mark { step, ..mark });
        StoryTurn::revise(cx, said, how)
    }

    /// The last of the old lines if it can be found, or else the last that began a knot.
    fn retrace(
        &self,
        source: &Source,
        knot: &str,
        mut state: State,
        old: &[OldLine],
    ) -> Option<Match> {
        let calls: VecDeque<_> = old.iter().flat_map(|(_, mark)| mark.step.calls.clone()).collect();
        let calls = Rc::new(RefCell::new(calls));
        let (_, first) = old.first()?;
        let mut how = if first.number == 0 {
            Move::Start(knot)
        } else {
            first.choice.map_or(Move::Next, Move::Choose)
        };
        let mut stretches =
            old.split_inclusive(|(_, mark)| !mark.step.choices.is_empty()).peekable();
        let (mut best, mut last_knot) = (None, None);

        while let Some(stretch) = stretches.next() {
            let new = self.run_to_question(source, &state, how, &calls, stretch.len() + MAX_ADDED);
            let old_starts = knot_starts(stretch, last_knot, |(_, mark)| &mark.step);
            let pairs = old_starts.zip(knot_starts(&new, last_knot, |(_, step)| step));
            // The very first lines follow the same one, whatever their knots are called.
            let is_first = |old: &OldLine| std::ptr::eq(&old.1, first);
            let alike =
                pairs.take_while(|(old, (_, step))| old.1.step.knot == step.knot || is_first(old));
            let matched = |(old, new): (&OldLine, &NewLine), how| Match {
                old: old.clone(),
                new: new.clone(),
                how,
            };
            best = alike.last().map(|pair| matched(pair, Resumed::SceneStart)).or(best);

            let last = stretch.last()?;
            let Some([(_, next), ..]) = stretches.peek() else {
                let found = same_line(source, stretch, &new);
                return found.map(|new| matched((last, new), Resumed::SameLine)).or(best);
            };
            let Some((new_state, question)) = new.last() else { break };
            let choice = next
                .choice
                .and_then(|index| same_choice(&last.1.step.choices, index, &question.choices));
            let Some(choice) = choice else { break };
            state = new_state.clone();
            how = Move::Choose(choice);
            last_knot = Some(last.1.step.knot.as_str());
        }
        best
    }

    /// It stops early at the end, at a mistake, or at a call that was not made last time.
    fn run_to_question(
        &self,
        source: &Source,
        state: &State,
        mut how: Move,
        calls: &OldCalls,
        limit: usize,
    ) -> Vec<NewLine> {
        let mut lines: Vec<NewLine> = Vec::new();
        while lines.len() < limit && lines.last().is_none_or(|(_, step)| step.choices.is_empty()) {
            let calls = calls.clone();
            let host = move |name: &str, _: &[Value]| {
                let mut calls = calls.borrow_mut();
                let index = calls.iter().position(|(called, _)| called == name);
                Ok(index.and_then(|index| calls.remove(index)).ok_or(Error::Cancelled)?.1)
            };
            let state = lines.last().map_or(state, |(state, _)| state);
            match runtime::advance(source, self.bound(), Box::new(host), state, how) {
                Ok(line) if !line.1.is_end() => lines.push(line),
                _ => break,
            }
            how = Move::Next;
        }
        lines
    }
}

/// The newest checkpoint whose state fits the story, unless it was pruned, and the lines after it.
fn lines_since_anchor(
    cx: &Context,
    source: &Source,
) -> Result<(Option<CheckpointId>, Vec<OldLine>)> {
    let mut old: Vec<OldLine> = Vec::new();
    let mut anchor = None;
    for (id, _) in cx.lines_from(cx.line_checkpoint()) {
        let Some(mark) = cx.history().section_at::<Mark>(id, MARK)? else { break };
        if source.has(&mark.step.versions) {
            anchor = Some(id);
            break;
        }
        let began = (mark.number == 0).then_some(mark.began);
        old.push((id, mark));
        if let Some(began) = began {
            anchor = began.filter(|&id| cx.history().find(id).is_some());
            break;
        }
    }
    old.reverse();
    Ok((anchor, old))
}

/// The lines that are in another knot than the one before them.
fn knot_starts<'a, T>(
    lines: &'a [T],
    mut before: Option<&'a str>,
    step_of: fn(&T) -> &StoryStep,
) -> impl Iterator<Item = &'a T> {
    lines
        .iter()
        .filter(move |line| before.replace(&step_of(line).knot) != Some(&step_of(line).knot))
}

/// The one new line that is certainly the last of the old ones.
fn same_line<'a>(source: &Source, old: &[OldLine], new: &'a [NewLine]) -> Option<&'a NewLine> {
    let ((_, Mark { step: goal, .. }), earlier) = old.split_last()?;
    let is_alike = |a: &StoryStep, b: &StoryStep| a.line.identity() == b.line.identity();
    let is_same_start = new.len() > earlier.len()
        && earlier.iter().zip(new).all(|((_, old), (_, new))| is_alike(&old.step, new));
    let in_its_place = new.get(earlier.len()).filter(|_| is_same_start);
    let mut alike = new.iter().filter(|(_, step)| is_alike(goal, step));
    let was_unique = !earlier.iter().any(|(_, mark)| is_alike(goal, &mark.step));
    // If only words have changed, no line has been added or taken away.
    let is_same_shape =
        goal.versions.iter().all(|(knot, was)| source.version_of(knot).shape == was.shape);
    match (alike.next(), alike.next()) {
        (Some(only), None) if was_unique => Some(only),
        _ => {
            in_its_place.filter(|(_, step)| is_same_shape || (is_alike(goal, step) && !was_unique))
        }
    }
}

/// The new choice that is the old one at `index`: by its text, or as the only one that was reworded.
fn same_choice(old: &[Words], index: usize, new: &[Words]) -> Option<usize> {
    let chosen = old.get(index)?.identity();
    let alike: Vec<_> = (0..new.len()).filter(|&it| new[it].identity() == chosen).collect();
    let are_others_same = old.len() == new.len()
        && (0..old.len()).all(|it| it == index || old[it].identity() == new[it].identity());
    match alike[..] {
        [only] => Some(only),
        _ => are_others_same.then_some(index),
    }
}
