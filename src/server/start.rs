//! Starting and stopping.

mod signals;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::clients::Clients;
use super::console::Console;
use super::files::Files;
use super::log::Log;
use super::saving::Saver;
use super::{Remote, Server, net};
use crate::folder::{Folder, Loaded};
use crate::game::{Game, Input};
use crate::lua::{Level, ModState};
use crate::problem::Problem;
use crate::replay::Recorder;
use crate::store::{OtherMap, Store};

/// How long a stop waits for the web requests that mods have made.
const LAST_REQUESTS: Duration = Duration::from_secs(5);

pub(crate) struct Options {
    pub(crate) listen: Option<SocketAddr>,
    pub(crate) record: Option<PathBuf>,
    pub(crate) verbose: bool,
    pub(crate) force_map: bool,
}

/// Runs until a signal or the `stop` command. Nothing is saved by a server that refuses to start.
pub(crate) fn run(folder: Folder, loaded: Loaded, options: &Options) -> Result<(), Problem> {
    let log = Log::start(options.verbose);
    let outcome = run_with_log(folder, loaded, options, &log);
    log.flush();
    outcome
}

fn run_with_log(
    folder: Folder,
    loaded: Loaded,
    options: &Options,
    log: &Log,
) -> Result<(), Problem> {
    let (sender, jobs) = mpsc::channel();
    let remote = Remote(sender);
    let impatient = stop_on_signals(remote.clone())?;
    let mut server = Server::open(folder, loaded, options, log.clone(), remote.clone(), false)?;
    let history = server.folder.path("data").join("console.history");
    let _console = Console::start(remote, log.clone(), history);
    server.serve(&jobs);
    // Whoever waits for a job's answer now learns that none will come.
    drop(jobs);
    server.close(&impatient)
}

/// The flag is raised by each signal, so that a second one can end a final save that keeps failing.
pub(super) fn stop_on_signals(remote: Remote) -> Result<Arc<AtomicBool>, Problem> {
    let signalled = Arc::new(AtomicBool::new(false));
    let flag = signalled.clone();
    signals::listen(move || {
        flag.store(true, Ordering::Relaxed);
        remote.send(|server| server.is_stopping = true);
    })
    .map_err(|error| Problem::error("signals", format!("cannot be listened for: {error}")))?;
    Ok(signalled)
}

impl Server {
    pub(super) fn open(
        folder: Folder,
        loaded: Loaded,
        options: &Options,
        log: Log,
        remote: Remote,
        is_trial: bool,
    ) -> Result<Server, Problem> {
        let data = folder.path("data");
        let other_map = if options.force_map {
            OtherMap::CarryOver
        } else {
            OtherMap::Refuse
        };
        let (store, mut world, credentials) = Store::open_with(&data, &loaded.setup, other_map)?;
        if let Some(change) = &store.map_change {
            log.line(Level::Warn, "server", change);
        }
        // Whoever a crash left online has no connection now.
        world
            .online_players()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|player| world.take_offline(player));
        let sockets = net::Sockets::bind(
            options.listen.unwrap_or(loaded.settings.listen),
            &loaded.settings,
            &folder,
        )?;
        let edge = Arc::new(net::Edge::new(&data, &loaded, remote.clone())?);
        // Before any mod loads, since a replay loads them from the recorded inputs.
        let recorder = options
            .record
            .as_ref()
            .map(|path| Recorder::start(path, &loaded.setup, &mut world))
            .transpose()?;
        let mut server = Server {
            game: Game::with_world(&loaded.setup, world),
            files: Files::watch(&folder, &loaded, remote.clone()),
            typos: super::typos::Typos::start(remote.clone()),
            settings: loaded.settings.clone(),
            clients: Clients::new(credentials),
            saver: Saver::new(store),
            cluster: Default::default(),
            http: Default::default(),
            tick_stats: Default::default(),
            is_trial,
            is_stopping: false,
            address: sockets.address(),
            folder,
            log,
            remote,
            edge,
            recorder,
        };
        server.game.world.take_notices();
        let bundled_mods = &server.game.host.settings.bundled_mods;
        bundled_mods.replace(crate::share::bundled::names().collect());
        server.tell_real_time();
        if !is_trial {
            server.join_cluster()?;
        }
        loaded
            .first_inputs()
            .into_iter()
            .for_each(|input| drop(server.apply(input)));
        server.check_guards()?;
        server.check_layout();
        server.warn_of_values_left_in_the_save();
        server.edge.report_health(server.ailment());
        server.make_room_for_connections();
        server.greet(&sockets);
        // Last, so that nobody joins before the mods and their guards are in place.
        sockets.serve(server.edge.clone())?;
        Ok(server)
    }

    /// What a `fail_closed` mod guards is unknown until it has loaded once, so nothing could be refused in its name.
    fn check_guards(&self) -> Result<(), Problem> {
        let is_down = |state| matches!(state, ModState::Failed | ModState::Waiting);
        let down = self
            .game
            .mods()
            .into_iter()
            .find(|status| status.fail_closed && is_down(status.state));
        down.map_or(Ok(()), |status| {
            let message = format!(
                "{} is fail_closed and did not load, so the server does not start; fix or remove it",
                status.name
            );
            Err(Problem::error(self.folder.mods_dir(), message))
        })
    }

    fn make_room_for_connections(&mut self) {
        let wanted = u64::from(self.settings.network.max_connections) + net::OTHER_FILES;
        if let Some(limit) = net::allow_open_files(wanted) {
            let text = format!(
                "the system allows {limit} open files, and max_connections needs {wanted}; \
                raise the limit with `ulimit -n` or systemd's LimitNOFILE"
            );
            self.note(Level::Warn, "server", &text);
        }
    }

    fn greet(&mut self, sockets: &net::Sockets) {
        let world = &self.game.world;
        let running = self
            .game
            .mods()
            .iter()
            .filter(|status| status.state == ModState::Running)
            .count();
        let (map, resources, tick) = (&world.map.name, world.resources.len(), world.tick);
        let summary =
            format!("map {map}, {resources} resources, {running} mods running, tick {tick}");
        self.log.line(Level::Info, "server", &summary);
        if let Some(address) = sockets.rcon_address() {
            self.log
                .line(Level::Info, "server", &format!("RCON listens on {address}"));
        }
        let address = sockets.address();
        self.log.line(
            Level::Info,
            "server",
            &format!("players open http://{address}/"),
        );
        self.log.line(
            Level::Info,
            "server",
            &format!(
                "operators open http://{address}/#operator={}",
                self.edge.operator_token
            ),
        );
    }

    fn close(mut self, impatient: &AtomicBool) -> Result<(), Problem> {
        self.note(Level::Info, "server", "stopping");
        // Before the last save, since no tick is left to put these in the outbox.
        self.share_changed_tokens();
        self.apply(Input::Shutdown);
        self.flush_recording();
        self.clients.close_all();
        // The signal that began this stop must not count as the second one.
        impatient.store(false, Ordering::Relaxed);
        self.save_last(impatient)?;
        self.log.line(
            Level::Info,
            "server",
            &format!("saved at tick {}", self.game.world.tick),
        );
        // After the save, since the database may get only writes that are on the disk.
        self.leave_cluster();
        self.saver.close();

        // After the save, since the system may not wait this long.
        let lost = self.http.drain(LAST_REQUESTS);
        if lost > 0 {
            let text = format!("{lost} of the mods' last web requests failed or got no reply");
            self.log.line(Level::Warn, "server", &text);
        }
        Ok(())
    }
}
