//! Keeps secrets out of a recording.
//!
//! Players' tokens and the server's passwords never reach the game. What could is a mod's settings,
//! the paths of allowed URLs, and a service's reply, of which the service says what must go.

use std::sync::Arc;

use crate::game::Input;
use crate::services::secrets::{REDACTED, is_secret, scrub};
use crate::services::source::{MANIFEST, ModSource, SourceFile};

pub(super) fn input(input: &Input) -> Input {
    let mut input = match input.clone() {
        // As a service's reply it is redacted below, with all the others.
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
    if let Some(file) = &mut source.config {
        scrub_file(file, |_| true);
    }
    if let Some(file) = source.files.get_mut(MANIFEST) {
        scrub_file(file, |key| key == "config");
    }
    source
}

fn scrub_file(file: &mut Arc<SourceFile>, holds_settings: fn(&str) -> bool) {
    let text = match file.text.parse::<toml::Table>() {
        Ok(mut table) => {
            for (key, value) in table.iter_mut().filter(|(key, _)| holds_settings(key)) {
                scrub(value, is_secret(key));
            }
            table.to_string()
        }
        // A broken file cannot be searched, so it is replaced by another broken one.
        Err(_) => REDACTED.to_owned(),
    };
    *file = SourceFile::new(file.label.clone(), text);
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
        let config = "# old token: s3\nwebhook = 'https://a.example/s3'\nurl = \
            'https://a.example/?apiKey=s3'\ngreeting = 'hi'\n[secrets]\nx = ['s3']";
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
