//! Commands that look after the mods and the server.

use std::time::Duration;

use super::{Context, Entry, table};
use crate::lua::{ModStatus, Report};
use crate::text::did_you_mean;

const PROFILE_ROWS: usize = 20;

pub(super) const COMMANDS: &[Entry] = &[
    (
        "mods",
        "Shows each mod's state, memory, calls, time and faults",
        mods,
    ),
    ("reload mod?", "Reloads a mod, or all of them", reload),
    ("enable mod", "Starts a disabled mod", |context| {
        set_disabled(context, false)
    }),
    (
        "disable mod",
        "Stops a mod until it is enabled, across restarts",
        |context| set_disabled(context, true),
    ),
    (
        "profile reset?",
        "Ranks handlers by time; `profile reset` starts again",
        profile,
    ),
    (
        "trace filter?",
        "Logs which mod changes or cancels what: on, off, or a mod or hook name",
        trace,
    ),
    ("backup", "Copies the save to data/backups", |context| {
        ask(
            context,
            Report::Backup,
            "A backup has begun; the log will name its file.",
        )
    }),
    ("stop", "Saves and stops the server", |context| {
        ask(context, Report::Stop, "Stopping.")
    }),
];

fn ask(context: &mut Context<'_>, report: Report, answer: &str) -> Result<String, String> {
    context.host.report(report);
    Ok(answer.to_owned())
}

fn mods(context: &mut Context<'_>) -> Result<String, String> {
    let mut text = installed_mods(context);
    let mut absent = context.host.settings.bundled_mods.borrow().clone();
    absent.retain(|name| context.host.find_mod(name).is_none());
    if !absent.is_empty() {
        text += &format!("\nBundled, and not installed: {}.", absent.join(", "));
        text += "\nTo get one, run `modgrove add NAME` in the server's folder.";
    }
    Ok(text)
}

fn installed_mods(context: &Context<'_>) -> String {
    let all: Vec<_> = context.host.mods().iter().map(|one| one.status()).collect();
    if all.is_empty() {
        return "There are no mods. Save a .lua file in the mods folder, and it loads.".into();
    }
    let row = |status: &ModStatus| {
        vec![
            status.name.clone(),
            status.version.clone().unwrap_or_else(|| "-".into()),
            state(status),
            format!("{} KiB", status.memory / 1024),
            status.calls.to_string(),
            millis(status.time),
            status.faults.to_string(),
        ]
    };
    let header = [
        "mod", "version", "state", "memory", "calls", "time", "faults",
    ]
    .map(String::from)
    .into();
    let problems = all
        .iter()
        .filter_map(|status| Some(format!("\n{}: {}", status.name, status.problem.as_ref()?)));
    let rows = std::iter::once(header).chain(all.iter().map(row));
    table(rows.collect()) + &problems.collect::<String>()
}

fn reload(context: &mut Context<'_>) -> Result<String, String> {
    let names = match context.args.word("mod") {
        Some(_) => vec![named_mod(context)?],
        None => context
            .host
            .mods()
            .iter()
            .map(|one| one.name.to_string())
            .collect(),
    };
    for one in names.iter().filter_map(|name| context.host.find_mod(name)) {
        one.refresh();
    }
    // The game reads no files, so the server is asked to look for edits.
    context.host.report(Report::Rescan);
    Ok(settled(context, &names))
}

fn set_disabled(context: &mut Context<'_>, disabled: bool) -> Result<String, String> {
    let name = named_mod(context)?;
    context.host.set_disabled(context.world, &name, disabled);
    if let Some(one) = context
        .host
        .find_mod(&name)
        .filter(|one| one.vm().is_none_or(|vm| !vm.is_live()))
    {
        one.refresh();
    }
    Ok(settled(context, &[name]))
}

