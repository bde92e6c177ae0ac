//! Every hook, with its fields.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;

use super::hooks;
use crate::content::{AssetId, ItemId};
pub use crate::sim::building::Cause;
pub use crate::sim::consume::{Changes, Effects};
use crate::sim::ids::{BarricadeId, DropId, Handle, NodeId, PlayerId, ResourceId, VehicleId};
pub use crate::sim::node::{Method, Stage};
pub use crate::sim::rewards::{Destination, Reward, RewardSource};
pub use crate::sim::water::{Sip, Transfer, WaterType};

hooks! {
    /// A resource is about to take damage. It fires even when the damage is 0, so a mod can raise it.
    request DamageResourceRequested {
        /// The resource that is hit.
        resource: ResourceId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it: `melee`, `explosion`, `script`, or the word a mod gave.
        origin: Cow<'static, str>,
    } edit {
        /// The pending damage. It is truncated and clamped to 0–65,535 after the last handler.
        damage: f32,
    };

    /// Items and experience are about to be handed out. Cancelling drops the rewards only.
    request RewardsRequested {
        /// What earned them.
        source: RewardSource,
        /// Who acted, and is paid the experience.
        player: Option<PlayerId>,
        /// Whose inventory the items go to: the player or, for aid, the target.
        recipient: Option<PlayerId>,
        /// The resource, node or consumable that gives them.
        asset: AssetId,
    } edit {
        /// One entry per kind of item.
        items: Vec<Reward>,
        /// Experience for the player.
        xp: u32,
        /// Where the items go. What does not fit an inventory lands on the ground.
        destination: Destination,
    };

    /// Damage has destroyed a resource.
    notice ResourceKilled {
        /// The dead resource.
        resource: ResourceId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// What it dropped.
        items: Vec<Reward>,
        /// The experience paid.
        xp: u32,
    };

    /// A resource's wait is over. Cancelling starts the wait again.
    request ResourceRespawnRequested {
        /// The dead resource.
        resource: ResourceId,
    };

    /// A resource has come back, by itself or through `revive`.
    notice ResourceRespawned {
        /// The living resource.
        resource: ResourceId,
    };

    /// The resources of a region, or of the world, have been restored.
    notice ResourcesReset {};

    /// A player is about to pick a bush.
    request ForageRequested {
        /// Who picks.
        player: PlayerId,
        /// The bush.
        resource: ResourceId,
    };

    /// A player has picked a bush.
    notice Foraged {
        /// Who picked.
        player: PlayerId,
        /// The bush.
        resource: ResourceId,
        /// What they got.
        items: Vec<Reward>,
        /// The experience paid.
        xp: u32,
    };

    /// A player has finished eating, and no effect has been applied yet. Cancelling keeps and unequips the item.
    request ConsumeRequested {
        /// Who eats.
        player: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
    } edit {
        /// The asset's values, before skills and quality.
        effects: Effects,
    };

    /// A player has eaten.
    notice ConsumePerformed {
        /// Who ate.
        player: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
        /// The values used, before skills and quality.
        effects: Effects,
        /// What really changed.
        changes: Changes,
    };

    /// A player has finished treating another, and no effect has been applied yet.
    request PerformingAid {
        /// Who gives aid.
        player: PlayerId,
        /// Who gets it.
        target: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
    } edit {
        /// The asset's values, before skills and quality.
        effects: Effects,
    };

    /// A player has treated another.
    notice PerformedAid {
        /// Who gave aid.
        player: PlayerId,
        /// Who got it.
        target: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
        /// The values used, before skills and quality.
        effects: Effects,
        /// What really changed in the target.
        changes: Changes,
        /// The experience paid to the giver.
        xp: u32,
        /// The reputation paid to the giver.
        reputation: i32,
    };

    /// A player is about to fill or empty a container.
    request RefillRequested {
        /// Who holds the container.
        player: PlayerId,
        /// The barrel, tank, water object or volume; nil for the ocean.
        source: Option<Handle>,
        /// Which way the water goes.
        mode: Transfer,
    } edit {
        /// The water that moves. A container gets this kind; a source judges poured water by what it was.
        water_type: WaterType,
    };

    /// A player has filled or emptied a container.
    notice Refilled {
        /// Who holds the container.
        player: PlayerId,
        /// The barrel, tank, water object or volume; nil for the ocean.
        source: Option<Handle>,
        /// Which way the water went.
        mode: Transfer,
        /// The water that moved.
        water_type: WaterType,
    };

    /// A player has finished drinking from a container, and no effect has been applied yet.
    request DrinkRequested {
        /// Who drinks.
        player: PlayerId,
        /// The container.
        asset: ItemId,
        /// What it holds.
        water_type: WaterType,
    } edit {
        /// The change to each vital.
        effects: Sip,
    };

    /// A player has drunk from a container.
    notice DrinkPerformed {
        /// Who drank.
        player: PlayerId,
        /// The container.
        asset: ItemId,
        /// What it held.
        water_type: WaterType,
        /// The values used.
        effects: Sip,
        /// What really changed.
        changes: Changes,
    };

    /// A player is about to take one harvest from a node.
    request HarvestRequested {
        /// Who harvests.
        player: PlayerId,
        /// The node.
        node: NodeId,
        /// How.
        method: Method,
        /// The tool; nil by hand.
        tool: Option<ItemId>,
    };

    /// A player has taken one harvest from a node.
    notice Harvested {
        /// Who harvested.
        player: PlayerId,
        /// The node.
        node: NodeId,
        /// How.
        method: Method,
        /// The tool; nil by hand.
        tool: Option<ItemId>,
        /// What they got.
        items: Vec<Reward>,
        /// The node's tags, such as `resource.wood`.
        tags: Vec<String>,
        /// Harvests left.
        remaining: u32,
    };

    /// A node looks different, after a harvest or by regrowth.
    notice StageChanged {
        /// The node.
        node: NodeId,
        /// Its stage now.
        stage: Stage,
        /// Its stage before.
        previous: Stage,
    };

    /// Something is about to explode.
    request ExplosionRequested {
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it: `consumable`, `script`, or the word a mod gave.
        origin: Cow<'static, str>,
        /// Its centre.
        position: Vec3,
    } edit {
        /// Where damage reaches 0; at most 128 m.
        radius: f32,
        /// Damage to players at the centre.
        player_damage: f32,
        /// Damage to resources at the centre.
        resource_damage: f32,
        /// Damage to barricades at the centre.
        barricade_damage: f32,
    };

    /// A barricade has passed every check and is about to appear. Cancelling keeps the item.
    request DeployBarricadeRequested {
        /// Who builds.
        player: PlayerId,
        /// The item.
        asset: ItemId,
        /// The vehicle that it will ride on.
        vehicle: Option<VehicleId>,
    } edit {
        /// Its centre. An edited position must be inside the world, and is not checked again.
        position: crate::sim::geometry::Place,
        /// Euler angles in degrees, applied Z, X, Y.
        rotation: Vec3,
        /// The owner's player id.
        owner: Option<Arc<str>>,
        /// The group that shares it.
        group: Option<Arc<str>>,
    };

    /// A barricade has appeared.
    notice BarricadeSpawned {
        /// The new barricade.
        barricade: BarricadeId,
        /// Who built it, if a player did.
        player: Option<PlayerId>,
    };

    /// A barricade is about to take damage.
    request DamageBarricadeRequested {
        /// The barricade that is hit.
        barricade: BarricadeId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it: `melee`, `explosion`, `script`, or the word a mod gave.
        origin: Cow<'static, str>,
    } edit {
        /// The pending damage, after armour.
        damage: f32,
    };

    /// A player is about to take a barricade down.
    request SalvageBarricadeRequested {
        /// Its owner, or a member of its group.
        player: PlayerId,
        /// The barricade.
        barricade: BarricadeId,
    };

    /// A barricade has been removed, for whatever reason. It can be read until the last handler returns.
    notice BarricadeDestroyed {
        /// The removed barricade.
        barricade: BarricadeId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// Why it went.
        cause: Cause,
    };

    /// A player is about to pick up a drop.
    request PickUpRequested {
        /// Who picks it up.
        player: PlayerId,
        /// The drop.
        drop: DropId,
    };

    /// A player is about to take damage.
    request DamagePlayerRequested {
        /// The victim.
        player: PlayerId,
        /// Who caused it, if a player did.
        attacker: Option<PlayerId>,
        /// `melee`, `explosion`, `bleeding`, `hunger`, `thirst`, `infection`, `kill_volume`, `script`, or a mod's word.
        origin: Cow<'static, str>,
    } edit {
        /// The pending damage.
        damage: f32,
    };

    /// A player has died.
    notice PlayerDied {
        /// The victim.
        player: PlayerId,
        /// Who caused it, if a player did.
        attacker: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// The damage of the last blow.
        damage: f32,
    };

    /// A player has come online.
    notice PlayerJoined {
        /// Who joined.
        player: PlayerId,
        /// True if this world has not seen them before.
        first: bool,
    };

    /// A player is going offline. They can be read until the last handler returns.
    notice PlayerLeft {
        /// Who left.
        player: PlayerId,
    };

    /// A dead player is back, at their bed or a spawn point.
    notice PlayerRespawned {
        /// Who respawned.
        player: PlayerId,
    };

    /// A player is about to say something to everybody. Commands do not come here.
    request ChatRequested {
        /// Who speaks.
        player: PlayerId,
    } edit {
        /// What they say.
        text: String,
    };

    /// A player's action was refused, by the rules or by a mod.
    notice ActionRefused {
        /// Who tried.
        player: PlayerId,
        /// What they tried: `hit`, `forage`, `place` and so on.
        action: &'static str,
        /// Why not, as a code such as `too_far`.
        code: &'static str,
        /// Why not, as a sentence.
        message: String,
        /// The mod that cancelled, if one did.
        r#mod: Option<String>,
    };

    /// This mod has started. Read saved state and change the world here.
    notice Load {
        /// True during a hot reload.
        reload: bool,
    };

    /// This mod is about to stop.
    notice Unload {
        /// True during a hot reload.
        reload: bool,
    };

    /// A tick has run: 50 times a second. Prefer `timers.every`.
    notice Tick {};

    /// A save has reached the disk.
    notice Saved {};

    /// The server is stopping. What a handler changes is still saved.
    notice Shutdown {};
}
