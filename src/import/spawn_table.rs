//! Spawn tables, in their numbered and their list form, and the roots that graft one onto another.

use super::definitions::reference;
use super::keys::{Keys, parse_number};
use crate::content::{AssetRef, Content, LootEntry, LootId, LootTarget};

/// One entry under `Tables` or `Roots`.
struct Link {
    target: LootTarget,
    weight: u32,
    overrides: bool,
}

pub(super) fn fill(content: &mut Content, tables: &[(u32, Keys<'_>)]) {
    let entry = |target, weight| LootEntry {
        target,
        weight,
        min: 1,
        max: 1,
    };
    // A root may name a table that is filled later, which would wipe the graft; so they wait.
    let mut grafts = Vec::new();
    for &(index, keys) in tables {
        let own = links(keys, "Table", content);
        content.loot.get_mut(index).entries = own
            .into_iter()
            .map(|link| entry(link.target, link.weight))
            .collect();
        for root in links(keys, "Root", content) {
            if let LootTarget::Table(parent) = root.target {
                grafts.push((parent, LootId::from_index(index), root));
            }
        }
    }
    // Overrides clear a parent's own weights first, so they do not undo each other.
    for (parent, _, root) in &grafts {
        if root.overrides {
            for own in &mut content.loot.get_mut(parent.index()).entries {
                own.weight = 0;
            }
        }
    }
    for (parent, child, root) in grafts {
        let entries = &mut content.loot.get_mut(parent.index()).entries;
        entries.push(entry(LootTarget::Table(child), root.weight));
    }
    // The game picks a table's only entry whatever its weight.
    for &(index, _) in tables {
        if let [only] = &mut content.loot.get_mut(index).entries[..] {
            only.weight = only.weight.max(1);
        }
    }
}

fn links(keys: Keys<'_>, prefix: &str, content: &Content) -> Vec<Link> {
    let plural = format!("{prefix}s");
    if let Some(list) = keys.list(&plural) {
        let names = ["LegacySpawnId", "LegacyAssetId", "Guid", "Weight"];
        return list
            .into_iter()
            .map(|entry| {
                link(
                    entry,
                    names,
                    entry.boolean("IsOverride").unwrap_or(false),
                    content,
                )
            })
            .collect();
    }
    let count = keys.whole::<u32>(&plural).unwrap_or(0);
    if count as usize > keys.table.len() {
        keys.warn(
            &plural,
            format!(
                "is {count}, but the file has only {} keys",
                keys.table.len()
            ),
        );
    }
    let numbered = |index| {
        let names = ["Spawn_ID", "Asset_ID", "GUID", "Weight"]
            .map(|name| format!("{prefix}_{index}_{name}"));
        link(
            keys,
            names.each_ref().map(String::as_str),
            keys.flag(&format!("{prefix}_{index}_Override")),
            content,
        )
    };
    // Each entry needs a key, so this bounds the work that a false count can cause.
    (0..count).take(keys.table.len()).map(numbered).collect()
}

fn link(
    keys: Keys<'_>,
    [spawn, asset, guid, weight]: [&str; 4],
    overrides: bool,
    content: &Content,
) -> Link {
    // Zero is unset. A spawn id goes before an asset id, and that before a GUID.
    let is_set = |key| {
        keys.text(key)
            .is_some_and(|text| parse_number(text.trim()) != Some(0.0))
    };
    let target = if is_set(spawn) {
        reference(keys, spawn, |id| content.find_loot(id)).map(LootTarget::Table)
    } else if is_set(asset) {
        // The id may well be a vehicle's or an animal's, so a miss is no cause for a warning.
        keys.id(asset)
            .and_then(|id| content.find_item(id).ok())
            .map(LootTarget::Item)
    } else {
        let find = |guid| {
            content
                .find_loot(guid)
                .map(LootTarget::Table)
                .or_else(|_| content.find_item(guid).map(LootTarget::Item))
        };
        keys.guid(guid)
            .and_then(|guid| find(AssetRef::Guid(guid)).ok())
    };
    Link {
        target: target.unwrap_or(LootTarget::Nothing),
        // The default is 0, but 1 for an override, which has zeroed the parent's own entries.
        weight: keys.whole(weight).unwrap_or(overrides.into()),
        overrides,
    }
}
