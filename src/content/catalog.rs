//! The definitions of one kind, and the index that finds them.
//!
//! The index only ever gains entries. It proposes candidates, and each is checked against the
//! definition itself, so an entry left behind by a changed id does no harm.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use uuid::Uuid;

use super::patch::Asset;
use super::{AssetInfo, AssetRef};
use crate::text::did_you_mean;

/// Index entries that a clone copies; more are moved into the shared part.
const MAX_RECENT_ENTRIES: usize = 128;

/// Why a name, GUID or legacy id does not pick out one asset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    /// Nothing matches.
    #[error("unknown {kind} {asset}{suggestion}")]
    Unknown {
        /// `item`, `resource`, `node` or `loot table`.
        kind: &'static str,
        /// What was asked for.
        asset: String,
        /// `; did you mean "x"?`, or empty.
        suggestion: String,
    },
    /// Several imported assets share the name.
    #[error(
        "more than one {kind} is called {asset}; use one of these ids instead: {}",
        ids.join(", ")
    )]
    Ambiguous {
        /// `item`, `resource`, `node` or `loot table`.
        kind: &'static str,
        /// What was asked for.
        asset: String,
        /// The legacy id, or else the GUID, of each.
        ids: Vec<String>,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog<T> {
    assets: Arc<Vec<Arc<T>>>,
    settled: Arc<Index>,
    recent: Index,
}

/// From the hash of a lower-case name, GUID or legacy id to positions.
type Index = FxHashMap<u64, Vec<u32>>;

impl<T: Asset> Catalog<T> {
    pub(crate) fn get(&self, index: u32) -> &T {
        &self.assets[index as usize]
    }

    /// The caller must leave the name, aliases, GUID and legacy id alone: [`Self::set`] changes
    /// those.
    pub(crate) fn get_mut(&mut self, index: u32) -> &mut T {
        Arc::make_mut(&mut Arc::make_mut(&mut self.assets)[index as usize])
    }

    /// The number of ids in use, placeholders included.
    pub(crate) fn len(&self) -> u32 {
        self.assets.len() as u32
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(self.assets.iter().map(Arc::as_ref))
    }

    pub(crate) fn present(&self) -> impl Iterator<Item = (u32, &T)> {
        self.all().filter(|(_, asset)| !asset.info().missing)
    }

    /// Replaces the definition at `slot`, or adds one.
    pub(crate) fn set(&mut self, slot: Option<u32>, asset: T) -> u32 {
        let index = slot.unwrap_or(self.len());
        let info = asset.info();
        let names = std::iter::once(&info.name)
            .chain(&info.aliases)
            .map(|name| AssetRef::Name(name));
        for key in names
            .chain(info.guid.map(AssetRef::Guid))
            .chain(info.id.map(AssetRef::from))
            .map(hash)
        {
            if !self.candidates(key).any(|known| known == index) {
                // Into the small index, so that clones can go on sharing the large one.
                self.recent.entry(key).or_default().push(index);
            }
        }
        if self.recent.len() > MAX_RECENT_ENTRIES {
            let settled = Arc::make_mut(&mut self.settled);
            for (key, indexes) in self.recent.drain() {
                settled.entry(key).or_default().extend(indexes);
            }
        }
        let assets = Arc::make_mut(&mut self.assets);
        match slot {
            Some(slot) => assets[slot as usize] = Arc::new(asset),
            None => assets.push(Arc::new(asset)),
        }
        index
    }

    /// Everything that `asset` names exactly, placeholders included.
    pub(crate) fn matching(&self, asset: AssetRef<'_>) -> impl Iterator<Item = u32> {
        self.candidates(hash(asset))
            .filter(move |&index| is_named(self.get(index).info(), asset))
    }

    /// The one loaded definition that `asset` names, if there is any.
    pub(crate) fn try_find(&self, asset: AssetRef<'_>) -> Result<Option<u32>, LookupError> {
        let mut found = self
            .matching(asset)
            .filter(|&index| !self.get(index).info().missing);
        match (found.next(), found.next(), asset) {
            (Some(first), Some(second), _) => {
                let ids = [first, second]
                    .into_iter()
                    .chain(found)
                    .map(|index| unique_name(self.get(index).info()));
                Err(LookupError::Ambiguous {
                    kind: T::KIND,
                    asset: asset.to_string(),
                    ids: ids.collect(),
                })
            }
            // Only after the names, so an asset that is called "13" wins over the one with that id.
            (None, _, AssetRef::Name(text)) => {
                written_id(text).map_or(Ok(None), |id| self.try_find(id))
            }
            (first, ..) => Ok(first),
        }
    }

    pub(crate) fn find(&self, asset: AssetRef<'_>) -> Result<u32, LookupError> {
        self.try_find(asset)?.ok_or_else(|| {
            let suggestion = match asset {
                AssetRef::Name(name) => {
                    did_you_mean(name, self.present().map(|(_, asset)| &asset.info().name))
                }
                AssetRef::Id(_) | AssetRef::Guid(_) => String::new(),
            };
            LookupError::Unknown {
                kind: T::KIND,
                asset: asset.to_string(),
                suggestion,
            }
        })
    }

    fn candidates(&self, key: u64) -> impl Iterator<Item = u32> {
        self.settled
            .get(&key)
            .into_iter()
            .chain(self.recent.get(&key))
            .flatten()
            .copied()
    }
}

/// The legacy id or GUID that `text` spells out.
pub(super) fn written_id(text: &str) -> Option<AssetRef<'static>> {
    Uuid::try_parse(text)
        .map(AssetRef::Guid)
        .ok()
        .or_else(|| text.parse().ok().map(AssetRef::Id))
}

fn lower_case(name: &str) -> Cow<'_, str> {
    if name
        .bytes()
        .any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii())
    {
        name.to_lowercase().into()
    } else {
        name.into()
    }
}

fn hash(asset: AssetRef<'_>) -> u64 {
    match asset {
        AssetRef::Name(name) => FxBuildHasher.hash_one(lower_case(name)),
        AssetRef::Id(id) => FxBuildHasher.hash_one(id),
        AssetRef::Guid(guid) => FxBuildHasher.hash_one(guid),
    }
}

fn is_named(info: &AssetInfo, asset: AssetRef<'_>) -> bool {
    match asset {
        AssetRef::Name(name) => std::iter::once(&info.name)
            .chain(&info.aliases)
            .any(|own| own.eq_ignore_ascii_case(name) || lower_case(own) == lower_case(name)),
        AssetRef::Id(id) => info.id.map(i64::from) == Some(id),
        AssetRef::Guid(guid) => info.guid == Some(guid),
    }
}

fn unique_name(info: &AssetInfo) -> String {
    let guid = || info.guid.map(|guid| guid.simple().to_string());
    info.id
        .map(|id| id.to_string())
        .or_else(guid)
        .unwrap_or_else(|| "(none)".to_owned())
}

impl<T: Asset> FromIterator<T> for Catalog<T> {
    fn from_iter<I: IntoIterator<Item = T>>(assets: I) -> Self {
        let mut catalog = Self::default();
        for asset in assets {
            catalog.set(None, asset);
        }
        catalog
    }
}

impl<T: PartialEq> PartialEq for Catalog<T> {
    fn eq(&self, other: &Self) -> bool {
        self.assets == other.assets
    }
}

impl<T: Serialize> Serialize for Catalog<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.assets.serialize(serializer)
    }
}

impl<'de, T: Asset + Deserialize<'de>> Deserialize<'de> for Catalog<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}
