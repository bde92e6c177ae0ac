//! Saves that cannot be opened or go missing, restores, and ways of stopping.

use std::fs;

use rusqlite::{Connection, params};

use crate::support::web::Web;
use crate::support::{Folder, Server, wait_until};

const NOTE: &str = "commands.add('note', {}, function(ctx)
    if ctx.args[1] then storage.set('note', ctx.args[1]) end
    ctx:reply(storage.get('note') or 'none')
end)";
const RUN: [&str; 3] = ["run", "--listen", "127.0.0.1:0"];
const SAVE: &str = "data/world.db";

/// A folder whose save, and the backup `old.db`, hold the note "old".
fn played() -> Folder {
    let folder = Folder::new(&[
        ("mods/m.lua", NOTE),
        ("modgrove.toml", "save_interval = 0.05"),
    ]);
    let mut server = folder.start();
    server.command("note old");
    server.stop();
    folder.run(&["backup", "--to", "old.db"]).expect(0, &[]);
    folder
}

/// Leaves the note "new" in the write-ahead log.
fn crash(folder: &Folder) {
    let mut server = folder.start();
    server.command("note new");
    let saves = server.metric("saves_total");
    wait_until("a save", || server.metric("saves_total") >= saves + 2.0);
}

#[track_caller]
fn assert_refused(folder: &Folder, cause: &str) {
    let text = folder.run(&RUN).expect(1, &[cause]).text;
    assert!(
        !text.contains("damaged") && !text.contains("restore"),
        "{text}"
    );
}

#[cfg(unix)]
fn wait_for_health(server: &Server, status: &str) {
    let has_status = || server.get("/healthz", &[]).split(' ').nth(1) == Some(status);
    wait_until(status, has_status);
}

#[test]
fn a_locked_save_is_not_called_damaged() {
    let folder = played();
    let viewer = Connection::open(folder.path(SAVE)).unwrap();
    let lock = "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE";
    viewer.execute_batch(lock).unwrap();
    assert_refused(&folder, "locked by another program");
    viewer.close().unwrap();
    assert_eq!(folder.start().command("note"), "old");
}

#[test]
fn an_unreadable_save_is_not_called_damaged() {
    let folder = Folder::new(&[("data/world.db/inside", "")]);
    assert_refused(&folder, "cannot be read");
}

#[test]
fn unknown_rows_and_fields_are_from_a_newer_modgrove() {
    type Edit = fn(Vec<u8>) -> Vec<u8>;
    // In MessagePack, the header is a map of one entry, "header", whose value has the fields.
    let with_field: Edit = |mut row| {
        row[b"\x81\xa6header".len()] += 1;
        [&row[..], b"\xa4moon\x01"].concat()
    };
    let cases: [(&str, Edit, &str); 3] = [
        ("\"header\"", with_field, "unknown field `moon`"),
        ("\"header\"", |_| b"\x81\xa5comet\x01".to_vec(), "`comet`"),
        ("\"comets\"", |row| row, "unknown kind"),
    ];
    for (key, edit, cause) in cases {
        let folder = played();
        let save = Connection::open(folder.path(SAVE)).unwrap();
        let header = "SELECT value FROM rows WHERE key = '\"header\"'";
        let value = edit(save.query_row(header, [], |row| row.get(0)).unwrap());
        let checksum = crc32fast::hash(&[key.as_bytes(), &value].concat());
        let insert = "INSERT OR REPLACE INTO rows VALUES (?1, ?2, ?3)";
        save.execute(insert, params![key, value, checksum]).unwrap();
        save.close().unwrap();

        let before = fs::read(folder.path(SAVE)).unwrap();
        assert_refused(&folder, "from a newer Modgrove");
        folder.run(&["wipe"]).expect(1, &[cause]);
        assert!(fs::read(folder.path(SAVE)).unwrap() == before);
    }
}

#[test]
fn a_restore_after_a_crash_gives_the_backup_and_can_be_undone() {
    let folder = played();
    crash(&folder);
    let restored = folder.run(&["restore", "old.db"]).expect(0, &["Restored"]);
    assert_eq!(folder.start().command("note"), "old");

    let replaced = restored.text.trim().rsplit('/').next().unwrap();
    folder.run(&["restore"]).expect(1, &[replaced]);
    folder.run(&["restore", ".", replaced]).expect(0, &[]);
    assert_eq!(folder.start().command("note"), "new");
}

