//! Files that are empty or absent for a while, as during an upload or a checkout.

use std::fs;

use crate::support::{Folder, Server};

const GUARD: &str = "hooks.on('onDamageResourceRequested', function(e)
    if e.damage > config.most then e:cancel() end
end)";
const MANIFEST: &str = "fail_closed = true\n[config]\nmost = 100";
const PROBE: &str = "commands.add('hit', {}, function(ctx)
    local tree = world.spawnResource('birch', vector.zero)
    tree:damage(1)
    tree:damage(10)
    ctx:reply(800 - tree.health)
end)";

fn guarded_folder() -> Folder {
    Folder::new(&[
        ("mods/guard/init.lua", GUARD),
        ("mods/guard/mod.toml", MANIFEST),
        ("config/guard.toml", "most = 5"),
        ("mods/probe.lua", PROBE),
    ])
}

/// The guard lets the weak hit through, and refuses the strong one.
#[track_caller]
fn assert_guarded(server: &mut Server) {
    assert_eq!(server.command("hit"), "1");
}

#[test]
fn an_empty_or_absent_file_of_a_guard_changes_nothing() {
    let folder = guarded_folder();
    let mut server = folder.start();
    folder.write("mods/guard/init.lua", "\n");
    server.wait_for("mods/guard/init.lua is missing or empty");
    for file in ["mods/guard/mod.toml", "config/guard.toml"] {
        fs::remove_file(folder.path(file)).unwrap();
        server.wait_for(&format!("{file} is missing or empty"));
        assert_guarded(&mut server);
    }
    folder.write("config/guard.toml", "# the defaults");
    server.wait_for("guard: reloaded");
    assert_eq!(server.command("hit"), "11");
}

#[test]
fn a_guard_outlasts_its_folder_until_it_is_disabled() {
    let folder = guarded_folder();
    let mut server = folder.start();
    fs::rename(folder.path("mods/guard"), folder.path("away")).unwrap();
    server.wait_for("run `disable guard` (the old version keeps running)");
    assert_guarded(&mut server);
    server.command("reload");
    assert_guarded(&mut server);
    server.command("disable guard");
    assert_eq!(server.command("hit"), "11");
    fs::rename(folder.path("away"), folder.path("mods/guard")).unwrap();
    server.command("enable guard");
    server.wait_for("guard: loaded");
    assert_guarded(&mut server);
}

#[test]
fn a_server_does_not_start_with_an_empty_guard() {
    let folder = guarded_folder();
    folder.write("mods/guard/init.lua", "");
    folder
        .run(&["run", "--listen", "127.0.0.1:0"])
        .expect(1, &["would guard nothing", "guard is fail_closed"]);
}

#[test]
fn permissions_and_settings_outlast_their_files_until_a_reload() {
    let folder = Folder::new(&[
        ("permissions.toml", "[players.Ana]\npermissions = ['a']"),
        ("modgrove.toml", "[limits]\nsteps = 5000"),
    ]);
    let mut server = folder.start();
    for file in ["permissions.toml", "modgrove.toml"] {
        fs::remove_file(folder.path(file)).unwrap();
        server.wait_for(&format!("{file} is missing or empty"));
    }
    let answer = server.command("perm check Ana a");
    assert!(answer.contains("has a"), "{answer}");
    assert!(!server.seen.iter().any(|line| line.contains("reloaded")));
    server.command("reload");
    server.wait_for("settings reloaded");
    server.wait_for("permissions reloaded");
    assert_ne!(server.command("perm check Ana a"), answer);
}

#[test]
fn what_a_mod_lent_goes_with_it_after_a_kill() {
    let lender = "hooks.on('onLoad', function()
        local center = vector.create(0, 500, 0)
        world.addVolume({ kind = 'safezone', center = center, size = vector.one * 9 })
    end)";
    let probe = "commands.add('safe', {}, function(ctx)
        ctx:reply(tostring(world.inSafezone(vector.create(0, 500, 0))))
    end)";
    let folder = Folder::new(&[("mods/lender.lua", lender), ("mods/probe.lua", probe)]);
    let mut server = folder.start();
    assert_eq!(server.command("safe"), "true");
    // A backup comes after a save.
    server.command("backup");
    server.wait_for("backups");
    drop(server);
    fs::remove_file(folder.path("mods/lender.lua")).unwrap();
    assert_eq!(folder.start().command("safe"), "false");
}

#[test]
fn a_broken_edit_of_a_suspended_mod_does_not_say_that_it_runs() {
    let script = "timers.every(0.5, function() while true do end end)";
    let folder = Folder::new(&[("mods/m.lua", script)]);
    let mut server = folder.start();
    server.wait_for("suspended after");
    folder.write("mods/m.lua", "\nlocal");
    let line = server.wait_for("mods/m.lua:2");
    assert!(line.contains("the mod is not running"), "{line}");
}

#[test]
fn a_flood_of_broadcasts_is_kept_out_of_the_log() {
    let script = "commands.add('flood', {}, function()
        for n = 1, 1000 do world.broadcast('noise ' .. n) end
    end)";
    let folder = Folder::new(&[("mods/m.lua", script)]);
    let mut server = folder.start();
    server.command("flood");
    server.wait_for("900 log lines were dropped");
    folder.write("mods/other.lua", "");
    server.wait_for("other: loaded");
    let noise = server.seen.iter().filter(|line| line.contains("noise"));
    assert_eq!(noise.count(), 100);
}
