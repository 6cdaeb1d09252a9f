//! Chooses the tiles of a material by its neighbours.
//!
//! A tile is always a function of where the materials are and of its own position, never of the tile
//! that was there before. So the same strokes give the same map in any order.

use tilesaga_project::map::{Cell, Grid, Region, Tile};
use tilesaga_project::{AutotileKind, Direction, Keyword, Map, Name, Point, Project};

use super::{Refusal, scatter};

struct Material {
    tileset: Name,
    name: Name,
    kind: AutotileKind,
    joins: Vec<Name>,
    pieces: Vec<(u8, Cell)>,
}

/// Every autotile of the tilesets that a map uses.
pub struct Materials {
    all: Vec<Material>,
    /// By the number of a cell: its material and mask.
    of_cell: Vec<Option<(usize, u8)>>,
}

/// A corner counts only beside both of its sides, where sides count.
fn reduced(kind: AutotileKind, mask: u8) -> u8 {
    let sides = mask & AutotileKind::Edges.bits();
    match kind {
        AutotileKind::Mixed => sides | (mask & sides.rotate_left(1) & sides.rotate_right(1)),
        _ => mask & kind.bits(),
    }
}

impl Material {
    /// The tiles that fit a mask best.
    fn nearest(&self, mask: u8) -> Vec<Cell> {
        // A wrong side shows more than a wrong corner. A corner tile must not lose a corner, which only it records.
        let costly = |piece: u8| {
            if self.kind == AutotileKind::Corners {
                mask & !piece
            } else {
                (piece ^ mask) & AutotileKind::Edges.bits()
            }
        };
        let best =
            self.pieces.iter().map(|(piece, _)| *piece).min_by_key(|&piece| {
                (costly(piece).count_ones(), (piece ^ mask).count_ones(), piece)
            });
        self.pieces
            .iter()
            .filter(|(piece, _)| Some(*piece) == best)
            .map(|(_, cell)| *cell)
            .collect()
    }
}

/// The tiles of one material by mask, looked up when first needed.
struct Choices<'a>(&'a Material, Vec<Option<Vec<Cell>>>);

impl<'a> Choices<'a> {
    fn new(material: &'a Material) -> Self {
        Self(material, vec![None; 256])
    }

    #[inline]
    fn at(&mut self, at: Point, mask: u8) -> Cell {
        let cells = self.1[usize::from(mask)]
            .get_or_insert_with(|| self.0.nearest(reduced(self.0.kind, mask)));
        cells.get(scatter(at, 0, cells.len())).copied().unwrap_or_default()
    }
}

/// The four tiles that meet at one corner of a tile, each with the corner by which it touches.
fn around_corner(at: Point, corner: Direction) -> [(Point, u8); 4] {
    let Point { x, y } = corner.offset();
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(across, down)| {
        let back =
            Direction::along(Point::new(x - 2 * x * across, y - 2 * y * down)).unwrap_or(corner);
        (at + Point::new(x * across, y * down), back.bit())
    })
}

impl Materials {
    /// Adds their tiles to the map's palette.
    pub fn of(project: &Project, map: &mut Map, also: Option<&Name>) -> Result<Self, Refusal> {
        let mut tilesets = map.palette.tilesets.clone();
        tilesets.extend(also.filter(|name| !map.palette.tilesets.contains(name)).cloned());
        let (mut all, mut of_cell) = (Vec::new(), Vec::new());
        for (tileset, definition) in
            tilesets.iter().filter_map(|name| Some((name, project.tilesets.get(name)?)))
        {
            for (name, autotile) in definition.autotiles.iter() {
                let mut pieces = Vec::new();
                for (spot, mask) in autotile.masks.iter() {
                    let cell = map
                        .palette
                        .cell(&Tile::new(tileset.clone(), *spot))
                        .ok_or(Refusal::TooManyTiles)?;
                    of_cell.resize(of_cell.len().max(cell.number() + 1), None);
                    of_cell[cell.number()].get_or_insert((all.len(), **mask));
                    pieces.push((reduced(autotile.kind, **mask), cell));
                }
                all.push(Material {
                    tileset: tileset.clone(),
                    name: name.clone(),
                    kind: autotile.kind,
                    joins: autotile.joins.clone(),
                    pieces,
                });
            }
        }
        Ok(Self { all, of_cell })
    }

