//! Requests to services, from a mod's call until its callback has run.

use std::cell::{Cell, RefCell};

use super::host::Host;
use super::registry::Callback;
use super::report::{Level, Report};
use super::vm::Vm;
use crate::services::limits::exceeded;
use crate::services::service::{Reply, Request, Service, ServiceCall, ServiceReply};
use crate::sim::World;

/// Stands in for the outside in a scenario.
#[derive(Default)]
pub(super) struct Stubs {
    /// Replies by the prefix of an address; the last that matches is used.
    replies: RefCell<Vec<(String, Reply)>>,
    calls: RefCell<Vec<ServiceCall>>,
    answered: Cell<usize>,
}

impl Host {
    /// Sends the request that `make` builds from its id. `callback` gets the reply.
    pub(super) fn ask<S: Service>(
        &self,
        vm: &Vm,
        callback: Option<Callback>,
        make: impl FnOnce(u64) -> S,
    ) -> Result<(), String> {
        let id = self.expect_reply(vm, callback)?;
        let request = make(id).into();
        let call = ServiceCall { id, request };
        match &*self.roster.harness.borrow() {
            Some(harness) => harness.stubs.calls.borrow_mut().push(call),
            None => self.report(report_of(call)),
        }
        Ok(())
    }

    /// Keeps `callback` for the reply with the id that this returns.
    pub(super) fn expect_reply(&self, vm: &Vm, callback: Option<Callback>) -> Result<u64, String> {
        let limit = self.settings.limits.get().requests;
        let waiting = &mut vm.registry.borrow_mut().requests;
        if waiting.len() >= limit as usize {
            return Err(exceeded(
                "too many requests await a reply",
                "requests",
                limit,
            ));
        }
        let id = self.last_request.get() + 1;
        self.last_request.set(id);
        waiting.insert(id, callback);
        Ok(id)
    }

    /// Runs the callback that waits for a reply, if its version of the mod still runs.
    pub(crate) fn deliver(&self, world: &mut World, ServiceReply { id, reply }: ServiceReply) {
        for vm in self.live().iter() {
            let Some(callback) = vm.registry.borrow_mut().requests.remove(&id) else {
                continue;
            };
            if let Some(callback) = callback {
                world.begin_action();
                let mut arguments = reply.arguments();
                for argument in &mut arguments {
                    *argument = world.unpack_assets(argument);
                }
                vm.notify(self, world, &callback, &arguments);
            } else if let Some(warning) = reply.warning() {
                self.log_from(world, vm, Level::Warn, &warning);
            }
            return;
        }
    }
}

impl Stubs {
    pub(super) fn add(&self, prefix: String, reply: Reply) {
        self.replies.borrow_mut().push((prefix, reply));
    }

    /// Every request made so far.
    pub(super) fn requests(&self) -> Vec<Request> {
        let calls = self.calls.borrow();
        calls.iter().map(|call| call.request.clone()).collect()
    }

    /// Replies to the requests made so far. Those that the callbacks make wait for the next time.
    pub(super) fn answer(&self, host: &Host, world: &mut World) {
        let count = self.calls.borrow().len();
        for index in self.answered.replace(count)..count {
            let reply = self.reply_to(&self.calls.borrow()[index]);
            host.deliver(world, reply);
        }
    }

    fn reply_to(&self, call: &ServiceCall) -> ServiceReply {
        let service = call.request.service();
        for (prefix, reply) in self.replies.borrow().iter().rev() {
            if reply.service() == service && call.request.address().starts_with(prefix) {
                let reply = reply.clone();
                return ServiceReply { id: call.id, reply };
            }
        }
        call.fail(&format!(
            "a scenario sends nothing; give a reply with sim:{service}"
        ))
    }
}

/// Embedding programs know HTTP by a report of its own.
fn report_of(call: ServiceCall) -> Report {
    match call.request {
        Request::Http(request) => Report::Http(Box::new(request)),
        _ => Report::Service(Box::new(call)),
    }
}
