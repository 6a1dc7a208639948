//! Keeps the game in step with the disk: the save that Continue loads, and the tower's own files.

use proscenium::prelude::*;

use super::Play;
use crate::kit::Kit;
use crate::slots::{self, Rerun};
use crate::windows;

/// Writing waits for the disk, so it is done in a pause of this many ticks, or failing that when a
/// change has gone unsaved for the second number. A page can be reloaded with no warning, and its
/// storage is quick.
const QUIET_TICKS: u32 = if cfg!(target_family = "wasm") { 0 } else { 30 };
const MAX_UNSAVED_TICKS: u32 = 600;
const POLL_TICKS: u32 = 30;

pub struct Keeper {
    /// Ticks since the first change that is not saved, and since the last.
    unsaved: Option<(u32, u32)>,
    ticks: u32,
    revision: u64,
    has_failed: bool,
}

impl Keeper {
    pub fn new(cx: &Context) -> Self {
        Self { unsaved: None, ticks: 0, revision: cx.assets().poll_changes(), has_failed: false }
    }

    pub fn note_change(&mut self) {
        self.unsaved.get_or_insert_default().1 = 0;
    }
}

impl Play {
    pub(super) fn keep(&mut self, cx: &mut Context) -> Result<()> {
        let keeper = &mut self.keeper;
        keeper.ticks = (keeper.ticks + 1) % POLL_TICKS;
        keeper.unsaved = keeper.unsaved.map(|(first, last)| (first + 1, last + 1));
        if keeper
            .unsaved
            .is_some_and(|(first, last)| first >= MAX_UNSAVED_TICKS || last > QUIET_TICKS)
        {
            self.save_progress(cx)?;
        }
        if self.keeper.ticks == 0 && self.watching.is_none() && !self.pending.is_asking() {
            let before = std::mem::replace(&mut self.keeper.revision, cx.assets().poll_changes());
            if cx
                .assets()
                .changed_since(before)
                .iter()
                .any(|path| path.starts_with(&self.kit.tower.folder))
            {
                return self.reload(cx);
            }
        }
        Ok(())
    }

    /// An open question is no safe point, so then the last save stands.
    pub(super) fn save_progress(&mut self, cx: &mut Context) -> Result<()> {
        let is_own = self.watching.is_none() && !self.is_leaving;
        if !is_own || self.pending.is_asking() || self.keeper.unsaved.take().is_none() {
            return Ok(());
        }
        if slots::is_overtaken(cx) {
            return windows::overtaken(cx);
        }
        let outcome = slots::write_continue(cx);
        // A full disk is said once, and not after every step.
        match (std::mem::replace(&mut self.keeper.has_failed, outcome.is_err()), outcome) {
            (true, Err(_)) => Ok(()),
            (_, outcome) => windows::tell_of_kept_file(cx, outcome?),
        }
    }

    /// Loads the tower as it is now, and plays the route so far on it, as far as that still goes.
    fn reload(&mut self, cx: &mut Context) -> Result<()> {
        Kit::install(cx, &self.kit.tower.folder)?;
        let rerun = Rerun::of(&*Kit::of(cx)?, cx.history());
        let Rerun { history, done, all, .. } =
            rerun.inspect_err(|_| cx.set_state(self.kit.clone()))?;
        if done < all {
            slots::displace(cx)?;
        }
        let notice = Phrase::key(if done == all { "ui.reloaded" } else { "ui.reloaded_partly" });
        let notice = notice.with("done", done).with("all", all);
        cx.restore(history)?;
        cx.replace(|cx| cx.toast(notice).and_then(|_| Self::open(cx)));
        Ok(())
    }
}
