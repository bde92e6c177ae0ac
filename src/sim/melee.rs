//! Swinging a weapon or a fist. A hit lands at once, and the player is busy for the rest of the
//! swing.

use std::sync::LazyLock;

use super::World;
use super::hook::events::HitRequested;
use super::ids::{BarricadeId, Handle, Kind, PlayerId, ResourceId};
use super::player::{Blow, Skill};
use super::refusal::{Code, Refusal};
use super::resource::Chop;
use crate::content::{ItemId, Melee, ResourceAsset};

/// Below this quality a weapon does less damage, down to half.
const WORN_QUALITY: u8 = 50;
const OUTDOORS_BONUS: f32 = 0.5;

static FIST: LazyLock<Melee> = LazyLock::new(|| Melee {
    range: 1.75,
    resource_damage: 20.0,
    barricade_damage: 2.0,
    player_damage: 15.0,
    blades: Vec::new(),
    use_time: 0.5,
    ..Melee::default()
});

pub(crate) struct Swing<'a> {
    pub(super) player: PlayerId,
    weapon: &'a Melee,
    /// `None` is a fist.
    item: Option<ItemId>,
    /// What the weapon's quality leaves of its damage.
    condition: f32,
}

impl Swing<'_> {
    fn blow(&self, damage: f32, times: f32) -> Blow {
        let damage = damage * (self.condition * times);
        Blow {
            weapon: self.item,
            ..Blow::new(damage, Some(self.player), "melee")
        }
    }
}

impl World {
    pub(super) fn hit(&mut self, id: PlayerId, target: Handle) -> Result<(), Refusal> {
        // The swing borrows its weapon from this, which leaves the world free to change.
        let content = self.content.clone();
        let player = self.idle(id)?;
        self.check_weapons_allowed(player.position)?;
        let held = player.inventory.held();
        let stack = player.inventory.in_hand();
        let busy_until = player.busy_until;
        let weapon = stack
            .map_or(Some(&*FIST), |stack| {
                content.item(stack.item).melee.as_ref()
            })
            .ok_or(Code::WrongItem)?;
        let worn = stack
            .map(|stack| stack.quality)
            .filter(|&quality| quality < WORN_QUALITY);
        let condition = worn.map_or(1.0, |quality| 0.5 + f32::from(quality) / 100.0);
        let swing = Swing {
            player: id,
            weapon,
            item: held.map(|(_, item)| item),
            condition,
        };

        if weapon.repair && target.kind != Kind::Barricade {
            return Err(Code::WrongTarget.because("That tool only mends what was built."));
        }
        let shape = self.shape(target).ok_or(Code::Gone)?;
        // A node has a reach of its own, which its rules check.
        Code::TooFar
            .when(target.kind != Kind::Node && shape.distance_to(player.eye()) > weapon.range)?;
        // Busy already, so that a hook cannot make this player swing again within the swing.
        self.player_row(id).busy_until = self.after(weapon.use_time);
        if let Err(refusal) = self.strike(target, &swing) {
            // A refused swing costs no time.
            self.player_row(id).busy_until = busy_until;
            return Err(refusal);
        }
        self.recover(id, "hit", weapon.use_time);
        if let Some(held) = held
            && self.random.chance(weapon.durability)
        {
            self.wear_down(id, held, weapon.wear.max(1));
        }
        Ok(())
    }

    /// Names the first weapon that can cut a resource.
    fn tool_advice(&self, resource: &ResourceAsset) -> String {
        let cuts = |weapon: &Melee| {
            resource.vulnerable_to_all_melee || weapon.blades.contains(&resource.blade)
        };
        let name = &resource.info.display_name;
        let mut items = self.content.items().map(|(_, item)| item);
        match items.find(|item| item.melee.as_ref().is_some_and(cuts)) {
            Some(tool) => format!("{name} needs a different tool: {}.", tool.info.display_name),
            None => format!("No tool works on {name}."),
        }
    }

    fn strike(&mut self, target: Handle, swing: &Swing<'_>) -> Result<(), Refusal> {
        let player = swing.player;
        // A node's own rule checks its reach only later.
        let is_in_reach = target
            .id()
            .is_none_or(|node| self.reaches_node(player, node));
        if self.listens::<HitRequested>() && is_in_reach {
            let mut event = HitRequested {
                player,
                target,
                weapon: swing.item,
            };
            self.ask(&mut event, Some(player))?;
            // A handler may have killed or kicked the player.
            self.living(player)?;
            // A handler that has removed the target has done the swing's work.
            if !self.exists(target) {
                return Ok(());
            }
        }
        self.land_hit(target, swing)
    }

    pub(super) fn hit_resource(
        &mut self,
        swing: &Swing<'_>,
        id: ResourceId,
    ) -> Result<(), Refusal> {
        let (_, asset) = self.usable(id)?;
        let cuts = if swing.item.is_none() {
            asset.vulnerable_to_fists
        } else {
            asset.vulnerable_to_all_melee || swing.weapon.blades.contains(&asset.blade)
        };
        if !cuts {
            return Err(Code::WrongItem.because(self.tool_advice(asset)));
        }
        let bonus = 1.0 + OUTDOORS_BONUS * self.living(swing.player)?.mastery(Skill::Outdoors);
        self.chop(
            id,
            Chop {
                blow: swing.blow(swing.weapon.resource_damage, bonus),
                drops: bonus,
                direction: None,
            },
        )
        .map(drop)
    }

    pub(super) fn hit_player(&mut self, swing: &Swing<'_>, id: PlayerId) -> Result<(), Refusal> {
        Code::WrongTarget.when(id == swing.player || self.living(id).is_err())?;
        self.damage_player(id, swing.blow(swing.weapon.player_damage, 1.0))
            .map(drop)
    }

    pub(super) fn hit_barricade(
        &mut self,
        swing: &Swing<'_>,
        id: BarricadeId,
    ) -> Result<(), Refusal> {
        if swing.weapon.repair {
            return self.repair(
                swing.player,
                id,
                swing.weapon.barricade_damage * swing.condition,
            );
        }
        let (_, asset) = self.barricade(id).ok_or(Code::Gone)?;
        Code::Invulnerable
            .when(!(asset.can_be_damaged && (asset.vulnerable || swing.weapon.invulnerable)))?;
        self.damage_barricade(id, swing.blow(swing.weapon.barricade_damage, 1.0))
            .map(drop)
    }
}
