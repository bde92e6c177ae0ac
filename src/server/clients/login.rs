//! Who gets in, and as whom.
//!
//! A name belongs to whoever first joins with it: they get a token, of which the server keeps only
//! a hash. A name that has things or permissions but no token is never given to a stranger.
//!
//! A welcome can be lost. A client that brings its own `new_token` loses nothing by that. Any other
//! is pinged just before its welcome; if it goes without an answer, its address may ask again.

use std::net::IpAddr;
use std::ops::RangeInclusive;

use super::feed::Viewer;
use super::names::Ownership;
use super::protocol::{COMPACT_VERSION, ClientId, Farewell, Hello, JSON_VERSION, Outgoing};
use crate::game::{Answer, Input};
use crate::lua::{Level, Tracing};
use crate::server::Server;
use crate::server::net::{hash, is_secret, new_token};
use crate::sim::ids::PlayerId;

const NEW_TOKEN_CHARS: RangeInclusive<usize> = 32..=128;

/// What a hello has shown.
#[derive(Clone, Copy, PartialEq)]
enum Right {
    Operator,
    /// It has the name's token.
    Owner,
    /// It may take the name, and is owed a token.
    Newcomer,
}

struct Refused {
    code: Farewell,
    message: String,
    /// Whether it tried a wrong secret. Trying none is how a client learns that one is needed.
    is_guess: bool,
}

impl Refused {
    fn new(code: Farewell, message: impl Into<String>) -> Refused {
        Refused {
            code,
            message: message.into(),
            is_guess: false,
        }
    }

    fn after_trying(mut self, secret: Option<&str>) -> Refused {
        self.is_guess = secret.is_some_and(|secret| !secret.is_empty());
        self
    }
}

impl Server {
    pub(super) fn log_in(&mut self, id: ClientId, hello: &Hello) {
        let address = self.clients.all[&id].address;
        let Err(refused) = self.admit(id, address, hello) else {
            return;
        };
        if refused.is_guess {
            self.edge.throttle.fail(address);
            let text = format!("refused {address}: {}", refused.message);
            self.note(Level::Warn, "server", &text);
        }
        self.clients.close(id, refused.code, &refused.message);
    }

    /// The client has shown that it reads what it is sent, so it has its token.
    pub(in crate::server) fn confirm_welcome(&mut self, id: ClientId) {
        if let Some(client) = self.clients.all.get_mut(&id)
            && let Some(name) = client.unconfirmed_name.take()
        {
            self.clients.names.confirm_delivery(&name);
        }
    }

    fn admit(&mut self, id: ClientId, address: IpAddr, hello: &Hello) -> Result<(), Refused> {
        check_form(hello)?;
        let right = self.check_secrets(address, hello)?;
        let player = match &hello.name {
            Some(name) => Some(self.seat(name, address, hello, right)?),
            None => None,
        };
        self.welcome(id, hello, right, player);
        Ok(())
    }

    fn check_secrets(&self, address: IpAddr, hello: &Hello) -> Result<Right, Refused> {
        // Before the lockout, so that a neighbour's guesses cannot shut an operator out.
        let operator = hello.operator.as_deref();
        if operator.is_some_and(|given| is_secret(given, &hash(&self.edge.operator_token))) {
            return Ok(Right::Operator);
        }
        let password = &self.edge.network.password;
        let has_token = self.has_token(hello);
        // A token is too long to guess, so a neighbour's failures do not lock out whoever has one.
        let is_exempt = has_token && password.is_empty() && operator.is_none();
        if !is_exempt && let Some(wait) = self.edge.throttle.lock(address) {
            let message = format!("Too many failed attempts; wait {} s.", wait.as_secs() + 1);
            return Err(Refused::new(Farewell::TooManyAttempts, message));
        }
        let (Some(name), None) = (&hello.name, operator) else {
            let message =
                "The operator token is missing or wrong; use the link that the server printed.";
            return Err(Refused::new(Farewell::WrongOperator, message).after_trying(operator));
        };

        let given = hello.password.as_deref().unwrap_or_default();
        if !password.is_empty() && !is_secret(given, &hash(password)) {
            let message = match given {
                "" => "This server needs a password.",
                _ => "The server's password is wrong.",
            };
            return Err(Refused::new(Farewell::WrongPassword, message).after_trying(Some(given)));
        }
        if has_token {
            return Ok(Right::Owner);
        }
        if self.is_open_to(name, address) {
            return Ok(Right::Newcomer);
        }
        let message = "That name is taken or reserved; pick another, \
            or have an operator free it with the `forget` command.";
        Err(Refused::new(Farewell::NameTaken, message).after_trying(hello.token.as_deref()))
    }

