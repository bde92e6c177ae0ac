//! `cluster`

use super::{Context, Entry, table};
use crate::sim::cluster::{MAX_NUMBER, Write, values_of};
use crate::sim::data::Data;

pub(super) const COMMANDS: &[Entry] = &[
    (
        "cluster",
        "Shows the servers of the cluster, and what waits",
        status,
    ),
    (
        "cluster+upload mod:name",
        "Moves the cluster values that a mod made before there was a database into it",
        upload,
    ),
];

fn status(context: &mut Context<'_>) -> Result<String, String> {
    let cluster = &context.host.cluster;
    let world = &*context.world;
    let database = match world.cluster_run() {
        None => "It has no database, so the cluster is inside its save",
        Some(_) if cluster.is_away.get() => "The database is away",
        Some(_) => "The database is connected",
    };
    let name = cluster.name.borrow();
    let waiting = world.outbox_len();
    let mut lines = vec![format!(
        "This is {name}. {database}. Writes waiting: {waiting}."
    )];

    let mut rows = Vec::new();
    for server in cluster.servers(world) {
        let state = match server.online {
            true => format!("{} online", server.players),
            false => "out of reach".into(),
        };
        rows.push(vec![server.name, state]);
    }
    lines.push(table(rows));
    for (owner, handler) in cluster.mail.borrow().missing() {
        lines.push(format!("Mail waits for {owner}'s handler {handler:?}."));
    }
    Ok(lines.join("\n"))
}

/// Numbers are added, so that the balances of several servers come together.
fn upload(context: &mut Context<'_>) -> Result<String, String> {
    if context.world.cluster_run().is_none() {
        return Err("This server has no database; set one under [cluster] first.".into());
    }
    let owner = context.args.word("mod").unwrap_or_default().to_lowercase();
    let space = values_of(&owner);
    let entries = context.world.mod_data.entries(&space, "");
    let values: Vec<_> = entries
        .map(|(key, value)| (key.to_owned(), value.clone()))
        .collect();
    if values.is_empty() {
        return Err(format!("The save holds no cluster values of {owner}."));
    }
    let answer = format!("Values on their way to the database: {}.", values.len());
    for (key, value) in values {
        // Taken out of the save, or a second upload would add the numbers again.
        context.world.mod_data.set(&space, &key, Data::Nil);
        let owner = owner.clone();
        context.world.queue_write(&match value {
            Data::Number(amount) if amount.abs() <= MAX_NUMBER => Write::Add {
                owner,
                key,
                amount,
                min: None,
                done: None,
            },
            value => Write::Set {
                owner,
                key,
                value,
                done: None,
            },
        });
    }
    Ok(answer)
}
