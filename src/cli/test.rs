//! `modgrove test`

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::output::{BAD, DIM, GOOD, complain, progress, say, say_lines, show_problems};
use super::write::overwrite;
use super::{Outcome, soak};
use crate::folder::{Folder, Sources, setup_on, with_map_bundles};
use crate::game::Setup;
use crate::import::read_content;
use crate::scenario::{self, Suite, find_files, output};
use crate::server::watch::{Fingerprint, Watch};
use crate::sim::rules::Rules;
use crate::text::printable;

const WATCH_POLL: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Scenario files, or folders to search for *.test.lua [default: mods and scripts/scenarios]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    sources: Sources,
    /// Runs only the tests whose file or name contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Runs again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Also writes the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Prints the lines that each mod's tests reach, and writes them as lcov
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "lcov.info")]
    coverage: Option<PathBuf>,
    /// Repeats each test with this many seeds, and prints the one that fails
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    seeds: Option<u64>,
    /// Has bots play at random against the mods, in place of the scenarios; a fault becomes a
    /// scenario file
    #[arg(long, conflicts_with_all = ["paths", "filter", "watch", "junit", "coverage"])]
    soak: bool,
    /// The game seconds that a soak plays for each seed
    #[arg(long, value_name = "N", default_value_t = 300, requires = "soak")]
    seconds: u32,
}

pub(super) fn run(args: &Args) -> Outcome {
    let folder = Folder::new(Path::new("."), args.sources.clone())?;
    if args.soak {
        return suite(args, &folder).map_or(Ok(false), |suite| {
            soak::run(&Arc::new(suite), &folder.mods(), args.seeds, args.seconds)
        });
    }
    let mut paths = args.paths.clone();
    if paths.is_empty() {
        paths.extend(
            [folder.mods_dir(), folder.path("scripts/scenarios")]
                .into_iter()
                .filter(|path| path.exists()),
        );
    }
    if !args.watch {
        return run_once(args, &folder, &paths);
    }
    let mut watch = Watch::new();
    let roots = [&paths[..], &args.sources.content, &[folder.mods_dir()]].concat();
    loop {
        // Taken before the run, so that a file saved during it starts another.
        let before = Fingerprint::of(&roots);
        if let Err(error) = run_once(args, &folder, &paths) {
            complain(&error);
        }
        say!("{DIM}Waiting for a change; Ctrl-C ends it.{DIM:#}");
        while Fingerprint::of(&roots) == before {
            for root in &roots {
                watch.add_tree(root);
            }
            watch.wait(WATCH_POLL);
        }
    }
}

/// Reads the map and content that tests run on, and prints their problems.
pub(super) fn setup(sources: &Sources) -> Option<Setup> {
    let mut problems = Vec::new();
    let content_dirs = with_map_bundles(&sources.content, sources.map.as_deref());
    let setup = read_content(&content_dirs, &mut problems).and_then(|content| match &sources.map {
        Some(map) => setup_on(map, content, &mut problems),
        None => Some(Setup {
            content,
            ..Setup::default()
        }),
    });
    show_problems(&problems);
    Some(Setup {
        rules: Rules::without_drain(),
        seed: sources.seed.unwrap_or(0),
        ..setup?
    })
}

fn suite(args: &Args, folder: &Folder) -> Option<Suite> {
    let mut suite = Suite::new(setup(&args.sources)?, folder.mods_dir());
    suite.filter = args.filter.clone();
    suite.seeds = args.seeds.unwrap_or(1);
    suite.coverage = args.coverage.as_ref().map(|_| Mutex::default());
    Some(suite)
}

fn run_once(args: &Args, folder: &Folder, paths: &[PathBuf]) -> Outcome {
    let (files, Some(suite)) = (find_files(paths)?, suite(args, folder).map(Arc::new)) else {
        return Ok(false);
    };
    let bar = progress(0, "testing");
    let started = Instant::now();
    let mut outcomes = Vec::<scenario::Outcome>::new();
    let each = |outcome: scenario::Outcome| {
        // Outcomes come in order, so the first of another file completes the last file.
        if let Some(done) = outcomes
            .chunk_by(|a, b| a.file == b.file)
            .next_back()
            .filter(|done| done[0].file != outcome.file)
        {
            bar.suspend(|| show_file(done, args.seeds.is_some()));
        }
        outcomes.push(outcome);
        bar.inc(1);
    };
    suite.run(&files, |count| bar.set_length(count as u64), each);
    bar.finish_and_clear();
    if let Some(last) = outcomes.chunk_by(|a, b| a.file == b.file).next_back() {
        show_file(last, args.seeds.is_some());
    }
    if let Some(path) = &args.junit {
        overwrite(path, &output::junit(&outcomes))?;
    }
    if let Some((path, coverage)) = args.coverage.as_ref().zip(
        suite
            .coverage
            .as_ref()
            .and_then(|coverage| coverage.lock().ok()),
    ) {
        overwrite(path, &output::lcov(&coverage))?;
        say_lines(&format!(
            "\n{}\nWrote {}",
            output::coverage_table(&coverage),
            path.display()
        ));
    }
    match &args.filter {
        _ if !outcomes.is_empty() => {}
        Some(filter) if !files.is_empty() => {
            say_lines(&format!("No test's file or name contains {filter:?}."))
        }
        _ => say!("No *.test.lua file was found. `modgrove new NAME` makes a mod with one."),
    }
    let failed = outcomes
        .iter()
        .filter(|outcome| outcome.failure.is_some())
        .count();
    // A run of no tests fails, or a mistyped filter would look like a pass.
    let is_well = failed == 0 && !outcomes.is_empty();
    let took = started.elapsed().as_secs_f64();
    if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        say!("{DIM}in {took:.2} s{DIM:#}");
    }
    let colour = if is_well { GOOD } else { BAD };
    say!(
        "{colour}{} passed, {failed} failed{colour:#}",
        outcomes.len() - failed
    );
    Ok(is_well)
}

fn show_file(tests: &[scenario::Outcome], show_seed: bool) {
    let file = printable(&tests[0].file);
    let passed = tests.iter().filter(|test| test.failure.is_none()).count();
    let (word, colour) = if passed == tests.len() {
        ("ok  ", GOOD)
    } else {
        ("FAIL", BAD)
    };
    say!(
        "{colour}{word}{colour:#} {file} {DIM}({passed}/{}){DIM:#}",
        tests.len()
    );
    for test in tests
        .iter()
        .filter(|test| test.failure.is_some() || !test.printed.is_empty())
    {
        let (mark, colour) = if test.failure.is_some() {
            ("✗", BAD)
        } else {
            ("✓", GOOD)
        };
        say!("  {colour}{mark} {}{colour:#}", printable(&test.name));
        if let Some(failure) = &test.failure {
            for line in failure.lines(show_seed) {
                say!("      {line}");
            }
        }
        for line in &test.printed {
            say!("      {DIM}printed:{DIM:#} {}", printable(line));
        }
    }
}
