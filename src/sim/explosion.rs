//! Explosions. Targets are hit nearest first, so what a blast has destroyed no longer shields what is behind it.

mod cover;

use glam::Vec3;

use self::cover::Cover;
use super::World;
use super::hook::events::ExplosionRequested;
use super::ids::{BarricadeId, Handle, Kind, PlayerId, ResourceId};
use super::notice::Notice;
use super::player::Blow;
use super::refusal::Refusal;
use super::resource::Chop;
use super::state::State;

const MAX_RADIUS_METRES: f32 = 128.0;
/// A blast runs along the ground over bumps up to this high.
const GRAZE_METRES: f32 = 0.25;
/// Something that only touches the target does not shield it.
const CONTACT_METRES: f32 = 0.01;

impl World {
    /// Leaves the values that the hook settled on in `blast`.
    pub(crate) fn explode(&mut self, blast: &mut ExplosionRequested) -> Result<(), Refusal> {
        let player = blast.player;
        blast.player = self.present(player);
        self.ask(blast, player)?;
        let (center, radius) = (blast.position, blast.radius.clamp(0.0, MAX_RADIUS_METRES));
        self.emit(|| Notice::Explosion {
            position: center,
            radius,
        });

        let kinds = [
            (Kind::Player, blast.player_damage),
            (Kind::Resource, blast.resource_damage),
            (Kind::Barricade, blast.barricade_damage),
        ];
        let mut targets = Vec::new();
        for (kind, damage) in kinds.into_iter().filter(|(_, damage)| *damage > 0.0) {
            let measured = self.around(kind, center, radius).filter_map(|target| {
                Some((self.shape(target)?.distance_to(center), target, damage))
            });
            targets.extend(measured.filter(|(distance, ..)| *distance < radius));
        }
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut cover = Cover::around(self, center, radius);
        for (distance, target, damage) in targets {
            let Some(position) = self.position(target) else {
                continue;
            };
            if !self.is_exposed(center, target, &mut cover) {
                continue;
            }
            let share = distance / radius;
            let blow = |falloff: f32| Blow::new(damage * (1.0 - falloff), player, "explosion");
            // A mod that protects one target does not stop the blast.
            drop(match target.kind {
                Kind::Player => self.damage_player(PlayerId(target.number), blow(share * share)),
                Kind::Barricade => self.damage_barricade(BarricadeId(target.number), blow(share)),
                _ => self.chop(
                    ResourceId(target.number),
                    Chop {
                        direction: Some(position - center),
                        ..blow(share).into()
                    },
                ),
            });
        }
        Ok(())
    }
}

impl State {
    fn is_exposed(&self, center: Vec3, target: Handle, cover: &mut Cover) -> bool {
        let is_proof = target
            .id()
            .and_then(|id| self.barricade(id))
            .is_some_and(|(_, asset)| asset.proof_explosion);
        let Some(shape) = self.shape(target).filter(|_| !is_proof) else {
            return false;
        };
        let (direction, distance) = (shape.nearest_point(center) - center).normalize_and_length();
        self.cast_terrain(center + Vec3::Y * GRAZE_METRES, direction, distance)
            .is_none()
            && !cover.blocks(self, direction, distance - CONTACT_METRES, target)
    }
}
