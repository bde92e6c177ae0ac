//! Lets a replay look at the world around each API call, to tell which line has changed it.

use super::host::Host;
use super::vm::Vm;
use crate::sim::state::State;

const SEARCHED_FRAMES: usize = 24;

pub(crate) trait Observer {
    /// `lines` are the mod's own that are under way, the innermost first.
    fn enter(&self, state: &mut State, name: &str, lines: Vec<String>);
    fn leave(&self, state: &mut State);
}

/// Tells the observer when the call ends, however it does.
pub(super) struct Observed<'a>(&'a Host);

impl Host {
    #[inline(always)]
    pub(super) fn observe(&self, vm: &Vm) -> Option<Observed<'_>> {
        let observer = self.tracer.observer.get()?;
        Some(self.enter(&**observer, vm))
    }

    #[cold]
    fn enter(&self, observer: &dyn Observer, vm: &Vm) -> Observed<'_> {
        let mut lines = Vec::new();
        for level in 0..SEARCHED_FRAMES {
            let line = vm.lua.inspect_stack(level, |frame| {
                let file = frame.source().source?.strip_prefix('@')?.to_owned();
                Some(format!("{file}:{}", frame.current_line()?))
            });
            // The outer `None` is the end of the stack, and the inner a frame that is not the
            // mod's.
            let Some(line) = line else { break };
            lines.extend(line);
        }
        observer.enter(&mut self.slot.borrow_mut(), &vm.name, lines);
        Observed(self)
    }
}

impl Drop for Observed<'_> {
    #[cold]
    fn drop(&mut self) {
        if let Some(observer) = self.0.tracer.observer.get() {
            observer.leave(&mut self.0.slot.borrow_mut());
        }
    }
}
