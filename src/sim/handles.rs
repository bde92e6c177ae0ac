//! What can be asked of any handle, whatever its kind.

use super::container::Holder;
use super::data::Data;
use super::hook::{Editable, Field, FieldType};
use super::ids::*;
use super::state::State;

impl State {
    /// Whether the thing is still in the world. A player exists while online, and a felled tree
    /// still exists.
    #[inline]
    pub fn exists(&self, handle: impl Into<Handle>) -> bool {
        let handle = handle.into();
        if let Some(holder) = handle.holder() {
            return self.container_exists(holder);
        }
        match handle.asset() {
            Some(asset) => !self.content.info(asset).missing,
            None => self.entity_exists(handle),
        }
    }

    /// Says why a stale handle cannot be used.
    #[inline]
    pub(crate) fn check(&self, handle: Handle) -> Result<(), String> {
        if self.exists(handle) {
            Ok(())
        } else {
            Err(self.stale(handle))
        }
    }

    #[cold]
    pub(crate) fn stale(&self, handle: Handle) -> String {
        let fate = if handle.kind == Kind::Player {
            "has left"
        } else {
            "no longer exists"
        };
        format!(
            "is {}, which {fate}; check `.exists` first",
            self.describe(handle)
        )
    }

    /// The thing as messages name it: `Player Ana`, `Resource 12 (birch)`.
    pub(crate) fn describe(&self, handle: Handle) -> String {
        let class = handle.kind.class();
        let number = handle.number;
        match handle.holder() {
            Some(Holder::Player(id)) => return format!("{class} of {}", self.describe(id.into())),
            Some(Holder::Barricade(id)) => {
                return format!("{class} of {}", self.describe(id.into()));
            }
            _ => {}
        }
        let asset = self
            .asset_of(handle)
            .map(|asset| &self.content.info(asset).name);
        match (handle.id().and_then(|id| self.players.get(id)), asset) {
            (Some(player), _) => format!("{class} {}", player.name),
            (_, Some(name)) if handle.asset().is_some() => format!("{class} {name}"),
            (_, Some(name)) => format!("{class} {number} ({name})"),
            _ => format!("{class} {number}"),
        }
    }

    /// A value as messages show it.
    pub(crate) fn show(&self, data: &Data) -> String {
        data.show(&|handle| self.describe(handle))
    }
}

impl Field for Handle {
    const TYPE: FieldType = FieldType::plain("Entity");

    fn to_data(&self, _: &State) -> Data {
        Data::Handle(*self)
    }
}

impl Editable for Handle {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        match data {
            Data::Handle(handle) if handle.asset().is_none() && handle.holder().is_none() => {
                state.check(*handle).map(|()| *handle)
            }
            _ => Err(data.mismatch("something in the world, such as a Resource or Player")),
        }
    }
}
