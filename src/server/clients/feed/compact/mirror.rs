//! What protocol 2's clients have been told of each region, and what is new in this round.
//!
//! Changes are found by comparing the world with this mirror. Those who enter a region are given
//! the mirror too, not the world, so everybody's next change starts from the same state.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{I64Vec3, Vec3};
use rustc_hash::FxHashMap;

use super::blocks::{Block, Records};
use super::difference::changed_fields;
use super::value::{put_json, put_vector};
use crate::server::clients::feed::parts::Scope;
use crate::server::clients::feed::things_in;
use crate::sim::ids::Handle;
use crate::sim::state::State;

/// Movement in a far region is told in one round of this many.
pub(in crate::server::clients::feed) const FAR_ROUNDS: u64 = 5;
/// A region that nobody holds is kept this long, for those who reconnect.
const IDLE_ROUNDS: u64 = 100;
const MAX_FORGOTTEN_PER_ROUND: usize = 16;
const MAX_CACHED_LOOKS: usize = 1024;
/// Reading a thing from the world costs about as much as writing this many from the mirror.
const WORK_TO_READ: usize = 16;
/// The same for finding a region's things, however few they are.
const WORK_TO_SEARCH: usize = 512;

#[derive(Default)]
pub(super) struct Mirror {
    pub(super) areas: FxHashMap<Scope, Area>,
    /// Where each thing is filed. The map's trees are left out: they are many, and never move.
    homes: FxHashMap<Handle, Scope>,
    looks: Looks,
}

/// One scope's things. Its buffers are written once, for all the clients that hold it.
#[derive(Default)]
pub(super) struct Area {
    things: BTreeMap<Handle, Told>,
    /// Blocks with all the things; empty until somebody needs them.
    snapshot: Vec<u8>,
    /// What has moved since far clients last heard.
    moved: BTreeSet<Handle>,
    draft: Draft,
    pub(super) news: News,
    /// The last round in which a client held it.
    pub(super) held_in: u64,
}

#[derive(Default)]
pub(super) struct News {
    pub(super) gone: Vec<u8>,
    pub(super) changes: Vec<u8>,
    /// Movement for near clients, as differences.
    pub(super) steps: Vec<u8>,
    /// Movement for far clients, as positions. It is empty unless this is their round.
    pub(super) places: Vec<u8>,
    pub(super) is_far_round: bool,
    /// Values, not yet in a block.
    pub(super) events: Vec<u8>,
    pub(super) near_events: Vec<u8>,
}

#[derive(Default)]
struct Draft {
    gone: Records,
    things: Records,
    changes: Records,
    steps: Records,
}

struct Told {
    /// In centimetres.
    position: I64Vec3,
    look: Rc<Look>,
}

/// A thing's fields besides its kind, id and position.
struct Look {
    json: Box<[u8]>,
    encoded: Box<[u8]>,
}

/// Lets things that look alike, as most trees do, share one encoding.
#[derive(Default)]
struct Looks {
    /// The look that was last read.
    json: Vec<u8>,
    cached: FxHashMap<Box<[u8]>, Rc<Look>>,
}

impl Mirror {
    /// Replaces the last round's news. The handles must be in order.
    pub(super) fn begin_round(&mut self, state: &State, touched: &[Handle], round: u64) {
        self.forget_idle_areas(round);
        if self.areas.is_empty() {
            return;
        }
        for &handle in touched {
            self.note_change(state, handle);
        }
        for (&scope, area) in &mut self.areas {
            area.publish(is_far_round(scope, round));
        }
    }

    /// Writes every thing of a scope, and returns a measure of the work that it took.
    pub(super) fn put_snapshot(
        &mut self,
        out: &mut Vec<u8>,
        state: &State,
        scope: Scope,
        round: u64,
    ) -> usize {
        let mut work = 0;
        if !self.areas.contains_key(&scope) {
            let area = self.read_area(state, scope);
            work += WORK_TO_SEARCH + area.things.len() * WORK_TO_READ;
            self.areas.insert(scope, area);
        }
        let area = self.areas.get_mut(&scope).expect("it is there by now");
        area.held_in = round;
        if area.snapshot.is_empty() {
            let mut records = Records::default();
            for (&handle, told) in &area.things {
                told.put_whole(handle, &mut records);
            }
            records.finish(Block::Things, &mut area.snapshot);
            work += area.things.len();
        }
        out.extend_from_slice(&area.snapshot);
        work + area.snapshot.len() / 64
    }

    fn read_area(&mut self, state: &State, scope: Scope) -> Area {
        let mut things = Vec::new();
        for handle in things_in(state, scope) {
            // It has moved here since the round began, and the next one will say so.
            if self.homes.contains_key(&handle) {
                continue;
            }
            if let Some(position) = self.looks.read(state, handle) {
                let position = centimetres(position, scope);
                let look = self.looks.share();
                things.push((handle, Told { position, look }));
                if !is_map_tree(state, handle) {
                    self.homes.insert(handle, scope);
                }
            }
        }
        Area {
            things: things.into_iter().collect(),
            ..Area::default()
        }
    }

