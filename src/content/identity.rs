//! The ways to name a definition.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! index_ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(u32);

        impl $name {
            /// The id at a position among the definitions of its kind.
            pub const fn from_index(index: u32) -> Self {
                Self(index)
            }

            /// The position among the definitions of its kind.
            pub const fn index(self) -> u32 {
                self.0
            }
        }
    )*};
}

index_ids! {
    /// An item definition.
    ItemId
    /// A resource definition.
    ResourceAssetId
    /// A gathering node definition.
    NodeAssetId
    /// A loot table.
    LootId
}

/// An asset of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AssetId {
    /// An item.
    Item(ItemId),
    /// A tree or bush.
    Resource(ResourceAssetId),
    /// A gathering node.
    Node(NodeAssetId),
}

/// What every definition has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AssetInfo {
    /// As first written; matched in any letter case.
    pub name: String,
    /// What players see.
    pub display_name: String,
    /// The legacy id.
    pub id: Option<u16>,
    /// Shown as 32 hex digits: `guid.simple()`.
    pub guid: Option<Uuid>,
    /// Free-form dotted labels.
    pub tags: Vec<String>,
    /// Other names, given by content files that reached this asset through its GUID.
    pub aliases: Vec<String>,
    /// A placeholder for an asset that a map or save uses but that is not loaded.
    pub missing: bool,
}

/// An asset as a user gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetRef<'a> {
    /// A name in any letter case; failing that, a GUID or legacy id written out.
    Name(&'a str),
    /// A legacy id.
    Id(i64),
    /// A GUID.
    Guid(Uuid),
}

impl AssetInfo {
    /// Whether it has a tag, or one below it: `food.fruit` counts as `food`.
    pub fn has_tag(&self, wanted: &str) -> bool {
        self.tags.iter().any(|tag| is_within(tag, wanted))
    }

    /// An identity whose display name is made from `name`: `rain_barrel` shows as `Rain Barrel`.
    pub(crate) fn named(name: &str) -> Self {
        let capitalised = |word: &str| {
            let mut letters = word.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        };
        let display_name = name
            .split('_')
            .map(capitalised)
            .collect::<Vec<_>>()
            .join(" ");
        Self {
            name: name.to_owned(),
            display_name,
            ..Self::default()
        }
    }
}

/// Whether a dotted tag is `wanted`, or lies below it, in any letter case.
pub(crate) fn is_within(tag: &str, wanted: &str) -> bool {
    tag.split_at_checked(wanted.len())
        .is_some_and(|(head, rest)| {
            head.eq_ignore_ascii_case(wanted) && (rest.is_empty() || rest.starts_with('.'))
        })
}

impl From<ItemId> for AssetId {
    fn from(id: ItemId) -> Self {
        Self::Item(id)
    }
}

impl From<ResourceAssetId> for AssetId {
    fn from(id: ResourceAssetId) -> Self {
        Self::Resource(id)
    }
}

impl From<NodeAssetId> for AssetId {
    fn from(id: NodeAssetId) -> Self {
        Self::Node(id)
    }
}

impl<'a> From<&'a str> for AssetRef<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for AssetRef<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl From<u16> for AssetRef<'_> {
    fn from(id: u16) -> Self {
        Self::Id(id.into())
    }
}

impl fmt::Display for AssetRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "{name:?}"),
            Self::Id(id) => write!(f, "id {id}"),
            Self::Guid(guid) => write!(f, "GUID {}", guid.simple()),
        }
    }
}
