//! `init`, `new`, `check`, `types`, `bench` and the rest.

use crate::support::Folder;

#[test]
fn init_and_new_make_a_folder_that_checks_and_tests_clean() {
    let folder = Folder::new(&[]);
    folder.run(&["init"]).expect(0, &["mods/economy"]);
    folder.run(&["new", "My-Mod"]).expect(0, &["mods/my-mod"]);
    folder.run(&["check"]).expect(0, &["13 mods on island: 0 errors, 0 warnings"]);
    folder.run(&["check", "mods/my-mod"]).expect(1, &["one mod's folder"]);
    folder.run(&["test", "mods/my-mod"]).expect(0, &["1 passed"]);
    assert!(!folder.path("data").exists());
}

#[test]
fn init_new_and_types_never_overwrite() {
    let files = [("Modgrove.TOML", "seed = 1"), ("mods/economy.lua", "-- mine"), (".luarc.json", "{}")];
    let folder = Folder::new(&files);
    folder.run(&["init"]).expect(0, &["Kept modgrove.toml, .luarc.json, mods/economy"]);
    folder.run(&["types"]).expect(0, &["Kept .luarc.json"]);
    folder.run(&["new", "economy"]).expect(1, &["already has"]);
    folder.run(&["new", "../x"]).expect(1, &["cannot name a mod"]);
    assert_eq!(files.map(|(name, _)| folder.read(name)), files.map(|(_, text)| text));
    assert!(!folder.path("mods/economy").exists());
}

#[test]
fn the_commented_settings_work_when_uncommented() {
    let folder = Folder::new(&[]);
    folder.run(&["init"]).expect(0, &[]);
    for name in ["modgrove.toml", "world.toml", "permissions.toml"] {
        let text = folder.read(name);
        let is_setting = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
        folder.write(
            name,
            text.lines()
                .map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line))
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }
    folder.run(&["check"]).expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn check_reports_every_problem_at_once_with_its_source_line() {
    let folder = Folder::new(&[
        ("modgrove.toml", "[rules]\nday_lenght = 5"),
        ("permissions.toml", "[players.Ana]\ngroups = ['vip']"),
        ("world.toml", "[[nodes]]\nasset = 'rok'\nposition = [0, 0]"),
        ("content/a.toml", "[items.x]\nstack = 0"),
        ("mods/syntax.lua", "\nlocal x <const> = 1"),
        ("mods/start.lua", "hooks.on('onLoad', function() world.brodcast('x') end)"),
        ("mods/shop/init.lua", ""),
        ("mods/shop/mod.toml", "depends = { bank = '^1' }"),
        ("config/shopp.toml", ""),
    ]);
    folder.run(&["check"]).expect(
        1,
        &[
            "modgrove.toml:2: rules.day_lenght: unknown key; did you mean \"day_length\"?\n     2 | day_lenght = 5",
            "permissions.toml:2: there is no [groups.vip]",
            "world.toml:2: nodes.1.asset: unknown node \"rok\"; did you mean \"rock\"?",
            "content/a.toml:2: items.x.stack",
            "mods/syntax.lua:2: ",
            "mods/start.lua:1: world has no member \"brodcast\"",
            "shop needs bank ^1",
            "config/shopp.toml: there is no mod \"shopp\"",
            "7 errors, 1 warnings",
        ],
    );
    folder.run(&["run"]).expect(1, &["day_lenght"]);
    assert!(!folder.path("data").exists());
}

#[test]
fn bench_plays_the_same_way_each_time_and_leaves_no_save() {
    let folder = Folder::new(&[("mods/m.lua", "hooks.on('onDamageResourceRequested', function() end)")]);
    let run = || {
        folder
            .run(&["bench", "--bots", "5", "--seconds", "5", "--json"])
            .expect(0, &[])
            .stdout
            .parse::<serde_json::Value>()
            .unwrap()
    };
    let (first, second) = (run(), run());
    assert!(first["mods"][0]["calls"].as_u64() > Some(0) && first["tick_ms"]["p99"].is_number(), "{first}");
    assert_eq!((&first["requests"], &first["mods"][0]["calls"]), (&second["requests"], &second["mods"][0]["calls"]));
    assert!(!folder.path("data").exists());
}

#[test]
fn usage_version_and_completions() {
    let folder = Folder::new(&[]);
    folder.run(&["--version"]).expect(0, &[concat!("modgrove ", env!("CARGO_PKG_VERSION"))]);
    folder.run(&["completions", "bash"]).expect(0, &["--soak"]);
    folder.run(&["inspect"]).expect(2, &["--map"]);
    folder.run(&["tset"]).expect(2, &["'test'"]);
    folder.run(&["run", "nowhere"]).expect(1, &["no such folder"]);
}
