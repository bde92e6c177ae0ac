//! Speaking to everybody.

use crate::sim::World;
use crate::sim::hook::events::ChatRequested;
use crate::sim::ids::PlayerId;
use crate::sim::refusal::{Code, Refusal};

const MAX_CHAT_CHARS: usize = 500;

/// A player's text, without what could forge a second message or reorder what stands around it.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            // Line and paragraph separators.
            '\u{2028}' | '\u{2029}' => line.push(' '),
            // Marks, embeddings, overrides and isolates of direction, and their retired relatives.
            '\u{61c}' | '\u{200e}' | '\u{200f}' => {}
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' => {}
            // Annotations, which may hide what they enclose.
            '\u{fff9}'..='\u{fffb}' => {}
            _ if c.is_control() => line.push(' '),
            _ => line.push(c),
        }
    }
    line
}

impl World {
    pub(crate) fn say(&mut self, id: PlayerId, text: &str) -> Result<(), Refusal> {
        let text = one_line(text.trim());
        if text.trim().is_empty() || text.chars().count() > MAX_CHAT_CHARS {
            return Err(
                Code::Invalid.because(format!("A message has 1 to {MAX_CHAT_CHARS} characters."))
            );
        }
        let mut event = ChatRequested { player: id, text };
        self.ask(&mut event, Some(id))?;
        let line = format!(
            "{}: {}",
            self.player(id).ok_or(Code::Gone)?.name,
            event.text
        );
        self.broadcast_chat(id, &line);
        Ok(())
    }
}
