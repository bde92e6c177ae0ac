//! Finds misspelt names in a mod's scripts, without running them.
//!
//! - Every name comes from the API's declarations, a real VM, the content or the mod's own files.
//! - A value whose type is not certain is not checked, so that a warning is worth reading.
//! - Only what Luau has compiled is parsed. That bounds the nesting, for which the stack has room.

mod annotations;
mod assets;
mod calls;
mod expressions;
mod members;
mod settings;
mod statements;
mod ty;
mod walker;

use std::sync::Arc;

use full_moon::LuaVersion;

use self::settings::Settings;
use self::walker::{Facts, Walker};
use crate::content::Content;
use crate::lua::precompile;
use crate::problem::Problem;
use crate::scenario::STACK_BYTES;
use crate::services::lang::Translations;
use crate::services::package::Manifest;
use crate::services::source::ModSource;

/// For one mod.
const MAX_WARNINGS: usize = 100;

/// What a mod's names are checked against, besides the API.
struct Surroundings<'a> {
    content: &'a Content,
    /// `None` for a library, which has those of the mod that loads it, and where they are broken.
    translations: Option<Translations>,
    settings: Option<Settings>,
}

/// Warnings about a mod. Its `source` may hold its libraries' scripts, which are not reported on.
pub(crate) fn warnings(source: &Arc<ModSource>, content: &Content) -> Vec<Problem> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let running = thread.spawn_scoped(scope, || inspect(source, content));
        match running.map(|running| running.join()) {
            Ok(Ok(warnings)) => warnings,
            _ => {
                let place = format!("mods/{}", source.name());
                vec![Problem::warning(place, "it could not be checked for typos")]
            }
        }
    })
}

fn inspect(source: &ModSource, content: &Content) -> Vec<Problem> {
    if !precompile(source).is_empty() {
        return Vec::new();
    }
    let is_library = Manifest::as_far_as_readable(source).library;
    let translations = Translations::parse(source.tables("lang"));
    let surroundings = Surroundings {
        content,
        translations: translations.ok().filter(|_| !is_library),
        settings: Settings::of(source).filter(|_| !is_library),
    };
    let mut facts = Facts::default();
    let mut warnings = Vec::new();
    // The first round only learns what the mod assigns, and where it passes its functions.
    for is_reporting in [false, true] {
        for (number, (path, file)) in source.scripts().enumerate() {
            // A library's scripts have paths that start with `@`.
            if is_reporting && (path.starts_with('@') || warnings.len() >= MAX_WARNINGS) {
                continue;
            }
            // Parsed each time, since all of a large mod's trees would take much memory.
            let parsed = full_moon::parse_fallible(&file.text, LuaVersion::luau());
            // Luau has taken it, so this is syntax that is newer than the parser.
            let Ok(ast) = parsed.into_result() else {
                facts.has_unknown_globals = true;
                continue;
            };
            let mut walker = Walker::new(&surroundings, &mut facts, file, number, is_reporting);
            walker.block(ast.nodes());
            warnings.extend(walker.finish());
        }
    }
    warnings.truncate(MAX_WARNINGS);
    warnings
}
