//! Blueprints, in the game's two forms.

mod legacy;
mod list;

use std::collections::BTreeMap;

use uuid::Uuid;

use super::keys::Keys;
use crate::content::{
    AssetInfo, AssetRef, Blueprint, Content, HEAT, ItemId, Portion, Skill, Stations,
};

const HEAT_TAG: Uuid = Uuid::from_u128(0x20f30322bbcc4b01a4f116d22b24c21a);

/// What became of the blueprints in some files.
#[derive(Default)]
pub(crate) struct BlueprintCounts {
    pub(crate) read: usize,
    /// By reason.
    pub(crate) left_out: BTreeMap<&'static str, usize>,
    /// Kept, though they name an item that is not loaded.
    pub(crate) incomplete: usize,
}

/// Why a blueprint needs something that Modgrove lacks.
type Reason = &'static str;

const AMMO: Reason = "ammo";
const STATE_TRANSFER: Reason = "state_transfer";
const QUEST: Reason = "quest";

/// The asset whose file holds the blueprints.
pub(super) struct Owner {
    /// What its blueprints are named after.
    pub(super) name: String,
    /// A crafting asset is no item.
    pub(super) item: Option<ItemId>,
}

/// One blueprint, as far as it has been read.
struct Draft<'a> {
    content: &'a Content,
    owner: &'a Owner,
    blueprint: Blueprint,
    names_missing_item: bool,
}

/// Adds the blueprints of one file.
pub(super) fn add(
    keys: Keys<'_>,
    owner: &Owner,
    content: &mut Content,
    counts: &mut BlueprintCounts,
) {
    // The same key holds a list in the newer form, and a count in the older.
    let tables = keys.list("Blueprints");
    let count = match &tables {
        Some(tables) => tables.len(),
        None => keys.whole::<u8>("Blueprints").unwrap_or(0).into(),
    };
    for index in 0..count {
        counts.read += 1;
        let mut draft = Draft::new(content, owner, index);
        let outcome = match &tables {
            Some(tables) => list::read(tables[index], &mut draft),
            None => legacy::read(keys, index, &mut draft),
        };
        if let Err(reason) = outcome {
            *counts.left_out.entry(reason).or_default() += 1;
            continue;
        }
        counts.incomplete += usize::from(draft.names_missing_item);
        let blueprint = draft.finish();
        let twin = content
            .blueprints
            .matching((&blueprint.info.name).into())
            .next();
        content.blueprints.set(twin, blueprint);
    }
}

/// The stations under a key that lists crafting tags.
pub(super) fn stations(keys: Keys<'_>, key: &str) -> Option<Stations> {
    let mut names = Vec::new();
    for text in keys.texts(key)? {
        match Uuid::try_parse(text.trim()) {
            Ok(HEAT_TAG) => names.push(HEAT.to_owned()),
            Ok(tag) => names.push(tag.simple().to_string()),
            Err(_) => keys.warn(key, format!("lists {text:?}, which is not a GUID")),
        }
    }
    Some(Stations(names))
}

impl<'a> Draft<'a> {
    fn new(content: &'a Content, owner: &'a Owner, index: usize) -> Draft<'a> {
        let info = AssetInfo {
            name: format!("{}#{index}", owner.name),
            ..AssetInfo::default()
        };
        Draft {
            content,
            owner,
            blueprint: Blueprint {
                info,
                ..Blueprint::default()
            },
            names_missing_item: false,
        }
    }

    /// The item that `this`, a legacy id or a GUID stands for.
    fn find(&mut self, reference: &str) -> Option<ItemId> {
        let reference = reference.trim();
        let items = &self.content.items;
        let by = |asset: AssetRef<'_>| items.try_find(asset).ok()?.map(ItemId::from_index);
        let item = if reference.eq_ignore_ascii_case("this") {
            self.owner.item
        } else if let Ok(guid) = Uuid::try_parse(reference) {
            by(AssetRef::Guid(guid))
        } else {
            reference.parse().ok().and_then(|id| by(AssetRef::Id(id)))
        };
        self.names_missing_item |= item.is_none();
        item
    }

    /// An item without which it cannot be crafted.
    fn need(&mut self, reference: &str) -> Option<ItemId> {
        let item = self.find(reference);
        self.blueprint.enabled &= item.is_some();
        item
    }

    fn add_input(&mut self, reference: &str, count: u16) {
        if let Some(item) = self.need(reference) {
            self.blueprint.inputs.push(Portion {
                item,
                count: count.max(1).into(),
            });
        }
    }

    fn add_tool(&mut self, reference: &str, count: u16) {
        if let Some(item) = self.need(reference) {
            // More than any inventory holds is as good as any larger number.
            let copies = count.clamp(1, u8::MAX.into()).into();
            self.blueprint
                .tools
                .extend(std::iter::repeat_n(item, copies));
        }
    }

    fn add_output(&mut self, reference: &str, count: u16) {
        // Unlike an unknown supply, an unknown output leaves the blueprint craftable.
        if let Some(item) = self.find(reference) {
            self.blueprint.outputs.push(Portion {
                item,
                count: count.max(1).into(),
            });
        }
    }

    /// Reads a skill and its level. Cooking needs heat at any level.
    fn read_skill(&mut self, keys: Keys<'_>, skill_key: &str, level_key: &str) {
        let word = keys
            .text(skill_key)
            .unwrap_or_default()
            .trim()
            .to_lowercase();
        let skill = match word.as_str() {
            "" | "none" => None,
            // The files have words of their own for these three.
            "craft" => Some(Skill::Crafting),
            "cook" => Some(Skill::Cooking),
            "repair" => Some(Skill::Engineer),
            _ => keys.word(skill_key),
        };
        if skill == Some(Skill::Cooking) {
            self.blueprint.station = Stations(vec![HEAT.to_owned()]);
        }
        let level = keys.whole::<u8>(level_key).unwrap_or(0);
        // At level 0 the game asks for no skill, even if one is named.
        if let Some(skill) = skill
            && level > 0
        {
            self.blueprint.skill = Some(skill);
            self.blueprint.level = level.min(skill.max_level());
        }
    }

    fn finish(self) -> Blueprint {
        let mut blueprint = self.blueprint;
        let name = |item: ItemId| &self.content.info(item).display_name;
        let display_name = match (
            blueprint.repairs,
            blueprint.outputs.first(),
            &blueprint.inputs[..],
        ) {
            (Some(item), ..) => format!("Repair {}", name(item)),
            // The game has no salvage operation: it is a blueprint that takes only its owner.
            (_, Some(_), [only]) if Some(only.item) == self.owner.item => {
                format!("Salvage {}", name(only.item))
            }
            (_, Some(output), _) => name(output.item).clone(),
            (_, None, _) => {
                // It would use up its supplies for nothing.
                blueprint.enabled = false;
                blueprint.info.name.clone()
            }
        };
        blueprint.info.display_name = display_name;
        blueprint
    }
}

/// A key's text, unless it is blank.
fn word(keys: Keys<'_>, key: &str) -> Option<String> {
    let text = keys.text(key)?.trim();
    (!text.is_empty()).then(|| text.to_owned())
}

/// Whether a key holds a count above 0, or a list with something in it.
fn has_any(keys: Keys<'_>, key: &str) -> bool {
    match keys.list(key) {
        Some(tables) => !tables.is_empty(),
        None => keys.whole::<u8>(key).is_some_and(|count| count > 0),
    }
}
