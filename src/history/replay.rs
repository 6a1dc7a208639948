use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::write_atomically;
use crate::assets::decode_text;
use crate::disk::read_file;
use crate::error::{Error, Result, invalid};

/// Of a replay of a game's own commands.
const VERSION: u32 = 1;
/// Of a replay of raw input, which has more kinds of command than version 1 had.
const INPUT_VERSION: u32 = 2;
/// How many ticks lie between two state hashes.
const HASH_INTERVAL: u64 = 30;
/// Over a month at 60 ticks a second.
const MAX_TICKS: u64 = 200_000_000;

/// A run of a game: its seed, its commands by tick, and hashes of its state along the way.
///
/// A tick is whatever step the game takes: a sixtieth of a second, or a turn. To record raw input
/// with no code of your own, see [`App::record`](crate::App::record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay<C> {
    /// The version of the format.
    replay: u32,
    seed: u64,
    ticks: u64,
    commands: Vec<(u64, C)>,
    /// The state after so many ticks.
    hashes: Vec<(u64, u64)>,
}

impl<C> Replay<C> {
    /// An empty replay of a game that starts from a seed.
    pub fn new(seed: u64) -> Self {
        Self { replay: VERSION, seed, ticks: 0, commands: Vec::new(), hashes: Vec::new() }
    }

    pub(crate) fn of_input(seed: u64) -> Self {
        Self { replay: INPUT_VERSION, ..Self::new(seed) }
    }

    pub(crate) fn mark_as_input(&mut self) {
        self.replay = INPUT_VERSION;
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many ticks it has.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Every command with its tick, which counts from 0.
    pub fn commands(&self) -> &[(u64, C)] {
        &self.commands
    }

    /// Adds a command to the tick being recorded.
    pub fn record(&mut self, command: C) {
        self.commands.push((self.ticks, command));
    }

    /// Ends the tick being recorded. Every 30th time, it asks for a hash of the state.
    pub fn end_tick(&mut self, hash: impl FnOnce() -> Result<u64>) -> Result<()> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(HASH_INTERVAL) {
            self.record_hash(hash()?)
        }
        Ok(())
    }

    pub(crate) fn end_tick_unchecked(&mut self) {
        self.ticks += 1;
    }

    /// Notes a hash of the state now, as one should at the end.
    pub fn record_hash(&mut self, hash: u64) {
        self.hashes.pop_if(|(ticks, _)| *ticks == self.ticks);
        self.hashes.push((self.ticks, hash));
    }

    /// Keeps only the first ticks, to record on from there.
    pub fn truncate(&mut self, ticks: u64) {
        self.ticks = self.ticks.min(ticks);
        self.commands.truncate(self.commands.partition_point(|(tick, _)| *tick < ticks));
        self.hashes.truncate(self.hashes.partition_point(|(after, _)| *after <= ticks));
    }

    pub(crate) fn first_mut(&mut self) -> Option<&mut C> {
        self.commands.first_mut().map(|(_, command)| command)
    }

    pub(super) fn commands_at(&self, tick: u64) -> impl Iterator<Item = &C> {
        let rest = &self.commands[self.commands.partition_point(|(at, _)| *at < tick)..];
        rest.iter().take_while(move |(at, _)| *at == tick).map(|(_, command)| command)
    }

    /// Compares the state after some ticks with the recorded one, if there is any.
    pub(super) fn check(&self, tick: u64, hash: impl FnOnce() -> Result<u64>) -> Result<()> {
        match self.hashes.binary_search_by_key(&tick, |(after, _)| *after) {
            Ok(index) if self.hashes[index].1 != hash()? => {
                let agreed = self.hashes[..index].last().map_or(0, |(after, _)| *after);
                Err(Error::Diverged { tick, agreed })
            }
            _ => Ok(()),
        }
    }

    /// Writes it to a JSON file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()>
    where
        C: Serialize,
    {
        write_atomically(path, serde_json::to_vec(self).map_err(Error::other)?)
    }

    /// Reads it from a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self>
    where
        C: DeserializeOwned,
    {
        let bytes = read_file(path.as_ref(), 0..u64::MAX).map_err(Error::other);
        bytes.and_then(|it| Self::parse(&it)).map_err(|error| Error::file(path.as_ref(), error))
    }

    /// Reads it from the contents of a file.
    pub fn parse(bytes: &[u8]) -> Result<Self>
    where
        C: DeserializeOwned,
    {
        #[derive(Deserialize)]
        struct Header {
            replay: u32,
        }
        let unusable = |cause| invalid!("this is not a whole replay of this game: {cause}");
        let text = decode_text(bytes)?;
        if serde_json::from_str::<Header>(&text).map_err(unusable)?.replay > INPUT_VERSION {
            return Err(invalid!("the replay is from a newer version of the game"));
        }
        let replay: Self = serde_json::from_str(&text).map_err(unusable)?;
        let command_ticks = replay.commands.iter().map(|(tick, _)| *tick);
        if !command_ticks.chain([replay.ticks]).is_sorted() || !replay.hashes.is_sorted() {
            return Err(invalid!("the replay's ticks are out of order"));
        }
        if replay.ticks > MAX_TICKS {
            return Err(invalid!("the replay is past the limit of {MAX_TICKS} ticks"));
        }
        Ok(replay)
    }
}
