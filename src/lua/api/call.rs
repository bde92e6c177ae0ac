//! One call from Lua into the API: its arguments, and its ways to reach the world.

mod args;

use std::borrow::Cow;
use std::cell::Ref;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};
use serde::de::DeserializeOwned;

pub(super) use self::args::Args;
use super::declare::Member;
use crate::lua::binding::{Argument, Reply};
use crate::lua::fault::located;
use crate::lua::host::{Host, MAX_DEPTH};
use crate::lua::registry::Callback;
use crate::lua::vm::Vm;
use crate::services::config::to_toml;
use crate::services::limits::{Limits, exceeded};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Editable, Field};
use crate::sim::ids::{Entity, Handle};
use crate::sim::refusal::Refusal;
use crate::sim::state::State;
use crate::toml_file;

/// What a call that changes the world costs a mod, so that a loop of them runs out of steps before it runs out of time.
const ACTION_STEPS: i64 = 10;

/// Why an API call fails.
pub(crate) enum CallError {
    /// A mistake of the mod's, which is raised with its file and line.
    Text(String),
    Lua(mlua::Error),
}

pub(super) struct Call<'a> {
    pub(super) vm: &'a Rc<Vm>,
    pub(super) host: &'a Host,
    pub(super) member: &'static Member,
    /// The handle that a method or property belongs to.
    pub(super) this: Option<Handle>,
    pub(super) args: Args<'a>,
}

/// What a body may return.
pub(super) trait Output {
    fn into_reply(self, call: &Call<'_>) -> Result<Reply, CallError>;
}

/// A value that is Lua's already.
pub(super) struct Raw(pub(super) Value);

impl<T: Field> Output for T {
    #[inline]
    fn into_reply(self, call: &Call<'_>) -> Result<Reply, CallError> {
        Ok(Reply::Data(self.into_data(&call.state())))
    }
}

impl Output for Raw {
    fn into_reply(self, _: &Call<'_>) -> Result<Reply, CallError> {
        Ok(Reply::Lua(self.0))
    }
}

impl From<String> for CallError {
    fn from(text: String) -> CallError {
        CallError::Text(text)
    }
}

impl From<&str> for CallError {
    fn from(text: &str) -> CallError {
        CallError::Text(text.to_owned())
    }
}

impl From<mlua::Error> for CallError {
    fn from(error: mlua::Error) -> CallError {
        CallError::Lua(error)
    }
}

#[cold]
pub(crate) fn raise(lua: &Lua, error: CallError) -> mlua::Error {
    match error {
        CallError::Text(text) => mlua::Error::runtime(located(lua, &text)),
        CallError::Lua(error) => error,
    }
}

impl Vm {
    /// Makes a Lua function that knows its VM and host.
    pub(in crate::lua) fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        body: impl Fn(&Rc<Vm>, &Host, A) -> Result<R, CallError> + 'static,
    ) -> mlua::Result<Function> {
        let (vm, host) = (Rc::downgrade(self), self.host.clone());
        self.lua
            .create_function(move |lua, args| match (vm.upgrade(), host.upgrade()) {
                (Some(vm), Some(host)) => body(&vm, &host, args).map_err(|error| raise(lua, error)),
                _ => Err(mlua::Error::runtime("the mod has stopped")),
            })
    }
}

