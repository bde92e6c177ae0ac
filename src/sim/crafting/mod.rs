//! Crafting. It takes no time, and each craft is done whole or not at all.

mod record;
mod supplies;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::record::BlueprintRef;
use super::World;
use super::clock::TICKS_PER_SECOND;
use super::hook::events::{CraftBlueprintRequested, Crafted};
use super::ids::PlayerId;
use super::refusal::{Code, Refusal};
use super::rewards::merged;
use super::state::State;
use crate::content::Blueprint;

/// The most crafts that one request makes.
const MAX_TIMES: u32 = 64;
const REQUESTS_PER_SECOND: u8 = 10;

/// How many requests a player has made in the second that ends at a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pace {
    until: u64,
    requests: u8,
}

impl Pace {
    /// The pace after one more request, if that is allowed.
    fn after_one(self, tick: u64) -> Option<Pace> {
        if tick >= self.until {
            return Some(Pace {
                until: tick + TICKS_PER_SECOND,
                requests: 1,
            });
        }
        (self.requests < REQUESTS_PER_SECOND).then(|| Pace {
            requests: self.requests + 1,
            ..self
        })
    }
}

impl World {
    /// Crafts up to `times` times. It is refused only if the first is.
    pub(crate) fn craft(
        &mut self,
        player: PlayerId,
        name: &str,
        times: u32,
    ) -> Result<(), Refusal> {
        if self.atlas.forbids_crafting {
            return Err(Code::Invalid.because("There is no crafting on this map."));
        }
        let Some(blueprint) = self.content.known_blueprint(name) else {
            return Err(Code::Invalid.because("There is no such blueprint."));
        };
        if times == 0 {
            return Err(Code::Invalid.because("Craft at least once."));
        }
        let times = if blueprint.repairs.is_some() {
            1
        } else {
            times.min(MAX_TIMES)
        };
        let blueprint = BlueprintRef(Arc::new(blueprint.clone()));
        let pace = self
            .idle(player)?
            .craft_pace
            .after_one(self.tick)
            .ok_or(Code::RateLimited)?;

        self.craft_once(player, &blueprint)?;
        // Stored only after a craft, since a refused request does not count towards the limit.
        self.player_row(player).craft_pace = pace;
        for _ in 1..times {
            if self.craft_once(player, &blueprint).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn craft_once(&mut self, player: PlayerId, shared: &BlueprintRef) -> Result<(), Refusal> {
        let blueprint = &*shared.0;
        self.idle(player)?;
        let mut event = CraftBlueprintRequested {
            player,
            blueprint: shared.clone(),
            inputs: record::rewards(&blueprint.inputs),
            outputs: record::rewards(&blueprint.outputs),
        };
        self.ask(&mut event, Some(player))?;
        // A mod may list an item twice, and each entry would be planned from the same stacks.
        let inputs = merged(event.inputs);
        let outputs = merged(event.outputs);

        // Checked after the hook, which may edit the inputs. None runs from here until the outputs
        // are given, so the plan's slots stay true.
        self.check_conditions(player, blueprint)?;
        let plan = self.plan_supplies(player, blueprint, &inputs)?;
        self.use_supplies(player, plan);
        for output in &outputs {
            self.give(player, output.item, output.count);
        }
        self.announce(|_| Crafted {
            player,
            blueprint: shared.clone(),
            inputs,
            outputs,
        });
        Ok(())
    }
}

impl State {
    /// The blueprints that can be crafted in this world.
    pub(crate) fn blueprints(&self) -> impl Iterator<Item = &Blueprint> {
        let all = self
            .content
            .blueprints
            .present()
            .map(|(_, blueprint)| blueprint);
        all.filter(|blueprint| self.offers(blueprint))
    }

    fn offers(&self, blueprint: &Blueprint) -> bool {
        let is_this_map = |name: &String| name.to_lowercase() == self.map.name.to_lowercase();
        blueprint.enabled && blueprint.map.as_ref().is_none_or(is_this_map)
    }

    /// Everything but the items.
    fn check_conditions(&self, id: PlayerId, blueprint: &Blueprint) -> Result<(), Refusal> {
        let player = self.idle(id)?;
        if !self.offers(blueprint) {
            return Err(Code::Invalid.because("That cannot be crafted in this world."));
        }
        if let Some((skill, level)) = blueprint.skill_needed()
            && player.level(skill) < level
        {
            let message = format!("You need {} at level {level}.", skill.name());
            return Err(Code::NeedsSkill.because(message));
        }
        if blueprint.station.0.is_empty() {
            return Ok(());
        }
        let nearby = self.stations_near(id);
        match blueprint
            .station
            .0
            .iter()
            .find(|station| !nearby.contains(station.as_str()))
        {
            Some(station) => Err(Code::NeedsStation.because(format!("You need {station} nearby."))),
            None => Ok(()),
        }
    }
}
