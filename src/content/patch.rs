//! Key-by-key merging.
//!
//! `definition!` declares each key once: its type, default and check. From that come the resolved
//! struct, the patch that a content file holds (every key optional, references still by name),
//! merging and renumbering.

use std::fmt;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::align::Renumbering;
use super::{
    ArmorTier, AssetInfo, AssetRef, Bleeding, Bones, Build, Content, Holiday, ItemId, LootId,
    TankSource,
};
use crate::toml_file::BadValue;

/// No collider is larger than this on a side; queries rely on shapes being local.
const MAX_SIZE_METRES: f32 = 128.0;

/// A value that a content file can set.
pub(crate) trait Field {
    type Patch;

    fn merge(&mut self, patch: &Self::Patch, content: &Content) -> Result<(), BadValue>;

    fn renumber(&mut self, _: &Renumbering) {}
}

/// A definition that has a name of its own.
pub(crate) trait Asset: Field + Clone + Default {
    /// What errors call it.
    const KIND: &'static str;

    fn info(&self) -> &AssetInfo;

    fn info_mut(&mut self) -> &mut AssetInfo;

    fn identity(patch: &Self::Patch) -> IdentityPatch<'_>;
}

/// The keys that every kind of definition takes.
pub(crate) struct IdentityPatch<'a> {
    pub(super) display_name: &'a Option<String>,
    pub(super) id: Option<u16>,
    pub(super) guid: Option<Uuid>,
    pub(super) tags: &'a Option<Vec<String>>,
}

/// A name, GUID or legacy id in a content file. Empty text clears an earlier reference.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Reference {
    Name(String),
    Id(i64),
}

