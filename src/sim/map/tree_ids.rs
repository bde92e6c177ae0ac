//! The ids of a map's trees once the map has been updated. Until then they count up from 1.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::sim::ids::ResourceId;

/// An update leaves most neighbours together, so this holds runs of consecutive ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Range<u64>>", into = "Vec<Range<u64>>")]
pub(crate) struct TreeIds {
    /// In the order of the map's trees.
    runs: Vec<Range<u64>>,
    /// The same, in the order of the ids.
    sorted: Vec<Range<u64>>,
}

impl TreeIds {
    /// The ids of a map that has never been updated.
    pub(crate) fn counting(trees: usize) -> TreeIds {
        let all = 1..trees as u64 + 1;
        vec![all].into()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = ResourceId> {
        self.runs.iter().cloned().flatten().map(ResourceId)
    }

    pub(crate) fn contains(&self, id: ResourceId) -> bool {
        let place = self.sorted.partition_point(|run| run.end <= id.0);
        self.sorted
            .get(place)
            .is_some_and(|run| run.contains(&id.0))
    }
}

impl FromIterator<ResourceId> for TreeIds {
    fn from_iter<I: IntoIterator<Item = ResourceId>>(ids: I) -> TreeIds {
        let mut runs: Vec<Range<u64>> = Vec::new();
        for ResourceId(id) in ids {
            match runs.last_mut() {
                Some(run) if run.end == id => run.end += 1,
                _ => runs.push(id..id + 1),
            }
        }
        runs.into()
    }
}

impl From<Vec<Range<u64>>> for TreeIds {
    fn from(runs: Vec<Range<u64>>) -> TreeIds {
        let mut sorted = runs.clone();
        sorted.sort_by_key(|run| run.start);
        TreeIds { runs, sorted }
    }
}

impl From<TreeIds> for Vec<Range<u64>> {
    fn from(ids: TreeIds) -> Self {
        ids.runs
    }
}
