//! Trees, bushes and boulders as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::content::{AssetId, ResourceAssetId};
use crate::sim::World;
use crate::sim::geometry::Collider;
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::ResourceId;
use crate::sim::melee::Swing;
use crate::sim::refusal::Refusal;
use crate::sim::resource::{Chop, Resource};
use crate::sim::state::State;

const STUMP_HEIGHT_METRES: f32 = 1.0;

#[derive(Serialize)]
pub(crate) struct ResourceView {
    asset: ResourceAssetId,
    health: u16,
}

impl Definition for Resource {
    type Id = ResourceId;
    type View<'a> = ResourceView;

    const CAPABILITIES: &'static [Capability] = &[
        Capability::BlocksBuilding,
        Capability::Surface,
        Capability::Shields,
    ];
    const RANK: u8 = 3;

    #[inline]
    fn position(&self) -> Option<Vec3> {
        Some(self.position)
    }

    #[inline]
    fn asset(&self) -> Option<AssetId> {
        Some(self.asset.into())
    }

    fn shape(&self, state: &State) -> Option<Collider> {
        let [width, height, _] = state.content.resource(self.asset).size();
        Some(Collider::cylinder(self.position, width, height))
    }

    /// Of a felled tree, the stump.
    fn obstacle(&self, state: &State) -> Option<Collider> {
        let asset = state.content.resource(self.asset);
        if asset.info.missing || !state.in_season(asset) {
            return None;
        }
        let [width, mut height, _] = asset.size();
        if self.is_dead(asset) {
            height = height.min(STUMP_HEIGHT_METRES);
        }
        Some(Collider::cylinder(self.position, width, height))
    }

    /// Bushes and stumps shield nothing.
    fn shield(&self, state: &State) -> Option<Collider> {
        let asset = state.content.resource(self.asset);
        if asset.forage || self.is_dead(asset) {
            return None;
        }
        self.obstacle(state)
    }

    fn track(state: &mut State, id: ResourceId) {
        state.track_resource(id);
    }

    fn remove(world: &mut World, id: ResourceId) {
        world.remove_resource(id);
    }

    fn view(&self, _: ResourceId, state: &State) -> Option<ResourceView> {
        let asset = state.content.resource(self.asset);
        state.in_season(asset).then(|| ResourceView {
            asset: self.asset,
            health: self.health(asset),
        })
    }

    fn health_left(&self, state: &State) -> Option<u32> {
        Some(self.health(state.content.resource(self.asset)).into())
    }

    fn take_hit(world: &mut World, id: ResourceId, swing: &Swing<'_>) -> Result<(), Refusal> {
        world.hit_resource(swing, id)
    }

    fn blast_damage(blast: &ExplosionRequested) -> f32 {
        blast.resource_damage
    }

    fn take_blast(
        world: &mut World,
        id: ResourceId,
        blast: &ExplosionRequested,
        share: f32,
    ) -> Result<u16, Refusal> {
        let chop = Chop {
            direction: world.position(id).map(|position| position - blast.position),
            ..blast.blow(blast.resource_damage, share).into()
        };
        world.chop(id, chop)
    }
}
