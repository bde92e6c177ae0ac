use proptest::prelude::*;

use super::{Args, Param};
use crate::services::duration;
use crate::sim::data::Data;
use crate::{Game, Setup};

const TYPES: &[&str] = &[
    "word", "text", "number", "integer", "player", "item", "resource", "node", "account",
    "duration", "name", "asset", "place", "switch",
];
/// Each starts another, or looks like some other argument.
const NAMES: &[&str] = &["Big", "Big Bo", "Big Bo 2", "Bo", "Bo axe", "axe", "Åsa 1d"];

fn game() -> Game {
    let mut game = Game::new(&Setup::default());
    for name in NAMES {
        game.join(name).unwrap();
    }
    game
}

fn parse(game: &Game, usage: &str, line: &str) -> Result<Args, String> {
    let params: Vec<Param> = usage.split_whitespace().map(Param::of_builtin).collect();
    Args::parse(Some(&params), line, game.world())
}

fn line() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        prop::sample::select(NAMES).prop_map(str::to_owned),
        "(\"|“|”|on|1d|2 days|-1|1e999|nan|Rain Barrel|birch|\u{a0})",
        "\\PC{0,6}",
    ];
    prop::collection::vec(word, 0..8).prop_map(|words| words.join(" "))
}

#[test]
fn any_line_gives_every_required_argument_or_says_why_not() {
    let game = game();
    let params = prop::collection::vec((prop::sample::select(TYPES), any::<bool>()), 0..5);
    proptest!(crate::seeded(2000), |(params in params, line in line())| {
        let mut usage = String::new();
        for (place, (kind, optional)) in params.iter().enumerate() {
            usage += &format!(" p{place}:{kind}{}", if *optional { "?" } else { "" });
        }
        match parse(&game, &usage, &line) {
            Ok(args) => {
                for (place, (_, optional)) in params.iter().enumerate() {
                    let value = args.value(&format!("p{place}"));
                    prop_assert!(*optional || *value != Data::Nil, "{usage}: {line}");
                }
            }
            Err(cause) => prop_assert!((1..400).contains(&cause.len()), "{cause:?}"),
        }
    });
}

#[test]
fn a_name_picks_its_own_player_or_asks_and_quotes_or_an_id_always_settle_it() {
    let game = game();
    proptest!(crate::seeded(500), |(name in prop::sample::select(NAMES), reason in line())| {
        let id = game.world().account(name).unwrap().id;
        let picked = |written: &str| {
            let args = parse(&game, "who:account reason:text?", &format!("{written} {reason}"))?;
            Ok::<_, String>(args.word("who").unwrap().to_owned())
        };
        prop_assert_eq!(picked(&format!("\"{name}\"")), Ok(id.to_string()));
        prop_assert_eq!(picked(&id), Ok(id.to_string()));
        match picked(&name.to_uppercase()) {
            Ok(found) => prop_assert_eq!(found, id.to_string()),
            Err(question) => prop_assert!(question.starts_with("Do you mean"), "{question}"),
        }
    });
}

#[test]
fn a_line_with_very_many_readings_is_given_up() {
    let mut game = game();
    for name in ["a", "a a", "a a a"] {
        game.join(name).unwrap();
    }
    let usage = "player ".repeat(40) + "number";
    let cause = parse(&game, &usage, &"a ".repeat(80)).err().unwrap();
    assert!(cause.contains("too many ways"), "{cause}");
}

#[test]
fn a_duration_reads_back_as_it_is_shown() {
    proptest!(crate::seeded(500), |(seconds in 0..u32::MAX)| {
        let seconds = f64::from(seconds);
        prop_assert_eq!(duration::parse(&duration::show(seconds)), Some(seconds));
    });
}
