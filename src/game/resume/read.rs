//! Which lines the player has read, in any game. They are kept among the settings.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::game::Context;

const SETTING: &str = "lines_read";
/// A write waits for the disk, so not every line gets one.
const LINES_A_WRITE: u32 = 25;

/// Half of each digest is enough: among 50,000 lines, one in 86,000 new ones is taken for read.
#[derive(Default)]
pub(super) struct ReadLines {
    digests: Option<BTreeSet<u32>>,
    unstored: u32,
}

impl Context {
    pub(crate) fn has_read(&mut self, digest: u64) -> bool {
        self.read_lines().contains(&(digest as u32))
    }

    pub(crate) fn mark_read(&mut self, digest: u64) {
        if self.read_lines().insert(digest as u32) {
            self.resumer.read.unstored += 1;
        }
        if self.resumer.read.unstored >= LINES_A_WRITE {
            self.store_read_lines();
        }
    }

    pub(crate) fn store_read_lines(&mut self) {
        if std::mem::take(&mut self.resumer.read.unstored) == 0 {
            return;
        }
        // Another running copy may have added some.
        let stored = self.stored_lines();
        let digests = self.read_lines();
        digests.extend(stored);
        let bytes: Vec<u8> = digests.iter().flat_map(|digest| digest.to_le_bytes()).collect();
        if let Err(error) = self.saves.set_setting(SETTING, BASE64_STANDARD.encode(bytes)) {
            log::warn!("which lines have been read was not stored: {error}");
        }
    }

    fn read_lines(&mut self) -> &mut BTreeSet<u32> {
        let digests = self.resumer.read.digests.take().unwrap_or_else(|| self.stored_lines());
        self.resumer.read.digests.insert(digests)
    }

    fn stored_lines(&self) -> BTreeSet<u32> {
        let text: String = self.saves.setting(SETTING).ok().flatten().unwrap_or_default();
        let bytes = BASE64_STANDARD.decode(text).unwrap_or_default();
        bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    }
}
