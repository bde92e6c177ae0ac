//! What an operator's panel can ask, and that nobody else can.

use serde_json::{Value, json};

use crate::support::{Client, Folder, Server};

const MANIFEST: &str = r#"
[config]
# What a log costs.
price = 5
open = true
greeting = "hello"
kits = [{ name = "starter", wait = 60 }]

[config.rates]
log = 1

[schema]
price = { type = "integer", min = 0, max = 100 }
gift = { type = "item", optional = true }
"#;

const SCRIPT: &str = r#"
log.info("price", config.price)
for number = 100, 159 do storage.set("coins/" .. number, number) end
storage.set("motd", { text = "hi" })
commands.add("boom", {}, function()
    error("it broke")
end)
"#;

const SETTINGS: &str = "\
# Our shop.
price = 7 # dear
greeting = 'yo'

# The first kit.
[[kits]]
name = 'starter'
wait = 30 # seconds
";

fn shop() -> Folder {
    Folder::new(&[
        ("mods/shop/mod.toml", MANIFEST),
        ("mods/shop/init.lua", SCRIPT),
        ("config/shop.toml", SETTINGS),
    ])
}

fn operator(server: &Server) -> Client {
    Client::hello(server, json!({ "operator": server.token }))
}

fn save(operator: &mut Client, changes: Value) -> Value {
    let message = json!({ "ask": "save_settings", "mod": "shop", "changes": changes });
    operator.ask("panel", message)
}

#[test]
fn no_question_is_answered_without_the_operator_token() {
    let folder = shop();
    let server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    let changes = json!([{ "path": ["price"], "value": "0" }]);
    let asks = [
        json!({ "ask": "players" }),
        json!({ "ask": "player", "player": ana.welcome["player"] }),
        json!({ "ask": "settings", "mod": "shop" }),
        json!({ "ask": "save_settings", "mod": "shop", "changes": changes }),
        json!({ "ask": "storage", "mod": "shop" }),
        json!({ "ask": "complete", "text": "" }),
    ];
    for mut ask in asks {
        let result = ana.ask("panel", ask.clone());
        assert_eq!(result["message"], "That needs the operator token.", "{ask}");
        assert_eq!(result["ok"], false);
        assert_eq!(result["data"], Value::Null);

        let mut stranger = Client::connect(&server);
        ask["type"] = json!("panel");
        stranger.send(ask);
        assert_eq!(stranger.wait_type("closed")["code"], "bad_message");
    }
    assert!(ana.seen.iter().all(|message| message["type"] != "status"));
    assert_eq!(folder.read("config/shop.toml"), SETTINGS);
}

#[test]
fn an_operator_finds_every_player_and_what_they_carry() {
    let folder = Folder::new(&[("permissions.toml", "[groups.vip]\n")]);
    let mut server = folder.start();
    let ana = Client::join(&server, "Ana");
    server.command("tp Ana 150 -20\ngive Ana apple 3\nperm join Ana vip");
    let mut operator = operator(&server);

    let players = operator.ask("panel", json!({ "ask": "players" }));
    assert_eq!(players["data"][0]["name"], "Ana");
    assert_eq!(players["data"][0]["position"][0], 150.0);

    let ask = json!({ "ask": "player", "player": ana.welcome["player"] });
    let details = &operator.ask("panel", ask)["data"];
    assert_eq!(details["you"]["slots"][0]["count"], 3);
    assert_eq!(details["groups"][0], "vip");
    assert_eq!(details["address"], "127.0.0.1");

    let nobody = operator.ask("panel", json!({ "ask": "player", "player": 99 }));
    assert_eq!(nobody["message"], "That player is not online.");
}

#[test]
fn the_form_has_each_setting_with_its_default_and_comment() {
    let folder = shop();
    let server = folder.start();
    let form = operator(&server).ask("panel", json!({ "ask": "settings", "mod": "shop" }));
    let fields = form["data"]["fields"].as_array().unwrap();
    let types: Vec<_> = fields.iter().map(|field| &field["type"]).collect();
    assert_eq!(
        types,
        [
            "number", "boolean", "text", "toml", "text", "table", "number"
        ]
    );
    assert_eq!(fields[0]["value"], "7");
    assert_eq!(fields[0]["default"], "5");
    assert_eq!(fields[0]["description"], "What a log costs.");
    assert_eq!(fields[0]["max"], 100.0);
    assert_eq!(fields[4]["names"], "item");
    assert_eq!(fields[6]["path"], json!(["rates", "log"]));
}

