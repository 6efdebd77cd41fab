//! Translates Tiled's XML into the shape of its JSON, so that one reader serves both.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

use crate::diagnostic::Diagnostic;
use crate::files::text::Text;
use crate::read::json::{MOST_DEPTH, TOO_DEEP, damaged};

pub fn parse(text: &Text) -> Result<Value, Diagnostic> {
    check_depth(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let body = text.body.trim_start();
    let document = Document::parse_with_options(body, options).map_err(|error| {
        let at = error.pos();
        let line: usize = body.split_inclusive('\n').take(at.row as usize - 1).map(str::len).sum();
        let column: usize =
            body[line..].chars().take(at.col as usize - 1).map(char::len_utf8).sum();
        let cause = error.to_string();
        let (cause, offset) = match error {
            roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                ("it ends too early", body.len())
            }
            _ => (cause.split(" at ").next().unwrap_or_default(), line + column),
        };
        text.mistake(
            text.body.len() - body.len() + offset,
            damaged(format!("this is not valid XML ({cause})")),
        )
    })?;
    let root = document.root_element();
    let mut value = translate(root);
    value["type"] = root.tag_name().name().into();
    Ok(value)
}

/// The parser recurses, and entities can expand without end, so both are refused before it runs.
fn check_depth(text: &Text) -> Result<(), Diagnostic> {
    let body = text.body.as_str();
    let mut depth = 0_usize;
    let mut at = 0;
    while let Some(open) = body[at..].find('<') {
        at += open;
        let tag = &body[at..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((start, end)) = skipped.into_iter().find(|pair| tag.starts_with(pair.0)) {
            at += tag[start.len()..].find(end).map_or(tag.len(), |inside| start.len() + inside);
            continue;
        }
        let bytes = tag.as_bytes();
        let mut quote = 0;
        let mut end = 1;
        while end < bytes.len() && (quote != 0 || bytes[end] != b'>') {
            if bytes[end] == quote {
                quote = 0;
            } else if quote == 0 && matches!(bytes[end], b'"' | b'\'') {
                quote = bytes[end];
            }
            end += 1;
        }
        if tag.starts_with("<!") {
            if bytes[..end].contains(&b'[') {
                return Err(text.mistake(
                    at,
                    damaged("the file declares XML entities or elements, which Tiled never writes"),
                ));
            }
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if bytes[end - 1] != b'/' {
            depth += 1;
        }
        if depth > MOST_DEPTH {
            return Err(text.mistake(at, TOO_DEEP));
        }
        at += end;
    }
    Ok(())
}

fn translate(node: Node<'_, '_>) -> Value {
    let mut fields: Map<String, Value> =
        node.attributes().map(|pair| (pair.name().into(), pair.value().into())).collect();
    let parent = node.tag_name().name();
    for child in node.children().filter(Node::is_element) {
        let mut append = |key: &str, value: Value| match fields.get_mut(key) {
            Some(Value::Array(list)) => list.push(value),
            _ => drop(fields.insert(key.into(), Value::Array(vec![value]))),
        };
        match (parent, child.tag_name().name()) {
            ("map" | "group", kind @ ("layer" | "objectgroup" | "imagelayer" | "group")) => {
                let mut layer = translate(child);
                layer["type"] = if kind == "layer" { "tilelayer" } else { kind }.into();
                append("layers", layer);
            }
            ("objecttypes", "objecttype") => append("objecttypes", translate(child)),
            ("objecttype", "property") => append("properties", property(child)),
            ("map", "tileset") => append("tilesets", translate(child)),
            ("tileset", "tile") => append("tiles", translate(child)),
            ("objectgroup", "object") => append("objects", translate(child)),
            (_, "properties") => child
                .children()
                .filter(Node::is_element)
                .for_each(|one| append("properties", property(one))),
            ("layer", "data") => {
                let chunks = child.children().filter(|chunk| chunk.has_tag_name("chunk"));
                for chunk in chunks {
                    let mut value = translate(chunk);
                    value["data"] = data(chunk);
                    append("chunks", value);
                }
                fields.extend(
                    child.attributes().map(|pair| (pair.name().into(), pair.value().into())),
                );
                fields.insert("data".into(), data(child));
            }
            ("tile" | "imagelayer", "image") => {
                fields.insert("image".into(), translate(child));
                fields.insert("imagewidth".into(), child.attribute("width").into());
                fields.insert("imageheight".into(), child.attribute("height").into());
            }
            ("object", shape @ ("polygon" | "polyline")) => {
                let points = child.attribute("points").unwrap_or_default().split_whitespace();
                let points = points.map(|point| point.split_once(',').unwrap_or((point, "")));
                fields
                    .insert(shape.into(), points.map(|(x, y)| json!({ "x": x, "y": y })).collect());
            }
            ("object", shape) => drop(fields.insert(shape.into(), true.into())),
            ("template" | "tileset", name) | ("tile", name @ "objectgroup") => {
                drop(fields.insert(name.into(), translate(child)))
            }
            _ => {}
        }
    }
    Value::Object(fields)
}

/// The gids of `<tile>` elements, or else the text.
fn data(node: Node<'_, '_>) -> Value {
    let gid = |tile: Node<'_, '_>| tile.attribute("gid").unwrap_or("0").parse::<u32>().ok();
    let tiles: Vec<Value> = node
        .children()
        .filter(|tile| tile.has_tag_name("tile"))
        .map(|tile| gid(tile).into())
        .collect();
    if tiles.is_empty() {
        node.children()
            .filter(Node::is_text)
            .filter_map(|text| text.text())
            .collect::<String>()
            .into()
    } else {
        tiles.into()
    }
}

/// A property, a class's member or a list's item. The members of a class stay a list, with types.
fn property(node: Node<'_, '_>) -> Value {
    let text =
        node.attribute("value").or(node.attribute("default")).or(node.text()).unwrap_or_default();
    let kind = node.attribute("type");
    let value = match kind {
        Some("class") => node
            .children()
            .flat_map(|list| list.children())
            .filter(Node::is_element)
            .map(property)
            .collect(),
        Some("list") => node.children().filter(Node::is_element).map(property).collect(),
        Some("float") => text.parse::<f64>().map_or_else(|_| text.into(), Value::from),
        _ => Value::from(text),
    };
    json!({ "name": node.attribute("name"), "type": kind.unwrap_or("string"), "propertytype": node.attribute("propertytype"), "value": value })
}

/// The attributes of a map's first tag, without the cost of the rest.
pub fn heading(text: &Text) -> Option<Value> {
    let start = text.body.get(..400).unwrap_or(&text.body).find("<map ")?;
    let tag =
        text.body[start..].split_once('>').filter(|_| !text.body[..start].contains("<!--"))?.0;
    Some(translate(
        Document::parse(&format!("{}/>", tag.trim_end_matches('/'))).ok()?.root_element(),
    ))
}
