//! `modgrove bench --clients`: a real server on loopback, and a crowd of clients in the same
//! process. It writes only to a temporary folder, and reaches no cluster or web site.

mod crowd;
mod stage;

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};

use self::crowd::Crowd;
pub(crate) use self::crowd::Tally;
use super::log::Log;
use super::start::stop_on_signals;
use super::{Options, Remote, Server, net};
use crate::folder::settings::Network;
use crate::folder::{Folder, Loaded, Sources};
use crate::lua::ModStatus;
use crate::services::permissions;

/// Why mods' web requests fail.
pub(super) const SENDS_NOTHING: &str = "a benchmark sends nothing";
/// Felled trees stand again within seconds, so that there is always something to chop.
const RESET_MULTIPLIER: f32 = 0.01;
/// Clients are given their regions in this time, which is not measured.
const WARM_UP: Duration = Duration::from_secs(3);
const WARM_UP_PER_CLIENT: Duration = Duration::from_millis(2);

pub(crate) struct Plan {
    pub(crate) clients: usize,
    pub(crate) seconds: u32,
    /// Clients take these versions in turn.
    pub(crate) protocols: &'static [u32],
    pub(crate) is_spread: bool,
    /// The percentage of clients that chop as well as walk.
    pub(crate) choppers: usize,
    pub(crate) reconnects: bool,
}

pub(crate) struct Figures {
    pub(crate) map: String,
    pub(crate) resources: usize,
    pub(crate) took: Duration,
    pub(crate) ticks: Vec<Duration>,
    pub(crate) tally: Tally,
    /// How long it took until every client was back.
    pub(crate) reconnect: Option<Duration>,
    pub(crate) mods: Vec<ModStatus>,
}

/// `prepare` may change the world before the clients come.
pub(crate) fn run(
    folder: &Folder,
    mut loaded: Loaded,
    plan: &Plan,
    prepare: impl FnOnce(&mut crate::game::Game) -> anyhow::Result<()>,
) -> anyhow::Result<Figures> {
    // Both ends of each connection are in this process.
    let files = 2 * plan.clients as u64 + net::OTHER_FILES;
    if let Some(limit) = net::allow_open_files(files) {
        bail!("that takes {files} open files, and the system allows {limit}; see `ulimit -n`");
    }
    let scratch = tempfile::tempdir().context("no temporary folder for the save")?;
    let folder = stand_in(folder, scratch.path())?;
    loaded.settings.network = Network {
        // So that clients that reconnect leave and join, which is the harder case.
        reconnect_seconds: 0,
        max_connections: u16::try_from(plan.clients)?,
        ..Network::default()
    };
    loaded.settings.rcon.password.clear();
    loaded.setup.rules.resource_reset_multiplier = RESET_MULTIPLIER;
    let options = Options {
        listen: Some((Ipv4Addr::LOCALHOST, 0).into()),
        record: None,
        verbose: false,
        force_map: false,
    };

    let (sender, jobs) = mpsc::channel();
    let remote = Remote(sender);
    stop_on_signals(remote.clone())?;
    let log = Log::start_quiet();
    let is_trial = true;
    let mut server = Server::open(
        folder,
        loaded,
        &options,
        log.clone(),
        remote.clone(),
        is_trial,
    )?;
    prepare(&mut server.game)?;
    let mut crowd = Crowd::new(server.address, plan);
    let outcome = std::thread::scope(|scope| {
        let clients = scope.spawn(|| {
            let figures = measure(&mut crowd, &remote, plan);
            remote.send(|server| server.is_stopping = true);
            figures
        });
        server.serve(&jobs);
        // If a signal has stopped the server, this is how the clients' thread learns of it.
        server.clients.close_all();
        drop(jobs);
        clients
            .join()
            .map_err(|_| anyhow!("the clients' thread has failed"))?
    });
    server.saver.close();
    log.flush();
    outcome
}

/// A folder with the same mods, and copies of the files that a running server may write.
fn stand_in(folder: &Folder, scratch: &Path) -> anyhow::Result<Folder> {
    for name in ["config", permissions::FILE] {
        let original = folder.path(name);
        if !original.exists() {
            continue;
        }
        for entry in walkdir::WalkDir::new(&original).follow_links(true) {
            let entry = entry?;
            let mut copy = scratch.join(name);
            copy.extend(entry.path().strip_prefix(&original)?);
            if entry.file_type().is_dir() {
                std::fs::create_dir(&copy)?;
            } else if entry.file_type().is_file() {
                std::fs::copy(entry.path(), &copy)
                    .with_context(|| format!("{} cannot be copied", entry.path().display()))?;
            }
        }
    }
    let sources = Sources {
        mods: Some(folder.mods_dir()).filter(|mods| mods.is_dir()),
        ..Sources::default()
    };
    Ok(Folder::new(scratch, sources)?)
}

fn measure(crowd: &mut Crowd, remote: &Remote, plan: &Plan) -> anyhow::Result<Figures> {
    crowd.connect()?;
    let count = plan.clients;
    let is_spread = plan.is_spread;
    let spots = ask(remote, move |server| {
        stage::spots(&server.game.world, count, is_spread)
    })?;
    for (number, spot) in spots.into_iter().enumerate() {
        // This spreads the choppers evenly among the rest.
        let chops = number * plan.choppers % 100 < plan.choppers;
        let post = ask(remote, move |server| {
            stage::place(server, number, spot, chops)
        })??;
        crowd.assign(number, post)?;
    }
    crowd.play(WARM_UP + WARM_UP_PER_CLIENT * count as u32)?;

    ask(remote, |server| {
        server.command("profile reset".into());
        server.tick_stats.measured = Some(Vec::new());
    })?;
    crowd.tally = Tally::default();
    let began = Instant::now();
    let length = Duration::from_secs(plan.seconds.into());
    let mut reconnect = None;
    if plan.reconnects {
        crowd.play(length / 3)?;
        let lost_at = Instant::now();
        crowd.connect()?;
        reconnect = Some(lost_at.elapsed());
    }
    crowd.play(length.saturating_sub(began.elapsed()))?;

    let took = began.elapsed();
    let tally = std::mem::take(&mut crowd.tally);
    let figures = ask(remote, move |server| Figures {
        map: server.game.world.map.name.clone(),
        resources: server.game.world.resources.len(),
        ticks: server.tick_stats.measured.take().unwrap_or_default(),
        mods: server.game.mods(),
        took,
        tally,
        reconnect,
    })?;
    let connected = ask(remote, |server| server.clients.len())?;
    ensure!(
        connected == count,
        "only {connected} of {count} clients stayed connected"
    );
    Ok(figures)
}

fn ask<T: Send + 'static>(
    remote: &Remote,
    job: impl FnOnce(&mut Server) -> T + Send + 'static,
) -> anyhow::Result<T> {
    let answer = remote.ask(job).blocking_recv();
    answer.map_err(|_| anyhow!("the server has stopped early"))
}
