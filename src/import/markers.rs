//! What an author marks on a map: zones, places and airdrop nodes. Two files hold them.

use crate::sim::map::{AirdropNode, Location};
use crate::sim::scenery::Volume;

/// One file holds numbers as text, so a copy is the same only to about this.
const SAME_METRES: f32 = 0.01;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Markers {
    pub(super) volumes: Vec<Volume>,
    pub(super) locations: Vec<Location>,
    pub(super) airdrop_nodes: Vec<AirdropNode>,
}

impl Markers {
    /// Adds those of the old node file, except what is a copy of one that is here.
    pub(super) fn add_legacy(&mut self, legacy: Markers) {
        add_new(&mut self.volumes, legacy.volumes, |a, b| {
            a.kind == b.kind
                && a.radius.is_some() == b.radius.is_some()
                && a.frame.center.abs_diff_eq(b.frame.center, SAME_METRES)
                && a.frame.size.abs_diff_eq(b.frame.size, SAME_METRES)
        });
        add_new(&mut self.locations, legacy.locations, |a, b| {
            a.name == b.name && a.position.abs_diff_eq(b.position, SAME_METRES)
        });
        add_new(&mut self.airdrop_nodes, legacy.airdrop_nodes, |a, b| {
            a.table == b.table && a.position.abs_diff_eq(b.position, SAME_METRES)
        });
    }
}

/// The old ones go first. There are at most 255 of them, so comparing each with all is cheap.
fn add_new<T>(all: &mut Vec<T>, mut legacy: Vec<T>, is_same: fn(&T, &T) -> bool) {
    legacy.retain(|old| !all.iter().any(|new| is_same(old, new)));
    all.splice(..0, legacy);
}
