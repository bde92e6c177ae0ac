//! Containers through the protocol, the save and `kill -9`.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Client, Folder, Server, wait_until};

const STAGE: &str = r#"
commands.add("stage", {}, function()
    local ana = world.player("Ana")
    for _, player in world.players() do player.position = vector.create(0, 4, 30) end
    local locker = world.spawnBarricade("metal_locker", vector.create(2, 5, 30), { owner = ana })
    locker.container:give("log", 7, { label = "<i>Yule", data = "for mods alone" })
end)
commands.add("unlock", {}, function() world.barricade(1).locked = false end)"#;

/// Each tick, each player stores, fetches, crafts, drops, picks up or breaks a crate. A log is
/// worth two sticks.
const TRADE: &str = r#"
local function pick(list) return list[math.random(math.max(#list, 1))] end
local function crates() return world.barricadesNear(vector.zero, 99) end
local function newCrate() world.spawnBarricade("crate", vector.create(1, 4.5, 30)) end
hooks.on("onPlayerJoined", function(e)
    e.player.position = vector.create(0, 4, 30)
    if e.first then e.player:give("log", 50) newCrate() end
end)
hooks.on("onItemMoved", function() storage.set("moves", (storage.get("moves") or 0) + 1) end)
hooks.on("onTick", function()
    for _, player in world.players() do
        local roll, own = math.random(40), pick(player:inventory())
        local stored = player.opened and pick(player.opened:items())
        local drop = world.dropsNear(player.position, 3)[1]
        if roll == 1 then pick(crates()):damage(9999) newCrate()
        elseif roll <= 5 then player:use(pick(crates()))
        elseif roll <= 7 then player:open(world.container("bank"))
        elseif roll <= 17 and own then player:moveItem("own", own.slot, "opened", 5)
        elseif roll <= 27 and stored then player:moveItem("opened", stored.slot, "own", 7)
        elseif roll <= 30 then player:craft(pick({ "split", "join" }))
        elseif roll == 31 and own then player:drop(own.slot)
        elseif drop then player:pickUp(drop) end
    end
end)
commands.add("audit", {}, function(ctx)
    local worth = 0
    local function add(items)
        for _, item in items do worth += item.count * (item.asset.name == "log" and 2 or 1) end
    end
    add(world.container("bank"):items())
    for _, player in world.players() do add(player:inventory()) end
    for _, crate in crates() do add(crate.container:items()) end
    for _, drop in world.dropsNear(vector.create(0, 4, 30), 5) do add({ drop.item }) end
    ctx:reply(`{worth} {storage.get("moves") or 0}`)
end)"#;
const BLUEPRINTS: &str = "
[blueprints.split]
inputs = [{ item = 'log' }]
outputs = [{ item = 'stick', count = 2 }]
[blueprints.join]
inputs = [{ item = 'stick', count = 2 }]
outputs = [{ item = 'log' }]";
const TRADERS: u64 = 6;

/// Waits until the client's own state has `opened` as wanted, and returns that state.
fn wait_opened(client: &mut Client, is_wanted: impl Fn(&Value) -> bool) -> Value {
    client.wait_for(|message| {
        let you = &message["you"];
        (you.is_object() && is_wanted(&you["opened"])).then(|| you.clone())
    })
}

#[test]
fn contents_go_only_to_clients_that_have_a_container_open() {
    let folder = Folder::new(&[("mods/stage.lua", STAGE)]);
    let mut server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    let mut bo = Client::join(&server, "Bo");
    server.command("stage");
    let open = json!({ "action": "use", "target": { "kind": "barricade", "id": 1 } });
    let take =
        json!({ "action": "move_item", "from": "opened", "slot": 0, "to": "own", "count": 2 });

    bo.wait_in("things", json!({ "storage": true, "locked": true }));
    assert_eq!(bo.ask("request", open.clone())["code"], "locked");
    assert_eq!(bo.ask("request", take.clone())["code"], "not_open");
    assert_eq!(ana.ask("request", open.clone())["ok"], true);
    let you = wait_opened(&mut ana, Value::is_object);
    assert_eq!(you["opened"]["title"], "Metal Locker");
    assert_eq!(you["opened"]["slots"][0]["label"], "<i>Yule");

    server.command("unlock");
    bo.wait_in("things", json!({ "locked": false }));
    assert!(!json!(bo.seen).to_string().contains("Yule"));
    assert_eq!(bo.ask("request", open)["ok"], true);
    assert_eq!(bo.ask("request", take)["ok"], true);
    wait_opened(&mut ana, |opened| opened["slots"][0]["count"] == 5);
    ana.ask("request", json!({ "action": "close" }));
    wait_opened(&mut ana, Value::is_null);
    assert!(!json!(ana.seen).to_string().contains("for mods alone"));
}

/// The worth of all wood, and the number of moves so far.
fn audit(server: &mut Server) -> (u64, u64) {
    for number in 0..TRADERS {
        server.command(&format!("join P{number}x"));
    }
    let output = server.command("audit");
    let (worth, moves) = output.split_once(' ').expect(&output);
    (worth.parse().unwrap(), moves.parse().unwrap())
}

fn stored_goods_balance_after(kills: u64) {
    let folder = Folder::new(&[
        ("mods/trade.lua", TRADE),
        ("content/wood.toml", BLUEPRINTS),
        (
            "modgrove.toml",
            "save_interval = 0.02\n[rules]\ndrop_lifetime = 0\n[limits]\ntime_ms = 60000",
        ),
    ]);
    for kill in 0..=kills {
        let mut server = folder.start();
        let (worth, moves) = audit(&mut server);
        assert_eq!(worth, TRADERS * 100, "after {kill} kills");
        assert!(moves >= kill, "the moves of each run were saved");
        wait_until("a move", || audit(&mut server).1 > moves);
        let saves = server.metric("saves_total");
        wait_until("two saves", || server.metric("saves_total") >= saves + 2.0);
        // The kill comes at another point of the tick and the save each time.
        std::thread::sleep(Duration::from_micros(kill * 37_813 % 200_000));
    }
}

#[test]
fn stored_goods_balance_after_each_of_5_kills() {
    stored_goods_balance_after(5);
}

#[test]
#[ignore = "long; scripts/long-tests runs it"]
fn stored_goods_balance_after_each_of_100_kills() {
    stored_goods_balance_after(100);
}

#[test]
fn a_stored_item_survives_a_wipe_and_new_content() {
    let script = r#"
        commands.add("keep", {}, function()
            local ana = world.player("Ana")
            ana:give("gem", 3, { label = "Star" })
            storage.set("gem", ana:takeSlot(1))
        end)
        commands.add("fetch", {}, function() world.player("Ana"):give(storage.get("gem")) end)"#;
    let folder = Folder::new(&[("mods/m.lua", script), ("content/a.toml", "[items.gem]")]);
    let mut server = folder.start();
    server.command("join Ana\nkeep");
    server.stop();
    folder.run(&["wipe", "--keep-mod-data"]).expect(0, &[]);

    // Another item now has the gem's number, and the gem is not loaded.
    folder.write("content/a.toml", "[items.coal]");
    let mut server = folder.start();
    server.command("join Ana\nfetch");
    server.stop();
    folder.write("content/a.toml", "[items.coal]\n[items.gem]");
    let status = folder.start().command("join Ana\nfetch\nas Ana status");
    assert!(status.contains("6 gem \"Star\""), "{status}");
}
