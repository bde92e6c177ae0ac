//! What every kind of entity says about itself.

use glam::Vec3;
use serde::Serialize;

use crate::content::{AssetId, Content};
use crate::sim::World;
use crate::sim::geometry::Collider;
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::Entity;
use crate::sim::melee::Swing;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

/// A part that a kind plays in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capability {
    /// Players cannot walk through it, and can stand on it.
    BlocksWalking,
    /// A barricade cannot be placed inside it.
    BlocksBuilding,
    /// A barricade can be placed on it.
    Surface,
    /// It protects what is behind it from a blast.
    Shields,
    /// Every client is told of it, however far away.
    SeenEverywhere,
}

impl Capability {
    /// Each at the index of its discriminant.
    pub(super) const ALL: [Capability; 5] = [
        Capability::BlocksWalking,
        Capability::BlocksBuilding,
        Capability::Surface,
        Capability::Shields,
        Capability::SeenEverywhere,
    ];
}

/// Implemented by the row of each kind.
pub(crate) trait Definition {
    type Id: Entity;
    /// What clients get, beside its kind, id and position.
    type View<'a>: Serialize
    where
        Self: 'a;

    const CAPABILITIES: &'static [Capability];
    /// When a ray meets two things at the same distance, the lower rank is hit.
    const RANK: u8 = u8::MAX;

    /// Whether mods can use it. A row may outlive that, as an offline player's does.
    fn exists(&self) -> bool {
        true
    }

    /// `None` if it is in no place.
    fn position(&self) -> Option<Vec3>;

    /// What it is made from.
    fn asset(&self) -> Option<AssetId> {
        None
    }

    /// Whether every other asset that the row names has a definition or a placeholder.
    fn knows_its_assets(&self, _: &Content) -> bool {
        true
    }

    /// Its whole shape, whatever state it is in. Reach is measured to this.
    fn shape(&self, state: &State) -> Option<Collider>;

    /// The part of it that is in the way now.
    fn obstacle(&self, state: &State) -> Option<Collider> {
        self.shape(state)
    }

    /// The part of it that stops a blast, if its kind shields.
    fn shield(&self, state: &State) -> Option<Collider> {
        self.obstacle(state)
    }

    /// Enters it in the indexes and queues, which are rebuilt when a save opens.
    fn track(state: &mut State, id: Self::Id) {
        state.index(id);
    }

    /// Takes it out of the world.
    fn remove(world: &mut World, id: Self::Id);

    /// `None` hides it from clients.
    fn view<'a>(&'a self, id: Self::Id, state: &'a State) -> Option<Self::View<'a>>;

    /// Its health, or whatever else a hit lowers.
    fn health_left(&self, _: &State) -> Option<u32> {
        None
    }

    /// Takes a melee hit.
    fn take_hit(_: &mut World, _: Self::Id, _: &Swing<'_>) -> Result<(), Refusal> {
        Err(Code::WrongTarget.into())
    }

    /// The damage that a blast does to this kind at its centre.
    fn blast_damage(_: &ExplosionRequested) -> f32 {
        0.0
    }

    /// Takes a blast. `share` runs from 0 at its centre to 1 at its edge.
    fn take_blast(
        _: &mut World,
        _: Self::Id,
        _: &ExplosionRequested,
        _share: f32,
    ) -> Result<u16, Refusal> {
        Ok(0)
    }
}
