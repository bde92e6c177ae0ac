//! The vocabulary for declaring the API. Signatures are written in LuaLS's notation:
//! `give(item: ItemRef): integer`.

use mlua::MultiValue;
use rustc_hash::FxHashMap;

use super::call::{Call, CallError, Output};
use crate::lua::binding::{Reply, Seen};
use crate::sim::hook::Field;
use crate::sim::ids::{Entity, Handle, Kind};
use crate::sim::state::State;

pub(super) type Body<R> = Box<dyn Fn(&Call<'_>) -> Result<R, CallError> + Send + Sync>;

type Reading = Box<dyn Fn(&State, Handle) -> Option<Seen<'_>> + Send + Sync>;

/// Where each kind of handle declares one name: the class and the member.
pub(super) type Places = [Option<(usize, usize)>; Kind::ALL.len()];

#[derive(Default)]
pub(crate) struct Api {
    pub(crate) classes: Vec<Class>,
    /// Each with its name, type and description.
    pub(crate) aliases: Vec<[&'static str; 3]>,
    /// The handles' members.
    pub(super) by_name: FxHashMap<&'static [u8], Places>,
}

pub(crate) struct Class {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) style: Style,
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// A global table of functions.
    Global,
    /// The type of some handles. Its functions are methods.
    Handle,
    /// A table that functions take or give. Its functions are methods, made where the table is.
    Record,
    /// The table that a test body gets. Its functions are methods.
    Scenario,
}

pub(crate) struct Member {
    pub(crate) name: &'static str,
    /// The name and type of each parameter; `None` for a property.
    pub(crate) params: Option<Vec<(&'static str, &'static str)>>,
    /// The property's type, or what the function returns.
    pub(crate) ty: &'static str,
    pub(crate) doc: &'static str,
    pub(super) max_arguments: usize,
    pub(super) run: Run,
    pub(super) write: Option<Body<()>>,
}

pub(super) enum Run {
    /// A handle's property that only looks at the world, which is the quickest shortcut.
    Read(Reading),
    /// Gives one value, and so can take a shortcut.
    Single(Body<Reply>),
    Multiple(Body<MultiValue>),
    /// Only described here.
    Elsewhere,
}

/// What a property's body takes: the id of its class, or the handle if it serves several.
pub(super) trait Subject {
    fn of(handle: Handle) -> Self;
}

impl<I: Entity> Subject for I {
    #[inline]
    fn of(handle: Handle) -> I {
        I::from_number(handle.number)
    }
}

impl Subject for Handle {
    #[inline]
    fn of(handle: Handle) -> Handle {
        handle
    }
}

impl Api {
    /// Starts a class, or with an empty `doc` adds to one.
    pub(super) fn class(
        &mut self,
        style: Style,
        name: &'static str,
        doc: &'static str,
    ) -> &mut Class {
        let known = self.classes.iter().position(|class| class.name == name);
        let index = known.unwrap_or_else(|| {
            self.classes.push(Class {
                name,
                doc,
                style,
                members: Vec::new(),
            });
            self.classes.len() - 1
        });
        &mut self.classes[index]
    }

    pub(super) fn alias(&mut self, name: &'static str, ty: &'static str, doc: &'static str) {
        self.aliases.push([name, ty, doc]);
    }

    pub(super) fn finished(mut self) -> Api {
        for (class_index, class) in self
            .classes
            .iter()
            .enumerate()
            .filter(|(_, class)| class.style == Style::Handle)
        {
            for (index, member) in class.members.iter().enumerate() {
                for kind in Kind::ALL.iter().filter(|kind| kind.class() == class.name) {
                    self.by_name.entry(member.name.as_bytes()).or_default()[*kind as usize] =
                        Some((class_index, index));
                }
            }
        }
        self
    }
}

impl Class {
    /// Adds a property or, if the signature has parameters, a function.
    pub(super) fn add<R: Output>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        body: impl Fn(&Call<'_>) -> Result<R, CallError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.push(
            signature,
            doc,
            Run::Single(observed(move |call| body(call)?.into_reply(call))),
        )
    }

    /// Adds a handle's property that only looks at the world. `body` must give `None` if the thing
    /// is gone, since the shortcut does not ask that first. Only `id` and `exists` still answer.
    pub(super) fn read<S: Subject, T: Field>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        body: impl Fn(&State, S) -> Option<T> + Send + Sync + 'static,
    ) -> &mut Self {
        let reading: Reading = Box::new(move |state, handle| {
            let value = body(state, S::of(handle))?;
            Some(Seen::Data(value.into_data(state)))
        });
        self.push(signature, doc, Run::Read(reading))
    }

    /// The same for a text, which then needs no copy of its own.
    pub(super) fn read_text<S: Subject>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        body: impl Fn(&State, S) -> Option<&str> + Send + Sync + 'static,
    ) -> &mut Self {
        let reading: Reading =
            Box::new(move |state, handle| body(state, S::of(handle)).map(Seen::Text));
        self.push(signature, doc, Run::Read(reading))
    }

    /// Adds a function that takes or gives any number of values.
    pub(super) fn variadic(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        body: impl Fn(&Call<'_>) -> Result<MultiValue, CallError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.push(signature, doc, Run::Multiple(observed(body)))
    }

    pub(super) fn describe(&mut self, signature: &'static str, doc: &'static str) -> &mut Self {
        self.push(signature, doc, Run::Elsewhere)
    }

    /// Lets mods assign to the last property. The new value is argument 0.
    pub(super) fn writable(
        &mut self,
        write: impl Fn(&Call<'_>) -> Result<(), CallError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.members
            .last_mut()
            .expect("a property comes first")
            .write = Some(observed(write));
        self
    }

    fn push(&mut self, signature: &'static str, doc: &'static str, run: Run) -> &mut Self {
        let (head, ty) = split_outside_brackets(signature, ':')
            .next()
            .map_or((signature, ""), |head| (head, &signature[head.len()..]));
        let (name, params) = head.split_once('(').map_or((head, None), |(name, params)| {
            (name, params.strip_suffix(')'))
        });
        let param = |param: &'static str| {
            param
                .split_once(':')
                .map(|(name, ty)| (name.trim(), ty.trim()))
        };
        let params: Option<Vec<_>> = params.map(|params| {
            split_outside_brackets(params, ',')
                .filter_map(param)
                .collect()
        });
        let max_arguments = match params.as_deref() {
            Some([.., ("...", _)]) => usize::MAX,
            params => params.map_or(0, <[_]>::len),
        };
        self.members.push(Member {
            max_arguments,
            name,
            params,
            ty: ty.trim_start_matches([':', ' ']),
            doc,
            run,
            write: None,
        });
        self
    }
}

impl Member {
    pub(crate) fn is_writable(&self) -> bool {
        self.write.is_some()
    }
}

/// Lets a replay see what each call changes.
fn observed<R>(
    body: impl Fn(&Call<'_>) -> Result<R, CallError> + Send + Sync + 'static,
) -> Body<R> {
    Box::new(move |call| {
        let _observed = call.host.observe(call.vm);
        body(call)
    })
}

fn split_outside_brackets(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |c: char| {
        depth += i32::from("({<".contains(c)) - i32::from(")}>".contains(c));
        depth == 0 && c == separator
    })
}
