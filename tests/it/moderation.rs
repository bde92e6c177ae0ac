//! Bans, names and ranks on a real server, where players have addresses and tokens.

use serde_json::{Value, json};

use crate::support::{Client, Folder, Server};

fn hello(server: &Server, name: &str, token: &Value) -> Value {
    Client::hello(server, json!({ "name": name, "token": token })).welcome
}

#[test]
fn a_ban_by_address_keeps_new_names_out_across_a_restart_but_not_admins_or_operators() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    let mut twin = Client::join(&server, "Twin");
    let boss = Client::join(&server, "Boss");
    server.command("admin Boss");
    assert_eq!(
        server.command("banip Ana 1d griefing"),
        "Banned Ana and 127.0.0.1 for 1d.\n\
         Kicked Twin, who is there.\n\
         Boss is there too, and is immune."
    );
    server.wait_for("the console banned 127.0.0.1 for 1d: griefing");
    for client in [&mut ana, &mut twin] {
        assert_eq!(client.wait_type("closed")["code"], "kicked");
    }
    server.stop();

    let mut server = folder.start();
    let refusal = hello(&server, "Fresh", &Value::Null);
    let message = refusal["message"].as_str().unwrap();
    assert!(message.starts_with("You are banned: griefing"), "{message}");
    let admin = hello(&server, "Boss", &boss.welcome["token"]);
    assert_eq!(admin["type"], "welcome");
    let mut operator = Client::hello(&server, json!({ "name": "Op", "operator": server.token }));
    operator.ask("command", json!({ "text": "unban ana" }));
    server.wait_for("the operator at 127.0.0.1 unbanned 127.0.0.1");
    Client::join(&server, "Fresh");
}

#[test]
fn a_recording_holds_an_address_only_once_a_ban_has_used_it_and_still_replays() {
    let folder = Folder::new(&[]);
    for (file, command, holds_address) in [("a.rec", "kick", false), ("b.rec", "banip", true)] {
        let mut server = Server::start(&folder, &["--record", file]);
        let name = format!("Ana {command}");
        let mut ana = Client::join(&server, &name);
        server.command(&format!("{command} \"{name}\""));
        ana.wait_type("closed");
        server.stop();
        let bytes = std::fs::read(folder.path(file)).unwrap();
        let loopback: std::net::IpAddr = "127.0.0.1".parse().unwrap();
        let encoded = rmp_serde::to_vec_named(&loopback).unwrap();
        let found = memchr::memmem::find(&bytes, &encoded);
        assert_eq!(found.is_some(), holds_address, "{command}");
        folder.run(&["replay", file]).expect(0, &["Reproduced"]);
    }
}

#[test]
fn after_a_wipe_a_lookalike_does_not_cost_the_owner_their_name_and_ranks_are_gone() {
    let folder = Folder::new(&[("permissions.toml", "[groups.vip]")]);
    let mut server = folder.start();
    let token = Client::join(&server, "Bill").welcome["token"].clone();
    assert_eq!(hello(&server, "BiII", &Value::Null)["code"], "refused");
    server.command("perm join Bill vip 1w\nban Mallory 1w");
    assert!(server.command("perm show Bill").contains("in: vip"));
    server.stop();
    folder.run(&["wipe"]).expect(0, &[]);

    let mut server = folder.start();
    Client::join(&server, "BiII");
    assert_eq!(hello(&server, "Bill", &token)["type"], "welcome");
    assert!(!server.command("perm show Bill").contains("vip"));
    assert!(server.command("bans").starts_with("Mallory"));
}
