//! What mods show, as clients get it.

use serde_json::{Value, json};
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use crate::support::{Client, Folder};

const SHOW: &str = r##"
local function ask(player)
    local fields = { { id = "count", label = "Count", type = "integer", min = 1, max = 9 } }
    local options = { { id = "axe", label = "Axe" } }
    player:menu({ title = "Shop", fields = fields, options = options }, function(answer)
        player:tell(`got {answer.id} {answer.values.count}`)
        if answer.id then ask(player) end
    end)
end
hooks.on("onPlayerJoined", function(e)
    e.player:hud("Fuel", { key = "fuel", bar = 0.5, color = "#ff8800" })
    e.player:setTag("VIP")
    e.player:addModifier("speed", { key = "boots", multiply = 2 })
    world.marker("camp", { position = vector.one })
    ask(e.player)
end)"##;

/// The last event of this kind in the first update that has one.
fn event(update: &Value, kind: &str) -> Option<Value> {
    let events = update["events"].as_array()?;
    events.iter().rfind(|event| event["event"] == kind).cloned()
}

#[test]
fn a_screen_is_sent_again_after_a_reconnect_and_goes_with_its_mod() {
    let folder = Folder::new(&[("mods/show.lua", SHOW)]);
    let mut server = folder.start();
    let mut old = Client::join(&server, "Ana");
    old.wait_in("events", json!({ "event": "menu" }));
    let hello = json!({ "name": "Ana", "token": old.welcome["token"] });
    let mut new = Client::hello(&server, hello);

    let first = new.wait_type("update");
    let line = event(&first, "hud").unwrap();
    assert_eq!(line["owner"], "show:fuel");
    assert_eq!(line["bar"], 0.5);
    assert_eq!(event(&first, "menu").unwrap()["menu"]["title"], "Shop");
    assert!(event(&first, "marker").unwrap()["marker"].is_object());
    assert_eq!(first["you"]["speed"], 14.0);
    assert!(first["things"].to_string().contains("VIP"));

    server.command("disable show");
    let last = new.wait_for(|update| event(update, "marker").map(|_| update.clone()));
    assert_eq!(event(&last, "marker").unwrap()["marker"], Value::Null);
    assert_eq!(event(&last, "menu").unwrap()["menu"], Value::Null);
    assert_eq!(event(&last, "hud").unwrap()["text"], "");
    assert_eq!(last["you"]["speed"], 7.0);
}

#[test]
fn an_answer_counts_once_and_may_come_from_chat() {
    let folder = Folder::new(&[("mods/show.lua", SHOW)]);
    let server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    let menu = ana.wait_in("events", json!({ "event": "menu" }));

    let choice = json!({
        "action": "choose",
        "menu": menu["menu"]["serial"],
        "option": "axe",
        "values": { "count": 2 },
    });
    assert_eq!(ana.ask("request", choice.clone())["ok"], true);
    // The mod has opened the same menu again, and a double click must not answer that.
    assert_eq!(ana.ask("request", choice)["code"], "gone");

    ana.send(json!({ "type": "request", "action": "say", "text": "/choose 1 count=3" }));
    let update = ana.wait_for(|it| it.to_string().contains("got axe 3").then(|| it.clone()));
    assert!(update.to_string().contains("1. Axe"));
}

#[test]
fn a_cut_connection_of_protocol_2_keeps_its_player_for_a_while() {
    let script = "hooks.on('onPlayerLeft', function(e) print('gone ' .. e.player.name) end)
        hooks.on('onPlayerJoined', function() storage.add('joins', 1) end)
        commands.add('joins', {}, function(ctx) ctx:reply(storage.get('joins')) end)";
    let folder = Folder::new(&[
        ("mods/count.lua", script),
        ("modgrove.toml", "[network]\nreconnect_seconds = 600"),
    ]);
    let mut server = folder.start();
    let join = |server: &_, name| Client::hello(server, json!({ "name": name, "protocol": 2 }));
    let token = join(&server, "Ana").welcome["token"].clone();

    // Ana's socket has gone first, so the server has seen that once Bo has left.
    let goodbye = CloseFrame {
        code: CloseCode::Normal,
        reason: "".into(),
    };
    let mut bo = join(&server, "Bo");
    bo.socket.close(Some(goodbye)).unwrap();
    server.wait_for("gone Bo");
    assert!(server.command("players").contains("Ana"));
    let back = Client::hello(&server, json!({ "name": "Ana", "token": token }));
    assert_eq!(back.welcome["type"], "welcome");
    assert_eq!(server.command("joins"), "2");
    server.stop();

    folder.write("modgrove.toml", "[network]\nreconnect_seconds = 1");
    let mut server = folder.start();
    drop(join(&server, "Cy"));
    server.wait_for("gone Cy");
}