    pub fn find(&self, tileset: &Name, name: &Name) -> Option<usize> {
        self.all.iter().position(|each| {
            each.tileset == *tileset && each.name == *name && !each.pieces.is_empty()
        })
    }

    fn piece(&self, cell: Cell) -> Option<(usize, u8)> {
        *self.of_cell.get(cell.number())?
    }

    pub fn material_of(&self, cell: Cell) -> Option<usize> {
        self.piece(cell).map(|(material, _)| material)
    }

    /// By the number of a cell: whether it is a piece of a material.
    pub fn cells_of(&self, material: usize) -> Vec<bool> {
        self.of_cell.iter().map(|piece| piece.is_some_and(|(own, _)| own == material)).collect()
    }

    /// The corners of a tile that a corner material covers, with `changed` deciding those of the tiles
    /// that it has an answer for.
    ///
    /// The tiles that meet at a corner must all show it, but for those that another material holds.
    fn corners(
        &self,
        cells: &Grid<Cell>,
        material: usize,
        at: Point,
        changed: impl Fn(Point) -> Option<bool>,
    ) -> u8 {
        let is_covered = |corner: &&Direction| {
            let tiles = around_corner(at, **corner)
                .into_iter()
                .filter(|(at, _)| cells.area().contains(*at));
            tiles.clone().find_map(|(at, _)| changed(at)).unwrap_or_else(|| {
                let mut claims = tiles.filter_map(|(at, bit)| match self.piece(cells.get(at)) {
                    Some((own, mask)) => (own == material).then_some(mask & bit != 0),
                    None => Some(false),
                });
                claims.next() == Some(true) && claims.all(|claim| claim)
            })
        };
        Direction::CORNERS.iter().filter(is_covered).map(|corner| corner.bit()).sum()
    }

    /// Whether the fringe of a corner material, with this mask, takes a tile's place.
    ///
    /// Whichever came first, a fringe gives way to a whole tile, and of two fringes the same one shows.
    fn fringe_covers(&self, material: usize, mask: u8, old: Cell) -> bool {
        let whole = AutotileKind::Corners.bits();
        let key = |index: usize| (&self.all[index].tileset, &self.all[index].name);
        match self.piece(old).filter(|(other, _)| *other != material) {
            None => true,
            Some((other, theirs)) => {
                self.all[other].kind == AutotileKind::Corners
                    && theirs & whole != whole
                    && (mask == whole || key(material) > key(other))
            }
        }
    }

    /// Gives tiles that have just been emptied the fringes that they hid in `before`.
    fn uncover_fringes(&self, cells: &mut Grid<Cell>, before: &Grid<Cell>, rim: &Region) {
        for (index, material) in self.all.iter().enumerate() {
            if material.kind != AutotileKind::Corners {
                continue;
            }
            let (mut choices, now) = (Choices::new(material), cells.clone());
            let is_gone = |at| {
                self.material_of(before.get(at)) == Some(index)
                    && self.material_of(now.get(at)) != Some(index)
            };
            cells.paint(rim, |at, old| {
                match self.corners(before, index, at, |at| is_gone(at).then_some(false)) {
                    mask if mask != 0 && old == Cell::EMPTY => choices.at(at, mask),
                    _ => old,
                }
            });
        }
    }

