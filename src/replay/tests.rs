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
        drop((recorder.apply(game, input), game.take_reports()))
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

fn bots_replay_to_the_same_hash(seconds: u64) {
    let (file, mut bots, ticks) = (
        tempfile::tempdir().unwrap(),
        Bots::new(50, 1, 0.1),
        seconds * TICKS_PER_SECOND,
    );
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
                    "hooks.on('onDamageResourceRequested', function(e) e.damage += math.random({tick} + 1) % 90 end)"
                );
                apply(game, load("luck", &script));
                apply(game, Input::Command("reload economy".into()));
                apply(game, Input::RealTime(1_800_000_000 + tick));
            }
            bots.think(game)
                .into_iter()
                .chain([Input::Tick])
                .for_each(|input| apply(game, input));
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
fn half_a_minute_of_bots_and_reloads_replays_to_the_same_hash() {
    bots_replay_to_the_same_hash(30);
}

#[test]
#[ignore = "long; scripts/long-tests runs it"]
fn an_hour_of_bots_and_reloads_replays_to_the_same_hash() {
    bots_replay_to_the_same_hash(3600);
}

#[test]
fn a_halt_by_the_clock_is_repeated_at_the_same_step() {
    let (file, mut setup) = (tempfile::tempdir().unwrap(), Setup::default());
    (setup.limits.time_ms, setup.limits.steps) = (30, u32::MAX);
    let path = file.path().join("run");
    let hash = record(&path, &setup, |game, apply| {
        apply(
            game,
            load(
                "slow",
                "timers.after(0, function() for n = 1, 1e15 do storage.set('n', n) end end)",
            ),
        );
        (0..3).for_each(|_| apply(game, Input::Tick));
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
        (0..20).for_each(|_| apply(game, Input::Tick));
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
        lines.iter().for_each(|line| writer.write(line));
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
