//! Commands from standard input: with history and completion on a terminal, and line by line from
//! anything else.

use std::io::{BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Editor, Event, EventContext,
    EventHandler, KeyEvent, Movement, RepeatCount,
};

use super::log::Log;
use super::{Remote, Server};
use crate::game::commands;
use crate::text::{decode, printable};

/// Puts the terminal back as it was when dropped, since the server may stop in the middle of a
/// prompt.
pub(super) struct Console {
    log: Log,
    #[cfg(unix)]
    mode: Option<rustix::termios::Termios>,
}

struct Words(Remote);

/// Ctrl-C clears a line that has been begun, and stops the server only on an empty one.
struct ClearLine;

impl Console {
    pub(super) fn start(remote: Remote, log: Log, history: PathBuf) -> Console {
        let is_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        let console = Console {
            log: log.clone(),
            #[cfg(unix)]
            mode: rustix::termios::tcgetattr(std::io::stdin())
                .ok()
                .filter(|_| is_terminal),
        };
        std::thread::spawn(move || {
            if !is_terminal || prompt(&remote, &log, &history).is_err() {
                let mut lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok);
                lines.all(|line| execute(&remote, &log, decode(&line).unwrap_or_default()));
            }
        });
        console
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.log.use_prompt(None);
        self.log.flush();
        // Waits for output that is being written.
        drop(std::io::stdout().lock());
        #[cfg(unix)]
        if let Some(mode) = &self.mode {
            rustix::termios::tcsetattr(
                std::io::stdin(),
                rustix::termios::OptionalActions::Now,
                mode,
            )
            .ok();
        }
    }
}

fn prompt(remote: &Remote, log: &Log, history: &Path) -> rustyline::Result<()> {
    let config = Config::builder()
        .auto_add_history(true)
        .bracketed_paste(false)
        .completion_type(CompletionType::List);
    let mut editor = Editor::<Words, DefaultHistory>::with_config(config.build())?;
    editor.set_helper(Some(Words(remote.clone())));
    editor.bind_sequence(
        KeyEvent::ctrl('C'),
        EventHandler::Conditional(Box::new(ClearLine)),
    );
    editor.load_history(history).ok();
    if std::io::stderr().is_terminal() {
        log.use_prompt(Some(Box::new(editor.create_external_printer()?)));
    }
    loop {
        let line = match editor.readline("> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => "stop".to_owned(),
            Err(ReadlineError::Eof) => continue,
            Err(_) => return Ok(()),
        };
        editor.save_history(history).ok();
        if !execute(remote, log, line) {
            log.use_prompt(None);
            log.flush();
            return Ok(());
        }
    }
}

/// Returns whether the server still runs.
fn execute(remote: &Remote, log: &Log, line: String) -> bool {
    let answer = remote.ask(|server| (server.command(line), !server.is_stopping));
    // Locked before the answer comes, so that a stop waits for this output.
    let mut stdout = std::io::stdout().lock();
    let Ok((output, still_runs)) = answer.blocking_recv() else {
        return false;
    };
    // What the command has logged comes before its output.
    log.flush();
    for line in output.lines() {
        let _ = writeln!(stdout, "{}", printable(line));
    }
    still_runs
}

impl Server {
    /// Where a line's last word starts, and the words that it could become.
    pub(super) fn completions(&self, line: &str) -> (usize, Vec<String>) {
        let start = line.rfind(' ').map_or(0, |space| space + 1);
        let begun = line[start..].to_lowercase();
        let mut words = self.words_after(&line[..start]);
        words.retain(|word| word.to_lowercase().starts_with(&begun) && printable(word) == **word);
        words.sort();
        words.dedup();
        (start, words)
    }

    /// The words that could follow those of `before`.
    fn words_after(&self, before: &str) -> Vec<String> {
        let content = &self.game.world.content;
        let world = &self.game.world;
        if let Some(words) = commands::next_words(
            &self.game.host,
            &before.split_whitespace().collect::<Vec<_>>(),
        ) {
            return words;
        }
        let assets = content
            .items()
            .map(|(_, asset)| &asset.info)
            .chain(content.resources().map(|(_, asset)| &asset.info));
        let assets = assets
            .chain(content.nodes().map(|(_, asset)| &asset.info))
            .map(|info| info.name.clone());
        let players = world
            .online_players()
            .filter_map(|id| Some(world.player(id)?.name.clone()));
        players
            .chain(self.game.mods().into_iter().map(|status| status.name))
            .chain(assets)
            .collect()
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].to_owned();
        let answer = self.0.ask(move |server| server.completions(&typed));
        let (start, mut words) = answer.blocking_recv().unwrap_or_default();
        if let [only] = &mut words[..] {
            only.push(' ');
        }
        Ok((start, words))
    }
}

impl ConditionalEventHandler for ClearLine {
    fn handle(
        &self,
        _: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext<'_>,
    ) -> Option<Cmd> {
        (!context.line().is_empty()).then_some(Cmd::Kill(Movement::WholeBuffer))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
