//! Items that are alike in every way.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::ItemId;
use crate::sim::data::Data;
use crate::sim::water::WaterType;

pub(crate) const FULL_QUALITY: u8 = 100;

/// Some items that are alike in every way: what mods know as an Item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stack {
    pub(crate) item: ItemId,
    pub(crate) count: u32,
    pub(crate) quality: u8,
    pub(crate) water: WaterType,
    /// `None` stands for the default, so that equal items are stored alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    details: Option<Arc<Details>>,
}

/// What few items have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    /// Shown in place of the asset's name.
    pub(crate) label: Option<String>,
    /// Whatever a mod has attached. Clients never get it.
    pub(crate) data: Data,
    /// The units in a fuel can.
    pub(crate) fuel: u16,
}

static NO_DETAILS: Details = Details {
    label: None,
    data: Data::Nil,
    fuel: 0,
};

impl Stack {
    /// What they are.
    pub fn item(&self) -> ItemId {
        self.item
    }

    /// How many.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// From 0 to 100.
    pub fn quality(&self) -> u8 {
        self.quality
    }

    /// The name shown in place of the asset's.
    pub fn label(&self) -> Option<&str> {
        self.details().label.as_deref()
    }

    pub(crate) fn new(item: ItemId, count: u32) -> Stack {
        Stack {
            item,
            count,
            quality: FULL_QUALITY,
            water: WaterType::Empty,
            details: None,
        }
    }

    /// Another number of the same.
    pub(crate) fn with_count(&self, count: u32) -> Stack {
        Stack {
            count,
            ..self.clone()
        }
    }

    pub(crate) fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub(crate) fn set_details(&mut self, details: Details) {
        self.details = (details != NO_DETAILS).then(|| Arc::new(details));
    }

    pub(crate) fn has_details(&self) -> bool {
        self.details.is_some()
    }

    /// Whether they differ in nothing but their count, and so may share a slot.
    pub(crate) fn is_like(&self, other: &Stack) -> bool {
        self.item == other.item
            && self.quality == other.quality
            && self.water == other.water
            && self.details == other.details
    }
}
