//! Opens images and the editors' files that name them, and takes values out of those.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_read::diagnostic::site::Site;
use dungeon_read::files::text::{Text, decode};
use dungeon_read::files::{paths::tidy, store::Disk};
use dungeon_read::{Files, read::tiled_xml_as_json};
use serde_json::{Value, value::Index};

/// The images that the page embeds, each once.
#[derive(Default)]
pub struct Images {
    known: HashMap<PathBuf, Option<(usize, f64)>>,
    pub urls: Vec<String>,
    /// Only the files of this level and the last are kept, since neighbours share theirs.
    documents: HashMap<PathBuf, Option<Rc<Document>>>,
    last_documents: HashMap<PathBuf, Option<Rc<Document>>>,
    /// What this level names and could not be read.
    pub(super) missing: BTreeSet<String>,
    /// What the editor shows of this level and the page does not.
    pub(super) unpainted: BTreeSet<String>,
}

/// A file of an editor. Tiled's XML has the shape of its JSON.
pub struct Document {
    pub text: Text,
    pub root: Value,
    /// Whether it has an animated tile, of which `root` has no trace if the file is XML.
    pub is_animated: bool,
}

impl Document {
    /// The path that a value of this file names, by itself or as its `source`.
    pub fn path_of(&self, value: &Value) -> Option<PathBuf> {
        let name = value.as_str().or(value["source"].as_str()).filter(|name| !name.is_empty())?;
        Some(tidy(&Path::new(self.text.path.as_ref()?).parent()?.join(name)))
    }
}

impl Images {
    /// The number of an image, and its width in pixels.
    pub(super) fn image(&mut self, path: PathBuf) -> Option<(usize, f64)> {
        let embed = || {
            let bytes = Disk.read(&path).ok()?;
            let kind = format!("{:?}", imagesize::image_type(&bytes).ok()?).to_lowercase();
            let width = imagesize::blob_size(&bytes).ok()?.width as f64;
            self.urls.push(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)));
            Some((self.urls.len() - 1, width))
        };
        let image = *self.known.entry(path.clone()).or_insert_with(embed);
        self.missing.extend(image.is_none().then(|| path.display().to_string()));
        image
    }

    pub(super) fn document(&mut self, path: PathBuf) -> Option<Rc<Document>> {
        let read = || {
            let text = decode(&Disk.read(&path).ok()?, &path.to_string_lossy(), Site::Call).ok()?;
            let root = serde_json::from_str(&text.body).or_else(|_| tiled_xml_as_json(&text));
            let is_animated =
                ["<animation", "\"animation\":"].iter().any(|it| text.body.contains(it));
            Some(Rc::new(Document { root: root.ok()?, text, is_animated }))
        };
        let open = || self.last_documents.remove(&path).unwrap_or_else(read);
        let document = self.documents.entry(path.clone()).or_insert_with(open).clone();
        self.missing.extend(document.is_none().then(|| path.display().to_string()));
        document
    }

    /// Notes something of a layer as unpainted, if the layer has it.
    pub(super) fn leave_out(&mut self, has: bool, what: &str, layer: &str) {
        self.unpainted.extend(has.then(|| format!("{what} of the layer `{layer}`")));
    }

    /// Forgets the files that this level did not use, and gives what is missing and unpainted.
    pub(super) fn end_level(&mut self) -> [BTreeSet<String>; 2] {
        self.last_documents = take(&mut self.documents);
        [take(&mut self.missing), take(&mut self.unpainted)]
    }
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Tiled's XML has its numbers and its flags as text.
pub fn number_or(value: &Value, default: f64) -> f64 {
    let number = value.as_f64().or(value.as_bool().map(f64::from));
    let number = number.or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.abs() < 1e15).unwrap_or(default)
}

/// The numbers under some keys of an object or a list. One that is missing is 0.
pub fn numbers<const N: usize>(value: &Value, keys: [impl Index; N]) -> [f64; N] {
    keys.map(|key| number_or(&value[key], 0.0))
}

/// An object with the fields of another laid over its own.
pub fn with(base: &Value, over: &Value) -> Value {
    let fields = [base, over].into_iter().filter_map(Value::as_object).flatten();
    fields.map(|(key, value)| (key, value.clone())).collect()
}
