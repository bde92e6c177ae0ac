//! What must be true of any world, whatever its mods have done.

use sha2::{Digest, Sha256};

use super::World;
use super::ids::{Handle, Kind};
use super::player::MAX_VITAL;
use super::rows::{Key, Row};
use super::state::State;

impl State {
    /// A digest of everything that a save holds. Two worlds with the same hash behave alike.
    pub fn hash(&self) -> u64 {
        digest(self.rows().map(|(key, row)| (key, Some(row))))
    }

    /// Says what is wrong, if anything is.
    pub(crate) fn verify(&self) -> Result<(), String> {
        for (id, player) in self.players.iter() {
            let vitals = player.vitals;
            let inventory = &player.inventory;
            let flaws = [
                (
                    [
                        vitals.health,
                        vitals.food,
                        vitals.water,
                        vitals.virus,
                        vitals.stamina,
                        vitals.oxygen,
                    ]
                    .iter()
                    .any(|&vital| vital > MAX_VITAL),
                    "a vital above 100",
                ),
                (
                    inventory.slots().any(|(_, stack)| stack.count == 0),
                    "an empty stack",
                ),
                (
                    inventory.selected().is_some() && inventory.in_hand().is_none(),
                    "an empty slot selected",
                ),
                (
                    player.action.is_some() && self.living(id).is_err(),
                    "an action while dead or offline",
                ),
                (
                    player.vehicle.is_some_and(|vehicle| {
                        self.vehicles
                            .get(vehicle)
                            .is_none_or(|vehicle| !vehicle.passengers.contains(&id))
                    }),
                    "a seat that is not theirs",
                ),
            ];
            if let Some((_, flaw)) = flaws.iter().find(|(is_so, _)| *is_so) {
                return Err(format!("invariant broken: {} has {flaw}", player.name));
            }
        }
        self.verify_containers()?;
        let restored = World::restore(
            &self.content,
            self.map.clone(),
            (*self.rules).clone(),
            self.rows().collect(),
        )?;
        let indexed = |state: &State| -> Vec<Handle> {
            Kind::ALL
                .iter()
                .flat_map(|&kind| state.around(kind, glam::Vec3::ZERO, f32::INFINITY))
                .collect()
        };
        let flaws = [
            (
                restored.hash() != self.hash(),
                "the world would not come back from a save as it is",
            ),
            (
                indexed(&restored) != indexed(self),
                "the spatial index does not match the entities",
            ),
            (
                self.count_barricades(None, None) as usize != self.barricades.len(),
                "the barricade counts are wrong",
            ),
        ];
        flaws
            .iter()
            .find(|(is_so, _)| *is_so)
            .map_or(Ok(()), |(_, flaw)| Err(format!("invariant broken: {flaw}")))
    }
}

pub(crate) fn digest(rows: impl IntoIterator<Item = (Key, Option<Row>)>) -> u64 {
    let mut hasher = Sha256::new();
    let mut bytes = Vec::new();
    for row in rows {
        bytes.clear();
        rmp_serde::encode::write(&mut bytes, &row).expect("a row can be written to memory");
        hasher.update(&bytes);
    }
    hasher
        .finalize()
        .iter()
        .take(8)
        .fold(0, |hash, byte| hash << 8 | u64::from(*byte))
}
