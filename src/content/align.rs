//! Keeping ids meaningful when content changes under a world.
//!
//! Entities hold plain indexes. Whoever stores them also stores an [`AssetTable`], and renumbers
//! whatever content is loaded later to match it.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::catalog::Catalog;
use super::patch::Asset;
use super::{AssetId, AssetInfo, AssetRef, Content, ItemId, NodeAssetId, ResourceAssetId};

/// What identifies an asset from one run to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AssetKey {
    /// Empty in a map's tree file.
    pub name: String,
    /// Wins over the other two.
    pub guid: Option<Uuid>,
    /// The legacy id.
    pub id: Option<u16>,
}

/// The key behind each item, resource and node id. Loot ids are not covered: do not store them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AssetTable {
    pub(crate) items: Vec<AssetKey>,
    pub(crate) resources: Vec<AssetKey>,
    pub(crate) nodes: Vec<AssetKey>,
}

/// Which catalog an [`AssetKey`] belongs to.
#[derive(Clone, Copy)]
pub(crate) enum AssetKind {
    Item,
    Resource,
    Node,
}

/// The new id of each old one.
pub(crate) struct Renumbering {
    items: Vec<u32>,
}

impl Content {
    /// The key behind each id, placeholders included.
    pub fn table(&self) -> AssetTable {
        AssetTable {
            items: keys(&self.items),
            resources: keys(&self.resources),
            nodes: keys(&self.nodes),
        }
    }

    /// The same definitions, numbered so that ids made under `table` keep their meaning. A key that
    /// nothing matches gets a `missing` placeholder, and definitions that `table` lacks come last.
    #[must_use]
    pub fn aligned_to(&self, table: &AssetTable) -> Self {
        if self.table() == *table {
            return self.clone();
        }
        let items = places(&self.items, &table.items);
        let resources = places(&self.resources, &table.resources);
        let ids = Renumbering { items };
        Self {
            items: rearranged(&self.items, &table.items, &ids.items, &ids),
            resources: rearranged(&self.resources, &table.resources, &resources, &ids),
            nodes: rearranged(
                &self.nodes,
                &table.nodes,
                &places(&self.nodes, &table.nodes),
                &ids,
            ),
            // Nothing stores the id of a loot table or blueprint, so those keep their order.
            loot: rearranged(&self.loot, &[], &places(&self.loot, &[]), &ids),
            blueprints: rearranged(&self.blueprints, &[], &places(&self.blueprints, &[]), &ids),
            scenery: self.scenery.clone(),
        }
    }

    /// What identifies an asset in any content.
    pub(crate) fn key_of(&self, asset: AssetId) -> AssetKey {
        AssetKey::of(self.info(asset))
    }

    /// The asset of a kind that a key stands for, which may be a placeholder.
    pub(crate) fn find_key(&self, kind: AssetKind, key: &AssetKey) -> Option<AssetId> {
        Some(match kind {
            AssetKind::Item => ItemId::from_index(best_match(&self.items, key)?).into(),
            AssetKind::Resource => {
                ResourceAssetId::from_index(best_match(&self.resources, key)?).into()
            }
            AssetKind::Node => NodeAssetId::from_index(best_match(&self.nodes, key)?).into(),
        })
    }

    /// Adds a `missing` placeholder.
    pub(crate) fn add_placeholder(&mut self, kind: AssetKind, key: &AssetKey) -> AssetId {
        match kind {
            AssetKind::Item => ItemId::from_index(self.items.set(None, key.placeholder())).into(),
            AssetKind::Resource => {
                ResourceAssetId::from_index(self.resources.set(None, key.placeholder())).into()
            }
            AssetKind::Node => {
                NodeAssetId::from_index(self.nodes.set(None, key.placeholder())).into()
            }
        }
    }

    /// The id of each of a map's `keys`, in content that has gained a `missing` placeholder for
    /// each unknown one.
    pub fn with_resources(&self, keys: &[AssetKey]) -> (Self, Vec<ResourceAssetId>) {
        let mut content = self.clone();
        let resolve = |key: &AssetKey| {
            let found = content
                .resources
                .matching(key.as_asset())
                // A loaded definition wins over a placeholder, since false sorts first.
                .min_by_key(|&index| content.resources.get(index).info.missing);
            ResourceAssetId::from_index(
                found.unwrap_or_else(|| content.resources.set(None, key.placeholder())),
            )
        };
        let ids = keys.iter().map(resolve).collect();
        (content, ids)
    }
}

