//! Where a resumable script waits for what it cannot work out again: a line, a story, or `remember`.

use std::future::pending;
use std::rc::Rc;

use super::Bearing;
use super::records::{
    ENTRY, Entry, JOURNAL, Journal, LINE, PLACE, Place, Said, Shown, Way, digest_of,
};
use super::replay::Meeting;
use crate::error::{Error, Result};
use crate::game::{Context, Script};
use crate::history::{CheckpointId, History, Section};
use crate::time::Duration;

/// How long a replayed line counts as having been shown, for what was left running to go on in.
const LINE_TIME: Duration = Duration::from_secs(2);
/// The backlog holds no more.
const MAX_SAID: usize = 200;

/// A line or a question, as dialog describes it.
pub(crate) struct Speech {
    pub said: Said,
    /// Of all that it shows.
    pub digest: u64,
    pub is_question: bool,
    pub is_story: bool,
}

/// One line's passage through the journal. In an ordinary script, it does nothing.
pub(crate) struct Turn {
    speech: Speech,
    /// While this lives, a resumable script has a line open.
    speaking: Option<Rc<()>>,
    /// `None` unless it is in the journal.
    bearing: Option<Bearing>,
    /// The script waits for it, so the game can be saved here.
    is_stop: bool,
    /// It is the line that the history is at already.
    pub is_resumed: bool,
}

fn to_json(value: &impl Section) -> Result<String> {
    serde_json::to_string(value).map_err(Error::other)
}

impl Turn {
    /// Call this as the line's own script begins.
    pub fn new(cx: &Script, speech: Speech) -> Self {
        let mut turn =
            Self { speech, speaking: None, bearing: None, is_stop: false, is_resumed: false };
        let resumer = &mut cx.lagging_context().resumer;
        let Some(root) = resumer.root.as_ref().filter(|_| cx.state.is_resumable.get()) else {
            return turn;
        };
        let is_awaited = cx.state.awaiters().iter().any(|task| Rc::ptr_eq(task, &root.state));
        let speaking = resumer.speaking.upgrade().unwrap_or_default();
        resumer.speaking = Rc::downgrade(&speaking);
        turn.speaking = Some(speaking);
        if resumer.remembering.strong_count() > 0 {
            return turn;
        }
        match resumer.story.upgrade() {
            Some(digest) if turn.speech.is_story && is_awaited => {
                let chain = resumer.progress.chain;
                turn.bearing = Some(Bearing { digest: *digest, chain, ..Bearing::default() });
                turn.is_stop = true;
                turn.is_resumed = std::mem::take(&mut resumer.is_back_in_story);
            }
            None if is_awaited || turn.speech.is_question => {
                turn.bearing = Some(resumer.progress.note(turn.speech.digest));
                turn.is_stop = is_awaited;
            }
            _ => {}
        }
        turn
    }

    /// In a replay that has yet to come to its line, this gives the answer of last time.
    pub async fn pass<T: Section>(
        &mut self,
        cx: &Script,
        on_passing: impl FnOnce(&mut Context) -> Result<()>,
    ) -> Result<Option<T>> {
        let Speech { is_question, is_story, .. } = self.speech;
        let meeting = match self.bearing {
            _ if self.speaking.is_none() || is_story => return Ok(None),
            Some(bearing) => cx.context().meet_line(bearing, is_question, self.is_stop),
            None if cx.context().is_resuming() => Meeting::Passed("null".into(), None),
            None => Meeting::New,
        };
        if is_question && self.bearing.is_some() && !matches!(meeting, Meeting::Lost) {
            cx.context().resumer.progress.begin_stretch();
        }
        self.is_resumed = matches!(meeting, Meeting::Reached);
        if let Meeting::Passed(..) = meeting {
            on_passing(&mut cx.context())?;
            if self.is_stop {
                cx.wait(LINE_TIME).await?;
            }
        }
        cx.go_by(meeting).await
    }

