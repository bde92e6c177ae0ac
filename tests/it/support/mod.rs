//! Server folders, servers and clients for tests and benchmarks.

mod client;
pub mod database;
mod server;
pub mod web;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub use self::client::Client;
pub use self::server::Server;

/// How long to wait for something that should happen at once. No test asserts on time.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A temporary server folder.
pub struct Folder(tempfile::TempDir);

/// What a command printed on both its streams, and its exit code.
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub text: String,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Asks until the answer is yes, or fails.
#[track_caller]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Output with its paths written as the tests expect them, on Windows too.
fn with_slashes(text: String) -> String {
    if cfg!(windows) {
        text.replace('\\', "/")
    } else {
        text
    }
}

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        // The long tests name a release binary, so that only the server needs an optimised build.
        let binary = std::env::var_os("MODGROVE");
        let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_modgrove").into()));
        command
            .args(args)
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("MODGROVE_DATABASE");
        // Requests to a test's own loopback server must not go to a proxy.
        for name in ["http_proxy", "https_proxy", "all_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            code: output.status.code().unwrap(),
            text: with_slashes(format!("{stdout}{stderr}")),
            stdout,
        }
    }

    pub fn start(&self) -> Server {
        Server::start(self, &[])
    }
}

impl Ran {
    /// Asserts the exit code, and that each of `parts` was printed.
    #[track_caller]
    pub fn expect(self, code: i32, parts: &[&str]) -> Ran {
        let missing: Vec<_> = parts
            .iter()
            .filter(|part| !self.text.contains(&with_slashes(part.to_string())))
            .collect();
        assert!(
            self.code == code && missing.is_empty(),
            "exit code {}, without {missing:?}:\n{}",
            self.code,
            self.text
        );
        self
    }
}
