//! How mods see assets, and the ways they may name one.

use super::{Editable, Field, FieldType, choice};
use crate::content::{
    AssetId, AssetRef, Bleeding, Bones, Content, ItemId, LookupError, NodeAssetId, ResourceAssetId,
};
use crate::sim::data::Data;
use crate::sim::ids::{Handle, Kind};
use crate::sim::state::State;

choice!(Bleeding { None => "none", Heal => "heal", Cut => "cut" });
choice!(Bones { None => "none", Heal => "heal", Break => "break" });

impl From<AssetId> for Handle {
    fn from(asset: AssetId) -> Handle {
        let (kind, index) = match asset {
            AssetId::Item(id) => (Kind::ItemAsset, id.index()),
            AssetId::Resource(id) => (Kind::ResourceAsset, id.index()),
            AssetId::Node(id) => (Kind::NodeAsset, id.index()),
        };
        Handle {
            kind,
            number: index.into(),
        }
    }
}

impl Handle {
    /// The asset that this handle is.
    pub(crate) fn asset(self) -> Option<AssetId> {
        let index = self.number as u32;
        match self.kind {
            Kind::ItemAsset => Some(ItemId::from_index(index).into()),
            Kind::ResourceAsset => Some(ResourceAssetId::from_index(index).into()),
            Kind::NodeAsset => Some(NodeAssetId::from_index(index).into()),
            _ => None,
        }
    }
}

impl Field for AssetId {
    const TYPE: FieldType = FieldType::plain("Asset");

    fn to_data(&self, _: &State) -> Data {
        Data::Handle((*self).into())
    }
}

macro_rules! asset_fields {
    ($($id:ident, $kind:ident, $find:ident, $wanted:literal;)*) => {$(
        impl Field for $id {
            const TYPE: FieldType = AssetId::TYPE;

            fn to_data(&self, state: &State) -> Data {
                AssetId::from(*self).to_data(state)
            }
        }

        impl Editable for $id {
            fn from_data(data: &Data, state: &State) -> Result<Self, String> {
                match data {
                    Data::Handle(Handle { kind: Kind::$kind, number }) => {
                        Ok($id::from_index(*number as u32))
                    }
                    _ => find(data, $wanted, |asset| Content::$find(&state.content, asset)),
                }
            }
        }
    )*};
}

asset_fields! {
    ItemId, ItemAsset, find_item, "an item";
    ResourceAssetId, ResourceAsset, find_resource, "a resource";
    NodeAssetId, NodeAsset, find_node, "a node";
}

fn find<T>(
    data: &Data,
    wanted: &str,
    look_up: impl Fn(AssetRef<'_>) -> Result<T, LookupError>,
) -> Result<T, String> {
    let asset = match data {
        Data::Text(name) => AssetRef::Name(name),
        Data::Number(id) if id.fract() == 0.0 => AssetRef::Id(*id as i64),
        _ => return Err(data.mismatch(&format!("{wanted}'s name, id, GUID or asset"))),
    };
    look_up(asset).map_err(|error| format!("is wrong: {error}"))
}
