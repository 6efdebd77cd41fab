//! No two modules import each other, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::project::checkout;

type Module = Vec<String>;

fn gather(folder: &Path, module: &Module, sources: &mut BTreeMap<Module, String>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = if ["mod", "lib", "main"].contains(&name.as_str()) {
            module.clone()
        } else {
            [&module[..], &[name]].concat()
        };
        if own == ["tests"] {
        } else if path.is_dir() {
            gather(&path, &own, sources);
        } else {
            sources.insert(own, fs::read_to_string(path).unwrap());
        }
    }
}

/// The paths that a `use` tree names.
fn paths(tree: &str) -> Vec<String> {
    let Some((prefix, rest)) = tree.split_once('{') else { return vec![tree.to_owned()] };
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    let branches = rest[..rest.len() - 1].split(is_separator).filter(|branch| !branch.is_empty());
    branches.flat_map(paths).map(|path| format!("{prefix}{path}")).collect()
}

fn imports(module: &Module, sources: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let source = &sources[module];
    let trees = source.match_indices("use ").filter(|found| {
        found.0 == 0 || source[..found.0].ends_with(['\n']) || source[..found.0].ends_with("pub ")
    });
    let trees = trees
        .map(|found| source[found.0 + 4..].split(';').next().unwrap().replace([' ', '\n'], ""));
    let resolve = |path: String| {
        let mut target = module.clone();
        for part in path.split("::") {
            match part {
                "crate" => target.clear(),
                "super" => drop(target.pop()),
                _ if sources.contains_key(&[&target[..], &[part.to_owned()]].concat()) => {
                    target.push(part.to_owned())
                }
                _ => break,
            }
        }
        target
    };
    trees.flat_map(|tree| paths(&tree)).map(resolve).filter(|target| target != module).collect()
}

#[test]
fn imports_go_one_way() {
    for name in ["dungeon-core", "dungeon-load", "dungeon-macros", "dungeon-cli"] {
        let mut sources = BTreeMap::new();
        gather(&checkout().join(name).join("src"), &Vec::new(), &mut sources);
        let mut left: BTreeMap<_, _> =
            sources.keys().map(|module| (module, imports(module, &sources))).collect();
        assert!(left.values().map(BTreeSet::len).sum::<usize>() >= left.len() / 2, "{name}");
        while let Some(&leaf) = left.keys().find(|&module| {
            left[module].iter().all(|other| !left.contains_key(other))
                || left.values().all(|others| !others.contains(*module))
        }) {
            left.remove(leaf);
        }
        assert!(left.is_empty(), "in {name} these import each other: {:?}", left.keys());
    }
}
