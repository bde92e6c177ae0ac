//! `init`, `new`, `check`, `types`, `bench` and the rest.

use crate::support::Folder;

#[test]
fn init_and_new_make_a_folder_that_checks_and_tests_clean() {
    let folder = Folder::new(&[]);
    folder.run(&["init"]).expect(0, &["mods/economy"]);
    folder.run(&["new", "My-Mod"]).expect(0, &["mods/my-mod"]);
    folder
        .run(&["check"])
        .expect(0, &["7 mods on island: 0 errors, 0 warnings"]);
    folder
        .run(&["check", "mods/my-mod"])
        .expect(1, &["one mod's folder"]);
    folder
        .run(&["test", "mods/my-mod"])
        .expect(0, &["1 passed"]);
    assert!(!folder.path("data").exists());
}

#[test]
fn a_new_server_has_a_few_mods_and_says_how_to_get_the_rest() {
    let folder = Folder::new(&[]);
    folder.run(&["init"]).expect(0, &["add NAME`: airdrops, "]);
    assert!(!folder.path("mods/airdrops").exists());
    folder.run(&["add", "airdrops"]).expect(0, &[]);

    let mut server = folder.start();
    let listing = server.command("mods");
    assert!(listing.contains("not installed: announcer, "), "{listing}");
    let refusal = server.command("enable buffs");
    assert!(refusal.contains("`modgrove add buffs`"), "{refusal}");
}

#[test]
fn all_the_bundled_mods_load_together() {
    let folder = Folder::new(&[]);
    folder.run(&["init", "--all"]).expect(0, &["mods/airdrops"]);
    folder.run(&["check"]).expect(0, &["0 errors, 0 warnings"]);
    assert!(!folder.start().command("mods").contains("not installed"));
}

#[test]
fn init_new_and_types_never_overwrite() {
    let files = [
        ("Modgrove.TOML", "seed = 1"),
        ("mods/economy.lua", "-- mine"),
        (".luarc.json", "{}"),
    ];
    let folder = Folder::new(&files);
    folder
        .run(&["init"])
        .expect(0, &["Kept modgrove.toml, .luarc.json, mods/economy"]);
    folder.run(&["types"]).expect(0, &["Kept .luarc.json"]);
    folder.run(&["new", "economy"]).expect(1, &["already has"]);
    folder
        .run(&["new", "../x"])
        .expect(1, &["cannot name a mod"]);
    assert_eq!(
        files.map(|(name, _)| folder.read(name)),
        files.map(|(_, text)| text)
    );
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
        (
            "mods/start.lua",
            "hooks.on('onLoad', function() world.brodcast('x') end)",
        ),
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
            "7 errors, 1 warning",
        ],
    );
    folder.run(&["run"]).expect(1, &["day_lenght"]);
    assert!(!folder.path("data").exists());
}

#[test]
fn check_reads_on_past_the_first_mistake_of_each_file() {
    let folder = Folder::new(&[
        (
            "modgrove.toml",
            "seed = 'x'\ncontent = ['extra']\n[rules]\nday_lenght = 5",
        ),
        (
            "extra/gems.toml",
            "[items.gem]\nstak = 2\n[items.ore]\nstack = 'x'\n[items.dust]\nstack = 0",
        ),
        (
            "content/loot.toml",
            "[loot.cave]\nentries = [{ item = 'gem' }, { item = 'ore' }]",
        ),
        (
            "permissions.toml",
            "[groups.a]\ninherit = []\npermissions = ['a*b']\n[players.Ana]\ngroups = ['a', 'vip']",
        ),
        (
            "world.toml",
            "[[nodes]]\nasset = 'rock'\n[[nodes]]\nasset = 'rok'\npostion = [0, 0]",
        ),
        (
            "mods/shop/mod.toml",
            "version = 'one'\nfail_close = true\n[config]\nprice = 1\ntax = 2",
        ),
        ("config/shop.toml", "price = 'ten'\ntaks = 1"),
        ("mods/shop/lang/en.toml", "hello = 1\n[shop]\nbye = true"),
        (
            "mods/shop/lang/de.toml",
            "hello = Hallo\nok = 'Gut'\nbye = Tschau",
        ),
        ("mods/shop/init.lua", "local = 1"),
        ("mods/shop/prices.lua", "\nreturn {"),
        ("mods/ores/init.lua", ""),
        (
            "mods/ores/content/a.toml",
            "[items.tin]\nstack = 0\n[items.zinc]\nstack = 0",
        ),
        ("mods/forge/init.lua", ""),
        ("mods/forge/mod.toml", "depends = { ores = '*' }"),
        (
            "mods/forge/content/a.toml",
            "[loot.slag]\nentries = [{ item = 'tin' }]",
        ),
    ]);
    let expected = [
        "modgrove.toml:1: seed",
        "modgrove.toml:4: rules.day_lenght",
        "gems.toml:2: items.gem.stak",
        "gems.toml:4: items.ore.stack",
        "gems.toml:6: items.dust.stack",
        "permissions.toml:2: groups.a.inherit",
        "permissions.toml:3: \"a*b\"",
        "permissions.toml:5: there is no [groups.vip]",
        "world.toml:1: nodes.1: the key \"position\" is missing",
        "world.toml:4: nodes.2.asset",
        "world.toml:5: nodes.2.postion",
        "shop/mod.toml:1: version",
        "shop/mod.toml:2: fail_close",
        "config/shop.toml:1: `price`",
        "config/shop.toml:2: `taks`",
        "en.toml:1: `hello`",
        "en.toml:3: `shop.bye`",
        "de.toml:1: ",
        "de.toml:3: ",
        "shop/init.lua:1: ",
        "shop/prices.lua:2: ",
        "ores/content/a.toml:2: items.tin.stack",
        "ores/content/a.toml:4: items.zinc.stack",
        "forge needs ores",
    ];
    folder
        .run(&["check"])
        .expect(1, &expected)
        .expect(1, &[&format!(": {} errors, 0 warnings", expected.len())]);
}

#[test]
fn bench_plays_the_same_way_each_time_and_leaves_no_save() {
    let folder = Folder::new(&[(
        "mods/m.lua",
        "hooks.on('onDamageResourceRequested', function() end)",
    )]);
    let run = || {
        folder
            .run(&["bench", "--bots", "5", "--seconds", "5", "--json"])
            .expect(0, &[])
            .stdout
            .parse::<serde_json::Value>()
            .unwrap()
    };
    let (first, second) = (run(), run());
    assert!(
        first["mods"][0]["calls"].as_u64() > Some(0) && first["tick_ms"]["p99"].is_number(),
        "{first}"
    );
    assert_eq!(
        (&first["requests"], &first["mods"][0]["calls"]),
        (&second["requests"], &second["mods"][0]["calls"])
    );
    assert!(!folder.path("data").exists());
}

#[test]
fn usage_version_and_completions() {
    let folder = Folder::new(&[]);
    folder
        .run(&["--version"])
        .expect(0, &[concat!("modgrove ", env!("CARGO_PKG_VERSION"))]);
    folder.run(&["completions", "bash"]).expect(0, &["--soak"]);
    folder.run(&["inspect"]).expect(2, &["--map"]);
    folder.run(&["tset"]).expect(2, &["'test'"]);
    folder
        .run(&["run", "nowhere"])
        .expect(1, &["no such folder"]);
}