    fn note_change(&mut self, state: &State, handle: Handle) {
        let scope = Scope::of(state, handle);
        let is_fixed = is_map_tree(state, handle);
        // A map's tree is not in `homes`, and can only have been where it is.
        let old_home = if is_fixed {
            scope
        } else {
            self.homes.get(&handle).copied()
        };

        let mut new_home = None;
        if let Some(scope) = scope
            && let Some(area) = self.areas.get_mut(&scope)
            && let Some(position) = self.looks.read(state, handle)
        {
            area.update(handle, centimetres(position, scope), &mut self.looks);
            new_home = Some(scope);
        }
        if new_home == old_home {
            return;
        }
        if let Some(area) = old_home.and_then(|home| self.areas.get_mut(&home)) {
            area.remove(handle);
        }
        match new_home {
            Some(home) => self.homes.insert(handle, home),
            None => self.homes.remove(&handle),
        };
    }

    fn forget_idle_areas(&mut self, round: u64) {
        let idle = self
            .areas
            .extract_if(|_, area| area.held_in + IDLE_ROUNDS < round);
        for (_, area) in idle.take(MAX_FORGOTTEN_PER_ROUND) {
            for handle in area.things.keys() {
                self.homes.remove(handle);
            }
        }
    }
}

impl Area {
    /// Takes in a thing whose look has just been read.
    fn update(&mut self, handle: Handle, position: I64Vec3, looks: &mut Looks) {
        let Some(told) = self.things.get_mut(&handle) else {
            return self.replace(handle, position, looks.share());
        };
        if *told.look.json != *looks.json {
            // A change cannot add or drop a field, so the thing is then sent whole.
            let Some(fields) = changed_fields(&told.look.json, &looks.json) else {
                return self.replace(handle, position, looks.share());
            };
            put_json(self.draft.changes.add(handle), &fields);
            told.look = looks.share();
            self.snapshot.clear();
        }
        if told.position != position {
            put_vector(self.draft.steps.add(handle), position - told.position);
            told.position = position;
            self.moved.insert(handle);
            self.snapshot.clear();
        }
    }

    fn replace(&mut self, handle: Handle, position: I64Vec3, look: Rc<Look>) {
        let told = Told { position, look };
        told.put_whole(handle, &mut self.draft.things);
        self.things.insert(handle, told);
        self.snapshot.clear();
    }

    fn remove(&mut self, handle: Handle) {
        if self.things.remove(&handle).is_some() {
            // `publish` looks up every moved thing, and would panic on one that has gone.
            self.moved.remove(&handle);
            self.draft.gone.add(handle);
            self.snapshot.clear();
        }
    }

    fn publish(&mut self, is_far_round: bool) {
        let mut news = News {
            is_far_round,
            ..News::default()
        };
        self.draft.gone.finish(Block::Gone, &mut news.gone);
        self.draft.things.finish(Block::Things, &mut news.changes);
        self.draft.changes.finish(Block::Changes, &mut news.changes);
        self.draft.steps.finish(Block::Steps, &mut news.steps);
        if is_far_round {
            let mut places = Records::default();
            for handle in std::mem::take(&mut self.moved) {
                places.add_at(handle, self.things[&handle].position);
            }
            places.finish(Block::Places, &mut news.places);
        }
        self.news = news;
    }
}

impl Told {
    fn put_whole(&self, handle: Handle, records: &mut Records) {
        let record = records.add_at(handle, self.position);
        record.extend_from_slice(&self.look.encoded);
    }
}

impl Looks {
    /// Reads a thing's look and returns its position, unless clients do not see it.
    fn read(&mut self, state: &State, handle: Handle) -> Option<Vec3> {
        let asset = state.asset_of(handle);
        if asset.is_some_and(|asset| state.content.info(asset).missing) {
            return None;
        }
        self.json.clear();
        serde_json::to_writer(&mut self.json, &state.view(handle)?).expect("a view is plain data");
        state.position(handle)
    }

    fn share(&mut self) -> Rc<Look> {
        if let Some(look) = self.cached.get(self.json.as_slice()) {
            return look.clone();
        }
        if self.cached.len() == MAX_CACHED_LOOKS {
            // Things keep their own `Rc`, so this only ends the sharing with later ones.
            self.cached.clear();
        }
        let mut encoded = Vec::new();
        put_json(&mut encoded, &self.json);
        let look = Rc::new(Look {
            json: self.json.as_slice().into(),
            encoded: encoded.into(),
        });
        self.cached.insert(look.json.clone(), look.clone());
        look
    }
}

fn is_map_tree(state: &State, handle: Handle) -> bool {
    handle.id().is_some_and(|id| state.is_map_resource(id))
}

/// Regions take turns, so that no round is much larger than the others.
fn is_far_round(scope: Scope, round: u64) -> bool {
    let Scope::Region(region) = scope else {
        return false;
    };
    let turn = u64::from((region.0 + 2 * region.1).unsigned_abs());
    (round + turn).is_multiple_of(FAR_ROUNDS)
}

/// Rounding never takes a thing out of its region, since clients forget things by their region.
fn centimetres(position: Vec3, scope: Scope) -> I64Vec3 {
    let mut rounded = (position.as_dvec3() * 100.0).round().as_i64vec3();
    if let Scope::Region(region) = scope {
        let (min, max) = region.bounds();
        rounded.x = rounded.x.clamp(min.x as i64 * 100, max.x as i64 * 100 - 1);
        rounded.z = rounded.z.clamp(min.y as i64 * 100, max.y as i64 * 100 - 1);
    }
    rounded
}
