//! The console of a paused replay: the server's commands, and those that move it on.

use std::io::{BufRead, IsTerminal};

use indicatif::ProgressBar;
use rustyline::DefaultEditor;

use super::playback::{Playback, Stop};
use crate::cli::Outcome;
use crate::cli::output::{say, say_lines};
use crate::text::decode;

const HELP: &str = "step [TICKS] and until TICK play on, continue plays to the end, \
    and quit leaves. eval, storage, trace and the other commands \
    work on the replay's own world.";

pub(super) fn run(playback: &mut Playback) -> Outcome {
    playback.shows_log = true;
    say!("At tick {}. {HELP}", playback.tick());
    let mut editor = match std::io::stdin().is_terminal() {
        true => DefaultEditor::new().ok(),
        false => None,
    };
    while let Some(line) = read_line(&mut editor, playback.tick()) {
        let lower_case = line.to_lowercase();
        let words: Vec<_> = lower_case.split_whitespace().collect();
        let now = playback.tick();
        let target = match words[..] {
            ["quit" | "exit" | "stop"] => break,
            ["step"] => Some(now + 1),
            ["step", ticks] => ticks.parse().ok().map(|ticks| now.saturating_add(ticks)),
            ["until", tick] => tick.parse().ok(),
            ["continue"] => Some(u64::MAX),
            ["step" | "until" | "continue", ..] => None,
            ["backup"] => {
                say!("A replay has no save to back up.");
                continue;
            }
            _ => {
                say_lines(&playback.command(&line));
                if words == ["help"] {
                    say!("{HELP}");
                }
                continue;
            }
        };
        match target {
            None => say!("Write step, step TICKS, until TICK or continue, with a whole number."),
            Some(tick) if tick < now => {
                say!("A replay cannot go back; start it again with --until {tick}.");
            }
            Some(tick) => play(playback, tick)?,
        }
    }
    Ok(true)
}

fn play(playback: &mut Playback, last_tick: u64) -> anyhow::Result<()> {
    loop {
        let stop = playback.play(last_tick, &ProgressBar::hidden())?;
        let tick = playback.tick();
        match stop {
            Stop::Strayed => {
                say!(
                    "From tick {tick}, the world is not as recorded; a command may have changed it."
                );
                continue;
            }
            Stop::AtTick => say!("At tick {tick}."),
            Stop::AtEnd => say!("At tick {tick}, where the recording ends."),
        }
        return Ok(());
    }
}

/// `None` at the end of the input.
fn read_line(editor: &mut Option<DefaultEditor>, tick: u64) -> Option<String> {
    if let Some(editor) = editor {
        let line = editor.readline(&format!("{tick}> ")).ok()?;
        editor.add_history_entry(&line).ok();
        return Some(line);
    }
    // As bytes, so that a line that is not UTF-8 does not end the input.
    let bytes = std::io::stdin().lock().split(b'\n').next()?.ok()?;
    Some(decode(&bytes).unwrap_or_default())
}
