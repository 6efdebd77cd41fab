//! How a macro finds files, and makes Cargo watch them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::{env, fs};

use dungeon_read::files::access::Front;
use dungeon_read::files::paths::tidy;
use proc_macro2::TokenStream;
use quote::quote;

/// The build of the crate that calls a macro.
#[derive(Default)]
pub struct Build {
    /// The variables that paths have used.
    variables: RefCell<Vec<String>>,
    /// Whether the call is a `check!`, which stands for levels that the game loads by itself.
    pub vouches_for_files: bool,
}

impl Front for Build {
    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        let root = if Path::new(path).is_absolute() {
            Some(PathBuf::new())
        } else {
            env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
        };
        let full = root.and_then(|root| std::path::absolute(root.join(path)).ok()).ok_or(
            "is relative, and CARGO_MANIFEST_DIR is not set: build with Cargo, set it, or give an \
             absolute path",
        )?;
        full.to_str().ok_or(
            "is in a folder whose name is not Unicode, so Cargo cannot watch it: rename the folder",
        )?;
        Ok(full)
    }

    fn variable(&self, name: &str) -> Result<String, String> {
        self.variables.borrow_mut().push(name.to_owned());
        let fix = if name == "OUT_DIR" {
            "give the crate a build script"
        } else {
            "set it, or mend its name"
        };
        env::var(name).map_err(|_| format!("is not set in this build: {fix}"))
    }

    fn origin(&self) -> &'static str {
        "a path in the call is relative to the folder of the crate's Cargo.toml"
    }

    /// Cargo sets `OUT_DIR` for a crate with a build script, and keeps what the script printed beside
    /// that folder. It does not promise the latter, so without that file any script is trusted.
    fn minds_new_files(&self, folder: &str) -> bool {
        let out = env::var("OUT_DIR").ok().filter(|_| self.vouches_for_files);
        let Some(out) = out else { return !self.vouches_for_files };
        let Ok(printed) = fs::read_to_string(Path::new(&out).with_file_name("output")) else {
            return true;
        };
        let orders = printed.lines().filter_map(|line| line.trim().strip_prefix("cargo:"));
        let paths = orders
            .filter_map(|order| order.trim_start_matches(':').strip_prefix("rerun-if-changed="));
        // For a script that names nothing to watch, Cargo watches the whole package.
        let package = (!printed.contains(":rerun-if-")).then_some(".");
        let full = |path: &str| self.locate(path).map(|path| tidy(&path)).unwrap_or_default();
        let folder = full(folder);
        paths.chain(package).chain([&*out]).map(full).any(|watched| {
            // Cargo runs a script on every build if it watches a path that does not exist.
            let Ok(watched) = watched.canonicalize() else { return true };
            folder.ancestors().any(|above| above.canonicalize().is_ok_and(|above| above == watched))
        })
    }

    fn pick_one(&self) -> &'static str {
        "pick one with `level = \"name\"`, or take all with `levels!`"
    }
}

impl Build {
    /// An item that makes Cargo rebuild when a file or a variable changes. Including a file is the
    /// one stable way. In a function that nothing calls, its bytes are stored nowhere.
    pub fn watch(&self, files: &[PathBuf]) -> TokenStream {
        if files.is_empty() {
            return TokenStream::new();
        }
        let paths = files.iter().map(|file| file.to_string_lossy());
        let variables = self.variables.borrow();
        quote! {
            const _: () = {
                fn _watch() {
                    #( let _ = ::core::include_bytes!(#paths); )*
                    #( let _ = ::core::env!(#variables); )*
                }
            };
        }
    }
}
