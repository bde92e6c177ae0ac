//! What a Player can be made to do. Each goes the same way as a client's request.

use glam::Vec3;

use super::call::{Call, CallError, Options};
use super::declare::{Api, Style};
use crate::game::commands;
use crate::sim::building::Preview;
use crate::sim::data::Data;
use crate::sim::geometry::Place;
use crate::sim::hook::{Editable, Field};
use crate::sim::request::Request;
use crate::sim::state::State;
use crate::sim::water::Aim;

type Make = fn(&Call<'_>) -> Result<Request, CallError>;

pub(super) fn declare(api: &mut Api) {
    macro_rules! actions {
        ($($signature:literal, $doc:literal, $make:expr;)*) => {
            [$((concat!($signature, ": boolean, string?, string?"), $doc, $make as Make),)*]
        };
    }
    let actions = actions! {
        "hit(target: Entity)", "Swings the held weapon, or a fist. Like every action, it is validated as a client's request is, and returns `true` (done or begun) or `false`, a code and a message.",
            |call| Ok(Request::Hit { target: call.arg(0)? });
        "forage(resource: Resource)", "Picks a bush.", |call| Ok(Request::Forage { resource: call.arg(0)? });
        "consume()", "Begins to use the held consumable.", |_| Ok(Request::Consume);
        "aid(target: Player)", "Begins to use the held consumable on another player.", |call| Ok(Request::Aid { target: call.arg(0)? });
        "refill(source: vector|Entity)", "Fills the held container from a point or a source.", |call| Ok(Request::Refill { source: call.arg(0)? });
        "pour(source: vector|Entity)", "Empties the held container into a source.", |call| Ok(Request::Pour { source: call.arg(0)? });
        "drink()", "Begins to drink from the held container.", |_| Ok(Request::Drink);
        "harvest(node: Node)", "Begins to harvest by holding.", |call| Ok(Request::Harvest { node: call.arg(0)? });
        "place(point: vector, options?: PlaceOptions)", "Begins to place the held barricade, where a ray from the eye towards `point` lands.",
            |call| Ok(Request::Place { point: call.arg(0)?, rotation: rotation(&call.options(1, &["rotation"])?)? });
        "salvage(barricade: Barricade)", "Takes down a barricade of theirs.", |call| Ok(Request::Salvage { barricade: call.arg(0)? });
        "pickUp(drop: Drop)", "Picks up as much of a drop as fits.", |call| Ok(Request::PickUp { drop: call.arg(0)? });
        "drop(slot: integer, count?: integer)", "Puts items from a slot on the ground.",
            |call| Ok(Request::Drop { slot: call.arg::<u8>(0)?.wrapping_sub(1), count: call.count(1)? });
        "walk(position: vector)", "Walks to a position's x and z, if the speed limit and the way allow.",
            |call| call.arg(0).map(|Place(Vec3 { x, z, .. })| Request::Move { x, z });
        "sit(vehicle: Vehicle)", "Takes a free seat.", |call| Ok(Request::Sit { vehicle: call.arg(0)? });
        "stand()", "Leaves the seat.", |_| Ok(Request::Stand);
        "say(text: string)", "Speaks to everybody or, after a `/`, runs a command.", |call| Ok(Request::Say { text: call.text(0)? });
        "respawn()", "Comes back from the dead.", |_| Ok(Request::Respawn);
    };
    let player = api.class(Style::Handle, "Player", "");
    for (signature, doc, make) in actions {
        player.variadic(signature, doc, move |call| {
            let request = make(call)?;
            call.verdict(call.act(|world| commands::request(call.host, world, call.id(), request))?)
        });
    }
    player.add(
        "preview(point: vector, options?: PlaceOptions): Preview",
        "Says what `place` would do by the rules, and changes nothing. No hook is asked.",
        |call| {
            let (options, state) = (call.options(1, &["rotation", "item"])?, call.state());
            let Preview { pose, verdict } = state.preview(
                call.id(),
                options.get("item")?,
                call.arg(0)?,
                rotation(&options)?,
            );
            let refusal = verdict.err();
            Ok(Data::record([
                ("ok", Data::Bool(refusal.is_none())),
                (
                    "code",
                    refusal
                        .as_ref()
                        .map(|refusal| refusal.code.name())
                        .to_data(&state),
                ),
                (
                    "message",
                    refusal.map(|refusal| refusal.message).to_data(&state),
                ),
                ("position", pose.map(|pose| pose.position).to_data(&state)),
                ("rotation", pose.map(|pose| pose.rotation).to_data(&state)),
                (
                    "vehicle",
                    pose.and_then(|pose| pose.vehicle).to_data(&state),
                ),
            ]))
        },
    );
    api.class(Style::Record, "PlaceOptions", "How to place a barricade.")
        .describe(
            "rotation?: number|vector",
            "Degrees to turn it from the way the player faces. Only freeform pieces use x and z.",
        )
        .describe(
            "item?: AssetRef",
            "For `preview`: the item to judge, in place of the held one.",
        );
    api.class(
        Style::Record,
        "Preview",
        "Where a barricade would go, and whether it may.",
    )
    .describe("ok: boolean", "Whether it may.")
    .describe("code?: string", "If not, why.")
    .describe("message?: string", "The same, as a sentence.")
    .describe("position?: vector", "Its centre, if the ray found a spot.")
    .describe("rotation?: vector", "Its Euler angles.")
    .describe("vehicle?: Vehicle", "What it would ride on.");
}

fn rotation(options: &Options<'_>) -> Result<Vec3, CallError> {
    match options.data.field("rotation") {
        Data::Number(_) => Ok(Vec3::Y * options.need::<f32>("rotation")?),
        _ => Ok(options.get("rotation")?.unwrap_or(Vec3::ZERO)),
    }
}

impl Editable for Aim {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        match data {
            Data::Handle(_) => Editable::from_data(data, state).map(Aim::Thing),
            Data::Vector(_) => Vec3::from_data(data, state).map(Aim::Point),
            _ => Err(data.mismatch("a point, or a Barricade, WaterObject or Volume")),
        }
    }
}
