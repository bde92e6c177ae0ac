//! What a client is told, and may do.

use serde_json::{Value, json};

use crate::support::{Client, Folder, wait_until};

fn entries<'a>(client: &'a Client, list: &'a str) -> impl Iterator<Item = &'a Value> {
    client
        .seen
        .iter()
        .flat_map(move |message| message[list].as_array())
        .flatten()
}

#[test]
fn a_client_gets_nearby_regions_once_and_then_their_changes() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    server.command("spawn birch 2 30\nspawn birch 2000 0");
    let [mut ana, mut bo, mut far] = ["Ana", "Bo", "Far"].map(|name| Client::join(&server, name));
    for client in [&mut bo, &mut far] {
        wait_until("every region in sight", || {
            client.wait_type("update");
            entries(client, "entered").count() >= 25
                && entries(client, "things").any(|thing| thing["name"] == "Far")
        });
    }
    let birch = entries(&bo, "things")
        .find(|thing| thing["position"] == json!([2.0, 4.0, 30.0]))
        .unwrap()
        .clone();
    server.command("tp Ana 0.5 30\ntp Far 2000 5\ngive Ana axe");
    far.wait_in(
        "things",
        json!({ "kind": "resource", "position": [2000.0, -14.0, 0.0] }),
    );
    bo.wait_in(
        "gone",
        json!({ "kind": "player", "id": far.welcome["player"] }),
    );

    ana.ask("request", json!({ "action": "select", "slot": 0 }));
    let hit = json!({ "action": "hit", "target": { "kind": "resource", "id": birch["id"] } });
    assert_eq!(
        ana.ask("request", hit),
        json!({ "type": "result", "id": 7, "ok": true })
    );
    bo.wait_in(
        "things",
        json!({ "kind": "resource", "id": birch["id"], "health": 700 }),
    );
    server.command("say over");
    [&mut bo, &mut far]
        .into_iter()
        .for_each(|client| drop(client.wait_in("events", json!({ "text": "Server: over" }))));

    assert!(
        entries(&bo, "events")
            .any(|event| event["name"] == "hit" && event["player"] == ana.welcome["player"])
    );
    assert!(!entries(&far, "events").any(|event| event["event"] == "animation"));
    assert!(!entries(&bo, "things").any(|thing| thing["position"][0] == 2000.0));
    assert_eq!(
        entries(&bo, "things")
            .filter(|thing| thing["kind"] == "resource" && thing["id"] == birch["id"])
            .count(),
        2
    );
    assert!(entries(&far, "left").count() > 0);
}

#[test]
fn a_node_is_sent_with_its_progress_and_without_its_regrowth() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    let node = ana.wait_in("things", json!({ "kind": "node", "id": 1 }));
    assert_eq!(
        node.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["asset", "hits", "id", "kind", "position", "remaining"]
    );
    assert!(
        server
            .command("tp Ana -5 12\ngive Ana axe\nas Ana equip axe\nas Ana hit tree\nsay over")
            .ends_with("3 → 3")
    );
    ana.wait_in("events", json!({ "text": "Server: over" }));
    assert_eq!(
        entries(&ana, "things")
            .filter(|thing| **thing == node)
            .count(),
        1
    );
}

#[test]
fn the_server_judges_moves_previews_and_nonsense() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    server.command("tp Ana 0 30\ngive Ana crate\nas Ana equip crate");
    assert_eq!(
        ana.ask("request", json!({ "action": "move", "x": 0, "z": 50 }))["code"],
        "too_fast"
    );
    assert_eq!(
        ana.ask("request", json!({ "action": "move", "x": 1e39, "z": 0 }))["code"],
        "invalid"
    );
    assert_eq!(
        ana.ask("preview", json!({ "point": [2.5, 4, 30] }))["position"],
        json!([2.5, 4.5, 30.0])
    );
    assert_eq!(
        ana.ask("preview", json!({ "point": [0.5, 4, 30] }))["code"],
        "blocked"
    );
    assert_eq!(ana.ask("command", json!({ "text": "stop" }))["ok"], false);
    ana.send(json!({ "type": "request", "action": "fly" }));
    assert!(
        ana.wait_type("error")["message"]
            .as_str()
            .unwrap()
            .contains("unknown variant `fly`")
    );
    ana.send(json!({ "type": "request", "id": 3, "action": "hit", "target": 11 }));
    assert_eq!(ana.wait_type("error")["id"], 3);
    server.command("as Ana equip");
    for (kind, id) in ["item_asset", "resource", "player", "volume", "drop", "node"]
        .into_iter()
        .flat_map(|kind| [(kind, 0), (kind, u64::MAX)])
    {
        assert_eq!(
            ana.ask(
                "request",
                json!({ "action": "hit", "target": { "kind": kind, "id": id } })
            )["code"],
            "gone"
        );
    }
}

