//! The events of a cutscene. They take no game time, and the player sees each finish before the next.

use crate::{Facing, Name, Place, Who, Whom};

record! {
    pub struct Walk {
        whom: Whom as "whom" = Whom::of(Who::This),
        /// On the map where the scene plays.
        to: Place as "to" required,
        /// For each step.
        milliseconds: u16 as "milliseconds" = 220,
        /// The next event starts at once, instead of waiting for this one.
        together: bool as "together",
    }
}

record! {
    pub struct Face {
        whom: Whom as "whom" = Whom::of(Who::This),
        /// Without one, toward the player.
        facing: Option<Facing> as "facing",
    }
}

record! {
    pub struct Pause {
        milliseconds: u16 as "milliseconds" = 600,
    }
}

record! {
    pub struct MoveCamera {
        /// Without one, back to the player.
        to: Option<Place> as "to",
        milliseconds: u16 as "milliseconds" = 800,
        together: bool as "together",
    }
}

keywords! {
    pub enum FadeWay {
        Out = "out" "Out, to the colour",
        In = "in" "In, from the colour",
    }
}

record! {
    pub struct Fade {
        way: FadeWay as "way",
        /// As 0xRRGGBB.
        colour: u32 as "colour",
        milliseconds: u16 as "milliseconds" = 600,
        together: bool as "together",
    }
}

record! {
    pub struct Shake {
        /// In the map's pixels.
        strength: u8 as "strength" = 4,
        milliseconds: u16 as "milliseconds" = 400,
        together: bool as "together",
    }
}

record! {
    pub struct ShowPicture {
        /// Without one, the picture on show goes.
        image: Option<Name> as "image",
    }
}
