//! Assets inside a mod's stored data.
//!
//! That data outlives the world, and so the numbers of its assets. An asset is stored by its name,
//! GUID and legacy id instead, in a table whose one key is nil, which no table from Lua can have.

use std::sync::Arc;

use uuid::Uuid;

use super::data::Data;
use super::hook::Field;
use super::state::State;
use crate::content::{AssetId, AssetKey, AssetKind};

impl State {
    /// The value with each Asset in its stored form.
    pub(crate) fn pack_assets(&self, value: Data) -> Data {
        match value {
            Data::Handle(handle) => handle.asset().map_or(value, |asset| self.pack(asset)),
            Data::List(items) => Data::List(
                items
                    .into_iter()
                    .map(|item| self.pack_assets(item))
                    .collect(),
            ),
            Data::Map(entries) => {
                let pack = |(key, item)| (self.pack_assets(key), self.pack_assets(item));
                Data::Map(entries.into_iter().map(pack).collect())
            }
            other => other,
        }
    }

    /// The reverse. An asset that is not loaded becomes a placeholder, as it would in a save.
    pub(crate) fn unpack_assets(&mut self, value: &Data) -> Data {
        if let Some((kind, key)) = packed(value) {
            let known = self.content.find_key(kind, &key);
            let asset = known.unwrap_or_else(|| {
                // A new `Arc` is how the save and the clients notice new content.
                let mut content = (*self.content).clone();
                let placeholder = content.add_placeholder(kind, &key);
                self.content = Arc::new(content);
                placeholder
            });
            return Data::Handle(asset.into());
        }
        match value {
            Data::List(items) => {
                Data::List(items.iter().map(|item| self.unpack_assets(item)).collect())
            }
            Data::Map(entries) => {
                let unpack = |(key, item): &(Data, Data)| {
                    (self.unpack_assets(key), self.unpack_assets(item))
                };
                Data::Map(entries.iter().map(unpack).collect())
            }
            other => other.clone(),
        }
    }

    fn pack(&self, asset: AssetId) -> Data {
        let kind = match asset {
            AssetId::Item(_) => "item",
            AssetId::Resource(_) => "resource",
            AssetId::Node(_) => "node",
        };
        let AssetKey { name, guid, id } = self.content.key_of(asset);
        let guid = guid.map(|guid| guid.simple().to_string());
        let parts = vec![
            Data::text(kind),
            Data::text(name),
            guid.to_data(self),
            id.to_data(self),
        ];
        Data::Map(vec![(Data::Nil, Data::List(parts))])
    }
}

fn packed(value: &Data) -> Option<(AssetKind, AssetKey)> {
    let Data::Map(entries) = value else {
        return None;
    };
    let [(Data::Nil, Data::List(parts))] = &entries[..] else {
        return None;
    };
    let [kind, name, guid, id] = &parts[..] else {
        return None;
    };
    let kind = match kind.as_str()? {
        "item" => AssetKind::Item,
        "resource" => AssetKind::Resource,
        _ => AssetKind::Node,
    };
    let key = AssetKey {
        name: name.as_str()?.to_owned(),
        guid: guid.as_str().and_then(|guid| Uuid::try_parse(guid).ok()),
        id: match id {
            Data::Number(id) => Some(*id as u16),
            _ => None,
        },
    };
    Some((kind, key))
}
