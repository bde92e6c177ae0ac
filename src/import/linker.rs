//! Turns asset files into content: every asset gets its id first, so that they can refer to each other.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::asset_files::{AssetFile, Class};
use super::keys::Keys;
use super::{definitions, spawn_table};
use crate::content::{Asset, AssetInfo, AssetRef, Catalog, Content, LootId};
use crate::problem::Problem;

pub(super) fn link(
    builtin: &Content,
    files: Vec<AssetFile>,
    problems: &mut Vec<Problem>,
) -> Content {
    let (mut content, warnings) = (builtin.clone(), RefCell::default());
    let keys = |file| file_keys(file, &warnings);
    let of = |class| {
        files
            .iter()
            .filter(move |file| file.class == class)
            .map(|file| (file, keys(file)))
    };
    let items = declare(&mut content.items, of(Class::Item));
    let resources = declare(&mut content.resources, of(Class::Resource));
    let tables = declare(&mut content.loot, of(Class::Spawn));

    for (index, keys) in items {
        *content.items.get_mut(index) =
            definitions::item(keys, content.items.get(index).info.clone(), &content);
    }
    for (index, keys) in resources {
        *content.resources.get_mut(index) =
            definitions::resource(keys, content.resources.get(index).info.clone(), &content);
    }
    spawn_table::fill(&mut content, &tables);
    problems.extend(warnings.take());
    if let Some((table, message)) =
        content.find_loot_cycle(tables.iter().map(|(index, _)| LootId::from_index(*index)))
    {
        let (_, keys) = tables
            .iter()
            .find(|(index, _)| *index == table.index())
            .unwrap_or(&tables[0]);
        problems.push(Problem::error(keys.file, message));
    }
    content
}

fn file_keys<'a>(file: &'a AssetFile, problems: &'a RefCell<Vec<Problem>>) -> Keys<'a> {
    Keys {
        file: &file.file,
        table: &file.table,
        problems,
    }
}

/// An asset replaces an earlier one with its GUID, or a built-in one with its name.
fn declare<'a, T: Asset>(
    catalog: &mut Catalog<T>,
    files: impl Iterator<Item = (&'a AssetFile, Keys<'a>)>,
) -> Vec<(u32, Keys<'a>)> {
    let mut builtin: BTreeSet<_> = (0..catalog.len()).collect();
    let mut declared: Vec<(u32, Keys<'a>)> = Vec::new();
    for (file, keys) in files {
        let mut info = AssetInfo {
            guid: keys.guid("GUID"),
            id: keys.id("ID"),
            ..AssetInfo::named(&file.name)
        };
        info.display_name = file.display_name.clone().unwrap_or(info.display_name);
        let twin = info
            .guid
            .and_then(|guid| catalog.matching(AssetRef::Guid(guid)).next());
        if let Some(place) =
            twin.and_then(|twin| declared.iter().position(|(index, _)| *index == twin))
        {
            let (_, earlier) = declared.remove(place);
            if earlier.file != keys.file {
                keys.warn(
                    "GUID",
                    format!(
                        "is also that of {}, which this file replaces",
                        earlier.file.display()
                    ),
                );
            }
        }
        if let Some(owner) = info.id.and_then(|id| {
            catalog
                .matching(id.into())
                .find(|&index| Some(index) != twin)
        }) {
            keys.warn(
                "ID",
                format!(
                    "already belongs to {}; this asset is left without one",
                    catalog.get(owner).info().name
                ),
            );
            info.id = None;
        }
        let slot = twin.or_else(|| {
            catalog
                .matching(AssetRef::Name(&file.name))
                .find(|index| builtin.remove(index))
        });
        let mut asset = T::default();
        *asset.info_mut() = info;
        declared.push((catalog.set(slot, asset), keys));
    }
    declared
}
