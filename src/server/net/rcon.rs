//! One Source RCON connection.
//!
//! To learn where a reply ends, clients send an empty packet after a command. Source's clients send
//! it at once, and wait for its echo and an end mark. Minecraft's send it after the reply has
//! begun, and take the mark for a wrong answer to their next command. Both are served.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::rcon_packet::{Packet, cut, encode, read, split};
use super::{Edge, Peer, guard};
use crate::lua::Level;
use crate::text::printable;

const RESPONSE: i32 = 0;
/// From a client this type is a command, and to one the answer to its login.
const COMMAND: i32 = 2;
const AUTH_RESPONSE: i32 = 2;
const AUTH: i32 = 3;
const REFUSED_ID: i32 = -1;
const END_MARK: &str = "\0\x01\0\0";
/// A client that is silent for this long after the echo is taken to wait for the end mark.
const END_MARK_DELAY: Duration = Duration::from_millis(250);
/// PyPI's `rcon` asks for the end only after this much, and skips a mark that comes with the echo.
const LONG_REPLY_BYTES: usize = 4096;
const LONGEST_WRITE: Duration = Duration::from_secs(10);

pub(super) async fn serve(edge: Arc<Edge>, mut stream: TcpStream, peer: Peer) -> Option<()> {
    let mut packet = timeout(edge.login_time(), read(&mut stream)).await.ok()??;
    let mut is_trusted = false;
    let mut wants_mark = edge.rcon.end_mark;
    // Whether the next packet may be from a client that does not expect the mark.
    let mut is_in_doubt = false;
    loop {
        let Packet { id, kind, body } = packet;
        match kind {
            AUTH if admits(&edge, &peer, &body) => {
                is_trusted = true;
                peer.place.settle();
                write(&mut stream, &encode(id, AUTH_RESPONSE, "")).await?;
            }
            _ if kind == AUTH || !is_trusted => {
                return write(&mut stream, &encode(REFUSED_ID, AUTH_RESPONSE, "")).await;
            }
            COMMAND => {
                let reply = run(&edge, &peer, id, body).await?;
                let has_sent_more = sends_more(&stream).now_or_never().is_some();
                is_in_doubt = !has_sent_more && reply.len() < LONG_REPLY_BYTES;
                write(&mut stream, &reply).await?;
            }
            RESPONSE if wants_mark && is_in_doubt => {
                write(&mut stream, &encode(id, RESPONSE, "")).await?;
                if timeout(END_MARK_DELAY, sends_more(&stream)).await == Ok(true) {
                    wants_mark = false;
                } else {
                    write(&mut stream, &encode(id, RESPONSE, END_MARK)).await?;
                }
            }
            RESPONSE if wants_mark => {
                let both = [encode(id, RESPONSE, ""), encode(id, RESPONSE, END_MARK)];
                write(&mut stream, &both.concat()).await?;
            }
            _ => write(&mut stream, &encode(id, RESPONSE, "")).await?,
        }
        packet = read(&mut stream).await?;
    }
}

/// Waits for the client's next byte, and leaves it unread. False if the client has finished.
async fn sends_more(stream: &TcpStream) -> bool {
    matches!(stream.peek(&mut [0]).await, Ok(1))
}

async fn write(stream: &mut TcpStream, bytes: &[u8]) -> Option<()> {
    let written = timeout(LONGEST_WRITE, stream.write_all(bytes)).await;
    written.ok()?.ok()
}

/// The packets of a command's reply, or `None` if the server has stopped.
async fn run(edge: &Edge, peer: &Peer, id: i32, command: String) -> Option<Vec<u8>> {
    let operator = format!("RCON at {}", peer.address);
    let output = edge
        .remote
        .ask(|server| server.command_for(operator, command))
        .await
        .ok()?;
    let output = output.lines().map(printable).collect::<Vec<_>>().join("\n");
    let bodies = if edge.rcon.split_replies {
        split(&output)
    } else {
        vec![cut(&output)]
    };
    let packets = bodies.iter().flat_map(|body| encode(id, RESPONSE, body));
    Some(packets.collect())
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
