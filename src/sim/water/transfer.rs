//! Filling and emptying a container. Container and source change together, when the action begins.

use glam::Vec3;

use super::{Aim, Transfer, WaterType};
use crate::content::{Build, TankSource};
use crate::sim::World;
use crate::sim::hook::events::{RefillRequested, Refilled};
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::player::Held;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::scenery::VolumeKind;
use crate::sim::state::State;

const REFILL_METRES: f32 = 7.0;
/// A point this close to a barrel, tank or object means it.
const AIM_METRES: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// A volume or the ocean, which never runs dry.
    Open(WaterType),
    /// A rain barrel or water tank.
    Vessel {
        amount: u16,
        capacity: u16,
    },
    Object {
        amount: u16,
        capacity: u16,
    },
}

/// A transfer that the rules allow.
#[derive(Clone, Copy, PartialEq)]
struct Plan {
    /// `None` is the ocean.
    source: Option<Handle>,
    water: WaterType,
    /// What a limited source holds afterwards.
    amount: Option<u16>,
}

impl World {
    pub(crate) fn transfer_water(
        &mut self,
        id: PlayerId,
        aim: Aim,
        mode: Transfer,
    ) -> Result<(), Refusal> {
        let held = self.idle(id)?.inventory.held();
        let refill = held
            .and_then(|(_, item)| self.content.item(item).refill.as_ref())
            .ok_or(Code::WrongItem)?;
        let seconds = refill.refill_time;
        let Plan { source, water, .. } = self.plan_transfer(id, held, aim, mode)?;
        let mut event = RefillRequested {
            player: id,
            source,
            mode,
            water_type: water,
        };
        self.ask(&mut event, Some(id))?;
        // A handler may have changed the player, the container or the source.
        self.idle(id)?;
        let plan = self.plan_transfer(id, held, aim, mode)?;
        // The mods agreed to this source and this water only.
        Code::Gone.when((plan.source, plan.water) != (source, water))?;
        // A mod that turns the water to nothing leaves nothing to take.
        Code::SourceEmpty.when(mode == Transfer::Take && event.water_type == WaterType::Empty)?;

        if let Some((source, amount)) = source.zip(plan.amount) {
            if let Some(object) = source.id() {
                self.set_object_amount(object, amount);
            } else if let Some(barricade) = source.id() {
                self.set_barricade_amount(barricade, amount);
            }
        }
        if mode == Transfer::Take {
            self.fill_held(id, event.water_type);
            self.recover(id, "refill", seconds);
        } else {
            self.fill_held(id, WaterType::Empty);
            self.recover(id, "pour", seconds);
        }
        self.announce(|_| Refilled {
            player: id,
            source,
            mode,
            water_type: event.water_type,
        });
        Ok(())
    }
}

impl State {
    pub(super) fn fill_held(&mut self, id: PlayerId, water: WaterType) {
        self.alter_held(id, |container| {
            container.water = water;
            if water != WaterType::Empty {
                container.quality = water.quality();
            }
        });
    }

    fn plan_transfer(
        &self,
        id: PlayerId,
        held: Held,
        aim: Aim,
        mode: Transfer,
    ) -> Result<Plan, Refusal> {
        let stack = self.still_holding(id, held)?;
        // They can only have stacked before a change of content made them containers.
        if stack.count > 1 {
            return Err(Code::WrongItem.because("Hold one container at a time."));
        }
        let holds = stack.water;
        let eye = self.living(id)?.eye();
        let point = match aim {
            Aim::Point(point) => point,
            Aim::Thing(thing) => self.shape(thing).ok_or(Code::Gone)?.nearest_point(eye),
        };
        Code::TooFar.when(!point.is_finite() || eye.distance(point) > REFILL_METRES)?;
        let (handle, source) = self.find_source(aim, point)?;
        let (water, amount) = match mode {
            Transfer::Take => take(source, holds)?,
            Transfer::Pour => (holds, Some(pour(source, holds)?)),
        };
        Ok(Plan {
            source: handle,
            water,
            amount,
        })
    }

    /// Open water at the point comes first, then barrels and tanks, then objects.
    fn find_source(&self, aim: Aim, point: Vec3) -> Result<(Option<Handle>, Source), Refusal> {
        if let Some((volume, water)) = self.water_at(point) {
            return Ok((volume.map(Handle::from), Source::Open(water)));
        }
        let thing = match aim {
            Aim::Thing(thing) => Some(thing),
            Aim::Point(_) => [Kind::Barricade, Kind::WaterObject]
                .into_iter()
                .flat_map(|kind| self.around(kind, point, AIM_METRES))
                .find(|&thing| {
                    self.source(thing).is_some()
                        && self
                            .shape(thing)
                            .is_some_and(|shape| shape.distance_to(point) <= AIM_METRES)
                }),
        };
        let broken = thing
            .and_then(Handle::id)
            .and_then(|id| self.water_objects.get(id))
            .is_some_and(|object| object.broken);
        Code::SourceBroken.when(broken)?;
        let source = thing.and_then(|thing| self.source(thing));
        Ok((thing, source.ok_or(Code::NoSource)?))
    }

    fn source(&self, thing: Handle) -> Option<Source> {
        if let Some(object) = thing.id().and_then(|id| self.water_objects.get(id)) {
            return (!object.fuel).then_some(Source::Object {
                amount: object.amount,
                capacity: object.capacity,
            });
        }
        if let Some(volume) = thing.id().and_then(|id| self.volumes.get(id)) {
            return (volume.kind == VolumeKind::Water).then_some(Source::Open(volume.water_type));
        }
        let (barricade, asset) = self.barricade(thing.id()?)?;
        let holds_water = asset.build == Build::BarrelRain
            || asset.build == Build::Tank && asset.source == TankSource::Water;
        holds_water.then(|| Source::Vessel {
            amount: barricade.amount,
            capacity: asset.units(),
        })
    }
}

/// The water that the container gets, and what the source is left with. Better water replaces
/// worse.
fn take(source: Source, holds: WaterType) -> Result<(WaterType, Option<u16>), Refusal> {
    let (water, amount, has_room) = match source {
        Source::Open(water) => (water, None, holds == WaterType::Empty),
        Source::Vessel { amount, .. } => {
            (WaterType::Clean, Some(amount), holds != WaterType::Clean)
        }
        Source::Object { amount, .. } => (
            WaterType::Dirty,
            Some(amount),
            matches!(holds, WaterType::Empty | WaterType::Salty),
        ),
    };
    Code::ContainerFull.when(!has_room)?;
    Code::SourceEmpty.when(amount == Some(0))?;
    Ok((water, amount.map(|amount| amount - 1)))
}

/// What the source holds afterwards.
fn pour(source: Source, holds: WaterType) -> Result<u16, Refusal> {
    Code::ContainerEmpty.when(holds == WaterType::Empty)?;
    match source {
        Source::Open(_) => Err(Code::SourceFull.because("You cannot pour into open water.")),
        Source::Vessel { .. } if holds != WaterType::Clean => Err(Code::NotClean.into()),
        Source::Vessel { amount, capacity } | Source::Object { amount, capacity } => {
            Code::SourceFull
                .when(amount >= capacity)
                .map(|()| amount + 1)
        }
    }
}
