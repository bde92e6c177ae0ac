//! Money moves among three servers while they and their database are killed at random moments.

use std::time::Duration;

use super::wait_until_idle;
use crate::support::database::Database;
use crate::support::{Server, wait_until};

const NAMES: [&str; 3] = ["a", "b", "c"];
const KILLS: u32 = 100;
const DATABASE_RESTARTS: u32 = 5;
const WALLET: i64 = 1_000_000;

/// Each tick deposits, withdraws and pays another server. Payments are numbered, so that one that
/// is lost, repeated or out of order shows even if the sums happen to agree.
const MOVER: &str = r#"
local function count(key) return storage.get(key) or 0 end
cluster.on("withdrawn", function(amount, result)
    storage.add("open", -1)
    if result.ok then storage.add("wallet", amount) end
end)
cluster.on("paid", function(payment, result)
    storage.add("wallet", payment.amount)
    storage.add("received", 1)
    if storage.add("from " .. result.from, 1) ~= payment.number then storage.add("disorder", 1) end
end)
hooks.on("onTick", function()
    if storage.get("halted") then return end
    local deposit, withdrawal, payment = math.random(100), math.random(120), math.random(100)
    cluster.add("bank", deposit)
    cluster.add("bank", -withdrawal, { min = 0, done = "withdrawn", data = withdrawal })
    storage.add("open", 1)
    local to = ({ "a", "b", "c" })[math.random(3)]
    cluster.send(to, "paid", { amount = payment, number = storage.add("to " .. to, 1) })
    storage.add("sent", 1)
    storage.add("wallet", -deposit - payment)
end)
commands.add("halt", {}, function() storage.set("halted", true) end)
commands.add("count", { args = { { name = "key", type = "text" } } }, function(ctx)
    ctx:reply(tostring(count(ctx.args.key)))
end)"#;

fn sum(servers: &mut [Server], key: &str) -> i64 {
    let count = |server: &mut Server| server.command(&format!("count {key}")).parse::<i64>();
    servers.iter_mut().map(count).map(Result::unwrap).sum()
}

#[test]
fn the_total_is_exact_after_100_kills_and_5_restarts_of_the_database() {
    let Some(database) = Database::new() else {
        return;
    };
    let script = format!("storage.set('wallet', storage.get('wallet') or {WALLET}) {MOVER}");
    let folders = NAMES.map(|name| database.member(name, "", &script));
    let mut servers: Vec<_> = folders.iter().map(|folder| folder.start()).collect();
    let mut seed = 1u64;
    let mut random = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % below
    };

    let between_restarts = KILLS / DATABASE_RESTARTS;
    for kill in 0..KILLS {
        std::thread::sleep(Duration::from_micros(random(400_000)));
        // It stops as in a crash, and two kills fall in the outage.
        match kill % between_restarts {
            8 => database.control("stop --mode immediate"),
            10 => database.control("start"),
            _ => {}
        }
        let victim = random(3) as usize;
        servers[victim].child.kill().unwrap();
        servers[victim].child.wait().unwrap();
        servers[victim] = folders[victim].start();
    }

    for server in &mut servers {
        server.command("halt");
    }
    let letters = "SELECT count(*) FROM modgrove.letters";
    wait_until("all work to end", || {
        servers.iter().for_each(wait_until_idle);
        database.query(letters) == "0"
    });
    let bank = database.query("SELECT number FROM modgrove.entries WHERE key = 'bank'");
    let bank: i64 = bank.parse().unwrap();
    let sent = sum(&mut servers, "sent");
    assert_eq!(sum(&mut servers, "wallet") + bank, 3 * WALLET);
    assert_eq!(sum(&mut servers, "received"), sent);
    assert_eq!(sum(&mut servers, "open"), 0);
    assert_eq!(sum(&mut servers, "disorder"), 0);
    assert!(bank >= 0 && sent > 500, "{bank} in the bank, {sent} sent");
    eprintln!("{sent} payments, and as many deposits and withdrawals");
}