#[test]
fn an_operator_watches_and_gets_traces_mods_and_a_console() {
    let folder = Folder::new(&[(
        "mods/double.lua",
        "hooks.on('onDamageResourceRequested', function(e) e.damage *= 2 end)",
    )]);
    let server = folder.start();
    let mut operator = Client::hello(&server, json!({ "operator": server.token }));
    operator.wait_in("mods", json!({ "name": "double", "state": "running" }));
    for text in [
        "join Ana",
        "give Ana axe",
        "as Ana equip axe",
        "spawn birch 3000 0",
        "tp Ana 3001 0",
        "as Ana hit",
    ] {
        assert_eq!(operator.ask("command", json!({ "text": text }))["ok"], true);
    }
    let trace = operator.wait_in("traces", json!({ "by": "double" }));
    assert_eq!(
        trace["edits"],
        json!([{ "field": "damage", "from": "100", "to": "200" }])
    );
    operator.send(json!({ "type": "watch", "x": 3000, "z": 0 }));
    operator.wait_in(
        "things",
        json!({ "name": "Ana", "position": [3001.0, -14.0, 0.0] }),
    );
}

#[test]
fn a_new_connection_takes_the_player_over_with_their_hud() {
    let folder = Folder::new(&[(
        "mods/m.lua",
        "hooks.on('onPlayerJoined', function(e) e.player:hud('line') end)",
    )]);
    let mut server = folder.start();
    let mut old = Client::join(&server, "Ana");
    old.wait_in("events", json!({ "event": "hud", "text": "line" }));
    let mut new = Client::hello(
        &server,
        json!({ "name": "ANA", "token": old.welcome["token"] }),
    );
    assert_eq!(old.wait_type("closed")["code"], "replaced");
    new.wait_in("events", json!({ "event": "hud", "text": "line" }));
    server.command("ban Ana rude");
    assert_eq!(new.wait_type("closed")["message"], "You are banned: rude");
    assert_eq!(
        Client::hello(
            &server,
            json!({ "name": "Ana", "token": old.welcome["token"] })
        )
        .welcome["code"],
        "refused"
    );
}

const PIECES: &str = r#"
    local crop, generator
    commands.add("stage", {}, function()
        local ana = world.player("Ana")
        local function spawn(asset)
            return world.spawnBarricade(asset, ana.position + vector.create(3, 1, 0), { owner = ana })
        end
        spawn("sign")
        spawn("door")
        spawn("lamp")
        spawn("bed")
        crop, generator = spawn("seedling"), spawn("generator")
    end)
    commands.add("work", {}, function()
        crop.growsIn, generator.fuel, generator.on = 0.5, 9, true
    end)"#;

#[test]
fn clients_see_what_is_open_written_powered_and_ripe() {
    let folder = Folder::new(&[("mods/stage.lua", PIECES)]);
    let mut server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    server.command("stage");
    ana.wait_in("things", json!({ "ripe": false }));

    let write = json!({ "action": "write", "barricade": 1, "text": "<b>Hi" });
    assert_eq!(ana.ask("request", write)["ok"], true);
    ana.wait_in("things", json!({ "text": "<b>Hi" }));
    let open = json!({ "action": "use", "target": { "kind": "barricade", "id": 2 } });
    assert_eq!(ana.ask("request", open)["ok"], true);
    ana.wait_in("things", json!({ "open": true }));
    let detonate = json!({ "action": "detonate" });
    assert_eq!(ana.ask("request", detonate)["code"], "wrong_item");

    server.command("work");
    ana.wait_in("things", json!({ "on": false, "powered": true }));
    ana.wait_in("things", json!({ "ripe": true }));
}

#[test]
fn a_benchmark_s_clients_come_back_and_get_fewer_bytes_from_protocol_2() {
    let folder = Folder::new(&[]);
    let flags = "bench --clients 6 --seconds 3 --protocol both --reconnect --json";
    let run = folder.run(&flags.split(' ').collect::<Vec<_>>());
    let figures: Value = run.expect(0, &[]).stdout.parse().unwrap();
    assert!(figures["reconnect_ms"].is_number(), "{figures}");
    let rate = |protocol| {
        figures["client_bytes_per_second"][protocol]
            .as_u64()
            .unwrap()
    };
    assert!(0 < rate("2") && rate("2") < rate("1"), "{figures}");
}
