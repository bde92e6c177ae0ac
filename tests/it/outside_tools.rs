//! What other people's servers, tools and systems expect.

use crate::support::web::Web;
use crate::support::{Folder, Server, project};

const SEND: &str = "commands.add('send', {}, function(ctx)
    local request = { method = ctx.args[1], url = ctx.args[2], body = ctx.args[3] }
    http.request(request, function(r) log.info('reply', r.status, r.error, r.body:byte(1, -1)) end)
end)";
const RUN: [&str; 3] = ["run", "--listen", "127.0.0.1:0"];

fn folder_for(web: &Web, limits: &str) -> Folder {
    let settings = format!("[limits]\n{limits}\n[http.allow]\nm = ['{}']", web.url);
    Folder::new(&[("modgrove.toml", &settings), ("mods/m.lua", SEND)])
}

#[track_caller]
fn assert_reply(server: &mut Server, request: &str, part: &str) {
    server.command(&format!("send {request}"));
    let line = server.wait_for("m: reply");
    assert!(line.contains(part), "{line}");
}

#[test]
fn https_trusts_the_systems_certificates_and_no_others() {
    let web = Web::start("https", |_| ("200 OK", b""));
    let folder = folder_for(&web, "");
    let request = format!("GET {}/", web.url);
    assert_reply(&mut folder.start(), &request, "UnknownIssuer");

    let authority = project("tests/fixtures/tls/authority.pem");
    let mut server = Server::spawn(folder.command(&RUN).env("SSL_CERT_FILE", authority));
    assert_reply(&mut server, &request, "reply 200");
}

#[test]
fn a_delete_keeps_its_body_and_method_through_a_redirect() {
    let web = Web::start("http", |request| match request {
        "DELETE /old why" => ("301 Moved\r\nLocation: /new", b""),
        _ => ("200 OK", b""),
    });
    let folder = folder_for(&web, "");
    let mut server = folder.start();
    assert_reply(
        &mut server,
        &format!("DELETE {}/old why", web.url),
        "reply 200",
    );
    assert_eq!(web.next_request(), "DELETE /old why");
    assert_eq!(web.next_request(), "DELETE /new why");
}

#[test]
fn a_reply_that_is_not_utf8_arrives_and_replays_byte_for_byte() {
    let web = Web::start("http", |_| ("200 OK", b"\xff\0\xe9"));
    let folder = folder_for(&web, "");
    let mut server = Server::start(&folder, &["--record", "run.rec"]);
    assert_reply(&mut server, &format!("GET {}/", web.url), "nil 255 0 233");
    server.stop();
    let replayed = folder.run(&["replay", "run.rec", "--log"]);
    replayed.expect(0, &["nil 255 0 233", "Reproduced"]);
}

#[test]
fn a_request_to_this_machine_goes_past_the_proxy() {
    let web = Web::start("http", |_| ("200 OK", b""));
    let proxy = Web::start("http", |_| ("502 Bad Gateway", b""));
    let folder = folder_for(&web, "");
    let mut command = folder.command(&RUN);
    command.env("HTTP_PROXY", &proxy.url);
    let mut server = Server::spawn(command.env_remove("NO_PROXY").env_remove("no_proxy"));
    assert_reply(&mut server, &format!("GET {}/", web.url), "reply 200");
}

#[test]
fn a_reload_ends_the_wait_that_a_429_began() {
    let web = Web::start("http", |request| match request {
        "GET /busy " => ("429 Busy\r\nRetry-After: 1800", b""),
        _ => ("200 OK", b""),
    });
    // Shorter than the wait, so that a request fails at once while that lasts.
    let folder = folder_for(&web, "http_timeout_seconds = 5");
    let mut server = folder.start();
    assert_reply(&mut server, &format!("GET {}/busy", web.url), "reply 429");
    folder.write("mods/m.lua", format!("{SEND} -- edited"));
    server.wait_for("m: reloaded");
    assert_reply(&mut server, &format!("GET {}/", web.url), "reply 200");
}

#[test]
fn tick_quantiles_are_a_prometheus_summary() {
    let folder = Folder::new(&[]);
    let server = folder.start();
    let header = format!("Authorization: Bearer {}", server.token);
    let text = server.get("/metrics", &[&header]);
    assert!(
        text.contains("# TYPE modgrove_tick_seconds summary"),
        "{text}"
    );
    assert!(text.contains("\nmodgrove_tick_seconds_count "), "{text}");
}

#[test]
fn a_windows_path_in_double_quotes_gets_a_hint() {
    for line in [
        r#"map = "C:\Users\Ana\Maps\PEI""#,
        r#"map = "Maps\PEI""#,
        r#"map = "maps\unturned""#,
        r#"map = "D:\temp\""#,
        r#"map = "D:\temp\new""#,
        r#"content = ["bundles\trees"]"#,
    ] {
        let folder = Folder::new(&[("modgrove.toml", line)]);
        let checked = folder.run(&["check"]);
        checked.expect(1, &["modgrove.toml:1", "in single quotes"]);
    }
}