    fn has_token(&self, hello: &Hello) -> bool {
        let Some(name) = &hello.name else {
            return false;
        };
        // A client whose welcome was lost still sends its token as `new_token`.
        let mut tokens = hello.token.iter().chain(&hello.new_token);
        tokens.any(|token| self.clients.names.is_token(name, token))
    }

    fn is_open_to(&self, name: &str, address: IpAddr) -> bool {
        let names = &self.clients.names;
        match names.ownership(name) {
            Ownership::Freed => true,
            Ownership::Owned => names.was_lost(name, address) && self.client_of(name).is_none(),
            Ownership::Unknown => {
                self.game.world.find_account(name).is_none()
                    && !self.game.host.settings.permissions.borrow().mentions(name)
            }
        }
    }

    fn client_of(&self, name: &str) -> Option<ClientId> {
        let player = self.game.world.find_player(name)?;
        self.clients.by_player.get(&player).copied()
    }

    /// Whether the name counts towards `max_connections` already.
    fn has_place(&self, name: &str) -> bool {
        let player = self.game.world.find_player(name);
        let is_awaited = player.is_some_and(|player| self.clients.awaited.contains_key(&player));
        is_awaited || self.client_of(name).is_some()
    }

    /// Brings the player in, if the limits on players and on new names allow it.
    fn seat(
        &mut self,
        name: &str,
        address: IpAddr,
        hello: &Hello,
        right: Right,
    ) -> Result<PlayerId, Refused> {
        if right != Right::Operator
            && let Some(message) = self.game.address_ban(name, address)
        {
            return Err(Refused::new(Farewell::Refused, message));
        }
        // A takeover adds no player, so it gets through on a full server.
        let network = &self.edge.network;
        let is_full = self.clients.players() >= network.max_connections.into();
        if is_full && right != Right::Operator && !self.has_place(name) {
            return Err(Refused::new(
                Farewell::Full,
                "The server is full; try again later.",
            ));
        }

        let per_hour = network.new_names_per_hour;
        // Behind a proxy, a loopback address may be anybody's.
        let is_local = address.to_canonical().is_loopback() && !network.behind_proxy;
        let is_new = self.game.world.find_account(name).is_none();
        let is_counted = is_new && right == Right::Newcomer && per_hour > 0 && !is_local;
        if is_counted && let Some(wait) = self.clients.names.wait_for_new(address, per_hour) {
            let seconds = wait.as_secs() + 1;
            let message = format!("Too many new names came from your address; wait {seconds} s.");
            return Err(Refused::new(Farewell::TooManyAttempts, message));
        }
        let outcome = self.bring_in(name, hello);
        if let Ok(player) = outcome {
            // Not through an input, which would put every player's address in a recording.
            let addresses = &self.game.host.access.addresses;
            addresses.borrow_mut().set(player, address);
        }
        // One whom a mod has turned away counts too, since the save keeps them.
        if is_counted && self.game.world.find_account(name).is_some() {
            self.clients.names.count_new(address, per_hour);
        }
        outcome
    }

