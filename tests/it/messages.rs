//! What an operator is told after an everyday slip.

use std::fs;

use crate::support::{Folder, project};

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn setting_a_new_key_that_is_a_name_gives_the_id() {
    let folder = Folder::new(&[("mods/m.lua", "local unused = 1")]);
    let mut server = folder.start();
    server.command("join Ana");
    for key in ["Ana", "coins/Ana"] {
        let answer = server.command(&format!("storage m set {key} 5"));
        assert_says(&answer, "Ana's id is ");
    }
    assert!(!server.command("storage m set total 5").contains("id is"));
}

#[test]
fn a_ban_with_a_signed_duration_says_how_to_write_one() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    for (name, duration) in [("Ana", "-5m"), ("Boris", "+5m")] {
        server.command(&format!("join {name}"));
        let answer = server.command(&format!("ban {name} {duration}"));
        assert_says(&answer, "for good (a duration is written like");
    }
}

#[test]
fn a_damaged_backup_is_not_called_the_save() {
    let folder = Folder::new(&[("cut.db", "scribbles")]);
    let parts = ["this backup is damaged", "Nothing was restored"];
    let ran = folder.run(&["restore", "cut.db"]).expect(1, &parts);
    assert!(!ran.text.contains("modgrove restore"), "{}", ran.text);
}

#[cfg(unix)]
#[test]
fn a_backup_waits_for_a_save_that_has_gone() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    server.command("backup");
    server.wait_for("backed up to");
    fs::rename(folder.path("data"), folder.path("away")).unwrap();
    server.command("backup");
    server.wait_for("the backup waits until saving works again");
    fs::rename(folder.path("away"), folder.path("data")).unwrap();
    server.wait_for("backed up to");
}

#[test]
fn an_empty_or_absent_content_file_stays_in_force_until_a_reload() {
    let probe = "commands.add('gem', {}, function(ctx)
        ctx:reply(assets.item('gem') and 'there' or 'gone')
    end)";
    let folder = Folder::new(&[("mods/m.lua", probe), ("content/a.toml", "[items.gem]")]);
    let mut server = folder.start();
    // The watcher has seen the file by the time that it reports an edit.
    folder.write("content/a.toml", "[items.gem]\n[items.coal]");
    server.wait_for("content reloaded");
    folder.write("content/a.toml", "\n");
    server.wait_for("a.toml is missing or empty");
    assert_eq!(server.command("gem"), "there");

    folder.write("content/a.toml", "[items.gem]");
    server.wait_for("content reloaded");
    fs::remove_file(folder.path("content/a.toml")).unwrap();
    server.wait_for("a.toml is missing or empty");
    assert_eq!(server.command("gem"), "there");

    server.command("reload");
    server.wait_for("content reloaded");
    assert_eq!(server.command("gem"), "gone");
}

#[test]
fn a_call_into_a_stopped_mod_says_why_it_is_stopped() {
    let folder = Folder::new(&[
        ("mods/bank.lua", "mods.export('f', function() end)"),
        ("mods/banks.lua", "local unused = 1"),
        ("mods/broken.lua", "error('oops')"),
    ]);
    let mut server = folder.start();
    server.command("disable bank");
    for (target, reason) in [("bank", "it is disabled"), ("broken", "it failed to load")] {
        let answer = server.command(&format!("eval banks mods.call('{target}', 'f')"));
        assert_says(&answer, reason);
    }
    let answer = server.command("eval banks mods.call('bankss', 'f')");
    assert!(!answer.contains("did you mean"), "{answer}");
}

#[test]
fn the_first_update_of_a_released_folder_names_the_bundled_mods_it_lacks() {
    let folder = Folder::new(&[]);
    for file in ["init.lua", "mod.toml"] {
        let released = project(&format!("tests/fixtures/0.1.0/mods/announcer/{file}"));
        folder.write(
            &format!("mods/announcer/{file}"),
            fs::read(released).unwrap(),
        );
    }
    let parts = ["bundled mods are not here: airdrops, bank", "modgrove add"];
    folder.run(&["update", "--no-tests"]).expect(0, &parts);
}

#[test]
fn one_of_a_thing_is_singular() {
    let folder = Folder::new(&[("mods/m.lua", "local function never() wrold.players() end")]);
    folder
        .run(&["check"])
        .expect(0, &["1 mod on island: 0 errors, 1 warning\n"]);
}

#[test]
fn the_reference_pages_get_a_new_folder() {
    let folder = Folder::new(&[]);
    folder
        .run(&["types", "--markdown", "new/pages"])
        .expect(0, &[]);
    assert_says(&folder.read("new/pages/hooks.md"), "onPlayerJoined");
}
