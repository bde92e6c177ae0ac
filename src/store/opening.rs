//! Making a world from what a save holds, on a map that may have changed since.

use std::path::Path;
use std::sync::Arc;

use super::{Batch, Saved, failure};
use crate::game::Setup;
use crate::problem::Problem;
use crate::sim::World;
use crate::sim::map::{MapUpdate, TreeList, carry_over};
use crate::sim::rows::{Key, Row};

/// What to do with a save that was made on a wholly different map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OtherMap {
    Refuse,
    CarryOver,
}

pub(super) struct Opened {
    pub(super) world: World,
    /// What must reach the save together with the world's first commit.
    pub(super) pending: Batch,
    /// What has changed, if the map has.
    pub(super) map_change: Option<String>,
}

pub(super) fn open(
    path: &Path,
    mut saved: Saved,
    setup: &Setup,
    other_map: OtherMap,
) -> Result<Opened, Problem> {
    // It is no row of the world, and would make a wiped save look like a full one.
    let old_list = take_tree_list(&mut saved.rows);
    let mut pending = Batch::default();
    let mut map_change = None;
    if let Some(header) = saved.header()
        && header.map_hash != setup.map.hash
    {
        let old_name = header.map_name.clone();
        let update = carry_over(
            &mut saved.rows,
            old_list.as_deref(),
            &setup.content,
            &setup.map,
        )
        .ok_or_else(|| failure::damaged(path, "rows are missing"))?;
        if !update.is_same_map && other_map == OtherMap::Refuse {
            return Err(refusal(path, &old_name, &setup.map.name));
        }
        map_change = Some(describe(&update));
        pending
            .rows
            .extend(update.deleted_rows.into_iter().map(|key| (key, None)));
    }

    let mut world;
    // A new save, or a wiped one.
    if saved.rows.iter().all(|(key, _)| matches!(key, Key::Mod(_))) {
        world = setup.new_world();
        world.tick = saved.wiped_at;
        for (key, row) in saved.rows {
            if let (Key::Mod(key), Row::Mod(row)) = (key, row) {
                world.mod_data.write(key, Some(row));
            }
        }
    } else {
        world = World::restore(
            &setup.content,
            setup.map.clone(),
            setup.rules.clone(),
            saved.rows,
        )
        .map_err(|cause| failure::damaged(path, cause))?;
        // After an update the first commit writes every row.
        if map_change.is_none() {
            world.mark_saved();
        }
    }

    world.begin_saving();
    let list = world.tree_list();
    if old_list.as_deref() != Some(&list) {
        pending
            .rows
            .push((Key::MapTrees, Some(Row::MapTrees(Arc::new(list)))));
    }
    Ok(Opened {
        world,
        pending,
        map_change,
    })
}

fn take_tree_list(rows: &mut Vec<(Key, Row)>) -> Option<Arc<TreeList>> {
    let place = rows.iter().position(|(key, _)| *key == Key::MapTrees)?;
    match rows.remove(place) {
        (_, Row::MapTrees(list)) => Some(list),
        _ => None,
    }
}

fn refusal(path: &Path, old: &str, new: &str) -> Problem {
    let difference = if old == new {
        format!("the map {new} has few of the trees that it had when this was saved")
    } else {
        format!("this was saved on the map {old}, not {new}")
    };
    let remedy = "go back to the old map, keep players and pieces with `modgrove run --force-map`, \
        or start afresh with `modgrove wipe`; both make a backup first";
    Problem::error(path, format!("{difference}; {remedy}"))
}

fn describe(update: &MapUpdate) -> String {
    let MapUpdate {
        kept,
        added,
        removed,
        ..
    } = update;
    if update.is_exact {
        return format!("the map has changed: {kept} trees kept, {added} new, {removed} removed");
    }
    format!(
        "the map has changed: of the damaged and felled trees, {kept} kept and {removed} removed \
         (this save does not list the others, whose ids may have shifted)"
    )
}
