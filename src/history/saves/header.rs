//! The fixed start of a save file, which says how much of the rest counts.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid};

const MAGIC: &[u8; 8] = b"PROSAVE\x1a";
const FORMAT: u32 = 1;

pub(super) fn damaged() -> Error {
    invalid!("the save is damaged")
}

pub(super) fn cut_short() -> Error {
    invalid!("the save is cut short")
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    /// The version of the game's own data.
    pub version: u32,
    /// Whatever lies past here is from a save that never finished.
    pub end: u64,
    pub body_checksum: u32,
    /// The newest description runs from here to the end.
    pub info_start: u64,
    pub info_checksum: u32,
    /// How long the file was when it was last written whole.
    pub compact_length: u64,
}

impl Header {
    pub const LENGTH: u64 = 64;

    /// That of a file with nothing else in it.
    pub fn new(version: u32) -> Self {
        let end = Self::LENGTH;
        Self {
            version,
            end,
            body_checksum: 0,
            info_start: end,
            info_checksum: 0,
            compact_length: 0,
        }
    }

    /// Accounts for bytes added at the end, of which those from `info_at` on are the description.
    pub fn extend(&mut self, bytes: &[u8], info_at: usize) {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.body_checksum);
        checksum.update(bytes);
        self.body_checksum = checksum.finalize();
        self.info_start = self.end + info_at as u64;
        self.info_checksum = crc32fast::hash(&bytes[info_at..]);
        self.end += bytes.len() as u64;
    }

    pub fn to_bytes(self) -> Result<Vec<u8>> {
        let start = [MAGIC.as_slice(), &FORMAT.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(&self, start).map_err(Error::other)?;
        bytes.resize(Self::LENGTH as usize - 4, 0);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads it from the start of a file, for a game whose data is of the version `newest`.
    pub fn parse(file: &[u8], newest: u32) -> Result<Self> {
        if !file.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
            return Err(invalid!("this is not a save file"));
        }
        let bytes = file.get(..Self::LENGTH as usize).and_then(<[u8]>::split_last_chunk);
        let (bytes, checksum) = bytes.ok_or_else(cut_short)?;
        if crc32fast::hash(bytes) != u32::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        let (format, fields) = bytes[MAGIC.len()..].split_first_chunk().ok_or_else(damaged)?;
        let newer = || invalid!("the save is from a newer version of the game");
        if u32::from_le_bytes(*format) > FORMAT {
            return Err(newer());
        }
        match postcard::from_bytes::<Self>(fields) {
            Ok(header) if header.version > newest => Err(newer()),
            Ok(header) if (Self::LENGTH..header.end).contains(&header.info_start) => Ok(header),
            _ => Err(damaged()),
        }
    }

    /// The records of a whole file, if they are as they were written.
    pub fn body<'a>(&self, file: &'a [u8]) -> Result<&'a [u8]> {
        let end = usize::try_from(self.end).map_err(|_| cut_short())?;
        let body = file.get(Self::LENGTH as usize..end).ok_or_else(cut_short)?;
        if crc32fast::hash(body) == self.body_checksum { Ok(body) } else { Err(damaged()) }
    }
}
