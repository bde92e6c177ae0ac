//! `run --record` and `replay`.

use serde_json::json;

use crate::support::{Client, Folder, Server, project};

const DOUBLE: &str = "hooks.on('onDamageResourceRequested', function(e) e.damage *= 2 end)";

/// A folder with a recording in which Ana, with a token and a password, hits a birch once.
fn recorded(stop: fn(Server)) -> (Folder, [String; 2]) {
    let settings = "[network]\npassword = 'join-secret'";
    let folder = Folder::new(&[
        ("modgrove.toml", settings),
        ("mods/m.lua", DOUBLE),
        ("config/m.toml", "api_token = 'mod-secret'"),
    ]);
    let mut server = Server::start(&folder, &["--record", "run.rec"]);
    let mut ana = Client::hello(&server, json!({ "name": "Ana", "password": "join-secret" }));
    let birch = server.command("give Ana axe\nas Ana equip axe\nas Ana goto birch");
    let id: u64 = birch
        .split("Resource ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    ana.wait_in("things", json!({ "kind": "resource", "id": id }));
    assert_eq!(
        ana.ask(
            "request",
            json!({ "action": "hit", "target": { "kind": "resource", "id": id } })
        )["ok"],
        true
    );
    ana.wait_in("events", json!({ "event": "hit", "damage": 200 }));
    server.command("players");
    let tokens = [
        server.token.clone(),
        ana.welcome["token"].as_str().unwrap().to_owned(),
    ];
    stop(server);
    (folder, tokens)
}

#[test]
fn a_recording_replays_and_holds_no_secret() {
    let (folder, tokens) = recorded(Server::stop);
    folder
        .run(&["replay", "run.rec"])
        .expect(0, &["Reproduced"]);
    let bytes =
        String::from_utf8_lossy(&std::fs::read(folder.path("run.rec")).unwrap()).into_owned();
    assert!(bytes.contains("e.damage *= 2"));
    for secret in [&tokens[0], &tokens[1], "join-secret", "mod-secret"] {
        assert!(!bytes.contains(secret), "{secret}");
    }
    folder
        .run(&["run", "--listen", "127.0.0.1:0", "--record", "run.rec"])
        .expect(1, &["choose a new file"]);
}

#[test]
fn a_recording_cut_by_a_crash_replays_up_to_the_cut() {
    let (folder, _) = recorded(drop);
    let bytes = std::fs::read(folder.path("run.rec")).unwrap();
    folder.write("run.rec", &bytes[..bytes.len() - 3]);
    folder
        .run(&["replay", "run.rec"])
        .expect(0, &["cut off", "Reproduced"]);
    folder.write("run.rec", &bytes[..500]);
    folder
        .run(&["replay", "run.rec"])
        .expect(1, &["before its starting state"]);
    folder
        .run(&["replay", "mods/m.lua"])
        .expect(1, &["not a recording"]);
}

#[test]
fn edited_mods_report_what_changed() {
    let (folder, _) = recorded(Server::stop);
    folder
        .run(&["replay", "run.rec", "--mods", "mods"])
        .expect(0, &["0 of 3 requests", "final states are the same"]);
    folder.write("mods/m.lua", DOUBLE.replace('2', "3"));
    folder
        .run(&["replay", "run.rec", "--mods", "mods"])
        .expect(0, &["damage dealt  200       300     +50%"]);
    folder.write("mods/m.lua", DOUBLE.replace("e.damage *= 2", "e:cancel()"));
    folder
        .run(&["replay", "run.rec", "--mods", "mods"])
        .expect(0, &["1 of 3 requests", "done → cancelled"]);
    folder
        .run(&["replay", "run.rec", "--mods", "."])
        .expect(1, &["give the folder that holds the mods"]);
}

#[test]
fn a_version_1_recording_replays() {
    let fixture = project("tests/fixtures/v1/run.rec");
    Folder::new(&[])
        .run(&["replay", fixture.to_str().unwrap(), "--log"])
        .expect(0, &["Reproduced", "m: hit for 100"]);
}

/// Made by 0.1.0. One takes every action, and so has every kind of row. In the other, mods run out
/// of steps after each kind of work and store how far they got. The mods' sources are inside.
#[test]
fn recordings_of_the_first_release_replay() {
    for name in ["play", "steps"] {
        let fixture = project(&format!("tests/fixtures/0.1.0/recordings/{name}.rec"));
        Folder::new(&[])
            .run(&["replay", fixture.to_str().unwrap()])
            .expect(0, &["Reproduced"]);
    }
}

#[test]
fn an_older_recording_that_diverges_says_where_it_came_from() {
    let bytes = std::fs::read(project("tests/fixtures/0.1.0/recordings/play.rec")).unwrap();
    // Leaves out the frame that loads the mods, as if a corrected rule had stopped them.
    let mut kept = bytes[..16].to_vec();
    let mut rest = &bytes[16..];
    while let Some(length) = rest.first_chunk().copied().map(u32::from_le_bytes) {
        let (frame, later) = rest.split_at(8 + length as usize);
        if !frame.windows(9).any(|window| window == b"hooks.on(") {
            kept.extend(frame);
        }
        rest = later;
    }
    let folder = Folder::new(&[]);
    folder.write("run.rec", kept);
    folder
        .run(&["replay", "run.rec"])
        .expect(1, &["diverges at tick", "an older version", "0.1.0"]);
}
