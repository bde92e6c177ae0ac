//! The manual is true: generated pages are current, examples run, and links lead somewhere.

use std::fs;

use crate::support::{Folder, project};

fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let names = docs
        .filter(|name| name.ends_with(".md"))
        .chain(["README.md".to_owned()]);
    names
        .map(|name| (name.clone(), fs::read_to_string(project(&name)).unwrap()))
        .collect()
}

#[test]
fn the_generated_pages_are_current() {
    let folder = Folder::new(&[]);
    folder.run(&["types", "--markdown"]).expect(0, &[]);
    for page in ["hooks.md", "api.md"] {
        let is_current =
            fs::read_to_string(project(&format!("docs/{page}"))).unwrap() == folder.read(page);
        assert!(
            is_current,
            "docs/{page} is stale; run `cargo run -- types --markdown docs`"
        );
    }
}

/// Every Lua example names its file on its first line, as TOML examples may. A page's files make one server folder,
/// which must pass `check` and its tests.
#[test]
fn every_example_loads_and_passes_its_tests() {
    let mut examples = 0;
    for (name, text) in pages() {
        let (folder, mut has_tests) = (Folder::new(&[]), false);
        for (language, code) in text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
        {
            let first = code.lines().next().unwrap_or_default();
            let file = match language {
                "lua" => first
                    .strip_prefix("-- ")
                    .filter(|file| file.ends_with(".lua"))
                    .unwrap_or_else(|| panic!("{name}: {first} names no file")),
                "toml"
                    if let Some(file) = first
                        .strip_prefix("# ")
                        .filter(|file| file.ends_with(".toml")) =>
                {
                    file
                }
                _ => continue,
            };
            assert!(
                !folder.path(file).exists(),
                "{name} has two examples called {file}"
            );
            folder.write(file, code);
            (examples, has_tests) = (examples + 1, has_tests || file.ends_with(".test.lua"));
        }
        let bundled = project("mods").display().to_string();
        if has_tests {
            folder
                .run(&["test", ".", "--mods", &bundled])
                .expect(0, &[]);
        }
        folder.run(&["init", "--all"]).expect(0, &[]);
        folder.run(&["check"]).expect(0, &["0 errors, 0 warnings"]);
    }
    assert!(examples > 20);
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    for (name, text) in pages() {
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() {
                project(&name)
            } else {
                project(&name).with_file_name(file)
            };
            let has_heading = |page: String| {
                page.lines().any(|line| {
                    line.starts_with('#')
                        && line
                            .trim_start_matches(['#', ' '])
                            .to_lowercase()
                            .replace(' ', "-")
                            == anchor
                })
            };
            assert!(
                path.exists()
                    && (anchor.is_empty() || fs::read_to_string(path).is_ok_and(has_heading)),
                "{name}: {link}"
            );
        }
    }
}