    /// Call this as it is shown. Returns its checkpoint, if the game can be saved here.
    pub fn show(&self, cx: &Script) -> Result<Option<CheckpointId>> {
        let task = cx.task();
        let cx = &mut *cx.context();
        let said = self.speech.said.clone();
        let Some(bearing) = self.bearing.filter(|_| self.is_stop) else {
            return self.note_aside(cx, said).map(|()| None);
        };
        cx.resumer.line = Some(task);
        let place = cx.history.get_any::<Place>(PLACE)?;
        let stored = place.and_then(|place| place.shown.as_ref()).filter(|_| self.is_resumed);
        // A script that has changed may have come to its line by other ones.
        if stored.is_none_or(|stored| stored.bearing.chain != bearing.chain) {
            let original = stored.and_then(|stored| stored.original.or(cx.line_checkpoint()));
            let (start, is_story) = (*cx.history.get(History::KEPT)?, self.speech.is_story);
            let shown = Shown { said, start, bearing, is_story, bars_next: false, original };
            cx.history.get_or_default::<Place>(PLACE)?.shown = Some(shown);
            cx.history.checkpoint_once(LINE)?;
            cx.resumer.played.insert(bearing.chain);
        }
        if std::mem::take(&mut cx.resumer.is_stale) {
            cx.reload_script();
        }
        Ok(cx.line_checkpoint())
    }

    /// Call this once it has been answered, with what the backlog shows for that.
    pub fn end(self, cx: &Script, answer: &impl Section, said: Option<Said>) -> Result<()> {
        if self.speaking.is_none() {
            return Ok(());
        }
        let cx = &mut *cx.context();
        let value = to_json(answer)?;
        let mut is_detour = false;
        if self.is_stop {
            cx.resumer.line = None;
            let line = cx.line_checkpoint();
            let is_as_shown =
                cx.history.current().map(|it| it.id()) == line && !cx.history.is_edited()?;
            if is_as_shown && cx.follow_old_way(&value)? {
                return Err(Error::Cancelled);
            }
            is_detour = std::mem::take(&mut cx.resumer.has_strayed) || !is_as_shown;
            let place = cx.history.get_or_default::<Place>(PLACE)?;
            let is_barred = place.shown.take().is_some_and(|shown| shown.bars_next);
            place.way = Way { previous: line, is_barred, answer: value.clone(), ..Way::default() };
        }
        said.map_or(Ok(()), |said| self.note_aside(cx, said))?;

        let Some(Bearing { digest, chain, .. }) = self.bearing.filter(|_| !self.speech.is_story)
        else {
            return Ok(());
        };
        if self.speech.is_question {
            cx.add_entry(digest, Some(value))?;
        } else if is_detour {
            cx.add_entry(chain, None)?;
        }
        Ok(())
    }

    /// Whether a resumable script speaks it.
    pub fn is_of_script(&self) -> bool {
        self.speaking.is_some()
    }

    fn note_aside(&self, cx: &mut Context, said: Said) -> Result<()> {
        if self.speaking.is_some() {
            let all = &mut cx.history.get_or_default::<Place>(PLACE)?.way.said;
            all.push(said);
            all.drain(..all.len().saturating_sub(MAX_SAID));
        }
        Ok(())
    }
}

impl Context {
    fn add_entry(&mut self, digest: u64, answer: Option<String>) -> Result<()> {
        let previous = self.history.get::<Journal>(JOURNAL)?.last;
        self.history.insert(ENTRY, Entry { digest, answer, previous });
        let id = self.history.checkpoint_once(History::KEPT_LABEL)?;
        let journal = self.history.get_mut::<Journal>(JOURNAL)?;
        journal.last = Some(id);
        journal.is_all_story = false;
        Ok(())
    }

    /// Call this as a story begins.
    #[cfg(feature = "story")]
    fn note_if_all_story(&mut self) -> Result<()> {
        if self.resumer.progress.chain == 0 && self.history.get::<Journal>(JOURNAL)?.last.is_none()
        {
            let start = self.history.snapshot_at(*self.history.get(History::KEPT)?)?;
            let is_unchanged = start.state.hash_of_game()? == self.history.hash_of_game()?;
            self.history.get_mut::<Journal>(JOURNAL)?.is_all_story = is_unchanged;
        }
        Ok(())
    }
}

