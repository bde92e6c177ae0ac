//! Reading a call's arguments as Rust values, and saying what is wrong with one.

use std::borrow::Cow;

use mlua::{Function, Value};
use serde::de::DeserializeOwned;

use super::{Call, CallError};
use crate::lua::binding::Argument;
use crate::lua::registry::Callback;
use crate::services::config::to_toml;
use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::toml_file;

impl Call<'_> {
    #[inline]
    pub(in crate::lua::api) fn raw(&self, index: usize) -> &Value {
        self.args.get(index).unwrap_or(&Value::Nil)
    }

    #[inline]
    pub(in crate::lua::api) fn data(&self, index: usize) -> Result<Data, CallError> {
        if let Some(argument) = self.args.as_small(index) {
            return Ok(argument.to_data());
        }
        self.vm
            .data(self.raw(index), &self.limits())
            .map_err(|cause| self.bad(index, &cause))
    }

    #[inline]
    pub(in crate::lua::api) fn arg<T: Editable>(&self, index: usize) -> Result<T, CallError> {
        let read = match self.args.as_small(index) {
            Some(Argument::Data(data)) => T::from_data(data, &self.state()),
            _ => T::from_data(&self.data_in_place(index)?, &self.state()),
        };
        read.map_err(|cause| self.bad(index, &cause))
    }

    /// As `data`, but a function is taken for a callback in the wrong place.
    pub(super) fn data_in_place(&self, index: usize) -> Result<Data, CallError> {
        if self.args.as_small(index).is_none() && self.raw(index).is_function() {
            return Err(self.misplaced_function(index));
        }
        self.data(index)
    }

    /// A number that is 0 or more.
    pub(in crate::lua::api) fn amount(&self, index: usize) -> Result<f64, CallError> {
        let number: f64 = self.arg(index)?;
        if number >= 0.0 {
            Ok(number)
        } else {
            Err(self.bad(index, &format!("must be 0 or more, not {number}")))
        }
    }

    /// A count of items, which is 1 if left out.
    pub(in crate::lua::api) fn count(&self, index: usize) -> Result<u32, CallError> {
        if self.args.is_nil(index) {
            Ok(1)
        } else {
            self.amount(index).map(|count| count as u32)
        }
    }

    /// Text, where a number will do.
    pub(in crate::lua::api) fn text(&self, index: usize) -> Result<String, CallError> {
        match self.data(index)? {
            number @ Data::Number(_) => Ok(number.to_string()),
            data => {
                String::from_data(&data, &self.state()).map_err(|cause| self.bad(index, &cause))
            }
        }
    }

    /// A name that the host will hold on to.
    pub(in crate::lua::api) fn name(&self, index: usize) -> Result<String, CallError> {
        self.key(index).map(Cow::into_owned)
    }

    /// A name to look something up by.
    #[inline]
    pub(in crate::lua::api) fn key(&self, index: usize) -> Result<Cow<'_, str>, CallError> {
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

    /// A table read as the same entry of a TOML file would be. Its keys may be in camelCase.
    pub(in crate::lua::api) fn entry<T: DeserializeOwned>(
        &self,
        index: usize,
    ) -> Result<T, CallError> {
        let table = self
            .toml(index)?
            .into_iter()
            .map(|(key, value)| (snake_case(&key), value))
            .collect();
        toml_file::from_table(self.member.name, table).map_err(|problem| problem.to_string().into())
    }

    pub(in crate::lua::api) fn toml(&self, index: usize) -> Result<toml::Table, CallError> {
        to_toml(&self.data(index)?).map_err(|cause| self.bad(index, &cause))
    }

    pub(in crate::lua::api) fn function(&self, index: usize) -> Result<Function, CallError> {
        match self.raw(index) {
            Value::Function(function) => Ok(function.clone()),
            _ => Err(self.mistyped(index, "a function")),
        }
    }

    pub(in crate::lua::api) fn callback(
        &self,
        index: usize,
        label: &str,
    ) -> Result<Callback, CallError> {
        let function = self.function(index)?;
        Ok(self.vm.registry.borrow_mut().callback(label, function))
    }

    /// An error about an argument that must be something other than plain data.
    #[cold]
    pub(in crate::lua::api) fn mistyped(&self, index: usize, wanted: &str) -> CallError {
        let found = match self.raw(index) {
            // mlua tells whole numbers apart, and Lua does not.
            Value::Integer(_) => "number",
            Value::LightUserData(_) => "a handle",
            other => other.type_name(),
        };
        self.bad(index, &format!("must be {wanted}, not {found}"))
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
    pub(in crate::lua::api) fn bad(&self, index: usize, cause: &str) -> CallError {
        let name = self.member.name;
        // Arguments beyond the last parameter belong to it, as with `...`.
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
}

fn snake_case(key: &str) -> String {
    let mut snake = String::new();
    for letter in key.chars() {
        if letter.is_uppercase() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}