#[test]
fn a_restore_keeps_the_damaged_save_that_it_replaces() {
    let folder = played();
    folder.write(SAVE, "scribbles");
    let restored = folder.run(&["restore", "old.db"]).expect(0, &[]);
    let replaced = restored.stdout.trim().rsplit(' ').next().unwrap();
    assert_eq!(folder.read(replaced), "scribbles");
    assert_eq!(folder.start().command("note"), "old");
}

#[test]
fn a_restore_refuses_a_bad_backup_and_a_running_server() {
    let folder = played();
    folder.write("bad.db", "scribbles");
    let mut server = folder.start();
    server.command("note new");
    for (file, cause) in [
        ("old.db", "another server is running"),
        ("bad.db", "damaged"),
        ("none.db", "no such backup"),
        (SAVE, "the save itself"),
    ] {
        folder.run(&["restore", file]).expect(1, &[cause]);
    }
    server.stop();
    assert_eq!(folder.start().command("note"), "new");
}

#[test]
fn a_backup_copied_beside_a_leftover_log_is_refused() {
    let folder = played();
    crash(&folder);
    fs::copy(folder.path("old.db"), folder.path(SAVE)).unwrap();
    folder.run(&RUN).expect(1, &["the -wal file beside it"]);
    folder.run(&["restore", "old.db"]).expect(0, &[]);
    assert_eq!(folder.start().command("note"), "old");
}

#[cfg(unix)]
#[test]
fn a_deleted_save_fails_the_health_check_and_is_written_anew() {
    for (deleted, waits) in [
        ("data", false),
        ("data", true),
        ("data/world.db-wal", false),
    ] {
        let folder = played();
        folder.write("modgrove.toml", "save_interval = 9999");
        let mut server = folder.start();
        let path = folder.path(deleted);
        fs::remove_file(&path)
            .or_else(|_| fs::remove_dir_all(&path))
            .unwrap();
        wait_for_health(&server, "503");
        if waits {
            wait_for_health(&server, "200");
            folder.run(&RUN).expect(1, &["another server is running"]);
        }
        server.command("note new");
        server.stop();
        assert_eq!(folder.start().command("note"), "new");
    }
}

#[cfg(unix)]
#[test]
fn a_save_put_in_the_place_of_the_running_one_is_not_overwritten() {
    let folder = played();
    let mut server = folder.start();
    server.command("note new");
    fs::rename(folder.path("old.db"), folder.path(SAVE)).unwrap();
    wait_for_health(&server, "503");
    signal(&server, "TERM");
    let line = server.wait_for("this run's world is in");
    assert!(!server.child.wait().unwrap().success());
    assert_eq!(folder.start().command("note"), "old");

    let copy = line.rsplit(' ').next().unwrap();
    folder.run(&["restore", copy]).expect(0, &[]);
    assert_eq!(folder.start().command("note"), "new");
}

#[cfg(unix)]
fn signal(server: &Server, name: &str) {
    let kill = format!("kill -{name} {}", server.child.id());
    let status = std::process::Command::new("sh")
        .args(["-c", &kill])
        .status();
    assert!(status.unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_server_under_nohup_outlives_a_hang_up() {
    let folder = played();
    let mut command = std::process::Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_modgrove")).args(RUN);
    let mut server = Server::spawn(command.current_dir(folder.path("")));
    signal(&server, "HUP");
    let ticks = server.metric("ticks_total");
    wait_until("ticks", || server.metric("ticks_total") > ticks + 25.0);
    assert_eq!(server.command("note"), "old");
}

#[test]
fn requests_made_while_stopping_are_sent() {
    let web = Web::start("http", |_| {
        std::thread::sleep(std::time::Duration::from_millis(200));
        ("200 OK", b"")
    });
    let script = format!(
        "hooks.on('onShutdown', function() for n = 1, 3 do http.post('{}', `{{n}}`) end end)",
        web.url
    );
    let settings = format!("[http.allow]\nm = ['{}']", web.url);
    let folder = Folder::new(&[("mods/m.lua", &script), ("modgrove.toml", &settings)]);
    folder.start().stop();
    for number in 1..=3 {
        assert_eq!(web.next_request(), format!("POST / {number}"));
    }
}
