//! The common ways in which character sheets are laid out.

use tilesaga_project::{Clip, Facing, Point, STAND, Spot, Sprite, WALK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// RPG Maker's, since VX: three columns, and rows facing down, left, right and up.
    Single,
    /// One of eight such characters, which stand four across and two down.
    OfEight(u16),
    /// The Liberated Pixel Cup's universal sheet.
    Lpc,
    Whole,
}

const LPC_FRAME: i32 = 64;
const LPC_FACINGS: [Facing; 4] = [Facing::Up, Facing::Left, Facing::Down, Facing::Right];
/// Each pose's first row, and its first and last columns.
const LPC_POSES: [(&str, u16, u16, u16); 6] = [
    (STAND, 8, 0, 0),
    (WALK, 8, 1, 8),
    ("cast", 0, 0, 6),
    ("thrust", 4, 0, 7),
    ("slash", 12, 0, 5),
    ("shoot", 16, 0, 12),
];

fn lpc_clips() -> Vec<Clip> {
    let clip = |pose: &str, facing, row, first, last| Clip {
        pose: pose.into(),
        facing,
        frames: (first..=last).map(|column| Spot::new(column, row)).collect(),
        milliseconds: 80,
        ..Clip::default()
    };
    let faced = LPC_POSES.into_iter().flat_map(|(pose, top, first, last)| {
        LPC_FACINGS
            .into_iter()
            .zip(top..)
            .map(move |(facing, row)| clip(pose, Some(facing), row, first, last))
    });
    faced.chain([clip("dead", None, 20, 5, 5)]).collect()
}

impl Layout {
    pub const OFFERED: [Self; 4] = [Self::Single, Self::OfEight(0), Self::Lpc, Self::Whole];

    pub fn label(self) -> &'static str {
        match self {
            Self::Single => "RPG Maker, one character",
            Self::OfEight(_) => "RPG Maker, sheet of eight",
            Self::Lpc => "LPC",
            Self::Whole => "One still picture",
        }
    }

    /// What an image most likely is, by its file's name and its size.
    pub fn guess(image: &str, size: Point) -> Self {
        // Characters are at least as tall as they are wide, and at most twice that.
        let holds = |columns: i32, rows: i32| {
            let (width, height) = (size.x / columns, size.y / rows);
            size.x % columns == 0
                && size.y % rows == 0
                && width >= 16
                && (width..=2 * width).contains(&height)
        };
        if size.x == 13 * LPC_FRAME && size.y >= 21 * LPC_FRAME {
            Self::Lpc
        } else if image.trim_start_matches('!').starts_with('$') || holds(3, 4) {
            Self::Single
        } else if holds(12, 8) {
            Self::OfEight(0)
        } else {
            Self::Whole
        }
    }

    /// A sprite cut in this way, from an image of that size.
    pub fn cut(self, sprite: &Sprite, size: Point) -> Sprite {
        let (width, height, clips) = match self {
            Self::Single => (size.x / 3, size.y / 4, Sprite::walking_clips()),
            Self::OfEight(index) => {
                let mut clips = Sprite::walking_clips();
                for spot in clips.iter_mut().flat_map(|clip| &mut clip.frames) {
                    *spot = Spot::new(spot.column + index % 4 * 3, spot.row + index / 4 * 4);
                }
                (size.x / 12, size.y / 8, clips)
            }
            Self::Lpc => (LPC_FRAME, LPC_FRAME, lpc_clips()),
            Self::Whole => (size.x, size.y, Vec::new()),
        };
        let [frame_width, frame_height] = [width, height].map(|side| side.max(1) as u16);
        Sprite { frame_width, frame_height, clips, anchor: None, ..sprite.clone() }
    }

    /// The layout that a sprite follows, whatever its speeds and its anchor.
    pub fn of(sprite: &Sprite, size: Point) -> Option<Self> {
        Self::OFFERED.into_iter().chain((1..8).map(Self::OfEight)).find(|layout| {
            let cut = layout.cut(sprite, size);
            let frames = cut.clips.iter().map(|clip| &clip.frames);
            (cut.frame_width, cut.frame_height) == (sprite.frame_width, sprite.frame_height)
                && frames.eq(sprite.clips.iter().map(|clip| &clip.frames))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_is_guessed_from_the_size_of_its_sheet() {
        for (name, width, height, layout) in [
            ("a.png", 144, 192, Layout::Single),
            ("a.png", 96, 192, Layout::Single),
            ("!$gate.png", 576, 384, Layout::Single),
            ("a.png", 576, 384, Layout::OfEight(0)),
            ("a.png", 384, 384, Layout::OfEight(0)),
            ("a.png", 832, 1344, Layout::Lpc),
            ("a.png", 832, 3456, Layout::Lpc),
            ("a.png", 512, 640, Layout::Whole),
            ("a.png", 96, 96, Layout::Whole),
        ] {
            assert_eq!(Layout::guess(name, Point::new(width, height)), layout, "{width}×{height}");
        }
    }

    #[test]
    fn an_lpc_character_walks_down_on_the_eleventh_row() {
        let sprite = Layout::Lpc.cut(&Sprite::default(), Point::new(832, 1344));
        let frames = |pose| sprite.clip(pose, Facing::Down).map(|clip| clip.frames.clone());
        assert_eq!(frames(STAND), Some(vec![Spot::new(0, 10)]));
        assert_eq!(frames(WALK), Some((1..=8).map(|column| Spot::new(column, 10)).collect()));
    }
}
