//! Sets up a VM's globals: the standard library made safe and deterministic, and the mod API.

mod date;

use std::rc::Rc;
use std::sync::LazyLock;

use mlua::state::{GcIncParams, GcMode};
use mlua::{Function, LuaString, MultiValue, Table, Value};
use rand::RngExt;

use super::compile::{host_bytecode, load_host};
use super::fault::plain;
use super::report::{Level, Report};
use super::require::require;
use super::vm::Vm;
use super::{absent, api, globals};

/// The heap may grow to this percentage of what is live before a collection ends. Luau does not
/// collect when an allocation fails, so a higher goal would bring the memory limit nearer.
const GC_GOAL_PERCENT: i32 = 150;

static PRELUDE: LazyLock<Vec<u8>> = LazyLock::new(|| host_bytecode(include_str!("prelude.lua")));

pub(super) fn prepare(vm: &Rc<Vm>) -> mlua::Result<()> {
    let lua = &vm.lua;
    let builtins = lua.globals();
    lua.gc_set_mode(GcMode::Incremental(collector_settings()));
    let plain = lua.create_function(|_, error: Value| Ok(error.as_error().map(plain)))?;
    let find_plain =
        lua.create_function(|_, (text, wanted, start)| Ok(find_plain(&text, &wanted, start)))?;
    let helpers = (plain, find_plain, absent::explanations(vm)?);
    let make_index: Function = load_host(lua, &PRELUDE)?.call(helpers)?;
    replace_chance_and_time(vm)?;

    let libraries = builtins.clone();
    let require = vm.function(move |vm, _, name: Value| require(vm, &libraries, &name))?;
    builtins.raw_set("require", require)?;
    builtins.raw_set("config", vm.table(&vm.package.config, true)?)?;
    api::install(vm, &make_index)?;
    let coroutine: Table = builtins.raw_get("coroutine")?;
    _ = vm.close_thread.set(coroutine.raw_get("close")?);
    if vm.uses_tasks {
        vm.install_wait(&builtins.raw_get("task")?)?;
    }
    let log: Table = builtins.raw_get("log")?;
    builtins.raw_set("print", log.get::<Value>("info")?)?;
    warn_of_settings(vm);
    // Last, since it makes everything above read-only.
    globals::separate(vm, builtins)
}

fn warn_of_settings(vm: &Vm) {
    let Some(host) = vm.host.upgrade() else {
        return;
    };
    for warning in &vm.package.warnings {
        host.report(Report::Log {
            level: Level::Warn,
            source: vm.name.to_string(),
            text: warning.to_string(),
        });
    }
}

/// With `MODGROVE_CONSTANT_GC` set, collecting never rests, to find values that are freed too soon.
fn collector_settings() -> GcIncParams {
    static IS_CONSTANT: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("MODGROVE_CONSTANT_GC").is_some());
    match *IS_CONSTANT {
        true => GcIncParams::default().goal(100).step_multiplier(10_000),
        false => GcIncParams::default().goal(GC_GOAL_PERCENT),
    }
}

/// `math.random` draws from the mod's own seeded stream, and `os.time` reads a clock that scenarios
/// and replays set.
fn replace_chance_and_time(vm: &Rc<Vm>) -> mlua::Result<()> {
    let math: Table = vm.lua.globals().raw_get("math")?;
    let os: Table = vm.lua.globals().raw_get("os")?;
    let random = vm.function(|vm, host, (first, second): (Option<f64>, Option<f64>)| {
        let state = &mut **host.slot.borrow_mut();
        let stream = state.mod_data.random(&vm.name, state.random.seed());
        let (low, high) = match (first, second) {
            (Some(high), None) => (1, high as i64),
            (Some(low), Some(high)) => (low as i64, high as i64),
            _ => return Ok(stream.random::<f64>()),
        };
        // The span between two `i64`s does not always fit one.
        let span = u128::try_from(i128::from(high) - i128::from(low))
            .map_err(|_| "math.random: the interval is empty")?
            + 1;
        // Scaling takes exactly one draw from the stream, whatever the span.
        let offset = (u128::from(stream.random::<u64>()) * span) >> u64::BITS;
        Ok((i128::from(low) + offset as i128) as f64)
    })?;
    math.raw_set("random", random)?;
    math.raw_set(
        "randomseed",
        vm.function(|vm, host, seed: f64| {
            host.slot
                .borrow_mut()
                .mod_data
                .reseed(&vm.name, seed as u64);
            Ok(())
        })?,
    )?;

    let time: Function = os.raw_get("time")?;
    let date: Function = os.raw_get("date")?;
    let time = vm.function(move |_, host, moment: Value| match moment {
        Value::Nil => Ok(Value::Number(host.settings.real_time.get().floor())),
        moment => Ok(time.call(moment)?),
    })?;
    os.raw_set("time", time)?;
    type Arguments = (Option<String>, Option<f64>, Option<String>);
    let date = vm.function(move |_, host, (format, moment, zone): Arguments| {
        let format = format.as_deref().unwrap_or("%c");
        date::date(&date, format, moment.unwrap_or(host.now()), zone.as_deref())
    })?;
    os.raw_set("date", date)
}

fn find_plain(text: &LuaString, wanted: &LuaString, start: Option<i64>) -> MultiValue {
    let text = text.as_bytes();
    let wanted = wanted.as_bytes();
    // Lua counts from 1, and from the end if negative.
    let start = start
        .map_or(0, |start| {
            if start < 0 {
                text.len() as i64 + start
            } else {
                start - 1
            }
        })
        .max(0) as usize;
    let found = text
        .get(start..)
        .and_then(|rest| memchr::memmem::find(rest, &wanted))
        .map(|offset| start + offset);
    found
        .map_or(vec![Value::Nil], |first| {
            [first + 1, first + wanted.len()]
                .map(|place| Value::Number(place as f64))
                .into()
        })
        .into()
}
