//! Bans, ranks and tokens.

use serde_json::json;

use super::{PROBE, wait_for_answer, wait_until_idle};
use crate::support::database::Database;
use crate::support::{Client, Server, wait_until};

const ALL: &str = "share = ['bans', 'ranks', 'tokens']";

fn admits(server: &Server, hello: serde_json::Value) -> bool {
    Client::hello(server, hello).welcome["type"] == "welcome"
}

/// Returns the name's token. Until that has been used, this address could ask for another.
fn take_name(server: &Server, name: &str) -> serde_json::Value {
    let token = Client::join(server, name).welcome["token"].clone();
    assert!(admits(server, json!({ "name": name, "token": token })));
    token
}

#[test]
fn a_ban_reaches_the_servers_that_share_bans() {
    let Some(database) = Database::new() else {
        return;
    };
    let folders = [("a", ALL), ("b", ALL), ("c", "")];
    let folders = folders.map(|(name, share)| database.member(name, share, PROBE));
    let mut a = folders[0].start();
    let mut b = Server::start(&folders[1], &["--record", "run.rec"]);
    let mut c = folders[2].start();
    c.command("ban Old");
    b.command("join Eve");
    a.command("ban Eve 1h cheating\nban Mal\nbanip 203.0.113.0/24");
    b.wait_for("kicked Eve, whom another server has banned");
    wait_for_answer(&mut b, "bans", "203.0.113.0/24");
    assert!(!c.command("bans").contains("Eve"));
    b.command("unban Eve");
    wait_until("the ban to end", || !a.command("bans").contains("Eve"));

    // A server that begins to share brings its own, and has the others' before it opens.
    c.stop();
    let settings = folders[2].read("modgrove.toml");
    folders[2].write("modgrove.toml", settings + ALL);
    let mut c = folders[2].start();
    assert!(c.command("bans").contains("Mal"));
    wait_for_answer(&mut a, "bans", "Old");
    b.stop();
    folders[1].run(&["replay", "run.rec"]).expect(0, &[]);
}

#[test]
fn a_rank_given_on_one_server_can_be_taken_on_another() {
    let Some(database) = Database::new() else {
        return;
    };
    let check = "commands.add('vip', {}, function(ctx)
        ctx:reply(tostring(permissions.check(world.playerId('Ana'), 'kits.vip')))
    end)";
    let folders = ["a", "b"].map(|name| database.member(name, ALL, check));
    let [mut a, mut b] = folders.each_ref().map(|folder| {
        folder.write(
            "permissions.toml",
            "[groups.vip]\npermissions = ['kits.vip']",
        );
        folder.start()
    });
    a.command("join Ana");
    b.command("join Ana");
    assert_eq!(a.command("perm join Ana vip"), "Done, for all servers.");
    wait_for_answer(&mut b, "vip", "true");
    b.stop();
    folders[1].run(&["wipe"]).expect(0, &[]);
    let mut b = folders[1].start();
    b.command("join Ana");
    assert_eq!(b.command("vip"), "true");
    b.command("perm leave Ana vip");
    wait_for_answer(&mut a, "vip", "false");
}

#[test]
fn a_name_has_one_token_on_all_servers() {
    let Some(database) = Database::new() else {
        return;
    };
    let folders = ["a", "b"].map(|name| database.member(name, ALL, PROBE));
    let [mut a, mut b] = folders.each_ref().map(|folder| folder.start());
    // A message comes after whatever its server has shared before.
    let sync = |from: &mut Server, to: &mut Server| {
        let ticks = from.metric("ticks_total");
        wait_until("a tick", || from.metric("ticks_total") > ticks);
        from.command("send * sync");
        to.wait_for("note sync");
    };
    let token = take_name(&a, "Ana");
    sync(&mut a, &mut b);
    assert!(!admits(&b, json!({ "name": "Ana" })));
    assert!(admits(&b, json!({ "name": "Ana", "token": token })));

    b.command("forget Ana");
    let renewed = take_name(&b, "Ana");
    sync(&mut b, &mut a);
    assert!(!admits(&a, json!({ "name": "Ana", "token": token })));
    assert!(admits(&a, json!({ "name": "Ana", "token": renewed })));

    // Two take one name during an outage, and only one keeps it.
    database.control("stop");
    let tokens = [&a, &b].map(|server| take_name(server, "Bo"));
    database.control("start");
    wait_until_idle(&a);
    wait_until_idle(&b);
    let holds = |server| {
        let hello = |token| json!({ "name": "Bo", "token": token });
        tokens.each_ref().map(|token| admits(server, hello(token)))
    };
    assert_eq!(holds(&a), holds(&b));
    assert_ne!(holds(&a)[0], holds(&a)[1]);
}