impl Call<'_> {
    #[inline]
    pub(super) fn handle(&self) -> Handle {
        self.this
            .expect("only a handle's members ask for their handle")
    }

    #[inline]
    pub(super) fn id<I: Entity>(&self) -> I {
        I::from_number(self.handle().number)
    }

    #[inline]
    pub(super) fn raw(&self, index: usize) -> &Value {
        self.args.get(index).unwrap_or(&Value::Nil)
    }

    #[inline]
    pub(super) fn limits(&self) -> Limits {
        self.host.settings.limits.get()
    }

    #[inline]
    pub(super) fn data(&self, index: usize) -> Result<Data, CallError> {
        if let Some(argument) = self.args.as_small(index) {
            return Ok(argument.to_data());
        }
        self.vm
            .data(self.raw(index), &self.limits())
            .map_err(|cause| self.bad(index, &cause))
    }

    #[inline]
    pub(super) fn arg<T: Editable>(&self, index: usize) -> Result<T, CallError> {
        let read = match self.args.as_small(index) {
            Some(Argument::Data(data)) => T::from_data(data, &self.state()),
            _ => T::from_data(&self.data_in_place(index)?, &self.state()),
        };
        read.map_err(|cause| self.bad(index, &cause))
    }

    /// As `data`, but a function is taken for a callback in the wrong place.
    fn data_in_place(&self, index: usize) -> Result<Data, CallError> {
        if self.args.as_small(index).is_none() && self.raw(index).is_function() {
            return Err(self.misplaced_function(index));
        }
        self.data(index)
    }

    /// A number that is 0 or more.
    pub(super) fn amount(&self, index: usize) -> Result<f64, CallError> {
        let number: f64 = self.arg(index)?;
        if number >= 0.0 {
            Ok(number)
        } else {
            Err(self.bad(index, &format!("must be 0 or more, not {number}")))
        }
    }

    /// A count of items, which is 1 if left out.
    pub(super) fn count(&self, index: usize) -> Result<u32, CallError> {
        if self.args.is_nil(index) {
            Ok(1)
        } else {
            self.amount(index).map(|count| count as u32)
        }
    }

    /// Text, where a number will do.
    pub(super) fn text(&self, index: usize) -> Result<String, CallError> {
        match self.data(index)? {
            number @ Data::Number(_) => Ok(number.to_string()),
            data => {
                String::from_data(&data, &self.state()).map_err(|cause| self.bad(index, &cause))
            }
        }
    }

    /// A table of options, which may be left out, with no fields but `known`.
    #[inline]
    pub(super) fn options(&self, index: usize, known: &[&str]) -> Result<Options<'_>, CallError> {
        let data = match self.args.as_small(index) {
            Some(Argument::Data(data)) => Cow::Borrowed(data),
            _ => Cow::Owned(self.data_in_place(index)?),
        };
        if !matches!(*data, Data::Nil) {
            data.expect_fields(known)
                .map_err(|cause| self.bad(index, &cause))?;
        }
        Ok(Options {
            call: self,
            index,
            data,
        })
    }

    /// A table read as the same entry of a TOML file would be. Its keys may be in camelCase.
    pub(super) fn entry<T: DeserializeOwned>(&self, index: usize) -> Result<T, CallError> {
        let snake_case = |key: String| {
            key.chars()
                .flat_map(|c| {
                    c.is_uppercase()
                        .then_some('_')
                        .into_iter()
                        .chain(c.to_lowercase())
                })
                .collect()
        };
        let table = self
            .toml(index)?
            .into_iter()
            .map(|(key, value)| (snake_case(key), value))
            .collect();
        toml_file::from_table(self.member.name, table).map_err(|problem| problem.to_string().into())
    }

    pub(super) fn toml(&self, index: usize) -> Result<toml::Table, CallError> {
        to_toml(&self.data(index)?).map_err(|cause| self.bad(index, &cause))
    }

    pub(super) fn function(&self, index: usize) -> Result<Function, CallError> {
        match self.raw(index) {
            Value::Function(function) => Ok(function.clone()),
            _ => Err(self.mistyped(index, "a function")),
        }
    }

    /// An error about an argument that must be something other than plain data.
    #[cold]
    pub(super) fn mistyped(&self, index: usize, wanted: &str) -> CallError {
        let found = match self.raw(index) {
            // mlua tells whole numbers apart, and Lua does not.
            Value::Integer(_) => "number",
            Value::LightUserData(_) => "a handle",
            other => other.type_name(),
        };
        self.bad(index, &format!("must be {wanted}, not {found}"))
    }

    pub(super) fn callback(&self, index: usize, label: &str) -> Result<Callback, CallError> {
        let function = self.function(index)?;
        Ok(self.vm.registry.borrow_mut().callback(label, function))
    }

    #[cold]
    fn misplaced_function(&self, index: usize) -> CallError {
        let params: Vec<_> = self
            .member
            .params
            .iter()
            .flatten()
            .map(|(name, _)| *name)
            .collect();
        let usage = if params.is_empty() {
            String::new()
        } else {
            format!("; write {}({})", self.member.name, params.join(", "))
        };
        self.bad(index, &format!("cannot be a function{usage}"))
    }

    /// An error about an argument; `cause` ends a sentence that starts with its name.
    #[cold]
    pub(super) fn bad(&self, index: usize, cause: &str) -> CallError {
        let name = self.member.name;
        match self
            .member
            .params
            .as_ref()
            .and_then(|params| params.get(index).or(params.last()))
        {
            Some((param, _)) => format!("{name}: `{}` {cause}", param.trim_end_matches('?')).into(),
            None => format!("`{name}` {cause}").into(),
        }
    }

    #[inline]
    pub(super) fn state(&self) -> Ref<'_, State> {
        Ref::map(self.host.slot.borrow(), |world| &**world)
    }

    /// Changes the world in a way that fires no hook.
    #[inline]
    pub(super) fn edit<R>(&self, change: impl FnOnce(&mut State) -> R) -> Result<R, CallError> {
        self.not_at_top_level()?;
        self.vm.budget.charge(ACTION_STEPS, 0);
        let state = &mut **self.host.slot.borrow_mut();
        self.host.start_sending(state);
        let result = change(state);
        self.host.end_sending(self.vm, state);
        Ok(result)
    }

    /// Changes the world in a way that may fire hooks.
    #[inline]
    pub(super) fn act<R>(&self, change: impl FnOnce(&mut World) -> R) -> Result<R, CallError> {
        self.not_at_top_level()?;
        self.vm.budget.charge(ACTION_STEPS, 0);
        self.nest(change)
    }

    /// Runs what may call into other mods. What a test body does is an outermost action.
    #[inline]
    pub(super) fn nest<R>(&self, work: impl FnOnce(&mut World) -> R) -> Result<R, CallError> {
        if self.host.calls.depth.get() >= MAX_DEPTH {
            return Err(format!(
                "{}: hooks are nested {MAX_DEPTH} deep already; does a handler cause its own hook?",
                self.member.name
            )
            .into());
        }
        Ok(self.host.with_world(|world| {
            if !self.host.is_nested() {
                world.begin_action();
            }
            self.host.on_behalf_of(self.vm, world, work)
        }))
    }

    #[inline]
    pub(super) fn not_at_top_level(&self) -> Result<(), CallError> {
        if !self.host.calls.at_top_level.get() {
            return Ok(());
        }
        let remedy = if self.vm.is_test() {
            "inside a test"
        } else {
            "in hooks.on(\"onLoad\", …)"
        };
        Err(format!(
            "{}: a file's top level cannot change the world; do it {remedy}",
            self.member.name
        )
        .into())
    }

    /// Counts one more thing that the mod adds to the world. One too many halts it.
    pub(super) fn spawning(&self) -> Result<&Self, CallError> {
        let limits = self.limits();
        self.vm.count_spawns(1, &limits);
        if self.vm.budget.spawns.get() > limits.spawns {
            self.vm.budget.check(&self.vm.lua)?;
        }
        Ok(self)
    }

    /// Checks that the mod may register one more handler of any kind.
    pub(super) fn registering(&self) -> Result<(), CallError> {
        let limit = self.limits().handlers;
        if self.vm.registry.borrow().len() >= limit as usize {
            return Err(exceeded(
                &format!("{}: too many handlers", self.member.name),
                "handlers",
                limit,
            )
            .into());
        }
        Ok(())
    }

    /// A name that the host will hold on to.
    pub(super) fn name(&self, index: usize) -> Result<String, CallError> {
        self.key(index).map(Cow::into_owned)
    }

    /// A name to look something up by.
    #[inline]
    pub(super) fn key(&self, index: usize) -> Result<Cow<'_, str>, CallError> {
        const MAX_BYTES: usize = 256;
        let name = match self.args.as_small(index) {
            Some(Argument::Text(text)) => Cow::Borrowed(*text),
            _ => Cow::Owned(self.arg::<String>(index)?),
        };
        if (1..=MAX_BYTES).contains(&name.len()) {
            Ok(name)
        } else {
            Err(self.bad(index, &format!("must be 1 to {MAX_BYTES} bytes long")))
        }
    }

    /// A table with one method, under each of `names`, that undoes a registration.
    pub(super) fn undoer(
        &self,
        names: &[&str],
        undo: impl Fn(&Vm, &Host) + 'static,
    ) -> Result<Raw, CallError> {
        let undo = self.vm.function(move |vm, host, ()| {
            undo(vm, host);
            Ok(())
        })?;
        let table: Table = self
            .vm
            .lua
            .create_table_from(names.iter().map(|name| (*name, &undo)))?;
        Ok(Raw(Value::Table(table)))
    }

    pub(super) fn values(&self, all: &[Data]) -> Result<MultiValue, CallError> {
        Ok(all
            .iter()
            .map(|data| self.vm.value(data))
            .collect::<Result<_, _>>()?)
    }

    /// `true`, or `false`, a code and a message.
    pub(super) fn verdict(&self, outcome: Result<(), Refusal>) -> Result<MultiValue, CallError> {
        match outcome {
            Ok(()) => self.values(&[Data::Bool(true)]),
            Err(refusal) => self.values(&[
                Data::Bool(false),
                Data::text(refusal.code.name()),
                Data::text(refusal.message),
            ]),
        }
    }
}

pub(super) struct Options<'a> {
    call: &'a Call<'a>,
    index: usize,
    pub(super) data: Cow<'a, Data>,
}

impl Options<'_> {
    #[inline]
    pub(super) fn get<T: Editable>(&self, name: &str) -> Result<Option<T>, CallError> {
        if matches!(*self.data, Data::Nil) {
            Ok(None)
        } else {
            self.need(name)
        }
    }

    pub(super) fn need<T: Editable>(&self, name: &str) -> Result<T, CallError> {
        self.data
            .read(name, &self.call.state())
            .map_err(|cause| self.call.bad(self.index, &cause))
    }

    /// A field that holds one value or a list of them.
    pub(super) fn list(&self, name: &str) -> &[Data] {
        match self.data.field(name) {
            Data::Nil => &[],
            Data::List(items) => items,
            one => std::slice::from_ref(one),
        }
    }
}
