//! The macro that declares a hook once, for dispatch, name checking, editor definitions and the
//! reference.

use std::any::Any;

use super::{FieldType, Hook};
use crate::sim::data::Data;
use crate::sim::state::State;

/// The event of one hook. Every struct in [`events`](crate::events) is one.
pub trait HookEvent: Any {
    #[doc(hidden)]
    const INDEX: usize;
}

/// An event seen by field number: the fixed fields first, then the editable ones.
pub(crate) trait Event: Any {
    fn hook(&self) -> Hook;
    fn get(&self, field: usize, state: &State) -> Data;
    /// Replaces the editable fields whose value is `Some`: all of them or, naming the bad field,
    /// none.
    fn edit(&mut self, values: &[Option<Data>], state: &State) -> Result<(), (usize, String)>;
}

pub(crate) struct HookInfo {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) cancellable: bool,
    pub(crate) fields: Vec<FieldInfo>,
}

pub(crate) struct FieldInfo {
    /// In camelCase, as mods write it.
    pub(crate) name: String,
    pub(crate) doc: &'static str,
    pub(crate) ty: FieldType,
    /// Present if mods may write the field.
    pub(crate) check: Option<Check>,
    /// The format of recordings that it came with, unless it is as old as its hook.
    pub(crate) since_format: Option<u32>,
}

/// Says what is wrong with a value for a field.
pub(crate) type Check = fn(&Data, &State) -> Result<(), String>;

impl FieldInfo {
    pub(crate) fn new(
        rust_name: &str,
        doc: &'static str,
        ty: FieldType,
        check: Option<Check>,
    ) -> FieldInfo {
        FieldInfo {
            name: camel_case(rust_name),
            doc: doc.trim(),
            ty,
            check,
            since_format: None,
        }
    }

    pub(crate) fn since_format(self, format: u32) -> FieldInfo {
        FieldInfo {
            since_format: Some(format),
            ..self
        }
    }
}

/// A Rust name as mods write it.
pub(crate) fn camel_case(rust_name: &str) -> String {
    let mut words = rust_name.trim_start_matches("r#").split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for word in words {
        name.push_str(&word[..1].to_uppercase());
        name.push_str(&word[1..]);
    }
    name
}

/// Declares a family's hooks. `Name` becomes the event struct, and `onName` the name that mods use.
/// A `request` can be cancelled and a `notice` cannot. Mods may write the fields in the `edit`
/// block.
///
/// A field that is added to a released hook ends with `where format >= N`, the first format of
/// recordings to have it. An older replay leaves it out of a copied event, which takes steps.
macro_rules! hooks {
    (@cancellable request) => { true };
    (@cancellable notice) => { false };
    ($(
        $(#[doc = $doc:literal])+
        $style:ident $name:ident {
            $(
                $(#[doc = $fixed_doc:literal])+
                $fixed:ident: $fixed_type:ty $(where format >= $since:literal)?,
            )*
        }
        $(edit { $($(#[doc = $edit_doc:literal])+ $edit:ident: $edit_type:ty,)+ })?;
    )*) => {
        // Adds this family's names to those that `number_hooks!` has seen.
        macro_rules! hook_names {
            ($seen:tt $families:tt) => { number_hooks! { $seen [$($name)*] $families } };
        }
        pub(super) use hook_names;

        $(
            $(#[doc = $doc])+
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub struct $name {
                $($(#[doc = $fixed_doc])+ pub $fixed: $fixed_type,)*
                $($($(#[doc = $edit_doc])+ pub $edit: $edit_type,)+)?
            }

            impl $name {
                pub(super) fn describe() -> $crate::sim::hook::HookInfo {
                    #[allow(unused_imports)]
                    use $crate::sim::hook::{Editable, Field, FieldInfo, HookInfo};
                    HookInfo {
                        name: concat!("on", stringify!($name)),
                        doc: concat!($($doc),+).trim(),
                        cancellable: hooks!(@cancellable $style),
                        fields: vec![
                            $(FieldInfo::new(
                                stringify!($fixed),
                                concat!($($fixed_doc),+),
                                <$fixed_type as Field>::TYPE,
                                None,
                            )$(.since_format($since))?,)*
                            $($(FieldInfo::new(
                                stringify!($edit),
                                concat!($($edit_doc),+),
                                <$edit_type as Field>::TYPE,
                                Some(|data, state| <$edit_type>::from_data(data, state).map(drop)),
                            ),)+)?
                        ],
                    }
                }
            }

            impl $crate::sim::hook::HookEvent for $name {
                const INDEX: usize = $crate::sim::hook::Hook::$name as usize;
            }

            // A hook with no fields, or none to edit, leaves the counters and parameters unused.
            #[allow(unused_variables, unused_mut, unused_assignments)]
            impl $crate::sim::hook::Event for $name {
                fn hook(&self) -> $crate::sim::hook::Hook {
                    $crate::sim::hook::Hook::$name
                }

                fn get(
                    &self,
                    field: usize,
                    state: &$crate::sim::state::State,
                ) -> $crate::sim::data::Data {
                    let mut index = 0;
                    $(
                        if field == index {
                            return $crate::sim::hook::Field::to_data(&self.$fixed, state);
                        }
                        index += 1;
                    )*
                    $($(
                        if field == index {
                            return $crate::sim::hook::Field::to_data(&self.$edit, state);
                        }
                        index += 1;
                    )+)?
                    $crate::sim::data::Data::Nil
                }

                fn edit(
                    &mut self,
                    values: &[Option<$crate::sim::data::Data>],
                    state: &$crate::sim::state::State,
                ) -> Result<(), (usize, String)> {
                    // An error names the field by its index among all fields, of which the fixed
                    // come first.
                    let mut values = values.iter().zip(<[&str]>::len(&[$(stringify!($fixed)),*])..);
                    $(
                        $(let $edit: Option<$edit_type> = match values.next() {
                            Some((Some(value), index)) => Some(
                                $crate::sim::hook::Editable::from_data(value, state)
                                    .map_err(|cause| (index, cause))?,
                            ),
                            _ => None,
                        };)+
                        // Nothing is written until every value has been read, so a bad one changes
                        // nothing.
                        $(if let Some(value) = $edit { self.$edit = value; })+
                    )?
                    Ok(())
                }
            }
        )*
    };
}

/// Exports the events of these modules, each of which calls `hooks!` once, and numbers them.
macro_rules! families {
    ($($family:ident,)*) => {
        $(pub use self::$family::*;)*
        number_hooks! { [] [] [$($family)*] }
    };
}

/// Asks each family in turn for its names, and then declares `Hook` with all of them.
macro_rules! number_hooks {
    ([$($seen:ident)*] [$($new:ident)*] [$next:ident $($rest:ident)*]) => {
        self::$next::hook_names! { [$($seen)* $($new)*] [$($rest)*] }
    };
    ([$($seen:ident)*] [$($new:ident)*] []) => {
        number_hooks! { $($seen)* $($new)* }
    };
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Hook { $($name,)* }

        impl Hook {
            pub(crate) const ALL: &[Hook] = &[$(Hook::$name,)*];
            pub(crate) const COUNT: usize = Hook::ALL.len();

            pub(crate) fn info(self) -> &'static $crate::sim::hook::HookInfo {
                static ALL: std::sync::LazyLock<Vec<$crate::sim::hook::HookInfo>> =
                    std::sync::LazyLock::new(|| vec![$($name::describe(),)*]);
                &ALL[self as usize]
            }
        }
    };
}

pub(crate) use hooks;
pub(super) use {families, number_hooks};
