//! Values and messages, through outages, restores and wipes.

use serde_json::json;

use super::{PROBE, get, wait_for_answer, wait_until_idle};
use crate::support::database::{Database, PASSWORD};
use crate::support::{Client, Folder, Server, wait_until};

/// The same commands must give the same answers with a database and without.
fn check_values(server: &mut Server) {
    server.command("add n 5\nadd n -6\nadd n -5\nset word x\nadd word 1");
    server.wait_for("note 5 from a: true 5 nil");
    server.wait_for("note -6 from a: false 5 below_min");
    server.wait_for("note -5 from a: true 0 nil");
    server.wait_for("note 1 from a: false x not_a_number");
    server.command("set big 9007199254740991\nadd big 1");
    server.wait_for("false 9007199254740991 too_large");
    server.command("set word");
    assert_eq!(get(server, "word"), "nil nil");
    server.command("set k%é';-- 3\nset k%b 7\nset k%c x\nset k%ü 3\nset kk 9\ntop k%");
    server.wait_for(r#"top [{"key":"k%b","value":7},{"key":"k%é';--","value":3}]"#);
    server.command("send A hello");
    server.wait_for("note hello from a: true nil nil");
}

#[test]
fn values_work_inside_the_save_and_go_with_the_mods_data() {
    let settings = ("modgrove.toml", "[cluster]\nname = 'a'");
    let folder = Folder::new(&[settings, ("mods/test.lua", PROBE)]);
    let mut server = folder.start();
    check_values(&mut server);
    server.stop();
    folder.run(&["wipe", "--keep-mod-data"]).expect(0, &[]);
    let mut server = folder.start();
    assert_eq!(get(&mut server, "kk"), "9 nil");
    server.stop();
    folder.run(&["wipe"]).expect(0, &[]);
    assert_eq!(get(&mut folder.start(), "kk"), "nil nil");
}

#[test]
fn values_work_alike_in_the_database() {
    let Some(database) = Database::new() else {
        return;
    };
    let folder = database.member("a", "", PROBE);
    check_values(&mut folder.start());
}

#[test]
fn values_from_before_the_database_can_be_uploaded() {
    let Some(database) = Database::new() else {
        return;
    };
    let folder = database.member("a", "", PROBE);
    let settings = folder.read("modgrove.toml");
    folder.write("modgrove.toml", "");
    let mut server = folder.start();
    server.command("add n 5");
    server.stop();
    folder.write("modgrove.toml", settings);
    let mut server = folder.start();
    assert!(server.seen.concat().contains("`cluster upload test`"));
    server.command("add n 2\ncluster upload test\ncluster upload test");
    assert_eq!(get(&mut server, "n"), "7 nil");
}

#[test]
fn messages_wait_in_order_for_a_server_and_for_a_handler() {
    let Some(database) = Database::new() else {
        return;
    };
    let folders = ["a", "b"].map(|name| database.member(name, "", PROBE));
    let mut a = folders[0].start();
    a.command("send b one late\nsend b two late\nsend b three");
    a.wait_for("waits for a server called \"b\"");
    let mut b = folders[1].start();
    wait_for_answer(&mut b, "notes", "1");
    b.command("join Bo");
    wait_for_answer(&mut a, "servers", "a/0/true b/1/true");

    let late = "cluster.on('late', function(text) print('late ' .. text) end)";
    folders[1].write("mods/test.lua", format!("{PROBE} {late}"));
    b.wait_for("late one");
    b.wait_for("late two");
    b.stop();
    wait_for_answer(&mut a, "servers", "b/0/false");
    a.command("send * all");
    let mut b = folders[1].start();
    wait_for_answer(&mut b, "notes", "2");
    assert_eq!(a.command("notes"), "0");
    let letters = "SELECT count(*) FROM modgrove.letters";
    wait_until("the letters to go", || database.query(letters) == "0");
}

#[test]
fn a_mod_that_fills_its_room_may_only_delete() {
    let Some(database) = Database::new() else {
        return;
    };
    let filler = r#"
        local big = string.rep("x", 200000)
        add("fill", function()
            for key = 1, 3 do cluster.set(`big{key}`, big) end
            for _ = 1, 3 do cluster.send("absent", "note", big) end
        end)
        add("try", function() return select(2, pcall(cluster.add, "n", 1)) or "made" end)"#;
    let folder = database.member("a", "database_mib = 1", &format!("{PROBE} {filler}"));
    let mut server = folder.start();
    assert_eq!(server.command("try"), "made");
    server.command("fill");
    wait_for_answer(&mut server, "try", "the limit is `database_mib`");
    server.command("set big1");
    wait_for_answer(&mut server, "try", "made");

    wait_until_idle(&server);
    database.query("DELETE FROM modgrove.letters");
    database.query("DELETE FROM modgrove.entries");
    let usage = "SELECT sum(bytes) FROM modgrove.usage";
    assert_eq!(database.query(usage), "0");
}

#[test]
fn an_outage_is_told_and_loses_nothing_and_its_recording_replays() {
    let Some(database) = Database::new() else {
        return;
    };
    let folder = database.member("a", "queue = 2", PROBE);
    let mut server = Server::start(&folder, &["--record", "run.rec"]);
    assert!(server.get("/healthz", &[]).ends_with("ok\n"));
    database.control("stop");
    server.wait_for("is away");
    wait_until("/healthz to say so", || {
        let health = server.get("/healthz", &[]);
        health.contains("503") && health.contains("database is away")
    });
    server.command("add n 1\nadd n 2\nadd n 4");
    server.wait_for("too many writes are waiting");
    assert_eq!(get(&mut server, "n"), "nil the cluster's database is away");
    assert_eq!(server.metric("cluster_up"), 0.0);
    assert_eq!(server.metric("cluster_queued"), 2.0);

    database.control("start");
    server.wait_for("is back");
    server.wait_for("note 2 from a: true 3");
    assert_eq!(get(&mut server, "n"), "3 nil");
    assert_eq!(server.metric("cluster_outages_total"), 1.0);
    assert!(!server.seen.concat().contains(PASSWORD));
    server.stop();

    database.control("stop");
    folder.run(&["replay", "run.rec"]).expect(0, &[]);
    let recording = std::fs::read(folder.path("run.rec")).unwrap();
    assert!(!String::from_utf8_lossy(&recording).contains(PASSWORD));
}

#[test]
fn a_restore_repeats_nothing_and_a_wipe_drops_nothing() {
    let Some(database) = Database::new() else {
        return;
    };
    let folder = database.member("a", "", PROBE);
    folder.start().stop();
    // The backup holds a write that is still on its way.
    database.control("stop");
    let mut server = folder.start();
    server.command("add n 1");
    server.stop();
    std::fs::copy(folder.path("data/world.db"), folder.path("old.db")).unwrap();

    folder.run(&["wipe"]).expect(0, &[]);
    database.control("start");
    let mut server = folder.start();
    server.command("add n 10");
    wait_for_answer(&mut server, "notes", "2");
    wait_until_idle(&server);
    server.stop();

    folder.run(&["restore", "old.db"]).expect(0, &[]);
    let mut server = folder.start();
    let warning = "older than the cluster's record of a, as after a restore. 3 writes";
    assert!(server.seen.concat().contains(warning), "{:?}", server.seen);
    server.command("add n 100");
    server.wait_for("note 100 from a: true 111");
    assert_eq!(server.command("notes"), "1");
    server.stop();
    assert!(!folder.start().seen.concat().contains("older than"));
}

#[test]
fn the_bundled_mods_share_a_bank_and_a_chat() {
    let Some(database) = Database::new() else {
        return;
    };
    let folders = ["eu-1", "eu-2"].map(|name| database.member(name, "", "return"));
    let servers = folders.each_ref().map(|folder| {
        folder.run(&["init", "--all"]).expect(0, &[]);
        folder.start()
    });
    let [mut here, mut there] = servers.each_ref().map(|one| Client::join(one, "Ana"));
    let say = |client: &mut Client, text: &str| {
        client.send(json!({ "type": "request", "id": 1, "action": "say", "text": text }));
    };
    let hear = |client: &mut Client, text: &str| {
        client.wait_for(|message| message.to_string().contains(text).then_some(()));
    };
    say(&mut here, "/deposit 60");
    hear(&mut here, "have 60 in the bank");
    say(&mut there, "/withdraw 45");
    hear(
        &mut there,
        "You withdrew 45 coins, and have 15 in the bank.",
    );
    say(&mut there, "hello");
    hear(&mut here, "[eu-2] Ana: hello");
}
