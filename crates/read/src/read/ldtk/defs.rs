//! The names that an LDtk project defines.

use std::collections::HashMap;

use serde_json::Value;

use crate::marks::catalog::{Catalog, note};
use crate::read::json::JsonFields;

#[derive(Default)]
pub struct Defs<'a> {
    /// By the layer's identifier and the value.
    pub value_names: HashMap<(&'a str, i64), &'a str>,
    /// By uid.
    pub tilesets: HashMap<i64, &'a str>,
    /// Each tileset's uid with each of its tags.
    pub tags: Vec<(i64, &'a str)>,
    /// By the tileset's uid and the tile's id.
    pub tile_tags: HashMap<(i64, i64), Vec<String>>,
}

impl<'a> Defs<'a> {
    pub fn read(defs: &'a Value, catalog: &mut Catalog) -> Result<Self, String> {
        let mut known = Self::default();
        let mut unused = Vec::new();
        let words = catalog.words.as_mut().unwrap_or(&mut unused);
        for layer in defs.list("layers")? {
            note(&mut catalog.layers, layer.text("identifier"));
            for (value, count) in layer.list("intGridValues")?.iter().zip(1..) {
                let name = value.text("identifier");
                if !name.is_empty() {
                    known
                        .value_names
                        .insert((layer.text("identifier"), value.int_or("value", count)?), name);
                    note(words, name);
                }
            }
        }
        for entity in defs.list("entities")? {
            note(words, entity.text("identifier"));
        }
        for tileset in defs.list("tilesets")? {
            let uid = tileset.int("uid")?;
            known.tilesets.insert(uid, tileset.text("identifier"));
            note(&mut catalog.tilesets, tileset.text("identifier"));
            let mut tag = |word: &'a str, ids: Vec<i64>| {
                note(words, word);
                known.tags.push((uid, word));
                for id in ids {
                    known.tile_tags.entry((uid, id)).or_default().push(word.to_owned());
                }
            };
            // A tile's custom data is a word for it, as a tag is.
            for data in tileset.list("customData")? {
                let word = data.text("data").trim();
                if !word.is_empty() {
                    tag(word, vec![data.int("tileId")?]);
                }
            }
            for value in tileset.list("enumTags")? {
                let ids = value.list("tileIds")?.iter().filter_map(Value::as_i64);
                tag(value.text("enumValueId"), ids.collect());
            }
        }
        Ok(known)
    }
}
