use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::ModSource;
use crate::game::Game;
use crate::game::bots::Bots;
use crate::sim::clock::TICKS_PER_SECOND;

fn load(name: &str, script: &str) -> Input {
    Input::Mods {
        changed: vec![Arc::new(ModSource::from_script(name, script))],
        removed: Vec::new(),
    }
}

/// Returns the final hash.
fn record(
    path: &Path,
    setup: &Setup,
    play: impl FnOnce(&mut Game, &mut dyn FnMut(&mut Game, Input)),
) -> u64 {
    let mut world = setup.new_world();
    let mut recorder = Recorder::start(path, setup, &mut world).unwrap();
    let mut game = Game::with_world(setup, world);
    play(&mut game, &mut |game, input| {
        recorder.apply(game, input);
        game.take_reports();
    });
    recorder.apply(&mut game, Input::Shutdown);
    recorder.flush().unwrap();
    game.world.hash()
}

/// The final hash, or the tick that diverges.
fn replay(path: &Path) -> Result<u64, u64> {
    let mut reader = FrameReader::open(path).unwrap();
    let [mut replayer] = Replayer::start(&mut reader).unwrap();
    while let Some(entry) = reader.next().unwrap() {
        let (_, may_go_on) = replayer.follow(entry);
        if !may_go_on {
            break;
        }
        replayer.game.take_reports();
    }
    match replayer.divergence() {
        Some(tick) => Err(tick),
        None => Ok(replayer.game.world.hash()),
    }
}

/// `scripts/long-tests` does the same for an hour, with the release binary.
#[test]
fn half_a_minute_of_bots_and_reloads_replays_to_the_same_hash() {
    let file = tempfile::tempdir().unwrap();
    let mut bots = Bots::new(50, 1, 0.1);
    let ticks = 30 * TICKS_PER_SECOND;
    let path = file.path().join("run");
    let hash = record(&path, &Setup::island(), |game, apply| {
        apply(
            game,
            Input::Mods {
                changed: crate::bundled_mods(),
                removed: Vec::new(),
            },
        );
        for tick in 0..ticks {
            if tick % (ticks / 6) == 0 {
                let script = format!(
                    "hooks.on('onDamageResourceRequested', function(e) e.damage += \
                     math.random({tick} + 1) % 90 end)"
                );
                apply(game, load("luck", &script));
                apply(game, Input::Command("reload economy".into()));
                apply(game, Input::RealTime(1_800_000_000 + tick));
            }
            for input in bots.think(game).into_iter().chain([Input::Tick]) {
                apply(game, input);
            }
        }
        let felled = game
            .world
            .players
            .iter()
            .filter_map(|(_, player)| player.stats.get(&crate::sim::player::Stat::Felled));
        assert!(felled.sum::<u32>() > 10, "the bots have played");
    });
    assert_eq!(replay(&path), Ok(hash));
}

#[test]
fn a_halt_by_the_clock_is_repeated_at_the_same_step() {
    let file = tempfile::tempdir().unwrap();
    let mut setup = Setup::default();
    setup.limits.time_ms = 30;
    setup.limits.steps = u32::MAX;
    let path = file.path().join("run");
    let hash = record(&path, &setup, |game, apply| {
        apply(
            game,
            load(
                "slow",
                "timers.after(0, function() for n = 1, 1e15 do storage.set('n', n) end end)",
            ),
        );
        for _ in 0..3 {
            apply(game, Input::Tick);
        }
        assert!(game.take_faults()[0].message.contains("out of time"));
    });
    assert_eq!(replay(&path), Ok(hash));
}

#[test]
fn the_first_tick_that_diverges_is_named() {
    let file = tempfile::tempdir().unwrap();
    let path = file.path().join("run");
    record(&path, &Setup::default(), |game, apply| {
        apply(
            game,
            load(
                "clock",
                "timers.after(0.14, function() storage.set('now', os.clock()) end)",
            ),
        );
        for _ in 0..20 {
            apply(game, Input::Tick);
        }
    });
    assert_eq!(replay(&path), Err(7));
}

#[test]
fn a_row_that_is_touched_and_not_changed_is_no_divergence() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let hash = record(&path, &Setup::default(), |game, apply| {
        apply(game, Input::Command("join Ana".into()));
        apply(game, Input::Tick);
        let ana = game.world.online_players().next().unwrap();
        game.world.player_row(ana);
        apply(game, Input::Tick);
    });
    assert_eq!(replay(&path), Ok(hash));
}

