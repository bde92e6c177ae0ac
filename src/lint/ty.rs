//! As much of a value's type as is needed to know its members.

use std::rc::Rc;

use crate::lua::{API, Class, Member, Style, manual};
use crate::sim::hook::{FieldInfo, FieldType, Hook, Shape};

/// Aliases may name each other.
const MAX_ALIAS_DEPTH: u8 = 4;

#[derive(Clone, Default)]
pub(super) enum Ty {
    #[default]
    Unknown,
    /// `_G`
    Globals,
    /// A table of Luau's own, such as `string`.
    Library(String),
    /// Any one of these classes.
    Classes(Vec<&'static Class>),
    /// The event of any one of these hooks.
    Event(Vec<Hook>),
    /// A table inside an event, and the name of its type.
    Record(&'static str, &'static [FieldInfo]),
    List(Rc<Ty>),
    Function(&'static Class, &'static Member),
    /// One of the mod's own functions, by where it is declared.
    Own(Place),
    /// `config`, or the table in it at this path.
    Config(Vec<String>),
    /// A string that is one of these words.
    Choice(Vec<&'static str>),
    /// An Asset's `name`.
    AssetName,
}

/// The number of a file, and a position in it.
pub(super) type Place = (usize, usize);

impl Ty {
    /// Reads a type in LuaLS's notation.
    pub(super) fn parse(text: &'static str) -> Ty {
        let text = text.trim().trim_end_matches('?');
        // In `A|B[]` only the last option is a list.
        if let Some(element) = text.strip_suffix("[]").filter(|rest| !rest.contains('|')) {
            return Ty::List(Rc::new(Ty::parse(element)));
        }
        let options = options(text);
        let words: Option<Vec<_>> = options.iter().map(|option| unquoted(option)).collect();
        if let Some(words) = words {
            return Ty::Choice(words);
        }
        let classes: Option<Vec<_>> = options.iter().map(|option| class(option)).collect();
        if let Some(classes) = classes {
            return Ty::Classes(classes);
        }
        let mut records = manual::records().iter();
        match records.find(|(name, _)| *name == text) {
            Some((name, fields)) => Ty::Record(name, fields),
            None => Ty::Unknown,
        }
    }

    pub(super) fn of_field(field: FieldType) -> Ty {
        let one = match field.shape {
            Shape::Choice(words) => Ty::Choice(words.to_vec()),
            _ => Ty::parse(field.name),
        };
        if field.list {
            Ty::List(Rc::new(one))
        } else {
            one
        }
    }

    /// The types of the parameters in `fun(a: A, b: B)`.
    pub(super) fn of_parameters(function: &'static str) -> Vec<Ty> {
        let inside = function
            .strip_prefix("fun(")
            .and_then(|rest| rest.split_once(')'));
        let Some((parameters, _)) = inside.filter(|(list, _)| !list.contains(['{', '<', '(']))
        else {
            return Vec::new();
        };
        let of_parameter = |parameter: &'static str| match parameter.split_once(':') {
            Some((_, ty)) => Ty::parse(ty),
            None => Ty::Unknown,
        };
        parameters.split(',').map(of_parameter).collect()
    }

    /// What a value is that may be either.
    pub(super) fn or(self, other: Ty) -> Ty {
        match (self, other) {
            (Ty::Event(mut hooks), Ty::Event(more)) => {
                for hook in more {
                    if !hooks.contains(&hook) {
                        hooks.push(hook);
                    }
                }
                Ty::Event(hooks)
            }
            (Ty::Classes(mut classes), Ty::Classes(more)) => {
                for class in more {
                    if classes.iter().all(|known| known.name != class.name) {
                        classes.push(class);
                    }
                }
                Ty::Classes(classes)
            }
            (Ty::AssetName, Ty::AssetName) => Ty::AssetName,
            _ => Ty::Unknown,
        }
    }

    pub(super) fn element(&self) -> Ty {
        match self {
            Ty::List(element) => Ty::clone(element),
            _ => Ty::Unknown,
        }
    }
}

/// The members of a union such as `Player|string`, with aliases written out.
pub(super) fn options(text: &'static str) -> Vec<&'static str> {
    let mut options = vec![text];
    for _ in 0..MAX_ALIAS_DEPTH {
        let parts = options.iter().flat_map(|option| option.split('|'));
        options = parts
            .map(|part| meaning(part.trim().trim_end_matches('?')))
            .collect();
    }
    options
}

/// A record's optional members are declared with a question mark.
pub(super) fn name_of(member: &Member) -> &'static str {
    member.name.trim_end_matches('?')
}

pub(super) fn class(name: &str) -> Option<&'static Class> {
    let mut classes = API.classes.iter();
    classes.find(|class| class.name == name && class.style != Style::Global)
}

fn meaning(name: &'static str) -> &'static str {
    let alias = API.aliases.iter().find(|[alias, ..]| *alias == name);
    alias.map_or(name, |[_, ty, _]| ty)
}

fn unquoted(text: &'static str) -> Option<&'static str> {
    text.strip_prefix('"')?.strip_suffix('"')
}
