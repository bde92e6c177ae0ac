//! `kill -9` at random moments, while money and goods change hands.

use std::time::Duration;

use crate::support::{Folder, Server, wait_until};

const KITS: &str =
    "first_join = ''\nkits = [{ name = 'logs', price = 3, items = [{ item = 'log', count = 3 }] }]";
const ECONOMY: &str = "starting_balance = 1000";
/// A log is worth one coin. Each tick, each player buys, sells, pays, drops or picks up.
const TRADE: &str = r#"
hooks.on("onTick", function()
    local players = world.players()
    for _, player in players do
        local roll, drop = math.random(5), world.dropsNear(player.position, 3)[1]
        if roll == 1 then player:say("/kit logs")
        elseif roll == 2 then player:say(`/pay {players[math.random(#players)].name} {math.random(50)}`)
        elseif roll == 3 and player:take("log", 2) then mods.call("economy", "deposit", player, 2)
        elseif roll == 4 then player:drop(1, 1)
        elseif drop then player:pickUp(drop) end
    end
end)
commands.add("audit", {}, function(ctx)
    local money, goods = 0, 0
    for _, player in world.players() do
        money += mods.call("economy", "balance", player)
        goods += player:count("log")
    end
    for _, drop in world.dropsNear(vector.zero, 999) do goods += drop.count end
    ctx:reply(`{money + goods} {goods} {world.time}`)
end)"#;
const PLAYERS: u32 = 20;

/// The worth of everything, that of the goods alone, and the world's age.
fn audit(server: &mut Server) -> [f64; 3] {
    server.command(
        &(0..PLAYERS)
            .map(|number| format!("join P{number}x\n"))
            .collect::<String>(),
    );
    let figures: Vec<_> = server
        .command("audit")
        .split(' ')
        .map(|word| word.parse().unwrap())
        .collect();
    figures.try_into().unwrap()
}

fn money_and_goods_balance_after(kills: u32) {
    // Loot would add goods that nobody has paid for.
    let settings = "save_interval = 0.02\n[rules]\ndrop_lifetime = 0\nloot_chance = 0";
    let folder = Folder::new(&[
        ("mods/trade.lua", TRADE),
        ("config/kits.toml", KITS),
        ("config/economy.toml", ECONOMY),
        ("modgrove.toml", settings),
    ]);
    folder.run(&["init"]).expect(0, &[]);
    let (mut random, mut last) = (1u64, [0.0; 3]);
    for kill in 0..=kills {
        let mut server = folder.start();
        last = audit(&mut server);
        assert_eq!(last[0], f64::from(PLAYERS * 1000), "after {kill} kills");
        let saves = server.metric("saves_total");
        wait_until("two saves", || server.metric("saves_total") >= saves + 2.0);
        random = random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        std::thread::sleep(Duration::from_micros((random >> 33) % 300_000));
    }
    assert!(
        last[1] > 0.0 && last[2] > f64::from(kills) * 0.02,
        "trade has gone on from save to save: {last:?}"
    );
}

#[test]
fn money_and_goods_balance_after_each_of_5_kills() {
    money_and_goods_balance_after(5);
}

#[test]
#[ignore = "long; scripts/long-tests runs it"]
fn money_and_goods_balance_after_each_of_100_kills() {
    money_and_goods_balance_after(100);
}
