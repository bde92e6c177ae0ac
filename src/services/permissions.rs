//! `permissions.toml`: who may do what. Anything not granted is denied.
//!
//! The nearest rule decides: a player's own, then those of their groups, then those the groups
//! inherit, and last the group `default`, which holds everybody. Among equally near rules the most
//! specific wins, and a denial wins a tie.

mod ruling;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike};

pub(crate) use self::ruling::{Extras, Standing};
use crate::problem::Problem;
use crate::sim::mod_data::new_edition;
use crate::sim::player::account_of;
use crate::text;
use crate::toml_file::{self, BadValue};

pub(crate) const FILE: &str = "permissions.toml";
pub(crate) const EVERYBODY: &str = "default";

/// Names are kept in lower case. The group `default` is always there, whether or not the file names
/// it.
#[derive(Clone, Debug)]
pub(crate) struct Permissions {
    text: String,
    groups: BTreeMap<String, Holder>,
    players: BTreeMap<String, Holder>,
    /// The keys of `players`, by id.
    names: BTreeMap<Arc<str>, String>,
    edition: u64,
}

/// One change made by a command.
pub(crate) struct Edit<'a> {
    /// `groups` or `players`.
    pub(crate) section: &'a str,
    pub(crate) holder: &'a str,
    /// `permissions`, `groups` or `inherits`.
    pub(crate) list: &'a str,
    pub(crate) remove: &'a [&'a str],
    pub(crate) add: Option<&'a str>,
}

#[derive(Clone, Debug, Default)]
struct Holder {
    parents: Vec<String>,
    rules: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    groups: BTreeMap<String, GroupEntry>,
    players: BTreeMap<String, PlayerEntry>,
}

