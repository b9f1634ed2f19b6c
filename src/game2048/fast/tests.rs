use crate::game2048::{board::Board, plain};
use crate::model::Random;

#[test]
fn both_paths_equal_plain_for_every_side() {
    for index in 0..200 {
        let mut random = Random::new("fast", 0, index);
        let values = random.between(2, 11);
        let board = Board::from_fn(index as usize % 20 + 1, |_, _| random.below(values) as u8);
        let expected = plain::best_tile(&board, 4);
        assert_eq!(super::best_tile(&board, 4), expected, "{board:?}");
        assert_eq!(super::portable::best_tile(&board, 4), expected, "{board:?}");
    }
}
