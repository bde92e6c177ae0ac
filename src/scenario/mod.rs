//! The scenario runner. Each test gets a copy of one prepared world and new VMs, so tests cannot
//! affect each other.

mod discover;
pub(crate) mod output;
pub(crate) mod soak;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

pub(crate) use self::discover::{TestFile, find_files};
use crate::content::Content;
use crate::game::{Game, Setup};
use crate::lua::{Coverage, Fault, Harness, Report, Stage, Tracing};
use crate::services::source::ModSource;
use crate::sim::World;
use crate::sim::random::Random;
use crate::sim::state::State;
use crate::store::{Batch, Store};

pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);
/// 2026-01-01 12:00 UTC.
pub(crate) const START_TIME: f64 = 1_767_268_800.0;
/// Sixteen levels of hooks, each with Luau's own limit of nested calls, fit in this.
pub(crate) const STACK_BYTES: usize = 256 << 20;
/// A failure shows this many of the last hooks and log lines.
const SHOWN_LINES: usize = 30;

/// What all the tests of one run share.
pub(crate) struct Suite {
    pub(crate) setup: Setup,
    pub(crate) mods: PathBuf,
    pub(crate) filter: Option<String>,
    /// How many seeds each test runs with, from the setup's.
    pub(crate) seeds: u64,
    pub(crate) coverage: Option<Mutex<Coverage>>,
    prototype: State,
    sources: Mutex<Sources>,
}

/// Mods by folder and name, each read and compiled once.
type Sources = BTreeMap<(PathBuf, String), Option<Arc<ModSource>>>;

pub(crate) struct Outcome {
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) time: Duration,
    pub(crate) failure: Option<Failure>,
    /// What the test's own body logged.
    pub(crate) printed: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Failure {
    pub(crate) message: String,
    pub(crate) seed: u64,
    pub(crate) faults: Vec<Fault>,
    /// The hooks that ran, and what the mods logged, in order.
    pub(crate) history: Vec<String>,
}

struct Wings {
    suite: Arc<Suite>,
    /// The folder of the mod under test, where its dependencies are looked for first.
    home: Option<PathBuf>,
}

impl Suite {
    pub(crate) fn new(setup: Setup, mods: PathBuf) -> Suite {
        let prototype = State::clone(&setup.new_world());
        Suite {
            setup,
            mods,
            filter: None,
            seeds: 1,
            coverage: None,
            prototype,
            sources: Mutex::default(),
        }
    }

    /// Runs the files' tests on every core. `begin` learns how many there are, and `each` gets them
    /// in order.
    pub(crate) fn run(
        self: &Arc<Self>,
        files: &[PathBuf],
        begin: impl FnOnce(usize),
        each: impl FnMut(Outcome),
    ) {
        let mut listed = Vec::new();
        let mut jobs = Vec::new();
        in_parallel(files, |path| self.list(path), |file| listed.push(file));
        for (path, file) in files.iter().zip(&listed) {
            match file {
                Ok((file, names)) => {
                    let wanted = |name: &str| {
                        self.filter.as_ref().is_none_or(|filter| {
                            format!("{} {name}", file.label)
                                .to_lowercase()
                                .contains(&filter.to_lowercase())
                        })
                    };
                    jobs.extend(
                        names
                            .iter()
                            .enumerate()
                            .filter(|(_, name)| wanted(name))
                            .map(|(index, name)| Ok((file, index, name))),
                    );
                }
                // Whatever the filter: the names of its tests are not known.
                Err(message) => jobs.push(Err((path, message))),
            }
        }
        begin(jobs.len());
        let run = |job: &Result<(&TestFile, usize, &String), (&PathBuf, &String)>| match *job {
            Ok((file, index, name)) => self.run_test(file, index, name),
            Err((path, message)) => {
                let failure = Some(Failure {
                    message: message.clone(),
                    seed: self.setup.seed,
                    ..Failure::default()
                });
                Outcome {
                    file: crate::services::source::label(path),
                    name: "(loading the file)".into(),
                    time: Duration::ZERO,
                    failure,
                    printed: Vec::new(),
                }
            }
        };
        in_parallel(&jobs, run, each);
    }

    /// A game with the mod under test, and the file's top level run.
    fn open(
        self: &Arc<Self>,
        file: &TestFile,
        seed: u64,
        only: Option<usize>,
        tracing: Tracing,
    ) -> (Game, Result<Rc<Harness>, String>) {
        let mut state = self.prototype.clone();
        state.random = Random::new(seed);
        let mut game = Game::with_world(&self.setup, World::from_state(state));
        game.host.settings.real_time.set(START_TIME);
        game.host.tracer.reported.set(tracing);
        // Listing a file's tests and tracing a failure would count the same lines again.
        let counts_lines = self.coverage.is_some() && only.is_some() && tracing == Tracing::Off;
        game.host
            .tracer
            .coverage
            .replace(counts_lines.then(Coverage::new));
        let wings = Rc::new(Wings {
            suite: self.clone(),
            home: file.owner.as_ref().map(|(home, _)| home.clone()),
        });
        let Game { host, world } = &mut game;
        world.take_notices();
        let loaded = file
            .owner
            .iter()
            .try_for_each(|(_, owner)| host.load_with_dependencies(world, owner.clone(), &*wings));
        let harness = loaded.and_then(|()| {
            Harness::open(
                host,
                world,
                (file.source.clone(), &file.entry),
                only,
                wings,
                TIMEOUT,
            )
        });
        (game, harness.map_err(|problem| problem.to_string()))
    }

