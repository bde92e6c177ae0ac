//! Watching mods at work: what each handler did, and which lines ran.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use super::dispatch::Fired;
use super::event::Outcome;
use super::host::Host;
use super::observer::Observer;
use super::report::{Edit, Level, Report, Trace};
use super::routes::Handler;
use super::vm::{Coverage, Vm};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::state::State;

/// Which handler calls are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tracing {
    #[default]
    Off,
    /// Those that edit, cancel or fail.
    Changes,
    All,
}

#[derive(Default)]
pub(crate) struct Tracer {
    /// What the embedder asked for.
    pub(crate) reported: Cell<Tracing>,
    /// The `trace` command's filter: a mod or hook name, or empty for all.
    pub(crate) logged: RefCell<Option<String>>,
    pub(crate) observer: OnceCell<Rc<dyn Observer>>,
    pub(crate) coverage: RefCell<Option<Coverage>>,
}

impl Tracer {
    #[inline]
    pub(super) fn is_on(&self) -> bool {
        self.reported.get() != Tracing::Off || self.logged.borrow().is_some()
    }
}

impl Host {
    /// Runs one handler, and reports what it did.
    #[cold]
    pub(super) fn run_traced(
        &self,
        world: &mut World,
        vm: &Vm,
        handler: &Handler,
        event: &mut (impl Fired + ?Sized),
    ) -> Option<Box<Outcome>> {
        let before = event.fields(world);
        let outcome = event.give_to(self, world, vm, &handler.receiver);
        let mut edits = Vec::new();
        for ((name, from), (_, to)) in before.iter().zip(event.fields(world)) {
            differences(world, name, from, &to, &mut edits);
        }
        let failure = outcome
            .as_ref()
            .and_then(|outcome| outcome.failure.as_ref());
        self.publish(Trace {
            tick: world.tick,
            hook: event.name(),
            by: vm.name.to_string(),
            place: handler.receiver.callback.probe.place.clone(),
            subject: subject(world, &before),
            edits,
            cancelled: outcome
                .as_ref()
                .and_then(|outcome| outcome.cancelled.clone()),
            fault: failure.map(|failure| failure.message.clone()),
        });
        outcome
    }

    fn publish(&self, trace: Trace) {
        let is_wanted = |filter: &String| {
            let names = [&trace.by, trace.hook, ""];
            names.iter().any(|name| name.eq_ignore_ascii_case(filter))
        };
        if !trace.is_quiet() && self.tracer.logged.borrow().as_ref().is_some_and(is_wanted) {
            self.log(Level::Info, "trace", trace.to_string());
        }
        match self.tracer.reported.get() {
            Tracing::Off => {}
            Tracing::Changes if trace.is_quiet() => {}
            Tracing::Changes | Tracing::All => self.report(Report::Trace(trace)),
        }
    }
}

/// The name of a mod's own hook, in the form that a [`Trace`] needs. It is never freed, so only so
/// many are made.
pub(super) fn lasting_name(name: &str) -> &'static str {
    const MAX_NAMES: usize = 10_000;
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    match names.get(name) {
        Some(known) => known,
        None if names.len() >= MAX_NAMES => "a mod's hook",
        None => {
            let name = name.to_owned().leak();
            names.insert(name);
            name
        }
    }
}

/// The things that an event is about.
fn subject(state: &State, fields: &[(String, Data)]) -> String {
    let values = fields.iter().map(|(_, value)| value);
    let handles = values.filter(|value| matches!(value, Data::Handle(_)));
    let mut names: Vec<_> = handles.map(|handle| state.show(handle)).collect();
    names.dedup();
    names.join(", ")
}

/// Of a record, only the members that differ are listed.
fn differences(state: &State, name: &str, from: &Data, to: &Data, edits: &mut Vec<Edit>) {
    match from {
        _ if from == to => {}
        Data::Map(entries) => {
            for (key, from) in entries
                .iter()
                .filter_map(|(key, from)| Some((key.as_str()?, from)))
            {
                differences(state, &format!("{name}.{key}"), from, to.field(key), edits);
            }
        }
        _ => edits.push(Edit {
            field: name.to_owned(),
            from: state.show(from),
            to: state.show(to),
        }),
    }
}
