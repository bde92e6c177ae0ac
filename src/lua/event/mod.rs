//! The `e` that a handler gets.
//!
//! It has two forms, which a mod cannot tell apart. A handler that could keep its event gets a
//! `table` of its own. Any other is only `lent` the event, which costs no memory and converts just
//! the fields that are read.
//!
//! In both, a write or a cancel is checked at the line that makes it, and waits in a draft until
//! the handler has returned without a fault.

mod escape;
mod lent;
mod own;
mod table;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::OnceLock;

use mlua::{Function, Value};

pub(super) use self::lent::Loan;
pub(super) use self::own::OwnEvent;
pub(super) use self::table::Words;
use super::api::CallError;
use super::fault::{Failure, FaultKind};
use super::host::Host;
use super::names::Name;
use super::registry::Callback;
use super::vm::Vm;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Editable, Event, Hook};
use crate::text::did_you_mean;

/// A VM's events.
#[derive(Default)]
pub(super) struct Events {
    /// For each hook used so far, the function that wraps a handler in a stub.
    wrappers: RefCell<Vec<(Hook, Function)>>,
    /// The same for the mods' own hooks.
    own_wrapper: OnceCell<Function>,
    /// The one value that stands for every lent event.
    lent: OnceCell<Value>,
    /// The serial numbers of the running handlers that have a table, outermost first.
    running: RefCell<Vec<u64>>,
    /// What the handlers that have written or cancelled have done so far.
    drafts: RefCell<Vec<Draft>>,
    last_serial: Cell<u64>,
}

#[derive(Default)]
struct Draft {
    serial: u64,
    /// By place among the editable fields; empty until the first write.
    edits: Vec<Option<Data>>,
    cancelled: Option<String>,
    is_silent: bool,
}

/// A mod's function, made ready to be called with events of one hook.
pub(super) struct Receiver {
    /// The function itself if its event is lent, and otherwise the stub that builds the table.
    pub(super) callback: Callback,
    way: Way,
}

/// How a handler gets its events.
enum Way {
    Lent(&'static Form, Value),
    Table(&'static Form),
    Own,
}

/// What a handler came to. An empty reason is a cancel without one.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) cancelled: Option<String>,
    /// Whether the player is to be shown nothing of the cancel.
    pub(super) is_silent: bool,
    pub(super) failure: Option<Failure>,
}

/// What is known of a hook's fields, for every VM.
struct Form {
    hook: Hook,
    names: Vec<Name>,
    first_editable: usize,
    /// The editable fields that are tables, and so are read back after each handler.
    editable_tables: Vec<usize>,
    stub: OnceLock<Vec<u8>>,
}

impl Form {
    fn of(hook: Hook) -> &'static Form {
        static ALL: [OnceLock<Form>; Hook::COUNT] = [const { OnceLock::new() }; Hook::COUNT];
        ALL[hook as usize].get_or_init(|| Form::new(hook))
    }

    fn new(hook: Hook) -> Form {
        let fields = &hook.info().fields;
        // A hook declares its read-only fields before its editable ones.
        let first_editable = fields.iter().take_while(|field| field.check.is_none());
        let first_editable = first_editable.count();
        let editable = first_editable..fields.len();
        let names = fields
            .iter()
            .map(|field| Name::find(field.name.as_bytes()).expect("every field has a name"));
        Form {
            hook,
            names: names.collect(),
            first_editable,
            editable_tables: editable.filter(|&at| fields[at].ty.is_table()).collect(),
            stub: OnceLock::new(),
        }
    }

    /// The place of the field that `key` names.
    fn find(&self, key: &Value) -> Result<usize, CallError> {
        let is_named = |name: &Name| key.as_string().is_some_and(|key| key == name.text());
        let place = self.names.iter().position(is_named);
        place.ok_or_else(|| no_field(self.hook, key))
    }
}

