//! Each folder of `src/` uses only those below it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// From the bottom up.
const LAYERS: &[&str] = &[
    "printable",
    "problem",
    "text",
    "toml_file",
    "content",
    "sim",
    "services",
    "import",
    "lua",
    "game",
    "store",
    "replay",
    "folder",
    "scenario",
    "lint",
    "share",
    "server",
    "cli",
];

#[test]
fn each_folder_imports_only_those_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let mut offences = BTreeSet::new();
    for entry in WalkDir::new(&src) {
        let path = entry.unwrap().into_path();
        let relative = path.strip_prefix(&src).unwrap();
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        // Tests may drive a whole game.
        let is_test = relative
            .iter()
            .any(|part| part == "tests" || part == "tests.rs");
        if !is_rust || is_test {
            continue;
        }
        let top = relative.iter().next().unwrap().to_str().unwrap();
        let layer = top.trim_end_matches(".rs");
        if layer == "lib" || layer == "main" {
            continue;
        }
        let own_height = height(layer).unwrap_or_else(|| panic!("add {layer} to LAYERS"));
        for name in imports(&fs::read_to_string(&path).unwrap()) {
            let used = height(&name).or_else(|| height_of_export(&root, &name));
            if used.is_some_and(|used| used > own_height) {
                offences.insert(format!("{} uses crate::{name}", relative.display()));
            }
        }
    }
    assert!(offences.is_empty(), "{offences:#?}");
}

#[test]
fn imports_are_found_in_paths_and_groups_but_not_in_comments_or_tests() {
    let source = "use crate::a::B;\nuse crate::{c::{D, e}, F};\n/// [`crate::g`]\n\
                  #[cfg(test)]\nmod tests {\nuse crate::h;\n}";
    assert_eq!(imports(source), ["a", "c", "F"]);
    assert_eq!(
        height_of_export("pub use self::game::{Answer,\n Game};", "Game"),
        height("game")
    );
}

fn height(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|known| *known == layer)
}

/// The height of the layer that `lib.rs` takes a name from.
fn height_of_export(root: &str, name: &str) -> Option<usize> {
    root.split("pub use self::").skip(1).find_map(|rest| {
        let statement = rest.split(';').next()?;
        let mut words = statement.split(|c| !is_in_name(c));
        let layer = words.next()?;
        if words.any(|word| word == name) {
            height(layer)
        } else {
            None
        }
    })
}

/// The first name of every path that starts at `crate::`.
fn imports(source: &str) -> Vec<String> {
    let source = source.replace('\r', "");
    let before_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = before_tests
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect();
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let Some(group) = path.strip_prefix('{') else {
            names.push(first_name(path));
            continue;
        };
        names.push(first_name(group));
        let mut depth = 0;
        for (index, c) in group.char_indices() {
            match c {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 => names.push(first_name(&group[index + 1..])),
                _ => {}
            }
        }
    }
    names
}

fn first_name(path: &str) -> String {
    let letters = path.trim_start().chars();
    letters.take_while(|&c| is_in_name(c)).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
