//! What can be made from what.

use std::fmt;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

use super::align::Renumbering;
use super::patch::{Field, Reference, at_least_one};
use super::{Content, ItemId, LookupError, Skill};
use crate::toml_file::BadValue;

/// The station that fire is.
pub(crate) const HEAT: &str = "heat";

definition! {
    /// One way to make or repair something.
    asset "blueprint" Blueprint, BlueprintPatch, Blueprint::verify {
        /// Used up.
        inputs: Vec<Portion> = Vec::new(),
        /// Made.
        outputs: Vec<Portion> = Vec::new(),
        /// Needed, and kept. One that is listed twice is needed twice.
        tools: Vec<ItemId> = Vec::new(),
        /// The item whose most worn copy is made as new.
        repairs: Option<ItemId> = None,
        /// Needed at `level`.
        skill: Option<Skill> = None,
        /// The lowest level of `skill` that will do.
        level: u8 = 1,
        /// What must be nearby.
        station: Stations = Stations::default(),
        /// A heading in the crafting list.
        category: Option<String> = None,
        /// The name of the only map on which it works.
        map: Option<String> = None,
        /// Whether it can be crafted at all.
        enabled: bool = true,
    }
}

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portion {
    pub item: ItemId,
    pub count: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PortionPatch {
    item: Reference,
    count: Option<u32>,
}

/// Names of stations, in lower case. A file gives one, or a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Stations(pub(crate) Vec<String>);

impl Blueprint {
    /// The skill and level that it asks for, if it does.
    pub(crate) fn skill_needed(&self) -> Option<(Skill, u8)> {
        Some((self.skill?, self.level)).filter(|_| self.level > 0)
    }

    pub(crate) fn makes_or_repairs(&self, item: ItemId) -> bool {
        self.repairs == Some(item) || self.outputs.iter().any(|output| output.item == item)
    }

    fn verify(&self) -> Result<(), BadValue> {
        if self.enabled && self.outputs.is_empty() && self.repairs.is_none() {
            return Err(BadValue::new(
                "it makes nothing; give it \"outputs\" or \"repairs\"",
            ));
        }
        if let Some(skill) = self.skill
            && self.level > skill.max_level()
        {
            let message = format!(
                "that skill goes up to {}, not {}",
                skill.max_level(),
                self.level
            );
            return Err(BadValue::new(message).under("level"));
        }
        if self.skill.is_none() && self.level > 1 {
            return Err(BadValue::new("a level needs a \"skill\"").under("level"));
        }
        Ok(())
    }
}

impl Content {
    /// The blueprint with this name, in any letter case.
    pub(crate) fn find_blueprint(&self, name: &str) -> Result<&Blueprint, LookupError> {
        Ok(self.blueprints.get(self.blueprints.find(name.into())?))
    }

    /// The same, without the cost of a suggestion for an unknown name.
    pub(crate) fn known_blueprint(&self, name: &str) -> Option<&Blueprint> {
        let index = self.blueprints.try_find(name.into()).ok()??;
        Some(self.blueprints.get(index))
    }
}

impl Field for Vec<Portion> {
    type Patch = Vec<PortionPatch>;

    fn merge(&mut self, patch: &Self::Patch, content: &Content) -> Result<(), BadValue> {
        self.clear();
        for (entry, place) in patch.iter().zip(1..) {
            let item = content.find_item(entry.item.as_asset());
            let item = item.map_err(|error| BadValue::new(error).under("item").under(place))?;
            let count = entry.count.unwrap_or(1);
            at_least_one(&count).map_err(|bad| bad.under("count").under(place))?;
            self.push(Portion { item, count });
        }
        Ok(())
    }

    fn renumber(&mut self, ids: &Renumbering) {
        for portion in self {
            portion.item = ids.item(portion.item);
        }
    }
}

impl Field for Vec<ItemId> {
    type Patch = Vec<Reference>;

    fn merge(&mut self, patch: &Self::Patch, content: &Content) -> Result<(), BadValue> {
        self.clear();
        for (entry, place) in patch.iter().zip(1..) {
            let item = content.find_item(entry.as_asset());
            self.push(item.map_err(|error| BadValue::new(error).under(place))?);
        }
        Ok(())
    }

    fn renumber(&mut self, ids: &Renumbering) {
        for item in self {
            *item = ids.item(*item);
        }
    }
}

impl Field for Option<Skill> {
    type Patch = Skill;

    fn merge(&mut self, patch: &Skill, _: &Content) -> Result<(), BadValue> {
        *self = Some(*patch);
        Ok(())
    }
}

impl Field for Stations {
    type Patch = Stations;

    fn merge(&mut self, patch: &Stations, _: &Content) -> Result<(), BadValue> {
        // Empty text names no station, so a later file can clear one with it.
        let named = patch.0.iter().filter(|name| !name.is_empty());
        self.0 = named.map(|name| name.to_lowercase()).collect();
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Stations {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Stations;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a station's name, or a list of them")
            }

            fn visit_str<E>(self, name: &str) -> Result<Stations, E> {
                Ok(Stations(vec![name.to_owned()]))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Stations, A::Error> {
                let mut names = Vec::new();
                while let Some(name) = list.next_element()? {
                    names.push(name);
                }
                Ok(Stations(names))
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