type Names = Vec<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GroupEntry {
    inherits: Names,
    permissions: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlayerEntry {
    groups: Names,
    permissions: Names,
}

impl Default for Permissions {
    fn default() -> Permissions {
        Permissions {
            text: String::new(),
            groups: [(EVERYBODY.into(), Holder::default())].into(),
            players: BTreeMap::new(),
            names: BTreeMap::new(),
            edition: new_edition(),
        }
    }
}

impl Permissions {
    pub(crate) fn parse(source: &str) -> Result<Permissions, Problem> {
        let (permissions, wrongs) = Permissions::build(source, &toml_file::parse(FILE, source)?);
        toml_file::refuse(FILE, source, wrongs).map(|()| permissions)
    }

    /// Every reason that [`Permissions::parse`] has to refuse `source`, which was read from `file`.
    pub(crate) fn mistakes(file: &Path, source: &str) -> Vec<Problem> {
        let mut problems = Vec::new();
        let (_, wrongs) =
            Permissions::build(source, &toml_file::salvage(file, source, &mut problems));
        toml_file::report(file, source, wrongs, &mut problems);
        problems
    }

    fn build(source: &str, file: &File) -> (Permissions, Vec<BadValue>) {
        let known: BTreeSet<_> = file
            .groups
            .keys()
            .map(|name| name.to_lowercase())
            .chain([EVERYBODY.into()])
            .collect();
        let mut wrongs = Vec::new();
        let wrong = |path: [&str; 3], place: usize, message: String| BadValue {
            path: path
                .map(str::to_owned)
                .into_iter()
                .chain([(place + 1).to_string()])
                .collect(),
            message,
        };
        let mut add = |holders: &mut BTreeMap<String, Holder>,
                       path: [&str; 3],
                       parents: &Names,
                       rules: &Names| {
            let holder = holders.entry(path[1].to_lowercase()).or_default();
            for (place, parent) in parents.iter().enumerate() {
                let name = parent.trim().to_lowercase();
                if !known.contains(&name) {
                    let hint = text::did_you_mean(&name, &known);
                    wrongs.push(wrong(
                        path,
                        place,
                        format!("there is no [groups.{name}]{hint}"),
                    ));
                }
                holder.parents.push(name);
            }
            for (place, rule) in rules.iter().enumerate() {
                let pattern = rule.trim().to_lowercase();
                if !is_valid(&pattern) {
                    let remedy =
                        "write it like \"kits.use\", \"kits.*\", \"*\" or, to deny, \"-kits.use\"";
                    let message = format!("{pattern:?} is not a permission; {remedy}");
                    wrongs.push(wrong([path[0], path[1], "permissions"], place, message));
                }
                holder.rules.push(pattern);
            }
        };
        let mut permissions = Permissions {
            text: source.to_owned(),
            ..Permissions::default()
        };
        for (name, group) in &file.groups {
            add(
                &mut permissions.groups,
                ["groups", name, "inherits"],
                &group.inherits,
                &group.permissions,
            );
        }
        for (name, player) in &file.players {
            permissions
                .names
                .insert(account_of(name), name.to_lowercase());
            add(
                &mut permissions.players,
                ["players", name, "groups"],
                &player.groups,
                &player.permissions,
            );
        }
        // One link is named, since removing it may mend every group in the ring.
        let ring = file.groups.iter().find_map(|(name, group)| {
            let leads_back = |parent: &String| {
                let ancestors = permissions
                    .generations(vec![&parent.trim().to_lowercase()], &mut BTreeSet::new())
                    .concat();
                ancestors.contains(&name.to_lowercase().as_str())
            };
            let place = group.inherits.iter().position(leads_back)?;
            let message = format!(
                "group {name} inherits from itself through {}; remove one link",
                group.inherits[place]
            );
            Some(wrong(["groups", name, "inherits"], place, message))
        });
        wrongs.extend(ring);
        (permissions, wrongs)
    }

    /// Differs between any two readings of the file.
    pub(crate) fn edition(&self) -> u64 {
        self.edition
    }

    /// Whether the file has an entry for the player.
    pub(crate) fn mentions(&self, player: &str) -> bool {
        self.players.contains_key(&player.to_lowercase())
    }

    pub(crate) fn has_group(&self, group: &str) -> bool {
        self.groups.contains_key(&group.to_lowercase())
    }

    pub(crate) fn group_names(&self) -> impl Iterator<Item = &str> {
        self.groups.keys().map(String::as_str)
    }

    /// One list of a group's or player's own entry. The arguments are those of an [`Edit`].
    pub(crate) fn own_list(&self, section: &str, holder: &str, list: &str) -> &[String] {
        let holder = match section {
            "groups" => self.groups.get(&holder.to_lowercase()),
            _ => self.player(holder),
        };
        match (holder, list) {
            (None, _) => &[],
            (Some(holder), "permissions") => &holder.rules,
            (Some(holder), _) => &holder.parents,
        }
    }

    /// Whether the file is already as an edit would leave it.
    pub(crate) fn holds(&self, edit: &Edit<'_>) -> bool {
        let list = self.own_list(edit.section, edit.holder, edit.list);
        let is_listed = |name: &str| list.contains(&name.trim().to_lowercase());
        let mut unwanted = edit.remove.iter().filter(|&&name| Some(name) != edit.add);
        edit.add.is_none_or(is_listed) && !unwanted.any(|name| is_listed(name))
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The permissions after a change, with the file's comments and layout kept.
    pub(crate) fn edited(&self, edit: &Edit<'_>) -> Result<Permissions, String> {
        let mut document: DocumentMut = self
            .text
            .parse()
            .map_err(|error| format!("{FILE}: {error}"))?;
        let holder = child(document.as_table_mut(), edit.section)
            .and_then(|section| child(section, edit.holder));
        let list = holder.and_then(|holder| {
            holder
                .entry(edit.list)
                .or_insert(toml_edit::value(Array::new()))
                .as_array_mut()
        });
        let list = list.ok_or(format!("{FILE} has an unexpected shape"))?;
        // What is added goes too, so that it is never listed twice.
        let goes = |entry: &str| {
            edit.remove
                .iter()
                .chain(&edit.add)
                .any(|name| name.to_lowercase() == entry.trim().to_lowercase())
        };
        list.retain(|entry| !entry.as_str().is_some_and(goes));
        list.extend(edit.add);
        let edited =
            Permissions::parse(&document.to_string()).map_err(|problem| problem.message)?;
        // Entries that differ in letter case are read as one, but only the first was edited.
        if !edited.holds(edit) {
            return Err(format!(
                "{FILE} has {} twice, in different letter case; make one entry of them.",
                edit.holder
            ));
        }
        Ok(edited)
    }
}

/// Checks something to grant or deny, which has no minus sign of its own.
pub(crate) fn check_permission(name: &str) -> Result<(), String> {
    if is_valid(name) && !name.starts_with('-') {
        return Ok(());
    }
    Err(format!(
        "{name:?} is not a permission; write it like \"kits.use\" or \"kits.*\""
    ))
}

fn is_valid(rule: &str) -> bool {
    let pattern = rule.strip_prefix('-').unwrap_or(rule);
    let is_word =
        |part: &str| !part.is_empty() && !part.contains(|c: char| c == '*' || c.is_whitespace());
    pattern == "*"
        || pattern
            .strip_suffix(".*")
            .unwrap_or(pattern)
            .split('.')
            .all(is_word)
}

/// The table under `name` in any letter case, made if it is absent.
fn child<'a>(parent: &'a mut dyn TableLike, name: &str) -> Option<&'a mut dyn TableLike> {
    let key = parent
        .iter()
        .map(|(key, _)| key)
        .find(|key| key.to_lowercase() == name.to_lowercase())
        .unwrap_or(name)
        .to_owned();
    if !parent.contains_key(&key) {
        let mut table = Table::new();
        // So that a table which only holds others gets no empty header.
        table.set_implicit(true);
        parent.insert(&key, Item::Table(table));
    }
    parent.get_mut(&key)?.as_table_like_mut()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"# Who may do what
[groups.default]
permissions = ["kits.starter", "-shop.*"]
[groups.vip]
permissions = ["kits.*", "-kits.admin", "shop.buy"]
[groups.Staff]
inherits = ["VIP"]
permissions = ["kits.admin"]
[players.Ana]
groups = ["vip"]
[players.Bo]
groups = ["staff"]
permissions = ["-kits.starter"]
"#;

    #[test]
    fn the_nearest_and_most_specific_rule_decides() {
        let permissions = Permissions::parse(SAMPLE).unwrap();
        for (player, permission, expected) in [
            ("Cy", "kits.starter", Some(true)),
            ("Cy", "kits.gold", None),
            ("Cy", "shop.buy", Some(false)),
            ("ana", "Kits.Gold", Some(true)),
            ("Ana", "kitsch", None),
            ("Ana", "kits.admin", Some(false)),
            ("Ana", "shop.buy", Some(true)),
            ("Bo", "kits.admin", Some(true)),
            ("Bo", "kits.gold", Some(true)),
            ("Bo", "kits.starter", Some(false)),
        ] {
            assert_eq!(
                permissions
                    .of_player(player, &Extras::default())
                    .decide(permission),
                expected,
                "{player} {permission}"
            );
        }
    }

    #[test]
    fn everybody_is_in_the_default_group_even_if_the_file_has_none() {
        assert_eq!(
            Permissions::default()
                .of_player("Ana", &Extras::default())
                .groups(),
            ["default"]
        );
    }

    #[test]
    fn mistakes_name_their_line() {
        let error = |text| Permissions::parse(text).unwrap_err().to_string();
        assert_eq!(
            error("[groups.vips]\n[players.Ana]\ngroups = ['vip']"),
            "permissions.toml:3: there is no [groups.vip]; did you mean \"vips\"?"
        );
        assert!(
            error("[groups.a]\ninherits = ['b']\n[groups.b]\ninherits = ['a']")
                .starts_with("permissions.toml:2: group a inherits from itself")
        );
        assert!(
            error("[groups.a]\npermissions = ['a*b']")
                .starts_with("permissions.toml:2: \"a*b\" is not a permission")
        );
    }

    #[test]
    fn an_edit_keeps_comments_and_finds_names_in_any_case() {
        let edit = Edit {
            section: "players",
            holder: "ANA",
            list: "groups",
            remove: &["vip"],
            add: Some("staff"),
        };
        let edited = Permissions::parse(SAMPLE).unwrap().edited(&edit).unwrap();
        assert_eq!(
            edited.text(),
            SAMPLE.replace("groups = [\"vip\"]", "groups = [\"staff\"]")
        );
        assert_eq!(
            edited.of_player("Ana", &Extras::default()).groups(),
            ["staff", "vip", "default"]
        );
    }
}
