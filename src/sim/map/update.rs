//! Carrying a save over to a map whose trees have changed.
//!
//! A tree is the same if its asset, x and z are. Its y may change, as it does with the terrain.

use std::sync::Arc;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Map, TreeIds};
use crate::content::{Content, ResourceAssetId};
use crate::sim::ids::{Handle, Kind, ResourceId};
use crate::sim::layout::Site;
use crate::sim::rows::{Key, Row};
use crate::sim::state::State;

/// The map's trees in their order. A save keeps this, since most trees have no row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TreeList(Vec<Tree>);

/// Its x and z in centimetres, and its asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Tree(i32, i32, u32);

/// What carrying a save over has done.
pub(crate) struct MapUpdate {
    /// False if the maps have too little in common to be versions of one.
    pub(crate) is_same_map: bool,
    /// Whether the save listed its trees. If not, the counts cover only those that had a row.
    pub(crate) is_exact: bool,
    pub(crate) kept: usize,
    pub(crate) added: usize,
    pub(crate) removed: usize,
    /// The rows that must be deleted from the save.
    pub(crate) deleted_rows: Vec<Key>,
}

impl Tree {
    fn new(position: Vec3, asset: ResourceAssetId) -> Tree {
        let centimetres = (position * 100.0).round().as_ivec3();
        Tree(centimetres.x, centimetres.z, asset.index())
    }
}

impl State {
    pub(crate) fn tree_list(&self) -> TreeList {
        let ids = self.site.tree_ids_of(self.map.trees.len());
        let rows = ids.iter().filter_map(|id| self.resources.get(id));
        TreeList(rows.map(|row| Tree::new(row.position, row.asset)).collect())
    }
}

impl Site {
    pub(crate) fn tree_ids_of(&self, trees: usize) -> TreeIds {
        self.tree_ids
            .clone()
            .unwrap_or_else(|| TreeIds::counting(trees))
    }
}

/// Rewrites a save's rows for `map`. Gives nothing if the rows are not a whole world.
pub(crate) fn carry_over(
    rows: &mut Vec<(Key, Row)>,
    list: Option<&TreeList>,
    content: &Content,
    map: &Map,
) -> Option<MapUpdate> {
    let save = Save::read(rows)?;
    let (_, assets) = content.aligned_to(save.assets).with_resources(&map.assets);
    let new: Vec<_> = map
        .trees
        .iter()
        .map(|tree| Tree::new(tree.position, assets[tree.asset as usize]))
        .collect();
    let has_same_name = save.map_name == map.name;
    let plan = match list {
        Some(list) => plan_from_list(&save, list, &new, has_same_name),
        None => plan_from_rows(&save, &new, has_same_name),
    };

    let added = plan.ids.iter().filter(|id| id.is_none()).count();
    // New trees are numbered after every resource so far, since an id is never reused.
    let mut unused = (save.last_id + 1..).map(ResourceId);
    let ids: TreeIds = plan
        .ids
        .iter()
        .filter_map(|id| id.or_else(|| unused.next()))
        .collect();
    let positions: FxHashMap<_, _> = ids
        .iter()
        .zip(map.trees.iter().map(|tree| tree.position))
        .collect();
    let mut deleted_rows = Vec::new();
    for (key, mut row) in std::mem::take(rows) {
        match (resource_id(&key), &mut row) {
            (Some(id), _) if plan.removed.contains(&id) => {
                deleted_rows.push(key);
                continue;
            }
            (Some(id), Row::Resource(resource)) => {
                // A tree's y follows the new terrain. What a mod has planted is not among these.
                let position = positions.get(&id).copied().unwrap_or(resource.position);
                Arc::make_mut(resource).position = position;
            }
            (_, Row::Site(site)) => Arc::make_mut(site).tree_ids = Some(ids.clone()),
            _ => {}
        }
        rows.push((key, row));
    }
    Some(MapUpdate {
        is_same_map: plan.is_same_map,
        is_exact: list.is_some(),
        kept: plan.kept,
        added,
        removed: plan.removed.len(),
        deleted_rows,
    })
}

