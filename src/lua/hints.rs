//! Remedies for Luau's own errors, which say what went wrong but not with what. They are guessed
//! from the source line.

use super::api::{API, Style};
use super::fault::split_place;
use crate::services::package::Package;
use crate::sim::data::Data;
use crate::text::{did_you_mean, nearest};

/// What to add to `file:line: cause`.
pub(super) fn for_error(package: &Package, message: &str) -> Option<String> {
    let (file, line, cause) =
        split_place(message).filter(|(.., cause)| cause.starts_with("attempt to "))?;
    if cause.starts_with("attempt to modify a readonly table") {
        return Some(
            "; `config`, the libraries and an event's read-only fields cannot be changed".into(),
        );
    }
    if cause.starts_with("attempt to index vector") {
        return Some(
            "; a vector has only x, y and z, and a distance is vector.magnitude(a - b)".into(),
        );
    }
    let (_, script) = package
        .source
        .scripts()
        .find(|(_, script)| script.label == file)
        .filter(|_| cause.contains("nil"))?;
    let source = script.text.lines().nth((line as usize).checked_sub(1)?)?;
    // Dotted names such as `config.rate`, one of which probably gave the nil.
    let chains = source.split(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '.')));
    chains
        .filter_map(|chain| chain.split_once('.'))
        .find_map(|(head, rest)| {
            let member = rest.split('.').next()?;
            match head {
                "config" => missing_setting(&package.config, member),
                _ => misspelt_global(head, member)
                    .filter(|_| cause.ends_with(&format!("'{member}'"))),
            }
        })
}

fn missing_setting(config: &Data, key: &str) -> Option<String> {
    let known = if let Data::Map(entries) = config {
        &entries[..]
    } else {
        &[]
    };
    let hint = did_you_mean(key, known.iter().filter_map(|(key, _)| key.as_str()));
    (*config.field(key) == Data::Nil).then(|| format!("; there is no config.{key}{hint}"))
}

fn misspelt_global(name: &str, member: &str) -> Option<String> {
    let globals = API
        .classes
        .iter()
        .filter(|class| class.style == Style::Global);
    let owners = globals.filter(|class| class.members.iter().any(|known| known.name == member));
    nearest(name, owners.map(|class| class.name))
        .map(|global| format!("; `{name}` is nil, so did you mean `{global}`?"))
}
