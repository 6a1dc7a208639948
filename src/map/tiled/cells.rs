//! Decodes a tile layer's ids, never making more of them than the layer has cells.

use std::io::Read;

use base64::Engine;
use serde_json::Value;

use super::schema::LayerSource;
use crate::error::{Error, Result, invalid};

pub(super) fn decode(layer: &LayerSource, data: &Value, count: usize) -> Result<Vec<u32>> {
    let not_an_id = |text: &dyn std::fmt::Display| invalid!("`{text}` is not a tile id");
    let ids: Vec<u32> = match (data, layer.encoding.to_ascii_lowercase().as_str()) {
        (Value::Array(ids), _) => ids
            .iter()
            .map(|id| id.as_u64().and_then(|id| id.try_into().ok()).ok_or_else(|| not_an_id(id)))
            .collect::<Result<_>>()?,
        (Value::String(text), "csv") => {
            let ids = text.split([',', '\n']).map(str::trim).filter(|id| !id.is_empty());
            ids.map(|id| id.parse().map_err(|_| not_an_id(&id))).collect::<Result<_>>()?
        }
        (Value::String(text), "base64") => {
            let text: String = text.split_whitespace().collect();
            let packed = base64::prelude::BASE64_STANDARD
                .decode(text)
                .map_err(|cause| invalid!("its base64 is broken: {cause}"))?;
            let bytes = unpack(&packed, &layer.compression, count as u64 * 4)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        (_, encoding) => {
            return Err(invalid!("its data is missing, or in the unknown encoding `{encoding}`"));
        }
    };
    match ids.len() {
        found if found < count => Err(invalid!("it has {found} cells, not {count}")),
        found if found > count => Err(invalid!("it has more than its {count} cells")),
        _ => Ok(ids),
    }
}

fn unpack(packed: &[u8], compression: &str, expected: u64) -> Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression.to_ascii_lowercase().as_str() {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(Error::other)?),
        other => return Err(invalid!("the compression `{other}` is unknown")),
    };
    let mut bytes = Vec::new();
    // One cell more is enough to tell that there are too many.
    reader
        .take(expected + 4)
        .read_to_end(&mut bytes)
        .map_err(|cause| invalid!("its {compression} data is broken: {cause}"))?;
    Ok(bytes)
}
