//! The questions of an operator's panel. All come through one message, behind one token check.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::server::Server;
use crate::services::config::Change;
use crate::sim::ids::PlayerId;

const MAX_COMPLETIONS: usize = 50;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub(in crate::server) enum Ask {
    Players,
    Player {
        player: PlayerId,
    },
    Settings {
        r#mod: String,
    },
    SaveSettings {
        r#mod: String,
        changes: Vec<Change>,
    },
    Storage {
        r#mod: String,
        #[serde(default)]
        prefix: String,
        after: Option<String>,
    },
    Complete {
        text: String,
    },
}

impl Server {
    /// The error is for the operator to read.
    pub(in crate::server::clients) fn answer(&mut self, ask: Ask) -> Result<Value, String> {
        match ask {
            Ask::Players => Ok(self.player_list()),
            Ask::Player { player } => self.player_details(player),
            Ask::Settings { r#mod } => self.settings_form(&r#mod),
            Ask::SaveSettings { r#mod, changes } => self.save_settings(&r#mod, &changes),
            Ask::Storage {
                r#mod,
                prefix,
                after,
            } => self.storage_page(&r#mod, &prefix, after.as_deref()),
            Ask::Complete { text } => {
                let (_, mut words) = self.completions(&text);
                words.truncate(MAX_COMPLETIONS);
                Ok(json!(words))
            }
        }
    }
}
