//! One line from start to end: its turn among others, its place in a resumable script, and the backlog.

use super::{Dialogs, Line, speech};
use crate::Result;
use crate::audio::Voice;
use crate::game::{Context, Said, Script, Speech, Task, Turn, digest_of};
use crate::history::Section;
use crate::text::{Phrase, StoredPhrase};
use crate::time::Duration;

/// A line's voice, which ends with it.
struct Speaking(Voice);

impl Drop for Speaking {
    fn drop(&mut self) {
        self.0.clone().stop(Duration::from_millis(80));
    }
}

impl Context {
    /// `choices` are there for any question. `speak` gives the answer, and what the backlog shows of it.
    #[track_caller]
    pub(super) fn in_turn<T: Section>(
        &mut self,
        mut line: Line,
        choices: Option<Vec<Phrase>>,
        speak: impl AsyncFnOnce(&Script, Line) -> Result<(T, Option<Phrase>)> + 'static,
    ) -> Task<T> {
        // Services run in the order of starting, which must not depend on when the box opens.
        self.window_manager();
        let dialogs = self.shared_local::<Dialogs>();
        let queue = dialogs.clone();
        let number = dialogs.turns.borrow().last_key_value().map_or(0, |(last, _)| last + 1);
        let task = self.spawn(async move |cx| {
            let mut turn = Turn::new(cx, describe(&line, choices));
            if let Some(answer) = turn.pass(cx, |cx| speech::send_signals(cx, &line)).await? {
                return Ok(answer);
            }
            while let Some(earlier) = queue.turn_before(number) {
                // How an earlier line ended makes no difference to this one.
                _ = earlier.await;
            }

            let said = line.said();
            let read_as = digest_of(&said.text.identity().0);
            let tracks_reading =
                turn.is_of_script() || cx.context().dialog_settings().skips_only_read;
            line.is_unread = tracks_reading && !cx.context().has_read(read_as);
            line.is_resumed = turn.is_resumed;
            let checkpoint = turn.show(cx)?;
            let is_stale = turn.is_resumed || cx.context().is_backlog_stale();
            match checkpoint {
                Some(checkpoint) if is_stale => cx.context().rewind_backlog(checkpoint)?,
                _ if line.is_blank() => {}
                checkpoint => cx.context().log(said, checkpoint)?,
            }
            let voice = line.voice.take().filter(|_| !cx.is_skipping());
            let _voice = voice.map(|voice| Speaking(cx.context().audio().play(&voice)));

            let (answer, shown) = speak(cx, line).await?;
            if tracks_reading {
                cx.context().mark_read(read_as);
            }
            let said = shown.map(|text| Said { speaker: None, text: text.into(), is_answer: true });
            said.clone().map_or(Ok(()), |said| cx.context().log(said, None))?;
            turn.end(cx, &answer, said)?;
            Ok(answer)
        });
        dialogs.turns.borrow_mut().insert(number, task.watch());
        task
    }
}

fn describe(line: &Line, choices: Option<Vec<Phrase>>) -> Speech {
    let (said, is_question) = (line.said(), choices.is_some());
    let choices: Vec<StoredPhrase> = choices.into_iter().flatten().map(Into::into).collect();
    let phrases = said.speaker.iter().chain([&said.text]).chain(&choices);
    let digest = digest_of(&(is_question, phrases.map(StoredPhrase::identity).collect::<Vec<_>>()));
    Speech { said, digest, is_question, is_story: line.is_story }
}
