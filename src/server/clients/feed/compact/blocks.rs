//! The blocks that a binary update is joined from.

use glam::I64Vec3;
use serde_json::json;

use super::value::{put_unsigned, put_value, put_vector};
use crate::sim::ids::{Handle, Kind};

#[derive(Clone, Copy)]
pub(super) enum Block {
    Dictionary = 1,
    Left,
    Entered,
    Gone,
    Things,
    Changes,
    Steps,
    Places,
    Events,
    You,
    YourChanges,
}

/// Records about things, as one block for each kind. They must be added in the order of handles.
#[derive(Default)]
pub(super) struct Records {
    runs: Vec<Run>,
}

struct Run {
    kind: Kind,
    bytes: Vec<u8>,
    last_id: u64,
    last_position: I64Vec3,
}

/// An empty block is left out.
pub(super) fn put_block(out: &mut Vec<u8>, block: Block, bytes: &[u8]) {
    if !bytes.is_empty() {
        out.push(block as u8);
        put_unsigned(out, bytes.len() as u64);
        out.extend_from_slice(bytes);
    }
}

impl Records {
    /// Begins a record, and returns where to write the rest of it.
    pub(super) fn add(&mut self, handle: Handle) -> &mut Vec<u8> {
        &mut self.begin(handle).bytes
    }

    /// The same for a record with a position.
    pub(super) fn add_at(&mut self, handle: Handle, position: I64Vec3) -> &mut Vec<u8> {
        let run = self.begin(handle);
        put_vector(&mut run.bytes, position - run.last_position);
        run.last_position = position;
        &mut run.bytes
    }

    /// Moves the records to the end of `out`.
    pub(super) fn finish(&mut self, block: Block, out: &mut Vec<u8>) {
        for run in self.runs.drain(..) {
            put_block(out, block, &run.bytes);
        }
    }

    fn begin(&mut self, handle: Handle) -> &mut Run {
        if self.runs.last().is_none_or(|run| run.kind != handle.kind) {
            let mut bytes = Vec::with_capacity(64);
            put_value(&mut bytes, &json!(handle.kind));
            self.runs.push(Run {
                kind: handle.kind,
                bytes,
                last_id: 0,
                last_position: I64Vec3::ZERO,
            });
        }
        let run = self.runs.last_mut().expect("there is one by now");
        put_unsigned(&mut run.bytes, handle.number - run.last_id);
        run.last_id = handle.number;
        run
    }
}
