//! The commented settings files that `init` and `new` write, and what `check` makes of a schema.

use std::fs;

use crate::support::Folder;

/// Settings have no space after their `#`, and explanations do.
fn uncommented(text: &str) -> String {
    let is_setting = |line: &&str| !line.starts_with("# ");
    let lines = text.lines().filter(is_setting);
    let lines: Vec<&str> = lines.map(|line| line.trim_start_matches('#')).collect();
    lines.join("\n")
}

#[test]
fn each_file_sets_nothing_and_uncommented_holds_every_default() {
    let folder = Folder::new(&[]);
    folder.run(&["init"]).expect(0, &[]);
    folder
        .run(&["new", "mine"])
        .expect(0, &["config/mine.toml"]);
    for name in ["kits", "economy", "mine"] {
        let text = folder.read(&format!("config/{name}.toml"));
        assert_eq!(text.parse(), Ok(toml::Table::new()), "{name}");
        let manifest: toml::Table = folder
            .read(&format!("mods/{name}/mod.toml"))
            .parse()
            .unwrap();
        let settings: toml::Table = uncommented(&text).parse().unwrap();
        for (key, default) in manifest["config"].as_table().unwrap() {
            assert_eq!(settings.get(key), Some(default), "{name}");
        }
    }
    let mine = folder.read("config/mine.toml");
    assert!(mine.contains("multiplied by.\n# It takes a number, at least 0.\n#multiplier = 2"));
}

#[test]
fn init_explains_a_mod_of_your_own_and_keeps_a_file_in_any_letter_case() {
    let manifest = "[config]\n# How far.\nrange = 3 # Metres.\n[config.'odd key']\nx = 'a\"b'";
    let folder = Folder::new(&[
        ("mods/own/mod.toml", manifest),
        ("mods/own/init.lua", "print(1)"),
        ("config/Economy.TOML", "currency = 'gems'"),
    ]);
    folder.run(&["init"]).expect(0, &[]);
    let own = folder.read("config/own.toml");
    assert!(own.contains("# How far.\n# Metres.\n#range = 3"), "{own}");
    folder.write("config/own.toml", uncommented(&own));
    folder.run(&["check"]).expect(0, &["0 errors, 0 warnings"]);
    let files = fs::read_dir(folder.path("config")).unwrap().flatten();
    let twins = files.filter(|file| file.file_name().eq_ignore_ascii_case("economy.toml"));
    assert_eq!(twins.count(), 1);
}

#[test]
fn check_reports_every_breach_of_a_schema() {
    let manifest = "[config]\nn = 1\ngift = 'log'\n\
                    [schema]\nn = { max = 5 }\ngift = { type = 'item' }";
    let folder = Folder::new(&[
        ("mods/own/mod.toml", manifest),
        ("mods/own/init.lua", "print(1)"),
        ("config/own.toml", "n = 6\ngift = 'aple'\nother = 1"),
    ]);
    let parts = [
        "own.toml:1: `n` must be at most 5",
        "own.toml:2: `gift` is wrong",
        "own.toml:3: `other` is not a setting",
        "3 errors",
    ];
    folder.run(&["check"]).expect(1, &parts);
}