    /// Brings the player online, or takes them over from an older connection.
    fn bring_in(&mut self, name: &str, hello: &Hello) -> Result<PlayerId, Refused> {
        crate::sim::player::check_name(name)
            .map_err(|refusal| Refused::new(Farewell::Refused, refusal.message))?;
        if let Some(older) = self.client_of(name) {
            let message = "You have joined from somewhere else.";
            self.clients.close(older, Farewell::Replaced, message);
        }
        // They never left, so no join hook runs.
        if let Some(player) = self.game.world.find_player(name) {
            return Ok(player);
        }
        let locale = hello.locale.clone().unwrap_or_else(|| "en".into());
        // Only a name that this world has not seen is held to the rules for new ones.
        let is_back_after_a_wipe = self.game.world.find_account(name).is_none()
            && self.clients.names.ownership(name) == Ownership::Owned;
        let answer = self.apply(if is_back_after_a_wipe {
            Input::Rejoin {
                name: name.to_owned(),
                locale,
            }
        } else {
            Input::Join {
                name: name.to_owned(),
                locale,
            }
        });
        match answer {
            Answer::Joined(player) if self.game.world.exists(player) => Ok(player),
            Answer::Refused(refusal) => Err(Refused::new(Farewell::Refused, refusal.message)),
            _ => {
                // A mod has turned them away. They never got a token, so the name stays free.
                if self.clients.names.ownership(name) == Ownership::Unknown {
                    self.clients.names.free(name);
                }
                let reason = std::mem::take(&mut self.clients.last_kick);
                Err(Refused::new(Farewell::Kicked, reason))
            }
        }
    }

    fn welcome(&mut self, id: ClientId, hello: &Hello, right: Right, player: Option<PlayerId>) {
        let name = player.map(|player| self.game.world.player_name(player));
        let token = match &name {
            Some(name) => self.hand_out_token(name, hello, right),
            None => None,
        };
        let Some(client) = self.clients.all.get_mut(&id) else {
            return;
        };
        let address = client.address;
        client.player = player;
        client.is_operator = right == Right::Operator;
        if hello.protocol == COMPACT_VERSION {
            client.viewer = Some(Viewer::default());
        }
        if let Some(player) = player {
            self.clients.by_player.insert(player, id);
            self.clients.awaited.remove(&player);
        }

        let welcome = Outgoing::Welcome {
            protocol: hello.protocol,
            version: env!("CARGO_PKG_VERSION"),
            operator: client.is_operator,
            player: player.map(|player| player.0),
            name: name.as_deref(),
            token: token.as_deref(),
        };
        let is_only_copy = token.is_some() && token != hello.new_token;
        if is_only_copy && let Some(name) = &name {
            self.clients.names.await_delivery(name, address);
            client.unconfirmed_name = Some(name.clone());
            client.outbox.ping();
        }
        client.send(welcome.text());

        if right == Right::Operator {
            self.game.host.tracer.reported.set(Tracing::Changes);
            self.greet_operator(id);
        }
        if let Some(name) = name {
            self.note(
                Level::Info,
                "server",
                &format!("{name} joined from {address}"),
            );
        }
    }

    /// The token for the welcome, if the client has yet to hear which one holds.
    fn hand_out_token(&mut self, name: &str, hello: &Hello, right: Right) -> Option<String> {
        let names = &mut self.clients.names;
        // An operator who takes a name without an owner gets its token too.
        if right == Right::Newcomer || names.ownership(name) != Ownership::Owned {
            let token = hello.new_token.clone().unwrap_or_else(new_token);
            names.set_token(name, &token);
            return Some(token);
        }
        if right == Right::Owner {
            names.confirm_delivery(name);
        }
        // The welcome that accepted it may have been lost.
        hello
            .new_token
            .clone()
            .filter(|token| names.is_token(name, token))
    }
}

fn check_form(hello: &Hello) -> Result<(), Refused> {
    if ![JSON_VERSION, COMPACT_VERSION].contains(&hello.protocol) {
        let message = format!(
            "This server speaks protocols {JSON_VERSION} and {COMPACT_VERSION}, not {}.",
            hello.protocol
        );
        return Err(Refused::new(Farewell::WrongProtocol, message));
    }
    if let Some(token) = &hello.new_token {
        let is_plain = token.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if !is_plain || !NEW_TOKEN_CHARS.contains(&token.len()) {
            let message = "A new_token is 32 to 128 random letters and digits.";
            return Err(Refused::new(Farewell::BadMessage, message));
        }
    }
    Ok(())
}
