//! Real WebSocket clients, through `modgrove bench --clients` with the bundled mods.

use serde_json::Value;

use crate::row;
use crate::support::Folder;

/// This many resources make a forest about 4 km wide.
const LARGE_MAP: &str = "--resources 250000";

/// 200 clients in sight of each other.
pub(crate) fn run() {
    let compact = measure("200 clients in sight", "--clients 200 --seconds 30");
    let rate = compact["ticks_per_second"].as_f64().unwrap();
    let hits = compact["hits"].as_u64().unwrap();
    assert!(rate > 45.0 && hits > 1000, "the server has fallen behind");

    let mixed = bench("--clients 200 --seconds 15 --protocol both");
    let bytes = |protocol| mixed["client_bytes_per_second"][protocol].as_f64().unwrap();
    let share = bytes("2") / bytes("1");
    row(
        "Protocol 2's bytes against protocol 1's",
        format_args!("{share:.3} ×"),
    );
    assert!(share <= 0.1, "protocol 2 has grown");
}

pub(crate) fn thousands() {
    let flags = format!("--clients 2000 --seconds 30 --spread --choppers 20 {LARGE_MAP}");
    measure("2,000 clients spread out", &flags);
    let flags = format!("--clients 500 --seconds 15 --spread --reconnect {LARGE_MAP}");
    measure("500 clients reconnecting at once", &flags);
}

fn measure(name: &str, flags: &str) -> Value {
    let run = bench(flags);
    let figure = format!(
        "{} ticks a second, {} over 20 ms; p99 {} ms, most {} ms; {} MB/s sent; {} MiB",
        run["ticks_per_second"],
        run["overlong_ticks"],
        run["tick_ms"]["p99"],
        run["tick_ms"]["max"],
        run["megabytes_per_second"],
        run["peak_memory_mib"],
    );
    row(name, format_args!("{figure}"));
    run
}

fn bench(flags: &str) -> Value {
    let folder = Folder::new(&[]);
    folder.run(&["init", "--all"]).expect(0, &[]);
    let mut words = vec!["bench", "--json"];
    words.extend(flags.split(' '));
    folder.run(&words).expect(0, &[]).stdout.parse().unwrap()
}
