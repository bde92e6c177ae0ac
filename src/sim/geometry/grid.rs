//! A loose uniform grid over the ground plane.
//!
//! Each entry lies in exactly one cell, that of its centre. Entries are sorted into a few levels by
//! size, so that one lake does not widen every search for a tree.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Per level: the cell's side, and the largest radius it takes, in metres.
const LEVELS: [(f32, f32); 4] = [
    (32.0, 4.0),
    (64.0, 16.0),
    (128.0, 64.0),
    (f32::INFINITY, f32::INFINITY),
];

/// A search looks this much further, so that rounding never hides an entry at a cell's edge. What
/// it finds then does not depend on [`Level::reach`], which a restart may lower.
const ROUNDING_METRES: f32 = 0.125;

/// A removal searches this many of a cell's entries, and looks the others up.
const SEARCHED_ENTRIES: usize = 32;

/// Every step makes several searches, and most find so little that they need not allocate.
pub(crate) type Found = SmallVec<[u64; 8]>;

/// Finds the things of one kind whose bounding circles reach into an area.
#[derive(Clone, Default)]
pub(crate) struct Grid {
    levels: [Level; LEVELS.len()],
    len: usize,
    /// By id, the place in its cell of each entry beyond [`SEARCHED_ENTRIES`]. Without this,
    /// clearing a pile would take quadratic time.
    crowded: FxHashMap<u64, usize>,
}

#[derive(Clone, Default)]
struct Level {
    cells: FxHashMap<Cell, Vec<Entry>>,
    /// The largest radius that it has held: how far an entry can reach out of its cell.
    reach: f32,
}

impl Grid {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn insert(&mut self, id: u64, center: Vec3, radius: f32) {
        let number = LEVELS
            .iter()
            .position(|&(_, largest)| radius <= largest)
            .unwrap_or(LEVELS.len() - 1);
        self.len += 1;
        let level = &mut self.levels[number];
        level.reach = level.reach.max(radius);
        // Most cells of a forest hold one or two trees.
        let entries = level
            .cells
            .entry(cell(number, center.xz()))
            .or_insert_with(|| Vec::with_capacity(1));
        if entries.len() >= SEARCHED_ENTRIES {
            self.crowded.insert(id, entries.len());
        }
        entries.push(Entry {
            id,
            center: center.xz(),
            radius,
        });
    }

    /// Moves what was inserted at `from`, if anything was.
    pub(crate) fn shift(&mut self, id: u64, from: Vec3, to: Vec3) {
        // Most moves are a player's step within one cell.
        let key = cell(0, from.xz());
        if key == cell(0, to.xz())
            && let Some(entries) = self.levels[0].cells.get_mut(&key)
            && let Some(place) = place_of(id, entries, &self.crowded)
        {
            entries[place].center = to.xz();
        } else if let Some(radius) = self.remove(id, from) {
            self.insert(id, to, radius);
        }
    }

    /// Takes out what was inserted at `center`, and returns its radius.
    pub(crate) fn remove(&mut self, id: u64, center: Vec3) -> Option<f32> {
        // The level goes by the radius, which the caller does not give.
        (0..LEVELS.len()).find_map(|level| self.remove_from(level, id, center))
    }

    fn remove_from(&mut self, level: usize, id: u64, center: Vec3) -> Option<f32> {
        let key = cell(level, center.xz());
        let entries = self.levels[level].cells.get_mut(&key)?;
        let place = place_of(id, entries, &self.crowded)?;
        let removed = entries.swap_remove(place);
        self.len -= 1;
        self.crowded.remove(&id);
        // The cell's last entry has moved into the gap.
        match entries.get(place) {
            Some(moved) if place >= SEARCHED_ENTRIES => self.crowded.insert(moved.id, place),
            Some(moved) => self.crowded.remove(&moved.id),
            None => None,
        };
        if entries.is_empty() {
            self.levels[level].cells.remove(&key);
        }
        Some(removed.radius)
    }

