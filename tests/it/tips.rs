//! What a client is told so that its tips can be true.

use serde_json::json;

use crate::support::{Client, Folder};

const PARK: &str = r#"
hooks.on("onPreviewRequested", function(e)
    storage.set("previews", (storage.get("previews") or 0) + 1)
    if e.position.x < -12 then e:cancel("The park is protected.") end
end)
"#;

#[test]
fn a_mod_explains_a_preview_and_the_recording_still_replays() {
    let folder = Folder::new(&[("mods/park.lua", PARK)]);
    let mut server = crate::support::Server::start(&folder, &["--record", "play.rec"]);
    let mut ana = Client::join(&server, "Ana");
    server.command("tp Ana -12 4\ngive Ana crate\nas Ana equip crate");

    let outside = ana.ask("preview", json!({ "point": [-9.5, 4, 4] }));
    assert_eq!(outside["ok"], true, "{outside}");
    let inside = ana.ask("preview", json!({ "point": [-14.5, 4, 4] }));
    assert_eq!(inside["message"], "The park is protected.");
    assert!(inside["position"].is_array());

    server.command("say over");
    ana.wait_in("events", json!({ "text": "Server: over" }));
    let told = serde_json::to_string(&ana.seen).unwrap();
    assert_eq!(told.matches("The park is protected.").count(), 1);
    server.stop();
    folder.run(&["replay", "play.rec"]).expect(0, &[]);
}

#[test]
fn the_dead_learn_the_cause_the_killer_and_the_wait() {
    let wound = "commands.add('wound', {}, function(ctx) ctx.player:damage(95) end)";
    let folder = Folder::new(&[("mods/wound.lua", wound)]);
    let mut server = folder.start();
    let mut ana = Client::join(&server, "Ana");
    ana.ask("request", json!({ "action": "say", "text": "/wound" }));
    server.command("join Bo\ntp Ana -12 4\ntp Bo -11 4\nas Bo hit Ana");
    let death = ana.wait_in("events", json!({ "event": "died" }));
    assert_eq!(death["origin"], "melee");
    assert_eq!(death["killer"], "Bo");
    let wait = &ana.seen.last().unwrap()["you"]["respawn_in"];
    assert!((9.0..=10.0).contains(&wait.as_f64().unwrap()), "{wait}");
}

#[test]
fn the_wrong_tool_is_refused_with_the_name_of_a_right_one() {
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    let output = server.command("join Ana\ntp Ana -12 4\nspawn boulder -10 4\nas Ana hit boulder");
    assert!(
        output.contains("needs a different tool: Pickaxe."),
        "{output}"
    );
}
