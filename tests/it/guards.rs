//! Who gets in, and what a bad client cannot do to the others.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{Client, Folder, Server};

fn answer(server: &Server, hello: Value) -> Value {
    let welcome = Client::hello(server, hello).welcome;
    welcome.get("code").unwrap_or(&welcome["type"]).clone()
}

#[track_caller]
fn still_plays(client: &mut Client) {
    client.ask("request", json!({ "action": "say", "text": "here" }));
    client.wait_in("events", json!({ "text": "Ana: here" }));
}

#[test]
fn a_name_needs_its_token_which_is_stored_only_as_a_hash() {
    let folder = Folder::new(&[("permissions.toml", "[players.Boss]\npermissions = ['*']")]);
    let server = folder.start();
    let token = Client::join(&server, "Ana").welcome["token"].clone();
    server.stop();
    let saved = std::fs::read(folder.path("data/world.db")).unwrap();
    assert!(!String::from_utf8_lossy(&saved).contains(token.as_str().unwrap()));

    let mut server = folder.start();
    assert_eq!(
        answer(&server, json!({ "name": "ana", "token": "guess" })),
        "name_taken"
    );
    assert_eq!(answer(&server, json!({ "name": "boss" })), "name_taken");
    assert_eq!(
        answer(&server, json!({ "name": "Ana", "token": token })),
        "welcome"
    );
    assert_eq!(
        answer(&server, json!({ "name": "Cy", "operator": "guess" })),
        "wrong_operator"
    );
    assert_eq!(answer(&server, json!({ "name": "a\u{1b}[2J" })), "refused");
    assert_eq!(
        answer(&server, json!({ "name": "Cy", "protocol": 3 })),
        "wrong_protocol"
    );
    server.command("forget Boss");
    assert_eq!(answer(&server, json!({ "name": "Boss" })), "welcome");
    assert_eq!(answer(&server, json!({ "name": "Boss" })), "name_taken");
}

#[test]
fn a_mod_can_turn_a_player_away_without_costing_them_the_name() {
    let script =
        "hooks.on('onPlayerJoined', function(e) if e.first then e.player:kick('Later') end end)";
    let folder = Folder::new(&[("mods/door.lua", script)]);
    let server = folder.start();
    assert_eq!(
        Client::hello(&server, json!({ "name": "Ana" })).welcome["message"],
        "Later"
    );
    assert_eq!(answer(&server, json!({ "name": "Ana" })), "welcome");
}

#[test]
fn guessing_the_password_locks_the_address_out_but_not_the_operator() {
    let folder = Folder::new(&[("modgrove.toml", "[network]\npassword = 'open'")]);
    let server = folder.start();
    assert_eq!(
        answer(&server, json!({ "name": "Ana", "password": "open" })),
        "welcome"
    );
    let answers: Vec<_> = (0..12)
        .map(|_| answer(&server, json!({ "name": "Bo", "password": "shut" })))
        .collect();
    assert!(
        answers[..5].iter().all(|code| code == "wrong_password")
            && answers.contains(&json!("too_many_attempts")),
        "{answers:?}"
    );
    assert_eq!(
        answer(&server, json!({ "operator": server.token })),
        "welcome"
    );
}

#[test]
fn http_checks_host_origin_and_token() {
    let folder = Folder::new(&[("mods/m.lua", "")]);
    let server = folder.start();
    for (path, headers, status) in [
        ("/", &[][..], "200"),
        ("/healthz", &[], "200"),
        ("/map/terrain.png", &[], "200"),
        ("/../Cargo.toml", &[], "404"),
        ("/", &["Host: other.example"], "403"),
        ("/ws", &["Origin: http://other.example"], "403"),
        ("/metrics", &[], "401"),
        ("/metrics", &["Authorization: Bearer guess"], "401"),
    ] {
        assert_eq!(
            server.get(path, headers).split(' ').nth(1),
            Some(status),
            "{path} {headers:?}"
        );
    }
    assert!(
        server
            .get("/", &[])
            .contains("content-security-policy: default-src 'self'")
    );
    assert_eq!(server.metric("mod_running{mod=\"m\"}"), 1.0);
}

#[test]
fn malformed_oversized_flooding_and_silent_clients_leave_the_others_playing() {
    let folder = Folder::new(&[(
        "modgrove.toml",
        "[network]\nlogin_seconds = 3\nmessages_per_second = 20",
    )]);
    let mut server = folder.start();
    let (mut ana, mut silent) = (Client::join(&server, "Ana"), Client::connect(&server));
    TcpStream::connect(&server.address)
        .unwrap()
        .write_all(&[0xff; 999])
        .unwrap();

    let mut rude = Client::connect(&server);
    rude.socket.send(Message::text("{")).unwrap();
    assert_eq!(rude.wait_type("closed")["code"], "bad_message");

    let mut garbled = Client::join(&server, "Garbled");
    for message in [
        Message::text("[".repeat(8000)),
        Message::binary(vec![1]),
        Message::text("null"),
    ] {
        garbled.socket.send(message).unwrap();
        garbled.wait_type("error");
    }
    drop(garbled.socket.send(Message::text("x".repeat(100_000))));
    server.wait_for("Garbled left");

    let mut flood = Client::join(&server, "Flood");
    let stand = json!({ "type": "request", "action": "stand" }).to_string();
    (0..5000).for_each(|_| drop(flood.socket.send(Message::text(&stand))));
    server.wait_for("Flood left");

    assert_eq!(silent.wait_type("closed")["code"], "timeout");
    still_plays(&mut ana);
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let script = "hooks.on('onTick', function()
        local deaf = world.player('Deaf')
        for _ = 1, deaf and 100 or 0 do deaf:tell(string.rep('x', 2000)) end
    end)";
    let folder = Folder::new(&[
        ("mods/loud.lua", script),
        ("modgrove.toml", "[limits]\nsend_kib = 100000"),
    ]);
    let mut server = folder.start();
    let (mut ana, _deaf) = (Client::join(&server, "Ana"), Client::join(&server, "Deaf"));
    server.wait_for("Deaf left");
    still_plays(&mut ana);
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    Folder::new(&[])
        .run(&["run", "--listen", &address.to_string()])
        .expect(1, &[&format!("port {} is in use", address.port())]);
}
