//! What commands, permissions and leaderboards cost on a busy server.

use std::time::Instant;

use modgrove::{Game, Setup};

use crate::{game_with, row};

const SCRIPT: &str = "
commands.add('fill', { args = { 'from:integer' } }, function(ctx)
    for n = ctx.args.from, ctx.args.from + 999 do storage.set('score/' .. n, n * 7919 % 100003) end
end)
commands.add('top', {}, function() storage.top('score/', 10) end)
commands.add('score', {}, function() storage.add('score/7', 1) storage.top('score/', 10) end)
commands.add('pay', { args = { 'player' } }, function() end)
commands.add('check', {}, function()
    local player = world.player('Player 1')
    for _ = 1, 10000 do player:can('kits.iron') end
end)";

pub(crate) fn run() {
    let mut game = game_with(&Setup::default(), [("m".into(), SCRIPT.into())]);
    for number in 0..500 {
        game.join(&format!("Player {number}")).unwrap();
    }
    for thousand in 0..100 {
        assert_eq!(game.command(&format!("fill {}", thousand * 1000)), "");
    }
    game.command("perm grant \"Player 1\" kits.* 1d");

    let first = microseconds(&mut game, "top", 1);
    row(
        "The first `storage.top` of 100,000 keys",
        format_args!("{:.1} ms", first / 1e3),
    );
    let later = microseconds(&mut game, "score", 1000);
    row(
        "A command that then adds to a score and asks for the top ten",
        format_args!("{later:.1} µs"),
    );
    for letters in [24, 2000] {
        let each = microseconds(&mut game, &format!("pay {}", "x".repeat(letters)), 100);
        row(
            &format!("An unknown player argument of {letters} letters, with 500 online"),
            format_args!("{each:.0} µs"),
        );
    }
    let each = microseconds(&mut game, "check", 10) / 10.0;
    row("`player:can` from Lua", format_args!("{each:.0} ns"));
}

/// The mean time of a console command.
fn microseconds(game: &mut Game, line: &str, times: u32) -> f64 {
    let began = Instant::now();
    for _ in 0..times {
        game.command(line);
    }
    let elapsed = began.elapsed();
    assert_eq!(game.take_faults(), []);
    elapsed.as_secs_f64() * 1e6 / f64::from(times)
}
