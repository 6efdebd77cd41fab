//! Decodes the gids of a layer or a chunk.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

use crate::diagnostic::phrases::quoted;
use crate::files::text::Text;
use crate::read::json::{JsonFields, damaged, deferred};

/// What zstd's highest level asks for. The decoder takes this memory only as data arrives.
const MOST_WINDOW: u64 = 1 << 27;

/// Exactly `count` gids, with their flips. `layer` says how `data` is encoded.
pub fn gids(text: &Text, data: &Value, layer: &Value, count: usize) -> Result<Vec<u32>, String> {
    let not_a_gid = || damaged("a cell is not a tile's number");
    let gids = match (data, layer.text("encoding")) {
        (Value::Object(_), _) => {
            let list = deferred(data)
                .and_then(|range| text.body.get(range)?.strip_prefix('[')?.strip_suffix(']'));
            list.and_then(|list| csv(list.as_bytes(), count)).ok_or_else(not_a_gid)?
        }
        (Value::Array(cells), _) => {
            let gid = |cell: &Value| u32::try_from(cell.as_u64()?).ok();
            cells.iter().map(gid).collect::<Option<_>>().ok_or_else(not_a_gid)?
        }
        (Value::String(text), "csv" | "") => csv(text.as_bytes(), count).ok_or_else(not_a_gid)?,
        (Value::String(text), "base64") => {
            let bytes = STANDARD.decode(text.split_whitespace().collect::<String>());
            let bytes = bytes.map_err(|_| damaged("the layer's data is not valid base64"))?;
            let bytes = inflate(bytes, layer.text("compression"), 4 * count)?;
            let (gids, []) = bytes.as_chunks() else {
                return Err(damaged("the layer's data ends within a cell"));
            };
            gids.iter().copied().map(u32::from_le_bytes).collect()
        }
        (Value::String(_), other) => {
            return Err(format!(
                "the encoding {} is unknown: set the map's tile layer format to CSV or Base64",
                quoted(other)
            ));
        }
        _ => return Err(not_a_gid()),
    };
    if gids.len() == count {
        Ok(gids)
    } else {
        Err(damaged(format!(
            "the layer's data has {} cells, and its size asks for {count}",
            gids.len()
        )))
    }
}

fn csv(mut rest: &[u8], count: usize) -> Option<Vec<u32>> {
    let mut gids = Vec::with_capacity(count);
    loop {
        let mut gid = 0_u64;
        rest = rest.trim_ascii_start();
        match rest {
            [] => return Some(gids),
            [b'0'..=b'9', ..] => {}
            _ => return None,
        }
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            gid = gid * 10 + (*digit - b'0') as u64;
            rest = after;
            if gid > u32::MAX as u64 {
                return None;
            }
        }
        gids.push(gid as u32);
        match rest.trim_ascii_start() {
            [b',', after @ ..] | after @ [] => rest = after,
            _ => return None,
        }
    }
}

/// Stops one byte past `most`, however much more the data would give.
fn inflate(bytes: Vec<u8>, compression: &str, most: usize) -> Result<Vec<u8>, String> {
    let broken = || damaged(format!("the layer's {compression} data cannot be unpacked"));
    let decoder: Box<dyn Read> = match compression {
        "" => return Ok(bytes),
        "zlib" => Box::new(ZlibDecoder::new(&bytes[..])),
        "gzip" => Box::new(GzDecoder::new(&bytes[..])),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(&bytes[..], MOST_WINDOW)
                .map_err(|_| broken())?,
        ),
        other => {
            return Err(format!(
                "the compression {} is unknown: save the map with zlib, gzip, Zstandard or none",
                quoted(other)
            ));
        }
    };
    let mut inflated = Vec::new();
    decoder.take(most as u64 + 1).read_to_end(&mut inflated).map_err(|_| broken())?;
    if inflated.len() > most {
        return Err(damaged(format!("the data inflates past the {most} bytes of its layer")));
    }
    Ok(inflated)
}
