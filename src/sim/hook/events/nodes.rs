//! Gathering nodes.

use crate::content::ItemId;
use crate::sim::hook::hooks;
use crate::sim::ids::{NodeId, PlayerId};
use crate::sim::node::{Method, Stage};
use crate::sim::rewards::Reward;

hooks! {
    /// A player is about to take one harvest from a node.
    request HarvestRequested {
        /// Who harvests.
        player: PlayerId,
        /// The node.
        node: NodeId,
        /// How.
        method: Method,
        /// The tool; nil by hand.
        tool: Option<ItemId>,
    };

    /// A player has taken one harvest from a node.
    notice Harvested {
        /// Who harvested.
        player: PlayerId,
        /// The node.
        node: NodeId,
        /// How.
        method: Method,
        /// The tool; nil by hand.
        tool: Option<ItemId>,
        /// What they got.
        items: Vec<Reward>,
        /// The node's tags, such as `resource.wood`.
        tags: Vec<String>,
        /// Harvests left.
        remaining: u32,
    };

    /// A node looks different, after a harvest or by regrowth.
    notice StageChanged {
        /// The node.
        node: NodeId,
        /// Its stage now.
        stage: Stage,
        /// Its stage before.
        previous: Stage,
    };
}
