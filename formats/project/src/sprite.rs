//! Sprites: a sheet, a frame size, and a clip for each pose and facing.

use crate::{Direction, Id, Keyword, Name, Point, Spot};

pub const STAND: &str = "stand";
pub const WALK: &str = "walk";

keywords! {
    /// In the order of the rows of a character sheet.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Facing {
        Down = "down" "Down",
        Left = "left" "Left",
        Right = "right" "Right",
        Up = "up" "Up",
    }
}

impl From<Direction> for Facing {
    fn from(direction: Direction) -> Self {
        match direction.offset() {
            Point { x: ..=-1, .. } => Self::Left,
            Point { x: 1.., .. } => Self::Right,
            Point { y: ..=-1, .. } => Self::Up,
            _ => Self::Down,
        }
    }
}

impl From<Facing> for Direction {
    fn from(facing: Facing) -> Self {
        match facing {
            Facing::Down => Self::South,
            Facing::Left => Self::West,
            Facing::Right => Self::East,
            Facing::Up => Self::North,
        }
    }
}

record! {
    pub struct Sprite {
        id: Option<Id> as "id",
        image: Name as "image" required,
        frame_width: u16 as "frameWidth" required = 32,
        frame_height: u16 as "frameHeight" required = 32,
        /// The pixel of a frame that stands on the middle of its tile's lower edge. By default, the
        /// middle of the frame's own.
        anchor: Option<Point> as "anchor",
        clips: Vec<Clip> as "clips",
    }
}

record! {
    pub struct Clip {
        pose: Name as "pose" = STAND.into(),
        /// Without one, the clip serves every facing.
        facing: Option<Facing> as "facing",
        frames: Vec<Spot> as "frames" required,
        milliseconds: u16 as "milliseconds" = 120,
    }
}

impl Sprite {
    /// The clips of a sheet with a row for each facing, and the columns step, stand and step.
    pub fn walking_clips() -> Vec<Clip> {
        let clip = |pose: &str, facing: Facing, columns: &[u16]| Clip {
            pose: pose.into(),
            facing: Some(facing),
            frames: columns.iter().map(|&column| Spot::new(column, facing as u16)).collect(),
            ..Clip::default()
        };
        Facing::ALL
            .iter()
            .flat_map(|&facing| [clip(STAND, facing, &[1]), clip(WALK, facing, &[0, 1, 2, 1])])
            .collect()
    }

    /// The clip that best shows a pose and facing.
    pub fn clip(&self, pose: &str, facing: Facing) -> Option<&Clip> {
        let unfit = |clip: &&Clip| {
            (clip.pose != pose, clip.pose != STAND, clip.facing.is_some_and(|own| own != facing))
        };
        self.clips.iter().min_by_key(unfit)
    }
}