#[test]
fn saved_settings_keep_the_comments_and_reach_the_mod() {
    let folder = shop();
    let mut server = folder.start();
    let changes = json!([
        { "path": ["price"], "value": "9" },
        { "path": ["greeting"], "value": null },
        { "path": ["kits"], "value": "[{ name = 'starter', wait = 5 }]" },
        { "path": ["rates", "stick"], "value": "2.5" },
    ]);
    assert_eq!(save(&mut operator(&server), changes)["ok"], true);
    let expected = "\
# Our shop.
price = 9 # dear
rates.stick = 2.5

# The first kit.
[[kits]]
name = 'starter'
wait = 5 # seconds
";
    assert_eq!(folder.read("config/shop.toml"), expected);
    server.wait_for("price 9");
}

#[test]
fn a_removed_setting_leaves_its_comments_and_the_line_ends() {
    let folder = shop();
    let written = "\u{feff}# Ours.\r\nprice = 7 # dear\r\nopen = true\r\n";
    folder.write("config/shop.toml", written);
    let server = folder.start();
    save(&mut operator(&server), json!([{ "path": ["price"] }]));
    let expected = "# Ours.\r\n# dear\r\nopen = true\r\n";
    assert_eq!(folder.read("config/shop.toml"), expected);
}

#[test]
fn bad_settings_are_explained_and_nothing_is_written() {
    let folder = shop();
    let server = folder.start();
    let mut operator = operator(&server);
    for (path, value, cause) in [
        (
            json!(["price"]),
            "\"ten\"",
            "`price` must be a whole number",
        ),
        (json!(["price"]), "101", "100"),
        (json!(["gift"]), "\"aple\"", "apple"),
        (json!(["price"]), "1\nopen = false", "is not a TOML value"),
        (json!(["prize"]), "1", "did you mean \"price\"?"),
        (json!(["price", "log"]), "1", "`price` is not a table"),
        (json!([]), "1", "is not a setting"),
    ] {
        let result = save(&mut operator, json!([{ "path": path, "value": value }]));
        let message = result["message"].as_str().unwrap();
        assert!(message.contains(cause), "{message}");
    }
    let outside = json!({ "ask": "save_settings", "mod": "../modgrove", "changes": [] });
    assert_eq!(operator.ask("panel", outside)["ok"], false);
    assert_eq!(folder.read("config/shop.toml"), SETTINGS);
}

#[test]
fn storage_comes_a_page_at_a_time() {
    let folder = shop();
    let server = folder.start();
    let mut operator = operator(&server);
    let mut ask = json!({ "ask": "storage", "mod": "shop", "prefix": "coins/" });
    let first = &operator.ask("panel", ask.clone())["data"];
    assert_eq!(
        first["rows"][0],
        json!({ "key": "coins/100", "value": "100" })
    );
    assert_eq!(first["more"], true);

    ask["after"] = first["rows"][49]["key"].clone();
    let second = &operator.ask("panel", ask)["data"];
    assert_eq!(second["rows"].as_array().unwrap().len(), 10);
    assert_eq!(second["more"], false);
}

#[test]
fn a_fault_comes_with_its_source_line() {
    let folder = shop();
    let mut server = folder.start();
    server.command("boom");
    let row = operator(&server).wait_in("mods", json!({ "name": "shop" }));
    assert!(
        row["fault"]
            .as_str()
            .unwrap()
            .contains("init.lua:6: it broke")
    );
    let line = json!({ "line": 6, "text": "    error(\"it broke\")", "at_fault": true });
    assert_eq!(row["excerpt"][2], line);
}

#[test]
fn commands_are_completed() {
    let folder = shop();
    let server = folder.start();
    let ask = json!({ "ask": "complete", "text": "reload sho" });
    let words = &operator(&server).ask("panel", ask)["data"];
    assert!(
        words.as_array().unwrap().contains(&json!("shop")),
        "{words}"
    );
}

#[test]
fn a_watch_without_a_point_goes_back_to_the_operators_own_player() {
    let folder = Folder::new(&[]);
    let server = folder.start();
    let mut ana = Client::hello(&server, json!({ "name": "Ana", "operator": server.token }));
    let has_regions =
        |list: &'static str| move |message: &Value| message[list].as_array()?.first().cloned();
    let home = ana.wait_for(has_regions("entered"));
    ana.send(json!({ "type": "watch", "x": 3000, "z": 0 }));
    ana.wait_for(has_regions("left"));
    ana.send(json!({ "type": "watch" }));
    ana.wait_for(|message| message["entered"].as_array()?.contains(&home).then_some(()));
}
