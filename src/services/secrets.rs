//! Telling which settings are secrets, and blotting them out.

use toml::Value;
use url::Url;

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
pub(crate) const REDACTED: &str = "redacted";

pub(crate) fn is_secret(key: &str) -> bool {
    SECRET_WORDS
        .iter()
        .any(|word| key.to_lowercase().contains(word))
}

pub(crate) fn scrub(value: &mut Value, secret: bool) {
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
    // Such as a database's.
    let has_password = url.as_ref().is_some_and(|url| url.password().is_some());
    match url.filter(|url| matches!(url.scheme(), "http" | "https")) {
        Some(url) if secret || holds_secret(&url) => {
            *text = format!("{}/{REDACTED}", url.origin().ascii_serialization());
        }
        None if has_password || secret && !text.is_empty() => *text = REDACTED.to_owned(),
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
    fn a_url_of_any_kind_loses_its_password() {
        for (text, expected) in [
            ("postgres://ana:sesame@db.example/bank", "redacted"),
            (
                "https://ana:sesame@web.example/a",
                "https://web.example/redacted",
            ),
            ("postgres://db.example/bank", "postgres://db.example/bank"),
        ] {
            let mut value = Value::from(text);
            scrub(&mut value, false);
            assert_eq!(value.as_str(), Some(expected));
        }
    }
}
