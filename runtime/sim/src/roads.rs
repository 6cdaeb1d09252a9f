//! The ways out of each piece of road, worked out once so that a walker's step is one lookup.

use tilesaga_project::map::Road;
use tilesaga_project::{Area, Direction, Map, Point};

/// Marks a piece that can be walked on. Only the sides are exits, so a corner's bit is free.
const PIECE: u8 = Direction::NorthEast.bit();

#[derive(Debug)]
pub struct Roads {
    area: Area,
    pieces: Vec<u8>,
}

impl Roads {
    pub fn of(map: &Map) -> Self {
        let area = map.area();
        let mut pieces = vec![0; area.count()];
        for (at, road) in
            map.roads.painted().filter(|(at, road)| *road != Road::Escape && area.contains(*at))
        {
            let is_exit = |side: &Direction| {
                road.opens(*side) && map.roads.get(at + side.offset()).opens(side.turned(4))
            };
            pieces[(at.y * area.width() + at.x) as usize] = Direction::SIDES
                .into_iter()
                .filter(is_exit)
                .fold(PIECE, |exits, side| exits | side.bit());
        }
        Self { area, pieces }
    }

    /// The bits of the sides by which a walker can leave a tile. An escape has none, nor has open ground.
    #[inline]
    pub fn exits(&self, at: Point) -> Option<u8> {
        let piece = self
            .area
            .contains(at)
            .then(|| self.pieces[(at.y * self.area.width() + at.x) as usize])?;
        (piece != 0).then_some(piece & !PIECE)
    }
}
