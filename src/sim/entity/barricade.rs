//! Barricades as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::content::{AssetId, Content, ItemId};
use crate::sim::World;
use crate::sim::building::{Barricade, Cause};
use crate::sim::geometry::{Collider, rotation};
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::BarricadeId;
use crate::sim::melee::Swing;
use crate::sim::piece::{PieceView, Storage};
use crate::sim::refusal::Refusal;
use crate::sim::state::State;

/// The size of one whose asset is missing.
const PLACEHOLDER_METRES: [f32; 3] = [1.0; 3];

#[derive(Serialize)]
pub(crate) struct BarricadeView<'a> {
    asset: ItemId,
    rotation: Vec3,
    health: u16,
    owner: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    amount: u16,
    #[serde(flatten)]
    pieces: PieceView,
}

impl Definition for Barricade {
    type Id = BarricadeId;
    type View<'a> = BarricadeView<'a>;

    const CAPABILITIES: &'static [Capability] = &[
        Capability::BlocksWalking,
        Capability::BlocksBuilding,
        Capability::Surface,
        Capability::Shields,
    ];
    const RANK: u8 = 1;

    #[inline]
    fn position(&self) -> Option<Vec3> {
        Some(self.position)
    }

    #[inline]
    fn asset(&self) -> Option<AssetId> {
        Some(self.asset.into())
    }

    fn knows_its_assets(&self, content: &Content) -> bool {
        self.piece::<Storage>()
            .is_none_or(|storage| storage.slots.are_known_to(content))
    }

    fn shape(&self, state: &State) -> Option<Collider> {
        let asset = state.content.item(self.asset).barricade.as_ref();
        let size = asset.map_or(PLACEHOLDER_METRES, |asset| asset.size);
        Some(Collider::cuboid(
            self.position,
            rotation(self.rotation),
            size.into(),
        ))
    }

    fn obstacle(&self, state: &State) -> Option<Collider> {
        if self.stands_open(state) {
            None
        } else {
            self.shape(state)
        }
    }

    fn track(state: &mut State, id: BarricadeId) {
        state.track_barricade(id);
    }

    fn remove(world: &mut World, id: BarricadeId) {
        world.destroy_barricade(id, None, Cause::Removed);
    }

    fn view<'a>(&'a self, id: BarricadeId, state: &'a State) -> Option<BarricadeView<'a>> {
        let (_, asset) = state.barricade(id)?;
        let owner = self.owner.as_deref().and_then(|id| state.find_account(id));
        let owner = owner.and_then(|id| state.players.get(id));
        Some(BarricadeView {
            asset: self.asset,
            rotation: self.rotation,
            health: self.health(asset),
            owner: self.owner.as_deref(),
            owner_name: owner.map(|owner| owner.name.as_str()),
            group: self.group.as_deref(),
            amount: self.amount,
            pieces: state.piece_view(id),
        })
    }

    fn health_left(&self, state: &State) -> Option<u32> {
        let asset = state.content.item(self.asset).barricade.as_ref()?;
        Some(self.health(asset).into())
    }

    fn take_hit(world: &mut World, id: BarricadeId, swing: &Swing<'_>) -> Result<(), Refusal> {
        world.hit_barricade(swing, id)
    }

    fn blast_damage(blast: &ExplosionRequested) -> f32 {
        blast.barricade_damage
    }

    fn take_blast(
        world: &mut World,
        id: BarricadeId,
        blast: &ExplosionRequested,
        share: f32,
    ) -> Result<u16, Refusal> {
        if world
            .barricade(id)
            .is_some_and(|(_, asset)| asset.proof_explosion)
        {
            return Ok(0);
        }
        world.damage_barricade(id, blast.blow(blast.barricade_damage, share))
    }
}
