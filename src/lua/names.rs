//! A number for each name in the API, so that a shortcut finds a member without comparing text.

use std::sync::LazyLock;

use super::api::API;
use crate::sim::hook::Hook;

/// The names of all members and event fields, sorted.
static NAMES: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let members = API.classes.iter().flat_map(|class| &class.members);
    let mut names: Vec<_> = members
        .map(|member| member.name.trim_end_matches('?'))
        .collect();
    let fields = Hook::ALL.iter().flat_map(|hook| &hook.info().fields);
    names.extend(fields.map(|field| field.name.as_str()));
    names.sort_unstable();
    names.dedup();
    assert!(i16::try_from(names.len()).is_ok(), "an atom has 15 bits");
    names
});

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Name(u16);

impl Name {
    /// Every name, in the order of their indexes.
    pub(super) fn all() -> impl Iterator<Item = Name> {
        (0..NAMES.len() as u16).map(Name)
    }

    pub(super) fn find(text: &[u8]) -> Option<Name> {
        let place = NAMES.binary_search_by(|name| name.as_bytes().cmp(text));
        Some(Name(place.ok()? as u16))
    }

    /// An atom is the number that Luau keeps with a string. It is negative for any other text.
    #[inline]
    pub(super) fn from_atom(atom: i32) -> Option<Name> {
        u16::try_from(atom).ok().map(Name)
    }

    pub(super) fn atom(self) -> i16 {
        self.0 as i16
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn text(self) -> &'static str {
        NAMES[self.index()]
    }
}
