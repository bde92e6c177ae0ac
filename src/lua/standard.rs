//! The globals that every mod has, as a real VM shows them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use mlua::{Table, Value};

use super::host::Host;
use super::vm::Vm;
use crate::content::Content;
use crate::services::package::Package;
use crate::services::source::ModSource;

/// By name; for a table, with its members.
type Globals = BTreeMap<String, Option<BTreeSet<String>>>;

pub(crate) static STANDARD_GLOBALS: LazyLock<Globals> = LazyLock::new(|| {
    let host = Host::new(Content::clone(&Content::builtin()), Vec::new());
    let source = Arc::new(ModSource::from_script("empty", ""));
    let vm = Vm::new(&host, Rc::new(Package::bare(source)), None).expect("an empty mod loads");
    let mut globals = Globals::new();
    for (name, value) in entries(&vm.lua.globals()) {
        let members = value
            .as_table()
            .map(|table| entries(table).into_keys().collect());
        // A table without any, such as `io`, explains itself when it is used.
        globals.insert(
            name,
            members.filter(|members: &BTreeSet<_>| !members.is_empty()),
        );
    }
    globals
});

/// A table's own, and those of the table that it falls back on.
fn entries(table: &Table) -> BTreeMap<String, Value> {
    let fallback = table
        .metatable()
        .and_then(|meta| meta.raw_get::<Table>("__index").ok());
    let mut entries = BTreeMap::new();
    for table in fallback.iter().chain([table]) {
        entries.extend(table.pairs::<String, Value>().flatten());
    }
    entries
}
