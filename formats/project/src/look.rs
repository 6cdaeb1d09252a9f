//! How a game looks around its maps: its skin, and the faces of those who speak.

use crate::{Id, Name};

record! {
    /// Colours are 0xRRGGBB. What is left out is as in the built-in skin.
    pub struct Skin {
        panel: Option<NineSlice> as "panel",
        button: Option<NineSlice> as "button",
        font: Option<Name> as "font",
        /// In percent.
        text_size: u8 as "textSize" = 100,
        /// Letters a second. With 0, a line appears at once.
        text_speed: u16 as "textSpeed" = 60,
        ink: Option<u32> as "ink",
        accent: Option<u32> as "accent",
        /// The colour of panels that have no image.
        paper: Option<u32> as "paper",
        title_picture: Option<Name> as "titlePicture",
    }
}

record! {
    /// An image whose corners stay as they are while the rest stretches.
    pub struct NineSlice {
        image: Name as "image" required,
        /// The side of a corner, in the image's pixels.
        border: u8 as "border" = 8,
        /// How many times it is enlarged.
        scale: u8 as "scale" = 2,
    }
}

record! {
    /// Its name is the one that conversations give as their entity or speaker.
    pub struct Speaker {
        id: Option<Id> as "id",
        /// Without one, the name is shown.
        display_name: String as "displayName",
        /// Of the name, as 0xRRGGBB.
        colour: Option<u32> as "colour",
        portraits: Vec<Portrait> as "portraits",
    }
}

record! {
    pub struct Portrait {
        mood: Name as "mood",
        image: Name as "image" required,
    }
}

impl Speaker {
    /// The image for a mood, or else the first.
    pub fn portrait(&self, mood: &str) -> Option<&Name> {
        let fitting = self.portraits.iter().find(|portrait| portrait.mood == mood);
        fitting.or(self.portraits.first()).map(|portrait| &portrait.image)
    }
}
