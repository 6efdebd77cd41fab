//! Custom properties, with all that they inherit.

use std::collections::BTreeMap;

use dungeon_core::__private::ObjectId;
use serde_json::{Value, json};

use super::project::Project;
use crate::marks::mark::Property;
use crate::read::json::{Fields, spell};

/// A project's classes can hold each other, so their nesting and their members are counted.
const MOST_DEPTH: usize = 16;
const MOST_MEMBERS: usize = 10_000;

/// Properties by name, each in the shape of Tiled's JSON.
#[derive(Clone, Default)]
pub struct Properties(BTreeMap<String, Value>);

impl Properties {
    /// Adds properties over those that are there. As in Tiled, a class's value is replaced whole.
    pub fn add(&mut self, properties: Option<&Value>) {
        match properties {
            Some(Value::Array(list)) => self.add_list(list),
            // A class's members, and all properties before Tiled 1.2. Their types are not written.
            Some(Value::Object(keyed)) => {
                for (name, value) in keyed {
                    self.0.entry(name.clone()).or_insert(json!({}))["value"] = value.clone();
                }
            }
            _ => {}
        }
    }

    fn add_list(&mut self, list: &[Value]) {
        self.0.extend(
            list.iter()
                .filter(|one| one.is_object())
                .map(|one| (one.text("name").to_owned(), one.clone())),
        );
    }

    /// What a legend sees of them, over the defaults of a class. A member is named `outer.inner`.
    pub fn resolve(&self, class: &str, project: &Project) -> Vec<Property> {
        let mut all = Self::default();
        let mut resolved = Vec::new();
        all.add_list(project.members(class));
        all.0.extend(self.0.clone());
        all.flatten("", project, 0, &mut resolved);
        resolved
    }

    fn flatten(&self, prefix: &str, project: &Project, depth: usize, resolved: &mut Vec<Property>) {
        for (name, own) in &self.0 {
            let mut property = Property { name: format!("{prefix}{name}"), ..Property::default() };
            if own.text("type") == "class" || own["value"].is_object() {
                let mut members = Self::default();
                members.add_list(project.members(custom_type(own)));
                members.add(own.field("value"));
                let prefix = format!("{}.", property.name);
                resolved.push(property);
                if depth < MOST_DEPTH && resolved.len() < MOST_MEMBERS {
                    members.flatten(&prefix, project, depth + 1, resolved);
                }
            } else {
                property.is_blank = !gather(own, depth > 0, project, &mut property);
                property.value = spell(&own["value"])
                    .filter(|_| !own["value"].is_array())
                    .unwrap_or_else(|| property.items.join(","));
                resolved.push(property);
            }
        }
    }
}

/// A map writes the key in lower case, and a project does not.
fn custom_type(property: &Value) -> &str {
    Some(property.text("propertytype"))
        .filter(|name| !name.is_empty())
        .unwrap_or(property.text("propertyType"))
}

/// Adds a value's items and targets to a property, and tells whether it holds anything.
fn gather(own: &Value, is_member: bool, project: &Project, property: &mut Property) -> bool {
    if let Value::Array(list) = &own["value"] {
        let mut holds = false;
        for item in list {
            let typed = if item.is_object() { item.clone() } else { json!({ "value": item }) };
            holds |= gather(&typed, false, project, property);
        }
        return holds;
    }
    let (Some(value), custom) = (spell(&own["value"]), custom_type(own)) else { return false };
    let before = property.items.len();
    match (own.text("type"), custom.is_empty()) {
        ("object", _) if value == "0" => {}
        ("object", _) => {
            property.targets.push(ObjectId::new(&value));
            property.items.push(value);
        }
        ("int", false) => {
            let names = value.parse().ok().and_then(|number| project.names(custom, number));
            property.is_coded |= names.is_none();
            property.items.extend(names.unwrap_or(vec![value]));
        }
        // JSON does not say which members of a class are enums.
        (kind, is_plain) if !is_plain || (is_member && kind.is_empty() && value.contains(',')) => {
            property
                .items
                .extend(value.split(',').filter(|flag| !flag.is_empty()).map(str::to_owned));
        }
        _ => property.items.push(value),
    }
    property.items.len() > before || own.text("type") == "int"
}
