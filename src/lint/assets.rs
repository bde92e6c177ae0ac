//! The names of assets that are written out in a script.

use full_moon::tokenizer::TokenReference;

use super::walker::Walker;
use crate::content::Content;
use crate::text::did_you_mean;

const KINDS: [&str; 3] = ["item", "resource", "node"];

impl Walker<'_> {
    /// `about` holds the names of the parameter and its function, which may say what kind it is.
    pub(super) fn asset(&mut self, name: &str, token: &TokenReference, about: &str) {
        let content = self.surroundings.content;
        let named = KINDS.into_iter().find(|kind| about.contains(kind));
        let kinds = named.map_or(KINDS.to_vec(), |kind| vec![kind]);
        let is_probed = self.facts.probed_assets.contains(&name.to_lowercase());
        if is_probed || kinds.iter().any(|kind| has(content, kind, name)) {
            return;
        }
        self.warn(token, |_| {
            let names = kinds.iter().flat_map(|kind| names(content, kind));
            let hint = did_you_mean(name, names);
            format!("unknown {} {name:?}{hint}", named.unwrap_or("asset"))
        });
    }
}

fn has(content: &Content, kind: &str, name: &str) -> bool {
    // A name that several assets share is an error of another kind, which running the mod reports.
    match kind {
        "item" => !matches!(content.items.try_find(name.into()), Ok(None)),
        "resource" => !matches!(content.resources.try_find(name.into()), Ok(None)),
        _ => !matches!(content.nodes.try_find(name.into()), Ok(None)),
    }
}

fn names<'a>(content: &'a Content, kind: &str) -> Vec<&'a String> {
    match kind {
        "item" => content.items().map(|(_, item)| &item.info.name).collect(),
        "resource" => content.resources().map(|(_, one)| &one.info.name).collect(),
        _ => content.nodes().map(|(_, node)| &node.info.name).collect(),
    }
}
