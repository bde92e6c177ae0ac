//! Turns asset files into content: every asset gets its id first, so that they can refer to each
//! other.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::asset_files::AssetFile;
use super::asset_type::Class;
use super::blueprints::{self, BlueprintCounts, Owner};
use super::keys::Keys;
use super::{definitions, spawn_table};
use crate::content::{Asset, AssetInfo, AssetRef, Catalog, Content, ItemId};
use crate::problem::Problem;

pub(super) fn link(
    builtin: &Content,
    files: &[AssetFile],
    problems: &mut Vec<Problem>,
) -> (Content, BlueprintCounts) {
    let mut content = builtin.clone();
    let warnings = RefCell::default();
    let of = |class| {
        let files = files.iter().filter(move |file| file.class == class);
        files.map(|file| {
            (
                file,
                Keys {
                    file: &file.file,
                    table: &file.table,
                    problems: &warnings,
                },
            )
        })
    };
    let items = declare(&mut content.items, of(Class::Item));
    let resources = declare(&mut content.resources, of(Class::Resource));
    let tables = declare(&mut content.loot, of(Class::Spawn));

    for &(index, keys) in &items {
        let info = content.items.get(index).info.clone();
        *content.items.get_mut(index) = definitions::item(keys, info, &content);
    }
    for (index, keys) in resources {
        let info = content.resources.get(index).info.clone();
        *content.resources.get_mut(index) = definitions::resource(keys, info, &content);
    }
    spawn_table::fill(&mut content, &tables);
    let scenery = Arc::make_mut(&mut content.scenery);
    for (_, keys) in of(Class::Object) {
        if let Some(source) = definitions::source(keys) {
            scenery
                .sources_by_guid
                .extend(keys.guid("GUID").map(|guid| (guid, source)));
            scenery
                .sources_by_id
                .extend(keys.id("ID").map(|id| (id, source)));
        }
    }
    for (_, keys) in of(Class::Road) {
        scenery
            .road_widths
            .extend(keys.guid("GUID").zip(keys.amount("Width")));
    }
    let mut counts = BlueprintCounts::default();
    for (index, keys) in items {
        let item = ItemId::from_index(index);
        let owner = Owner {
            name: content.item_name(item),
            item: Some(item),
        };
        blueprints::add(keys, &owner, &mut content, &mut counts);
    }
    // As with items, the last file with a GUID replaces the others.
    let guids = of(Class::Crafting).filter_map(|(_, keys)| Some((keys.guid("GUID")?, keys.file)));
    let last_files: BTreeMap<_, _> = guids.collect();
    let mut added = BTreeSet::new();
    for (file, keys) in of(Class::Crafting) {
        if let Some(guid) = keys.guid("GUID")
            && (last_files[&guid] != keys.file || !added.insert(guid))
        {
            continue;
        }
        // Another file may have its name.
        let mut name = file.name.clone();
        if content.known_blueprint(&format!("{name}#0")).is_some()
            && let Some(guid) = keys.guid("GUID")
        {
            name = guid.simple().to_string();
        }
        blueprints::add(keys, &Owner { name, item: None }, &mut content, &mut counts);
    }
    problems.extend(warnings.take());
    (content, counts)
}

/// An asset replaces an earlier one with its GUID, or a built-in one with its name.
fn declare<'a, T: Asset>(
    catalog: &mut Catalog<T>,
    files: impl Iterator<Item = (&'a AssetFile, Keys<'a>)>,
) -> Vec<(u32, Keys<'a>)> {
    let mut builtin: BTreeSet<_> = (0..catalog.len()).collect();
    let mut declared = BTreeMap::<u32, Keys<'a>>::new();
    for (file, keys) in files {
        let mut info = AssetInfo::named(&file.name);
        info.guid = keys.guid("GUID");
        info.id = keys.id("ID");
        info.tags.extend(file.item_type.map(str::to_owned));
        if let Some(name) = &file.display_name {
            info.display_name.clone_from(name);
        }

        let twin = info
            .guid
            .and_then(|guid| catalog.matching(AssetRef::Guid(guid)).next());
        if let Some(earlier) = twin.and_then(|twin| declared.get(&twin))
            && earlier.file != keys.file
        {
            let earlier = earlier.file.display();
            keys.warn(
                "GUID",
                format!("is also that of {earlier}, which this file replaces"),
            );
        }
        if let Some(id) = info.id
            && let Some(owner) = catalog
                .matching(id.into())
                .find(|&index| Some(index) != twin)
        {
            let owner = &catalog.get(owner).info().name;
            keys.warn(
                "ID",
                format!("already belongs to {owner}; this asset is left without one"),
            );
            info.id = None;
        }

        let namesake = || {
            catalog
                .matching(AssetRef::Name(&file.name))
                .find(|i| builtin.contains(i))
        };
        let slot = twin.or_else(namesake);
        let mut asset = T::default();
        *asset.info_mut() = info;
        let index = catalog.set(slot, asset);
        // Names repeat among the game's assets, so a second namesake must not replace this one.
        builtin.remove(&index);
        declared.insert(index, keys);
    }
    declared.into_iter().collect()
}
