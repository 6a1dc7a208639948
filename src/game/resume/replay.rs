//! Runs a script again, up to the line that the history is at.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::records::{Call, ENTRY, Entry, JOURNAL, Journal, PLACE, Place, QUEUE, Shown};
use super::{Bearing, Resumed};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::game::screen::StackChange;
use crate::game::{Context, Restored};
use crate::history::{CheckpointId, History, Snapshot};

/// What the script finds at a line, a story or `remember`.
pub(super) enum Meeting {
    /// There is no replay.
    New,
    /// It is where the replay was going, which has now ended.
    Reached,
    /// It was passed last time, with this answer, and perhaps this state after it.
    Passed(String, Option<CheckpointId>),
    /// The journal knows nothing of it, so the replay cannot go on.
    Lost,
}

pub(super) struct Replay {
    /// The real history, while the context has a scratch one. Until then, it is the scratch one.
    other: History,
    is_swapped: bool,
    /// The last state that was taken up.
    base: Snapshot,
    /// Each with its digest and its checkpoint.
    answers: VecDeque<(u64, String, CheckpointId)>,
    detours: FxHashMap<u64, CheckpointId>,
    pub call: Call,
    goal: Shown,
    is_all_story: bool,
    /// What the script may not change, as it was before.
    was_hushed: bool,
    had_quit: bool,
    stack_changes: usize,
    errors: usize,
}

#[derive(Default)]
pub(super) struct Retry {
    /// What to tell the game, if not that all was exact.
    pub notice: Option<Resumed>,
    /// The goal's place among the lines after the last answer, in a script that has changed.
    index: Option<usize>,
    /// The script that must start again.
    restart: Option<Call>,
    /// A file was changed while the game runs, so a line at the same place is taken for the same one.
    is_reload: bool,
}

/// What is to be done for a script, once the screens below its own have been told of a restore.
pub(in crate::game) struct Resumption {
    pub screen: usize,
    call: Call,
    /// `None` if it starts anew.
    replay: Option<Replay>,
    follows: bool,
}

impl Context {
    /// Whether a [resumable script](Self::add_script) is being run again, up to its line. Sounds,
    /// toasts, bursts, transitions and writing to the saves then do nothing. Ask this before any
    /// other effect that must not be repeated.
    pub fn is_resuming(&self) -> bool {
        self.resumer.replay.is_some()
    }

    /// Clears away what scripts have left, and finds the one to resume.
    pub(in crate::game) fn plan_resume(
        &mut self,
        restored: &mut Restored,
    ) -> Result<Option<Resumption>> {
        if std::mem::take(&mut self.resumer.stops_again) {
            self.stop_tasks();
        }
        self.on_each_screen(|cx| {
            for id in std::mem::take(&mut cx.screen_mut().added_by_scripts) {
                if cx.remove(id) {
                    *restored = Restored::EVERYTHING;
                }
            }
        });
        self.go_back_to_a_line(restored)?;
        let restart = self.resumer.retry.restart.take();
        let follows = restart.is_none() || self.current_call() == restart.as_ref();
        if let Some(call) = restart.filter(|_| !follows) {
            self.history.get_or_default::<Vec<Call>>(QUEUE)?.insert(0, call);
        }

        let Some(call) = self.current_call().cloned() else { return Ok(None) };
        let mut owners = Vec::new();
        self.on_each_screen(|cx| {
            let has_it = cx.has_script(&call.name).filter(|_| !cx.is_closing());
            owners.extend(has_it.map(|has_it| (has_it, cx.current)));
        });
        // With no scripts at all this is a title, say, and the game's screen is yet to open.
        let Some(&(has_it, screen)) = owners.iter().max() else { return Ok(None) };
        let shown = self.history.get_any::<Place>(PLACE)?.and_then(|place| place.shown.clone());
        let is_pruned = shown.as_ref().is_some_and(|it| self.history.find(it.start).is_none());
        if !has_it || is_pruned || (shown.is_none() && self.history.contains(JOURNAL)) {
            log::warn!("the script `{}` cannot be resumed", call.name);
            self.drop_script()?;
            self.resumer.retry = Retry::default();
            return self.send(Resumed::Nowhere).map(|_| None);
        }
        *restored = Restored::EVERYTHING;
        let replay = shown.map(|goal| self.prepare_replay(goal)).transpose()?;
        self.resumer.resuming = Some(call.clone());
        Ok(Some(Resumption { screen, call, replay, follows }))
    }

    /// A state from between two lines is no place to resume at.
    fn go_back_to_a_line(&mut self, restored: &mut Restored) -> Result<()> {
        let Some(journal) = self.history.get_any::<Journal>(JOURNAL)? else { return Ok(()) };
        let place = self.history.get_any::<Place>(PLACE)?.cloned().unwrap_or_default();
        let (call, start) = (journal.call.clone(), *self.history.get(History::KEPT)?);
        if place.shown.is_some() || self.history.find(start).is_none() {
            return Ok(());
        }
        let line = place.way.previous.filter(|&id| id > start && self.history.find(id).is_some());
        self.history.jump(line.unwrap_or(start))?;
        self.resumer.retry.restart = line.is_none().then_some(call);
        *restored = Restored::EVERYTHING;
        Ok(())
    }