/// What the rows say of the old map.
struct Save<'a> {
    map_name: &'a str,
    assets: &'a crate::content::AssetTable,
    site: &'a Site,
    last_id: u64,
    /// The resources that have a row, and whether each is as it was spawned.
    resources: Vec<(ResourceId, Tree, bool)>,
}

struct Plan {
    /// For each tree of the new map, the id that it keeps.
    ids: Vec<Option<ResourceId>>,
    kept: usize,
    removed: FxHashSet<ResourceId>,
    is_same_map: bool,
}

impl<'a> Save<'a> {
    fn read(rows: &'a [(Key, Row)]) -> Option<Save<'a>> {
        let mut header = None;
        let mut assets = None;
        let mut site = None;
        let mut resources = Vec::new();
        for (key, row) in rows {
            match row {
                Row::Header(row) => header = Some(row),
                Row::Assets(row) => assets = Some(row),
                Row::Site(row) => site = Some(row),
                Row::Resource(row) => {
                    let tree = Tree::new(row.position, row.asset);
                    resources.push((resource_id(key)?, tree, row.is_untouched()));
                }
                _ => {}
            }
        }
        let last = header?
            .last_ids
            .iter()
            .find(|last| last.kind == Kind::Resource)?;
        Some(Save {
            map_name: &header?.map_name,
            assets: assets?,
            site: site?,
            last_id: last.number,
            resources,
        })
    }
}

fn plan_from_list(save: &Save<'_>, list: &TreeList, new: &[Tree], has_same_name: bool) -> Plan {
    let old = &list.0;
    let old_ids = save.site.tree_ids_of(old.len());
    let (ids, removed) = pair(old_ids.iter().zip(old.iter().copied()).collect(), new);

    // An update may swap one species for another, so this goes by place alone.
    let places: FxHashSet<_> = new.iter().map(|tree| (tree.0, tree.1)).collect();
    let in_place = old
        .iter()
        .filter(|tree| places.contains(&(tree.0, tree.1)))
        .count();
    // Under the same name, a quarter of the old trees in place is enough. Under another, it takes
    // half of the larger map's.
    let is_same_map = if has_same_name {
        4 * in_place >= old.len() || old.len() == 1 && new.len() == 1
    } else {
        2 * in_place >= old.len().max(new.len())
    };
    Plan {
        kept: old.len() - removed.len(),
        ids,
        removed,
        is_same_map,
    }
}

/// A save from before there was a list knows only the trees that have changed. Those are matched,
/// and the others are taken to have kept their order between them.
fn plan_from_rows(save: &Save<'_>, new: &[Tree], has_same_name: bool) -> Plan {
    // The map's trees come first, and have no row while they are untouched.
    let untouched = save.resources.iter().filter(|row| row.2).map(|row| row.0);
    let fixtures = save
        .site
        .fixtures
        .values()
        .filter_map(|handle| handle.id::<ResourceId>());
    let last_tree = untouched
        .chain(fixtures)
        .map(|id| id.0 - 1)
        .min()
        .unwrap_or(save.last_id);

    let candidates = save.resources.iter().filter(|row| row.0.0 <= last_tree);
    let known: Vec<_> = candidates.map(|row| (row.0, row.1)).collect();
    let mut taken: FxHashSet<_> = known.iter().map(|row| row.0).collect();
    let (mut ids, mut removed) = pair(known, new);
    let kept = ids.iter().flatten().count();

    let mut next = 1;
    let mut highest = 0;
    for id in &mut ids {
        match id {
            Some(matched) => next = matched.0,
            None if next <= last_tree && taken.insert(ResourceId(next)) => {
                *id = Some(ResourceId(next))
            }
            None => {}
        }
        highest = highest.max(next);
        next += 1;
    }
    // A row beyond the map's trees is more likely a mod's own tree, and stays.
    removed.retain(|id| id.0 <= highest);

    let is_same_map = if has_same_name {
        let sizes = [last_tree, new.len() as u64];
        let is_like_in_size = sizes[0].max(sizes[1]) <= 2 * sizes[0].min(sizes[1]);
        4 * kept >= removed.len().max(1) || is_like_in_size && removed.len() < 3
    } else {
        kept >= removed.len().max(3)
    };
    Plan {
        ids,
        kept,
        removed,
        is_same_map,
    }
}

/// The id of each new tree that is among the old, and the old ids that are left over.
fn pair(
    old: Vec<(ResourceId, Tree)>,
    new: &[Tree],
) -> (Vec<Option<ResourceId>>, FxHashSet<ResourceId>) {
    let mut waiting = FxHashMap::<Tree, Vec<ResourceId>>::default();
    // Trees may stand in one another. Reversed, they are taken in their order.
    for (id, tree) in old.into_iter().rev() {
        waiting.entry(tree).or_default().push(id);
    }
    let mut ids = Vec::with_capacity(new.len());
    for tree in new {
        ids.push(waiting.get_mut(tree).and_then(Vec::pop));
    }
    (ids, waiting.into_values().flatten().collect())
}

fn resource_id(key: &Key) -> Option<ResourceId> {
    match key {
        Key::Entity(handle) => Handle::id(*handle),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sim::World;
    use crate::sim::rules::Rules;

    fn updated(world: &World, map: &Map, has_list: bool) -> (World, MapUpdate) {
        let content = Content::builtin();
        let mut rows = world.rows().collect();
        let list = has_list.then(|| world.tree_list());
        let update = carry_over(&mut rows, list.as_ref(), &content, map).unwrap();
        (
            World::restore(&content, Arc::new(map.clone()), Rules::default(), rows).unwrap(),
            update,
        )
    }

    fn played(map: &Map) -> (World, ResourceId) {
        let mut world = World::new(
            &Content::builtin(),
            Arc::new(map.clone()),
            Rules::default(),
            0,
        );
        for id in [2, 20, 39] {
            world.damage_resource(ResourceId(id), 1.0, None).unwrap();
        }
        let birch = world.content.find_resource("birch").unwrap();
        let planted = world.spawn_resource(birch, Vec3::splat(500.0));
        (world, planted)
    }

    proptest! {
        #![proptest_config(crate::seeded(40))]

        #[test]
        fn trees_that_stay_keep_their_ids_and_state_through_any_updates(
            rounds in prop::collection::vec((0..30usize, 0..30usize, 0..30usize), 1..4),
        ) {
            let mut map = Map::forest(40);
            let (mut world, planted) = played(&map);
            for (gone, moved, turn) in rounds {
                let before = world.clone();
                map.trees.remove(gone);
                map.trees[moved].position.x += 0.5;
                map.trees.rotate_left(turn);
                let update;
                (world, update) = updated(&before, &map, true);
                prop_assert!(update.is_same_map);
                let counts = (update.kept, update.added, update.removed);
                prop_assert_eq!(counts, (map.trees.len() - 1, 1, 2));
                prop_assert_eq!(world.resources.len(), map.trees.len() + 1);
                for (id, row) in world.resources.iter() {
                    let old = before.resources.get(id);
                    prop_assert!(old == Some(row) || id.0 > before.resources.last_id());
                    prop_assert_eq!(world.is_map_resource(id), id != planted);
                }
                prop_assert_eq!(world.verify(), Ok(()));
            }
        }
    }

    #[test]
    fn a_save_without_a_list_keeps_the_trees_that_it_knows() {
        let mut map = Map::forest(40);
        let (before, planted) = played(&map);
        map.trees.remove(19);
        map.trees[5].position.x += 0.5;
        let (world, update) = updated(&before, &map, false);
        assert!(update.is_same_map && !update.is_exact);
        assert_eq!(world.resources.len(), 40);
        assert!(!world.exists(ResourceId(20)));
        for id in [
            ResourceId(1),
            ResourceId(2),
            ResourceId(39),
            ResourceId(40),
            planted,
        ] {
            assert_eq!(world.resources.get(id), before.resources.get(id));
        }
    }

    #[test]
    fn other_trees_are_another_map_whatever_its_name() {
        let mut map = Map::forest(40);
        let (before, _) = played(&map);
        for tree in &mut map.trees {
            tree.position.z += 1.0;
        }
        for has_list in [true, false] {
            assert!(!updated(&before, &map, has_list).1.is_same_map);
        }
    }
}
