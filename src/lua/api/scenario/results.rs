//! What a scenario can look at afterwards: faults, events, logs and requests.

use super::{collected, harness};
use crate::lua::api::call::{Call, CallError};
use crate::lua::api::declare::Class;
use crate::lua::report::Report;
use crate::services::{json, service};
use crate::sim::data::Data;

pub(super) fn declare(sim: &mut Class) {
    sim.add(
        "faults(): Fault[]",
        "Takes the faults so far. A test fails if it ends with one that it has not taken.",
        |call| {
            let fault = |fault: crate::lua::Fault| {
                let texts = [
                    ("mod", fault.name),
                    ("hook", fault.hook),
                    ("kind", fault.kind.name().to_owned()),
                    ("message", fault.message),
                ];
                Data::record(texts.map(|(key, text)| (key, Data::text(text))))
            };
            Ok(call
                .host
                .outbox
                .take_faults()
                .into_iter()
                .map(fault)
                .collect::<Vec<_>>())
        },
    )
    .add(
        "verify()",
        "Raises an error if the world is inconsistent, or would not come back from a save as it \
         is.",
        |call| Ok(call.state().verify()?),
    )
    .add(
        "events(): table<string, any>[]",
        "Takes the events that clients would get: `felled`, `revived`, `effect`, `animation` and \
         so on, under the key `event`.",
        |call| {
            Ok(collected(call)?
                .events
                .take()
                .iter()
                .map(json::to_data)
                .collect::<Vec<_>>())
        },
    )
    .add(
        "logs(): string[]",
        "Takes the lines logged so far, each as `mod: text`.",
        |call| {
            let mut reports = call.host.outbox.reports.borrow_mut();
            let logs = reports.extract_if(.., |report| matches!(report, Report::Log { .. }));
            Ok(logs
                .filter_map(|log| {
                    if let Report::Log { source, text, .. } = log {
                        Some(format!("{source}: {text}"))
                    } else {
                        None
                    }
                })
                .collect::<Vec<_>>())
        },
    )
    .add(
        "requests(): { mod: string, method: string, url: string, headers: table<string, string>, \
         body: string }[]",
        "Every HTTP request made so far.",
        http_requests,
    );
}

fn http_requests(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let mut all = Vec::new();
    for request in harness(call)?.stubs.requests() {
        let service::Request::Http(request) = request else {
            continue;
        };
        let body = String::from_utf8_lossy(&request.body).into_owned();
        all.push(Data::record([
            ("mod", Data::text(request.sender)),
            ("method", Data::text(request.method)),
            ("url", Data::text(request.url.to_string())),
            ("body", Data::text(body)),
            ("headers", json::to_data(&request.headers)),
        ]));
    }
    Ok(all)
}
