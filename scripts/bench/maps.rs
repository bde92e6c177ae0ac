//! What a large hierarchy adds to reading a map, and what loot adds to an idle tick.

use std::time::Instant;

use modgrove::{Content, Game, Layout, Setup, read_map};

use crate::support::Folder;
use crate::{best_nanos, row};

const HIERARCHY_BYTES: usize = 10_000_000;
const FOLIAGE_TILE: &str = "\t\t\t\t{\n\t\t\t\t\t\"Coord\"\n\t\t\t\t\t{\n\
    \t\t\t\t\t\t\"X\" \"12\"\n\t\t\t\t\t\t\"Y\" \"-34\"\n\t\t\t\t\t}\n\t\t\t\t}\n";

pub(crate) fn run() {
    let tiles = FOLIAGE_TILE.repeat(HIERARCHY_BYTES / FOLIAGE_TILE.len());
    let item = format!("\"Type\" \"FoliageSystem\"\n\"Item\"\n{{\n\"Tiles\"\n[\n{tiles}]\n}}");
    let hierarchy = format!("\"Items\"\n[\n{{\n{item}\n}}\n]");
    let folder = Folder::new(&[("Level.hierarchy", &hierarchy), ("Spawns/none", "")]);
    let content = Content::builtin();
    let mut warnings = Vec::new();
    let began = Instant::now();
    read_map(&folder.path(""), &content, &mut warnings).unwrap();
    let seconds = began.elapsed().as_secs_f64();
    assert_eq!(warnings, []);
    row("Reading a 10 MB hierarchy", format_args!("{seconds:.3} s"));

    let mut games = [0, 300].map(stocked);
    let [bare, stocked] = best_nanos(&mut games, 1_000, |game| {
        for _ in 0..1_000 {
            game.tick();
        }
    });
    row(
        "Idle tick, 90,000 item spawns against none",
        format_args!("{stocked:.0} ns against {bare:.0} ns"),
    );
}

/// A game with a square of `side` × `side` item spawns, 10 m apart.
fn stocked(side: u32) -> Game {
    let mut text = String::new();
    for index in 0..side * side {
        let position = [index % side * 10, index / side * 10];
        text += &format!("[[item_spawns]]\ntable = 'island_litter'\nposition = {position:?}\n");
    }
    let mut setup = Setup::default();
    setup.layout = Layout::parse("world.toml", &text).unwrap();
    let mut game = Game::new(&setup);
    game.tick();
    game
}
