//! The save slots, and the rule that no game is lost by accident.
//!
//! Continue holds the game being played. When another game takes its place, the old one moves to a
//! second slot, which the title screen offers too.

use proscenium::prelude::*;

use crate::data::Stat;
use crate::kit::Kit;
use crate::rules::{Game, Pending, State};

pub const CONTINUE: &str = "continue";
pub const EARLIER: &str = "earlier";
/// The section that marks a game as taken over from someone's route. It sets no best score.
pub const BORROWED: &str = "borrowed";
/// Counts the writes to Continue, by whichever window or tab.
const SERIAL: &str = "serial";

/// Continue's serial, when this copy of the game last loaded or wrote it.
struct Claim(Option<u64>);

pub fn describe(state: State, note: &str) -> SaveInfo {
    let info = SaveInfo::new(note).with("floor", &state.hero.floor);
    Stat::ALL
        .into_iter()
        .fold(info, |info, stat| info.with(stat.name(), state.hero.stat(state.tower, stat)))
}

pub fn exists(cx: &Context, name: impl std::fmt::Display) -> bool {
    Kit::of(cx).is_ok_and(|kit| cx.saves().exists(&kit.slot(name)))
}

/// `None` if there is no such save, or none that can be read.
pub fn serial_of(cx: &Context, name: &str) -> Option<u64> {
    let info = cx.saves().info(&Kit::of(cx).ok()?.slot(name)).ok()?;
    Some(info.get(SERIAL).and_then(|it| it.parse().ok()).unwrap_or(0))
}

/// Makes the game in the history the one that Continue is for, as it already was.
pub fn claim(cx: &mut Context) {
    cx.set_state(Claim(serial_of(cx, CONTINUE)));
}

/// Makes it so in place of another game, which is kept.
pub fn displace(cx: &mut Context) -> Result<()> {
    let kit = Kit::of(cx)?;
    let (saves, from) = (cx.saves(), kit.slot(CONTINUE));
    if let (Ok(history), Ok(info)) = (saves.load(&from), saves.info(&from)) {
        write(cx, &kit.slot(EARLIER), &history, &info)?;
    }
    claim(cx);
    Ok(())
}

/// Whether another window or tab has written Continue since this one did.
pub fn is_overtaken(cx: &Context) -> bool {
    serial_of(cx, CONTINUE).is_some_and(|now| cx.state().is_ok_and(|Claim(own)| *own != Some(now)))
}

/// Returns where an unreadable file that was in the way has been put.
pub fn write_continue(cx: &mut Context) -> Result<Option<String>> {
    let kit = Kit::of(cx)?;
    let serial = serial_of(cx, CONTINUE).map_or(1, |last| last.wrapping_add(1));
    let info = describe(State::new(&kit.tower, cx.history())?, "").with(SERIAL, serial);
    write(cx, &kit.slot(CONTINUE), cx.history(), &info)
        .inspect(|_| cx.set_state(Claim(Some(serial))))
}

/// A file there that cannot be read is kept under another name, which this returns.
pub fn write(
    cx: &Context,
    slot: &str,
    history: &History,
    info: &SaveInfo,
) -> Result<Option<String>> {
    let saves = cx.saves();
    match saves.save(slot, history, info) {
        Err(_) if saves.exists(slot) && saves.load(slot).is_err() => {
            let kept = saves.set_aside(slot)?;
            saves.save(slot, history, info).map(|()| Some(kept.display().to_string()))
        }
        outcome => outcome.map(|()| None),
    }
}

/// A game as its moves play on the tower as it is now.
pub struct Rerun {
    pub history: History,
    /// How many of its moves could be made, and how many it had.
    pub done: usize,
    pub all: usize,
    /// It is just as it was, so no edit to the tower has touched it.
    pub is_the_same: bool,
}

impl Rerun {
    pub fn of(kit: &Kit, old: &History) -> Result<Self> {
        let route = crate::rules::route_in(old)?;
        let mut history = History::default();
        let mut game =
            Game { tower: &kit.tower, history: &mut history, pending: &mut Pending::default() };
        game.start(&route.difficulty).or_else(|_| game.start(""))?;
        let is_whole = game.follow(&route.commands).is_ok();
        let done = game.state()?.hero.commands;
        if old.contains(BORROWED) {
            history.insert(BORROWED, true);
        }
        let is_the_same = is_whole && history.state_hash()? == old.state_hash()?;
        Ok(Self { history, done, all: route.commands.len(), is_the_same })
    }
}
