//! Settings, names, TLS, the schema and its cleaning.

use super::{PROBE, get};
use crate::support::database::{Database, PASSWORD};
use crate::support::{Folder, Server, wait_until};

const RUN: [&str; 3] = ["run", "--listen", "127.0.0.1:0"];

#[test]
fn bad_settings_are_refused_without_showing_the_password() {
    for (settings, cause) in [
        ("name = 'eu 1'", "letters, digits"),
        ("share = ['band']", "bans"),
        ("database = 'postgres://ana:x@sesame@localhost/m'", "%40"),
        (
            "database = 'postgres://ana:sesame@localhost/m",
            "modgrove.toml:2",
        ),
        (
            "database = 'postgres://ana:sesame@localhost/m'",
            "needs a name",
        ),
    ] {
        let folder = Folder::new(&[("modgrove.toml", &format!("[cluster]\n{settings}"))]);
        let ran = folder.run(&RUN).expect(1, &[cause]);
        assert!(!ran.text.contains("sesame"), "{}", ran.text);
    }
}

#[test]
fn a_name_has_one_server_at_a_time() {
    let Some(database) = Database::new() else {
        return;
    };
    let first = database.member("eu-1", "", PROBE);
    let second = database.member("EU-1", "", PROBE);
    let mut server = first.start();
    let refusal = "another server is running under the name EU-1";
    second.run(&RUN).expect(1, &[refusal]);
    server.command("add n 1");
    assert_eq!(get(&mut server, "n"), "1 nil");
    server.stop();
    let log = second.start().seen.concat();
    assert!(log.contains("last used by another save"), "{log}");
}

#[test]
fn the_environment_names_the_database_and_a_wrong_password_is_an_outage() {
    let Some(database) = Database::new() else {
        return;
    };
    let folder = database.member("a", "", PROBE);
    let wrong = database.url().replace(PASSWORD, "not-sesame");
    let server = Server::spawn(folder.command(&RUN).env("MODGROVE_DATABASE", wrong));
    let log = server.seen.concat();
    assert!(log.contains("password authentication failed"), "{log}");
    assert!(!log.contains("sesame"), "{log}");
}

#[test]
fn tls_takes_only_a_trusted_certificate_for_the_right_host() {
    let Some(database) = Database::new() else {
        return;
    };
    let folder = database.member("a", "", PROBE);
    let start = |host: &str, query: &str| {
        let url = format!("{}?{query}", database.url().replace("localhost", host));
        Server::spawn(folder.command(&RUN).env("MODGROVE_DATABASE", url))
    };
    let is_encrypted = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
        WHERE application_name LIKE 'modgrove %' AND datname = current_database()";
    for name in ["authority.pem", "stranger.pem"] {
        folder.write(name, std::fs::read(database.folder.join(name)).unwrap());
    }

    let server = start("localhost", "sslmode=verify-full&sslrootcert=authority.pem");
    assert_eq!(database.query(is_encrypted), "t", "{:?}", server.seen);
    server.stop();
    for (host, query) in [
        ("localhost", "sslmode=require"),
        ("localhost", "sslrootcert=stranger.pem"),
        ("127.0.0.1", "sslrootcert=authority.pem"),
    ] {
        let log = start(host, query).seen.concat();
        assert!(log.contains("invalid peer certificate"), "{query}: {log}");
    }

    for (setting, file) in [("cert", "stranger.pem"), ("key", "stranger.key")] {
        let file = database.folder.join(file).display().to_string();
        database.administer(&format!("ALTER SYSTEM SET ssl_{setting}_file = '{file}'"));
    }
    database.control("restart");
    let server = start("localhost", "sslrootcert=stranger.pem");
    assert_eq!(database.query(is_encrypted), "t", "{:?}", server.seen);
}

#[test]
fn a_newer_schema_is_refused() {
    let Some(database) = Database::new() else {
        return;
    };
    let folder = database.member("a", "", PROBE);
    folder.start().stop();
    assert_eq!(database.query("SELECT version FROM modgrove.version"), "1");
    database.query("UPDATE modgrove.version SET version = 99");
    folder
        .run(&RUN)
        .expect(1, &["version 99", "update Modgrove"]);
}

#[test]
fn old_rows_go_but_a_message_to_one_server_stays() {
    let Some(database) = Database::new() else {
        return;
    };
    let folders = ["a", "b"].map(|name| database.member(name, "share = ['bans']", PROBE));
    folders[1].start().stop();
    let mut server = folders[0].start();
    server.command("send * news\nsend b money\nban Eve\nunban Eve\nban Mal");
    server.stop();
    database.query(
        "UPDATE modgrove.letters SET sent = sent - interval '2 years';
        UPDATE modgrove.servers SET seen = seen - interval '2 years';
        UPDATE modgrove.runs SET seen = seen - interval '2 years';
        UPDATE modgrove.shared SET ends = ends - 2 * 365 * 86400",
    );
    let server = folders[0].start();
    let counts = "SELECT concat_ws(' ',
        (SELECT count(*) FROM modgrove.letters), (SELECT count(*) FROM modgrove.servers),
        (SELECT count(*) FROM modgrove.runs WHERE seen < now() - interval '1 year' AND applied = 0),
        (SELECT count(*) FROM modgrove.shared))";
    wait_until("the cleaning", || database.query(counts) == "1 1 0 1");
    server.stop();
}