    fn list(self: &Arc<Self>, path: &Path) -> Result<(TestFile, Vec<String>), String> {
        let file = TestFile::read(path, |folder, name| self.source(folder, name))
            .map_err(|problem| problem.to_string())?;
        let (_game, harness) = self.open(&file, self.setup.seed, None, Tracing::Off);
        let names = harness?.test_names();
        if names.is_empty() {
            Err(format!(
                "{}: the file declares no test; write test(\"name\", function(sim) … end)",
                file.label
            ))
        } else {
            Ok((file, names))
        }
    }

    fn run_test(self: &Arc<Self>, file: &TestFile, index: usize, name: &str) -> Outcome {
        let started = Instant::now();
        let mut printed = Vec::new();
        let mut failure = None;
        for offset in 0..self.seeds {
            let seed = self.setup.seed.wrapping_add(offset);
            (failure, printed) = self.attempt(file, index, seed, Tracing::Off);
            let Some(first) = &failure else { continue };
            // Tracing is slow, so only a failure is run with it. A run is deterministic, so it
            // fails again.
            if started.elapsed() < TIMEOUT / 3
                && let (Some(traced), _) = self.attempt(file, index, seed, Tracing::All)
                && traced.message == first.message
            {
                failure = Some(traced);
            }
            break;
        }
        Outcome {
            file: file.label.clone(),
            name: name.to_owned(),
            time: started.elapsed(),
            failure,
            printed,
        }
    }

    /// Runs one test once. Returns its failure, and what its body printed.
    fn attempt(
        self: &Arc<Self>,
        file: &TestFile,
        index: usize,
        seed: u64,
        tracing: Tracing,
    ) -> (Option<Failure>, Vec<String>) {
        let (mut game, harness) = self.open(file, seed, Some(index), tracing);
        let result = harness.and_then(|harness| harness.run(&game.host, &mut game.world));
        game.host.close_harness();
        if let Some((total, own)) = self.coverage.as_ref().zip(game.host.tracer.coverage.take()) {
            let mut total = total.lock().expect("no thread panics while counting");
            for (file, lines) in own {
                let known = total.entry(file).or_default();
                for (line, hits) in lines {
                    *known.entry(line).or_default() += hits;
                }
            }
        }
        let faults = game.take_faults();
        let mut history = Vec::new();
        let mut printed = Vec::new();
        for report in game.take_reports() {
            match report {
                Report::Log {
                    source,
                    text,
                    level,
                } if source == discover::TEST_MOD && level < crate::Level::Error => {
                    printed.push(text)
                }
                Report::Log { source, text, .. } => {
                    history.push(format!("log from {source}: {text}"))
                }
                Report::Trace(trace) => history.push(format!(
                    "{:.2} s {trace}",
                    crate::sim::clock::seconds(trace.tick)
                )),
                _ => {}
            }
        }
        if history.len() > SHOWN_LINES {
            let earlier = history.len() - SHOWN_LINES;
            history.splice(..earlier, [format!("… {earlier} earlier")]);
        }
        let unread = (!faults.is_empty()).then(|| {
            "a mod faulted, and the test did not take the fault with sim:faults()".to_owned()
        });
        (
            result.err().or(unread).map(|message| Failure {
                message,
                seed,
                faults,
                history,
            }),
            printed,
        )
    }

    fn source(&self, folder: &Path, name: &str) -> Option<Arc<ModSource>> {
        let mut sources = self.sources.lock().expect("no thread panics while reading");
        sources
            .entry((folder.to_owned(), name.to_lowercase()))
            .or_insert_with(|| ModSource::read(folder, name, None).map(Arc::new))
            .clone()
    }
}

impl Stage for Wings {
    fn find_mod(&self, name: &str) -> Result<Arc<ModSource>, String> {
        let found = self
            .home
            .iter()
            .chain([&self.suite.mods])
            .find_map(|folder| self.suite.source(folder, name));
        found.ok_or_else(|| {
            format!(
                "there is no mod {name:?} in {}; give its folder with --mods",
                self.suite.mods.display()
            )
        })
    }

    fn reopen(&self, world: &mut World, content: &Content) -> Result<World, String> {
        let folder = tempfile::tempdir()
            .map_err(|error| format!("restart: no temporary folder: {error}"))?;
        let setup = Setup {
            content: content.clone(),
            rules: world.rules().clone(),
            ..self.suite.setup.clone()
        };
        // Every row, not just the changed ones, since this save starts empty.
        let batch = Batch {
            rows: world.rows().map(|(key, row)| (key, Some(row))).collect(),
            ..Batch::default()
        };
        let saved =
            Store::open(folder.path(), &setup).and_then(|(mut store, ..)| store.commit(&batch));
        let reopened = saved.and_then(|()| Store::open(folder.path(), &setup));
        let (_, mut reopened, _) = reopened.map_err(|problem| problem.to_string())?;
        // A real start makes these from the files again.
        reopened.features = world.features.clone();
        reopened.atlas = world.atlas.clone();
        Ok(reopened)
    }
}

/// Does the jobs on every core, and hands over the results in the jobs' order.
fn in_parallel<J: Sync, R: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
    mut each: impl FnMut(R),
) {
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..cores.min(jobs.len()) {
            let sender = sender.clone();
            let next = &next;
            let work = &work;
            let worker = move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(job) = jobs.get(index) else { break };
                    let _ = sender.send((index, work(job)));
                }
            };
            std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, worker)
                .expect("a thread can be started");
        }
        // The results end only once every sender has gone, this one included.
        drop(sender);
        // A result that comes before its turn waits here.
        let mut early = BTreeMap::new();
        let mut wanted = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&wanted) {
                each(result);
                wanted += 1;
            }
        }
    });
}
