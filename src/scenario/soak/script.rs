//! A run, written as the lines of a scenario. Things are found by position, so that any line can be
//! left out.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use glam::Vec3;

use crate::game::Input;
use crate::services::source::ModSource;
use crate::sim::World;
use crate::sim::clock::seconds;
use crate::sim::data::Data;
use crate::sim::hook::camel_case;
use crate::sim::hook::events::{MoveRequested, VolumeEnterRequested};
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::request::Request;
use crate::sim::state::State;

#[derive(Clone, Default)]
pub(super) struct Script {
    steps: Vec<Step>,
    /// Where the script last put each player, and what it last had them hold.
    shown: BTreeMap<PlayerId, (Vec3, String)>,
}

#[derive(Clone)]
enum Step {
    Line(String),
    Wait(u64),
}

impl Script {
    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// The steps that are not waits.
    pub(super) fn deeds(&self) -> usize {
        self.steps
            .iter()
            .filter(|step| matches!(step, Step::Line(_)))
            .count()
    }

    pub(super) fn push(&mut self, line: String) {
        self.steps.push(Step::Line(line));
    }

    pub(super) fn wait(&mut self) {
        match self.steps.last_mut() {
            Some(Step::Wait(ticks)) => *ticks += 1,
            _ => self.steps.push(Step::Wait(1)),
        }
    }

    pub(super) fn load(&mut self, source: &ModSource) {
        let config = source.config.as_ref().map_or(String::new(), |file| {
            format!(", {{ config = {} }}", text(&file.text))
        });
        self.push(format!(
            "assert(sim:loadMod({}{config}))",
            text(source.name())
        ));
    }

    pub(super) fn join(&mut self, state: &State, name: &str, position: Vec3) {
        self.push(format!(
            "{} = sim:addPlayer({name:?}, {})",
            name.to_lowercase(),
            vector(position)
        ));
        if let Some(player) = state.find_player(name) {
            self.shown.remove(&player);
        }
    }

    /// Writes down an input that is about to be applied.
    pub(super) fn note(&mut self, state: &World, input: &Input) {
        match input {
            Input::Command(command) => self.push(format!("sim:command({})", text(command))),
            Input::Leave(player) => {
                if let Some(player) = thing(state, (*player).into()) {
                    self.push(format!("sim:removePlayer({player})"));
                }
            }
            // Steps are most of what bots do, and matter only to a mod that is asked about them.
            Input::Request(_, Request::Move { .. })
                if !state.listens::<MoveRequested>()
                    && !state.listens::<VolumeEnterRequested>() => {}
            Input::Request(player, request) => {
                self.note_request(state, *player, request);
            }
            _ => {}
        }
    }

    pub(super) fn without(&self, range: Range<usize>) -> Script {
        let mut steps = self.steps.clone();
        steps.drain(range);
        Script {
            steps,
            shown: BTreeMap::new(),
        }
    }

    /// With `lenient`, a line that raises an error is passed over, as one may when its target has
    /// been left out.
    pub(super) fn scenario(&self, cause: &str, seed: u64, lenient: bool) -> String {
        let mut body = String::new();
        let mut waited = 0;
        for step in self
            .steps
            .iter()
            .chain([&Step::Line("sim:verify()".into())])
        {
            match step {
                Step::Wait(ticks) => waited += ticks,
                Step::Line(line) => {
                    if waited > 0 {
                        let _ = writeln!(
                            body,
                            "\tsim:advance({})",
                            seconds(std::mem::take(&mut waited))
                        );
                    }
                    // `verify` reports a broken invariant by raising an error, which must get out.
                    let _ = if lenient && line != "sim:verify()" {
                        writeln!(body, "\tpcall(function() {line} end)")
                    } else {
                        writeln!(body, "\t{line}")
                    };
                }
            }
        }
        let bots: Vec<_> = (1..=super::BOTS)
            .map(|number| format!("bot{number}"))
            .filter(|name| body.contains(name))
            .collect();
        let locals = if bots.is_empty() {
            String::new()
        } else {
            format!("\tlocal {}\n", bots.join(", "))
        };
        format!(
            "-- Written by `modgrove test --soak`. Run it with `--seed {seed}`, and the same \
             --map, --content and --mods.\ntest({}, function(sim)\n{locals}{body}end)\n",
            text(&format!("no longer: {cause}"))
        )
    }

    /// Where a player stands and what they hold are set before each action.
    fn note_request(&mut self, state: &State, id: PlayerId, request: &Request) -> Option<()> {
        let method = request.form().lua_method()?;
        let mut arguments = Vec::new();
        for argument in request.lua_arguments() {
            arguments.push(literal(state, &argument)?);
        }
        let player = state.player(id)?;
        let name = thing(state, id.into())?;
        let held = player
            .inventory
            .in_hand()
            .map_or(String::new(), |stack| text(&state.item_name(stack.item)));
        let shown = self.shown.insert(id, (player.position, held.clone()));
        if shown
            .as_ref()
            .is_none_or(|(position, _)| *position != player.position)
        {
            self.push(format!("{name}.position = {}", vector(player.position)));
        }
        if shown.is_none_or(|(_, was_held)| was_held != held)
            || !matches!(
                request,
                Request::Hit { .. } | Request::Say { .. } | Request::Move { .. }
            )
        {
            self.push(format!("{name}:equip({held})"));
        }
        self.push(format!("{name}:{method}({})", arguments.join(", ")));
        Some(())
    }
}

pub(super) fn vector(Vec3 { x, y, z }: Vec3) -> String {
    format!("vector.create({x}, {y}, {z})")
}

/// A Luau string. Rust's escapes are all Luau's too, but for `\0` before a digit.
fn text(text: &str) -> String {
    format!("{:?}", text.replace('\0', ""))
}

/// A value as Luau source. `None` if it holds a thing that is gone.
fn literal(state: &State, value: &Data) -> Option<String> {
    let mut entries = Vec::new();
    match value {
        Data::Nil | Data::Bytes(_) => return Some("nil".into()),
        Data::Bool(flag) => return Some(flag.to_string()),
        Data::Number(number) => return Some(number.to_string()),
        Data::Text(words) => return Some(text(words)),
        Data::Vector(point) => return Some(vector(*point)),
        Data::Handle(handle) => return thing(state, *handle),
        Data::List(items) => {
            for item in items {
                entries.push(literal(state, item)?);
            }
        }
        Data::Map(fields) => {
            for (key, item) in fields {
                entries.push(format!(
                    "[{}] = {}",
                    literal(state, key)?,
                    literal(state, item)?
                ));
            }
        }
    }
    Some(format!("{{ {} }}", entries.join(", ")))
}

/// An expression that finds a thing, such as `world.waterObjectsNear(…, 0.1)[1]`.
fn thing(state: &State, handle: Handle) -> Option<String> {
    if let Some(player) = handle.id() {
        return Some(state.player(player)?.name.to_lowercase());
    }
    // A search passes over the dead ones.
    if let Some(resource) = handle.id() {
        state.standing(resource)?;
    }
    let things = camel_case(handle.kind.plural()?);
    let position = vector(state.position(handle)?);
    Some(format!("world.{things}Near({position}, 0.1)[1]"))
}
