//! A Tiled project: the defaults of its classes, and the names of its enums.

use std::collections::HashMap;

use serde_json::Value;

use crate::read::json::JsonFields;

#[derive(Default)]
pub struct Project {
    /// The classes of each name. Several may share one, if they are for different things.
    classes: HashMap<String, Vec<Class>>,
    /// Each enum's names, and whether its values are flags.
    enums: HashMap<String, (Vec<String>, bool)>,
}

struct Class {
    /// In the shape of properties.
    members: Vec<Value>,
    /// Tiled's `useAs`: what may have this class, such as "object". Without it anything may.
    uses: Option<Vec<Value>>,
}

impl Project {
    pub fn of(project: &Value) -> Result<Self, String> {
        let mut known = Self::default();
        for definition in project.list("propertyTypes")? {
            let name = definition.text("name").to_owned();
            if definition.text("type") == "class" {
                let members = definition.list("members")?.to_vec();
                let uses = definition["useAs"].as_array().cloned();
                known.classes.entry(name).or_default().push(Class { members, uses });
            } else {
                let names = definition
                    .list("values")?
                    .iter()
                    .map(|name| name.as_str().unwrap_or_default().to_owned());
                known.enums.insert(name, (names.collect(), definition["valuesAsFlags"] == true));
            }
        }
        Ok(known)
    }

    /// Adds the classes of an `objecttypes.xml` or its JSON form, after those that are known already.
    pub fn add_object_types(&mut self, types: &Value) -> Result<(), String> {
        for class in types.as_array().map_or(types.list("objecttypes"), |list| Ok(list))? {
            let members = class.list("properties")?.to_vec();
            self.classes
                .entry(class.text("name").to_owned())
                .or_default()
                .push(Class { members, uses: None });
        }
        Ok(())
    }

    /// The defaults of a class, if it is one for this `holder`, which is a word of `useAs`.
    pub fn members(&self, class: &str, holder: &str) -> &[Value] {
        let applies = |class: &&Class| {
            class.uses.as_ref().is_none_or(|uses| uses.iter().any(|word| word == holder))
        };
        self.classes
            .get(class)
            .into_iter()
            .flatten()
            .find(applies)
            .map_or(&[], |class| &class.members)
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
