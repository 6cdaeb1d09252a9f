//! Chooses each road piece by its neighbours.

use tilesaga_project::map::{Grid, Region, Road};
use tilesaga_project::{Direction, Point};

/// Puts `piece` on a region. Any piece but an escape, or none, is only a request for road.
pub fn paint(roads: &mut Grid<Road>, region: &Region, piece: Road) {
    roads.paint(region, |_, _| {
        if matches!(piece, Road::None | Road::Escape) { piece } else { Road::Junction }
    });
    let before = roads.clone();
    let is_road = |at: Point| before.get(at) != Road::None;
    roads.paint(&region.grown().without(&region.shrunk()), |at, old| {
        let [north, east, south, west] = Direction::SIDES.map(|side| is_road(at + side.offset()));
        let heads_out = |side: &Direction| {
            !before.area().contains(at + side.offset()) && is_road(at - side.offset())
        };
        let is_exit = Direction::SIDES.iter().any(heads_out);
        match (east || west, north || south) {
            _ if old == Road::None || (old == Road::Escape && !is_exit) => old,
            (true, true) => Road::Junction,
            _ if is_exit => Road::Escape,
            (_, true) => Road::UpDown,
            (_, false) => Road::LeftRight,
        }
    });
}
