//! What `tools/derive` needs of the game. It is no part of banrye's interface.

pub use super::board::{Board, Direction, MAX_INPUT_TILE, MAX_SIDE, Tile, tile_value};
pub use super::generate::{MIX, Rewind, SMALL_SIDE, any_board, frozen_around};
pub use super::mistakes::{Mistake, by_label, catalogue, orders};
pub use super::random::{rescaled, resized, tile_between, tweaked};
pub use super::route::{ROUTE_MOVES, Route};
pub use super::shrink::simplified;
pub use super::symmetry::Symmetry;
pub use super::tables::{
    ELEVENTH_MOVE, OPENING_LENGTH, SIXTH_MOVE, comebacks, entries, moves, route_needles,
};
pub use super::{fast, plain};
pub use crate::model::Random;