proptest::proptest! {
    #![proptest_config(crate::seeded(48))]

    /// Whatever happens to the file, it replays up to a cut or is called damaged.
    #[test]
    fn a_cut_or_changed_byte_never_passes_for_other_frames(
        lines in proptest::collection::vec(".{0,40}", 1..12),
        place in proptest::prelude::any::<proptest::sample::Index>(),
        flip in 0..=u8::MAX,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        let mut writer = file::FrameWriter::create(&path).unwrap();
        writer.flush().unwrap();
        let head = std::fs::read(&path).unwrap().len();
        for line in &lines {
            writer.write(line);
        }
        writer.flush().unwrap();

        let mut bytes = std::fs::read(&path).unwrap();
        let place = head + place.index(bytes.len() - head);
        match flip % 2 {
            0 => bytes.truncate(place),
            _ => bytes[place] ^= flip,
        }
        std::fs::write(&path, bytes).unwrap();

        let mut reader = FrameReader::open(&path).unwrap();
        let mut read = Vec::new();
        while let Ok(Some(line)) = reader.next::<String>() {
            read.push(line);
        }
        assert!(read.len() < lines.len());
        assert_eq!(read, lines[..read.len()]);
    }
}

/// Records two ticks of these mods, checks the replay, and returns the first fault's message.
fn first_fault_of_a_faithful_replay(mods: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let mut setup = Setup::default();
    setup.limits.time_ms = 200;
    setup.limits.steps = u32::MAX;
    let mut message = String::new();
    let hash = record(&path, &setup, |game, apply| {
        for (name, script) in mods {
            apply(game, load(name, script));
        }
        apply(game, Input::Tick);
        apply(game, Input::Tick);
        message = game.take_faults().remove(0).message;
    });
    assert_eq!(replay(&path), Ok(hash));
    message
}

#[test]
fn a_halt_by_the_clock_in_a_late_call_is_repeated() {
    let listener = "mods.on('e', function(n)
        for turn = 1, n == 40 and 1e15 or 3 do storage.set('turn', turn) end
    end)";
    let caller = "timers.after(0, function() for n = 1, 50 do mods.emit('e', n) end end)";
    let message = first_fault_of_a_faithful_replay(&[("a", listener), ("b", caller)]);
    assert!(message.contains("time_ms"), "{message}");
}

#[test]
fn a_caught_time_out_of_an_export_is_repeated_in_the_same_words() {
    let export = "mods.export('f', function() while true do end end)";
    let caller = "timers.after(0, function()
        storage.set('error', select(2, pcall(mods.call, 'a', 'f')))
    end)";
    let message = first_fault_of_a_faithful_replay(&[("a", export), ("b", caller)]);
    assert!(message.contains("out of time"), "{message}");
}

#[test]
fn what_the_clock_decides_about_many_slow_calls_is_repeated() {
    // The work makes no garbage, or a fast machine would run out of memory before time.
    let callee = "local text
    local function slow(n)
        storage.set('n', n)
        text = text or string.rep('x', 4e6)
        utf8.len(text)
    end
    mods.on('e', slow) mods.export('f', slow)";
    for call in ["mods.emit('e', n)", "mods.call('a', 'f', n)"] {
        let caller = format!("timers.after(0, function() for n = 1, 2000 do {call} end end)");
        let message = first_fault_of_a_faithful_replay(&[("a", callee), ("b", &caller)]);
        assert!(message.contains("time_ms"), "{message}");
    }
}

#[test]
fn a_plain_setting_keeps_a_url_with_a_query() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let source = ModSource::from_script("m", "storage.set('shop', config.shop)").with_file(
        "mod.toml",
        "[config]\nshop = 'https://shop.example/?ref=eu-1'",
    );
    let hash = record(&path, &Setup::default(), |game, apply| {
        let input = Input::Mods {
            changed: vec![Arc::new(source)],
            removed: Vec::new(),
        };
        apply(game, input);
        assert!(game.world.mod_data.get("m", "shop").is_some());
    });
    assert_eq!(replay(&path), Ok(hash));
}
