//! Item, resource, node and loot definitions.
//!
//! - A [`Content`] never changes. Extending one keeps every existing id, so a world can switch to
//!   the result.
//! - Every reference inside it is a valid id. Only imported loot tables can form a cycle.
//! - A `missing` placeholder has only an identity: look-ups by name and iteration skip it.

#[macro_use]
mod patch;

mod align;
mod barricade;
mod blueprint;
mod catalog;
mod identity;
mod item;
mod layer;
mod loot;
mod resource;
mod scenery;
mod skill;
mod utility;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use self::align::{AssetKey, AssetTable};
pub use self::barricade::{ArmorTier, BarricadeAsset, Build, TankSource};
pub use self::blueprint::{Blueprint, Portion, Stations};
pub use self::catalog::LookupError;
pub use self::identity::{
    AssetId, AssetInfo, AssetRef, ItemId, LootId, NodeAssetId, ResourceAssetId,
};
pub use self::item::{
    Bleeding, Bones, Consumable, DrinkEffects, Explosive, ItemAsset, Melee, Refill, Tool,
};
pub use self::layer::Layer;
pub use self::loot::{LootEntry, LootTable, LootTarget};
pub use self::resource::{Holiday, NodeAsset, ResourceAsset};
pub use self::skill::Skill;
pub use self::utility::{Detonator, Fertilizer, FuelCan};

pub(crate) use self::align::AssetKind;
pub(crate) use self::barricade::{DEFAULT_SLOTS, MAX_SLOTS, MAX_WIRE_METRES};
pub(crate) use self::blueprint::HEAT;
pub(crate) use self::catalog::Catalog;
pub(crate) use self::identity::is_within;
pub(crate) use self::patch::{Asset, Reference};
pub(crate) use self::scenery::{SceneryAssets, SourceAsset};

const BUILTIN_FILES: [(&str, &str); 5] = [
    ("built-in items", include_str!("builtin/items.toml")),
    (
        "built-in barricades",
        include_str!("builtin/barricades.toml"),
    ),
    ("built-in nature", include_str!("builtin/nature.toml")),
    ("built-in workings", include_str!("builtin/workings.toml")),
    (
        "built-in blueprints",
        include_str!("builtin/blueprints.toml"),
    ),
];

/// Every definition that a world can use. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub(crate) items: Catalog<ItemAsset>,
    pub(crate) resources: Catalog<ResourceAsset>,
    pub(crate) nodes: Catalog<NodeAsset>,
    pub(crate) loot: Catalog<LootTable>,
    #[serde(default)]
    pub(crate) blueprints: Catalog<Blueprint>,
    /// Used up once the map is read, so a recording leaves it out.
    #[serde(skip)]
    pub(crate) scenery: Arc<SceneryAssets>,
}

impl Content {
    /// The set that ships with Modgrove.
    pub fn builtin() -> Arc<Self> {
        static BUILTIN: LazyLock<Arc<Content>> = LazyLock::new(|| {
            let layers = BUILTIN_FILES
                .map(|(label, text)| Layer::parse(label, text).expect("built-in content parses"));
            Arc::new(
                Content::default()
                    .extended_all(&layers)
                    .expect("built-in content is consistent"),
            )
        });
        Arc::clone(&BUILTIN)
    }

    /// An item's definition. Like the other look-ups by id, this panics on an id from unrelated
    /// content.
    pub fn item(&self, id: ItemId) -> &ItemAsset {
        self.items.get(id.index())
    }

    /// A resource's definition.
    pub fn resource(&self, id: ResourceAssetId) -> &ResourceAsset {
        self.resources.get(id.index())
    }

    /// A node's definition.
    pub fn node(&self, id: NodeAssetId) -> &NodeAsset {
        self.nodes.get(id.index())
    }

    /// A loot table.
    pub fn loot(&self, id: LootId) -> &LootTable {
        self.loot.get(id.index())
    }

    /// The names and tags of an asset of any kind.
    pub fn info(&self, id: impl Into<AssetId>) -> &AssetInfo {
        match id.into() {
            AssetId::Item(id) => &self.item(id).info,
            AssetId::Resource(id) => &self.resource(id).info,
            AssetId::Node(id) => &self.node(id).info,
        }
    }

    /// The item with this name (in any letter case), GUID or legacy id.
    pub fn find_item<'a>(&self, asset: impl Into<AssetRef<'a>>) -> Result<ItemId, LookupError> {
        self.items.find(asset.into()).map(ItemId::from_index)
    }

    /// The item's name or, if several share that, the id that picks it out.
    pub(crate) fn item_name(&self, item: ItemId) -> String {
        let info = self.info(item);
        let id = || {
            info.id
                .map(|id| id.to_string())
                .or(info.guid.map(|guid| guid.simple().to_string()))
        };
        self.find_item(&info.name)
            .is_err()
            .then(id)
            .flatten()
            .unwrap_or_else(|| info.name.clone())
    }

    /// The resource with this name, GUID or legacy id.
    pub fn find_resource<'a>(
        &self,
        asset: impl Into<AssetRef<'a>>,
    ) -> Result<ResourceAssetId, LookupError> {
        self.resources
            .find(asset.into())
            .map(ResourceAssetId::from_index)
    }

    /// The node with this name, GUID or legacy id.
    pub fn find_node<'a>(
        &self,
        asset: impl Into<AssetRef<'a>>,
    ) -> Result<NodeAssetId, LookupError> {
        self.nodes.find(asset.into()).map(NodeAssetId::from_index)
    }

    /// The loot table with this name, GUID or legacy id.
    pub fn find_loot<'a>(&self, asset: impl Into<AssetRef<'a>>) -> Result<LootId, LookupError> {
        self.loot.find(asset.into()).map(LootId::from_index)
    }

    /// As [`Self::find_resource`], without the cost of a suggestion for an unknown name.
    pub(crate) fn known_resource<'a>(
        &self,
        asset: impl Into<AssetRef<'a>>,
    ) -> Option<ResourceAssetId> {
        self.resources
            .try_find(asset.into())
            .ok()?
            .map(ResourceAssetId::from_index)
    }

    /// As [`Self::find_node`], without the cost of a suggestion for an unknown name.
    pub(crate) fn known_node(&self, name: &str) -> Option<NodeAssetId> {
        self.nodes
            .try_find(name.into())
            .ok()?
            .map(NodeAssetId::from_index)
    }

    /// As [`Self::find_loot`], without the cost of a suggestion for an unknown name.
    pub(crate) fn known_loot(&self, asset: AssetRef<'_>) -> Option<LootId> {
        self.loot.try_find(asset).ok()?.map(LootId::from_index)
    }

    /// Every item, in id order.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, &ItemAsset)> {
        self.items
            .present()
            .map(|(index, asset)| (ItemId::from_index(index), asset))
    }

    /// Every resource, in id order.
    pub fn resources(&self) -> impl Iterator<Item = (ResourceAssetId, &ResourceAsset)> {
        self.resources
            .present()
            .map(|(index, asset)| (ResourceAssetId::from_index(index), asset))
    }

    /// Every node, in id order.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeAssetId, &NodeAsset)> {
        self.nodes
            .present()
            .map(|(index, asset)| (NodeAssetId::from_index(index), asset))
    }

    /// Every loot table, in id order.
    pub fn loot_tables(&self) -> impl Iterator<Item = (LootId, &LootTable)> {
        self.loot
            .present()
            .map(|(index, table)| (LootId::from_index(index), table))
    }
}
