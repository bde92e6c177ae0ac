//! `task`

use mlua::thread::ThreadStatus;
use mlua::{Function, MultiValue, Thread, Value};

use crate::lua::api::call::{Call, CallError, Raw};
use crate::lua::api::declare::{Api, Style};
use crate::lua::tasks::{CANNOT_WAIT, Gets};
use crate::sim::clock::ticks_for;

/// The host holds these while a thread waits, outside the mod's memory.
const MAX_ARGUMENTS: usize = 32;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "task",
        "Threads that wait, in game seconds. They end with this version of the mod.",
    )
    .add(
        "spawn(run: function|thread, ...: any): thread",
        "Runs a function in a new thread, at once, until it waits. An error in it is a fault, and \
         does not reach the caller.",
        |call| {
            let thread = thread(call, 0)?;
            let arguments = arguments(call, 1)?;
            call.vm.run_at_once(call.host, &thread, arguments);
            Ok(Raw(Value::Thread(thread)))
        },
    )
    .add(
        "wait(seconds?: number): number",
        "Pauses a thread, command, timer or callback for at least a tick, and returns the seconds \
         that have passed. A hook's handler or an export must use `spawn`.",
        // A mod that names `task` gets the real one, from `Vm::install_wait`.
        |_| Err::<f64, _>(CANNOT_WAIT.into()),
    )
    .add(
        "delay(seconds: number, run: function|thread, ...: any): thread",
        "Runs a function in a new thread, after a wait.",
        |call| later(call, ticks_for(call.arg::<f64>(0)?.max(0.0)).max(1), 1),
    )
    .add(
        "defer(run: function|thread, ...: any): thread",
        "Runs a function in a new thread, with the next timers: after the action under way.",
        |call| later(call, 0, 0),
    )
    .add(
        "cancel(thread: thread)",
        "Ends a thread that waits.",
        cancel,
    );
}

/// `index` is the place of the function among the arguments.
fn later(call: &Call<'_>, ticks: u64, index: usize) -> Result<Raw, CallError> {
    let thread = thread(call, index)?;
    let gets = Gets::Arguments(arguments(call, index + 1)?);
    call.vm
        .put_to_sleep(call.host, call.member.name, thread.clone(), ticks, gets)?;
    Ok(Raw(Value::Thread(thread)))
}

fn cancel(call: &Call<'_>) -> Result<(), CallError> {
    let Value::Thread(thread) = call.raw(0) else {
        return Err(call.mistyped(0, "a thread"));
    };
    call.vm.registry.borrow_mut().timers.cancel_sleeper(thread);
    match thread.status() {
        ThreadStatus::Resumable => {
            let close: Option<&Function> = call.vm.close_thread.get();
            Ok(close.map_or(Ok(()), |close| close.call(thread))?)
        }
        ThreadStatus::Finished | ThreadStatus::Error => Ok(()),
        _ => Err(call.bad(0, "is running; to end it, return from its function")),
    }
}

fn thread(call: &Call<'_>, index: usize) -> Result<Thread, CallError> {
    match call.raw(index) {
        Value::Thread(thread) if thread.status() == ThreadStatus::Resumable => Ok(thread.clone()),
        Value::Thread(_) => Err(call.bad(index, "is a thread that has ended, or is running")),
        _ => Ok(call.vm.lua.create_thread(call.function(index)?)?),
    }
}

fn arguments(call: &Call<'_>, first: usize) -> Result<MultiValue, CallError> {
    let arguments = call.args.get(first..).unwrap_or_default();
    if arguments.len() > MAX_ARGUMENTS {
        let name = call.member.name;
        let cause = format!("at most {MAX_ARGUMENTS} values can be passed; put them in a table");
        return Err(format!("{name}: {cause}").into());
    }
    Ok(arguments.iter().cloned().collect())
}