/// Lets the mods start and stop, and says how the named ones are.
fn settled(context: &mut Context<'_>, names: &[String]) -> String {
    context.host.settle(context.world);
    // A mod has run this command, and no mod starts or stops while one is running.
    if context.host.is_nested() {
        return "That will be done on the next tick.".into();
    }
    let line = |status: ModStatus| match &status.problem {
        Some(problem) => format!("{} is {}: {problem}", status.name, state(&status)),
        None => format!("{} is {}.", status.name, state(&status)),
    };
    let lines: Vec<_> = names
        .iter()
        .filter_map(|name| context.host.find_mod(name))
        .map(|one| line(one.status()))
        .collect();
    if lines.is_empty() {
        "There are no mods.".into()
    } else {
        lines.join("\n")
    }
}

fn profile(context: &mut Context<'_>) -> Result<String, String> {
    let probes = |vm: &std::rc::Rc<crate::lua::Vm>| {
        vm.registry
            .borrow()
            .probes
            .values()
            .map(|probe| (vm.name.clone(), probe.clone()))
            .collect::<Vec<_>>()
    };
    let mut all: Vec<_> = context
        .host
        .live()
        .iter()
        .flat_map(probes)
        .filter(|(_, probe)| probe.calls.get() > 0)
        .collect();
    match context.args.word("reset") {
        Some("reset") => {
            for (_, probe) in all.iter() {
                probe.calls.take();
                probe.time.take();
            }
            return Ok("The profile starts again.".into());
        }
        Some(other) => {
            return Err(format!(
                "Write `profile` or `profile reset`, not {other:?}."
            ));
        }
        None if all.is_empty() => return Ok("No handler has run yet.".into()),
        None => all.sort_by_key(|(_, probe)| std::cmp::Reverse(probe.time.get())),
    }
    let rows = all.iter().take(PROFILE_ROWS).map(|(name, probe)| {
        let each = format!(
            "{:.1} µs",
            probe.time.get().as_secs_f64() * 1e6 / probe.calls.get() as f64
        );
        vec![
            millis(probe.time.get()),
            probe.calls.get().to_string(),
            each,
            name.to_string(),
            probe.label.clone(),
            probe.place.clone(),
        ]
    });
    Ok(table(
        std::iter::once(
            ["time", "calls", "each", "mod", "handler", "place"]
                .map(String::from)
                .into(),
        )
        .chain(rows)
        .collect(),
    ))
}

fn trace(context: &mut Context<'_>) -> Result<String, String> {
    let was_on = context.host.tracer.logged.borrow().is_some();
    let is_hook = |name: &str| {
        crate::sim::hook::Hook::ALL
            .iter()
            .any(|hook| hook.info().name.eq_ignore_ascii_case(name))
    };
    let filter = match context.args.word("filter") {
        None => (!was_on).then(String::new),
        Some("off") => None,
        Some("on") => Some(String::new()),
        Some(name) if is_hook(name) || context.host.find_mod(name).is_some() => {
            Some(name.to_owned())
        }
        Some(name) => {
            let hint = did_you_mean(
                name,
                crate::sim::hook::Hook::ALL
                    .iter()
                    .map(|hook| hook.info().name),
            );
            return Err(format!("{name:?} is not on, off, a mod or a hook{hint}"));
        }
    };
    let answer = if filter.is_some() {
        "Edits, cancels and faults now go to the log; `trace off` ends it."
    } else {
        "Tracing is off."
    };
    context.host.tracer.logged.replace(filter);
    Ok(answer.into())
}

pub(super) fn named_mod(context: &Context<'_>) -> Result<String, String> {
    let name = context.args.word("mod").unwrap_or_default();
    if let Some(one) = context.host.find_mod(name) {
        return Ok(one.name.to_string());
    }
    // Its files may be there, and not have been noticed yet.
    context.host.report(Report::Rescan);
    let bundled = context.host.settings.bundled_mods.borrow();
    let hint = if bundled.iter().any(|one| one.eq_ignore_ascii_case(name)) {
        format!("; get it with `modgrove add {name}`")
    } else {
        did_you_mean(name, context.host.mods().iter().map(|one| &*one.name))
    };
    Err(format!("There is no mod {name:?}{hint}"))
}

fn state(status: &ModStatus) -> String {
    format!("{:?}", status.state).to_lowercase()
}

fn millis(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}