    fn is_closing(&self) -> bool {
        self.stack_changes.iter().any(|change| match *change {
            StackChange::Replace(id, _) | StackChange::Pop(id, _) => {
                self.index_of(id).is_some_and(|index| index <= self.current)
            }
            StackChange::Push(..) => false,
        })
    }

    fn prepare_replay(&mut self, goal: Shown) -> Result<Replay> {
        let known = self.resumer.start.take().filter(|it| it.is_of(&self.history, goal.start));
        let start = known.map_or_else(|| self.history.snapshot_at(goal.start), Ok)?;
        let base = self.resumer.start.insert(start).try_clone()?;
        let journal = self.history.get::<Journal>(JOURNAL)?;
        let (mut answers, mut detours) = (VecDeque::new(), FxHashMap::default());
        let mut next = journal.last;
        while let Some(id) = next {
            let Some(Entry { digest, answer, previous }) = self.history.section_at(id, ENTRY)?
            else {
                // It was pruned, which is no fault of the script's.
                self.resumer.played.clear();
                break;
            };
            match answer {
                Some(answer) => answers.push_front((digest, answer, id)),
                None => _ = detours.insert(digest, id),
            }
            next = previous.filter(|&previous| previous < id);
        }
        Ok(Replay {
            other: base.state.try_clone()?,
            is_swapped: false,
            base,
            call: journal.call.clone(),
            answers,
            detours,
            is_all_story: journal.is_all_story,
            goal,
            was_hushed: self.host.audio.is_hushed,
            had_quit: false,
            stack_changes: 0,
            errors: 0,
        })
    }

    /// Call this before the screen is told of the restore. It then sees the state that the script
    /// started with, unless that went straight into a story.
    pub(in crate::game) fn begin_resume(&mut self, resumption: &mut Resumption) {
        *self.overlay_color() = Color::TRANSPARENT;
        let Some(replay) = &mut resumption.replay else { return };
        self.host.audio.hold_music();
        if !replay.is_all_story {
            replay.swap(&mut self.history, true);
        }
    }

    /// Call this after that, and then let the screen's scripts run.
    pub(in crate::game) fn start_resumed(&mut self, resumption: Resumption) -> Result<()> {
        let Resumption { call, replay, follows, .. } = resumption;
        let name = call.name.clone();
        self.resumer.resuming = None;
        let Some(mut replay) = replay else { return self.launch(&name, None, follows).map(drop) };
        replay.swap(&mut self.history, true);
        replay.had_quit = self.has_quit;
        replay.stack_changes = self.stack_changes.len();
        replay.errors = self.screen().errors.len();
        self.resumer.replay = Some(replay);
        self.host.audio.is_hushed = true;
        self.saves.is_frozen = true;
        let task = self.launch(&name, Some(call), false)?;
        self.finish(&task);
        Ok(())
    }

    /// Call this last. A replay that is still going has not found its line.
    pub(in crate::game) fn end_resume(&mut self) -> Result<()> {
        if let Some(replay) = self.leave_replay() {
            self.resumer.root.iter().for_each(|root| root.cancel());
            self.screen_mut().errors.truncate(replay.errors);
            self.restored = None;
            self.try_otherwise(&replay)?;
        }
        if self.is_restoring() {
            return Ok(());
        }
        self.host.audio.release_music();
        let notice = std::mem::take(&mut self.resumer.retry).notice;
        let is_going = self.resumer.root.as_ref().is_some_and(|root| root.is_running());
        match notice.or(is_going.then_some(Resumed::Exactly)) {
            Some(notice) => self.send(notice).map(drop),
            None => Ok(()),
        }
    }

    fn try_otherwise(&mut self, replay: &Replay) -> Result<()> {
        let (goal, resumer) = (replay.goal.bearing, &mut self.resumer);
        if resumer.played.contains(&goal.chain) && goal.chain != 0 {
            let name = self.current_script().unwrap_or_default();
            let error = invalid!(
                "the script `{name}` went another way when it was run again; it may depend only on the \
                 history, `random` and its answers, so get anything else through `remember`"
            );
            self.screen_mut().errors.push(error);
            return Ok(());
        }
        let is_findable =
            replay.answers.is_empty() && !replay.goal.is_story && resumer.retry.index.is_none();
        let alike = resumer
            .progress
            .stretch
            .get(&goal.digest)
            .copied()
            .flatten()
            .filter(|_| goal.is_unique);
        let same_place =
            (resumer.retry.is_reload && goal.index < resumer.progress.count).then_some(goal.index);
        match alike.or(same_place).filter(|_| is_findable) {
            Some(index) => {
                resumer.retry.index = Some(index);
                resumer.retry.notice = Some(Resumed::SameLine);
                self.restore_in_place();
                Ok(())
            }
            None => self.restart_script(),
        }
    }

