//! Whatever holds items: players, storage pieces and mods' own containers.
//!
//! A container that has shrunk keeps the items beyond its size. They can be taken, and nothing
//! new goes there.

mod changes;
mod contents;
mod item;
mod moving;
mod opening;
mod owned;
mod slots;
mod stack;
mod transfer;

use serde::{Deserialize, Serialize};

pub(crate) use self::changes::Unannounced;
pub(crate) use self::item::{ItemOptions, check_label};
pub use self::moving::Side;
pub(crate) use self::opening::Opened;
pub(crate) use self::owned::{Container, ModContainers};
pub(crate) use self::slots::Slots;
pub(crate) use self::stack::Details;
pub(crate) use self::stack::FULL_QUALITY;
pub use self::stack::Stack;
pub(crate) use self::transfer::{Source, Target};
use super::data::Data;
use super::hook::{Editable, Field, FieldType};
use super::ids::{BarricadeId, ContainerId, Handle, Kind, PlayerId};
use super::state::State;

/// Names a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Holder {
    /// A player's inventory.
    Player(PlayerId),
    /// A storage piece.
    Barricade(BarricadeId),
    /// One that a mod has made.
    Mod(ContainerId),
}

impl Holder {
    pub(crate) fn player(self) -> Option<PlayerId> {
        match self {
            Holder::Player(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn barricade(self) -> Option<BarricadeId> {
        match self {
            Holder::Barricade(id) => Some(id),
            _ => None,
        }
    }
}

impl From<Holder> for Handle {
    fn from(holder: Holder) -> Handle {
        match holder {
            Holder::Player(PlayerId(number)) => Handle {
                kind: Kind::PlayerContainer,
                number,
            },
            Holder::Barricade(BarricadeId(number)) => Handle {
                kind: Kind::BarricadeContainer,
                number,
            },
            Holder::Mod(id) => id.into(),
        }
    }
}

impl Handle {
    /// The container that this handle is.
    #[inline]
    pub(crate) fn holder(self) -> Option<Holder> {
        match self.kind {
            Kind::PlayerContainer => Some(Holder::Player(PlayerId(self.number))),
            Kind::BarricadeContainer => Some(Holder::Barricade(BarricadeId(self.number))),
            Kind::Container => Some(Holder::Mod(ContainerId(self.number))),
            _ => None,
        }
    }
}

impl Field for Holder {
    const TYPE: FieldType = FieldType::plain("Container");

    fn to_data(&self, _: &State) -> Data {
        Data::Handle((*self).into())
    }
}

impl Editable for Holder {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        match data {
            Data::Handle(handle) => match handle.holder() {
                Some(holder) => state.check(*handle).map(|()| holder),
                None => Err(data.mismatch("a Container, such as its `container`")),
            },
            _ => Err(data.mismatch("a Container")),
        }
    }
}
