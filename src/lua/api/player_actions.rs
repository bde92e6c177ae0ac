//! What a Player can be made to do. Each goes the same way as a client's request.

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::lua::commands;
use crate::sim::building::Preview;
use crate::sim::data::Data;
use crate::sim::hook::Field;
use crate::sim::request::{Arguments, Form, Place, Request};

pub(super) fn declare(api: &mut Api) {
    let player = api.class(Style::Handle, "Player", "");
    for form in Request::FORMS {
        let Some(method) = form.lua else {
            continue;
        };
        // The API is declared once, and lasts as long as the program.
        let signature = format!("{method}: boolean, string?, string?").leak();
        player.variadic(signature, description(form).leak(), move |call| {
            let request = read_request(call, form)?;
            call.verdict(call.act(|world| commands::request(call.host, world, call.id(), request))?)
        });
    }
    player.add(
        "preview(point: vector, options?: PlaceOptions): Preview",
        "Says what `place` would do by the rules, and changes nothing. No hook is asked.",
        |call| {
            let options = call.options(1, &["rotation", "item"])?;
            let state = call.state();
            let Preview { pose, verdict } = state.preview(
                call.id(),
                options.get("item")?,
                call.arg(0)?,
                Place::rotation_in(&options.data, &state).map_err(|cause| call.bad(1, &cause))?,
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

fn read_request(call: &Call<'_>, form: &Form) -> Result<Request, CallError> {
    let count = call.member.params.as_ref().map_or(0, Vec::len);
    let values: Result<Vec<Data>, _> = (0..count).map(|index| call.arg(index)).collect();
    let arguments = Arguments {
        values: &values?,
        state: &call.state(),
        player: call.id(),
    };
    (form.from_lua)(&arguments).map_err(|bad| call.bad(bad.index, &bad.cause))
}

/// What the action does, and its other forms.
fn description(form: &Form) -> String {
    let doc = form.doc.trim();
    let name = form.protocol_name();
    let mut text = format!("{doc} An action: `{name}` in the protocol");
    if !form.fields.is_empty() {
        text += &format!(" (`{}`)", form.fields.join("`, `"));
    }
    if let Some(usage) = form.console {
        text += &format!(", and `as <player> {usage}` at the console");
    }
    text + "."
}
