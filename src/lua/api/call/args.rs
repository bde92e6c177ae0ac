//! A call's arguments, in whichever form they crossed.

use std::cell::OnceCell;
use std::ops::Deref;

use mlua::Value;

use super::CallError;
use crate::lua::binding::Argument;
use crate::lua::host::Host;
use crate::lua::vm::Vm;
use crate::sim::data::Data;

/// Derefs to Lua values. A shortcut's arguments become those only if a body asks.
pub(in crate::lua::api) enum Args<'a> {
    Lua(&'a [Value]),
    Small {
        vm: &'a Vm,
        arguments: &'a [Argument<'a>],
        values: OnceCell<Box<[Value]>>,
    },
}

impl<'a> Args<'a> {
    #[inline]
    pub(in crate::lua::api) fn small(vm: &'a Vm, arguments: &'a [Argument<'a>]) -> Args<'a> {
        Args::Small {
            vm,
            arguments,
            values: OnceCell::new(),
        }
    }

    /// An argument, if it came by a shortcut. One that is left out is nil.
    #[inline]
    pub(in crate::lua::api) fn as_small(&self, index: usize) -> Option<&'a Argument<'a>> {
        const NIL: &Argument<'static> = &Argument::Data(Data::Nil);
        match self {
            Args::Small { arguments, .. } => Some(arguments.get(index).unwrap_or(NIL)),
            Args::Lua(_) => None,
        }
    }

    #[inline]
    pub(in crate::lua::api) fn is_nil(&self, index: usize) -> bool {
        match self.as_small(index) {
            Some(argument) => matches!(argument, Argument::Data(Data::Nil)),
            None => self.get(index).is_none_or(Value::is_nil),
        }
    }
}

impl Deref for Args<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        match self {
            Args::Lua(values) => values,
            Args::Small {
                vm,
                arguments,
                values,
            } => values.get_or_init(|| {
                // Out of memory, the error stands in for the value, and the body refuses it.
                let value = |argument: &Argument<'_>| {
                    vm.value(&argument.to_data())
                        .unwrap_or_else(|error| Value::Error(error.into()))
                };
                arguments.iter().map(value).collect()
            }),
        }
    }
}

impl Argument<'_> {
    #[inline]
    pub(in crate::lua) fn to_data(&self) -> Data {
        match self {
            Argument::Data(data) => data.clone(),
            Argument::Text(text) => Data::text(String::from(*text)),
        }
    }
}

impl Vm {
    /// Reports arguments past the `max` that the function `name` takes.
    ///
    /// A table there is options that would go unheeded, and so an error. Anything else is only
    /// warned of, since Lua passes on extra results by itself, as in `tell(text:gsub(…))`.
    pub(in crate::lua) fn check_extra_arguments(
        &self,
        host: &Host,
        name: &str,
        max: usize,
        arguments: &[Value],
    ) -> Result<(), CallError> {
        let extra = arguments.get(max..).unwrap_or_default();
        if extra.iter().all(Value::is_nil) {
            return Ok(());
        }
        let takes = match max {
            0 => "takes no arguments".to_owned(),
            1 => "takes one argument".to_owned(),
            _ => format!("takes {max} arguments"),
        };
        if extra.iter().any(Value::is_table) {
            let cause = "so the extra table would do nothing; remove it";
            return Err(format!("{name} {takes}, {cause}").into());
        }
        host.warn_of_slip(&host.slot.borrow(), self, name, || {
            format!(
                "{takes}, and ignores the rest; brackets around a call keep just its first result"
            )
        });
        Ok(())
    }
}
