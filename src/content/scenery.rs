//! The little that is used of the game's object and road assets. Only reading a map needs it.

use std::collections::BTreeMap;

use uuid::Uuid;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SceneryAssets {
    pub(crate) sources_by_guid: BTreeMap<Uuid, SourceAsset>,
    pub(crate) sources_by_id: BTreeMap<u16, SourceAsset>,
    /// From edge to edge, in metres.
    pub(crate) road_widths: BTreeMap<Uuid, f32>,
}

/// An object that holds water or fuel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SourceAsset {
    pub(crate) fuel: bool,
    pub(crate) capacity: u16,
    /// Seconds without a change after which it regains some.
    pub(crate) reset: f32,
}

impl SceneryAssets {
    /// A GUID wins over an id.
    pub(crate) fn source(&self, guid: Option<Uuid>, id: u16) -> Option<&SourceAsset> {
        match guid {
            Some(guid) => self.sources_by_guid.get(&guid),
            None => self.sources_by_id.get(&id),
        }
    }
}
