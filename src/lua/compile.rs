//! Source to bytecode. Only what this compiles is ever loaded, so a mod cannot bring bytecode of
//! its own.

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua};

use super::api::{API, Class, Style};
use super::fault::plain;
use super::syntax;
use crate::problem::Problem;
use crate::services::source::{ModSource, SourceFile};

/// The name of the host's own Lua code in messages, which are rewritten to point at the mod's.
pub(super) const HOST_CHUNK: &str = "[modgrove]";

/// Compiles a mod's scripts ahead of time, on any thread, so that loading it pauses the tick less.
/// Returns the first syntax error of each.
pub(crate) fn precompile(source: &ModSource) -> Vec<Problem> {
    source
        .scripts()
        .filter_map(|(_, file)| bytecode(file, false).err())
        .collect()
}

pub(super) fn load(lua: &Lua, file: &SourceFile, coverage: bool) -> Result<Function, Problem> {
    let chunk = lua
        .load(bytecode(file, coverage)?)
        .set_mode(ChunkMode::Binary)
        .set_name(format!("@{}", file.label));
    chunk
        .into_function()
        .map_err(|error| Problem::error(&file.label, plain(&error)))
}

/// Compiles the host's own Lua code.
pub(super) fn host_bytecode(source: &str) -> Vec<u8> {
    compiler()
        .set_optimization_level(2)
        .compile(source)
        .expect("the host's Lua compiles")
}

pub(super) fn load_host(lua: &Lua, bytecode: &[u8]) -> mlua::Result<Function> {
    lua.load(bytecode)
        .set_mode(ChunkMode::Binary)
        .set_name(format!("={HOST_CHUNK}"))
        .into_function()
}

fn bytecode(file: &SourceFile, coverage: bool) -> Result<&[u8], Problem> {
    let compile = || {
        // Luau would take a first line for the shell as a syntax error.
        let text = file.text.strip_prefix("#!").map(|rest| format!("--{rest}"));
        let compiled = compiler()
            .set_coverage_level(coverage.into())
            .compile(text.as_ref().unwrap_or(&file.text));
        compiled.map_err(|error| syntax::problem(file, &plain(&error)))
    };
    // It is kept with the file, which is how `precompile` saves the tick this work.
    file.bytecode[usize::from(coverage)]
        .get_or_init(compile)
        .as_deref()
        .map_err(Problem::clone)
}

/// Luau reads a global's field once, when a script loads, unless told that it may change.
fn compiler() -> Compiler {
    let has_properties =
        |class: &&Class| class.members.iter().any(|member| member.params.is_none());
    let changing = API
        .classes
        .iter()
        .filter(|class| class.style == Style::Global)
        .filter(has_properties);
    changing.fold(Compiler::new(), |compiler, class| {
        compiler.add_mutable_global(class.name)
    })
}