macro_rules! definition {
    // A table inside a definition, such as `melee`.
    ($(#[$doc:meta])* part $name:ident, $patch:ident $(, $verify:path)? { $($keys:tt)* }) => {
        definition!(@both $(#[$doc])* $name, $patch, [$($verify)?] [] [] { $($keys)* });

        impl $crate::content::patch::Field for Option<$name> {
            type Patch = $patch;

            fn merge(
                &mut self,
                patch: &$patch,
                content: &$crate::content::Content,
            ) -> Result<(), $crate::toml_file::BadValue> {
                self.get_or_insert_default().merge(patch, content)
            }

            fn renumber(&mut self, ids: &$crate::content::align::Renumbering) {
                if let Some(part) = self {
                    part.renumber(ids);
                }
            }
        }
    };
    // A definition with a name.
    ($(#[$doc:meta])* asset $kind:literal $name:ident, $patch:ident $(, $verify:path)? {
        $($keys:tt)*
    }) => {
        definition!(@both $(#[$doc])* $name, $patch, [$($verify)?] [info]
            [
                display_name: Option<String>,
                id: Option<u16>,
                guid: Option<uuid::Uuid>,
                tags: Option<Vec<String>>,
            ]
            { $($keys)* });

        impl $crate::content::patch::Asset for $name {
            const KIND: &'static str = $kind;

            fn info(&self) -> &$crate::content::AssetInfo {
                &self.info
            }

            fn info_mut(&mut self) -> &mut $crate::content::AssetInfo {
                &mut self.info
            }

            fn identity(patch: &$patch) -> $crate::content::patch::IdentityPatch<'_> {
                let $patch { display_name, id, guid, tags, .. } = patch;
                $crate::content::patch::IdentityPatch { display_name, id: *id, guid: *guid, tags }
            }
        }
    };
    (@both $(#[$doc:meta])* $name:ident, $patch:ident,
     [$($verify:path)?] [$($info:ident)?] [$($shared:tt)*] {
        $($(#[$key_doc:meta])* $key:ident: $type:ty = $default:expr $(=> $check:path)?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        // A recording holds content, and an older one lacks the newer keys.
        #[serde(default)]
        pub struct $name {
            $(
                /// Names and tags.
                pub $info: $crate::content::AssetInfo,
            )?
            $($(#[$key_doc])* pub $key: $type,)*
        }

        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $patch {
            $($key: Option<<$type as $crate::content::patch::Field>::Patch>,)*
            $($shared)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($info: Default::default(),)? $($key: $default,)* }
            }
        }

        impl $crate::content::patch::Field for $name {
            type Patch = $patch;

            fn merge(
                &mut self,
                patch: &$patch,
                content: &$crate::content::Content,
            ) -> Result<(), $crate::toml_file::BadValue> {
                $(if let Some(value) = &patch.$key {
                    $crate::content::patch::Field::merge(&mut self.$key, value, content)
                        $(.and_then(|()| $check(value)))?
                        .map_err(|bad| bad.under(stringify!($key)))?;
                })*
                $($verify(self)?;)?
                Ok(())
            }

            fn renumber(&mut self, ids: &$crate::content::align::Renumbering) {
                $($crate::content::patch::Field::renumber(&mut self.$key, ids);)*
            }
        }
    };
}

macro_rules! plain_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            type Patch = Self;

            fn merge(&mut self, patch: &Self, _: &Content) -> Result<(), BadValue> {
                self.clone_from(patch);
                Ok(())
            }
        }
    )*};
}

macro_rules! optional_fields {
    ($($type:ty),*) => {$(
        impl Field for Option<$type> {
            type Patch = $type;

            fn merge(&mut self, patch: &$type, _: &Content) -> Result<(), BadValue> {
                *self = Some(patch.to_owned());
                Ok(())
            }
        }
    )*};
}

macro_rules! reference_fields {
    ($($type:ty, $find:ident $(, $renumber:ident)?;)*) => {$(
        impl Field for Option<$type> {
            type Patch = Reference;

            fn merge(&mut self, patch: &Reference, content: &Content) -> Result<(), BadValue> {
                *self = match patch.as_asset() {
                    AssetRef::Name("") => None,
                    asset => Some(content.$find(asset).map_err(BadValue::new)?),
                };
                Ok(())
            }

            $(fn renumber(&mut self, ids: &Renumbering) {
                *self = self.map(|id| ids.$renumber(id));
            })?
        }
    )*};
}

plain_fields!(
    bool,
    u8,
    u16,
    u32,
    i8,
    i32,
    f32,
    [f32; 3],
    Vec<u8>,
    Vec<String>
);
plain_fields!(ArmorTier, Bleeding, Bones, Build, Holiday, TankSource);
optional_fields!(bool, u8, u16, u32, f32, [f32; 3], String);
reference_fields! {
    ItemId, find_item, item;
    // Loot tables keep their order when content is aligned, so only items are renumbered.
    LootId, find_loot;
}

pub(super) fn not_negative(value: &f32) -> Result<(), BadValue> {
    if *value >= 0.0 {
        Ok(())
    } else {
        Err(BadValue::new(format!("expected 0 or more, found {value}")))
    }
}

pub(super) fn at_least_one(value: &u32) -> Result<(), BadValue> {
    if *value >= 1 {
        Ok(())
    } else {
        Err(BadValue::new("expected 1 or more, found 0"))
    }
}

pub(super) fn chance(value: &f32) -> Result<(), BadValue> {
    if (0.0..=1.0).contains(value) {
        Ok(())
    } else {
        Err(BadValue::new(format!("expected 0 to 1, found {value}")))
    }
}

pub(super) fn collider(size: &[f32; 3]) -> Result<(), BadValue> {
    if size
        .iter()
        .all(|&side| side > 0.0 && side <= MAX_SIZE_METRES)
    {
        return Ok(());
    }
    Err(BadValue::new(format!(
        "each side must be above 0 and at most {MAX_SIZE_METRES} m, found {size:?}"
    )))
}

/// Checks the keys `{prefix}min` and `{prefix}max` against each other.
pub(super) fn ordered(prefix: &str, min: u32, max: u32) -> Result<(), BadValue> {
    if min <= max {
        return Ok(());
    }
    Err(BadValue::new(format!(
        "{prefix}min ({min}) is above {prefix}max ({max}); set both"
    )))
}

impl Reference {
    pub(crate) fn as_asset(&self) -> AssetRef<'_> {
        match self {
            Self::Name(name) => AssetRef::Name(name),
            Self::Id(id) => AssetRef::Id(*id),
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Id(id) => write!(f, "{id}"),
        }
    }
}

impl<'de> Deserialize<'de> for Reference {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl de::Visitor<'_> for Visitor {
            type Value = Reference;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name, GUID or legacy id")
            }

            fn visit_str<E>(self, name: &str) -> Result<Reference, E> {
                Ok(Reference::Name(name.to_owned()))
            }

            fn visit_i64<E>(self, id: i64) -> Result<Reference, E> {
                Ok(Reference::Id(id))
            }

            fn visit_u64<E>(self, id: u64) -> Result<Reference, E> {
                Ok(Reference::Id(id.try_into().unwrap_or(i64::MAX)))
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
