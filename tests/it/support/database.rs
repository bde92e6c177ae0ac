//! A database in the PostgreSQL that `.ci/with-postgres` has started.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio_postgres::{NoTls, SimpleQueryMessage};

use super::Folder;

pub const PASSWORD: &str = "sesame-4711";

/// Some tests stop PostgreSQL, so they all take turns.
static TURN: Mutex<()> = Mutex::new(());
static MADE: AtomicU32 = AtomicU32::new(0);

pub struct Database {
    /// PostgreSQL's own, with the certificates.
    pub folder: PathBuf,
    port: String,
    name: String,
    _turn: MutexGuard<'static, ()>,
}

impl Database {
    /// An empty database, whose owner is no superuser. `None` if there is no PostgreSQL.
    pub fn new() -> Option<Database> {
        let Some(folder) = std::env::var_os("MODGROVE_TEST_POSTGRES") else {
            eprintln!("skipped: this needs the PostgreSQL of .ci/with-postgres");
            return None;
        };
        let name = format!("test{}", MADE.fetch_add(1, Ordering::Relaxed));
        let database = Database {
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
            folder: folder.into(),
            port: std::env::var("MODGROVE_TEST_POSTGRES_PORT").unwrap(),
            name: name.clone(),
        };
        // A test that failed may have left it stopped.
        if !database.folder.join("data/postmaster.pid").exists() {
            database.control("start");
        }
        database.administer(&format!("CREATE USER {name} PASSWORD '{PASSWORD}'"));
        database.administer(&format!("CREATE DATABASE {name} OWNER {name}"));
        Some(database)
    }

    pub fn url(&self) -> String {
        self.url_for(&self.name)
    }

    /// A server folder with one mod, called `test`. `more` goes under `[cluster]`.
    pub fn member(&self, name: &str, more: &str, script: &str) -> Folder {
        let url = self.url();
        let settings = format!("[cluster]\nname = '{name}'\ndatabase = '{url}'\n{more}");
        Folder::new(&[("modgrove.toml", &settings), ("mods/test.lua", script)])
    }

    /// Runs `pg_ctl`.
    pub fn control(&self, words: &str) {
        let mut command = Command::new(self.folder.join("pg_ctl"));
        assert!(command.args(words.split(' ')).status().unwrap().success());
    }

    /// The first value that the SQL gives, or else nothing.
    pub fn query(&self, sql: &str) -> String {
        run(&self.url(), sql)
    }

    /// Runs SQL as the superuser.
    pub fn administer(&self, sql: &str) {
        run(&self.url_for("postgres"), sql);
    }

    fn url_for(&self, name: &str) -> String {
        format!(
            "postgres://{name}:{PASSWORD}@localhost:{}/{name}",
            self.port
        )
    }
}

fn run(url: &str, sql: &str) -> String {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let messages = runtime.enable_all().build().unwrap().block_on(async {
        let (client, connection) = tokio_postgres::connect(url, NoTls).await.unwrap();
        tokio::spawn(connection);
        client.simple_query(sql).await.unwrap()
    });
    for message in messages {
        if let SimpleQueryMessage::Row(row) = message {
            return row.get(0).unwrap_or_default().to_owned();
        }
    }
    String::new()
}