    /// Puts a material on a region or, unless `is_added`, takes it off.
    pub fn paint(&self, cells: &mut Grid<Cell>, material: usize, region: &Region, is_added: bool) {
        let (mut choices, kind) = (Choices::new(&self.all[material]), self.all[material].kind);
        let before = cells.clone();
        if is_added {
            match self.all[material].nearest(kind.bits())[..] {
                [] => {}
                [only] => cells.paint(region, |_, _| only),
                ref variants => {
                    cells.paint(region, |at, _| variants[scatter(at, 0, variants.len())])
                }
            }
        } else if kind != AutotileKind::Corners {
            cells.paint(region, |_, _| Cell::EMPTY);
        }
        let mut touched = region.grown();
        if kind == AutotileKind::Corners {
            let has_blank = self.all[material].pieces.iter().any(|(mask, _)| *mask == 0);
            let changed = |at| region.contains(at).then_some(is_added);
            let fringe = if is_added { touched.without(region) } else { touched.clone() };
            cells.paint(&fringe, |at, old| match self.corners(&before, material, at, changed) {
                0 if self.material_of(old) != Some(material) => old,
                0 if !has_blank => Cell::EMPTY,
                mask if self.fringe_covers(material, mask, old) => choices.at(at, mask),
                _ => old,
            });
            touched = touched.grown();
        }
        let rim = touched.without(&region.shrunk());
        if !is_added {
            self.uncover_fringes(cells, &before, &rim);
        }
        self.fit_borders(cells, &rim);
    }

    /// Empties a region, and closes the borders of the materials that it cuts through.
    pub fn clear(&self, cells: &mut Grid<Cell>, region: &Region) {
        let rim = region.without(&region.shrunk());
        let cut: Vec<_> =
            rim.points().filter_map(|at| Some((self.material_of(cells.get(at))?, at))).collect();
        for (index, material) in self.all.iter().enumerate() {
            if material.kind == AutotileKind::Corners {
                let own: Region =
                    cut.iter().filter(|(of, _)| *of == index).map(|(_, at)| *at).collect();
                if !own.is_empty() {
                    self.paint(cells, index, &own, false);
                }
            }
        }
        let before = cells.clone();
        cells.paint(region, |_, _| Cell::EMPTY);
        self.uncover_fringes(cells, &before, &rim);
        self.mend(cells, &cut.iter().map(|(_, at)| *at).collect::<Region>().grown());
    }

    /// Joins the materials just inside a region to those just outside it.
    pub fn fit_seam(&self, cells: &mut Grid<Cell>, region: &Region) {
        let rim = region.without(&region.shrunk());
        let seam: Region =
            rim.points().filter(|at| self.material_of(cells.get(*at)).is_some()).collect();
        self.mend(cells, &seam.grown());
    }

    /// As [`Self::fit_borders`], but a tile that already fits is not exchanged for a variant.
    fn mend(&self, cells: &mut Grid<Cell>, region: &Region) {
        let mut fitted = cells.clone();
        self.fit_borders(&mut fitted, region);
        cells.paint(region, |at, old| match fitted.get(at) {
            new if self.piece(new) == self.piece(old) => old,
            new => new,
        });
    }

    /// Gives each tile of a region that belongs to an edge or mixed material the piece that its neighbours ask for.
    fn fit_borders(&self, cells: &mut Grid<Cell>, region: &Region) {
        let mut choices: Vec<Option<Choices<'_>>> = self.all.iter().map(|_| None).collect();
        let before = cells.clone();
        cells.paint(region, |at, old| {
            let Some(index) = self
                .material_of(old)
                .filter(|index| self.all[*index].kind != AutotileKind::Corners)
            else {
                return old;
            };
            let material = &self.all[index];
            let is_joined = |other: usize| {
                other == index
                    || (self.all[other].tileset == material.tileset
                        && material.joins.contains(&self.all[other].name))
            };
            let continues = |direction: &&Direction| match at + direction.offset() {
                // Ground runs on past the map's edge. A fence ends there.
                beyond if !before.area().contains(beyond) => material.kind == AutotileKind::Mixed,
                beside => self.material_of(before.get(beside)).is_some_and(is_joined),
            };
            let mask =
                Direction::ALL.iter().filter(continues).map(|direction| direction.bit()).sum();
            choices[index].get_or_insert_with(|| Choices::new(material)).at(at, mask)
        });
    }
}
