//! Half of all arrangements cannot be solved.

use super::Tiles;

/// A move swaps two cells and carries the hole one step, so the swaps that sort the board and the steps that
/// take the hole home must be both even or both odd. With no side shorter than 2, that is also enough.
pub fn allows(tiles: &Tiles) -> bool {
    let mut places = tiles.places();
    let steps = tiles.grid().distance(places[tiles.hole], tiles.hole);
    let mut swaps = 0;
    for tile in 0..places.len() {
        while places[tile] != tile {
            let place = places[tile];
            places.swap(tile, place);
            swaps += 1;
        }
    }
    swaps % 2 == steps % 2
}
