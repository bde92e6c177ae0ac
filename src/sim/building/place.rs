//! Placing the held barricade. Everything is checked when the player begins, and again when the
//! piece appears.

use glam::Vec3;

use super::Pose;
use crate::content::{BarricadeAsset, Build, ItemId};
use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::geometry::Place;
use crate::sim::hook::events::{DeployBarricadeRequested, PreviewRequested};
use crate::sim::ids::PlayerId;
use crate::sim::player::{Deed, Held, Stat};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::scenery::Frame;
use crate::sim::state::State;
use crate::sim::vehicle::{Placement, Vehicle};

/// The share of the animation after which the piece appears.
const BUILD_SHARE: f32 = 0.8;
const BUILDS_PER_SECOND: u64 = 10;
const BUILT_VEHICLE_SEATS: u8 = 2;

/// What placing would do.
pub(crate) struct Preview {
    /// Absent if the ray found no spot.
    pub(crate) pose: Option<Pose>,
    pub(crate) verdict: Result<(), Refusal>,
}

impl State {
    /// Judges placing `item`, or the held item, and changes nothing. Mods are not asked.
    pub(crate) fn preview(
        &self,
        id: PlayerId,
        item: Option<ItemId>,
        point: Vec3,
        turn: Vec3,
    ) -> Preview {
        let mut pose = None;
        let verdict = self.living(id).and_then(|player| {
            let asset =
                self.buildable(item.or(player.inventory.in_hand().map(|stack| stack.item)))?;
            let spot = self.find_spot(player.eye(), point, turn, asset)?;
            pose = Some(spot.pose);
            self.check_permission(id, asset, spot.pose)
                .and_then(|()| self.check_room(asset, &spot))
        });
        Preview {
            pose,
            verdict: verdict.map_err(|refusal| self.translated(id, refusal)),
        }
    }

    pub(crate) fn begin_place(
        &mut self,
        id: PlayerId,
        point: Vec3,
        rotation: Vec3,
    ) -> Result<(), Refusal> {
        let player = self.idle(id)?;
        Code::RateLimited.when(self.tick < player.next_build)?;
        let eye = player.eye();
        let asset = self.buildable(player.inventory.in_hand().map(|stack| stack.item))?;
        let position = self.judge(id, asset, eye, point, rotation)?.position;
        let seconds = asset.use_time;
        self.player_row(id).next_build = self.tick + TICKS_PER_SECOND / BUILDS_PER_SECOND;
        self.begin(
            id,
            Deed::Place {
                eye,
                point,
                rotation,
                position,
                ends: self.after(seconds),
            },
            seconds * BUILD_SHARE,
        );
        Ok(())
    }

    fn judge(
        &self,
        id: PlayerId,
        asset: &BarricadeAsset,
        eye: Vec3,
        point: Vec3,
        turn: Vec3,
    ) -> Result<Pose, Refusal> {
        let spot = self.find_spot(eye, point, turn, asset)?;
        self.check_permission(id, asset, spot.pose)?;
        self.check_room(asset, &spot).map(|()| spot.pose)
    }

    fn buildable(&self, item: Option<ItemId>) -> Result<&BarricadeAsset, Refusal> {
        Ok(item
            .and_then(|item| self.content.item(item).barricade.as_ref())
            .ok_or(Code::WrongItem)?)
    }
}

impl World {
    /// Asks the mods about a spot that has passed [`State::preview`]. Nobody is told the answer.
    pub(crate) fn ask_about_preview(
        &mut self,
        id: PlayerId,
        position: Vec3,
    ) -> Result<(), Refusal> {
        let held = self.living(id)?.inventory.in_hand();
        let mut event = PreviewRequested {
            player: id,
            asset: held.ok_or(Code::WrongItem)?.item,
            position,
        };
        self.ask(&mut event, None)
            .map_err(|refusal| self.translated(id, refusal))
    }

    pub(crate) fn finish_place(
        &mut self,
        id: PlayerId,
        held: Held,
        eye: Vec3,
        point: Vec3,
        turn: Vec3,
    ) -> Result<(), Refusal> {
        let item = self.still_holding(id, held)?.item;
        let asset = self.buildable(Some(item))?.clone();
        let pose = self.judge(id, &asset, eye, point, turn)?;
        let player = self.living(id)?;
        let mut event = DeployBarricadeRequested {
            player: id,
            asset: item,
            vehicle: pose.vehicle,
            position: Place(pose.position),
            rotation: pose.rotation,
            owner: Some(player.account.clone()),
            group: player.group.clone(),
        };
        // Without a handler nothing can have changed, which saves judging the spot again.
        if self.listens::<DeployBarricadeRequested>() {
            self.ask(&mut event, Some(id))?;
            self.still_holding(id, held)?;
            // A hook may have put something there, which the ray would now land on.
            Code::Blocked.when(self.judge(id, &asset, eye, point, turn)? != pose)?;
        }

        // Read after the hook and before it is spent, so the piece gets its label and data.
        let exact = self.still_holding(id, held)?.clone();
        self.spend_held(id);
        self.count_stat(id, Stat::Built);
        // A mod's edit is taken on trust: the new spot is not judged.
        let pose = Pose {
            position: event.position.get(),
            rotation: event.rotation,
            ..pose
        };
        if asset.build == Build::Vehicle {
            let frame = Frame {
                center: pose.position,
                size: asset.size.into(),
                rotation: pose.rotation,
            };
            self.add_vehicle(Vehicle {
                frame,
                seats: BUILT_VEHICLE_SEATS,
                placement: Placement::Default,
                passengers: Vec::new(),
            });
        } else {
            self.build_from(&exact, pose, event.owner, event.group, Some(id));
        }
        Ok(())
    }
}
