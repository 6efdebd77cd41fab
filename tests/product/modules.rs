//! No two modules or folders depend on each other, and folders depend only on earlier ones.
//!
//! A module depends on another if it names it in a `use` of any visibility or in a path within its
//! code, or if it calls a method that the other adds to a type from elsewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

use crate::project::checkout;

/// The folders of each crate, of which each may depend only on those before it.
const FOLDERS: [(&str, &str); 9] = [
    ("crates/solve", "game search check diagnose layout play"),
    ("crates/level", "grid error classic mechanic level picture heapless"),
    ("crates/read", "diagnostic files settings marks read legend"),
    ("crates/load", "verdict pipeline loader"),
    ("crates/blueprint", ""),
    ("crates/search", ""),
    ("dungeon-core", ""),
    ("dungeon-macros", "scan grid full"),
    ("dungeon-cli", ""),
];

/// The one method that lies outside its type's folder. A level knows nothing of its pictures.
const FAR_METHODS: [(&str, &str); 1] = [("Level", "svg")];

/// A module's path from its crate's root.
type Module = Vec<String>;
type Dependencies = BTreeMap<Module, BTreeSet<Module>>;

/// What one file says that could tie it to another.
#[derive(Default)]
struct Mentions {
    paths: Vec<Vec<String>>,
    calls: BTreeSet<String>,
    types: BTreeSet<String>,
    /// The type and the name of each method that is not a trait's.
    methods: Vec<(String, String)>,
}