impl Vm {
    pub(super) fn receiver(
        self: &Rc<Self>,
        hook: Hook,
        mut callback: Callback,
    ) -> mlua::Result<Receiver> {
        let form = Form::of(hook);
        // A field that is a table must be the same table at every read.
        let has_table = hook.info().fields.iter().any(|field| field.ty.is_table());
        let is_lent =
            self.takes_shortcuts && !has_table && self.keeps_event_to_itself(&callback.function)?;
        let way = if is_lent {
            Way::Lent(form, self.lent_event()?)
        } else {
            callback.function = self.stub(form, &callback.function)?;
            Way::Table(form)
        };
        Ok(Receiver { callback, way })
    }

    /// Runs one handler, and applies its edits unless it fails or cancels. Most only read, and
    /// give no outcome.
    #[inline]
    pub(super) fn handle(
        &self,
        host: &Host,
        world: &mut World,
        receiver: &Receiver,
        event: &mut dyn Event,
    ) -> Option<Box<Outcome>> {
        let serial = self.events.next_serial();
        let callback = &receiver.callback;
        let result = match &receiver.way {
            Way::Lent(form, lent) => {
                let loan = Loan::new(event, form, serial);
                let result = self.call_with_loan(host, world, callback, lent, &loan);
                // An outer handler's draft may be in the list too, which only costs the longer way.
                if result.is_ok() && self.events.drafts.borrow().is_empty() {
                    return None;
                }
                result.map(|()| Vec::new())
            }
            Way::Table(form) => self.call_with_table(host, world, callback, form, event, serial),
            Way::Own => unreachable!("the rules fire no mod's hook"),
        };
        self.conclude(host, world, callback, event, serial, result)
    }

    /// `result` holds the editable tables, as the handler has left them.
    fn conclude(
        &self,
        host: &Host,
        world: &World,
        callback: &Callback,
        event: &mut dyn Event,
        serial: u64,
        result: Result<Vec<Value>, Failure>,
    ) -> Option<Box<Outcome>> {
        let form = Form::of(event.hook());
        let mut draft = self.events.take_draft(serial);
        let failure = match result {
            Ok(_) if draft.cancelled.is_some() => None,
            Ok(tables) => {
                let applied = self.apply(host, world, form, event, &mut draft, &tables);
                applied.err().map(|(field, cause)| {
                    let place = &callback.probe.place;
                    let name = form.names[field].text();
                    Failure {
                        kind: FaultKind::Error,
                        message: format!("{place}: e.{name} {cause}"),
                    }
                })
            }
            Err(failure) => Some(failure),
        };
        if draft.cancelled.is_none() && failure.is_none() {
            return None;
        }
        Some(Box::new(Outcome {
            cancelled: draft.cancelled,
            is_silent: draft.is_silent,
            failure,
        }))
    }

    /// An error is the bad field, and the cause.
    fn apply(
        &self,
        host: &Host,
        world: &World,
        form: &Form,
        event: &mut dyn Event,
        draft: &mut Draft,
        tables: &[Value],
    ) -> Result<(), (usize, String)> {
        // A change inside such a table passes no metamethod, so it is checked only here.
        for (&field, table) in form.editable_tables.iter().zip(tables) {
            let data = self.data(table, &host.settings.limits.get());
            draft.write(form, field, data.map_err(|cause| (field, cause))?);
        }
        if draft.edits.is_empty() {
            return Ok(());
        }
        event.edit(&draft.edits, world)
    }

    /// Copies a value out of Lua, if it may be written to the field.
    fn accept(
        &self,
        host: &Host,
        form: &Form,
        field: usize,
        value: &Value,
    ) -> Result<Data, CallError> {
        let info = form.hook.info();
        let name = &info.fields[field].name;
        let Some(check) = info.fields[field].check else {
            let editable = form.names[form.first_editable..].iter();
            let editable: Vec<_> = editable.map(|name| name.text()).collect();
            let remedy = match editable.is_empty() {
                true => "no field".to_owned(),
                false => editable.join(", "),
            };
            let hook = info.name;
            return Err(format!("e.{name} is read-only; {hook} lets you change {remedy}").into());
        };
        let named = |cause| format!("e.{name} {cause}");
        let data = self.data(value, &host.settings.limits.get());
        let data = data.map_err(named)?;
        check(&data, &host.slot.borrow()).map_err(named)?;
        Ok(data)
    }