    /// The ids whose circles may touch the rectangle, in ascending order.
    pub(crate) fn within(&self, min: Vec2, max: Vec2) -> Found {
        let mut found = Found::new();
        // Written as a negation, so that NaN finds nothing too.
        if !min.cmple(max).all() {
            return found;
        }
        for (number, level) in self.levels.iter().enumerate() {
            if level.cells.is_empty() {
                continue;
            }
            let low = cell(number, min - level.reach - ROUNDING_METRES);
            let high = cell(number, max + level.reach + ROUNDING_METRES);
            let span = |low: i32, high: i32| f64::from(high) - f64::from(low) + 1.0;
            // For a large area, the occupied cells are fewer than those that it covers.
            if span(low.0, high.0) * span(low.1, high.1) > level.cells.len() as f64 {
                for entries in level.cells.values() {
                    collect(entries, min, max, &mut found);
                }
                continue;
            }
            for x in low.0..=high.0 {
                for z in low.1..=high.1 {
                    if let Some(entries) = level.cells.get(&(x, z)) {
                        collect(entries, min, max, &mut found);
                    }
                }
            }
        }
        // Hash order must not reach the rules, or a replay would differ.
        found.sort_unstable();
        found
    }
}

type Cell = (i32, i32);

#[derive(Clone)]
struct Entry {
    id: u64,
    center: Vec2,
    radius: f32,
}

#[inline]
fn collect(entries: &[Entry], min: Vec2, max: Vec2, found: &mut Found) {
    for entry in entries {
        let nearest = entry.center.clamp(min, max);
        if nearest.distance_squared(entry.center) <= entry.radius * entry.radius {
            found.push(entry.id);
        }
    }
}

fn place_of(id: u64, entries: &[Entry], crowded: &FxHashMap<u64, usize>) -> Option<usize> {
    let place = match crowded.get(&id) {
        Some(&place) => place,
        None => entries
            .iter()
            .take(SEARCHED_ENTRIES)
            .position(|entry| entry.id == id)?,
    };
    // It may be in another level's cell.
    (entries.get(place)?.id == id).then_some(place)
}

#[inline]
fn cell(level: usize, point: Vec2) -> Cell {
    match LEVELS[level].0 {
        // The last level is a single cell, so every search looks at all of its entries.
        f32::INFINITY => (0, 0),
        side => (floor(point.x / side), floor(point.y / side)),
    }
}

/// On most targets `f32::floor` is a call into the C library, and a search makes several.
#[inline]
fn floor(number: f32) -> i32 {
    let towards_zero = number as i32;
    towards_zero.saturating_sub(i32::from(number < towards_zero as f32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::random::Random;

    #[test]
    fn a_pile_is_cleared_in_any_order() {
        let mut random = Random::new(1);
        let mut grid = Grid::default();
        let mut left: Vec<u64> = (0..500).collect();
        for &id in &left {
            grid.insert(id, Vec3::ZERO, [1.0, 9.0][id as usize % 2]);
        }
        while !left.is_empty() {
            let id = left.remove(random.below(left.len() as u64) as usize);
            assert!(grid.remove(id, Vec3::ZERO).is_some());
            assert_eq!(grid.remove(id, Vec3::ZERO), None);
            assert_eq!(grid.within(Vec2::ZERO, Vec2::ZERO)[..], left);
        }
        assert!(grid.is_empty() && grid.crowded.is_empty());
    }

    #[test]
    fn a_search_finds_exactly_what_a_scan_finds() {
        let mut random = Random::new(1);
        let point = |random: &mut Random| {
            Vec3::new(
                random.between(-900.0, 900.0),
                0.0,
                random.between(-900.0, 900.0),
            )
        };
        let mut things: Vec<_> = (0..3000)
            .map(|id| {
                (
                    id,
                    point(&mut random),
                    [0.0, 3.0, 12.0, 50.0, 400.0][id % 5],
                )
            })
            .collect();
        let mut grid = Grid::default();
        for &(id, center, radius) in &things {
            grid.insert(id as u64, center, radius);
        }
        for (id, center, radius) in things.drain(..500) {
            assert_eq!(grid.remove(id as u64, center), Some(radius));
        }
        for (id, center, _) in &mut things {
            // Some stay in their cell, and some leave it.
            let to = *center + point(&mut random) / 50.0;
            grid.shift(*id as u64, *center, to);
            *center = to;
        }
        for reach in [0.0, 5.0, 70.0, 5000.0, f32::INFINITY].repeat(20) {
            let middle = point(&mut random).xz();
            let min = middle - reach;
            let max = middle + reach;
            let scanned = things
                .iter()
                .filter(|(_, c, radius)| c.xz().clamp(min, max).distance(c.xz()) <= *radius);
            assert_eq!(
                grid.within(min, max)[..],
                scanned.map(|thing| thing.0 as u64).collect::<Vec<_>>()
            );
        }
    }
}
