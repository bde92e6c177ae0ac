//! The benchmark's clients. They share one thread, and count updates without decoding them, so
//! that the machine is left to the server.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use glam::Vec2;
use serde_json::{Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use super::Plan;
use super::stage::{Post, name_of};
use crate::server::net::new_token;

/// Each client takes a step in each turn.
const TURN: Duration = Duration::from_millis(100);
/// A little longer than a swing of the axe.
const TURNS_BETWEEN_HITS: usize = 6;
/// These make a speed of about 3.5 metres a second.
const CIRCLE_METRES: f32 = 0.5;
const RADIANS_PER_TURN: f32 = 0.7;
const PATIENCE: Duration = Duration::from_secs(60);
const READ_BUFFER_BYTES: usize = 8 * 1024;
/// While it waits to connect or to be placed, each client still reads this often.
const BETWEEN_READS: Duration = Duration::from_secs(1);

pub(super) struct Crowd {
    address: SocketAddr,
    token: String,
    members: Vec<Member>,
    turn: usize,
    read_at: Instant,
    pub(super) tally: Tally,
}

#[derive(Default)]
pub(crate) struct Tally {
    /// What the clients of each protocol have received.
    pub(crate) bytes: BTreeMap<u32, u64>,
    pub(crate) hits: u64,
    pub(crate) refused_hits: u64,
}

struct Member {
    name: String,
    protocol: u32,
    socket: Option<WebSocket<TcpStream>>,
    has_update: bool,
    post: Option<Post>,
}

impl Crowd {
    pub(super) fn new(address: SocketAddr, plan: &Plan) -> Crowd {
        let member = |number| Member {
            name: name_of(number),
            protocol: plan.protocols[number % plan.protocols.len()],
            socket: None,
            has_update: false,
            post: None,
        };
        Crowd {
            address,
            token: new_token(),
            members: (0..plan.clients).map(member).collect(),
            turn: 0,
            read_at: Instant::now(),
            tally: Tally::default(),
        }
    }

    /// Cuts every connection, connects all anew, and waits until each has had an update.
    pub(super) fn connect(&mut self) -> anyhow::Result<()> {
        for member in &mut self.members {
            member.socket = None;
            member.has_update = false;
        }
        for number in 0..self.members.len() {
            let member = &mut self.members[number];
            let outcome = member.connect(self.address, &self.token);
            outcome.with_context(|| format!("{} cannot connect", member.name))?;
            self.keep_reading()?;
        }
        let began = Instant::now();
        while let Some(late) = self.members.iter().find(|member| !member.has_update) {
            ensure!(began.elapsed() < PATIENCE, "{} was never let in", late.name);
            self.play_turn()?;
        }
        Ok(())
    }

    pub(super) fn assign(&mut self, number: usize, post: Post) -> anyhow::Result<()> {
        self.members[number].post = Some(post);
        self.keep_reading()
    }

    pub(super) fn play(&mut self, length: Duration) -> anyhow::Result<()> {
        let began = Instant::now();
        while began.elapsed() < length {
            self.play_turn()?;
        }
        Ok(())
    }

    /// The clients' moves are spread evenly over the turn.
    fn play_turn(&mut self) -> anyhow::Result<()> {
        const SHORTEST_SLEEP: Duration = Duration::from_millis(2);
        let began = Instant::now();
        let count = self.members.len() as u32;
        for (number, member) in self.members.iter_mut().enumerate() {
            let due = TURN * number as u32 / count;
            let early = due.saturating_sub(began.elapsed());
            if early >= SHORTEST_SLEEP {
                std::thread::sleep(early);
            }
            member.read(&mut self.tally)?;
            // The offset keeps the clients from all hitting in the same turn.
            let outcome = member.act(self.turn + number);
            outcome.with_context(|| format!("{} has lost its connection", member.name))?;
        }
        self.turn += 1;
        std::thread::sleep(TURN.saturating_sub(began.elapsed()));
        Ok(())
    }

    fn keep_reading(&mut self) -> anyhow::Result<()> {
        if self.read_at.elapsed() >= BETWEEN_READS {
            for member in &mut self.members {
                member.read(&mut self.tally)?;
            }
            self.read_at = Instant::now();
        }
        Ok(())
    }
}

impl Member {
    fn connect(&mut self, address: SocketAddr, token: &str) -> anyhow::Result<()> {
        let stream = TcpStream::connect_timeout(&address, PATIENCE)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let url = format!("ws://{address}/ws");
        let shaken = tungstenite::client::client_with_config(url, stream, Some(config));
        let (mut socket, _) = shaken.map_err(|error| anyhow!("{error}"))?;
        let hello = json!({
            "type": "hello", "protocol": self.protocol, "name": self.name, "new_token": token,
        });
        socket.send(Message::text(hello.to_string()))?;
        socket.get_ref().set_nonblocking(true)?;
        self.socket = Some(socket);
        Ok(())
    }

    fn act(&mut self, turn: usize) -> anyhow::Result<()> {
        let (Some(socket), Some(post), true) = (&mut self.socket, self.post, self.has_update)
        else {
            return Ok(());
        };
        let to = post.spot + Vec2::from_angle(turn as f32 * RADIANS_PER_TURN) * CIRCLE_METRES;
        let step = format!(
            r#"{{"type":"request","action":"move","x":{},"z":{}}}"#,
            to.x, to.y
        );
        socket.write(Message::text(step))?;
        if let Some(id) = post.tree
            && turn.is_multiple_of(TURNS_BETWEEN_HITS)
        {
            let target = json!({ "kind": "resource", "id": id });
            let hit = json!({ "type": "request", "id": 1, "action": "hit", "target": target });
            socket.write(Message::text(hit.to_string()))?;
        }
        match socket.flush() {
            Err(error) if !would_block(&error) => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Reads all that has come.
    fn read(&mut self, tally: &mut Tally) -> anyhow::Result<()> {
        let Some(socket) = &mut self.socket else {
            return Ok(());
        };
        loop {
            let message = match socket.read() {
                Ok(message) => message,
                Err(error) if would_block(&error) => return Ok(()),
                Err(error) => bail!("{} has lost its connection: {error}", self.name),
            };
            *tally.bytes.entry(self.protocol).or_default() += message.len() as u64;
            let Message::Text(text) = message else {
                self.has_update |= message.is_binary();
                continue;
            };
            if text.starts_with(r#"{"type":"update""#) {
                self.has_update = true;
            } else if text.starts_with(r#"{"type":"result""#) {
                if text.contains(r#""ok":true"#) {
                    tally.hits += 1;
                } else {
                    tally.refused_hits += 1;
                }
            } else if text.starts_with(r#"{"type":"closed""#) {
                let closed: Value = serde_json::from_str(&text)?;
                bail!("{} was sent away: {}", self.name, closed["message"]);
            }
        }
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}