    /// Goes back to where the script started, and starts it anew.
    pub(crate) fn restart_script(&mut self) -> Result<()> {
        let (restart, notice) = (self.current_call().cloned(), Some(Resumed::SceneStart));
        self.resumer.retry = Retry { restart, notice, ..Retry::default() };
        let start: CheckpointId = *self.history.get(History::KEPT)?;
        self.restore(start).map(drop)
    }

    /// Puts the real history back, and undoes what the script should not have done.
    fn leave_replay(&mut self) -> Option<Replay> {
        let mut replay = self.resumer.replay.take()?;
        replay.swap(&mut self.history, false);
        self.host.audio.is_hushed = replay.was_hushed;
        self.saves.is_frozen = false;
        self.has_quit = replay.had_quit;
        self.stack_changes.truncate(replay.stack_changes);
        if let Some(root) = &self.resumer.root {
            root.state.each_in_family(|member| member.set_skipping(false));
            root.state.leads_skip.set(false);
        }
        Some(replay)
    }

    pub(super) fn meet_line(&mut self, line: Bearing, is_question: bool, is_stop: bool) -> Meeting {
        let Some(replay) = &mut self.resumer.replay else { return Meeting::New };
        let is_alike = match self.resumer.retry.index {
            Some(index) => line.index == index,
            None => line.chain == replay.goal.bearing.chain,
        };
        if is_alike && is_stop && replay.answers.is_empty() && !replay.goal.is_story {
            if line.chain == replay.goal.bearing.chain {
                self.resumer.played.insert(line.chain);
            }
            self.resumer.has_strayed =
                replay.other.hash_of_game().ok() != self.history.hash_of_game().ok();
            self.leave_replay();
            Meeting::Reached
        } else if is_question {
            replay.answer(line.digest)
        } else {
            Meeting::Passed("null".into(), replay.detours.get(&line.chain).copied())
        }
    }

    /// For a story, or for `remember`.
    pub(super) fn meet_entry(&mut self, digest: u64, is_story: bool) -> Meeting {
        let resumer = &mut self.resumer;
        let meeting = match &mut resumer.replay {
            None => Meeting::New,
            Some(Replay { answers, goal, .. })
                if is_story
                    && goal.is_story
                    && answers.is_empty()
                    && goal.bearing.digest == digest =>
            {
                Meeting::Reached
            }
            Some(replay) => replay.answer(digest),
        };
        match meeting {
            Meeting::Lost => return meeting,
            Meeting::Reached => _ = self.leave_replay(),
            _ => {}
        }
        self.resumer.progress.begin_stretch();
        meeting
    }

    /// Has a replay go on from the state that the script had at this point.
    pub(super) fn take_up_state(&mut self, id: CheckpointId) -> Result<()> {
        let Some(replay) = &mut self.resumer.replay else { return Ok(()) };
        if replay.other.find(id).is_some() {
            replay.base.move_to(&replay.other, id)?;
            self.history = replay.base.state.try_clone()?;
        }
        Ok(())
    }

    /// Says that the running script plays a file, and so should be resumed when that changes.
    #[cfg(any(feature = "story", feature = "events"))]
    pub(crate) fn note_script_source(&mut self, path: &std::path::Path) {
        let path = crate::assets::normalize(path);
        if !self.resumer.sources.contains(&path) {
            self.resumer.sources.push(path);
        }
    }

    #[cfg(feature = "tools")]
    pub(crate) fn note_changed_files(&mut self, paths: &[std::path::PathBuf]) {
        let resumer = &mut self.resumer;
        resumer.played.clear();
        let Some(root) = resumer.root.clone().filter(|root| root.is_running()) else { return };
        if resumer.sources.iter().any(|source| paths.contains(source)) {
            if self.rests_at_line(&root.state) {
                self.reload_script();
            } else {
                self.resumer.is_stale = true;
            }
        }
    }

    pub(super) fn reload_script(&mut self) {
        self.resumer.played.clear();
        self.resumer.retry.is_reload = true;
        self.restore_in_place();
    }
}

impl Replay {
    fn swap(&mut self, history: &mut History, to_scratch: bool) {
        if std::mem::replace(&mut self.is_swapped, to_scratch) != to_scratch {
            std::mem::swap(history, &mut self.other);
        }
    }

    fn answer(&mut self, digest: u64) -> Meeting {
        match self.answers.pop_front_if(|(known, ..)| *known == digest) {
            Some((_, answer, state)) => Meeting::Passed(answer, Some(state)),
            None => Meeting::Lost,
        }
    }
}
