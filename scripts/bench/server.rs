//! Figures of the binary as a whole.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::row;
use crate::support::{Folder, Server};

const MIB: f64 = (1 << 20) as f64;

/// `modgrove bench` with the bundled mods.
pub(crate) fn bench(bots: u32, resources: u32, barricades: u32) -> Value {
    let (folder, flags) = (
        Folder::new(&[]),
        format!("bench --json --bots {bots} --resources {resources} --barricades {barricades}"),
    );
    folder.run(&["init", "--all"]).expect(0, &[]);
    folder
        .run(&flags.split(' ').collect::<Vec<_>>())
        .expect(0, &[])
        .stdout
        .parse()
        .unwrap()
}

pub(crate) fn crowd() {
    let run = bench(1000, 1_000_000, 100_000);
    let ([p50, p99, max], memory) = (
        ["p50", "p99", "max"].map(|key| run["tick_ms"][key].as_f64().unwrap()),
        &run["peak_memory_mib"],
    );
    row(
        "1,000 bots, 1,000,000 resources, 100,000 barricades",
        format_args!("p99 {p99:.2} ms (median {p50:.2}, most {max:.2}); {memory} MiB"),
    );
}

/// A map of 100,000 trees, and 6,000 assets of 40 keys with a name file each.
fn large_install() -> Folder {
    let (folder, filler) = (
        Folder::new(&[]),
        (0..36)
            .map(|key| format!("Unused_Key_{key} {key}\r\n"))
            .collect::<String>(),
    );
    for id in 1..=6000 {
        let (place, keys) = if id <= 100 {
            ("Trees", "Type Resource\r\nHealth 800")
        } else {
            ("Items", "Useable Consumeable\r\nFood 10")
        };
        folder.write(
            &format!("Bundles/{place}/A{id}/A{id}.dat"),
            format!("GUID {id:032x}\r\nID {id}\r\n{keys}\r\n{filler}"),
        );
        folder.write(
            &format!("Bundles/{place}/A{id}/English.dat"),
            format!("Name Asset {id}"),
        );
    }
    let tree = |index: u32| {
        let guid = [&[16, 0][..], &u128::from(index % 100 + 1).to_be_bytes()].concat();
        let place = [
            (index % 320) as f32 * 12.0 - 1920.0,
            0.0,
            (index / 320) as f32 * 12.0 - 1920.0,
            0.0,
            0.0,
            0.0,
            1.0,
            1.0,
            1.0,
        ];
        [&guid, place.map(f32::to_le_bytes).as_flattened(), &[0]].concat()
    };
    folder.write(
        "map/Terrain/Trees.dat",
        [8].into_iter()
            .chain(100_000i32.to_le_bytes())
            .chain((0..100_000).flat_map(tree))
            .collect::<Vec<_>>(),
    );
    for (x, z) in (-2..2).flat_map(|x| (-2..2).map(move |z| (x, z))) {
        folder.write(
            &format!("map/Landscape/Heightmaps/Tile_{x}_{z}_Source.heightmap"),
            [128, 0].repeat(257 * 257),
        );
    }
    folder
}

fn timed(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

pub(crate) fn start() {
    let folder = large_install();
    folder.run(&["init"]).expect(0, &[]);
    // It would warn, rightly, that its quests cannot be finished among these trees.
    std::fs::remove_dir_all(folder.path("mods/quests")).unwrap();
    std::fs::remove_file(folder.path("config/quests.toml")).unwrap();
    let once = |_| {
        let began = Instant::now();
        let server = Server::start(&folder, &["--map", "map", "--content", "Bundles"]);
        let took = began.elapsed().as_secs_f64();
        assert!(
            server
                .seen
                .iter()
                .any(|line| line.contains("100000 resources"))
                && !server.seen.iter().any(|line| line.contains("warning"))
        );
        server.stop();
        took
    };
    row(
        "Start on 100,000 trees with 6,000 assets",
        format_args!(
            "{:.2} s, the slowest of 5",
            (0..5).map(once).fold(0.0, f64::max)
        ),
    );
}

pub(crate) fn reload() {
    let function = |number| {
        format!(
            "local function f{number}(e)\n\tif e.damage > {number} then\n\t\treturn e.damage * 2\n\tend\nend\n"
        )
    };
    let part = |part: u32| {
        format!(
            "do\n{}hooks.on('onDamageResourceRequested', f{part})\nend\n",
            (part..part + 10).map(function).collect::<String>()
        )
    };
    let (folder, script) = (
        Folder::new(&[]),
        (0..19).map(|number| part(number * 10)).collect::<String>(),
    );
    folder.run(&["init"]).expect(0, &[]);
    (0..8).for_each(|number| folder.write(&format!("mods/big{number}.lua"), &script));
    assert!(script.lines().count() >= 1000);
    let mut server = folder.start();
    let save = |version| {
        std::thread::sleep(Duration::from_millis(30));
        timed(|| {
            drop((
                folder.write("mods/big0.lua", format!("{script}-- {version}")),
                server.wait_for("big0: reloaded"),
            ))
        })
    };
    let mut times: Vec<_> = (0..100).map(save).collect();
    times.sort_by(f64::total_cmp);
    let pause = server.metric("tick_seconds{quantile=\"1\"}") * 1e3;
    row(
        "File saved to new code live, 20 mods",
        format_args!(
            "p95 {:.0} ms; the longest tick of 100 reloads {pause:.1} ms",
            times[94] * 1e3
        ),
    );

    let memory = [100, 9_900].map(|reloads| {
        (0..reloads / 100).for_each(|_| drop(server.command(&"reload big0\n".repeat(100))));
        server.metric("resident_bytes") / MIB
    });
    row(
        "Memory after 10,000 reloads",
        format_args!(
            "{:.1} MiB against {:.1} MiB after 100: {:+.1}%",
            memory[1],
            memory[0],
            (memory[1] / memory[0] - 1.0) * 100.0
        ),
    );
}

pub(crate) fn scenarios() {
    let folder = large_install();
    folder.run(&["new", "double"]).expect(0, &[]);
    let test = folder.read("mods/double/tests/double.test.lua");
    (1..100).for_each(|number| {
        folder.write(
            &format!("mods/double/tests/{number}.test.lua"),
            test.repeat(20),
        )
    });
    let rate = |flags: &[&str]| {
        1981.0
            / timed(|| {
                drop(
                    folder
                        .run(&[&["test"], flags].concat())
                        .expect(0, &["1981 passed"]),
                )
            })
    };
    row(
        "Small scenarios, each with a mod",
        format_args!("{:.0} a second", rate(&[])),
    );
    row(
        "The same on 100,000 trees with 6,000 assets",
        format_args!(
            "{:.0} a second",
            rate(&["--map", "map", "--content", "Bundles"])
        ),
    );
    folder.write(
        "day.test.lua",
        "test('a day', function(sim) sim:addPlayer('Ana') sim:advance(86400) expect(world.time):toBe(86400) end)",
    );
    row(
        "`sim:advance` of 24 idle hours",
        format_args!(
            "{:.2} s",
            timed(|| drop(folder.run(&["test", "day.test.lua"]).expect(0, &[])))
        ),
    );
}
