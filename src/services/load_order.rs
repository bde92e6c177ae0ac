//! Mod order: dependencies first, then by name.

use std::collections::{BTreeMap, BTreeSet};

use super::package::Manifest;

pub(crate) type Manifests<'a> = BTreeMap<&'a str, &'a Manifest>;

/// Every mod, in order. Where optional dependencies form a cycle, the first mod by name that waits
/// for one goes ahead. Mods in a cycle of required ones, which cannot load, come last.
pub(crate) fn sort<'a>(mods: &Manifests<'a>) -> Vec<&'a str> {
    let mut left: BTreeSet<&str> = mods.keys().copied().collect();
    let mut order = Vec::new();
    while let Some(&first) = left.first() {
        let placed = |name: &String| !left.contains(name.as_str());
        let required = |name: &&str| mods[name].depends.keys().all(placed);
        let all = |name: &&str| required(name) && mods[name].optional_depends.keys().all(placed);
        let next = left
            .iter()
            .copied()
            .find(all)
            .or_else(|| left.iter().copied().find(required))
            .unwrap_or(first);
        left.remove(next);
        order.push(next);
    }
    order
}

/// A chain of required dependencies that leads from `start` back to it.
pub(crate) fn cycle<'a>(mods: &Manifests<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::new();
    let mut paths = vec![vec![start]];
    while let Some(path) = paths.pop() {
        let Some(manifest) = path.last().and_then(|last| mods.get(last)) else {
            continue;
        };
        for next in manifest.depends.keys() {
            let longer = [path.as_slice(), &[next.as_str()]].concat();
            if next == start {
                return Some(longer);
            }
            // Each mod is followed once, so a cycle that misses `start` cannot trap the search.
            if seen.insert(next) {
                paths.push(longer);
            }
        }
    }
    None
}
