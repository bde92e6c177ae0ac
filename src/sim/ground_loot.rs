//! The items that appear at a map's item spawns, counted for each region.
//!
//! A region that has its share sleeps until a drop in it goes, so nothing is scanned. Loot draws
//! from streams of its own, and leaves the world's other random results as they were.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;

use super::clock::{TICKS_PER_SECOND, ticks_past};
use super::container::FULL_QUALITY;
use super::drop::DropCause;
use super::geometry::{Place, Region};
use super::hook::events::LootSpawnRequested;
use super::ids::{DropId, Kind};
use super::map::{ItemSpawn, ItemTable};
use super::random::Random;
use super::rewards::Reward;
use super::rules::Mode;
use super::state::State;
use super::{World, loot};
use crate::content::{Content, ItemId};

/// Nothing respawns this close to another item.
const SPACING_METRES: f32 = 2.0;
/// How soon a region tries again when none of its attempts found a free point.
const RETRY_TICKS: u64 = 5 * TICKS_PER_SECOND;
/// Regions that are due together take turns over the next ticks.
const REGIONS_PER_TICK: usize = 2;
/// Absorbs a float's error, so that 20 points at a chance of 0.35 hold 7 items.
const ROUNDING: f32 = 1e-4;

/// When each region is looked at next. It is not saved, so a start begins every wait again.
#[derive(Clone, Default)]
pub(super) struct Restocking {
    /// The tick at which each region's wait began.
    waits: BTreeMap<Region, u64>,
    due: BTreeSet<(u64, Region)>,
    /// The regions that are in `due`.
    awake: BTreeSet<Region>,
    is_current: bool,
}

impl Restocking {
    /// The rules or the item spawns have changed.
    pub(super) fn review(&mut self) {
        self.is_current = false;
    }
}

impl World {
    /// Runs once a tick.
    pub(super) fn restock(&mut self) {
        if !self.restocking.is_current {
            self.review_regions();
        }
        for _ in 0..REGIONS_PER_TICK {
            let Some(region) = self.next_due_region() else {
                break;
            };
            self.respawn_loot(region);
        }
    }

    fn review_regions(&mut self) {
        let old_waits = std::mem::take(&mut self.restocking).waits;
        self.restocking.is_current = true;
        let atlas = self.atlas.clone();
        if self.rules.loot_chance == 0.0
            || self.rules.mode == Mode::Arena
            || atlas.item_spawns.is_empty()
        {
            return;
        }
        if !self.site.is_stocked {
            Arc::make_mut(&mut self.site).is_stocked = true;
            for (&region, spawns) in &atlas.item_spawns {
                self.stock(region, spawns, &atlas.item_tables);
            }
        }
        let now = self.tick;
        for &region in atlas.item_spawns.keys() {
            // A wait that is under way goes on, or each change of the rules would put the loot off.
            let began = old_waits.get(&region).copied().unwrap_or(now);
            self.restocking.waits.insert(region, began);
            self.wake_region(region, now);
        }
    }

    /// A world's first loot, at distinct points.
    fn stock(&mut self, region: Region, spawns: &[ItemSpawn], tables: &[ItemTable]) {
        let mut random = self.loot_random(region);
        let share = (spawns.len() as f32 * self.rules.loot_chance - ROUNDING).ceil() as usize;
        let mut lacking = share.saturating_sub(self.in_region(Kind::Drop, region).count());
        let mut unused = spawns.to_vec();
        while lacking > 0 && !unused.is_empty() {
            let spawn = unused.swap_remove(random.below(unused.len() as u64) as usize);
            if self.spawn_loot(spawn.position, &tables[spawn.table as usize], &mut random) {
                lacking -= 1;
            }
        }
    }

