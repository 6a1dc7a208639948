//! A file that the player chose.

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// A file that the player chose: see [`Context::pick_file`](crate::game::Context::pick_file).
/// It has no path, since a browser tells none.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PickedFile(Box<Contents>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Contents {
    name: String,
    /// Its bytes as a replay holds them, or why they could not be read.
    base64: Result<String, String>,
}

impl PickedFile {
    /// `web/loader.js` has the same limit.
    #[cfg(not(target_family = "wasm"))]
    const MAX_BYTES: u64 = 64 << 20;

    /// A file for a test to answer with.
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self(Box::new(Contents { name: name.into(), base64: Ok(BASE64_STANDARD.encode(bytes)) }))
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn read(path: &std::path::Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let failure = match crate::disk::read_file(path, 0..Self::MAX_BYTES + 1) {
            Ok(bytes) if bytes.len() as u64 <= Self::MAX_BYTES => return Self::new(name, bytes),
            Ok(_) => "the file is past the limit of 64 MiB".into(),
            Err(error) => error.to_string(),
        };
        Self(Box::new(Contents { name, base64: Err(failure) }))
    }

    /// Its name, with its extension and no folder.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A copy of its contents.
    ///
    /// # Errors
    /// [`Error::File`] if it could not be read, or is past 64 MiB.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let base64 = self.0.base64.as_ref().map_err(|cause| Error::file(self.name(), &**cause))?;
        BASE64_STANDARD.decode(base64).map_err(|cause| Error::file(self.name(), cause))
    }

    /// How much memory it holds, near enough.
    pub(crate) fn heap_size(&self) -> usize {
        self.0.base64.as_ref().map_or(0, String::len)
    }
}

impl std::fmt::Debug for PickedFile {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("PickedFile").field(&self.0.name).finish()
    }
}
