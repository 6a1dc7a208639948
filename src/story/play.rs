//! Plays a story through dialog.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::runtime::{self, Move, StoryStep};
use super::source::Source;
use super::state::Variables;
use super::value::as_plain;
use super::{Story, StoryEvent, Value};
use crate::error::{Error, Result};
use crate::game::{Script, StoryTurn, digest_of};
use crate::history::CheckpointId;
use crate::probe::{self, Words};

/// The section with the [`Mark`] of the story that a resumable script is in.
pub(super) const MARK: &str = "proscenium/story/mark";

/// One line, with all that it takes to come to it again in another version of the story.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Mark {
    /// The state before the story began, and how many lines lie between.
    pub began: Option<CheckpointId>,
    pub number: u64,
    /// The answer to the line before.
    pub choice: Option<usize>,
    pub step: StoryStep,
}

/// Stories. This needs the feature `story`.
impl Script {
    /// Plays a story from its start to an `END` or a `DONE`, through [`say`](Self::say) and
    /// [`ask`](Self::ask). Its variables and visit counts are as it last left them.
    ///
    /// # Errors
    /// One that names the file and the knot: for a loose end, an unbound function or an endless loop.
    pub async fn play_story(&self, story: &Story) -> Result<()> {
        self.play_knot(story, "").await
    }

    /// As [`Self::play_story`], from a knot such as `inn`, or a stitch such as `inn.cellar`.
    pub async fn play_knot(&self, story: &Story, knot: &str) -> Result<()> {
        let digest = digest_of(&(story.path.to_string_lossy().replace('\\', "/"), knot));
        let Some(turn) = StoryTurn::begin(self, digest).await? else { return Ok(()) };
        let source = story.source(&self.context())?;
        self.context().note_script_source(&story.path);
        probe::note(|| {
            let source = source.clone();
            let list = Box::new(move || super::texts::texts_of(&source.json));
            Words::Used { file: story.path.display().to_string(), list }
        });
        let play = Play { cx: self, story, source: &source, turn };

        let mut mark = if play.turn.is_resumed {
            let mark = self.context().history().get::<Mark>(MARK)?.clone();
            if !source.has(&mark.step.versions) {
                story.revise(&mut self.context(), &source, knot)?;
                return Err(Error::Cancelled);
            }
            mark
        } else {
            play.begin(knot).await?
        };
        loop {
            let choice = play.show(&mark.step).await?;
            if mark.step.is_end() {
                return play.turn.end(self);
            }
            let how = choice.map_or(Move::Next, Move::Choose);
            mark = play.advance(how, Mark { number: mark.number + 1, choice, ..mark }).await?;
        }
    }
}

struct Play<'a> {
    cx: &'a Script,
    story: &'a Story,
    source: &'a Source,
    turn: StoryTurn,
}

impl Play<'_> {
    async fn begin(&self, knot: &str) -> Result<Mark> {
        self.story.sections().begin(self.cx.context().history_mut());
        let began =
            self.turn.is_of_script().then(|| self.cx.context().history_mut().checkpoint_once(""));
        let mark =
            Mark { began: began.transpose()?, number: 0, choice: None, step: StoryStep::default() };
        self.advance(Move::Start(knot), mark).await
    }

    /// Goes to the next line, and tells the game what has happened on the way.
    async fn advance(&self, how: Move<'_>, mark: Mark) -> Result<Mark> {
        let Self { cx, story, source, turn } = self;
        let sections = story.sections();
        let before = sections.read(cx.context().history(), source)?;
        let (functions, caller) = (story.functions.clone(), cx.share());
        let host = move |name: &str, arguments: &[Value]| {
            functions.get(name).ok_or(Error::Cancelled)?(&mut caller.context(), arguments)
        };
        let advanced = runtime::advance(source, story.bound(), Box::new(host), &before, how);
        if !cx.task().is_running() {
            // A function has restored another state.
            return Err(Error::Cancelled);
        }
        let (mut state, step) = advanced.map_err(|error| Error::file(&*story.path, error))?;
        let changes = changes(source, &before.variables, &state.variables);

        // A function may have set variables meanwhile.
        let mut set = sections.variables(cx.context().history())?;
        set.retain(|name, value| before.variables.get(name) != Some(value));
        state.variables.extend(set);
        sections.write(cx.context().history_mut(), &state, source)?;
        if !step.calls.is_empty() {
            turn.note_calls(&mut cx.context())?;
        }

        for change in changes {
            cx.send(change).await?;
        }
        for (name, value) in step.line.games_tags() {
            let value = as_plain(value);
            sections.note_tag(cx.context().history_mut(), name, &value)?;
            cx.send(StoryEvent::Tag { name: name.into(), value }).await?;
        }
        if let Some(sound) = story.follow(&step.line, "sound", |path| cx.context().load(path)) {
            cx.play_sound(&sound);
        }
        let mark = Mark { step, ..mark };
        if turn.is_of_script() {
            cx.context().history_mut().insert(MARK, mark.clone());
        }
        Ok(mark)
    }

    /// Returns the answer, if it is a question.
    async fn show(&self, step: &StoryStep) -> Result<Option<usize>> {
        let Self { cx, story, .. } = self;
        for words in step.choices.iter().chain([&step.line]) {
            probe::note(|| Words::Shown {
                file: story.path.display().to_string(),
                text: words.text.clone(),
            });
        }
        let (text, tags) =
            (as_plain(&step.line.text), step.line.tags.iter().map(|it| as_plain(it)).collect());
        let choices = step.choices.iter().map(|choice| as_plain(&choice.text)).collect();
        cx.send(StoryEvent::Line { text, tags, choices }).await?;
        if step.is_end() {
            return Ok(None);
        }
        let line = story.line(&cx.context(), &step.line);
        if step.choices.is_empty() {
            return cx.say(line).await.map(|()| None);
        }
        let choices: Vec<_> =
            step.choices.iter().map(|it| story.phrase(&cx.context(), it)).collect();
        cx.ask(line, choices).await.map(Some)
    }
}

impl Story {
    pub(super) fn bound(&self) -> BTreeSet<String> {
        self.functions.keys().cloned().collect()
    }
}

fn changes(source: &Source, before: &Variables, after: &Variables) -> Vec<StoryEvent> {
    let names: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let change = |name: &String| {
        let value = |variables: &Variables| {
            variables
                .get(name)
                .map(|json| Value::from_json(json))
                .or_else(|| source.variables.get(name).cloned())
        };
        let now = value(after).filter(|now| value(before).as_ref() != Some(now))?;
        Some(StoryEvent::Variable { name: name.clone(), value: now })
    };
    names.into_iter().filter_map(change).collect()
}
