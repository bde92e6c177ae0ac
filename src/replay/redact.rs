//! Keeps secrets out of a recording.
//!
//! Players' tokens and the server's passwords never reach the game. What could is a mod's settings,
//! the paths of allowed URLs, and a service's reply, of which the service says what must go.

use std::sync::Arc;

use toml::Value;
use url::Url;

use crate::game::Input;
use crate::services::source::{MANIFEST, ModSource, SourceFile};

/// A setting is a secret if its key, or that of a table around it, has one of these in it.
const SECRET_WORDS: [&str; 7] = [
    "password",
    "token",
    "secret",
    "webhook",
    "api_key",
    "apikey",
    "authorization",
];
/// So is a parameter of a URL, or if its name ends with one of these.
const SECRET_PARAMETERS: [&str; 6] = ["key", "sig", "signature", "auth", "pass", "code"];
const REDACTED: &str = "redacted";

pub(super) fn input(input: &Input) -> Input {
    let mut input = match input.clone() {
        Input::HttpReply(reply) => Input::ServiceReply(reply.into()),
        other => other,
    };
    match &mut input {
        Input::Mods { changed, .. } => {
            for source in changed {
                *source = Arc::new(without_secrets(source));
            }
        }
        Input::Settings { http, .. } => *http = http.without_paths(),
        Input::ServiceReply(ended) => ended.reply.redact(),
        _ => {}
    }
    input
}

fn without_secrets(source: &ModSource) -> ModSource {
    let mut source = source.clone();
    source
        .config
        .iter_mut()
        .for_each(|file| scrub_file(file, |_| true));
    source
        .files
        .get_mut(MANIFEST)
        .into_iter()
        .for_each(|file| scrub_file(file, |key| key == "config"));
    source
}

fn scrub_file(file: &mut Arc<SourceFile>, holds_settings: fn(&str) -> bool) {
    let text = match file.text.parse::<toml::Table>() {
        Ok(mut table) => {
            table
                .iter_mut()
                .filter(|(key, _)| holds_settings(key))
                .for_each(|(key, value)| scrub(value, is_secret(key)));
            table.to_string()
        }
        // A broken file cannot be searched, so it is replaced by another broken one.
        Err(_) => REDACTED.to_owned(),
    };
    *file = SourceFile::new(file.label.clone(), text);
}

fn is_secret(key: &str) -> bool {
    SECRET_WORDS
        .iter()
        .any(|word| key.to_lowercase().contains(word))
}

fn scrub(value: &mut Value, secret: bool) {
    match value {
        Value::String(text) => scrub_text(text, secret),
        Value::Array(items) => {
            for item in items {
                scrub(item, secret);
            }
        }
        Value::Table(table) => {
            for (key, value) in table {
                scrub(value, secret || is_secret(key));
            }
        }
        _ => {}
    }
}

/// A URL keeps its origin, so that it is still allowed in the replay.
fn scrub_text(text: &mut String, secret: bool) {
    let url = Url::parse(text).ok();
    match url.filter(|url| matches!(url.scheme(), "http" | "https")) {
        Some(url) if secret || holds_secret(&url) => {
            *text = format!("{}/{REDACTED}", url.origin().ascii_serialization());
        }
        None if secret && !text.is_empty() => *text = REDACTED.to_owned(),
        _ => {}
    }
}

/// Any other URL must stay as it is, since a mod may store it or decide by it.
fn holds_secret(url: &Url) -> bool {
    let is_secret_parameter = |name: &str| {
        let name = name.to_lowercase();
        is_secret(&name) || SECRET_PARAMETERS.iter().any(|end| name.ends_with(end))
    };
    url.password().is_some()
        || is_secret(url.path())
        || url
            .query_pairs()
            .any(|(name, _)| is_secret_parameter(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manifest_is_told_from_a_settings_file_whatever_their_names_and_keys() {
        let source = ModSource::from_script("mymod", "")
            .with_file(MANIFEST, "depends = { webhooks = '^1' }");
        let kept = without_secrets(&source.with_config("api_token = 's3'\nconfig = 1"));
        assert_eq!(kept.files[MANIFEST].text, "[depends]\nwebhooks = \"^1\"\n");
        assert_eq!(
            kept.config.unwrap().text,
            "api_token = \"redacted\"\nconfig = 1\n"
        );
    }

    #[test]
    fn secrets_go_and_other_settings_stay() {
        let config = "# old token: s3\nwebhook = 'https://a.example/s3'\nurl = 'https://a.example/?apiKey=s3'\ngreeting = 'hi'\n[secrets]\nx = ['s3']";
        let kept = without_secrets(&ModSource::from_script("m", "").with_config(config))
            .config
            .unwrap();
        assert!(
            !kept.text.contains("s3")
                && kept.text.contains("\"hi\"")
                && kept.text.contains("https://a.example/redacted"),
            "{}",
            kept.text
        );
    }
}