impl AssetKey {
    /// The key of an asset known only by name.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    fn of(info: &AssetInfo) -> Self {
        Self {
            name: info.name.clone(),
            guid: info.guid,
            id: info.id,
        }
    }

    /// The strongest part of the key.
    pub(crate) fn as_asset(&self) -> AssetRef<'_> {
        self.guid
            .map(AssetRef::Guid)
            .or(self.id.map(AssetRef::from))
            .unwrap_or(AssetRef::Name(&self.name))
    }

    fn placeholder<T: Asset>(&self) -> T {
        let name = match self.as_asset() {
            AssetRef::Guid(guid) if self.name.is_empty() => guid.simple().to_string(),
            AssetRef::Id(id) if self.name.is_empty() => id.to_string(),
            _ => self.name.clone(),
        };
        let mut asset = T::default();
        *asset.info_mut() = AssetInfo {
            guid: self.guid,
            id: self.id,
            missing: true,
            ..AssetInfo::named(&name)
        };
        asset
    }
}

impl Renumbering {
    pub(super) fn item(&self, id: ItemId) -> ItemId {
        ItemId::from_index(self.items[id.index() as usize])
    }
}

fn keys<T: Asset>(catalog: &Catalog<T>) -> Vec<AssetKey> {
    catalog
        .all()
        .map(|(_, asset)| AssetKey::of(asset.info()))
        .collect()
}

/// What of a key to look for, and whether the legacy ids must then agree too.
type Evidence = fn(&AssetKey) -> Option<(AssetRef<'_>, bool)>;

/// The strongest first.
const EVIDENCE: [Evidence; 4] = [
    |key| Some((AssetRef::Guid(key.guid?), false)),
    |key| Some((AssetRef::Name(&key.name), true)),
    |key| Some((AssetRef::Name(&key.name), false)),
    |key| key.guid.is_none().then_some((key.id?.into(), false)),
];

/// The definitions that one piece of evidence points to. Two different GUIDs never match.
fn candidates<T: Asset>(catalog: &Catalog<T>, key: &AssetKey, evidence: Evidence) -> Vec<u32> {
    let Some((asset, needs_id)) = evidence(key) else {
        return Vec::new();
    };
    let agrees = |&index: &u32| {
        let info = catalog.get(index).info();
        let guids_agree = info
            .guid
            .zip(key.guid)
            .is_none_or(|(ours, theirs)| ours == theirs);
        guids_agree && (!needs_id || info.id == key.id)
    };
    catalog.matching(asset).filter(agrees).collect()
}

/// A loaded definition wins over a placeholder.
fn best_match<T: Asset>(catalog: &Catalog<T>, key: &AssetKey) -> Option<u32> {
    let found = EVIDENCE
        .into_iter()
        .flat_map(|evidence| candidates(catalog, key, evidence));
    found.min_by_key(|&index| catalog.get(index).info().missing)
}

/// The new position of each definition. Stronger evidence is used up first.
fn places<T: Asset>(catalog: &Catalog<T>, keys: &[AssetKey]) -> Vec<u32> {
    let mut places = vec![None; catalog.len() as usize];
    let mut unmatched: Vec<_> = (0..).zip(keys).collect();
    for evidence in EVIDENCE {
        for (place, key) in std::mem::take(&mut unmatched) {
            let mut found = candidates(catalog, key, evidence).into_iter();
            match found.find(|&index| places[index as usize].is_none()) {
                Some(index) => places[index as usize] = Some(place),
                None => unmatched.push((place, key)),
            }
        }
    }
    // Definitions that no key has claimed are new, and go after all the old ids.
    let mut next = keys.len() as u32..;
    places
        .into_iter()
        .filter_map(|place| place.or_else(|| next.next()))
        .collect()
}

fn rearranged<T: Asset>(
    catalog: &Catalog<T>,
    keys: &[AssetKey],
    places: &[u32],
    ids: &Renumbering,
) -> Catalog<T> {
    // Room for the case that no definition matches any key. Unused slots fall away below.
    let mut slots: Vec<Option<T>> = vec![None; keys.len() + places.len()];
    for ((_, asset), &place) in catalog.all().zip(places) {
        slots[place as usize].insert(asset.clone()).renumber(ids);
    }
    let filled = |(place, slot): (usize, Option<T>)| {
        slot.or_else(|| keys.get(place).map(AssetKey::placeholder))
    };
    slots.into_iter().enumerate().filter_map(filled).collect()
}
