//! Doing what the game asks of the outside.

use super::Server;
use super::trial::SENDS_NOTHING;
use crate::game::Input;
use crate::lua::{Level, Report};
use crate::services::http::{HttpReply, HttpRequest};
use crate::services::service::Request;

impl Server {
    fn send_http(&mut self, request: HttpRequest) {
        if !self.is_trial {
            return self.http.send(request);
        }
        let reply = HttpReply {
            id: request.id,
            result: Err(SENDS_NOTHING.into()),
        };
        // Not at once, since a mod may answer a failure with another request.
        self.remote.send(move |server| {
            server.apply(Input::HttpReply(reply));
        });
    }

    pub(super) fn act_on_reports(&mut self) {
        // Faults are in the log already.
        for fault in self.game.take_faults() {
            self.clients.panel.fault(fault);
        }
        let reports = self.game.take_reports();
        // First, since a mod's new version may have made requests while it loaded.
        for report in &reports {
            if let Report::Loaded { name, .. } = report {
                self.http.resume(name);
            }
        }
        for report in reports {
            match report {
                Report::Log {
                    level,
                    source,
                    text,
                } => self.note(level, &source, &text),
                Report::Loaded {
                    name,
                    reload,
                    problem: None,
                } => {
                    let news = if reload { "reloaded" } else { "loaded" };
                    self.note(Level::Info, &name, news);
                    self.look_for_typos(&name);
                }
                Report::Loaded {
                    name,
                    reload,
                    problem: Some(problem),
                } => {
                    let fate = if reload {
                        "the old version keeps running"
                    } else {
                        "the mod is not running"
                    };
                    self.note(Level::Error, &name, &format!("{problem} ({fate})"));
                }
                Report::Trace(trace) => self.clients.panel.trace(&trace),
                Report::Http(request) => self.send_http(*request),
                Report::Service(call) => match call.request {
                    Request::Cluster(read) => self.cluster.read(call.id, read),
                    Request::Http(request) => self.send_http(request),
                },
                Report::Permissions(text) => self.write_permissions(&text),
                Report::Kicked { player, reason } => self.clients.kick(player, &reason),
                Report::Rescan => self.files.rescan(),
                Report::Backup => self.saver.want_backup(),
                Report::Forget(name) => self.clients.names.free(&name),
                Report::Stop => self.is_stopping = true,
            }
        }
    }
}
