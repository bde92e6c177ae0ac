//! Holds a barricade's state by type, and calls the [`Piece`] types that apply to it.

use serde::{Deserialize, Serialize};

use super::{Piece, PieceView, piece_types};
use crate::sim::World;
use crate::sim::building::Barricade;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::refusal::Refusal;
use crate::sim::state::State;

/// What one barricade's types remember. It is kept even if a change of content ends the type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PieceStates(Vec<Saved>);

/// Finds one type's state among a barricade's.
pub(crate) trait Stored: Piece {
    fn find(states: &PieceStates) -> Option<&Self>;
    fn find_mut(states: &mut PieceStates) -> Option<&mut Self>;
    fn add_to(states: &mut PieceStates);
}

macro_rules! declare_pieces {
    ($($module:ident::$type:ident,)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[allow(non_camel_case_types)]
        enum Saved { $($module(super::$module::$type),)* }

        /// Each type's index, under its module's name.
        #[derive(Clone, Default)]
        #[allow(dead_code, reason = "a type without an index has ()")]
        pub(crate) struct PieceIndexes {
            $(pub(crate) $module: <super::$module::$type as Piece>::Index,)*
        }

        $(impl Stored for super::$module::$type {
            fn find(states: &PieceStates) -> Option<&Self> {
                states.0.iter().find_map(|saved| match saved {
                    Saved::$module(state) => Some(state),
                    _ => None,
                })
            }

            fn find_mut(states: &mut PieceStates) -> Option<&mut Self> {
                states.0.iter_mut().find_map(|saved| match saved {
                    Saved::$module(state) => Some(state),
                    _ => None,
                })
            }

            fn add_to(states: &mut PieceStates) {
                // A plain push would make room for four, and most pieces save one or two.
                states.0.reserve_exact(1);
                states.0.push(Saved::$module(Self::default()));
            }
        })*

        impl State {
            pub(in crate::sim) fn track_piece(&mut self, id: BarricadeId) {
                $(if self.is_piece::<super::$module::$type>(id) {
                    super::$module::$type::track(self, id);
                })*
            }

            pub(in crate::sim) fn untrack_piece(&mut self, id: BarricadeId) {
                $(if self.is_piece::<super::$module::$type>(id) {
                    super::$module::$type::untrack(self, id);
                })*
            }

            pub(in crate::sim) fn piece_placed(&mut self, id: BarricadeId) {
                $(if self.is_piece::<super::$module::$type>(id) {
                    super::$module::$type::placed(self, id);
                })*
            }

            pub(in crate::sim) fn piece_view(&self, id: BarricadeId) -> PieceView {
                let mut view = PieceView::new();
                $(if self.is_piece::<super::$module::$type>(id) {
                    super::$module::$type::view(self, id, &mut view);
                })*
                view
            }
        }

        impl World {
            pub(in crate::sim) fn piece_due(&mut self, id: BarricadeId) {
                $(if self.is_piece::<super::$module::$type>(id) {
                    super::$module::$type::due(self, id);
                })*
            }

            /// What the first type that has a use for it made of it.
            pub(in crate::sim) fn use_piece(
                &mut self,
                id: BarricadeId,
                player: PlayerId,
            ) -> Option<Result<(), Refusal>> {
                $(if self.is_piece::<super::$module::$type>(id)
                    && let Some(outcome) = super::$module::$type::used(self, id, player)
                {
                    return Some(outcome);
                })*
                None
            }
        }
    };
}

piece_types!(declare_pieces);

impl PieceStates {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Barricade {
    /// One type's state. `None` stands for the default.
    pub(crate) fn piece<P: Stored>(&self) -> Option<&P> {
        P::find(&self.pieces)
    }
}

impl State {
    /// Whether the barricade stands, and is of a type.
    pub(crate) fn is_piece<P: Piece>(&self, id: BarricadeId) -> bool {
        self.barricade(id)
            .is_some_and(|(_, asset)| P::applies_to(asset))
    }

    /// One type's state, to change. `None` if there is no such barricade.
    pub(crate) fn piece_mut<P: Stored>(&mut self, id: BarricadeId) -> Option<&mut P> {
        let states = &mut self.barricades.get_mut(id)?.pieces;
        if P::find(states).is_none() {
            P::add_to(states);
        }
        P::find_mut(states)
    }
}
