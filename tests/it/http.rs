//! Mods' web requests, against a loopback server of the test's own.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use crate::support::{Folder, Server, wait_until};

const FETCH: &str = "commands.add('fetch', {}, function(ctx)
    http.get(ctx.args[1], function(r) log.info('reply', r.status, r.error or r.body) end)
end)";

/// Returns its address, and the paths that it has been asked for.
fn serve() -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, asked) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        Arc::<Mutex<Vec<String>>>::default(),
    );
    let (address, paths, mut held) = (
        format!("http://{}", listener.local_addr().unwrap()),
        asked.clone(),
        Vec::new(),
    );
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let path = head[0].split(' ').nth(1).unwrap().to_owned();
            let is_repeat = paths.lock().unwrap().contains(&path);
            paths.lock().unwrap().push(path.clone());
            let (status, body) = match path.as_str() {
                "/ok/silent" => {
                    held.push(stream);
                    continue;
                }
                "/ok/busy" if !is_repeat => ("429 Busy\r\nRetry-After: 0", String::new()),
                "/ok/in" => ("302 Found\r\nLocation: /ok/there", String::new()),
                "/ok/out" => ("302 Found\r\nLocation: /private", String::new()),
                "/ok/big" => ("200 OK", "x".repeat(2000)),
                _ => ("200 OK", path),
            };
            drop(write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            ));
        }
    });
    (address, asked)
}

#[test]
fn requests_reach_only_listed_prefixes_within_the_limits_and_replay() {
    let (address, asked) = serve();
    let settings = format!(
        "[limits]\nhttp_kib = 1\nhttp_timeout_seconds = 3\n[http.allow]\nm = ['{address}/ok']"
    );
    let other = FETCH.replace("fetch", "other");
    let folder = Folder::new(&[
        ("modgrove.toml", &settings),
        ("mods/m.lua", FETCH),
        ("mods/other.lua", &other),
    ]);
    let mut server = Server::start(&folder, &["--record", "run.rec"]);
    for (path, reply) in [
        ("a", "200 /ok/a"),
        ("busy", "200 /ok/busy"),
        ("in", "200 /ok/there"),
        ("out", "0 redirected, but this URL is not allowed"),
        ("big", "0 the response is larger than 1024 bytes"),
        ("silent", "0 timed out"),
    ] {
        server.command(&format!("fetch {address}/ok/{path}"));
        let line = server.wait_for("m: reply");
        assert!(line.contains(reply), "{line}");
    }
    for line in ["fetch {}/okay", "fetch {}/ok/../private", "other {}/ok/a"] {
        assert!(
            server
                .command(&line.replace("{}", &address))
                .contains("not allowed"),
            "{line}"
        );
    }
    server.stop();
    folder
        .run(&["replay", "run.rec", "--log"])
        .expect(0, &["reply 200 /ok/there", "Reproduced"]);
    assert_eq!(
        asked.lock().unwrap().join(" "),
        "/ok/a /ok/busy /ok/busy /ok/in /ok/there /ok/out /ok/big /ok/silent"
    );
}

#[test]
fn the_server_goes_on_while_a_request_waits() {
    let (address, asked) = serve();
    let settings = format!("[limits]\nhttp_timeout_seconds = 999\n[http.allow]\nm = ['{address}']");
    let folder = Folder::new(&[("modgrove.toml", &settings), ("mods/m.lua", FETCH)]);
    let mut server = folder.start();
    server.command(&format!("fetch {address}/ok/silent"));
    wait_until("the request", || !asked.lock().unwrap().is_empty());
    let ticks = server.metric("ticks_total");
    wait_until("five ticks", || server.metric("ticks_total") >= ticks + 5.0);
    assert_eq!(server.command("players"), "Nobody is online.");
}
