//! Letters to their handlers.
//!
//! A letter stays where it is, in the save or the database, until its handler has run. That is
//! noted in the same tick, and so in the same commit as what the handler did.
//!
//! A letter that has no handler is passed over, with all later ones for that handler. Once there
//! is one, the mail is read again from the start.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use crate::lua::host::Host;
use crate::lua::registry::Callback;
use crate::lua::report::Level;
use crate::lua::vm::Vm;
use crate::sim::World;
use crate::sim::cluster::{Letter, Write};
use crate::sim::state::State;

const LETTERS_PER_TICK: usize = 500;
/// The log names this many of the handlers that are missing.
const MAX_WARNINGS: usize = 100;

#[derive(Default)]
pub(crate) struct Mail {
    /// From the database, oldest first.
    waiting: VecDeque<Letter>,
    /// The id of the last letter that the database has given.
    fetched_to: u64,
    /// The id of the last letter in the save that has been looked at.
    opened_to: u64,
    /// The ids of letters that have been handled, and that the database may still have.
    handled: BTreeSet<u64>,
    /// By mod: the handlers whose letters have been passed over.
    missing: BTreeMap<String, BTreeSet<String>>,
    warned: BTreeSet<(String, String)>,
    /// Whether one of those has been defined since.
    has_new_handler: bool,
    /// How many handlers have run.
    pub(crate) deliveries: u64,
}

#[derive(Clone, Copy)]
enum Source {
    Save,
    Database,
}

impl Mail {
    pub(super) fn resume(state: &State) -> Mail {
        let mut mail = Mail::default();
        // The database has yet to get these receipts, so it may give their letters again.
        for queued in state.outbox() {
            if let Write::Handled(id) = queued.write {
                mail.handled.insert(id);
            }
        }
        mail
    }

    /// The id after which the database is to go on, unless enough letters wait already.
    pub(crate) fn wanted_after(&self) -> Option<u64> {
        (self.waiting.len() <= LETTERS_PER_TICK).then_some(self.fetched_to)
    }

    /// The handlers that letters wait for, each with its mod.
    pub(crate) fn missing(&self) -> impl Iterator<Item = (&String, &String)> {
        let mods = self.missing.iter();
        mods.flat_map(|(owner, names)| names.iter().map(move |name| (owner, name)))
    }

    pub(in crate::lua) fn note_handler(&mut self, owner: &str, name: &str) {
        self.has_new_handler |= self.is_missing(owner, name);
    }

    pub(super) fn receive(&mut self, after: u64, letters: Vec<Letter>) {
        // They were asked for before a rewind, and would now come out of order.
        if after != self.fetched_to {
            return;
        }
        for letter in letters {
            self.fetched_to = letter.id;
            if !self.handled.contains(&letter.id) {
                self.waiting.push_back(letter);
            }
        }
    }

    pub(super) fn forget_handled(&mut self, confirmed: &[Write]) {
        for write in confirmed {
            if let Write::Handled(id) = write {
                self.handled.remove(id);
            }
        }
    }

    pub(super) fn rewind(&mut self) {
        self.waiting.clear();
        self.missing.clear();
        self.fetched_to = 0;
        self.opened_to = 0;
        self.has_new_handler = false;
    }

    fn is_missing(&self, owner: &str, name: &str) -> bool {
        let names = self.missing.get(owner);
        names.is_some_and(|names| names.contains(name))
    }

    /// Those in the save count only up to the id `last`, so that a handler that writes to itself
    /// waits for the next tick.
    fn next(&mut self, state: &State, last: u64) -> Option<(Letter, Source)> {
        if self.opened_to < last {
            match state.letter_inside(self.opened_to) {
                Some(letter) if letter.id <= last => {
                    self.opened_to = letter.id;
                    return Some((letter, Source::Save));
                }
                _ => self.opened_to = last,
            }
        }
        Some((self.waiting.pop_front()?, Source::Database))
    }
}

impl Host {
    /// Each letter is an action with a whole budget, since it gets no second try. The tick's work
    /// ends once the handlers together have used one budget's steps.
    pub(super) fn open_mail(&self, world: &mut World) {
        let mail = &self.cluster.mail;
        if mail.borrow().has_new_handler {
            mail.borrow_mut().rewind();
        }
        let last = world.last_letter_inside();
        let budget = i64::from(self.settings.limits.get().steps);
        let mut steps_left = budget;
        for _ in 0..LETTERS_PER_TICK {
            let Some((letter, source)) = mail.borrow_mut().next(world, last) else {
                return;
            };
            let Some((vm, callback)) = self.handler_of(&letter) else {
                self.pass_over(letter);
                continue;
            };
            match source {
                Source::Save => world.remove_letter_inside(&letter),
                Source::Database => {
                    world.queue_write(&Write::Handled(letter.id));
                    mail.borrow_mut().handled.insert(letter.id);
                }
            }
            mail.borrow_mut().deliveries += 1;
            let arguments = [&letter.data, &letter.result].map(|data| world.unpack_assets(data));
            world.begin_action();
            vm.notify(self, world, &callback, &arguments);
            steps_left -= budget.saturating_sub(vm.budget.steps.get()).max(0);
            if steps_left <= 0 || vm.budget.is_halted() {
                return;
            }
        }
    }

    fn handler_of(&self, letter: &Letter) -> Option<(Rc<Vm>, Callback)> {
        let mail = self.cluster.mail.borrow();
        // Even if it has been defined since: the letters that were passed over must come first.
        if mail.is_missing(&letter.owner, &letter.handler) {
            return None;
        }
        let live = self.live();
        let vm = live
            .iter()
            .find(|vm| *vm.name == *letter.owner && vm.is_live())?;
        let registry = vm.registry.borrow();
        let callback = registry.cluster_handlers.get(&letter.handler)?;
        Some((vm.clone(), callback.clone()))
    }

    fn pass_over(&self, letter: Letter) {
        let Letter { owner, handler, .. } = letter;
        let mut mail = self.cluster.mail.borrow_mut();
        let names = mail.missing.entry(owner.clone()).or_default();
        names.insert(handler.clone());
        if mail.warned.len() < MAX_WARNINGS && mail.warned.insert((owner.clone(), handler.clone()))
        {
            let text = format!(
                "something has come for cluster.on({handler:?}), and waits until this mod runs \
                 here and defines that"
            );
            self.log(Level::Warn, &owner, text);
        }
    }
}
