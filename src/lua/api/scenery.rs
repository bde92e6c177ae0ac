//! `world`'s solids, volumes, water objects and vehicles, and their handles.

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use super::entities::{entity, removable, row};
use crate::lua::vm::Phase;
use crate::sim::geometry::Place;
use crate::sim::ids::{VehicleId, VolumeId, WaterObjectId};
use crate::sim::layout::{SlotEntry, SolidEntry, VehicleEntry, VolumeEntry, WaterObjectEntry};
use crate::sim::mod_data::ModName;
use crate::sim::scenery::{Solid, Volume, VolumeKind};
use crate::sim::water::WaterObject;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Global, "world", "")
        .add(
            "addVolume(volume: VolumeOptions): Volume",
            "Adds a box or sphere with a property. One added during `onLoad` goes when the mod \
             unloads; any other is saved.",
            |call| {
                let entry: VolumeEntry = call.entry(0)?;
                call.spawning()?.edit(|state| {
                    state.add_volume(Volume {
                        lent_by: lender(call),
                        ..entry.row(state)
                    })
                })
            },
        )
        .add(
            "addSpawnPoint(position: vector): Volume",
            "Adds a place where players appear. It lasts as a volume does.",
            |call| {
                let Place(position) = call.arg(0)?;
                call.spawning()?.edit(|state| {
                    state.add_volume(Volume {
                        lent_by: lender(call),
                        ..Volume::spawn_point(position)
                    })
                })
            },
        )
        .add(
            "addSolid(solid: SolidOptions): Solid",
            "Adds a box that blocks rays, blasts and walking. It lasts as a volume does.",
            |call| {
                let entry: SolidEntry = call.entry(0)?;
                call.spawning()?.edit(|state| {
                    state.add_solid(Solid {
                        lent_by: lender(call),
                        ..entry.row(state)
                    })
                })
            },
        )
        .add(
            "addSlot(slot: SlotOptions): Solid",
            "Adds an opening that takes a door or the like. It lasts as a volume does.",
            |call| {
                let entry: SlotEntry = call.entry(0)?;
                call.spawning()?.edit(|state| {
                    state.add_solid(Solid {
                        lent_by: lender(call),
                        ..entry.row(state)
                    })
                })
            },
        )
        .add(
            "spawnWaterObject(object: WaterObjectOptions): WaterObject",
            "Adds a well or pump, which gives dirty water.",
            |call| {
                let entry: WaterObjectEntry = call.entry(0)?;
                call.spawning()?
                    .edit(|state| state.add_water_object(entry.row(state)))
            },
        )
        .add(
            "spawnVehicle(vehicle: VehicleOptions): Vehicle",
            "Adds a vehicle.",
            |call| {
                let entry: VehicleEntry = call.entry(0)?;
                call.spawning()?
                    .edit(|state| state.add_vehicle(entry.row(state)))
            },
        )
        .add(
            "volumesAt(position: vector): Volume[]",
            "The volumes that hold a position, oldest first.",
            |call| {
                Ok(call
                    .state()
                    .volumes_at(call.arg(0)?)
                    .map(|(id, _)| id)
                    .collect::<Vec<_>>())
            },
        )
        .add(
            "waterAt(position: vector): WaterType?",
            "The open water that covers a position.",
            |call| Ok(call.state().water_at(call.arg(0)?).map(|(_, water)| water)),
        )
        .add(
            "seaLevel: number?",
            "The ocean's height; nil for none. `world.toml` sets it again at each start.",
            |call| Ok(call.state().site.sea_level),
        )
        .writable(|call| {
            call.arg(0).and_then(|level| {
                call.edit(|state| std::sync::Arc::make_mut(&mut state.site).sea_level = level)
            })
        });
    declare_options(api);
    declare_handles(api);
}

fn declare_options(api: &mut Api) {
    for (name, doc) in [
        ("VolumeOptions", "A new volume."),
        ("SolidOptions", "A new solid."),
        (
            "SlotOptions",
            "A new slot. Its own z is the way through it.",
        ),
    ] {
        let size = if name == "VolumeOptions" {
            "size?: vector"
        } else {
            "size: vector"
        };
        api.class(Style::Record, name, doc)
            .describe("center: vector", "The middle of its box.")
            .describe(size, "The lengths of its sides.")
            .describe("rotation?: vector", "Euler angles in degrees.");
    }
    api.class(Style::Record, "VolumeOptions", "")
        .describe(
            "kind: \
             \"water\"|\"safezone\"|\"clip\"|\"kill\"|\"nav\"|\"ground\"|\"deadzone\"|\"area\"",
            "What it does.",
        )
        .describe(
            "waterType?: WaterType",
            "For water; the default is `clean`.",
        )
        .describe("material?: Material", "For ground; the default is `soil`.")
        .describe(
            "allowBuilding?: boolean",
            "For a safezone; the default is false.",
        )
        .describe("name?: string", "At most 64 bytes. Clients are told it.")
        .describe("radius?: number", "In place of `size`, makes it a sphere.")
        .describe(
            "height?: number",
            "For a `radius`, makes it an upright cylinder.",
        )
        .describe(
            "allowWeapons?: boolean",
            "For a safezone; the default is true.",
        )
        .describe(
            "allowDamage?: boolean",
            "For a safezone; the default is true.",
        )
        .describe("blockPlayers?: boolean", "For clip; the default is false.")
        .describe("killPlayers?: boolean", "For kill; the default is true.")
        .describe(
            "radiation?: number",
            "A deadzone's infection a second; the default is 6.25.",
        )
        .describe(
            "damage?: number",
            "A deadzone's damage a second; the default is 0.",
        )
        .describe(
            "fullSuit?: boolean",
            "Whether a mask alone is not enough in a deadzone.",
        )
        .describe("allowBeacons?: boolean", "For nav; the default is true.");
    api.class(Style::Record, "SolidOptions", "")
        .describe("material?: Material", "A solid of `soil` is a planter.");
    api.class(Style::Record, "SlotOptions", "").describe(
        "kind: \"window\"|\"door\"|\"gate\"|\"hatch\"|\"climb\"",
        "What it takes.",
    );
    api.class(Style::Record, "WaterObjectOptions", "A new water object.")
        .describe("position: vector", "The middle of its base.")
        .describe("size?: vector", "The default is a 1 m box.")
        .describe("capacity?: integer", "The default is 10.")
        .describe("amount?: integer", "The default is full.")
        .describe("fuel?: boolean", "Makes it hold fuel in place of water.")
        .describe(
            "reset?: number",
            "Seconds without a change until it regains 1 water or 500 fuel.",
        )
        .describe("broken?: boolean", "A broken one cannot be used.");
    api.class(Style::Record, "VehicleOptions", "A new vehicle.")
        .describe("position: vector", "The middle of its hull.")
        .describe("size?: vector", "The default is 2 × 1 × 4 m.")
        .describe("rotation?: vector", "Euler angles in degrees.")
        .describe("seats?: integer", "The default is 2.")
        .describe(
            "placement?: \"default\"|\"always\"|\"never\"",
            "Whether barricades may ride on it, whatever the rules and their assets say.",
        );
    api.alias(
        "Material",
        "\"plain\"|\"soil\"|\"oil\"",
        "What ground is made of. Farms need soil, and oil pumps oil.",
    );
}

