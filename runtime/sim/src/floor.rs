//! What bars the way and the view, as bits, so that a row of tiles is read at once.

use std::sync::OnceLock;

use tilesaga_project::{Area, Direction, Point};

const SIDE: i32 = 64;

/// The tiles of a square of the map. Those beyond the map's edge are walls.
#[derive(Debug)]
struct Block {
    solid: [u64; SIDE as usize],
    /// By row, and again by column.
    opaque: [[u64; SIDE as usize]; 2],
}

/// Fills a slice with the squares of an area, row by row.
type Source = Box<dyn Fn(Area, &mut [crate::Square]) + Send + Sync>;

pub struct Floor {
    area: Area,
    across: i32,
    down: i32,
    source: Source,
    /// Worked out when first asked for, so that a huge map costs what is visited.
    blocks: Vec<OnceLock<Box<Block>>>,
}

impl std::fmt::Debug for Floor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×{} floor", self.area.width(), self.area.height())
    }
}

impl Floor {
    /// The floor of a map that covers `area`. `source` fills a slice with an area's squares, row by row.
    pub fn new(
        area: Area,
        source: impl Fn(Area, &mut [crate::Square]) + Send + Sync + 'static,
    ) -> Self {
        let blocks = |tiles: i32| (tiles + SIDE - 1) / SIDE;
        let (across, down) = (blocks(area.width()), blocks(area.height()));
        let blocks = (0..across * down).map(|_| OnceLock::new()).collect();
        Self { area, across, down, source: Box::new(source), blocks }
    }

    #[cold]
    fn read(&self, column: i32, row: i32) -> Box<Block> {
        let corner = Point::new(column * SIDE, row * SIDE);
        let area = Area::sized(corner, SIDE, SIDE).within(self.area);
        let mut squares = vec![crate::Square::default(); area.count()];
        (self.source)(area, &mut squares);
        let walls = [u64::MAX; SIDE as usize];
        let mut block = Box::new(Block { solid: walls, opaque: [walls; 2] });
        for (at, square) in area.points().zip(squares) {
            let (x, y) = ((at.x - corner.x) as usize, (at.y - corner.y) as usize);
            block.solid[y] ^= u64::from(!square.solid) << x;
            block.opaque[0][y] ^= u64::from(!square.opaque) << x;
            block.opaque[1][x] ^= u64::from(!square.opaque) << y;
        }
        block
    }

    #[inline]
    fn block(&self, column: i32, row: i32) -> Option<&Block> {
        let is_inside = (0..self.across).contains(&column) && (0..self.down).contains(&row);
        is_inside.then(|| {
            &**self.blocks[(row * self.across + column) as usize]
                .get_or_init(|| self.read(column, row))
        })
    }

    #[inline]
    pub fn is_solid(&self, at: Point) -> bool {
        self.block(at.x >> 6, at.y >> 6)
            .is_none_or(|block| block.solid[(at.y & 63) as usize] >> (at.x & 63) & 1 == 1)
    }

    /// Whether a step would pass between two solid corners.
    #[inline]
    pub fn is_pinched(&self, from: Point, direction: Direction) -> bool {
        let Point { x, y } = direction.offset();
        x != 0
            && y != 0
            && self.is_solid(from + Point::new(x, 0))
            && self.is_solid(from + Point::new(0, y))
    }

    /// Whether something that flies could get from a tile to one beside it.
    pub fn lets_through(&self, from: Point, to: Point) -> bool {
        !self.is_solid(to)
            && Direction::along(to - from).is_none_or(|way| !self.is_pinched(from, way))
    }

    /// Whether something that flies could go straight from one tile to another.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        from.line_to(to).zip(from.line_to(to).skip(1)).all(|(a, b)| self.lets_through(a, b))
    }

    /// Which of 64 tiles are opaque, from `start` along a row or, if `is_column`, a column.
    #[inline]
    pub(crate) fn opaque_bits(&self, is_column: bool, line: i32, start: i32) -> u64 {
        let word = |index: i32| {
            let block =
                if is_column { self.block(line >> 6, index) } else { self.block(index, line >> 6) };
            block.map_or(u64::MAX, |block| {
                block.opaque[usize::from(is_column)][(line & 63) as usize]
            })
        };
        let both = u128::from(word((start >> 6) + 1)) << 64 | u128::from(word(start >> 6));
        (both >> (start & 63)) as u64
    }
}
