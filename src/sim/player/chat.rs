//! Speaking to everybody.

use crate::sim::World;
use crate::sim::hook::events::ChatRequested;
use crate::sim::ids::PlayerId;
use crate::sim::refusal::{Code, Refusal};

const MAX_CHAT_CHARS: usize = 500;

impl World {
    pub(crate) fn say(&mut self, id: PlayerId, text: &str) -> Result<(), Refusal> {
        // A line break would let a player forge a second message.
        let text: String = text
            .trim()
            .chars()
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        if text.is_empty() || text.chars().count() > MAX_CHAT_CHARS {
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
        self.broadcast(&line);
        Ok(())
    }
}
