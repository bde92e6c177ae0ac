//! `timers`

mod task;

use std::sync::Arc;

use super::call::{Call, CallError, Raw};
use super::declare::{Api, Style};
use super::storage::{make_room, storable};
use crate::lua::timers::Job;
use crate::sim::clock::{seconds, ticks_for};
use crate::sim::data::Data;
use crate::sim::mod_data::{NamedTimer, TimerKey};
use crate::text::did_you_mean;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "timers",
        "Waits are game seconds, rounded up to a whole tick of 0.02 s.",
    )
    .add(
        "after(seconds: number, run: fun()): Timer",
        "Runs a function once. It ends with this version of the mod.",
        |call| start(call, false),
    )
    .add(
        "every(seconds: number, run: fun()): Timer",
        "Runs a function again and again. It ends with this version of the mod.",
        |call| start(call, true),
    )
    .add(
        "define(name: string, run: fun(data: any))",
        "Says what a named timer does. One that is due without a definition waits for it.",
        define,
    )
    .add(
        "schedule(name: string, seconds: number, data?: any)",
        "Starts a named timer with a copy of `data`. It survives reloads and restarts, and runs \
         the newest definition.",
        schedule,
    )
    .add(
        "cancel(name: string, data?: any): integer",
        "Stops the waiting timers of a name, or those whose data is equal too. Returns how many.",
        |call| {
            let keys = matching(call)?;
            for &key in &keys {
                let mut world = call.host.slot.borrow_mut();
                world.mod_data.remove_timer(&call.vm.name, key);
            }
            Ok(keys.len())
        },
    )
    .add(
        "remaining(name: string, data?: any): number?",
        "Seconds until the first such timer runs; nil if none waits.",
        |call| {
            Ok(matching(call)?
                .first()
                .map(|(due, _)| seconds(due.saturating_sub(call.state().tick))))
        },
    );
    api.class(Style::Record, "Timer", "A timer that holds a function.")
        .describe("cancel()", "Stops it.")
        .describe(
            "remove()",
            "The same, under the name that a Registration has.",
        );
    task::declare(api);
}

fn start(call: &Call<'_>, repeats: bool) -> Result<Raw, CallError> {
    // At least a tick, or a timer that starts another would never let the tick end.
    let ticks = ticks_for(call.amount(0)?).max(1);
    let callback = call.callback(1, "timer")?;
    check_count(call, call.vm.registry.borrow().timers.len())?;
    let due = call.state().tick + ticks;
    let id = call.vm.registry.borrow_mut().next_id();
    call.vm.registry.borrow_mut().timers.add(
        id,
        due,
        Job::Call(callback),
        repeats.then_some(ticks),
    );
    call.host.wake_at(due);
    call.undoer(&["cancel", "remove"], move |vm, _| {
        vm.registry.borrow_mut().timers.cancel(id)
    })
}

fn define(call: &Call<'_>) -> Result<(), CallError> {
    let name = call.name(0)?;
    call.registering()?;
    let callback = call.callback(1, "timer")?;
    let mut registry = call.vm.registry.borrow_mut();
    // Timers that waited for this definition are overdue, and no longer in `next_timer`.
    if registry.timers.note_definition(&name) {
        call.host.wake_at(0);
    }
    registry.named_timers.insert(name, callback);
    Ok(())
}

fn schedule(call: &Call<'_>) -> Result<(), CallError> {
    let name = call.name(0)?;
    let ticks = ticks_for(call.amount(1)?).max(1);
    let data = storable(call, 2)?;
    let registry = call.vm.registry.borrow();
    // At the top level, the definition may still follow further down the file.
    if !registry.named_timers.contains_key(&name) && !call.host.calls.at_top_level.get() {
        return Err(format!(
            "schedule: call timers.define({name:?}, …) first{}",
            did_you_mean(&name, registry.named_timers.keys())
        )
        .into());
    }
    check_count(call, call.state().mod_data.timers(&call.vm.name).len())?;
    make_room(call, name.len() + data.bytes(), 0)?;
    let due = call.state().tick + ticks;
    call.host.slot.borrow_mut().mod_data.add_timer(
        &call.vm.name,
        due,
        NamedTimer {
            name,
            data: Arc::new(data),
        },
    );
    call.host.wake_at(due);
    Ok(())
}

fn matching(call: &Call<'_>) -> Result<Vec<TimerKey>, CallError> {
    let name = call.name(0)?;
    let data = call.data(1)?;
    let state = call.state();
    let timers = state.mod_data.timers(&call.vm.name);
    // The search is the host's work, which would otherwise cost the mod no steps.
    call.vm.budget.charge(timers.len() as i64 / 8, 0);
    Ok(timers
        .iter()
        .filter(|(_, timer)| timer.name == name && (data == Data::Nil || *timer.data == data))
        .map(|(key, _)| *key)
        .collect())
}

fn check_count(call: &Call<'_>, waiting: usize) -> Result<(), CallError> {
    Ok(call.host.check_timer_count(call.member.name, waiting)?)
}
