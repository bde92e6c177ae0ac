//! Which URLs a mod may reach. Prefixes are compared as parsed URLs, never as text.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

/// The `[http]` table of `modgrove.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HttpSettings {
    /// URL prefixes by mod name.
    pub(crate) allow: BTreeMap<String, Vec<Prefix>>,
}

/// A scheme, host and port, and the whole path segments that a URL must start with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Prefix(Url);

impl HttpSettings {
    /// The same, with only the origin of each prefix, since a webhook's path is a secret.
    pub(crate) fn without_paths(&self) -> HttpSettings {
        let origins = |prefixes: &Vec<Prefix>| {
            prefixes
                .iter()
                .filter_map(|prefix| prefix.0.join("/").ok().map(Prefix))
                .collect()
        };
        HttpSettings {
            allow: self
                .allow
                .iter()
                .map(|(name, prefixes)| (name.clone(), origins(prefixes)))
                .collect(),
        }
    }

    pub(crate) fn prefixes(&self, mod_name: &str) -> Vec<Prefix> {
        let lists = self
            .allow
            .iter()
            .filter(|(name, _)| name.to_lowercase() == mod_name);
        lists.flat_map(|(_, prefixes)| prefixes.clone()).collect()
    }
}

/// Checks a URL against the prefixes. A message gives only the URL's origin, since a webhook's path
/// is a secret.
pub(crate) fn check_url(url: &Url, allowed: &[Prefix], mod_name: &str) -> Result<(), String> {
    if !url.username().is_empty() || url.password().is_some() {
        return Err(
            "a URL may not hold a user name or password; send an Authorization header".into(),
        );
    }
    if allowed.iter().any(|prefix| prefix.covers(url)) {
        return Ok(());
    }
    Err(format!(
        "this URL is not allowed; the operator can list a prefix of it under [http.allow] in \
         modgrove.toml, as in {mod_name} = [\"{}/\"]",
        url.origin().ascii_serialization()
    ))
}

impl Prefix {
    pub(crate) fn covers(&self, url: &Url) -> bool {
        let Some(rest) = url.path().strip_prefix(self.0.path().trim_end_matches('/')) else {
            return false;
        };
        // Some servers decode these before they resolve `..`, or drop what follows a `;`, and so
        // leave the prefix.
        let lower = rest.to_lowercase().replace("%2e", ".");
        let climbs = lower.contains("..")
            && ["%2f", "%5c", ";", "%25"]
                .iter()
                .any(|mark| lower.contains(mark));
        // The rest must start at a slash, or `/api` would cover `/apis`.
        url.origin() == self.0.origin() && (rest.is_empty() || rest.starts_with('/')) && !climbs
    }
}

impl TryFrom<String> for Prefix {
    type Error = String;

    fn try_from(text: String) -> Result<Prefix, String> {
        let plain = |url: &Url| {
            url.username().is_empty() && url.query().is_none() && url.fragment().is_none()
        };
        match Url::parse(&text) {
            Ok(url) if matches!(url.scheme(), "http" | "https") && plain(&url) => Ok(Prefix(url)),
            _ => Err(
                "a prefix is a scheme, host and path with no query, such as \
                 \"https://example.com/hooks/\""
                    .into(),
            ),
        }
    }
}

impl From<Prefix> for String {
    fn from(prefix: Prefix) -> String {
        prefix.0.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_covers_only_its_origin_and_whole_segments() {
        let allowed = [Prefix::try_from("https://hooks.example/api".to_owned()).unwrap()];
        for (url, expected) in [
            ("https://hooks.example/api", true),
            ("https://HOOKS.example:443/api/x?wait=1", true),
            ("https://hooks.example/api/a%2Fb", true),
            ("https://hooks.example/apis", false),
            ("https://hooks.example/api/../admin", false),
            ("https://hooks.example/api/%2e%2e/admin", false),
            ("https://hooks.example/api/..%2Fadmin", false),
            ("https://hooks.example.other.example/api", false),
            ("https://hooks.example@other.example/api", false),
            ("https://user@hooks.example/api", false),
            ("https://hooks.example:8443/api", false),
            ("http://hooks.example/api", false),
        ] {
            assert_eq!(
                check_url(&url.parse().unwrap(), &allowed, "m").is_ok(),
                expected,
                "{url}"
            );
        }
    }
}
