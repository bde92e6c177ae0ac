//! The arithmetic of gathering, as pure functions.

use serde::{Deserialize, Serialize};

use crate::content::{AssetInfo, NodeAsset, Tool, is_within};
use crate::sim::clock::MICROS_PER_SECOND;
use crate::sim::hook::choice;

/// How a node looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Every harvest is left.
    Full,
    /// Some are.
    Partial,
    /// None is.
    Exhausted,
}

choice!(Stage { Full => "full", Partial => "partial", Exhausted => "exhausted" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Growth {
    /// Harvests taken and not yet regrown.
    pub(super) taken: u32,
    /// The game clock's reading when the next grows back.
    pub(super) next_at: Option<u64>,
}

impl Stage {
    pub(super) fn of(remaining: u32, harvests: u32) -> Stage {
        match remaining {
            0 => Stage::Exhausted,
            _ if remaining < harvests => Stage::Partial,
            _ => Stage::Full,
        }
    }
}

impl Growth {
    /// A running wait goes on; otherwise a fresh one starts.
    pub(super) fn with_taken(self, taken: u32, asset: &NodeAsset, now: u64) -> Growth {
        let waits = |period: u64| self.next_at.unwrap_or(now.saturating_add(period));
        Growth {
            taken,
            next_at: period(asset).filter(|_| taken > 0).map(waits),
        }
    }

    /// Gives back one harvest for each period that has passed.
    pub(super) fn advanced(self, asset: &NodeAsset, now: u64) -> Growth {
        let Some(due) = self.next_at.filter(|&due| due <= now) else {
            return self;
        };
        // The content has changed since the wait began, and the node no longer regrows.
        let Some(period) = period(asset) else {
            return Growth {
                next_at: None,
                ..self
            };
        };
        let periods = 1 + (now - due) / period;
        // New content may allow fewer harvests than were taken.
        let taken = u64::from(self.taken.min(asset.harvests)).saturating_sub(periods) as u32;
        Growth {
            taken,
            // Counted from when it was due, so a late wake-up loses no time.
            next_at: (taken > 0).then(|| due.saturating_add(periods * period)),
        }
    }
}

fn period(asset: &NodeAsset) -> Option<u64> {
    // A time that rounds to 0 means never, and `advanced` divides by this.
    Some((f64::from(asset.regrow_time) * MICROS_PER_SECOND).round() as u64)
        .filter(|&micros| micros > 0)
}

/// Whether a tool has a tag that the node wants, or one below it, and the tier.
pub(super) fn fits(tool: &Tool, asset: &NodeAsset) -> bool {
    tool.tier >= asset.min_tier
        && tool
            .tags
            .iter()
            .any(|own| asset.tools.iter().any(|wanted| is_within(own, wanted)))
}

/// The reason shown to a player without a fitting tool.
pub(crate) fn needs(asset: &NodeAsset) -> String {
    let from_tag = || {
        AssetInfo::named(
            asset
                .tools
                .first()
                .and_then(|tag| tag.rsplit('.').next())
                .unwrap_or("tool"),
        )
        .display_name
    };
    let name = asset.tool_text.clone().unwrap_or_else(from_tag);
    if asset.min_tier > 1 {
        format!("Needs: {name} (tier {})", asset.min_tier)
    } else {
        format!("Needs: {name}")
    }
}

/// A rolled count, scaled by the tool's tier.
pub(super) fn scaled(count: u32, tier: u8, asset: &NodeAsset) -> u32 {
    let multiplier =
        1.0 + f32::from(tier.saturating_sub(asset.min_tier)) * asset.yield_bonus_per_tier;
    ((count as f32 * multiplier).round_ties_even() as u32).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: u64 = 1_000_000;

    fn tree() -> NodeAsset {
        let tools = vec!["tool.axe".into()];
        NodeAsset {
            harvests: 3,
            tools,
            min_tier: 2,
            yield_bonus_per_tier: 0.5,
            regrow_time: 30.0,
            ..NodeAsset::default()
        }
    }

    #[test]
    fn a_tag_satisfies_itself_and_its_ancestors_only() {
        for (tag, tier, expected) in [
            ("tool.axe", 2, true),
            ("Tool.Axe.fire", 3, true),
            ("tool.axe", 1, false),
            ("tool", 2, false),
            ("tool.axel", 2, false),
        ] {
            assert_eq!(
                fits(
                    &Tool {
                        tags: vec![tag.into()],
                        tier,
                        loss_per_use: 0
                    },
                    &tree()
                ),
                expected,
                "{tag} {tier}"
            );
        }
    }

    #[test]
    fn the_reason_names_the_tool_and_any_higher_tier() {
        assert_eq!(needs(&tree()), "Needs: Axe (tier 2)");
        assert_eq!(
            needs(&NodeAsset {
                min_tier: 1,
                tool_text: Some("Hatchet".into()),
                ..tree()
            }),
            "Needs: Hatchet"
        );
    }

    #[test]
    fn yields_round_half_to_even_and_are_at_least_one() {
        assert_eq!(
            [(3, 2), (3, 3), (1, 3), (3, 4), (0, 2)].map(|(count, tier)| scaled(
                count,
                tier,
                &tree()
            )),
            [3, 4, 2, 6, 1]
        );
    }

    #[test]
    fn stages_follow_the_harvests_left() {
        assert_eq!(
            [3, 2, 0].map(|left| Stage::of(left, 3)),
            [Stage::Full, Stage::Partial, Stage::Exhausted]
        );
    }

    #[test]
    fn a_second_harvest_keeps_the_wait_and_a_late_wake_up_catches_up() {
        let growth =
            Growth::default()
                .with_taken(1, &tree(), 0)
                .with_taken(3, &tree(), 10 * SECOND);
        assert_eq!(
            growth.advanced(&tree(), 29 * SECOND),
            Growth {
                taken: 3,
                next_at: Some(30 * SECOND)
            }
        );
        assert_eq!(
            growth.advanced(&tree(), 65 * SECOND),
            Growth {
                taken: 1,
                next_at: Some(90 * SECOND)
            }
        );
        assert_eq!(growth.advanced(&tree(), 999 * SECOND), Growth::default());
        assert_eq!(
            Growth::default()
                .with_taken(
                    1,
                    &NodeAsset {
                        regrow_time: 0.0,
                        ..tree()
                    },
                    0
                )
                .next_at,
            None
        );
    }
}
