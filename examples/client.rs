//! A WebSocket client that joins, walks to the nearest bush and picks it.
//! It speaks protocol 2; without the decoder, it would do for protocol 1.
//!
//! `cargo run --example client -- 127.0.0.1:7878 NAME [TOKEN]`

#[path = "client/decoder.rs"]
mod decoder;

use serde_json::{Value, json};
use tungstenite::Message;

use self::decoder::Decoder;

/// Updates come at most ten times a second, so a step of this length stays under the speed limit.
const STEP_METRES: f64 = 0.6;
const REACH_METRES: f64 = 2.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [address, name, token @ ..] = &args[..] else {
        return Err("give an address, a name and perhaps a token".into());
    };
    let (mut socket, _) = tungstenite::connect(format!("ws://{address}/ws"))?;
    let hello = json!({ "type": "hello", "protocol": 2, "name": name, "token": token.first() });
    socket.send(Message::text(hello.to_string()))?;

    let mut decoder = Decoder::default();
    let mut resources = Value::Null;
    let mut bushes = Vec::new();
    let mut position = [0.0; 2];
    loop {
        let message: Value = match socket.read()? {
            Message::Text(text) => serde_json::from_str(&text)?,
            Message::Binary(bytes) => decoder.decode(&bytes).ok_or("an update is damaged")?,
            _ => continue,
        };
        match message["type"].as_str().unwrap_or_default() {
            "welcome" if message["token"].is_string() => {
                println!("keep this token: {}", message["token"])
            }
            "world" => {
                decoder = Decoder::default();
                resources = message["resources"].clone();
                bushes.clear();
            }
            "closed" => return Err(message["message"].to_string().into()),
            "result" => {
                println!("forage: {message}");
                return Ok(socket.close(None)?);
            }
            "update" => {
                for thing in message["things"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter(|thing| thing["kind"] == "resource")
                {
                    bushes.retain(|bush: &Value| bush["id"] != thing["id"]);
                    let asset = &resources[thing["asset"].as_u64().unwrap_or(0) as usize];
                    bushes.extend(
                        (asset["forage"] == true && thing["health"] != 0).then(|| thing.clone()),
                    );
                }
                position = flat(&message["you"]).unwrap_or(position);
                if let Some(request) = next_request(position, &bushes) {
                    socket.send(Message::text(request.to_string()))?;
                }
            }
            _ => {}
        }
    }
}

fn flat(thing: &Value) -> Option<[f64; 2]> {
    Some([
        thing["position"][0].as_f64()?,
        thing["position"][2].as_f64()?,
    ])
}

fn next_request([x, z]: [f64; 2], bushes: &[Value]) -> Option<Value> {
    let ways = bushes
        .iter()
        .filter_map(|bush| flat(bush).map(|[to_x, to_z]| (bush, to_x - x, to_z - z)));
    let (bush, east, north) = ways.min_by(|a, b| a.1.hypot(a.2).total_cmp(&b.1.hypot(b.2)))?;
    let distance = east.hypot(north);
    if distance < REACH_METRES {
        return Some(
            json!({ "type": "request", "id": 1, "action": "forage", "resource": bush["id"] }),
        );
    }
    let share = STEP_METRES / distance;
    Some(
        json!({ "type": "request", "action": "move", "x": x + east * share, "z": z + north * share }),
    )
}
