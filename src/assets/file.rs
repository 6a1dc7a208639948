use std::borrow::Cow;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::{Asset, Assets, Bytes, Pixels};
use crate::error::{Error, Result, invalid};
use crate::typos::explain;

/// A file being turned into an asset. See [`Assets::cached`].
pub struct File<'a> {
    assets: &'a Assets,
    path: &'a Path,
    /// What followed a `#` in the path.
    #[cfg_attr(
        not(any(feature = "aseprite", feature = "ldtk", feature = "skeleton")),
        expect(dead_code)
    )]
    part: &'a str,
    bytes: Bytes,
}

impl<'a> File<'a> {
    pub(super) fn new(assets: &'a Assets, path: &'a Path, part: &'a str, bytes: Bytes) -> Self {
        Self { assets, path, part, bytes }
    }

    #[cfg(any(feature = "aseprite", feature = "ldtk", feature = "skeleton"))]
    pub(crate) fn part(&self) -> Cow<'_, str> {
        // Windows turns the slashes of a path round.
        if self.part.contains('\\') {
            self.part.replace('\\', "/").into()
        } else {
            self.part.into()
        }
    }

    pub(crate) fn is_aseprite(&self) -> bool {
        super::fetch::has_extension(self.path, &["ase", "aseprite"])
    }

    /// Its contents as a picture.
    pub(crate) fn pixels(&self) -> Result<Pixels> {
        match self.is_aseprite() {
            false => Pixels::decode(self.bytes()),
            #[cfg(feature = "aseprite")]
            true => super::aseprite::picture(self),
            #[cfg(not(feature = "aseprite"))]
            true => Err(invalid!("reading it needs Proscenium's feature `aseprite`")),
        }
    }

    /// Its path among the assets.
    pub fn path(&self) -> &Path {
        self.path
    }

    /// The assets that it is one of.
    pub fn assets(&self) -> &Assets {
        self.assets
    }

    /// Its contents.
    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    pub(crate) fn shared_bytes(&self) -> Bytes {
        self.bytes.clone()
    }

    /// Its contents as text: UTF-8, or whatever a byte order mark says.
    pub fn text(&self) -> Result<Cow<'_, str>> {
        decode_text(self.bytes())
    }

    /// Its contents as a serde type, from TOML or JSON according to the extension.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let extension = self.path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("toml") {
            let text = self.text()?;
            toml::from_str(&text).map_err(|error| Error::other(explain(&text, error)))
        } else if extension.eq_ignore_ascii_case("json") {
            let text = self.text()?;
            serde_json::from_str(&text).map_err(|error| Error::other(explain(&text, error)))
        } else {
            Err(invalid!("a data file's name must end in .toml or .json"))
        }
    }

    /// As [`Self::parse`], for a format with a `version` key from 1 to `newest`. That is checked
    /// first, so that a newer file is not blamed for keys that this version lacks.
    pub fn parse_versioned<T: DeserializeOwned>(&self, newest: u32) -> Result<T> {
        #[derive(serde::Deserialize)]
        struct Header {
            version: Option<u32>,
        }
        match self.parse::<Header>()?.version {
            Some(version) if version > newest => {
                Err(invalid!("it is of version {version}, and this program reads up to {newest}"))
            }
            Some(1..) => self.parse(),
            _ => Err(invalid!("it must start with `version = {newest}`")),
        }
    }

    /// Loads another asset that this file refers to, by a path relative to this file.
    pub fn load<A: Asset>(&self, path: impl AsRef<Path>) -> Result<A> {
        self.assets.load(self.path.with_file_name("").join(path))
    }
}

pub(crate) fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = rest.as_chunks() else { return None };
        String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(Cow::Borrowed),
    };
    text.ok_or_else(|| invalid!("the text is not UTF-8; save the file as UTF-8"))
}
