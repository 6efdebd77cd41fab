//! A Tiled project: the defaults of its classes, and the names of its enums.

use std::collections::HashMap;

use serde_json::Value;

use crate::read::json::Fields;

#[derive(Default)]
pub struct Project {
    /// Each class's members, in the shape of properties.
    classes: HashMap<String, Vec<Value>>,
    /// Each enum's names, and whether its values are flags.
    enums: HashMap<String, (Vec<String>, bool)>,
}

impl Project {
    pub fn of(project: &Value) -> Result<Self, String> {
        let mut known = Self::default();
        for own in project.list("propertyTypes")? {
            let name = own.text("name").to_owned();
            if own.text("type") == "class" {
                known.classes.insert(name, own.list("members")?.to_vec());
            } else {
                let names = own
                    .list("values")?
                    .iter()
                    .map(|name| name.as_str().unwrap_or_default().to_owned());
                known.enums.insert(name, (names.collect(), own["valuesAsFlags"] == true));
            }
        }
        Ok(known)
    }

    /// Adds the classes of an `objecttypes.xml` or its JSON form, except those that are known already.
    pub fn add_object_types(&mut self, types: &Value) -> Result<(), String> {
        for class in types.as_array().map_or(types.list("objecttypes"), |list| Ok(list))? {
            let members = class.list("properties")?.to_vec();
            self.classes.entry(class.text("name").to_owned()).or_insert(members);
        }
        Ok(())
    }

    pub fn members(&self, class: &str) -> &[Value] {
        self.classes.get(class).map_or(&[], Vec::as_slice)
    }

    /// The names that an enum's number stands for, if the project has that enum.
    pub fn names(&self, kind: &str, number: u64) -> Option<Vec<String>> {
        let (names, are_flags) = self.enums.get(kind)?;
        let is_set = |i: u64| if *are_flags { i < 64 && number >> i & 1 == 1 } else { i == number };
        Some(
            names
                .iter()
                .zip(0..)
                .filter(|pair| is_set(pair.1))
                .map(|pair| pair.0.clone())
                .collect(),
        )
    }
}
