//! Source RCON. A packet is its length, an id and a type, each a little-endian i32, and then a body and two zeros.

use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::{Edge, Peer, guard};
use crate::lua::Level;
use crate::text::printable;

const RESPONSE: i32 = 0;
/// From a client this type is a command, and to one the answer to its login.
const COMMAND: i32 = 2;
const AUTH_RESPONSE: i32 = 2;
const AUTH: i32 = 3;
const REFUSED_ID: i32 = -1;
/// What a packet's length counts besides its body.
const FRAME_BYTES: usize = 10;
const MAX_REQUEST_BYTES: usize = 8 * 1024;
const MAX_REPLY_BYTES: usize = 32_000;
const SPLIT_PACKET_BYTES: usize = 4096;
const CUT_MARK: &str = "\n… (cut off)";
const LONGEST_WRITE: Duration = Duration::from_secs(10);

struct Packet {
    id: i32,
    kind: i32,
    body: String,
}

pub(super) async fn serve(edge: Arc<Edge>, mut stream: TcpStream, peer: Peer) -> Option<()> {
    let mut packet = timeout(edge.login_time(), read(&mut stream)).await.ok()??;
    let mut is_trusted = false;
    loop {
        let Packet { id, kind, body } = packet;
        let reply = match kind {
            AUTH if admits(&edge, &peer, &body) => {
                is_trusted = true;
                encode(id, AUTH_RESPONSE, "")
            }
            _ if kind == AUTH || !is_trusted => {
                return stream
                    .write_all(&encode(REFUSED_ID, AUTH_RESPONSE, ""))
                    .await
                    .ok();
            }
            COMMAND => {
                let output = edge.remote.ask(|server| server.command(body)).await.ok()?;
                let output = output.lines().map(printable).collect::<Vec<_>>().join("\n");
                pieces(&output, edge.rcon.split_replies)
                    .iter()
                    .flat_map(|piece| encode(id, RESPONSE, piece))
                    .collect()
            }
            // Clients send an empty packet after a command, and take its echo as the end of the reply.
            _ => encode(id, RESPONSE, ""),
        };
        timeout(LONGEST_WRITE, stream.write_all(&reply))
            .await
            .ok()?
            .ok()?;
        packet = read(&mut stream).await?;
    }
}

/// While an address is locked out, not even the right password is looked at.
fn admits(edge: &Edge, peer: &Peer, password: &str) -> bool {
    if edge.rcon_throttle.lock(peer.address).is_some() {
        return false;
    }
    let is_right = guard::is_secret(password, &guard::hash(&edge.rcon.password));
    if !is_right {
        let text = format!("wrong password from {}", peer.address);
        edge.rcon_throttle.fail(peer.address);
        edge.remote
            .send(move |server| server.note(Level::Warn, "rcon", &text));
    }
    is_right
}

async fn read(stream: &mut TcpStream) -> Option<Packet> {
    let length = usize::try_from(stream.read_i32_le().await.ok()?)
        .ok()
        .filter(|length| (FRAME_BYTES..=MAX_REQUEST_BYTES).contains(length))?;
    let (id, kind) = (
        stream.read_i32_le().await.ok()?,
        stream.read_i32_le().await.ok()?,
    );
    let mut rest = vec![0; length - 2 * size_of::<i32>()];
    stream.read_exact(&mut rest).await.ok()?;
    Some(Packet {
        id,
        kind,
        body: String::from_utf8_lossy(rest.split(|&byte| byte == 0).next()?).into_owned(),
    })
}

fn encode(id: i32, kind: i32, body: &str) -> Vec<u8> {
    let head = [(body.len() + FRAME_BYTES) as i32, id, kind].map(i32::to_le_bytes);
    [head.as_flattened(), body.as_bytes(), &[0, 0]].concat()
}

/// The bodies of a reply's packets: always at least one, and none that ends inside a character.
fn pieces(mut text: &str, split: bool) -> Vec<String> {
    if !split {
        let end = text.floor_char_boundary(MAX_REPLY_BYTES - CUT_MARK.len());
        return vec![if text.len() > MAX_REPLY_BYTES {
            format!("{}{CUT_MARK}", &text[..end])
        } else {
            text.to_owned()
        }];
    }
    let mut pieces = Vec::new();
    while !text.is_empty() || pieces.is_empty() {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(SPLIT_PACKET_BYTES - FRAME_BYTES));
        pieces.push(piece.to_owned());
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_reply_is_cut_or_split_between_characters() {
        let text = "a€".repeat(20_000);
        let [cut] = &pieces(&text, false)[..] else {
            panic!("more than one packet")
        };
        assert!(cut.len() <= MAX_REPLY_BYTES && cut.ends_with(CUT_MARK));
        let split = pieces(&text, true);
        assert!(
            split
                .iter()
                .all(|piece| piece.len() + FRAME_BYTES <= SPLIT_PACKET_BYTES)
        );
        assert_eq!(split.concat(), text);
        assert_eq!([pieces("", true), pieces("", false)], [[""], [""]]);
    }
}