impl Mentions {
    fn add_use(&mut self, mut prefix: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                self.add_use(prefix, &path.tree);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_use(prefix.clone(), tree))
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.paths.push([prefix, vec![ident.to_string()]].concat());
            }
            syn::UseTree::Glob(_) => self.paths.push(prefix),
        }
    }

    fn names(&self, name: &str) -> bool {
        self.types.contains(name) || self.paths.iter().flatten().any(|part| part == name)
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let parts: Vec<String> =
            path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if let [_, .., last] = &parts[..] {
            self.calls.insert(last.clone());
            self.paths.push(parts);
        }
        visit::visit_path(self, path);
    }

    /// `pub(crate)` and `pub(super)` are no paths to anything.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// A macro's input is not parsed, so its paths are found in its text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        for word in text
            .split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':')
            .filter(|word| word.contains("::"))
        {
            self.paths.push(word.split("::").map(str::to_owned).collect());
        }
        visit::visit_macro(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.calls.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(inline) if inline.ident == "tests" => return,
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. }) => {
                self.types.insert(ident.to_string());
            }
            syn::Item::Impl(block) if block.trait_.is_none() => {
                if let syn::Type::Path(own) = &*block.self_ty {
                    let owner = own.path.segments.last().unwrap().ident.to_string();
                    for member in &block.items {
                        if let syn::ImplItem::Fn(method) = member
                            && !matches!(method.vis, syn::Visibility::Inherited)
                        {
                            self.methods.push((owner.clone(), method.sig.ident.to_string()));
                        }
                    }
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

/// Reads the source of each module below a folder, except the tests.
fn gather(folder: &Path, module: &Module, sources: &mut BTreeMap<Module, String>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = match name.as_str() {
            "tests" => continue,
            "mod" | "lib" | "main" => module.clone(),
            _ => [&module[..], &[name]].concat(),
        };
        if path.is_dir() {
            gather(&path, &own, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(own, fs::read_to_string(path).unwrap());
        }
    }
}

/// The module that a path, written in another, leads into.
fn target(from: &Module, path: &[String], modules: &BTreeMap<Module, Mentions>) -> Module {
    let mut target = from.clone();
    for part in path {
        let child = [&target[..], std::slice::from_ref(part)].concat();
        match part.as_str() {
            "crate" => target.clear(),
            "super" => drop(target.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => target = child,
            _ => break,
        }
    }
    target
}

/// What is left after all that is on no circle has been taken away.
fn circles(mut left: Dependencies) -> Vec<Module> {
    let is_outside = |left: &Dependencies, module: &Module| {
        left[module].iter().all(|other| !left.contains_key(other))
            || left.values().all(|others| !others.contains(module))
    };
    while let Some(module) = left.keys().find(|module| is_outside(&left, module)).cloned() {
        left.remove(&module);
    }
    left.into_keys().collect()
}

/// Everything that is wrong with a crate of these sources and this order of folders.
fn faults(sources: &BTreeMap<Module, String>, order: &str) -> Vec<String> {
    let mut modules = BTreeMap::new();
    for (module, source) in sources {
        let mut mentions = Mentions::default();
        mentions.visit_file(&syn::parse_file(source).unwrap());
        modules.insert(module.clone(), mentions);
    }

    let mut faults = Vec::new();
    let mut files = Dependencies::new();
    for (module, mentions) in &modules {
        files.insert(
            module.clone(),
            mentions.paths.iter().map(|path| target(module, path, &modules)).collect(),
        );
    }
    for (module, mentions) in &modules {
        for (owner, method) in
            mentions.methods.iter().filter(|own| !mentions.types.contains(&own.0))
        {
            let home =
                modules.iter().find(|other| other.1.types.contains(owner)).map(|home| home.0);
            if !order.is_empty()
                && home.is_some_and(|home| home.first() != module.first())
                && !FAR_METHODS.contains(&(owner, method))
            {
                faults.push(format!(
                    "{module:?} adds `{method}` to `{owner}`, which is in another folder"
                ));
            }
            for (caller, _) in modules
                .iter()
                .filter(|other| other.1.calls.contains(method) && other.1.names(owner))
            {
                files.get_mut(caller).unwrap().insert(module.clone());
            }
        }
    }
    files.iter_mut().for_each(|(module, others)| _ = others.remove(module));
    // A crate's root names all its modules.
    files.remove(&Module::new());

    // Where two paths part, the first one's folder depends on the second one's.
    let mut folders = Dependencies::new();
    for (module, other) in
        files.iter().flat_map(|(module, others)| others.iter().map(move |other| (module, other)))
    {
        let Some(fork) = module.iter().zip(other).position(|(a, b)| a != b) else { continue };
        folders.entry(module[..=fork].to_vec()).or_default().insert(other[..=fork].to_vec());
        let rank = |module: &Module| order.split(' ').position(|folder| folder == module[0]);
        if fork == 0 && !order.is_empty() && (rank(other).is_none() || rank(module) < rank(other)) {
            faults.push(format!(
                "{module:?} depends on {other:?}, whose folder does not come earlier"
            ));
        }
    }
    for (what, circle) in [("files", circles(files)), ("folders", circles(folders))] {
        if !circle.is_empty() {
            faults.push(format!("these {what} depend on each other: {circle:?}"));
        }
    }
    faults
}

fn sources_of(name: &str) -> BTreeMap<Module, String> {
    let mut sources = BTreeMap::new();
    gather(&checkout().join(name).join("src"), &Vec::new(), &mut sources);
    sources
}

#[test]
fn dependencies_go_one_way() {
    let all: Vec<String> =
        FOLDERS.iter().flat_map(|(name, order)| faults(&sources_of(name), order)).collect();
    assert!(all.is_empty(), "{all:#?}");
}

#[test]
fn a_planted_circle_of_each_kind_is_found() {
    let plants: [(&[(&str, &str)], &str); 8] = [
        (&[("search::queue", "use super::dispatch::answer;")], "these files"),
        (
            &[("search::queue", "pub(crate) use crate::search::{work::Work, dispatch as d};")],
            "these files",
        ),
        (
            &[("search::queue", "fn f() { crate::search::dispatch::needs(todo!()); }")],
            "these files",
        ),
        (&[("search::queue", "fn f() { assert!(super::dispatch::has_needs(p)); }")], "these files"),
        (
            &[
                ("search::dispatch", "impl Queue { pub fn far(&self) {} }"),
                ("search::queue", "fn f(q: Queue) { q.far() }"),
            ],
            "these files",
        ),
        (
            &[("search::space::states", "use crate::search::general::frontier::CyclicFrontier;")],
            "these folders",
        ),
        (&[("check", "impl Rulebook { pub fn deny(&self) {} }")], "in another folder"),
        (&[("game::memory", "use crate::play::event::Event;")], "does not come earlier"),
    ];
    let (name, order) = FOLDERS[0];
    for (additions, expected) in plants {
        let mut sources = sources_of(name);
        for (module, code) in additions {
            *sources
                .get_mut(&module.split("::").map(str::to_owned).collect::<Module>())
                .unwrap() += code;
        }
        let found = faults(&sources, order);
        assert!(found.iter().any(|fault| fault.contains(expected)), "{additions:?} gave {found:?}");
    }
}
