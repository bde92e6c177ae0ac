//! `modgrove.toml`

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::services::cluster::ClusterSettings;
use crate::services::http::HttpSettings;
use crate::services::limits::Limits;
use crate::sim::rules::Rules;
use crate::toml_file::BACKSLASH_REMEDY;

const MIN_SAVE_SECONDS: f32 = 0.02;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    #[serde(deserialize_with = "address")]
    pub(crate) listen: SocketAddr,
    #[serde(deserialize_with = "optional_path")]
    pub(crate) map: Option<PathBuf>,
    #[serde(deserialize_with = "paths")]
    pub(crate) content: Vec<PathBuf>,
    pub(crate) seed: u64,
    #[serde(deserialize_with = "save_interval")]
    pub(crate) save_interval: f32,
    pub(crate) network: Network,
    pub(crate) rcon: Rcon,
    pub(crate) rules: Rules,
    pub(crate) limits: Limits,
    pub(crate) http: HttpSettings,
    pub(crate) cluster: ClusterSettings,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Network {
    /// What players must give to join; empty for nothing.
    pub(crate) password: String,
    /// Host names besides `localhost` and IP addresses.
    pub(crate) allowed_hosts: Vec<String>,
    /// Whether to take a client's address from `X-Forwarded-For`.
    pub(crate) behind_proxy: bool,
    pub(crate) max_connections: u16,
    pub(crate) messages_per_second: u16,
    pub(crate) login_seconds: u16,
    /// How long a player of protocol 2 stays in the world after their connection is cut.
    pub(crate) reconnect_seconds: u16,
    /// From one address; 0 for any number.
    pub(crate) new_names_per_hour: u16,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Rcon {
    #[serde(deserialize_with = "address")]
    pub(crate) listen: SocketAddr,
    /// RCON is off while this is empty.
    pub(crate) password: String,
    /// Whether a long reply is sent as several packets.
    pub(crate) split_replies: bool,
    /// Whether the empty packet gets a second answer, as from a Source server.
    pub(crate) end_mark: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            listen: ([127, 0, 0, 1], 7878).into(),
            map: None,
            content: Vec::new(),
            seed: 0,
            save_interval: 1.0,
            network: Network::default(),
            rcon: Rcon::default(),
            rules: Rules::default(),
            limits: Limits::default(),
            http: HttpSettings::default(),
            cluster: ClusterSettings::default(),
        }
    }
}

impl Default for Network {
    fn default() -> Network {
        Network {
            password: String::new(),
            allowed_hosts: Vec::new(),
            behind_proxy: false,
            max_connections: 512,
            messages_per_second: 100,
            login_seconds: 10,
            reconnect_seconds: 15,
            new_names_per_hour: 30,
        }
    }
}

impl Default for Rcon {
    fn default() -> Rcon {
        Rcon {
            listen: ([127, 0, 0, 1], 25575).into(),
            password: String::new(),
            split_replies: false,
            end_mark: true,
        }
    }
}

impl Settings {
    /// Whether going from this to `other` needs a restart.
    pub(crate) fn differs_at_start(&self, other: &Settings) -> bool {
        let Settings {
            rules,
            limits,
            http,
            save_interval,
            ..
        } = self.clone();
        *self
            != Settings {
                rules,
                limits,
                http,
                save_interval,
                ..other.clone()
            }
    }
}

/// No name but `localhost` is looked up, so reading settings never waits for the network.
pub(crate) fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let local = text
        .to_lowercase()
        .strip_prefix("localhost:")
        .and_then(|port| {
            ("127.0.0.1", port.parse::<u16>().ok()?)
                .to_socket_addrs()
                .ok()?
                .next()
        });
    local.or(text.parse().ok()).ok_or(format!(
        "expected an IP address and port, such as \"127.0.0.1:7878\", found {text:?}"
    ))
}

fn address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SocketAddr, D::Error> {
    parse_address(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}

fn optional_path<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<PathBuf>, D::Error> {
    let text = String::deserialize(deserializer)?;
    parse_path(text).map(Some).map_err(D::Error::custom)
}

fn paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PathBuf>, D::Error> {
    let texts = Vec::<String>::deserialize(deserializer)?;
    let paths: Result<_, _> = texts.into_iter().map(parse_path).collect();
    paths.map_err(D::Error::custom)
}

/// `"C:\temp\new"` is good TOML, for a name with a tab and a line break in it.
fn parse_path(text: String) -> Result<PathBuf, String> {
    if text.contains(char::is_control) {
        return Err(format!(
            "the path holds a control character{BACKSLASH_REMEDY}"
        ));
    }
    Ok(text.into())
}

fn save_interval<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let seconds = f32::deserialize(deserializer)?;
    // Written this way round so that NaN is refused too.
    if seconds >= MIN_SAVE_SECONDS {
        Ok(seconds)
    } else {
        Err(D::Error::custom(format!(
            "expected {MIN_SAVE_SECONDS} seconds or more, found {seconds}"
        )))
    }
}
