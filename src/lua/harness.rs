//! The VM of one scenario file, and what the `sim` API remembers for it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use mlua::{Function, Table, Value};

use super::api::{self, API, Style};
use super::compile::{host_bytecode, load_host};
use super::fault::plain;
use super::host::Host;
use super::registry::Probe;
use super::requests::Stubs;
use super::vm::Vm;
use crate::content::Content;
use crate::problem::Problem;
use crate::services::package::{Manifest, Package};
use crate::services::source::ModSource;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::notice::Notice;
use crate::sim::screen::Color;

static TESTING: LazyLock<Vec<u8>> = LazyLock::new(|| host_bytecode(include_str!("testing.lua")));

/// What a scenario needs from outside the game.
pub(crate) trait Stage {
    fn find_mod(&self, name: &str) -> Result<Arc<ModSource>, String>;
    /// Saves the world, and opens the save.
    fn reopen(&self, world: &mut World, content: &Content) -> Result<World, String>;
}

/// The text and colour of a message.
type Letter = (String, Option<Color>);

pub(crate) struct Harness {
    pub(super) vm: Rc<Vm>,
    pub(super) stage: Rc<dyn Stage>,
    pub(super) mail: RefCell<BTreeMap<PlayerId, Vec<Letter>>>,
    pub(super) refusals: RefCell<BTreeMap<PlayerId, Vec<Data>>>,
    pub(super) events: RefCell<Vec<Notice>>,
    pub(super) stubs: Stubs,
    tests: Table,
    label: String,
}

impl Harness {
    /// Runs the top level of the script `entry`, which declares the tests. To run one, keep `only`
    /// that.
    pub(crate) fn open(
        host: &Rc<Host>,
        world: &mut World,
        (source, entry): (Arc<ModSource>, &str),
        only: Option<usize>,
        stage: Rc<dyn Stage>,
        timeout: Duration,
    ) -> Result<Rc<Harness>, Problem> {
        let source = host.with_libraries(source, |_| true);
        let vm = Vm::new(host, Rc::new(Package::bare(source)), Some(timeout))?;
        let show = vm.function(|vm, host, value: Value| {
            Ok(vm.data(&value, &host.settings.limits.get()).map_or_else(
                |_| format!("a {}", value.type_name()),
                |data| host.slot.borrow().show(&data),
            ))
        });
        let tests = show
            .and_then(|show| {
                load_host(&vm.lua, &TESTING)?.call((show, only.map(|index| index + 1)))
            })
            .map_err(|error| Problem::error(entry, plain(&error)))?;
        let harness = Rc::new(Harness {
            vm: vm.clone(),
            stage,
            mail: RefCell::default(),
            refusals: RefCell::default(),
            events: RefCell::default(),
            stubs: Stubs::default(),
            tests,
            label: vm
                .package
                .source
                .script(entry)
                .map(|(_, file)| file.label.clone())
                .unwrap_or_default(),
        });
        host.roster.harness.replace(Some(harness.clone()));
        vm.run_top_level(host, world, entry).map(|()| harness)
    }

    pub(crate) fn test_names(&self) -> Vec<String> {
        self.tests
            .sequence_values::<Table>()
            .flatten()
            .map(|test| test.get("name").unwrap_or_default())
            .collect()
    }

    /// Runs the test that was kept. The error is its file, line and cause.
    pub(crate) fn run(&self, host: &Host, world: &mut World) -> Result<(), String> {
        host.activate(world, &self.vm, false);
        let class = API
            .classes
            .iter()
            .find(|class| class.style == Style::Scenario)
            .expect("`sim` is declared");
        let place = self.label.clone();
        let run = || {
            self.tests
                .raw_get::<Table>(1)?
                .get::<Function>("run")?
                .call::<()>(api::table(&self.vm, class)?)
        };
        self.vm
            .run(
                host,
                world,
                &Probe {
                    place,
                    ..Probe::default()
                },
                run,
            )
            .map_err(|failure| failure.message)
    }

    /// Sorts what has happened into mail, refusals and events.
    pub(super) fn collect(&self, world: &mut World) {
        for notice in world.take_notices() {
            // Screens are read from the world.
            if notice.is_lasting() {
                continue;
            }
            if let Notice::Refused {
                player,
                action,
                code,
                message,
            } = &notice
            {
                let refusal = Data::record([
                    ("action", Data::text(*action)),
                    ("code", Data::text(code.name())),
                    ("message", Data::text(message.clone())),
                ]);
                self.refusals
                    .borrow_mut()
                    .entry(*player)
                    .or_default()
                    .push(refusal);
            }
            let Notice::Message {
                player,
                text,
                style,
                ..
            } = notice
            else {
                self.events.borrow_mut().push(notice);
                continue;
            };
            let readers = match player {
                Some(player) => vec![player],
                None => world.online_players().collect(),
            };
            for reader in readers {
                let letter = (text.clone(), style.color.clone());
                self.mail
                    .borrow_mut()
                    .entry(reader)
                    .or_default()
                    .push(letter);
            }
        }
    }

    /// Replies to the requests that mods have made of services so far.
    pub(crate) fn answer(&self, host: &Host, world: &mut World) {
        self.stubs.answer(host, world);
    }
}

impl Host {
    /// Loads a mod, and from the stage whichever of its dependencies are not loaded yet.
    pub(crate) fn load_with_dependencies(
        &self,
        world: &mut World,
        source: Arc<ModSource>,
        stage: &dyn Stage,
    ) -> Result<(), Problem> {
        let mut waiting = vec![source.clone()];
        while let Some(source) = waiting.pop() {
            self.want(source.name(), Some(source.clone()));
            let Manifest {
                depends,
                optional_depends,
                ..
            } = Manifest::of(&source).unwrap_or_default();
            let absent = depends
                .keys()
                .chain(optional_depends.keys())
                .filter(|name| self.find_mod(name).is_none());
            waiting.extend(absent.filter_map(|name| stage.find_mod(name).ok()));
        }
        self.settle(world);
        let problem = |name: &str| self.find_mod(name)?.status().problem;
        let Some(own) = problem(source.name()) else {
            return Ok(());
        };
        // A dependency's own problem says more than that it is not running.
        let depends = Manifest::of(&source).unwrap_or_default().depends;
        Err(depends
            .keys()
            .find_map(|name| problem(name))
            .map_or(own.clone(), |cause| Problem {
                message: format!("{}: {cause}", own.message),
                ..own
            }))
    }

    /// Ends the scenario, and gathers the mods' coverage.
    pub(crate) fn close_harness(&self) {
        self.roster.harness.take();
        if let Some(coverage) = &mut *self.tracer.coverage.borrow_mut() {
            for vm in self.roster.mods.borrow().iter().filter_map(|one| one.vm()) {
                vm.add_coverage(coverage);
            }
        }
    }
}
