//! `sim`: what a scenario can do that a mod cannot.

mod cluster;
mod play;
mod results;
mod screen;
mod setup;

use std::rc::Rc;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::lua::harness::Harness;
use crate::sim::World;

pub(super) fn declare(api: &mut Api) {
    let sim = api.class(
        Style::Scenario,
        "Sim",
        "What a test's body gets. The body also has the whole mod API, as a mod that comes last \
         in mod order.",
    );
    setup::declare(sim);
    play::declare(sim);
    results::declare(sim);
    api.class(Style::Record, "ModOptions", "A mod for a scenario.")
        .describe(
            "source?: string",
            "Its script. Without one, the mod comes from `--mods`.",
        )
        .describe("manifest?: table", "As `mod.toml`.")
        .describe("config?: table", "As the operator's `config/<mod>.toml`.")
        .describe(
            "files?: table<string, string>",
            "More files by path, such as `lang/en.toml`.",
        );
    api.class(Style::Record, "Fault", "A failure of a mod's code.")
        .describe("mod: string", "Whose.")
        .describe("hook: string", "What was running.")
        .describe("kind: \"error\"|\"budget\"|\"memory\"", "What went wrong.")
        .describe("message: string", "The file, line and cause.");
    api.class(Style::Record, "Expectation", "What `expect(value)` gives.")
        .describe("toBe(expected: any)", "The same value.")
        .describe("toEqual(expected: any)", "Equal at every depth.")
        .describe(
            "toBeCloseTo(expected: number|vector, tolerance?: number)",
            "Within `tolerance`, by default 0.001.",
        )
        .describe("toBeBetween(low: number, high: number)", "Inclusive.")
        .describe(
            "toContain(part: any)",
            "A substring, or a member of a list.",
        )
        .describe(
            "toThrow(part?: string)",
            "A function that raises an error, with this in its message.",
        )
        .describe(
            "never: Expectation",
            "The opposite: `expect(1).never:toBe(2)`.",
        );
    screen::declare(api);
    cluster::declare(api);
}

fn harness(call: &Call<'_>) -> Result<Rc<Harness>, CallError> {
    Ok(call
        .host
        .roster
        .harness
        .borrow()
        .clone()
        .ok_or("the scenario is over")?)
}

fn collected(call: &Call<'_>) -> Result<Rc<Harness>, CallError> {
    let harness = harness(call)?;
    harness.collect(&mut call.host.slot.borrow_mut());
    Ok(harness)
}

/// Runs what a server does only when no mod is running. Messages are sorted first, while their
/// readers are the same.
fn between_ticks<R>(
    call: &Call<'_>,
    work: impl FnOnce(&mut World, &Harness) -> R,
) -> Result<R, CallError> {
    if call.host.is_nested() {
        return Err(format!(
            "sim:{} cannot be called from a handler; call it from the test's body",
            call.member.name
        )
        .into());
    }
    let harness = collected(call)?;
    call.nest(|world| work(world, &harness))
}
