//! Lets one file of a mod replace a built-in global, such as `json`, for all of them.
//!
//! Luau looks a built-in up once, when a file loads, which is much of its speed. So that stays on
//! until a mod really replaces one.

use std::rc::Rc;

use mlua::chunk::Compiler;
use mlua::{Table, Value};

use super::api::{API, Style};
use super::vm::Vm;

/// Every mod has had these. Any other global of ours gives way to a mod's own of that name.
const ORIGINAL_GLOBALS: [&str; 11] = [
    "assets", "commands", "hooks", "http", "json", "lang", "log", "mods", "storage", "timers",
    "world",
];

/// Makes the libraries read-only, and gives the mod a table of globals in front of `builtins`.
pub(super) fn separate(vm: &Rc<Vm>, builtins: Table) -> mlua::Result<()> {
    withhold_taken_names(vm, &builtins)?;
    vm.lua.sandbox(true)?;
    let globals = vm.lua.globals();
    // Luau's own `_G` is the table of built-ins, which is read-only from here on.
    globals.raw_set("_G", &globals)?;
    if compiler_sees_every_assignment(vm) {
        return Ok(());
    }
    let meta = vm.lua.create_table_from([("__index", &builtins)])?;
    let assign = vm.function(move |vm, _, (table, name, value): (Table, Value, Value)| {
        let builtin: Value = builtins.raw_get(&name)?;
        let is_replacement = !builtin.is_nil() && !value.is_nil() && value != builtin;
        table.raw_set(name, value)?;
        if is_replacement {
            look_up_every_time(vm, &builtins)?;
        }
        Ok(())
    })?;
    meta.raw_set("__newindex", assign)?;
    meta.set_readonly(true);
    globals.set_metatable(Some(meta))
}

/// Catches the replacements that got past `__newindex`, by `rawset` or under the mod's metatable.
pub(super) fn honour_replacements(vm: &Vm, builtins: &Table) -> mlua::Result<()> {
    let globals = vm.lua.globals();
    let mut is_replaced = false;
    builtins.for_each(|name: Value, builtin: Value| {
        let own: Value = globals.raw_get(name)?;
        // Every mod has a `_G` of its own.
        let is_self = own.as_table() == Some(&globals);
        is_replaced |= !own.is_nil() && !is_self && own != builtin;
        Ok(())
    })?;
    if is_replaced {
        look_up_every_time(vm, builtins)?;
    }
    Ok(())
}

/// Otherwise `permissions = permissions or {}` would get our table, which cannot be written.
fn withhold_taken_names(vm: &Vm, builtins: &Table) -> mlua::Result<()> {
    for class in &API.classes {
        if class.style != Style::Global || ORIGINAL_GLOBALS.contains(&class.name) {
            continue;
        }
        let mut scripts = vm.package.source.scripts();
        if scripts.any(|(_, script)| assigns_global(&script.text, class.name)) {
            builtins.raw_set(class.name, Value::Nil)?;
        }
    }
    Ok(())
}

fn assigns_global(code: &str, name: &str) -> bool {
    if !code.contains(name) {
        return false;
    }
    let mut code = code.to_owned();
    for long_form in [
        format!("_G.{name}"),
        format!("_G[\"{name}\"]"),
        format!("_G['{name}']"),
    ] {
        code = code.replace(&long_form, name);
    }
    let may_be_assigned = code.match_indices(name).any(|(start, _)| {
        let after = code[start + name.len()..].trim_start();
        after.starts_with('=') && !after.starts_with("==")
    });
    if !may_be_assigned {
        return false;
    }
    // That may be a local, a field or part of a string, which only the compiler can tell. It reads
    // `name.field` ahead of time unless the global is assigned or is declared mutable. So if the
    // declaration changes nothing, the code assigns it.
    let probe = format!("{name}.field();{code}");
    let plain = Compiler::new().compile(&probe);
    let mutable = Compiler::new().add_mutable_global(name).compile(&probe);
    matches!((plain, mutable), (Ok(plain), Ok(mutable)) if plain == mutable)
}

/// Within one file, the compiler notices `json = …` by itself.
fn compiler_sees_every_assignment(vm: &Vm) -> bool {
    let mut scripts = vm.package.source.scripts();
    match (scripts.next(), scripts.next()) {
        (Some((_, only)), None) => !only.text.contains("_G"),
        _ => false,
    }
}

fn look_up_every_time(vm: &Vm, builtins: &Table) -> mlua::Result<()> {
    let globals = vm.lua.globals();
    globals.set_safeenv(false);
    if globals.is_readonly() {
        return Ok(());
    }
    // The mod may give `_G` a metatable of its own, which would hide the built-ins from now on.
    builtins.for_each(|name: Value, builtin: Value| {
        if globals.raw_get::<Value>(&name)?.is_nil() {
            globals.raw_set(name, builtin)?;
        }
        Ok(())
    })
}
