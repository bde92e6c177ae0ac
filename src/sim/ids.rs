//! Entity ids, and the one handle type that stands for any of them.

use serde::{Deserialize, Serialize};

use super::data::Data;
use super::entity::entity_kinds;
use super::hook::{Editable, Field, FieldType};
use super::state::State;

/// Names an entity or an asset. A number is never reused within a kind, and fits in 56 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(expecting = "a thing, such as {\"kind\": \"resource\", \"id\": 1}")]
pub struct Handle {
    pub(crate) kind: Kind,
    #[serde(rename = "id")]
    pub(crate) number: u64,
}

impl Handle {
    /// The id inside, if it is of that kind.
    pub(crate) fn id<I: Entity>(self) -> Option<I> {
        (self.kind == I::KIND).then(|| I::from_number(self.number))
    }
}

/// An id type that a [`Handle`] can hold.
pub(crate) trait Entity: Copy + Into<Handle> {
    const KIND: Kind;
    fn from_number(number: u64) -> Self;

    fn number(self) -> u64 {
        self.into().number
    }
}

macro_rules! declare_ids {
    ($($(#[$doc:meta])* $module:ident::$kind:ident by $id:ident in $table:ident,)*) => {
        /// What a [`Handle`] points at.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Kind {
            ItemAsset, ResourceAsset, NodeAsset,
            // These two have the number of the player or barricade that they are part of.
            PlayerContainer, BarricadeContainer,
            $($kind,)*
        }

        impl Kind {
            /// Every kind, each at the index of its discriminant.
            pub(crate) const ALL: &[Kind] = &[
                Kind::ItemAsset, Kind::ResourceAsset, Kind::NodeAsset,
                Kind::PlayerContainer, Kind::BarricadeContainer,
                $(Kind::$kind,)*
            ];

            /// The class name that mods see.
            pub(crate) const fn class(self) -> &'static str {
                match self {
                    Kind::ItemAsset | Kind::ResourceAsset | Kind::NodeAsset => "Asset",
                    Kind::PlayerContainer | Kind::BarricadeContainer => "Container",
                    $(Kind::$kind => stringify!($kind),)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[derive(Serialize, Deserialize)]
            pub struct $id(pub(crate) u64);

            impl From<$id> for Handle {
                fn from(id: $id) -> Handle {
                    Handle { kind: Kind::$kind, number: id.0 }
                }
            }

            impl Entity for $id {
                const KIND: Kind = Kind::$kind;
                fn from_number(number: u64) -> Self {
                    Self(number)
                }
            }

            impl Field for $id {
                const TYPE: FieldType = FieldType::plain(stringify!($kind));
                fn to_data(&self, _: &State) -> Data {
                    Data::Handle((*self).into())
                }
            }

            impl Editable for $id {
                #[inline]
                fn from_data(data: &Data, state: &State) -> Result<Self, String> {
                    match data {
                        Data::Handle(handle) if handle.kind == Kind::$kind => {
                            state.check(*handle).map(|()| Self(handle.number))
                        }
                        _ => Err(data.mismatch(concat!("a ", stringify!($kind)))),
                    }
                }
            }
        )*
    };
}

entity_kinds!(declare_ids);
