//! What the game has to say to whoever runs it. The game itself does no I/O.

use std::fmt;

use serde::Serialize;

use crate::problem::Problem;
use crate::services::http::HttpRequest;
use crate::services::service::ServiceCall;
use crate::sim::ids::PlayerId;

/// Something for the embedding program to show or do.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report {
    /// A line for the log. The text is a mod's, so escape it for wherever it goes.
    Log {
        /// How much it matters.
        level: Level,
        /// The mod that it comes from, or is about.
        source: String,
        /// The line.
        text: String,
    },
    /// A mod was loaded, or could not be.
    Loaded {
        /// The mod.
        name: String,
        /// Whether an earlier version was running. If there is a problem, it still is.
        reload: bool,
        /// Why it could not be loaded.
        problem: Option<Problem>,
    },
    /// A handler ran while tracing was on.
    Trace(Trace),
    /// A request for an [`HttpClient`](crate::HttpClient).
    Http(Box<HttpRequest>),
    /// A command changed the permissions; this is the new text of `permissions.toml`.
    Permissions(String),
    /// A player was taken offline; close their connection.
    Kicked {
        /// Who.
        player: PlayerId,
        /// What to tell them.
        reason: String,
    },
    /// A command asks for the files to be read again.
    Rescan,
    /// A command asks for a backup.
    Backup,
    /// A command asks that the player of this name may set a new token.
    Forget(String),
    /// A command asks the server to stop.
    Stop,
    /// A request for a service other than HTTP. Answer it with
    /// [`Input::ServiceReply`](crate::Input::ServiceReply), or the mod goes on waiting.
    Service(Box<ServiceCall>),
}

/// How much a log line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// For a mod's author.
    Debug,
    /// Ordinary news.
    Info,
    /// Something to look at.
    Warn,
    /// Something failed.
    Error,
}

/// What one handler did to one event.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// When.
    pub tick: u64,
    /// The hook's name.
    pub hook: &'static str,
    /// The handler's mod.
    pub by: String,
    /// The handler's file and line.
    pub place: String,
    /// What the event is about, such as `Resource 12 (birch)`.
    pub subject: String,
    /// The fields that it changed.
    pub edits: Vec<Edit>,
    /// The reason, which may be empty, if it cancelled.
    pub cancelled: Option<String>,
    /// The error, if it failed.
    pub fault: Option<String>,
}

/// One field that a handler changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// Its name.
    pub field: String,
    /// Its value before, as Lua would write it.
    pub from: String,
    /// Its value after.
    pub to: String,
}

impl Trace {
    /// Whether the handler left the event as it was.
    pub fn is_quiet(&self) -> bool {
        self.edits.is_empty() && self.cancelled.is_none() && self.fault.is_none()
    }
}

/// `onDamageResourceRequested Resource 1 (birch): damage 100 → 200 by gather-rates (mods/…:3)`
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut deeds: Vec<_> = self
            .edits
            .iter()
            .map(|edit| format!("{} {} → {}", edit.field, edit.from, edit.to))
            .collect();
        deeds.extend(self.cancelled.iter().map(|reason| {
            if reason.is_empty() {
                "cancelled".into()
            } else {
                format!("cancelled ({reason})")
            }
        }));
        deeds.extend(self.fault.iter().map(|_| "fault".to_owned()));
        let deeds = if deeds.is_empty() {
            "no change".to_owned()
        } else {
            deeds.join(", ")
        };
        write!(
            f,
            "{}: {deeds} by {} ({})",
            format!("{} {}", self.hook, self.subject).trim_end(),
            self.by,
            self.place
        )
    }
}
