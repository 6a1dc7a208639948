//! Stepping back and forward through a script's lines.

use super::records::{JOURNAL, LINE, PLACE, Place};
use crate::Result;
use crate::game::{Context, Script};
use crate::history::CheckpointId;
use crate::ordered;

/// Rolling back. All of this needs a [resumable script](Self::add_script) that is half done.
impl Context {
    /// Goes back to the line before, as the action `step_back` does during a line. Returns whether it
    /// could. It is a [restore](Self::restore): to answer otherwise there starts a branch.
    pub fn step_back(&mut self) -> Result<bool> {
        let previous = self.reachable_lines().next();
        previous.map_or(Ok(false), |line| self.return_to_line(line))
    }

    /// Whether [`Self::step_back`] would do anything.
    pub fn can_step_back(&self) -> bool {
        // A button asks in every tick, so the line's record is decoded only when it is another.
        let start = || {
            let line = self.previous_line()?;
            let hash = self.history.hash_at(line, PLACE)?;
            let known = self.resumer.known_start.get().filter(|&(known, _)| known == hash);
            let known = known.or_else(|| Some((hash, self.place_at(line)?.shown?.start)));
            self.resumer.known_start.set(known);
            self.history.find(known?.1)
        };
        start().is_some()
    }

    /// Goes on to the line that the player stepped back from, with the same answer, as `step_forward`
    /// does. Returns whether there was one.
    pub fn step_forward(&mut self) -> Result<bool> {
        let Some(next) = self.next_line() else { return Ok(false) };
        self.resumer.ahead.pop_if(|&mut id| id == next);
        self.restore(next)
    }

    /// Whether [`Self::step_forward`] would do anything.
    pub fn can_step_forward(&self) -> bool {
        self.next_line().is_some()
    }

    /// Goes back to [a line of the backlog](crate::ui::BacklogEntry::checkpoint), unless the way
    /// there is barred. Returns whether it did.
    pub fn return_to_line(&mut self, line: CheckpointId) -> Result<bool> {
        let Some(distance) = self.reachable_lines().position(|id| id == line) else {
            return Ok(false);
        };
        let passed: Vec<_> = self
            .line_checkpoint()
            .into_iter()
            .chain(self.reachable_lines().take(distance))
            .collect();
        // Those on another branch than this one are of no more use.
        if self.resumer.ahead.last().is_some_and(|&last| Some(last) != self.next_line()) {
            self.resumer.ahead.clear();
        }
        self.resumer.ahead.extend(passed);
        self.restore(line)
    }

    /// Keeps the player from stepping back past this point.
    pub fn bar_rollback(&mut self) -> Result<()> {
        let place = self.history.get_or_default::<Place>(PLACE)?;
        place.way.is_barred = true;
        // This line's checkpoint has been made, and does not know.
        if let Some(shown) = &mut place.shown {
            shown.bars_next = true;
        }
        Ok(())
    }

    fn story_place(&self) -> Option<&Place> {
        self.history.get_any(PLACE).ok()?
    }

    fn place_at(&self, line: CheckpointId) -> Option<Place> {
        self.history.section_at(line, PLACE).ok()?
    }

    /// The checkpoint of the line that is shown.
    pub(crate) fn line_checkpoint(&self) -> Option<CheckpointId> {
        self.story_place()?.shown.as_ref()?;
        let history = &self.history;
        let mut lineage = std::iter::successors(history.current(), |it| history.find(it.parent()?));
        lineage.find(|it| it.label() == LINE).map(|it| it.id())
    }

    /// A line, and those before it, from the newest.
    pub(crate) fn lines_from(
        &self,
        line: Option<CheckpointId>,
    ) -> impl Iterator<Item = (CheckpointId, Place)> {
        let mut next = line;
        std::iter::from_fn(move || {
            let id = next.take()?;
            let place = self.place_at(id)?;
            // A damaged save could otherwise lead round in a circle.
            next = place.way.previous.filter(|&previous| previous < id);
            Some((id, place))
        })
    }

    /// The line before this one, unless the way there is barred.
    fn previous_line(&self) -> Option<CheckpointId> {
        let way = &self.story_place()?.way;
        way.previous.filter(|_| !way.is_barred && self.history.contains(JOURNAL))
    }

    /// The lines that the player may go back to, from the nearest.
    pub(crate) fn reachable_lines(&self) -> impl Iterator<Item = CheckpointId> {
        let first = self.previous_line();
        let mut is_barred = false;
        self.lines_from(first).map_while(move |(id, place)| {
            let has_start = self.history.find(place.shown?.start).is_some();
            let was_barred = std::mem::replace(&mut is_barred, place.way.is_barred);
            (has_start && !was_barred).then_some(id)
        })
    }

    /// The lines that have ever come straight after one, from the newest.
    fn lines_after(&self, line: Option<CheckpointId>) -> Vec<(CheckpointId, Place)> {
        let mut found = Vec::new();
        let mut waiting = Vec::from_iter(line);
        while let Some(parent) = waiting.pop().and_then(|id| self.history.find(id)) {
            for child in parent.children().iter().filter_map(|&id| self.history.find(id)) {
                if child.label() == LINE {
                    found.extend(self.place_at(child.id()).map(|place| (child.id(), place)));
                } else {
                    waiting.push(child.id());
                }
            }
        }
        found.retain(|(_, place)| place.way.previous == line && !place.way.is_barred);
        ordered::sort_by_key(&mut found, |&(id, _)| std::cmp::Reverse(id));
        found
    }

    fn next_line(&self) -> Option<CheckpointId> {
        let versions = [self.line_checkpoint(), self.story_place()?.shown.as_ref()?.original];
        let previous = |id: CheckpointId| self.place_at(id)?.way.previous;
        let follows =
            |&id: &CheckpointId| previous(id).is_some_and(|it| versions.contains(&Some(it)));
        let came_from = self.resumer.ahead.last().copied().filter(follows);
        came_from.or_else(|| {
            versions.into_iter().find_map(|line| Some(self.lines_after(line).first()?.0))
        })
    }

    /// If the same answer to this line has had a story call the game before, this restores what came of
    /// that, so that it is not called again. Returns whether it did.
    pub(super) fn follow_old_way(&mut self, answer: &str) -> Result<bool> {
        let mut ways = self.lines_after(self.line_checkpoint()).into_iter();
        let old = ways.find(|(_, Place { way, .. })| way.has_calls && way.answer == answer);
        old.map_or(Ok(false), |(line, _)| self.restore(line))
    }
}

impl Script {
    /// See [`Context::bar_rollback`].
    pub fn bar_rollback(&self) -> Result<()> {
        self.lagging_context().bar_rollback()
    }
}
