//! One version of one section, encoded.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::faithful::Faithful;
use super::shared::Shared;
use crate::error::{Error, Result, invalid};

const MAX_BYTES: usize = 256 << 20;
/// LZ4 cannot shrink anything further than this.
const MAX_RATIO: usize = 256;

/// MessagePack with field names, so that a game can add a field with a default, then LZ4.
/// Cloning shares the bytes.
#[derive(Clone, PartialEq)]
pub(super) struct Blob {
    /// Of the MessagePack, since another release may compress it differently.
    pub hash: u64,
    pub packed: Shared,
}

impl Blob {
    /// It is an error if the value could not be read back.
    pub fn encode<T: Serialize + DeserializeOwned>(value: &T) -> Result<Self> {
        let mut plain = Vec::with_capacity(1024);
        rmp_serde::encode::write_named(&mut plain, &Faithful::new(value)).map_err(Error::other)?;
        if plain.len() > MAX_BYTES {
            return Err(invalid!("it is past the limit of 256 MiB"));
        }
        from_plain::<T>(&plain).map_err(|cause| invalid!("it could not be read back: {cause}"))?;
        let mut packed = lz4_flex::block::compress_prepend_size(&plain);
        packed.shrink_to_fit();
        Ok(Self { hash: xxh3_64(&plain), packed: packed.into() })
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        let (size, packed) =
            lz4_flex::block::uncompressed_size(&self.packed).map_err(Error::other)?;
        if size > MAX_BYTES.min(self.packed.len().saturating_mul(MAX_RATIO)) {
            return Err(invalid!("it claims to hold {size} bytes, which cannot be"));
        }
        let plain = lz4_flex::block::decompress(packed, size).map_err(Error::other)?;
        from_plain(&plain)
    }
}

fn from_plain<T: DeserializeOwned>(plain: &[u8]) -> Result<T> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(plain);
    decoder.set_max_depth(128);
    T::deserialize(&mut decoder).map_err(Error::other)
}
