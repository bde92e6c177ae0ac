//! Playing a recording twice, once against other mods, and saying what came out differently.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Entry, Replayer};
use crate::game::commands::table;
use crate::game::{Answer, Game, Input};
use crate::lua::Fault;
use crate::services::source::ModSource;
use crate::sim::clock::seconds;
use crate::sim::data::Data;
use crate::sim::mod_data::{ModKey, ModRow};
use crate::sim::notice::Notice;
use crate::sim::refusal::Code;
use crate::text::counted;

const SHOWN_ROWS: usize = 40;

pub(crate) struct Comparison {
    edited: Game,
    /// They are loaded where the recording first loads its own.
    mods: Option<Vec<Arc<ModSource>>>,
    requests: u64,
    /// By action, recorded outcome and new outcome: how often, and the first time.
    changed: BTreeMap<[&'static str; 3], (u64, String)>,
    /// What is counted along the way, as recorded and as edited.
    tallies: [BTreeMap<String, f64>; 2],
    /// The latest of each edited mod.
    faults: BTreeMap<String, String>,
}

impl Comparison {
    pub(crate) fn new(edited: Replayer, mods: Vec<Arc<ModSource>>) -> Comparison {
        Comparison {
            edited: edited.game,
            mods: Some(mods),
            requests: 0,
            changed: BTreeMap::new(),
            tallies: Default::default(),
            faults: BTreeMap::new(),
        }
    }

    /// Has both games follow an entry. Returns whether the first is still as recorded.
    pub(crate) fn follow(&mut self, recorded: &mut Replayer, entry: Entry) -> bool {
        let input = match &entry {
            Entry::Tick(_) => Some(Input::Tick),
            // Later reloads are skipped, or they would put the recorded mods back.
            Entry::Input(Input::Mods { .. }) => self.mods.take().map(|mods| Input::Mods {
                changed: self.with_recorded_settings(mods, &entry),
                removed: Vec::new(),
            }),
            Entry::Input(input) => Some(input.clone()),
            Entry::Overruns(_) | Entry::Hash(_) | Entry::Fields(_) => None,
        };
        let request = match &input {
            Some(Input::Request(player, request)) => Some((Some(*player), request.name())),
            Some(Input::Command(text)) if text.trim_start().starts_with("as ") => {
                Some((None, "as (console)"))
            }
            _ => None,
        };
        let (before, matches) = recorded.follow(entry);
        let after = input.map(|input| self.edited.apply(input));
        if let Some(((player, action), after)) = request.zip(after) {
            self.requests += 1;
            if outcome(&before) != outcome(&after) {
                let world = &recorded.game.world;
                let who = player.map_or(String::new(), |player| {
                    format!(", {}", world.describe(player.into()))
                });
                let first = || (0, format!("{:.2} s{who}", seconds(world.tick)));
                self.changed
                    .entry([action, outcome(&before), outcome(&after)])
                    .or_insert_with(first)
                    .0 += 1;
            }
        }
        count(&mut recorded.game, &mut self.tallies[0]);
        for fault in count(&mut self.edited, &mut self.tallies[1]) {
            self.faults.insert(fault.name, fault.message);
        }
        matches
    }

    /// A fault of an edited mod, if it has had more of them than the recorded one.
    pub(crate) fn new_fault(&self, name: &str) -> Option<String> {
        let key = format!("faults: {name}");
        let [before, after] = self.tallies.each_ref().map(|tally| tally.get(&key));
        let failure = self.edited.host.find_mod(name)?.status().problem;
        let fault = self.faults.get(name).filter(|_| after > before).cloned();
        fault.or(failure.map(|problem| problem.to_string()))
    }

    pub(crate) fn finish(mut self, recorded: &Replayer) -> String {
        let games = [&recorded.game, &self.edited];
        for (game, tally) in games.into_iter().zip(&mut self.tallies) {
            take_stock(game, tally);
        }
        let changed: u64 = self.changed.values().map(|(count, _)| count).sum();
        let mods = self.edited.mods();
        let mut text = format!(
            "After the edit, {changed} of {} had another outcome.",
            counted(self.requests as usize, "request")
        );
        text.extend(mods.iter().filter_map(|status| {
            Some(format!(
                "\n{} did not load: {}",
                status.name,
                status.problem.as_ref()?
            ))
        }));
        let outcomes = self
            .changed
            .iter()
            .map(|([action, from, to], (count, first))| {
                vec![
                    action.to_string(),
                    format!("{from} → {to}"),
                    count.to_string(),
                    first.clone(),
                ]
            });
        text += &section(["action", "outcome", "times", "first"], outcomes.collect());

        let [before, after] = &self.tallies;
        let figures = before
            .keys()
            .chain(after.keys())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter_map(|name| {
                let [from, to] = [before, after].map(|tally| {
                    tally
                        .get(name)
                        .map_or(0.0, |figure| (figure * 1e3).round() / 1e3)
                });
                let change = if from == 0.0 {
                    String::new()
                } else {
                    format!("{:+.0}%", (to - from) / from.abs() * 100.0)
                };
                (from != to).then(|| vec![name.clone(), from.to_string(), to.to_string(), change])
            });
        text += &section(["total", "recorded", "edited", "change"], figures.collect());
        let differs = recorded.game.world.hash() != self.edited.world.hash();
        text += if differs {
            "\n\nThe final states differ."
        } else {
            "\n\nThe final states are the same."
        };
        text
    }

