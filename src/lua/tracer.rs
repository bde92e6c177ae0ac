//! Watching mods at work: what each handler did, and which lines ran.

use std::cell::{Cell, RefCell};

use super::dispatch::Handler;
use super::event::Outcome;
use super::host::Host;
use super::report::{Edit, Level, Report, Trace};
use super::vm::{Coverage, Vm};
use crate::sim::data::Data;
use crate::sim::hook::Event;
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
    pub(crate) coverage: RefCell<Option<Coverage>>,
}

impl Tracer {
    #[inline]
    pub(super) fn is_on(&self) -> bool {
        self.reported.get() != Tracing::Off || self.logged.borrow().is_some()
    }
}

impl Host {
    #[cold]
    pub(super) fn trace(
        &self,
        state: &State,
        vm: &Vm,
        handler: &Handler,
        event: &dyn Event,
        before: &[Data],
        outcome: &Outcome,
    ) {
        let (cancelled, fault) = (
            outcome.cancelled.clone(),
            outcome
                .failure
                .as_ref()
                .map(|failure| failure.message.clone()),
        );
        let (info, mut edits) = (event.hook().info(), Vec::new());
        for ((field, from), to) in info.fields.iter().zip(before).zip(fields(event, state)) {
            differences(state, &field.name, from, &to, &mut edits);
        }
        let mut handles: Vec<_> = before
            .iter()
            .filter(|data| matches!(data, Data::Handle(_)))
            .collect();
        handles.dedup();
        let subject = handles
            .into_iter()
            .map(|data| state.show(data))
            .collect::<Vec<_>>()
            .join(", ");
        let (by, place) = (
            vm.name.to_string(),
            handler.receiver.callback.probe.place.clone(),
        );
        let trace = Trace {
            tick: state.tick,
            hook: info.name,
            by,
            place,
            subject,
            edits,
            cancelled,
            fault,
        };
        let wanted = |filter: &String| {
            [&trace.by, trace.hook, ""]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(filter))
        };
        if !trace.is_quiet() && self.tracer.logged.borrow().as_ref().is_some_and(wanted) {
            self.log(Level::Info, "trace", trace.to_string());
        }
        if self.tracer.reported.get() == Tracing::All
            || self.tracer.reported.get() == Tracing::Changes && !trace.is_quiet()
        {
            self.report(Report::Trace(trace));
        }
    }
}

pub(super) fn fields(event: &dyn Event, state: &State) -> Vec<Data> {
    (0..event.hook().info().fields.len())
        .map(|field| event.get(field, state))
        .collect()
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
