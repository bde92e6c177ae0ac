//! Explosions. Targets are hit nearest first, so what a blast has destroyed no longer shields what
//! is behind it.

mod cover;

use glam::Vec3;

use self::cover::Cover;
use super::World;
use super::hook::events::ExplosionRequested;
use super::ids::{Handle, Kind};
use super::notice::Notice;
use super::player::Blow;
use super::refusal::Refusal;
use super::state::State;

const MAX_RADIUS_METRES: f32 = 128.0;
/// A blast runs along the ground over bumps up to this high.
const GRAZE_METRES: f32 = 0.25;
/// Something that only touches the target does not shield it.
const CONTACT_METRES: f32 = 0.01;

impl ExplosionRequested {
    /// The blow that is left of `damage` when a share of it, from 0 to 1, has been lost on the way.
    pub(super) fn blow(&self, damage: f32, falloff: f32) -> Blow {
        Blow::new(damage * (1.0 - falloff), self.player, "explosion")
    }
}

impl World {
    /// Leaves the values that the hook settled on in `blast`.
    pub(crate) fn explode(&mut self, blast: &mut ExplosionRequested) -> Result<(), Refusal> {
        let player = blast.player;
        blast.player = self.present(player);
        self.ask(blast, player)?;
        let center = blast.position;
        let radius = blast.radius.clamp(0.0, MAX_RADIUS_METRES);
        self.emit(|| Notice::Explosion {
            position: center,
            radius,
        });

        // The blows name the player even if they are offline, which a hook's event does not.
        let credited = ExplosionRequested {
            player,
            ..blast.clone()
        };
        let mut cover = Cover::around(self, center, radius);
        // Exposure is judged at each target's turn, when nearer shields may have fallen.
        for (distance, target) in self.blast_targets(blast, radius) {
            if self.is_exposed(center, target, &mut cover) {
                // A mod that protects one target does not stop the blast.
                let _ = self.land_blast(target, &credited, distance / radius);
            }
        }
        Ok(())
    }
}

impl State {
    /// What a blast can harm within its radius, nearest first, with its distance.
    fn blast_targets(&self, blast: &ExplosionRequested, radius: f32) -> Vec<(f32, Handle)> {
        let harmed = Kind::ALL
            .iter()
            .filter(|kind| kind.blast_damage(blast) > 0.0);
        let mut targets = Vec::new();
        for target in harmed.flat_map(|&kind| self.around(kind, blast.position, radius)) {
            let Some(shape) = self.shape(target) else {
                continue;
            };
            let distance = shape.distance_to(blast.position);
            if distance < radius {
                targets.push((distance, target));
            }
        }
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        targets
    }

    fn is_exposed(&self, center: Vec3, target: Handle, cover: &mut Cover) -> bool {
        // A hook for an earlier target may have removed this one.
        let Some(shape) = self.shape(target) else {
            return false;
        };
        let (direction, distance) = (shape.nearest_point(center) - center).normalize_and_length();
        if self
            .cast_terrain(center + Vec3::Y * GRAZE_METRES, direction, distance)
            .is_some()
        {
            return false;
        }
        !cover.blocks(self, direction, distance - CONTACT_METRES, target)
    }
}
