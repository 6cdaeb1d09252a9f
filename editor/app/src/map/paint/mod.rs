//! What brushes do to a map.

mod autotile;
mod ink;
mod lift;
mod roads;
mod stamp;

pub use ink::{Ink, Refusal};
pub use lift::{clear, move_meaning, move_tiles};
pub use stamp::Stamp;
use tilesaga_project::Point;

/// A number that depends on the tile alone, so that a choice among variants does not depend on the order of strokes.
#[inline]
fn scatter(at: Point, seed: u32, count: usize) -> usize {
    let mixed =
        ((at.x as u64) << 32 | u64::from(at.y as u32 ^ seed)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (((mixed >> 32) * count as u64) >> 32) as usize
}
