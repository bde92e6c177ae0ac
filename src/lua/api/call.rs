//! One call from Lua into the API: who makes it, and how it answers or fails.

mod acting;
mod args;
mod options;
mod reading;

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

pub(super) use self::args::Args;
pub(super) use self::options::Options;
use super::declare::Member;
use crate::lua::binding::Reply;
use crate::lua::fault::located;
use crate::lua::host::Host;
use crate::lua::vm::Vm;
use crate::services::limits::Limits;
use crate::sim::data::Data;
use crate::sim::hook::Field;
use crate::sim::ids::{Entity, Handle};
use crate::sim::refusal::Refusal;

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
        // The VM owns the function, so a strong reference would keep both alive for good.
        let vm = Rc::downgrade(self);
        let host = self.host.clone();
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
    pub(super) fn limits(&self) -> Limits {
        self.host.settings.limits.get()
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
