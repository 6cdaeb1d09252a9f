//! What can be painted over a map's tiles. Each mark is one letter in the file.

use crate::Direction;

pub trait Mark: Copy + Default + Eq {
    /// The letters, by the number of the mark. The first, a full stop, is the blank.
    const LETTERS: &'static [u8];
    fn number(self) -> usize;
    fn from_number(number: usize) -> Self;
}

macro_rules! keyword_marks {
    ($($type:ty = $letters:literal),*) => {$(
        impl Mark for $type {
            const LETTERS: &'static [u8] = $letters;

            fn number(self) -> usize {
                self as usize
            }

            fn from_number(number: usize) -> Self {
                <Self as crate::Keyword>::ALL.get(number).copied().unwrap_or_default()
            }
        }
    )*};
}

macro_rules! numbered_marks {
    ($($type:ident = $letters:literal),*) => {$(
        impl Mark for $type {
            const LETTERS: &'static [u8] = $letters;

            fn number(self) -> usize {
                self.0.into()
            }

            fn from_number(number: usize) -> Self {
                Self(number.min(Self::LETTERS.len() - 1) as u8)
            }
        }
    )*};
}

keyword_marks!(Collision = b".oswf", Road = b".hvje");
numbered_marks!(
    TerrainMark = b".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    Density = b".abcdefghi"
);

/// A place in the map's list of terrains, or blank where the tiles decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainMark(u8);

impl TerrainMark {
    pub const MOST: usize = Self::LETTERS.len() - 1;

    pub fn of(index: usize) -> Option<Self> {
        (index < Self::MOST).then(|| Self::from_number(index + 1))
    }

    pub fn index(self) -> Option<usize> {
        self.number().checked_sub(1)
    }
}

/// How likely a crowd is to start on a tile, from 0 to 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Density(u8);

keywords! {
    pub enum Collision {
        Inherited = "inherited" "As the tiles say",
        Open = "open" "Open",
        Solid = "solid" "Solid, see-through",
        Wall = "wall" "Solid, blocks sight",
        Fog = "fog" "Open, blocks sight",
    }
}

impl Collision {
    /// Whether the tile is solid and whether it is opaque, if the mark says.
    pub fn solid_and_opaque(self) -> Option<(bool, bool)> {
        (self != Self::Inherited).then_some((
            matches!(self, Self::Solid | Self::Wall),
            matches!(self, Self::Wall | Self::Fog),
        ))
    }
}

keywords! {
    pub enum Road {
        None = "none" "No road",
        LeftRight = "leftRight" "Left–right",
        UpDown = "upDown" "Up–down",
        Junction = "junction" "Junction",
        Escape = "escape" "Escape",
    }
}

impl Road {
    /// Whether a walker can pass through this side of the piece.
    pub fn opens(self, side: Direction) -> bool {
        match self {
            Self::None => false,
            Self::LeftRight => side.offset().y == 0,
            Self::UpDown => side.offset().x == 0,
            Self::Junction | Self::Escape => true,
        }
    }
}
