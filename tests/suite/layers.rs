//! Holds `src/` to its layers: each uses only those before it, and has its own types' methods.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use syn::{Item, Type, UseTree};

fn items(path: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(path).unwrap())
        .unwrap()
        .items
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name)
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .filter(|path| path.extension().is_some_and(|it| it == "rs"))
        .collect()
}

/// In the order of `lib.rs`.
fn layers() -> Vec<String> {
    let names = items(&source("lib.rs"))
        .into_iter()
        .filter_map(|item| match item {
            Item::Mod(module) => Some(module.ident.to_string()),
            _ => None,
        });
    names.filter(|name| name != "fuzzing").collect()
}

/// A layer is a folder, or one file.
fn files_of(layer: &str) -> Vec<PathBuf> {
    if source(layer).is_dir() {
        files_under(&source(layer))
    } else {
        vec![source(layer).with_extension("rs")]
    }
}

/// Each path that a `use` names, as its segments.
fn paths(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(path) => {
            let under = |rest| [vec![path.ident.to_string()], rest].concat();
            paths(&path.tree).into_iter().map(under).collect()
        }
        UseTree::Name(name) => vec![vec![name.ident.to_string()]],
        UseTree::Rename(rename) => vec![vec![rename.ident.to_string()]],
        UseTree::Group(group) => group.items.iter().flat_map(paths).collect(),
        UseTree::Glob(_) => Vec::new(),
    }
}

fn imports(file: &Path) -> Vec<Vec<String>> {
    let of = |item| {
        if let Item::Use(import) = item {
            paths(&import.tree)
        } else {
            Vec::new()
        }
    };
    items(file).into_iter().flat_map(of).collect()
}

#[test]
fn a_layer_uses_only_those_before_it() {
    let layers = layers();
    let exported = imports(&source("lib.rs")).into_iter();
    let homes: HashMap<String, String> = exported
        .map(|path| (path[path.len() - 1].clone(), path[0].clone()))
        .collect();
    for (rank, layer) in layers.iter().enumerate() {
        for file in files_of(layer) {
            for path in imports(&file).iter().filter(|path| path[0] == "crate") {
                let used = homes.get(&path[1]).unwrap_or(&path[1]);
                assert!(
                    layers[..=rank].contains(used),
                    "{} uses {used}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn methods_live_in_the_layer_of_their_type() {
    for layer in layers() {
        let (mut defined, mut extended) = (Vec::new(), Vec::new());
        for file in files_of(&layer) {
            for item in items(&file) {
                match item {
                    Item::Struct(it) => defined.push(it.ident.to_string()),
                    Item::Enum(it) => defined.push(it.ident.to_string()),
                    Item::Type(it) => defined.push(it.ident.to_string()),
                    // A macro may define any of the names in it.
                    Item::Macro(it) => {
                        defined.extend(it.mac.tokens.into_iter().map(|token| token.to_string()));
                    }
                    Item::Impl(it) if it.trait_.is_none() => {
                        let Type::Path(name) = *it.self_ty else {
                            continue;
                        };
                        extended.push(name.path.segments[0].ident.to_string());
                    }
                    _ => {}
                }
            }
        }
        // `Position::perft` stands beside the code that counts.
        extended
            .retain(|name| !defined.contains(name) && (&*layer, &**name) != ("perft", "Position"));
        assert!(extended.is_empty(), "{layer} gives methods to {extended:?}");
    }
}

#[test]
fn the_manual_lists_the_layers_in_their_order() {
    let page = include_str!("../../docs/architecture.md");
    let rows = page
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    assert_eq!(rows.map(|(name, _)| name).collect::<Vec<_>>(), layers());
}

#[test]
fn only_the_front_ends_depend_on_the_cli_feature() {
    for layer in layers().iter().filter(|layer| *layer != "front") {
        for file in files_of(layer) {
            let text = fs::read_to_string(&file).unwrap();
            assert!(!text.contains(r#"feature = "cli""#), "{}", file.display());
        }
    }
}
