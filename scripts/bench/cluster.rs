//! Three servers on one PostgreSQL: `.ci/with-postgres cargo bench -- cluster`.

use std::time::{Duration, Instant};

use crate::row;
use crate::support::Server;
use crate::support::database::Database;

const MEASURED: Duration = Duration::from_secs(10);
const PINGS: usize = 300;

/// `flood` keeps 2,000 additions under way, each with a result, over 1,000 accounts.
const LOAD: &str = r#"
local function add() cluster.add(`account {math.random(1000)}`, 1, { done = "added" }) end
cluster.on("added", add)
commands.add("flood", {}, function() for _ = 1, 2000 do add() end end)
cluster.on("ping", function(number) print(`ping {number}.`) end)
commands.add("ping", { args = { { name = "number", type = "integer" } } }, function(ctx)
    cluster.send("b", "ping", ctx.args.number)
end)"#;

pub(crate) fn run() {
    let Some(database) = Database::new() else {
        return;
    };
    let folders = ["a", "b", "c"].map(|name| database.member(name, "", LOAD));
    let mut servers = folders.each_ref().map(|folder| folder.start());
    delivery(&mut servers);
    throughput(&mut servers);
}

/// From typing the command on one server to reading the handler's line in the other's log.
fn delivery([a, b, _]: &mut [Server; 3]) {
    let mut times = Vec::new();
    for number in 0..PINGS {
        // So that the pings fall on every part of a tick.
        std::thread::sleep(Duration::from_millis(number as u64 % 20));
        let sent = Instant::now();
        a.command(&format!("ping {number}"));
        b.wait_for(&format!("ping {number}."));
        times.push(sent.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let [median, p95, most] = [PINGS / 2, PINGS * 95 / 100, PINGS - 1].map(|rank| times[rank]);
    row(
        "A message from one server to another",
        format_args!("p95 {p95:.0} ms (median {median:.0}, most {most:.0})"),
    );
}

fn throughput(servers: &mut [Server; 3]) {
    for server in servers.iter_mut() {
        server.command("flood");
    }
    let handled = || -> f64 {
        let each = servers.iter();
        each.map(|one| one.metric("cluster_deliveries_total")).sum()
    };
    std::thread::sleep(Duration::from_secs(1));
    let before = handled();
    let began = Instant::now();
    std::thread::sleep(MEASURED);
    let rate = (handled() - before) / began.elapsed().as_secs_f64();
    let p99 = servers[0].metric("tick_seconds{quantile=\"0.99\"}") * 1e3;
    row(
        "`cluster.add` with its result handled, on three servers together",
        format_args!("{rate:.0} a second; p99 tick {p99:.1} ms"),
    );
}
