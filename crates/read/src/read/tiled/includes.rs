//! Opens the tilesets and templates that a map names.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use serde_json::{Value, json};

use super::tileset::{Tileset, Tilesets};
use super::xml;
use crate::diagnostic::Diagnostic;
use crate::files::access::FileToOpen;
use crate::files::paths::beside;
use crate::files::text::Text;
use crate::marks::catalog::note;
use crate::read::context::Context;
use crate::read::json::{self, JsonFields, MOST_DEPTH, TOO_DEEP};

pub struct Template {
    pub object: Value,
    pub tilesets: Tilesets,
}

pub struct Includes<'a, 'b, 'c> {
    pub context: &'a mut Context<'b, 'c>,
    /// The files that are being read, from the map down.
    trail: Vec<PathBuf>,
    tilesets: HashMap<String, Rc<Tileset>>,
    templates: HashMap<String, Rc<Template>>,
}

/// Parses a file of either syntax, which must hold a map, a tileset or a template.
pub fn parse(text: &Text, kind: &str) -> Result<Value, Diagnostic> {
    let value = match text.body.trim_start().chars().next() {
        Some('{') => json::parse(text, &["data"])?,
        Some('<') => xml::parse(text)?,
        _ => return Err(text.mistake(0, json::damaged("this begins as neither JSON nor XML does"))),
    };
    match value.text("type") {
        found if found == kind || found.is_empty() => Ok(value),
        found => Err(text.mistake_in(format!(
            "expected a Tiled {kind}, and the file holds a {}: name another file",
            crate::diagnostic::phrases::quoted(found)
        ))),
    }
}

impl<'a, 'b, 'c> Includes<'a, 'b, 'c> {
    pub fn new(context: &'a mut Context<'b, 'c>, map: &Text) -> Self {
        let trail = vec![context.access.identity(map.path.as_deref().unwrap_or_default())];
        Self { context, trail, tilesets: HashMap::new(), templates: HashMap::new() }
    }

    fn include<T>(
        &mut self,
        from: &Text,
        path: &str,
        kind: &str,
        read: impl FnOnce(&mut Self, &Text, Value) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let file = FileToOpen::named_in(from, path, &format!("a {kind}"));
        let identity = self.context.access.identity(&file.path);
        if self.trail.contains(&identity) {
            let message = format!("the file `{}` includes itself: name another {kind}", file.path);
            return Err(from.mistake_in(message));
        } else if self.trail.len() > MOST_DEPTH {
            return Err(from.mistake_in(TOO_DEEP));
        }
        let text = self.context.access.open(&file)?;
        self.trail.push(identity);
        let included = read(self, &text, parse(&text, kind)?);
        self.trail.pop();
        included
    }

    /// The tilesets of a map or a template.
    pub fn tilesets(&mut self, from: &Text, entries: &[Value]) -> Result<Tilesets, Diagnostic> {
        let mut tilesets = Vec::new();
        for entry in entries {
            let first = entry.int("firstgid").map_err(|why| from.mistake_in(why))?;
            tilesets.push((first, self.tileset(from, entry)?));
        }
        Ok(Tilesets::new(tilesets))
    }

    fn tileset(&mut self, from: &Text, entry: &Value) -> Result<Rc<Tileset>, Diagnostic> {
        let source = entry.text("source");
        if source.is_empty() {
            let tileset =
                Tileset::of(entry, from.path.as_deref()).map_err(|why| from.mistake_in(why))?;
            note(&mut self.context.catalog.tilesets, &tileset.name);
            return Ok(Rc::new(tileset));
        }
        if source.trim_start_matches("qrc") == ":/automap-tiles.tsx" {
            // Tiled has this one built in.
            return self.tileset(
                from,
                &json!({ "name": "AutoMap Rules", "tilewidth": 32, "tileheight": 32 }),
            );
        }
        let path = beside(from.path.as_deref(), source);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let tileset =
            self.include(from, source, "tileset", |this, text, value| this.tileset(text, &value))?;
        Ok(self.tilesets.entry(path).or_insert(tileset).clone())
    }

    pub fn template(&mut self, from: &Text, source: &str) -> Result<Rc<Template>, Diagnostic> {
        let path = beside(from.path.as_deref(), source);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let template = self.include(from, source, "template", |this, text, value| {
            let object = value.required("object").map_err(|why| text.mistake_in(why))?.clone();
            if !object.text("template").is_empty() {
                this.template(text, object.text("template"))?;
                return Err(text.mistake_in(json::damaged("a template names another template")));
            }
            let tilesets =
                this.tilesets(text, value.field("tileset").map_or(&[], std::slice::from_ref))?;
            Ok(Rc::new(Template { object, tilesets }))
        })?;
        Ok(self.templates.entry(path).or_insert(template).clone())
    }
}
