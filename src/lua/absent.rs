//! Says that `package` and `debug.getinfo` are absent, where a mod trips over them.
//!
//! They are nil, unlike `io` and the rest, because portable libraries test for them and then do
//! without. So the explanation takes the place of Luau's own error.

use std::rc::Rc;

use mlua::{Table, Value};

use super::fault::split_place;
use super::vm::Vm;
use crate::services::package::Package;

struct Absent {
    /// How a line of code uses it.
    uses: &'static [&'static str],
    /// How Luau's error for that starts.
    error: &'static str,
    explanation: &'static str,
}

const ABSENT: [Absent; 2] = [
    Absent {
        uses: &["package.", "package["],
        error: "attempt to index nil",
        explanation: "package is not available to mods; require(\"./file\") and \
            require(\"lib.file\") find the mod's own files without it",
    },
    Absent {
        uses: &["getinfo(", "getinfo ("],
        error: "attempt to call a nil value",
        explanation: "debug.getinfo is not available to mods; use debug.traceback(), or `...` \
            for a required file's name",
    },
];

/// A better `file:line: cause`, if `message` comes from one of them.
pub(super) fn explain(package: &Package, message: &str) -> Option<String> {
    let (file, line, cause) = split_place(message)?;
    let absent = ABSENT.iter().find(|one| cause.starts_with(one.error))?;
    let mut scripts = package.source.scripts();
    let (_, script) = scripts.find(|(_, script)| script.label == file)?;
    let code = script.text.lines().nth((line as usize).checked_sub(1)?)?;
    let is_used = absent.uses.iter().any(|text| starts_word(code, text));
    let is_own = code.contains("package") && script.text.lines().any(declares_own_package);
    (is_used && !is_own).then(|| format!("{file}:{line}: {}", absent.explanation))
}

/// A table that maps a caught error to its explanation, or else to itself. It is indexed, not
/// called, so that `pcall` takes no step for it. Most mods need none.
pub(super) fn explanations(vm: &Rc<Vm>) -> mlua::Result<Option<Table>> {
    let mentions = |code: &str| {
        let mut uses = ABSENT.iter().flat_map(|absent| absent.uses);
        uses.any(|text| code.contains(text))
    };
    let mut scripts = vm.package.source.scripts();
    if !scripts.any(|(_, script)| mentions(&script.text)) {
        return Ok(None);
    }
    let index = vm.function(|vm, _, (_, problem): (Value, Value)| {
        let Some(message) = problem.as_string() else {
            return Ok(problem);
        };
        let message = vm.with_whole_path(message.to_string_lossy());
        match explain(&vm.package, &message) {
            Some(better) => Ok(Value::String(vm.lua.create_string(better)?)),
            None => Ok(problem),
        }
    })?;
    let table = vm.lua.create_table()?;
    table.set_metatable(Some(vm.lua.create_table_from([("__index", index)])?))?;
    Ok(Some(table))
}

/// `local package = package` is only a shortcut to the global.
fn declares_own_package(line: &str) -> bool {
    let value = line.trim().strip_prefix("local package =");
    value.is_some_and(|value| !matches!(value.trim(), "package" | "_G.package"))
}

fn starts_word(code: &str, text: &str) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    code.match_indices(text)
        .any(|(start, _)| !code[..start].ends_with(is_name))
}
