//! The save, through stops, refusals, backups and wipes.

use std::fs;

use crate::support::{Client, Folder, project};

const NOTE: &str = "commands.add('note', {}, function(ctx)
    if ctx.args[1] then storage.set('note', ctx.args[1]) end
    ctx:reply(storage.get('note') or 'none')
end)";
const RUN: [&str; 3] = ["run", "--listen", "127.0.0.1:0"];

/// A folder in which Ana has three logs, and a mod has stored a word.
fn played() -> Folder {
    let folder = Folder::new(&[
        ("mods/m.lua", NOTE),
        ("modgrove.toml", "save_interval = 9999"),
    ]);
    let mut server = folder.start();
    server.command("join Ana\ngive Ana log 3\nnote kept");
    server.stop();
    folder
}

/// The stored word, and whether Ana has her logs.
fn state(folder: &Folder) -> (String, bool) {
    let mut server = folder.start();
    (
        server.command("note"),
        server.command("join Ana\nas Ana status").contains("3 log"),
    )
}

#[cfg(unix)]
#[test]
fn a_signal_stops_cleanly_after_standard_input_has_closed() {
    for signal in ["-INT", "-TERM"] {
        let folder = Folder::new(&[
            ("mods/m.lua", NOTE),
            ("modgrove.toml", "save_interval = 9999"),
        ]);
        let mut server = folder.start();
        server.command("note last");
        drop(server.child.stdin.take());
        Client::join(&server, "Ana").wait_type("update");
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", server.child.id())])
            .status()
            .unwrap();
        assert!(server.child.wait().unwrap().success());
        assert_eq!(folder.start().command("note"), "last");
    }
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_left_untouched() {
    let folder = played();
    let good = fs::read(folder.path("data/world.db")).unwrap();
    let edited = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let word = good.windows(4).rposition(|bytes| bytes == b"kept").unwrap();
    for (bytes, message) in [
        (Vec::new(), "damaged"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (b"not a database".repeat(99), "damaged"),
        (edited(word, b'K'), "fails its checksum"),
        (edited(63, 99), "has format 99"),
    ] {
        folder.write("data/world.db", &bytes);
        folder.run(&RUN).expect(1, &["data/world.db", message]);
        folder.run(&["wipe"]).expect(1, &[message]);
        assert!(fs::read(folder.path("data/world.db")).unwrap() == bytes);
    }
}

#[test]
fn a_second_server_and_a_wipe_are_refused_while_one_runs() {
    let folder = played();
    let mut server = folder.start();
    folder.run(&RUN).expect(1, &["another server is running"]);
    folder
        .run(&["wipe"])
        .expect(1, &["another server is running"]);
    assert_eq!(server.command("note"), "kept");
}

#[test]
fn another_map_is_not_mixed_with_the_save() {
    let folder = played();
    folder.write("plain/Level.dat", "");
    folder
        .run(&[&RUN[..], &["--map", "plain"]].concat())
        .expect(1, &["saved on the map island, not plain", "modgrove wipe"]);
    assert_eq!(state(&folder), ("kept".into(), true));
}

#[test]
fn what_belongs_to_a_missing_mod_or_asset_returns_with_it() {
    let folder = played();
    folder.write(
        "content/a.toml",
        "[items.totem]\nbarricade = { health = 9 }",
    );
    let mut server = folder.start();
    server.command("join Ana\ngive Ana totem 2\nspawn totem 3 3");
    server.stop();
    for (from, to) in [("", ".away"), (".away", "")] {
        ["mods", "content"].iter().for_each(|name| {
            fs::rename(
                folder.path(&format!("{name}{from}")),
                folder.path(&format!("{name}{to}")),
            )
            .unwrap()
        });
        folder.start().stop();
    }
    let output = folder
        .start()
        .command("note\njoin Ana\nas Ana status\nas Ana goto totem");
    assert!(
        ["kept", "2 totem", "beside Barricade 1 (totem)"]
            .iter()
            .all(|part| output.contains(part)),
        "{output}"
    );
}

#[test]
fn a_backup_is_made_while_running_and_opens() {
    let folder = played();
    let mut server = folder.start();
    folder.run(&["backup", "--to", "copy.db"]).expect(0, &[]);
    folder
        .run(&["backup", "--to", "copy.db"])
        .expect(1, &["exists already"]);
    server.command("note newer\nbackup");
    let line = server.wait_for("backed up to");
    for (copy, note) in [
        ("copy.db", "kept"),
        (line.rsplit(' ').next().unwrap(), "newer"),
    ] {
        let restored = Folder::new(&[("mods/m.lua", NOTE)]);
        restored.write("data/world.db", fs::read(folder.path(copy)).unwrap());
        assert_eq!(state(&restored), (note.into(), true));
    }
}

#[test]
fn a_wipe_backs_up_first_and_can_keep_mod_data() {
    let folder = played();
    folder
        .run(&["wipe", "--keep-mod-data"])
        .expect(0, &["data/backups/"]);
    folder.write(
        "mods/who.lua",
        "commands.add('who', {}, function(ctx) ctx:reply(world.playerName('53949968311283018')) end)",
    );
    assert_eq!(folder.start().command("who"), "Ana");
    assert_eq!(state(&folder), ("kept".into(), false));
    folder.run(&["wipe"]).expect(0, &[]);
    assert_eq!(state(&folder), ("none".into(), false));
    assert_eq!(
        fs::read_dir(folder.path("data/backups")).unwrap().count(),
        2
    );
}

/// The files of this fixture are never remade: they stand for what operators have on disk.
#[test]
fn a_version_1_save_opens_whole() {
    let (folder, fixture) = (Folder::new(&[]), |name: &str| {
        fs::read(project(&format!("tests/fixtures/v1/{name}"))).unwrap()
    });
    folder.write("data/world.db", fixture("world.db"));
    folder.write("mods/keeper.lua", fixture("keeper.lua"));
    let mut server = folder.start();
    let token = String::from_utf8(fixture("token.txt")).unwrap();
    let ana = Client::hello(
        &server,
        serde_json::json!({ "name": "Ana", "token": token.trim() }),
    );
    assert_eq!(ana.welcome["type"], "welcome");
    assert_eq!(
        server.command("bans\nreport"),
        String::from_utf8(fixture("report.txt")).unwrap().trim_end()
    );
}

/// A folder with the save of a fixture, and the mod that reads it back.
fn from_fixture(version: &str) -> Folder {
    let read = |name: &str| fs::read(project(&format!("tests/fixtures/{version}/{name}"))).unwrap();
    let folder = Folder::new(&[]);
    folder.write("data/world.db", read("world.db"));
    folder.write("mods/keeper.lua", read("keeper.lua"));
    folder
}

fn format_of(save: &std::path::Path) -> u8 {
    const LAST_BYTE_OF_USER_VERSION: usize = 63;
    fs::read(save).unwrap()[LAST_BYTE_OF_USER_VERSION]
}

#[test]
fn a_version_1_save_is_backed_up_and_upgraded_once() {
    let folder = from_fixture("v1");
    let mut server = folder.start();
    let before = server.command("join Ana\nreport");
    server.stop();
    let mut server = folder.start();
    let after = server.command("join Ana\nreport");
    server.stop();
    // The last line holds a random number.
    let all_but_last = |report: &str| report.rsplit_once('\n').unwrap().0.to_owned();
    assert_eq!(all_but_last(&after), all_but_last(&before));

    let backups = fs::read_dir(folder.path("data/backups")).unwrap();
    let formats: Vec<u8> = backups
        .map(|file| format_of(&file.unwrap().path()))
        .collect();
    assert_eq!(formats, [1]);
    assert_eq!(format_of(&folder.path("data/world.db")), 2);
}

/// The released server made this save, with one of each of its pieces.
#[test]
fn the_pieces_of_a_version_1_save_start_empty_closed_and_off() {
    let folder = from_fixture("v1-pieces");
    let report = fs::read_to_string(project("tests/fixtures/v1-pieces/report.txt")).unwrap();
    assert_eq!(folder.start().command("report"), report.trim_end());
}

#[test]
fn a_version_2_save_opens_whole() {
    let folder = from_fixture("v2");
    assert_eq!(format_of(&folder.path("data/world.db")), 2);
    let report = fs::read_to_string(project("tests/fixtures/v2/report.txt")).unwrap();
    let mut server = folder.start();
    server.command("join Ana");
    assert_eq!(server.command("report"), report.trim_end());
}

#[test]
fn a_key_that_is_deleted_before_the_first_commit_stays_deleted() {
    let folder = played();
    folder.run(&["wipe", "--keep-mod-data"]).expect(0, &[]);
    folder.write("mods/m.lua", format!("{NOTE} storage.delete('note')"));
    folder.start().stop();
    folder.write("mods/m.lua", NOTE);
    assert_eq!(folder.start().command("note"), "none");
}
