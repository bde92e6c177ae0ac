//! The running server: a [`Game`] on one thread, with the clock, disk, terminal and network around
//! it.
//!
//! Other threads never touch the game. They hand the game's thread a job through a [`Remote`], and
//! jobs run between ticks. Every change goes through [`Server::apply`], so a recording misses
//! nothing.

mod clients;
mod cluster;
mod console;
mod files;
pub(crate) mod log;
mod metrics;
mod net;
mod reports;
mod saving;
mod snapshot;
mod start;
mod tick_stats;
pub(crate) mod trial;
mod typos;
pub(crate) mod watch;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use tokio::sync::oneshot;

use self::clients::Clients;
use self::log::Log;
use self::saving::Saver;
pub(crate) use self::start::{Options, run};
use self::tick_stats::TickStats;
pub(crate) use self::tick_stats::{percentile, resident_bytes};
use crate::folder::Folder;
use crate::folder::settings::Settings;
use crate::game::{Answer, Game, Input};
use crate::lua::Level;
use crate::replay::Recorder;
use crate::services::http::HttpClient;
use crate::sim::clock::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND);
/// Ticks that are later than this are given up, not caught up.
const MAX_LAG: Duration = Duration::from_secs(1);
/// Waiting jobs get this long after every tick, however late the next one is.
const MIN_JOB_TIME: Duration = Duration::from_millis(5);

type Job = Box<dyn FnOnce(&mut Server) + Send>;

/// Reaches the game's thread from any other.
#[derive(Clone)]
struct Remote(Sender<Job>);

struct Server {
    game: Game,
    folder: Folder,
    settings: Settings,
    log: Log,
    remote: Remote,
    edge: Arc<net::Edge>,
    /// Where the page and the WebSocket are.
    address: SocketAddr,
    clients: Clients,
    saver: Saver,
    cluster: cluster::Link,
    recorder: Option<Recorder>,
    http: HttpClient,
    tick_stats: TickStats,
    files: files::Files,
    typos: typos::Typos,
    /// Whether it is a benchmark's, which must not reach the cluster or the web.
    is_trial: bool,
    is_stopping: bool,
}

impl Remote {
    fn send(&self, job: impl FnOnce(&mut Server) + Send + 'static) {
        // This fails only once the server has stopped.
        let _ = self.0.send(Box::new(job));
    }

    /// The answer never comes if the server stops first.
    fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Server) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (answer, awaited) = oneshot::channel();
        self.send(move |server| {
            // Whoever asked may have stopped waiting.
            let _ = answer.send(job(server));
        });
        awaited
    }
}

impl Server {
    fn apply(&mut self, input: Input) -> Answer {
        let answer = match &mut self.recorder {
            Some(recorder) => recorder.apply(&mut self.game, input),
            None => self.game.apply(input),
        };
        if let Answer::Rejected(problem) = &answer {
            self.refuse_file(problem);
        }
        self.act_on_reports();
        answer
    }

    fn command(&mut self, text: String) -> String {
        if let Answer::Output(output) = self.apply(Input::Command(text)) {
            output
        } else {
            String::new()
        }
    }

    /// Runs a command for somebody other than the console, whom the log will name.
    fn command_for(&mut self, operator: String, text: String) -> String {
        self.game.host.access.operator.replace(Some(operator));
        let output = self.command(text);
        self.game.host.access.operator.take();
        output
    }

    /// Logs a line, for the terminal and for the operators' pages.
    fn note(&mut self, level: Level, source: &str, text: &str) {
        self.log.line(level, source, text);
        self.clients.panel.log(level, source, text);
    }

    fn serve(&mut self, jobs: &Receiver<Job>) {
        let mut due = Instant::now();
        while !self.is_stopping {
            self.timed(Server::tick);
            self.tick_stats.end_tick();
            // From when it was due, not from now, so that late ticks are caught up.
            due += TICK;
            if due.elapsed() > MAX_LAG {
                let text = format!(
                    "running {:.1} s behind; `profile` shows where mods spend time",
                    due.elapsed().as_secs_f32()
                );
                self.note(Level::Warn, "server", &text);
                due = Instant::now();
            }
            let latest = due.max(Instant::now() + MIN_JOB_TIME);
            while !self.is_stopping && Instant::now() < latest {
                let Ok(job) = jobs.recv_timeout(due.saturating_duration_since(Instant::now()))
                else {
                    break;
                };
                self.timed(job);
            }
        }
    }

    fn timed(&mut self, work: impl FnOnce(&mut Server)) {
        let started = Instant::now();
        work(self);
        self.tick_stats.add_work(started.elapsed());
    }

    fn tick(&mut self) {
        self.tell_real_time();
        for reply in self.http.replies().collect::<Vec<_>>() {
            self.apply(Input::HttpReply(reply));
        }
        self.hear_cluster();
        self.apply(Input::Tick);
        self.update_clients();
        self.flush_recording();
        // Before the cluster is asked, so that writes leave in the tick that hears of their commit.
        self.save_if_due();
        self.ask_cluster();
        self.edge.report_health(self.ailment());
        self.edge.door.open_for_a_tick();
    }

    fn ailment(&self) -> Option<&'static str> {
        if self.saver.is_failing() {
            Some("saves are failing")
        } else if self.cluster.is_away() {
            Some(crate::services::cluster::AWAY)
        } else {
            None
        }
    }

    fn tell_real_time(&mut self) {
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |since| since.as_secs());
        // Once a second, since each input takes room in a recording.
        if now as f64 != self.game.host.settings.real_time.get() {
            self.apply(Input::RealTime(now));
        }
    }

    fn flush_recording(&mut self) {
        if let Some(Err(problem)) = self.recorder.as_mut().map(Recorder::flush) {
            self.recorder = None;
            self.note(Level::Error, "server", &problem.to_string());
        }
    }
}
