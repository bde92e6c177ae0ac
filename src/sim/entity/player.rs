//! Players as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::content::{Content, ItemId};
use crate::sim::World;
use crate::sim::geometry::Collider;
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::PlayerId;
use crate::sim::melee::Swing;
use crate::sim::player::{Player, Presence};
use crate::sim::refusal::Refusal;
use crate::sim::screen::Tag;
use crate::sim::state::State;

const WIDTH_METRES: f32 = 0.8;
const HEIGHT_METRES: f32 = 2.0;

#[derive(Serialize)]
pub(crate) struct PlayerView<'a> {
    name: &'a str,
    health: u8,
    held: Option<ItemId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<&'a Tag>,
}

impl Definition for Player {
    type Id = PlayerId;
    type View<'a> = PlayerView<'a>;

    const CAPABILITIES: &'static [Capability] = &[];

    #[inline]
    fn exists(&self) -> bool {
        self.presence != Presence::Offline
    }

    #[inline]
    fn position(&self) -> Option<Vec3> {
        self.exists().then_some(self.position)
    }

    fn knows_its_assets(&self, content: &Content) -> bool {
        let mut felled = self.kills.keys();
        self.inventory.contents().are_known_to(content)
            && felled.all(|asset| asset.index() < content.resources.len())
    }

    fn shape(&self, _: &State) -> Option<Collider> {
        Some(Collider::capsule(
            self.position()?,
            WIDTH_METRES,
            HEIGHT_METRES,
        ))
    }

    fn obstacle(&self, state: &State) -> Option<Collider> {
        if self.is_dead() {
            None
        } else {
            self.shape(state)
        }
    }

    fn track(state: &mut State, id: PlayerId) {
        state.track_player(id);
    }

    /// A player's row stays for good.
    fn remove(_: &mut World, _: PlayerId) {}

    fn view<'a>(&'a self, id: PlayerId, state: &'a State) -> Option<PlayerView<'a>> {
        Some(PlayerView {
            name: &self.name,
            health: self.vitals.health,
            tags: state.tags(id).map(|(_, tag)| tag).collect(),
            held: self.inventory.in_hand().map(|stack| stack.item),
        })
    }

    fn health_left(&self, _: &State) -> Option<u32> {
        self.exists().then_some(self.vitals.health.into())
    }

    fn take_hit(world: &mut World, id: PlayerId, swing: &Swing<'_>) -> Result<(), Refusal> {
        world.hit_player(swing, id)
    }

    fn blast_damage(blast: &ExplosionRequested) -> f32 {
        blast.player_damage
    }

    fn take_blast(
        world: &mut World,
        id: PlayerId,
        blast: &ExplosionRequested,
        share: f32,
    ) -> Result<u16, Refusal> {
        // For players, damage falls with the square of the distance.
        world.damage_player(id, blast.blow(blast.player_damage, share * share))
    }
}
