//! RCON, byte for byte.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::{Folder, PATIENCE, Server};

const LONG: &str = "commands.add('long', {}, function(ctx) ctx:reply(string.rep('€', 20000)) end)";

fn start(more: &str) -> (Folder, Server) {
    let settings = format!("[rcon]\nlisten = '127.0.0.1:0'\npassword = 'sesame'\n{more}");
    let folder = Folder::new(&[("modgrove.toml", &settings), ("mods/m.lua", LONG)]);
    let server = folder.start();
    (folder, server)
}

/// Sends packets at once, and returns those that come back before the connection closes.
fn exchange(server: &Server, packets: &[(i32, i32, &str)]) -> Vec<(i32, i32, String)> {
    let line = server
        .seen
        .iter()
        .find(|line| line.contains("RCON listens"))
        .unwrap();
    let mut stream = TcpStream::connect(line.rsplit(' ').next().unwrap()).unwrap();
    let encode = |&(id, kind, body): &(i32, i32, &str)| {
        [
            [body.len() as i32 + 10, id, kind]
                .map(i32::to_le_bytes)
                .as_flattened(),
            body.as_bytes(),
            &[0, 0],
        ]
        .concat()
    };
    stream
        .write_all(&packets.iter().flat_map(encode).collect::<Vec<_>>())
        .unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    drop(stream.shutdown(std::net::Shutdown::Write));
    let (mut bytes, mut replies) = (Vec::new(), Vec::new());
    drop(stream.read_to_end(&mut bytes));
    while !bytes.is_empty() {
        let [length, id, kind] =
            [0, 4, 8].map(|at| i32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()));
        let packet: Vec<_> = bytes.drain(..length as usize + 4).collect();
        replies.push((
            id,
            kind,
            String::from_utf8(packet[12..packet.len() - 2].to_vec()).unwrap(),
        ));
    }
    replies
}

#[test]
fn packets_are_answered_in_order_and_the_empty_one_twice() {
    let (_folder, server) = start("");
    let replies = exchange(
        &server,
        &[
            (5, 3, "sesame"),
            (6, 2, "players"),
            (7, 0, ""),
            (8, 2, ""),
            (9, 2, "long"),
        ],
    );
    assert_eq!(
        replies[..5],
        [
            (5, 2, "".into()),
            (6, 0, "Nobody is online.".into()),
            (7, 0, "".into()),
            (7, 0, "\0\x01\0\0".into()),
            (8, 0, "".into())
        ]
    );
    assert!(replies.len() == 6 && (31_000..=32_000).contains(&replies[5].2.len()));
}

#[test]
fn the_end_mark_can_be_turned_off() {
    let (_folder, server) = start("end_mark = false");
    let replies = exchange(&server, &[(1, 3, "sesame"), (2, 0, "")]);
    assert_eq!(replies, [(1, 2, "".into()), (2, 0, "".into())]);
}

#[test]
fn a_long_reply_can_be_split() {
    let (_folder, server) = start("split_replies = true");
    let replies = exchange(&server, &[(1, 3, "sesame"), (2, 2, "long")]);
    assert!(replies.iter().all(|(_, _, body)| body.len() <= 4096));
    assert_eq!(
        replies
            .into_iter()
            .map(|(_, _, body)| body)
            .collect::<String>(),
        "€".repeat(20_000)
    );
}

#[test]
fn nothing_runs_without_the_password() {
    let (_folder, mut server) = start("");
    assert_eq!(exchange(&server, &[(5, 3, "wrong")]), [(-1, 2, "".into())]);
    assert_eq!(
        exchange(&server, &[(5, 2, "join Ana")]),
        [(-1, 2, "".into())]
    );
    assert_eq!(exchange(&server, &[(5, 3, &"x".repeat(9000))]), []);
    assert_eq!(server.command("players"), "Nobody is online.");
}

#[test]
fn it_is_off_without_a_password() {
    assert!(
        !Folder::new(&[])
            .start()
            .seen
            .iter()
            .any(|line| line.contains("RCON"))
    );
}
