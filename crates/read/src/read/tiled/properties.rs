//! Custom properties, with all that they inherit.

use std::collections::BTreeMap;

use dungeon_blueprint::name::ObjectId;
use serde_json::{Value, json};

use crate::marks::mark::{Mark, Property};
use crate::read::json::{JsonFields, spell};
use crate::read::tiled_project::Project;

/// A project's classes can hold each other, so their nesting and their members are counted.
const MOST_DEPTH: usize = 16;
const MOST_MEMBERS: usize = 10_000;

/// The class of a tile or an object. Tiled 1.9 wrote `class`, and the versions before and after it `type`.
pub fn class(of: &Value) -> &str {
    Some(of.text("type")).filter(|class| !class.is_empty()).unwrap_or(of.text("class"))
}

/// Properties by name, each in the shape of Tiled's JSON.
#[derive(Clone, Default)]
pub struct Properties(BTreeMap<String, Value>);

impl Properties {
    /// The words and the properties of a map, a layer or an object, as it is written itself.
    pub fn mark(value: &Value, holder: &str, project: &Project) -> Mark {
        // Only an object may have its class in `type`, which for the others says what they are.
        let names = if holder == "object" {
            [class(value), value.text("name")]
        } else {
            [value.text("class"), ""]
        };
        let words = names.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).collect();
        let properties = Self::of(value).resolve(names[0], holder, project);
        Mark { words, properties, ..Mark::default() }
    }

    /// Those that are written in a map, a layer, a tileset or an object.
    pub fn of(value: &Value) -> Self {
        let mut properties = Self::default();
        properties.add(value.field("properties"));
        properties
    }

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
    /// `holder` is what has them, in the words of Tiled's `useAs`.
    pub fn resolve(&self, class: &str, holder: &str, project: &Project) -> Vec<Property> {
        let mut all = Self::default();
        let mut resolved = Vec::new();
        all.add_list(project.members(class, holder));
        all.0.extend(self.0.clone());
        all.flatten("", project, 0, &mut resolved);
        resolved
    }

    fn flatten(&self, prefix: &str, project: &Project, depth: usize, resolved: &mut Vec<Property>) {
        for (name, entry) in &self.0 {
            let mut property = Property { name: format!("{prefix}{name}"), ..Property::default() };
            if is_class(entry) {
                let members = Self::members_of(entry, project);
                let prefix = format!("{}.", property.name);
                resolved.push(property);
                if depth < MOST_DEPTH && resolved.len() < MOST_MEMBERS {
                    members.flatten(&prefix, project, depth + 1, resolved);
                }
            } else {
                property.is_blank = !gather(entry, depth > 0, project, &mut property);
                property.value = spell(&entry["value"])
                    .filter(|_| !entry["value"].is_array())
                    .unwrap_or_else(|| property.items.join(","));
                let prefix = format!("{}.", property.name);
                let list = resolved.len();
                resolved.push(property);
                if depth < MOST_DEPTH {
                    add_members_of_items(entry, &prefix, project, depth + 1, list, resolved);
                }
            }
        }
    }

    /// The members of a value that is a class, over those of the project.
    fn members_of(class: &Value, project: &Project) -> Self {
        let mut members = Self::default();
        members.add_list(project.members(custom_type(class), "property"));
        members.add(class.field("value"));
        members
    }
}

fn is_class(value: &Value) -> bool {
    value.text("type") == "class" || value["value"].is_object()
}

/// Gives a list of classes a property `list.member` for each member, which holds what all its items
/// have there. The list itself is at `resolved[list]`.
fn add_members_of_items(
    entry: &Value,
    prefix: &str,
    project: &Project,
    depth: usize,
    list: usize,
    resolved: &mut Vec<Property>,
) {
    for item in entry["value"].as_array().into_iter().flatten().filter(|item| item.is_object()) {
        if resolved.len() >= MOST_MEMBERS || depth > MOST_DEPTH {
            return;
        } else if !is_class(item) {
            add_members_of_items(item, prefix, project, depth + 1, list, resolved);
            continue;
        }
        let mut members = Vec::new();
        Properties::members_of(item, project).flatten(prefix, project, depth, &mut members);
        resolved[list].is_blank = false;
        for mut member in members {
            match resolved[list..].iter_mut().find(|known| known.name == member.name) {
                None => resolved.push(member),
                Some(known) => {
                    known.items.append(&mut member.items);
                    known.targets.append(&mut member.targets);
                    known.value = known.items.join(",");
                    known.is_blank &= member.is_blank;
                    known.is_broken |= member.is_broken;
                    known.is_untyped |= member.is_untyped;
                    known.is_coded |= member.is_coded;
                }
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
fn gather(entry: &Value, is_member: bool, project: &Project, property: &mut Property) -> bool {
    if let Value::Array(list) = &entry["value"] {
        let mut holds = false;
        for item in list {
            let typed = if item.is_object() { item.clone() } else { json!({ "value": item }) };
            if !typed["value"].is_object() {
                holds |= gather(&typed, false, project, property);
                continue;
            }
            // What the members of a class hold counts for its list too. XML has them as a list anyway.
            for member in Properties::members_of(&typed, project)
                .0
                .values()
                .filter(|member| member.text("type") == "object")
            {
                holds |= gather(member, false, project, property);
            }
        }
        return holds;
    }
    let (Some(value), custom) = (spell(&entry["value"]), custom_type(entry)) else { return false };
    let before = property.items.len();
    property.is_untyped |= is_member && entry.text("type").is_empty() && entry["value"].is_u64();
    match (entry.text("type"), custom.is_empty()) {
        ("object", _) if value == "0" => property.is_broken = true,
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
    property.items.len() > before || entry.text("type") == "int"
}
