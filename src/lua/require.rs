//! `require`: which of a mod's files a name stands for.

use mlua::{Table, Value};

use super::api::CallError;
use super::globals;
use super::vm::Vm;
use crate::services::source::ModSource;
use crate::text::did_you_mean;

/// Lua 5.1 lets a file write `require("string")`, and portable libraries do.
const LIBRARIES: [&str; 9] = [
    "bit32",
    "buffer",
    "coroutine",
    "math",
    "os",
    "string",
    "table",
    "utf8",
    "vector",
];
/// How far up the stack the requiring file may be, behind `pcall` and the like.
const SEARCHED_FRAMES: usize = 8;

/// Runs the file that `name` stands for, once. `builtins` are the globals that the host gives.
pub(super) fn require(vm: &Vm, builtins: &Table, name: &Value) -> Result<Value, CallError> {
    let written = name
        .as_string()
        .ok_or("require: the path must be a string, such as \"./util\"")?
        .to_string_lossy();
    let (path, module) = match find(&vm.package.source, calling_file(vm), &written) {
        Ok(found) => found,
        Err(_) if LIBRARIES.contains(&written.as_str()) => return Ok(builtins.raw_get(written)?),
        Err(cause) => return Err(format!("require: {cause}").into()),
    };
    let result = vm.run_script(path, Some(&module))?;
    globals::honour_replacements(vm, builtins)?;
    Ok(result)
}

/// The path, inside the mod, of the innermost file on the stack.
fn calling_file(vm: &Vm) -> Option<&str> {
    let label = (1..SEARCHED_FRAMES).find_map(|level| {
        vm.lua.inspect_stack(level, |frame| {
            Some(frame.source().source?.strip_prefix('@')?.to_owned())
        })?
    })?;
    let mut scripts = vm.package.source.scripts();
    let (path, _) = scripts.find(|(_, file)| file.label == label)?;
    Some(path)
}

/// The file's path, and the name that it gets as `...`.
fn find<'a>(
    source: &'a ModSource,
    caller: Option<&str>,
    written: &str,
) -> Result<(&'a str, String), String> {
    let wanted = written.replace('\\', "/");
    let wanted = without_extension(&wanted);
    let mut candidates = Vec::new();
    for folder in starting_folders(caller.unwrap_or_default(), wanted) {
        candidates.extend(join(folder, wanted));
    }
    let Some(likeliest) = candidates.first() else {
        return Err(format!(
            "{written:?} is outside the mod's folder; use mods.call to reach another mod"
        ));
    };
    for candidate in &candidates {
        // As written first, since a dot may be part of a name; then as Lua's `lib.file`.
        for path in [candidate.clone(), candidate.replace('.', "/")] {
            if let Some((file, _)) = source.script(&path.to_lowercase()) {
                return Ok((file, module_name(&path)));
            }
        }
    }
    let missing = likeliest.to_lowercase();
    let first = missing.split(['/', '.']).next().unwrap_or_default();
    if let Some(library) = first.strip_prefix('@')
        && source.script(first).is_none()
    {
        return Err(format!(
            "no library {library:?} is loaded; list it under `depends` in mod.toml, \
             and see that its own has `library = true`"
        ));
    }
    let known = source.scripts().map(|(path, _)| without_extension(path));
    let hint = did_you_mean(&missing, known);
    Err(format!("the mod has no file {missing}.lua{hint}"))
}

/// The folders that `wanted` may start from, the likeliest first.
fn starting_folders<'a>(caller: &'a str, wanted: &str) -> Vec<&'a str> {
    let folder = parent(caller);
    let module = without_extension(caller);
    let is_init = module.rsplit('/').next() == Some("init");
    let from_self = wanted.split('/').next() == Some("@self");
    let is_relative = wanted.starts_with('.');
    if from_self && is_init {
        vec![folder]
    } else if from_self {
        vec![module, folder]
    } else if is_relative && is_init {
        // Libraries written for Luau take an `init` file to stand where its folder does.
        vec![folder, parent(folder)]
    } else if is_relative {
        vec![folder]
    } else if caller.starts_with('@') && !wanted.starts_with('@') {
        // A library's paths start from its own folder.
        caller.split('/').take(1).collect()
    } else {
        vec![""]
    }
}

/// `None` if the path leaves the mod.
fn join(folder: &str, wanted: &str) -> Option<String> {
    let mut parts: Vec<_> = folder.split_terminator('/').collect();
    for part in wanted.split('/') {
        match part {
            "." | "@self" => {}
            ".." => {
                parts.pop()?;
            }
            "" => return None,
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Libraries add to this name to reach their other files, so it starts at the mod's folder.
fn module_name(path: &str) -> String {
    // With a dot in a folder's name, the dotted form would lead elsewhere.
    if path.contains('.') {
        path.to_owned()
    } else {
        path.replace('/', ".")
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn without_extension(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if matches!(&*extension.to_lowercase(), "lua" | "luau") => stem,
        _ => path,
    }
}