fn declare_handles(api: &mut Api) {
    removable(entity(api, "Solid", "A fixed obstacle, or a slot."));
    removable(entity(
        api,
        "Volume",
        "A box, sphere or cylinder of water, safety or another property.",
    ))
    .read("kind: string", "What it does.", |state, id: VolumeId| {
        Some(state.volumes.get(id)?.kind)
    })
    .read(
        "size: vector",
        "The lengths of its sides.",
        |state, id: VolumeId| Some(state.volumes.get(id)?.frame.size),
    )
    .read(
        "name: string?",
        "The name that it was given.",
        |state, id: VolumeId| Some(state.volumes.get(id)?.name.clone()),
    )
    .read(
        "radius: number?",
        "Its radius, if it is a sphere or a cylinder.",
        |state, id: VolumeId| Some(state.volumes.get(id)?.radius),
    )
    .read(
        "height: number?",
        "Its height, if it is a cylinder.",
        |state, id: VolumeId| Some(state.volumes.get(id)?.height),
    )
    .add(
        "waterType: WaterType?",
        "Its water, if it is of that kind.",
        |call| {
            Ok(call
                .state()
                .volumes
                .get(call.id())
                .filter(|volume| volume.kind == VolumeKind::Water)
                .map(|volume| volume.water_type))
        },
    );
    removable(entity(api, "WaterObject", "A well, pump or fountain."))
        .read(
            "capacity: integer",
            "The most units that it holds.",
            |state, id: WaterObjectId| Some(state.water_objects.get(id)?.capacity),
        )
        .read(
            "amount: integer",
            "The units that it holds.",
            |state, id: WaterObjectId| Some(state.water_objects.get(id)?.amount),
        )
        .writable(|call| {
            call.arg(0).and_then(|amount: u16| {
                call.edit(|state| state.set_object_amount(call.id(), amount))
            })
        })
        .read(
            "fuel: boolean",
            "Whether it holds fuel, and not water.",
            |state, id: WaterObjectId| Some(state.water_objects.get(id)?.fuel),
        )
        .read(
            "broken: boolean",
            "A broken one cannot be used.",
            |state, id: WaterObjectId| Some(state.water_objects.get(id)?.broken),
        )
        .writable(|call| {
            call.arg(0)
                .and_then(|broken| edit_object(call, |object| object.broken = broken))
        });
    let vehicle = entity(
        api,
        "Vehicle",
        "A hull with seats. Nobody drives it: set its position, and its barricades and passengers \
         follow.",
    );
    // This is for `position`, which `entity` declares last.
    vehicle.writable(|call| {
        call.arg(0).and_then(|Place(position)| {
            call.edit(|state| state.move_vehicle(call.id(), |hull| hull.center = position))
        })
    });
    removable(vehicle)
        .read(
            "rotation: vector",
            "Euler angles in degrees.",
            |state, id: VehicleId| Some(state.vehicles.get(id)?.frame.rotation),
        )
        .writable(|call| {
            call.arg(0).and_then(|rotation| {
                call.edit(|state| state.move_vehicle(call.id(), |hull| hull.rotation = rotation))
            })
        })
        .read(
            "seats: integer",
            "How many can sit in it.",
            |state, id: VehicleId| Some(state.vehicles.get(id)?.seats),
        )
        .add("passengers(): Player[]", "Who sits in it.", |call| {
            row(call, |state, id: VehicleId| {
                Some(state.vehicles.get(id)?.passengers.clone())
            })
        })
        .add("barricades(): Barricade[]", "What rides on it.", |call| {
            Ok(call.state().riders(call.id()).collect::<Vec<_>>())
        });
}

fn lender(call: &Call<'_>) -> Option<ModName> {
    (call.vm.phase.get() == Phase::Starting).then(|| call.vm.name.clone())
}

fn edit_object(call: &Call<'_>, change: impl FnOnce(&mut WaterObject)) -> Result<(), CallError> {
    call.edit(|state| state.water_objects.get_mut(call.id()).map(change))
        .map(drop)
}
