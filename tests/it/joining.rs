//! Getting in: lost welcomes, passwords, new names and a full server.

use std::io::Read;
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;

use crate::support::{Client, Folder, PATIENCE, Server};

const OWN_TOKEN: &str = "0123456789abcdef0123456789abcdef";

fn start(network: &str) -> (Folder, Server) {
    let folder = Folder::new(&[("modgrove.toml", &format!("[network]\n{network}"))]);
    let server = folder.start();
    (folder, server)
}

/// Sends a hello as the test's own proxy would pass it on for `address`, and reads nothing.
fn knock(server: &Server, address: &str, mut hello: Value) -> Client {
    let url = format!("ws://{}/ws", server.address);
    let mut request = url.into_client_request().unwrap();
    let headers = request.headers_mut();
    headers.insert("x-forwarded-for", address.parse().unwrap());
    let stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    let mut client = Client {
        socket: tungstenite::client(request, stream).unwrap().0,
        welcome: Value::Null,
        seen: Vec::new(),
    };
    hello["type"] = json!("hello");
    hello["protocol"] = json!(1);
    client.send(hello);
    client
}

fn reply(server: &Server, address: &str, hello: Value) -> Value {
    knock(server, address, hello).wait_for(|message| Some(message.clone()))
}

fn answer(server: &Server, address: &str, hello: Value) -> Value {
    let reply = reply(server, address, hello);
    reply.get("code").unwrap_or(&reply["type"]).clone()
}

const HOME: &str = "192.0.2.1";
const AWAY: &str = "192.0.2.2";

#[test]
fn a_lost_welcome_can_be_asked_for_again_from_the_same_address_until_one_arrives() {
    let (_folder, mut server) = start("behind_proxy = true");
    let ana = json!({ "name": "Ana" });
    let deaf = knock(&server, HOME, ana.clone());
    server.wait_for("Ana joined");
    assert_eq!(answer(&server, HOME, ana.clone()), "name_taken");
    drop(deaf);
    server.wait_for("Ana left");
    assert_eq!(answer(&server, AWAY, ana.clone()), "name_taken");

    let token = reply(&server, HOME, ana.clone())["token"].clone();
    server.wait_for("Ana left");
    assert_eq!(answer(&server, HOME, ana), "name_taken");
    let back = json!({ "name": "Ana", "token": token });
    assert_eq!(answer(&server, AWAY, back), "welcome");
}

#[test]
fn a_client_with_its_own_token_needs_no_welcome_even_across_a_restart() {
    let (folder, mut server) = start("behind_proxy = true");
    let hello = json!({ "name": "Ana", "new_token": OWN_TOKEN });
    let deaf = knock(&server, HOME, hello.clone());
    server.wait_for("Ana joined");
    drop(deaf);
    server.wait_for("Ana left");
    assert_eq!(
        answer(&server, HOME, json!({ "name": "Ana" })),
        "name_taken"
    );
    server.stop();

    let server = folder.start();
    assert_eq!(reply(&server, AWAY, hello)["token"], OWN_TOKEN);
    let other = json!({ "name": "Ana", "new_token": "x".repeat(32) });
    assert_eq!(answer(&server, HOME, other), "name_taken");
    let weak = json!({ "name": "Bo", "new_token": "short" });
    assert_eq!(answer(&server, HOME, weak), "bad_message");
}

#[test]
fn friends_at_one_address_who_guess_nothing_are_never_locked_out() {
    let (_folder, server) = start("password = 'open'");
    for number in 0..12 {
        let name = format!("Friend{number}");
        let unasked = json!({ "name": name, "password": "" });
        assert_eq!(answer(&server, HOME, unasked), "wrong_password");
        let asked = json!({ "name": name, "password": "open" });
        assert_eq!(answer(&server, HOME, asked), "welcome");
        let taken = json!({ "name": "Friend0", "password": "open" });
        assert_eq!(answer(&server, HOME, taken), "name_taken");
    }
}

#[test]
fn new_names_are_limited_for_each_address_but_old_ones_and_operators_are_not() {
    let (_folder, server) = start("behind_proxy = true\nnew_names_per_hour = 2");
    for (address, name) in [(HOME, "Home"), ("127.0.0.1", "Local")] {
        let named = |end: &str| json!({ "name": format!("{name}{end}") });
        let token = reply(&server, address, named("A"))["token"].clone();
        assert_eq!(answer(&server, address, named("B")), "welcome");
        assert_eq!(answer(&server, address, named("C")), "too_many_attempts");

        let old = json!({ "name": format!("{name}A"), "token": token });
        assert_eq!(answer(&server, address, old), "welcome");
        let operator = json!({ "name": format!("{name}C"), "operator": server.token });
        assert_eq!(answer(&server, address, operator), "welcome");
    }
}

#[test]
fn loopback_makes_any_number_of_names_without_a_proxy() {
    let (_folder, server) = start("new_names_per_hour = 1");
    for name in ["Ana", "Bo", "Cy"] {
        Client::join(&server, name);
    }
}

#[test]
fn a_full_server_refuses_players_and_admits_operators_and_monitoring() {
    let (_folder, server) = start("max_connections = 1\nlogin_seconds = 999");
    let mut ana = Client::join(&server, "Ana");
    let connect = |_| TcpStream::connect(&server.address).unwrap();
    let mut idle: Vec<_> = (0..100).map(connect).collect();

    assert_eq!(answer(&server, HOME, json!({ "name": "Bo" })), "full");
    assert!(server.get("/healthz", &[]).ends_with("ok\n"));
    assert_eq!(server.metric("players"), 1.0);
    let operator = json!({ "name": "Boss", "operator": server.token });
    assert_eq!(answer(&server, HOME, operator), "welcome");

    // The oldest idle connection has made room, and the player has not.
    idle[0].set_read_timeout(Some(PATIENCE / 2)).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
    let said = ana.ask("request", json!({ "action": "say", "text": "here" }));
    assert_eq!(said["ok"], true);
    let again = json!({ "name": "Ana", "token": ana.welcome["token"] });
    assert_eq!(answer(&server, HOME, again), "welcome");
}
