//! An argument that is a table of named options.

use std::borrow::Cow;

use super::{Call, CallError};
use crate::lua::binding::Argument;
use crate::sim::data::Data;
use crate::sim::hook::Editable;

pub(in crate::lua::api) struct Options<'a> {
    call: &'a Call<'a>,
    index: usize,
    pub(in crate::lua::api) data: Cow<'a, Data>,
}

impl Call<'_> {
    /// A table of options, which may be left out, with no fields but `known`.
    #[inline]
    pub(in crate::lua::api) fn options(
        &self,
        index: usize,
        known: &[&str],
    ) -> Result<Options<'_>, CallError> {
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
}

impl Options<'_> {
    #[inline]
    pub(in crate::lua::api) fn get<T: Editable>(&self, name: &str) -> Result<Option<T>, CallError> {
        if matches!(*self.data, Data::Nil) {
            Ok(None)
        } else {
            self.need(name)
        }
    }

    pub(in crate::lua::api) fn need<T: Editable>(&self, name: &str) -> Result<T, CallError> {
        self.data
            .read(name, &self.call.state())
            .map_err(|cause| self.call.bad(self.index, &cause))
    }

    /// A field that holds one value or a list of them.
    pub(in crate::lua::api) fn list(&self, name: &str) -> &[Data] {
        match self.data.field(name) {
            Data::Nil => &[],
            Data::List(items) => items,
            one => std::slice::from_ref(one),
        }
    }
}
