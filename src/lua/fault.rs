//! When a mod fails: saying where and why, and deciding what it costs the mod.

use mlua::Lua;
use serde::Serialize;

use super::compile::HOST_CHUNK;
use super::host::Host;
use super::report::Level;
use super::vm::Vm;
use crate::services::limits::exceeded;
use crate::sim::World;
use crate::sim::state::State;

const MAX_MESSAGE_CHARS: usize = 2_000;
/// Faults are kept until somebody takes them, up to this many.
const MAX_KEPT: usize = 1_000;
/// A longer name is data, not a slip of the keyboard.
const MAX_SLIP_BYTES: usize = 100;
const SEARCHED_FRAMES: usize = 12;

/// A failure of a mod's code.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The mod.
    pub name: String,
    /// What was running: a hook's name, `timer`, `command pay` and the like.
    pub hook: String,
    /// What went wrong.
    pub kind: FaultKind,
    /// The file, line and cause.
    pub message: String,
}

/// What kind of failure a [`Fault`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// An ordinary error. A player could provoke these, so they never suspend a mod.
    Error,
    /// Out of steps or time.
    Budget,
    /// Out of memory.
    Memory,
}

impl FaultKind {
    /// The word that scenarios see.
    pub fn name(self) -> &'static str {
        match self {
            FaultKind::Error => "error",
            FaultKind::Budget => "budget",
            FaultKind::Memory => "memory",
        }
    }
}

/// How a call into Lua ended badly.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) kind: FaultKind,
    pub(crate) message: String,
}

impl Failure {
    /// `place` stands in when the error has no file and line of its own.
    pub(super) fn of(error: &mlua::Error, vm: &Vm, place: &str) -> Failure {
        let mut cause = error;
        let mut traceback = "";
        // mlua wraps an error again for each Rust function that it passes through.
        while let mlua::Error::CallbackError {
            traceback: frames,
            cause: inner,
        } = cause
        {
            cause = inner;
            traceback = frames;
        }
        if matches!(cause, mlua::Error::MemoryError(_)) {
            let cause = exceeded(
                "out of memory; keep less, or use `storage`",
                "memory_mib",
                vm.memory_mib(),
            );
            return Failure {
                kind: FaultKind::Memory,
                message: format!("{place}: {cause}"),
            };
        }
        let text = plain(cause);
        let (text, frames) = text
            .rsplit_once("\nstack traceback:")
            .unwrap_or((&text, traceback));
        // A place in the host's own Lua would mean nothing to a mod's author.
        let text = text
            .strip_prefix(HOST_CHUNK)
            .and_then(|rest| rest.split_once(": "))
            .map_or(text, |(_, rest)| rest);
        let text: String = text.chars().take(MAX_MESSAGE_CHARS).collect();
        let message = match split_place(&text) {
            Some(_) => text,
            None => {
                let mut frames = frames
                    .lines()
                    .map(str::trim)
                    .filter(|frame| !frame.starts_with(HOST_CHUNK));
                let frame = frames
                    .find_map(split_place)
                    .map(|(file, line, _)| format!("{file}:{line}"));
                format!("{}: {text}", frame.as_deref().unwrap_or(place))
            }
        };
        let message = vm.with_whole_path(message);
        let mut message = super::absent::explain(&vm.package, &message).unwrap_or(message);
        message.extend(super::hints::for_error(&vm.package, &message));
        Failure {
            kind: FaultKind::Error,
            message,
        }
    }
}

/// An error's own words, without mlua's wrapping.
pub(super) fn plain(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => plain(cause),
        mlua::Error::RuntimeError(text)
        | mlua::Error::MemoryError(text)
        | mlua::Error::SyntaxError { message: text, .. } => text.clone(),
        other => other.to_string(),
    }
}

/// The file, line and rest of `mods/a.lua:12: rest`.
pub(crate) fn split_place(message: &str) -> Option<(&str, u32, &str)> {
    message
        .lines()
        .next()?
        .match_indices(':')
        .find_map(|(colon, _)| {
            let file = &message[..colon];
            let (line, rest) = message[colon + 1..].split_once(':')?;
            let is_script = [".lua", ".luau"]
                .iter()
                .any(|extension| file.to_lowercase().ends_with(extension));
            is_script.then_some((file, line.parse().ok()?, rest.trim_start()))
        })
}

/// `message`, after the file and line of the innermost code of the mod's own.
pub(super) fn located(lua: &Lua, message: &str) -> String {
    let place = (0..SEARCHED_FRAMES).find_map(|level| {
        lua.inspect_stack(level, |frame| {
            Some(format!(
                "{}:{}",
                frame.source().source?.strip_prefix('@')?,
                frame.current_line()?
            ))
        })?
    });
    place.map_or_else(|| message.to_owned(), |place| format!("{place}: {message}"))
}

impl Host {
    /// Warns, once for each version of a mod, that a name in the running line is probably misspelt.
    pub(super) fn warn_of_slip(
        &self,
        state: &State,
        vm: &Vm,
        name: &str,
        cause: impl FnOnce() -> String,
    ) {
        if name.len() <= MAX_SLIP_BYTES && vm.gate.borrow_mut().is_new_slip(name) {
            self.log_from(
                state,
                vm,
                Level::Warn,
                &located(&vm.lua, &format!("{name} {}", cause())),
            );
        }
    }

    /// Records and logs a failure. Running out of steps, time or memory has a price, but only once
    /// in an action.
    pub(crate) fn fault(&self, world: &mut World, vm: &Vm, hook: &str, failure: Failure) {
        let has_run_out = failure.kind != FaultKind::Error;
        if has_run_out && vm.budget.reported.replace(true) {
            return;
        }
        self.record_fault(world, vm, hook, failure);
        if has_run_out {
            self.penalize(world, vm);
        }
    }

    /// Records and logs a failure, at no cost to the mod.
    pub(super) fn record_fault(&self, world: &World, vm: &Vm, hook: &str, failure: Failure) {
        vm.faults.set(vm.faults.get() + 1);
        let line = format!("{hook}: {}", failure.message);
        if !vm.gate.borrow_mut().is_repeat(world.time() as u64, &line) {
            self.log_from(world, vm, Level::Error, &line);
        }
        if self.outbox.faults.borrow().len() < MAX_KEPT {
            self.outbox.faults.borrow_mut().push(Fault {
                name: vm.name.to_string(),
                hook: hook.to_owned(),
                kind: failure.kind,
                message: failure.message,
            });
        }
    }

    /// Records an ordinary fault that no Lua error stands behind.
    pub(crate) fn error(&self, world: &mut World, vm: &Vm, hook: &str, message: String) {
        self.fault(
            world,
            vm,
            hook,
            Failure {
                kind: FaultKind::Error,
                message,
            },
        );
    }
}
