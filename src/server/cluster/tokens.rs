//! Sharing the hashes of players' tokens. They go past the game, so no recording holds one.

use crate::game::Input;
use crate::lua::Level;
use crate::server::Server;
use crate::services::cluster::News;
use crate::sim::cluster::{Shared, TOKENS, Write};
use crate::sim::data::Data;

impl Server {
    pub(in crate::server) fn share_changed_tokens(&mut self) {
        let changes = self.clients.names.take_changes();
        if self.game.world.shares(Shared::Tokens) {
            for (account, replaces) in changes {
                self.tell_game(News::Token { account, replaces });
            }
        }
    }

    /// For a server that begins to share. A name that the cluster knows keeps its token.
    pub(super) fn offer_all_tokens(&mut self) {
        for account in self.clients.names.owned() {
            self.tell_game(News::Token {
                account,
                replaces: false,
            });
        }
    }

    pub(super) fn fill_in_token(&self, write: &mut Write) {
        if let Write::Share { key, value, .. } = write
            && let Some(account) = key.strip_prefix(TOKENS)
            && let Some(hash) = self.clients.names.hash_of(account)
        {
            *value = Data::Bytes(hash.to_vec());
        }
    }

    /// Nil frees the name.
    pub(super) fn adopt_token(&mut self, account: &str, value: &Data) {
        let hash = match value {
            Data::Bytes(bytes) => bytes.as_slice().try_into().ok(),
            _ => None,
        };
        let before = self.clients.names.hash_of(account);
        self.clients.names.adopt(account, hash);
        let has_new_owner = before.is_some() && hash.is_some() && before != hash;
        if !has_new_owner {
            return;
        }
        let known = self.game.world.account(account);
        let name = known.map_or(account.to_owned(), |known| known.name.to_string());
        let text = format!("the name {name} now has the token that another server gave it");
        self.note_of_cluster(Level::Warn, &text);
        if let Some(player) = self.game.world.find_player(account) {
            let reason = "That name belongs to somebody on another server of this network.";
            self.clients.kick(player, reason);
            self.apply(Input::Leave(player));
        }
    }
}
