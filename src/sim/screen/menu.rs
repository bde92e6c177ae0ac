//! What a menu offers, and reading one from a mod's table.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{MenuValue, one_line};
use crate::content::ItemId;
use crate::sim::data::Data;
use crate::sim::hook::{Editable, choice};
use crate::sim::notice::shortened;
use crate::sim::state::State;

const MAX_OPTIONS: usize = 100;
const MAX_FIELDS: usize = 16;
const MAX_CHOICES: usize = 100;
const MAX_ID_BYTES: usize = 64;
const MAX_LABEL_CHARS: usize = 200;
/// The most that a player may write in a text field.
pub(super) const MAX_TEXT_CHARS: i64 = 500;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Menu {
    /// Tells this showing from every other, so that a late answer cannot land on the next menu.
    pub(crate) serial: u64,
    pub(crate) title: String,
    pub(crate) text: Option<String>,
    pub(crate) fields: Vec<MenuField>,
    pub(crate) options: Vec<MenuOption>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct MenuOption {
    pub(crate) id: String,
    pub(crate) label: String,
    pub(crate) detail: Option<String>,
    pub(crate) item: Option<ItemId>,
    pub(crate) disabled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct MenuField {
    pub(crate) id: String,
    pub(crate) label: String,
    #[serde(rename = "type")]
    pub(crate) kind: FieldKind,
    pub(crate) default: Option<MenuValue>,
    pub(crate) choices: Vec<String>,
    /// These bound an integer, or the length of a text.
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FieldKind {
    Text,
    Integer,
    Toggle,
    Choice,
}

choice!(FieldKind { Text => "text", Integer => "integer", Toggle => "toggle", Choice => "choice" });

/// Text, where a number will do, as one line.
struct Label(String);

/// What names an option or a field.
struct Id(String);

impl Editable for Menu {
    fn from_data(data: &Data, state: &State) -> Result<Menu, String> {
        data.expect_fields(&["title", "text", "fields", "options"])?;
        let text: Option<String> = data.read("text", state)?;
        let fields: Option<Vec<MenuField>> = data.read("fields", state)?;
        let menu = Menu {
            serial: 0,
            title: data.read::<Label>("title", state)?.0,
            text: text.as_deref().map(shortened),
            fields: fields.unwrap_or_default(),
            options: data.read("options", state)?,
        };
        let options = menu.options.iter().map(|option| &option.id);
        check_list("options", options, MAX_OPTIONS)?;
        let fields = menu.fields.iter().map(|field| &field.id);
        check_list("fields", fields, MAX_FIELDS)?;
        Ok(menu)
    }
}

impl Editable for MenuOption {
    fn from_data(data: &Data, state: &State) -> Result<MenuOption, String> {
        data.expect_fields(&["id", "label", "detail", "item", "disabled"])?;
        let detail: Option<Label> = data.read("detail", state)?;
        let disabled: Option<bool> = data.read("disabled", state)?;
        Ok(MenuOption {
            id: data.read::<Id>("id", state)?.0,
            label: data.read::<Label>("label", state)?.0,
            detail: detail.map(|detail| detail.0),
            item: data.read("item", state)?,
            disabled: disabled.unwrap_or(false),
        })
    }
}

impl Editable for MenuField {
    fn from_data(data: &Data, state: &State) -> Result<MenuField, String> {
        data.expect_fields(&["id", "label", "type", "default", "choices", "min", "max"])?;
        let choices: Option<Vec<Label>> = data.read("choices", state)?;
        let choices = choices.into_iter().flatten();
        let field = MenuField {
            id: data.read::<Id>("id", state)?.0,
            label: data.read::<Label>("label", state)?.0,
            kind: data.read("type", state)?,
            default: data.read("default", state)?,
            choices: choices.map(|choice| choice.0).collect(),
            min: data.read("min", state)?,
            max: data.read("max", state)?,
        };
        field.check_declaration()?;
        Ok(field)
    }
}

impl MenuField {
    fn check_declaration(&self) -> Result<(), String> {
        let is_choice = self.kind == FieldKind::Choice;
        if is_choice && self.choices.is_empty() {
            return Err("is a choice, so it needs `choices`: a list of strings".into());
        }
        if !is_choice && !self.choices.is_empty() {
            return Err("has `choices`, so its `type` must be \"choice\"".into());
        }
        check_list("choices", self.choices.iter(), MAX_CHOICES)?;
        let bounds = self.bounds();
        if bounds.is_empty() {
            let most = bounds.end();
            return Err(format!("field `min` must be at most {most}"));
        }
        if let Some(default) = &self.default {
            let fits = self.check(default);
            fits.map_err(|cause| format!("field `default` {cause}"))?;
        }
        Ok(())
    }
}

impl Editable for Label {
    fn from_data(data: &Data, state: &State) -> Result<Label, String> {
        let text = match data {
            Data::Number(_) => data.to_string(),
            _ => String::from_data(data, state)?,
        };
        Ok(Label(one_line(&text, MAX_LABEL_CHARS)))
    }
}

impl Editable for Id {
    fn from_data(data: &Data, _: &State) -> Result<Id, String> {
        match data.as_str() {
            Some(id) if (1..=MAX_ID_BYTES).contains(&id.len()) => Ok(Id(id.to_owned())),
            _ => Err(data.mismatch(&format!("a string of 1 to {MAX_ID_BYTES} bytes"))),
        }
    }
}

/// Checks that a list is short enough, and names nothing twice.
fn check_list<'a>(
    name: &str,
    ids: impl ExactSizeIterator<Item = &'a String>,
    most: usize,
) -> Result<(), String> {
    let count = ids.len();
    if count > most {
        return Err(format!(
            "field `{name}` has {count} entries, and may have {most}; split it into pages"
        ));
    }
    let mut seen = BTreeSet::new();
    for id in ids {
        if !seen.insert(id) {
            return Err(format!("field `{name}` has {id:?} twice"));
        }
    }
    Ok(())
}