    /// A mod without a settings file beside it keeps the recorded one.
    fn with_recorded_settings(
        &self,
        mods: Vec<Arc<ModSource>>,
        entry: &Entry,
    ) -> Vec<Arc<ModSource>> {
        let Entry::Input(Input::Mods { changed, .. }) = entry else {
            return mods;
        };
        let recorded = |name: &str| {
            changed
                .iter()
                .find(|old| old.name() == name)?
                .config
                .clone()
        };
        mods.iter()
            .map(|new| {
                Arc::new(ModSource {
                    config: new.config.clone().or_else(|| recorded(new.name())),
                    ..ModSource::clone(new)
                })
            })
            .collect()
    }
}

fn outcome(answer: &Answer) -> &'static str {
    let printed = |output: &str| {
        Code::ALL
            .iter()
            .map(|code| code.name())
            .find(|code| output.starts_with(&format!("Refused ({code})")))
    };
    match answer {
        Answer::Refused(refusal) => refusal.code.name(),
        Answer::Output(output) => printed(output).unwrap_or("done"),
        _ => "done",
    }
}

/// Returns the faults that it has counted.
fn count(game: &mut Game, tally: &mut BTreeMap<String, f64>) -> Vec<Fault> {
    let mut add = |name: String, amount: f64| *tally.entry(name).or_default() += amount;
    for notice in game.world.take_notices() {
        match notice {
            Notice::Hit { damage, .. } => add("damage dealt".into(), damage.into()),
            Notice::Message { .. } => add("messages".into(), 1.0),
            Notice::Refused { action, code, .. } => {
                add(format!("refusals: {action}, {}", code.name()), 1.0)
            }
            _ => {}
        }
    }
    let faults = game.take_faults();
    for fault in &faults {
        add(format!("faults: {}", fault.name), 1.0);
    }
    for report in game.take_reports() {
        if let crate::Report::Loaded {
            name,
            problem: Some(_),
            ..
        } = report
        {
            add(format!("load failures: {name}"), 1.0);
        }
    }
    faults
}

fn take_stock(game: &Game, tally: &mut BTreeMap<String, f64>) {
    let world = &game.world;
    let mut add = |name: String, amount: f64| *tally.entry(name).or_default() += amount;
    for (_, player) in world.players.iter() {
        add("experience".into(), player.xp.into());
        for (stat, count) in &player.stats {
            add(format!("actions: {}", stat.name()), (*count).into());
        }
        for (_, stack) in player.inventory.slots() {
            add(
                format!("carried: {}", world.item_name(stack.item)),
                stack.count.into(),
            )
        }
    }
    for (_, drop) in world.drops.iter() {
        add(
            format!("on the ground: {}", world.item_name(drop.stack.item)),
            drop.stack.count.into(),
        )
    }
    add("barricades".into(), world.barricades.len() as f64);
    for (key, row) in world.mod_data.rows() {
        if let (ModKey::Storage(owner, _), ModRow::Storage(value)) = (key, row) {
            add(format!("storage of {owner}: keys"), 1.0);
            add(
                format!("storage of {owner}: sum of numbers"),
                if let Data::Number(number) = *value
                    && number.is_finite()
                {
                    number
                } else {
                    0.0
                },
            );
        }
    }
}

fn section(header: [&str; 4], mut rows: Vec<Vec<String>>) -> String {
    let more = rows.len().saturating_sub(SHOWN_ROWS);
    rows.truncate(SHOWN_ROWS);
    rows.insert(0, header.map(String::from).into());
    match (rows.len(), more) {
        (1, _) => String::new(),
        (_, 0) => format!("\n\n{}", table(rows)),
        _ => format!("\n\n{}\n… and {more} more", table(rows)),
    }
}
