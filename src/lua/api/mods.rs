//! `mods`: calls and events between mods. Values are copied from one VM to the other, and handles
//! pass through.

use mlua::MultiValue;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::lua::ModState;
use crate::lua::fault::FaultKind;
use crate::sim::data::Data;
use crate::text::did_you_mean;

const MAX_VALUES: usize = 32;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "mods",
        "Reaches other mods. Values are copied, and handles pass through.",
    )
    .add("name: string", "This mod's name.", |call| {
        Ok(call.vm.name.to_string())
    })
    .add(
        "has(mod: string): boolean",
        "Whether a mod is running.",
        |call| {
            call.name(0).map(|name| {
                call.host
                    .live()
                    .iter()
                    .any(|vm| *vm.name == name.to_lowercase())
            })
        },
    )
    .add(
        "export(name: string, run: function)",
        "Lets other mods call a function.",
        |call| {
            let name = call.name(0)?;
            call.registering()?;
            let callback = call.callback(1, "export")?;
            call.vm.registry.borrow_mut().exports.insert(name, callback);
            Ok(())
        },
    )
    .variadic(
        "call(mod: string, name: string, ...: any): any ...",
        "Calls the newest version of an export. An error in it is raised here.",
        call_export,
    )
    .add(
        "on(event: string, run: fun(data: any, sender: string)): Registration",
        "Listens for an event of any mod's.",
        |call| {
            let event = call.name(0)?;
            call.registering()?;
            let callback = call.callback(1, "event")?;
            let id = call.vm.registry.borrow_mut().next_id();
            call.vm
                .registry
                .borrow_mut()
                .listeners
                .insert(id, (event, callback));
            call.undoer(&["remove"], move |vm, _| {
                vm.registry.borrow_mut().listeners.remove(&id);
            })
        },
    )
    .add(
        "emit(event: string, data?: any)",
        "Runs the event's listeners now, in mod order. A listener's error is its own.",
        |call| {
            let event = call.name(0)?;
            let arguments = [call.data(1)?, Data::text(call.vm.name.to_string())];
            call.act(|world| {
                for vm in call.host.live().iter() {
                    // A listener may add or remove listeners, so each is looked up as its turn
                    // comes.
                    let ids: Vec<_> = vm
                        .registry
                        .borrow()
                        .listeners
                        .iter()
                        .filter(|(_, (name, _))| *name == event)
                        .map(|(id, _)| *id)
                        .collect();
                    let still_there = |id| {
                        vm.registry
                            .borrow()
                            .listeners
                            .get(&id)
                            .filter(|_| vm.is_live())
                            .map(|(_, callback)| callback.clone())
                    };
                    for callback in ids.into_iter().filter_map(still_there) {
                        vm.notify(call.host, world, &callback, &arguments);
                    }
                }
            })
        },
    );
}

/// Ends the sentence that says a mod is not running.
fn why_absent(call: &Call<'_>, target: &str) -> String {
    const LIST_IT: &str = "; list it under `depends` in mod.toml";
    let found = call.host.find_mod(target);
    let Some(found) = found.filter(|one| one.source().is_some()) else {
        let live = call.host.live();
        let others = live.iter().filter(|vm| vm.name != call.vm.name);
        let hint = did_you_mean(target, others.map(|vm| &*vm.name));
        return if hint.is_empty() {
            LIST_IT.into()
        } else {
            hint
        };
    };
    let has_problem = found.problem.borrow().is_some();
    let reason = match found.state.get() {
        _ if found.is_suspended() => ": it is suspended, and `mods` says why",
        ModState::Disabled => ": it is disabled",
        ModState::Failed if has_problem => ": it failed to load, and `mods` says why",
        ModState::Waiting if has_problem => ": it is waiting for a mod that it needs",
        // Its turn to load has not come yet.
        _ => LIST_IT,
    };
    reason.into()
}

fn call_export(call: &Call<'_>) -> Result<MultiValue, CallError> {
    let target = call.name(0)?.to_lowercase();
    let name = call.name(1)?;
    let live = call.host.live();
    let vm = live.iter().find(|vm| *vm.name == target).ok_or_else(|| {
        format!(
            "call: the mod {target:?} is not running{}",
            why_absent(call, &target)
        )
    })?;
    // Cloned, so that the borrow ends before the export runs and perhaps registers more.
    let exports = vm.registry.borrow().exports.get(&name).cloned();
    let callback = exports.ok_or_else(|| {
        format!(
            "call: {target} exports no {name:?}{}",
            did_you_mean(&name, vm.registry.borrow().exports.keys())
        )
    })?;
    if call.args.len() > MAX_VALUES + 2 {
        return Err(format!(
            "call: at most {MAX_VALUES} values can be passed; put them in a table"
        )
        .into());
    }
    let arguments = (2..call.args.len())
        .map(|index| call.data(index))
        .collect::<Result<Vec<_>, _>>()?;
    let results = call.nest(|world| {
        vm.call(call.host, world, &callback, &arguments)
            .map_err(|failure| {
                let message = format!("{target}.{name} failed: {}", failure.message);
                // An ordinary error is the caller's to handle. Running out is the callee's fault.
                if failure.kind != FaultKind::Error {
                    call.host.fault(world, vm, "export", failure);
                }
                message
            })
    })??;
    if results.len() > MAX_VALUES {
        return Err(format!("call: {target}.{name} returned more than {MAX_VALUES} values").into());
    }
    let copy = |value| {
        vm.data(value, &call.limits())
            .map_err(|cause| format!("call: the result of {target}.{name} {cause}"))
    };
    let copy_all = || results.iter().map(copy).collect::<Result<Vec<_>, _>>();
    call.values(&vm.at_the_cost_of(call.vm, call.host, copy_all)?)
}