impl Script {
    /// In a [resumable script](Context::add_script), runs code once and keeps its result, which a
    /// replay then gets at once. It is for all else that the script depends on: a menu, a battle on
    /// a screen of its own, the time or a setting.
    ///
    /// What the code does to the history is kept too. The game cannot be saved in the middle of it.
    pub async fn remember<T: Section>(
        &self,
        run: impl AsyncFnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        if !self.keeps_journal() {
            return run(self).await;
        }
        let digest = digest_of(&"remember");
        let meeting = self.context().meet_entry(digest, false);
        if let Some(value) = self.go_by(meeting).await? {
            return Ok(value);
        }
        let scope = Rc::new(());
        self.context().resumer.remembering = Rc::downgrade(&scope);
        let value = run(self).await?;
        self.note_entry(digest, to_json(&value)?)?;
        Ok(value)
    }

    fn keeps_journal(&self) -> bool {
        let resumer = &self.lagging_context().resumer;
        let is_within = resumer.remembering.strong_count() + resumer.story.strong_count() > 0;
        let is_root = |root: &crate::game::Task| {
            self.state.awaiters().iter().any(|it| Rc::ptr_eq(it, &root.state))
        };
        !is_within && resumer.root.as_ref().is_some_and(|root| root.is_running() && is_root(root))
    }

    fn note_entry(&self, digest: u64, value: String) -> Result<()> {
        if !self.state.is_running() {
            return Err(Error::Cancelled);
        }
        self.context().add_entry(digest, Some(value))
    }

    /// The answer from the journal, if that is what a replay has met.
    async fn go_by<T: Section>(&self, meeting: Meeting) -> Result<Option<T>> {
        match meeting {
            Meeting::New | Meeting::Reached => Ok(None),
            Meeting::Lost => pending().await,
            Meeting::Passed(value, state) => {
                state.map_or(Ok(()), |state| self.context().take_up_state(state))?;
                serde_json::from_str(&value).map(Some).map_err(Error::other)
            }
        }
    }
}

/// A whole story's passage through the journal.
#[cfg(feature = "story")]
pub(crate) struct StoryTurn {
    /// While this lives, a resumable script is in the story with this digest.
    scope: Option<Rc<u64>>,
    /// The history is at one of its lines already.
    pub is_resumed: bool,
}

#[cfg(feature = "story")]
impl StoryTurn {
    /// `None` if a replay has passed it by.
    pub async fn begin(cx: &Script, digest: u64) -> Result<Option<Self>> {
        if !cx.keeps_journal() {
            return Ok(Some(Self { scope: None, is_resumed: false }));
        }
        let meeting = cx.context().meet_entry(digest, true);
        let is_resumed = matches!(meeting, Meeting::Reached);
        if cx.go_by::<()>(meeting).await?.is_some() {
            return Ok(None);
        }
        if !is_resumed {
            cx.context().note_if_all_story()?;
        }
        let scope = Rc::new(digest);
        let resumer = &mut cx.context().resumer;
        resumer.story = Rc::downgrade(&scope);
        resumer.is_back_in_story = is_resumed;
        Ok(Some(Self { scope: Some(scope), is_resumed }))
    }

    pub fn is_of_script(&self) -> bool {
        self.scope.is_some()
    }

    /// Notes that the story has called the game since the last line.
    pub fn note_calls(&self, cx: &mut Context) -> Result<()> {
        if self.is_of_script() {
            cx.history.get_or_default::<Place>(PLACE)?.way.has_calls = true;
        }
        Ok(())
    }

    /// Has the history be at another version of the line that it is at, and resumes there.
    pub fn revise(cx: &mut Context, said: Said, how: super::Resumed) -> Result<()> {
        let line = cx.line_checkpoint();
        if let Some(shown) = &mut cx.history.get_mut::<Place>(PLACE)?.shown {
            shown.said = said;
            shown.original = shown.original.or(line);
        }
        cx.history.checkpoint_once(LINE)?;
        cx.resumer.retry.notice = Some(how);
        cx.restore_in_place();
        Ok(())
    }

    pub fn end(self, cx: &Script) -> Result<()> {
        self.scope.map_or(Ok(()), |digest| cx.note_entry(*digest, "null".into()))
    }
}
