//! What running out of steps, time or memory costs, and whom: the mod, a player or nobody.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::fault::{Failure, FaultKind};
use super::host::Host;
use super::registry::Probe;
use super::report::Level;
use super::vm::{Phase, Vm};
use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::ids::PlayerId;
use crate::sim::refusal::{Code, Refusal};

/// How long a player may send no text, after a mod ran out on what they wrote.
const TEXT_WAIT_SECONDS: u64 = 5;

#[derive(Default)]
pub(super) struct Referee {
    /// The last action that was a player's own text, and whose.
    text: Cell<Option<(u64, PlayerId)>>,
    /// The tick from which each slowed player may write again.
    waits: RefCell<BTreeMap<PlayerId, u64>>,
    /// The last action that was an operator's `eval`.
    excused: Cell<Option<u64>>,
    suspects: RefCell<Vec<Suspect>>,
}

/// A listener that was skipped for being slow, until it is known whether its caller finished.
struct Suspect {
    action: u64,
    vm: Rc<Vm>,
    hook: String,
    message: String,
    author: Option<PlayerId>,
}

impl Host {
    /// Call this before text that a player wrote reaches any mod. If a mod runs out in the rest of
    /// this action, the player is slowed and the mod takes no strike.
    pub(crate) fn admit_text(&self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        // What a mod has a player say is the mod's text.
        if self.is_nested() {
            return Ok(());
        }
        let until = self.referee.waits.borrow().get(&player).copied();
        let ticks = until.unwrap_or(0).saturating_sub(world.tick);
        if ticks > 0 {
            let seconds = ticks.div_ceil(TICKS_PER_SECOND);
            let message = format!("Slow down: your last message took too long. Wait {seconds} s.");
            world.tell(player, &message);
            return Err(Code::RateLimited.because(message));
        }
        self.referee.text.set(Some((world.action(), player)));
        Ok(())
    }

    /// Nobody pays for running out in the rest of this action.
    pub(super) fn excuse_action(&self, world: &World) {
        self.referee.excused.set(Some(world.action()));
    }

    /// Deals with a mod that has run out in this action.
    pub(super) fn penalize(&self, world: &mut World, vm: &Vm) {
        // A listener that was skipped in this action was only caught in this mod's runaway.
        self.pardon_suspects(world);
        if self.referee.excused.get() == Some(world.action()) {
            return;
        }
        let author = self.author(world);
        self.strike_or_slow(world, vm, author);
    }

    /// Halts a listener for the rest of the action, and leaves the verdict for later.
    #[cold]
    pub(super) fn skip_slow_listener(&self, world: &World, vm: &Vm, probe: &Probe, cause: &str) {
        let message = format!("{}: {cause}", probe.place);
        vm.budget.stop(message.clone());
        // Its further calls in this action fail too, and must not be strikes before the verdict.
        vm.budget.reported.set(true);
        if let Some(vm) = self.live().iter().find(|live| std::ptr::eq(&***live, vm)) {
            self.referee.suspects.borrow_mut().push(Suspect {
                action: world.action(),
                vm: vm.clone(),
                hook: probe.label.clone(),
                message,
                author: self.author(world),
            });
        }
    }

    /// Blames the slow listeners whose callers have finished.
    pub(super) fn judge_suspects(&self, world: &mut World) {
        if self.referee.suspects.borrow().is_empty() {
            return;
        }
        for suspect in self.referee.suspects.take() {
            let failure = Failure {
                kind: FaultKind::Budget,
                message: suspect.message,
            };
            self.record_fault(world, &suspect.vm, &suspect.hook, failure);
            self.strike_or_slow(world, &suspect.vm, suspect.author);
        }
    }

    pub(super) fn pardon_suspects(&self, world: &World) {
        let mut suspects = self.referee.suspects.borrow_mut();
        for suspect in suspects.extract_if(.., |suspect| suspect.action == world.action()) {
            let line = format!("{}: missed events of another mod's runaway", suspect.hook);
            self.log_from(world, &suspect.vm, Level::Warn, &line);
        }
    }

    /// The player whose text this action is.
    fn author(&self, world: &World) -> Option<PlayerId> {
        let (action, player) = self.referee.text.get()?;
        (action == world.action()).then_some(player)
    }

    fn strike_or_slow(&self, world: &mut World, vm: &Vm, author: Option<PlayerId>) {
        match author {
            Some(player) => self.slow(world, vm, player),
            None => self.strike(world, vm),
        }
    }

    fn slow(&self, world: &World, vm: &Vm, player: PlayerId) {
        let mut waits = self.referee.waits.borrow_mut();
        waits.retain(|_, until| *until > world.tick);
        waits.insert(player, world.tick + TEXT_WAIT_SECONDS * TICKS_PER_SECOND);
        if let Some(player) = world.player(player) {
            let line = format!(
                "that was on text from {}, who must wait {TEXT_WAIT_SECONDS} s; it is no strike",
                player.name
            );
            self.log_from(world, vm, Level::Warn, &line);
        }
    }

    fn strike(&self, world: &mut World, vm: &Vm) {
        if vm.is_test() || !vm.is_live() {
            return;
        }
        let limits = self.settings.limits.get();
        let lasts = u64::from(limits.strike_seconds) * TICKS_PER_SECOND;
        let mut strikes = vm.strikes.take();
        // With `strike_seconds = 0`, strikes never run out.
        if lasts > 0 {
            strikes.retain(|tick| tick + lasts > world.tick);
        }
        strikes.push(world.tick);
        let count = strikes.len();
        vm.strikes.replace(strikes);
        if count >= limits.strikes as usize {
            self.suspend(world, vm, count);
        }
    }

    fn suspend(&self, world: &mut World, vm: &Vm, strikes: usize) {
        vm.phase.set(Phase::Suspended);
        world.clear_shown(&vm.name);
        world.remove_lasting_modifiers(&vm.name);
        let guard = if vm.package.manifest.fail_closed {
            ", and what it guards is refused"
        } else {
            ""
        };
        let name = &vm.name;
        let line = format!(
            "suspended after {strikes} budget or memory faults{guard}; \
             fix and save it, or run `reload {name}`"
        );
        self.log(Level::Error, name, line);
        // The next settling stops the mods that depend on it.
        self.roster.unsettled.set(true);
        self.rewire(world);
    }
}