    /// Cancels for the handler of that serial number. `arguments` are those after `e`.
    fn cancel(&self, host: &Host, serial: u64, arguments: &[Value]) -> Result<(), CallError> {
        let reason = arguments.first().unwrap_or(&Value::Nil);
        let reason = self
            .data(reason, &host.settings.limits.get())
            .and_then(|data| Option::<String>::from_data(&data, &host.slot.borrow()))
            .map_err(|cause| format!("the reason {cause}"))?;
        // Lua may pass on a second result by itself, as in `e:cancel(text:gsub(…))`.
        let options = arguments.get(1).filter(|options| options.is_table());
        let is_silent = match options {
            Some(options) => self.asks_for_silence(host, options),
            None => Ok(false),
        };
        let is_silent = is_silent.map_err(|cause| format!("e:cancel: `options` {cause}"))?;
        let taken = if options.is_some() { 2 } else { 1 };
        self.check_extra_arguments(host, "e:cancel", taken, arguments)?;
        self.events.in_draft(serial, |draft| {
            if draft.cancelled.is_none() {
                draft.cancelled = Some(reason.unwrap_or_default());
                draft.is_silent = is_silent;
            }
        });
        Ok(())
    }

    fn asks_for_silence(&self, host: &Host, options: &Value) -> Result<bool, String> {
        let options = self.data(options, &host.settings.limits.get())?;
        options.expect_fields(&["silent"])?;
        let silent: Option<bool> = options.read("silent", &host.slot.borrow())?;
        Ok(silent.unwrap_or(false))
    }
}

impl Events {
    #[inline]
    fn next_serial(&self) -> u64 {
        let serial = self.last_serial.get() + 1;
        self.last_serial.set(serial);
        serial
    }

    #[inline]
    fn in_draft(&self, serial: u64, change: impl FnOnce(&mut Draft)) {
        let mut drafts = self.drafts.borrow_mut();
        match drafts.iter_mut().rfind(|draft| draft.serial == serial) {
            Some(draft) => change(draft),
            None => change(drafts.push_mut(Draft {
                serial,
                ..Draft::default()
            })),
        }
    }

    fn take_draft(&self, serial: u64) -> Draft {
        let mut drafts = self.drafts.borrow_mut();
        match drafts.iter().rposition(|draft| draft.serial == serial) {
            Some(place) => drafts.remove(place),
            None => Draft::default(),
        }
    }
}

impl Draft {
    fn write(&mut self, form: &Form, field: usize, data: Data) {
        let place = field - form.first_editable;
        if self.edits.len() <= place {
            self.edits.resize(place + 1, None);
        }
        self.edits[place] = Some(data);
    }

    fn read(&self, form: &Form, field: usize) -> Option<Data> {
        let place = field.checked_sub(form.first_editable)?;
        self.edits.get(place)?.clone()
    }
}

const NEEDS_COLON: &str = "write e:cancel(reason), with a colon";

fn check_cancellable(hook: Hook) -> Result<(), CallError> {
    if hook.info().cancellable {
        return Ok(());
    }
    let name = hook.info().name;
    let cause = "reports what has happened, and cannot be cancelled; use a …Requested hook";
    Err(format!("{name} {cause}").into())
}

#[cold]
fn no_field(hook: Hook, key: &Value) -> CallError {
    let info = hook.info();
    let key = match key.as_string() {
        Some(key) => key.to_string_lossy(),
        None => key.type_name().to_owned(),
    };
    if key == "cancel" {
        return "`cancel` is a function: write e:cancel(reason)".into();
    }
    let fields = info.fields.iter().map(|field| field.name.as_str());
    let names: Vec<_> = fields.chain(info.cancellable.then_some("cancel")).collect();
    let hint = match did_you_mean(&key, names.iter().copied()) {
        _ if names.is_empty() => "; it has none".to_owned(),
        hint if hint.is_empty() => format!("; it has {}", names.join(", ")),
        hint => hint,
    };
    format!("{} has no field {key:?}{hint}", info.name).into()
}
