//! `modgrove check`

use std::sync::Arc;

use super::output::{say, show_problems};
use super::{Outcome, Server};
use crate::folder::{Folder, Loaded, SETTINGS};
use crate::game::Game;
use crate::lint;
use crate::lua::{Fault, Level, Report, precompile, split_place};
use crate::problem::Problem;
use crate::services::package::{Manifest, Package};
use crate::services::source::{ModSource, entries};
use crate::store::Store;
use crate::text::{counted, did_you_mean};
use crate::toml_file::line_of;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    server: Server,
    /// Fails on warnings too, such as those about typos
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let folder = args.server.folder()?;
    let mut problems = Vec::new();
    let loaded = folder.load(&mut problems);
    // With a default in place of the map, the save would be blamed for not matching it.
    if !problems.iter().any(Problem::is_error) {
        let data = folder.path("data");
        match Store::check(&data, &loaded.setup) {
            Ok(None) => {}
            Ok(Some(change)) => {
                let message =
                    format!("{change}; the next start backs the save up and carries it over");
                problems.push(Problem::warning(data, message));
            }
            Err(problem) => problems.push(problem),
        }
    }
    problems.extend(mod_problems(&folder, &loaded));
    problems.extend(strays(&folder, &loaded));
    let is_well = show_problems(&problems);
    let mods = counted(loaded.mods.len(), "mod");
    say!("{mods} on {}: {}", loaded.setup.map.name, tally(&problems));
    Ok(is_well && (problems.is_empty() || !args.strict))
}

/// Such as "1 error, 2 warnings".
pub(super) fn tally(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let warnings = problems.len() - errors;
    format!(
        "{}, {}",
        counted(errors, "error"),
        counted(warnings, "warning")
    )
}

/// What comes of loading the mods in a new world, and of reading their scripts.
pub(super) fn mod_problems(folder: &Folder, loaded: &Loaded) -> Vec<Problem> {
    let mut game = loaded.new_game();
    let mut problems = refusals(&game, loaded);
    problems.extend(game.take_faults().iter().map(as_problem));
    problems.extend(game.take_reports().into_iter().filter_map(as_warning));
    problems.extend(folder.unknown_assets(&game.world.content));
    for source in &loaded.mods {
        let mut found = typos(&game, source);
        // Running the line may have shown the same mistake.
        found.retain(|typo| {
            let is_at = |known: &Problem| known.file == typo.file && known.line == typo.line;
            !problems.iter().any(is_at)
        });
        problems.extend(found);
    }
    problems
}

fn typos(game: &Game, source: &Arc<ModSource>) -> Vec<Problem> {
    let content = &game.world.content;
    if let Some(vm) = game.host.find_mod(source.name()).and_then(|one| one.vm()) {
        // This source also has its libraries' scripts, whose globals it may use.
        return lint::warnings(&vm.package.source, content);
    }
    // It has not loaded, so its own content is not in the game's.
    let package = Package::parse(source.clone());
    match package.and_then(|package| content.extended_by(&package.content)) {
        Ok(content) => lint::warnings(source, &content),
        Err(_) => Vec::new(),
    }
}

/// Why each mod that does not run was refused, and whatever else would have refused it next.
fn refusals(game: &Game, loaded: &Loaded) -> Vec<Problem> {
    let statuses = game.mods();
    let mut problems = Vec::new();
    let is_running = |name: &String| {
        statuses
            .iter()
            .any(|status| *status.name == **name && status.problem.is_none())
    };
    for status in &statuses {
        let Some(first) = &status.problem else {
            continue;
        };
        let mut found = Vec::new();
        if let Some(source) = loaded
            .mods
            .iter()
            .find(|source| *source.name() == *status.name)
        {
            // Its content may refer to that of the mods it needs.
            let has_needs =
                Manifest::of(source).is_ok_and(|manifest| manifest.depends.keys().all(is_running));
            found = Package::mistakes(source, has_needs.then_some(&*game.world.content));
            found.extend(precompile(source));
        }
        if !found.contains(first) {
            problems.push(first.clone());
        }
        problems.extend(found);
    }
    problems
}

fn as_problem(fault: &Fault) -> Problem {
    match split_place(&fault.message) {
        Some((file, line, cause)) => {
            Problem::error(file, format!("{cause} (in {})", fault.hook)).at_line(line)
        }
        None => Problem::error(
            format!("mods/{}", fault.name),
            format!("{} (in {})", fault.message, fault.hook),
        ),
    }
}

/// A warning that was logged for a mod while it loaded.
fn as_warning(report: Report) -> Option<Problem> {
    let Report::Log {
        level: Level::Warn,
        source,
        text,
    } = report
    else {
        return None;
    };
    let placed = text.split_once(": ").and_then(|(place, cause)| {
        let (file, line) = place.rsplit_once(':')?;
        Some(Problem::warning(file, cause).at_line(line.parse::<u32>().ok()?))
    });
    Some(placed.unwrap_or_else(|| Problem::warning(format!("mods/{source}"), &text)))
}

/// Files and settings that have no effect, because no mod has their name.
fn strays(folder: &Folder, loaded: &Loaded) -> Vec<Problem> {
    let names = || loaded.mods.iter().map(|source| source.name());
    let unknown = |name: &str| {
        let is_known = names().any(|known| known == name.to_lowercase());
        (!is_known).then(|| {
            format!(
                "there is no mod {name:?}, so this has no effect{}",
                did_you_mean(name, names())
            )
        })
    };
    let configs = entries(&folder.path("config"))
        .into_iter()
        .filter_map(|path| {
            unknown(&path.file_stem()?.to_string_lossy()).map(|cause| Problem::warning(path, cause))
        });
    let folders = entries(&folder.mods_dir())
        .into_iter()
        .filter(|path| path.is_dir())
        .filter_map(|path| {
            unknown(&path.file_name()?.to_string_lossy())
                .map(|_| Problem::warning(path, "this folder has no init.lua, so it is not a mod"))
        });
    let text = folder.text(SETTINGS).unwrap_or_default();
    let allowed = loaded.settings.http.allow.keys().filter_map(|name| {
        Some(
            Problem::warning(folder.path(SETTINGS), unknown(name)?)
                .at_line(line_of(&text, &["http", "allow", name])),
        )
    });
    configs.chain(folders).chain(allowed).collect()
}