    /// Makes one attempt for each item that the region lacks.
    fn respawn_loot(&mut self, region: Region) {
        let atlas = self.atlas.clone();
        let Some(spawns) = atlas.item_spawns.get(&region) else {
            return;
        };
        let share = (spawns.len() as f32 * self.rules.loot_chance + ROUNDING) as usize;
        let lacking = share.saturating_sub(self.in_region(Kind::Drop, region).count());
        if lacking == 0 {
            return;
        }
        let mut random = self.loot_random(region);
        let now = self.tick;
        for _ in 0..lacking {
            let spawn = spawns[random.below(spawns.len() as u64) as usize];
            let is_crowded = !self
                .near::<DropId>(spawn.position, SPACING_METRES)
                .is_empty();
            if is_crowded || self.in_working_safezone(spawn.position) {
                continue;
            }
            // Only a free point starts the wait again. Without one, the retry below comes sooner.
            self.restocking.waits.insert(region, now);
            self.spawn_loot(
                spawn.position,
                &atlas.item_tables[spawn.table as usize],
                &mut random,
            );
        }
        let retry = RETRY_TICKS.min(ticks_past(self.rules.loot_respawn_time));
        self.wake_region(region, now + retry);
    }

    /// Returns false if the roll was empty.
    fn spawn_loot(&mut self, position: Vec3, table: &ItemTable, random: &mut Random) -> bool {
        let Some(Reward { item, count }) = roll(&self.content, table, random) else {
            return false;
        };
        let asset = self.content.item(item);
        let mut quality = u32::from(FULL_QUALITY);
        if !random.chance(self.rules.loot_full_quality_chance) {
            quality = quality.min(random.count(asset.quality_min.into(), asset.quality_max.into()));
        }
        let mut event = LootSpawnRequested {
            table: table.name.clone(),
            asset: item,
            count,
            quality: quality as f32,
            position: Place(position),
        };
        self.begin_action();
        if self.ask(&mut event, None).is_ok() {
            let mut stack = self.new_stack(event.asset, event.count);
            stack.quality = (event.quality as u8).min(FULL_QUALITY);
            let lifetime = self.rules.loot_lifetime;
            let position = event.position.get();
            self.spawn_lasting_drop(stack, position, lifetime, DropCause::Loot, None);
        }
        true
    }
}

impl State {
    /// Has a region looked at once its wait is over, and no sooner than `earliest`.
    pub(super) fn wake_region(&mut self, region: Region, earliest: u64) {
        let Some(&began) = self.restocking.waits.get(&region) else {
            return;
        };
        if self.restocking.awake.insert(region) {
            let ready = began + ticks_past(self.rules.loot_respawn_time);
            self.restocking.due.insert((ready.max(earliest), region));
        }
    }

    fn next_due_region(&mut self) -> Option<Region> {
        let &(tick, region) = self.restocking.due.first()?;
        if tick > self.tick {
            return None;
        }
        self.restocking.due.pop_first();
        self.restocking.awake.remove(&region);
        Some(region)
    }

    /// A stream that depends on the world's seed, the tick and the region.
    fn loot_random(&self, Region(x, z): Region) -> Random {
        let place = u64::from(x as u16) << 48 | u64::from(z as u16) << 32;
        let seed = Random::new(self.random.seed()).below(u64::MAX);
        Random::new(seed ^ place ^ self.tick)
    }
}

fn roll(content: &Content, table: &ItemTable, random: &mut Random) -> Option<Reward> {
    match &table.loot {
        Some(loot) => loot::roll(content, content.known_loot(loot.as_asset())?, random),
        None => roll_tiers(content, table, random).map(|item| Reward { item, count: 1 }),
    }
}

/// Picks a tier by its chance, and an item in it evenly.
fn roll_tiers(content: &Content, table: &ItemTable, random: &mut Random) -> Option<ItemId> {
    let mut tiers = Vec::new();
    for tier in &table.tiers {
        let known = tier
            .items
            .iter()
            .filter_map(|&id| content.find_item(id).ok());
        let items: Vec<_> = known.filter(|&item| !content.item(item).pro).collect();
        if !items.is_empty() {
            tiers.push((tier.chance, items));
        }
    }
    let total: f32 = tiers.iter().map(|(chance, _)| chance).sum();
    // What the chances leave of 1 is shared equally.
    let bonus = (1.0 - total).max(0.0) / tiers.len() as f32;
    let mut draw = random.between(0.0, total.max(1.0));
    // The last tier takes a draw that rounding leaves over.
    let mut items = &tiers.last()?.1;
    for (chance, own) in &tiers {
        draw -= chance + bonus;
        if draw < 0.0 {
            items = own;
            break;
        }
    }
    Some(items[random.below(items.len() as u64) as usize])
}
