//! 200 WebSocket clients on loopback walk, chop and talk, all within sight of each other.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use serde_json::json;
use tungstenite::{Error, Message};

use crate::row;
use crate::support::{Client, Folder};

const CLIENTS: u32 = 200;
const SECONDS: u32 = 30;
const TURNS_PER_SECOND: u32 = 10;

pub(crate) fn run() {
    let folder = Folder::new(&[(
        "content/hard.toml",
        "[resources.birch]\nhealth = 1500\nreset = 3",
    )]);
    folder.run(&["init"]).expect(0, &[]);
    let mut server = folder.start();
    let join = |number: u32| {
        let (client, x, z) = (
            Client::join(&server, &format!("P{number}x")),
            f64::from(number % 20) * 5.0 - 50.0,
            f64::from(number / 20) * 3.0 + 25.0,
        );
        let placed = server.command(&format!(
            "tp P{number}x {x} {z}\nas P{number}x equip axe\nspawn birch {} {z}",
            x + 2.0
        ));
        let tree: u64 = placed
            .split("Resource ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        client.socket.get_ref().set_nonblocking(true).unwrap();
        (client, x, z, tree)
    };
    let mut clients: Vec<_> = (0..CLIENTS).map(join).collect();

    let figures = || {
        ["ticks_total", "overlong_ticks_total", "work_seconds_total"]
            .map(|name| server.metric(name))
    };
    let (before, began, mut bytes, mut hits) = (figures(), Instant::now(), 0, 0);
    for turn in 0..SECONDS * TURNS_PER_SECOND {
        for ((client, x, z, tree), number) in clients.iter_mut().zip(0..) {
            let angle = f64::from(turn) * 0.5;
            client.send(json!({ "type": "request", "action": "move", "x": *x + 0.3 * angle.cos(), "z": *z + 0.3 * angle.sin() }));
            if (turn + number) % 6 == 0 {
                client.send(json!({ "type": "request", "id": 1, "action": "hit", "target": { "kind": "resource", "id": tree } }));
            }
            if turn == number {
                client.send(json!({ "type": "request", "action": "say", "text": "hello" }));
            }
            loop {
                match client.socket.read() {
                    Ok(Message::Text(text)) => {
                        (bytes, hits) = (
                            bytes + text.len(),
                            hits + u32::from(text.ends_with(r#""ok":true}"#)),
                        )
                    }
                    Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
                    other => drop(other.unwrap()),
                }
            }
            let due =
                Duration::from_secs(1) * (turn * CLIENTS + number) / (TURNS_PER_SECOND * CLIENTS);
            std::thread::sleep(due.saturating_sub(began.elapsed()));
        }
    }
    let (after, took) = (figures(), began.elapsed().as_secs_f64());
    let ([ticks, overlong, work], p99) = (
        [0, 1, 2].map(|place| after[place] - before[place]),
        server.metric("tick_seconds{quantile=\"0.99\"}") * 1e3,
    );
    assert_eq!(server.metric("clients"), f64::from(CLIENTS));
    let (rate, mean, traffic) = (ticks / took, work / ticks * 1e3, bytes as f64 / took / 1e6);
    row(
        "200 WebSocket clients for 30 s",
        format_args!(
            "{rate:.1} ticks a second, {overlong} over 20 ms; mean {mean:.2} ms, p99 {p99:.1} ms; {hits} hits landed; {traffic:.0} MB/s sent"
        ),
    );
    assert!(rate > 45.0 && hits > 1000, "the server has fallen behind");
}
