//! Saving a file while the server runs.

use std::fs;

use crate::support::{Folder, Server};

fn version(number: u32) -> String {
    format!("commands.add('version', {{}}, function(ctx) ctx:reply('v{number}') end)")
}

#[track_caller]
fn becomes(server: &mut Server, log: &str, output: &str) {
    server.wait_for(log);
    assert_eq!(server.command("version"), output);
}

#[test]
fn every_way_of_saving_reloads_only_that_mod() {
    let folder = Folder::new(&[("mods/m.lua", &version(1)), ("mods/other.lua", "")]);
    let mut server = folder.start();
    folder.write("mods/m.lua", version(2));
    becomes(&mut server, "m: reloaded", "v2");

    folder.write("mods/.m.lua.swp", b"\0\x01");
    folder.write("mods/m.lua~", version(9));
    folder.write("mods/m.lua.tmp", version(3));
    fs::rename(folder.path("mods/m.lua.tmp"), folder.path("mods/m.lua")).unwrap();
    becomes(&mut server, "m: reloaded", "v3");

    fs::remove_file(folder.path("mods/m.lua")).unwrap();
    folder.write(
        "mods/m.lua",
        format!("\u{feff}-- saved on Windows\r\n{}\r\n", version(4)),
    );
    becomes(&mut server, "m: reloaded", "v4");
    assert!(
        !server
            .seen
            .iter()
            .any(|line| line.contains("other: reloaded") || line.contains("error")),
        "{:?}",
        server.seen
    );
}

#[test]
fn a_broken_edit_names_its_line_and_the_old_version_goes_on() {
    let folder = Folder::new(&[("mods/m.lua", &version(1))]);
    let mut server = folder.start();
    folder.write("mods/m.lua", "\ngoto done");
    becomes(&mut server, "mods/m.lua:2: ", "v1");
    folder.write("mods/m.lua", version(2));
    becomes(&mut server, "m: reloaded", "v2");
}

#[test]
fn a_mod_is_added_edited_through_a_required_file_and_removed() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    folder.write("mods/M/Lib/Inner.luau", version(1));
    folder.write("mods/M/Init.lua", "require('./lib/inner')");
    becomes(&mut server, "m: loaded", "v1");
    folder.write("mods/M/Lib/Inner.luau", version(2));
    becomes(&mut server, "m: reloaded", "v2");
    fs::remove_dir_all(folder.path("mods")).unwrap();
    becomes(
        &mut server,
        "m: unloaded",
        "Unknown command \"version\"; try help",
    );
}

#[cfg(unix)]
#[test]
fn a_linked_mod_folder_reloads() {
    let (folder, elsewhere) = (
        Folder::new(&[("mods/other.lua", "")]),
        Folder::new(&[("init.lua", &version(1))]),
    );
    std::os::unix::fs::symlink(elsewhere.path(""), folder.path("mods/m")).unwrap();
    let mut server = folder.start();
    elsewhere.write("init.lua", version(2));
    becomes(&mut server, "m: reloaded", "v2");
}

#[test]
fn a_config_reloads_its_mod_and_a_bad_one_is_left_alone() {
    let script = "commands.add('version', {}, function(ctx) ctx:reply(config.n) end)";
    let folder = Folder::new(&[
        ("mods/m/init.lua", script),
        ("mods/m/mod.toml", "[config]\nn = 1"),
    ]);
    let mut server = folder.start();
    folder.write("config/m.toml", "n = 2");
    becomes(&mut server, "m: reloaded", "2");
    folder.write("config/m.toml", "n = 'three'");
    becomes(&mut server, "config/m.toml:1: `n` must be a number", "2");
    assert_eq!(folder.read("config/m.toml"), "n = 'three'");
}

#[test]
fn content_rules_and_layout_change_the_next_action() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    server.command("join Ana\ngive Ana axe\nas Ana equip axe");
    folder.write(
        "content/tuning.toml",
        "[items.axe]\nmelee = { resource_damage = 7 }\n[resources.stump]\nhealth = 50\nholiday = 'christmas'",
    );
    server.wait_for("content reloaded");
    folder.write(
        "world.toml",
        "resources = [{ asset = 'stump', position = [0, 30] }]",
    );
    server.wait_for("world.toml reloaded");
    folder.write("modgrove.toml", "[rules]\nholiday = 'christmas'");
    server.wait_for("settings reloaded");
    folder.write(
        "content/tuning.toml",
        "[items.axe]\nmelee = { resource_damge = 1 }",
    );
    server.wait_for("did you mean \"resource_damage\"");
    assert!(
        server
            .command("as Ana goto stump\nas Ana hit stump")
            .ends_with("50 → 43")
    );
}

#[test]
fn permissions_are_reloaded_and_a_command_keeps_comments_and_broken_edits() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    folder.write(
        "permissions.toml",
        "# mine\n[players.Ana]\npermissions = ['a']\n",
    );
    server.wait_for("permissions reloaded");
    folder.write("permissions.toml", "[players.Ana");
    server.wait_for("permissions.toml:1: ");
    assert_eq!(
        server.command("perm grant ana b\nperm check ana a"),
        "Done.\nana has a."
    );
    assert_eq!(
        folder.read("permissions.toml"),
        "# mine\n[players.Ana]\npermissions = ['a', \"b\"]\n"
    );
    assert_eq!(folder.read("permissions.toml.bak"), "[players.Ana");
}

#[test]
fn a_server_does_not_start_without_its_fail_closed_mod() {
    let folder = Folder::new(&[
        ("mods/guard/init.lua", "local"),
        ("mods/guard/mod.toml", "fail_closed = true"),
    ]);
    folder
        .run(&["run", "--listen", "127.0.0.1:0"])
        .expect(1, &["mods/guard/init.lua:1", "guard is fail_closed"]);
}

#[test]
fn a_typo_in_the_manifest_does_not_lift_a_guard() {
    for manifest in [
        "fail_closed = true\nverison = '1'",
        "version = 1.0.0\nfail_closed = true",
        "fail_closed = yes",
    ] {
        let folder = Folder::new(&[
            ("mods/guard/init.lua", ""),
            ("mods/guard/mod.toml", manifest),
        ]);
        folder
            .run(&["run", "--listen", "127.0.0.1:0"])
            .expect(1, &["mods/guard/mod.toml:", "guard is fail_closed"]);
    }
    let folder = Folder::new(&[
        ("mods/open/init.lua", ""),
        ("mods/open/mod.toml", "fail_closed = false\nverison = '1'"),
    ]);
    assert!(folder.start().command("mods").contains("failed"));
}

#[test]
fn a_mod_cannot_forge_log_lines_or_move_the_cursor() {
    let server = Folder::new(&[("mods/m.lua", r"print('a\nb\27[2J')")]).start();
    assert!(
        server
            .seen
            .iter()
            .any(|line| line.ends_with(r"m: a\nb\u{1b}[2J")),
        "{:?}",
        server.seen
    );
}
