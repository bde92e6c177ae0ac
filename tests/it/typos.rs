//! Warnings about misspelt names. `docs.rs` shows that the manual's examples get none.

use crate::support::{Folder, project};

const MANIFEST: &str = "[config]\nreward = 5\n[config.rates]\nbirch = 2\n";

/// In a function that never runs, so that only reading can find the mistakes.
fn folder_with(lines: &[&str]) -> Folder {
    let script = format!("local function never() {}\nend", lines.join("\n"));
    Folder::new(&[
        ("mods/a/init.lua", &script),
        ("mods/a/other.lua", "shared = 1\n_G.sharedToo = 2"),
        ("mods/a/mod.toml", MANIFEST),
        ("mods/a/lang/en.toml", "paid = 'Paid.'"),
        ("mods/a/content/own.toml", "[items.token]"),
    ])
}

#[test]
fn each_kind_of_typo_has_its_line_and_a_suggestion() {
    let cases = [
        (
            "wrold.players()",
            r#"unknown global "wrold"; did you mean "world"?"#,
        ),
        (
            "world.playrs()",
            r#"world has no member "playrs"; did you mean "players"?"#,
        ),
        (
            "string.fromat('')",
            r#"string has no member "fromat"; did you mean "format"?"#,
        ),
        (
            "hooks.on('onPlayerJoind', print)",
            r#"did you mean "onPlayerJoined"?"#,
        ),
        (
            "hooks.on('onDamageResourceRequested', function(e) e.damge = 1",
            r#"mean "damage"?"#,
        ),
        (
            "e.player = nil",
            r#""player" of onDamageResourceRequested is read-only"#,
        ),
        (
            "e.player:tel('')",
            r#"Player has no member "tel"; did you mean "tell"?"#,
        ),
        (
            "e.resource.health = 1",
            r#""health" of Resource is read-only"#,
        ),
        ("e:cancle()", r#"did you mean "cancel"?"#),
        (
            "print(e.resource.asset.name == 'brich')",
            r#"did you mean "birch"?"#,
        ),
        (
            "e.player:give('bandge') end)",
            r#"unknown item "bandge"; did you mean "bandage"?"#,
        ),
        (
            "hooks.on('onPlayerJoined', function(e) e:cancel() end)",
            "cannot be cancelled",
        ),
        (
            "local function late(e) print(e.playr) end",
            r#"did you mean "player"?"#,
        ),
        (
            "hooks.on('onPlayerLeft', late, { priorty = 1 })",
            r#"did you mean "priority"?"#,
        ),
        (
            "hooks.on('onResourceDamaged', print, { asset = { 'brich' } })",
            r#"mean "birch"?"#,
        ),
        (
            "for _, p in ipairs(world.players()) do p.helth = 1 end",
            r#"mean "health"?"#,
        ),
        (
            "commands.add('a', {}, function(ctx) ctx:replay('') end)",
            r#"mean "reply"?"#,
        ),
        ("world.time = 0", r#""time" of world is read-only"#),
        (
            "print(config.rewrd)",
            r#"unknown setting "rewrd"; did you mean "reward"?"#,
        ),
        (
            "print(config.rates.brich)",
            r#"unknown setting "rates.brich"; did you mean "birch"?"#,
        ),
        ("config.reward = 1", "config is read-only"),
        ("storage:set('a', 1)", "write storage.set(…), with a dot"),
        (
            "local function greet(p: Player) p.tell('x') end",
            "write thing:tell(…), with a colon",
        ),
        (
            "lang.broadcast('piad')",
            r#"no text "piad" in lang/en.toml; did you mean "paid"?"#,
        ),
        (
            "local function typed(p: Player) return `{p.nmae}` end",
            r#"did you mean "name"?"#,
        ),
        ("local count = 0; cuont += 1", r#"did you mean "count"?"#),
    ];
    let folder = folder_with(&cases.map(|(code, _)| code));
    let ran = folder
        .run(&["check"])
        .expect(0, &[&format!("0 errors, {} warnings", cases.len())]);
    for (index, (code, message)) in cases.iter().enumerate() {
        let place = format!("warning: mods/a/init.lua:{}: ", index + 1);
        let is_it = |line: &str| line.starts_with(&place) && line.contains(message);
        assert!(ran.text.lines().any(is_it), "{code}\n{}", ran.text);
    }
    folder.run(&["check", "--strict"]).expect(1, &[]);
}

#[test]
fn correct_code_gets_no_warning() {
    let folder = folder_with(&[
        "print(shared, sharedToo, math.nan, config.rates.maple, lang.get('paid'))",
        "do local world = {}; world.anything = 1 end",
        "hooks.on('shop.purchase', function(e) e.price = 1 end)",
        "hooks.on('onPlayerJoined', function(e) e.player:give('Token'); e = {}; e.own = 1 end)",
        "local function either(e) print(e.player, e.damage) end",
        "hooks.on('onPlayerLeft', either); hooks.on('onDamageResourceRequested', either)",
        "local function mixed(e) print(e.own) end; hooks.on('onPlayerLeft', mixed); mixed({})",
        "for _, item in world.players()[1]:inventory() do item.mine = 1; print(item.mine) end",
        "if jit then print(jit.version) end; local kind = math.type; print(kind)",
        "if assets.item('from_another_map') then print(task.wait) end",
        "world.players()[1]:give('From_Another_Map')",
        "local function greet(p: Player) p.tell(p, 'x') end",
        "repeat local done = true until done",
        "local object = {}; function object:method() return self end",
        "print(elsewhere) -- modgrove: ignore",
    ]);
    folder
        .run(&["check", "--strict"])
        .expect(0, &["0 errors, 0 warnings"]);
}

#[test]
fn the_bundled_mods_of_every_release_get_no_warning() {
    for mods in ["mods", "tests/fixtures/0.1.0/mods"] {
        let mods = project(mods).display().to_string();
        let ran = Folder::new(&[]).run(&["check", "--strict", "--mods", &mods]);
        ran.expect(0, &["0 errors, 0 warnings"]);
    }
}

#[test]
fn deep_nesting_is_refused_or_read_and_never_a_crash() {
    let shapes = [
        ("(", ")"),
        ("{", "}"),
        ("f(", ")"),
        ("-", ""),
        ("1 .. ", ""),
        ("1 + ", ""),
    ];
    let folder = Folder::new(&[]);
    for depth in [300, 990, 50_000] {
        for (index, (open, close)) in shapes.iter().enumerate() {
            let nested = format!(
                "{} 1 {}",
                format!("{open} ").repeat(depth),
                close.repeat(depth)
            );
            let script = format!("local function f() return {nested} end");
            folder.write(&format!("mods/m{index}-{depth}.lua"), script);
        }
        let blocks = format!("{}{}", "do ".repeat(depth), "end ".repeat(depth));
        folder.write(&format!("mods/blocks-{depth}.lua"), blocks);
    }
    folder
        .run(&["check"])
        .expect(1, &["21 mods", " 0 warnings"]);
}

#[test]
fn a_reload_logs_the_warnings_and_the_mod_runs() {
    let folder = Folder::new(&[("mods/a.lua", "")]);
    let mut server = folder.start();
    folder.write(
        "mods/a.lua",
        "timers.after(1e6, function()\nworld.playrs()\nend)",
    );
    server.wait_for("a: reloaded");
    server.wait_for(r#"mods/a.lua:2: world has no member "playrs""#);
}
