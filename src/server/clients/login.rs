//! Who gets in, and as whom.
//!
//! A name belongs to whoever first joins with it: they get a token, of which the server keeps only a hash. A name that
//! has things or permissions but no token is never given to a stranger.

use super::protocol::{ClientId, Farewell, Hello, Outgoing, VERSION};
use crate::game::{Answer, Input};
use crate::lua::{Level, Tracing};
use crate::server::Server;
use crate::server::net::{hash, is_secret, new_token};
use crate::sim::ids::PlayerId;
use crate::sim::player::account_of;
use crate::store::Credentials;

/// Stands in for the hash of a name that the `forget` command has freed.
const FREED: [u8; 32] = [0; 32];

pub(in crate::server) struct Names {
    hashes: Credentials,
    unsaved: Credentials,
}

type Refused = (Farewell, String);

impl Names {
    pub(super) fn new(hashes: Credentials) -> Names {
        Names {
            hashes,
            unsaved: Credentials::new(),
        }
    }

    pub(in crate::server) fn free(&mut self, name: &str) {
        self.set(name, FREED);
    }

    pub(in crate::server) fn take_unsaved(&mut self) -> Credentials {
        std::mem::take(&mut self.unsaved)
    }

    fn get(&self, name: &str) -> Option<[u8; 32]> {
        self.hashes.get(&*account_of(name)).copied()
    }

    fn set(&mut self, name: &str, hash: [u8; 32]) {
        self.hashes.insert(account_of(name).to_string(), hash);
        self.unsaved.insert(account_of(name).to_string(), hash);
    }
}

impl Server {
    pub(super) fn log_in(&mut self, id: ClientId, hello: &Hello) {
        let address = self.clients.all[&id].address;
        let admitted = self.check_hello(id, hello).and_then(|()| {
            hello
                .name
                .as_deref()
                .map(|name| self.bring_in(name, hello))
                .transpose()
        });
        let player = match admitted {
            Ok(player) => player,
            Err((code, message)) => {
                if matches!(
                    code,
                    Farewell::WrongOperator | Farewell::WrongPassword | Farewell::NameTaken
                ) {
                    self.edge.throttle.fail(address);
                    self.note(
                        Level::Warn,
                        "server",
                        &format!("refused {address}: {message}"),
                    );
                }
                return self.clients.close(id, code, &message);
            }
        };
        let name = player.and_then(|player| Some(self.game.world.player(player)?.name.clone()));
        let token = name
            .as_ref()
            .filter(|name| {
                self.clients
                    .names
                    .get(name)
                    .is_none_or(|hash| hash == FREED)
            })
            .map(|name| {
                let token = new_token();
                self.clients.names.set(name, hash(&token));
                token
            });
        let operator = hello.operator.is_some();
        self.clients
            .by_player
            .extend(player.map(|player| (player, id)));
        self.clients
            .all
            .entry(id)
            .and_modify(|client| (client.player, client.is_operator) = (player, operator));
        let (version, player) = (env!("CARGO_PKG_VERSION"), player.map(|player| player.0));
        self.clients.send(
            id,
            &Outgoing::Welcome {
                protocol: VERSION,
                version,
                operator,
                player,
                name: name.as_deref(),
                token: token.as_deref(),
            },
        );
        if operator {
            self.game.host.tracer.reported.set(Tracing::Changes);
            self.greet_operator(id);
        }
        name.inspect(|name| {
            self.note(
                Level::Info,
                "server",
                &format!("{name} joined from {address}"),
            )
        });
    }

    fn check_hello(&self, id: ClientId, hello: &Hello) -> Result<(), Refused> {
        let matches = |given: &Option<String>, hash: [u8; 32]| {
            given.as_ref().is_some_and(|given| is_secret(given, &hash))
        };
        let refuse = |code, message: &str| Err((code, message.to_owned()));
        if hello.protocol != VERSION {
            return refuse(
                Farewell::WrongProtocol,
                &format!(
                    "This server speaks protocol {VERSION}, not {}.",
                    hello.protocol
                ),
            );
        }
        if matches(&hello.operator, hash(&self.edge.operator_token)) {
            return Ok(());
        }
        let (password, known) = (
            &self.edge.network.password,
            hello
                .name
                .as_ref()
                .and_then(|name| self.clients.names.get(name)),
        );
        let has_token = known.is_some_and(|hash| matches(&hello.token, hash));
        // A token is too long to guess, so whoever has one is not locked out by a neighbour's failures.
        let is_exempt = has_token && password.is_empty() && hello.operator.is_none();
        if let Some(wait) = self
            .edge
            .throttle
            .lock(self.clients.all[&id].address)
            .filter(|_| !is_exempt)
        {
            return refuse(
                Farewell::TooManyAttempts,
                &format!("Too many failed attempts; wait {} s.", wait.as_secs() + 1),
            );
        }
        let Some(name) = hello.name.as_ref().filter(|_| hello.operator.is_none()) else {
            return refuse(
                Farewell::WrongOperator,
                "The operator token is missing or wrong; use the link that the server printed.",
            );
        };
        if !password.is_empty() && !matches(&hello.password, hash(password)) {
            return refuse(
                Farewell::WrongPassword,
                "The server's password is missing or wrong.",
            );
        }
        let is_in_use = || {
            self.game.world.find_account(name).is_some()
                || self.game.host.settings.permissions.borrow().mentions(name)
        };
        if !has_token && known.map_or_else(is_in_use, |hash| hash != FREED) {
            let remedy = "pick another, or have an operator free it with the `forget` command";
            return refuse(
                Farewell::NameTaken,
                &format!("That name is taken or reserved; {remedy}."),
            );
        }
        Ok(())
    }

    /// Brings the player online, or takes them over from an older connection.
    fn bring_in(&mut self, name: &str, hello: &Hello) -> Result<PlayerId, Refused> {
        crate::sim::player::check_name(name)
            .map_err(|refusal| (Farewell::Refused, refusal.message))?;
        if let Some(player) = self.game.world.find_player(name) {
            if let Some(&older) = self.clients.by_player.get(&player) {
                self.clients.close(
                    older,
                    Farewell::Replaced,
                    "You have joined from somewhere else.",
                );
            }
            return Ok(player);
        }
        match self.apply(Input::Join {
            name: name.to_owned(),
            locale: hello.locale.clone().unwrap_or_else(|| "en".into()),
        }) {
            Answer::Joined(player) if self.game.world.exists(player) => Ok(player),
            Answer::Refused(refusal) => Err((Farewell::Refused, refusal.message)),
            _ => {
                // A mod has turned them away. The name they made stays free, since they never got its token.
                if self.clients.names.get(name).is_none() {
                    self.clients.names.free(name);
                }
                Err((
                    Farewell::Kicked,
                    std::mem::take(&mut self.clients.last_kick),
                ))
            }
        }
    }
}
