//! A project's images, decoded, and where tiles and frames lie in them.

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use tilesaga_project::{Area, Asset, Name, Point, Project, Spot, Table, Tileset};

/// The most pixels that an image can have along either side.
pub const MAX_IMAGE_SIDE: u32 = 16_384;

pub fn decode_image(bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_IMAGE_SIDE), Some(MAX_IMAGE_SIDE));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    reader.limits(limits);
    reader.decode().map(image::DynamicImage::into_rgba8).map_err(|error| match error {
        image::ImageError::Limits(_) => format!("the image is larger than the limit of {MAX_IMAGE_SIDE} pixels a side and 512 MiB; split it"),
        other => format!("this is not a whole PNG image ({other}); export it again"),
    })
}

/// One version of an image.
#[derive(Debug)]
pub struct Picture {
    pub name: Name,
    pub pixels: RgbaImage,
}

impl Picture {
    /// The pixels, shrunk if either side is longer than `most`.
    pub fn fitted(&self, most: u32) -> Cow<'_, RgbaImage> {
        let (width, height) = self.pixels.dimensions();
        if width.max(height) <= most {
            return Cow::Borrowed(&self.pixels);
        }
        Cow::Owned(image::imageops::thumbnail(&self.pixels, width.min(most), height.min(most)))
    }

    pub fn area(&self) -> Area {
        Area::sized(Point::default(), self.pixels.width() as i32, self.pixels.height() as i32)
    }
}

/// A rectangle of a picture.
#[derive(Clone, Debug)]
pub struct Source {
    pub picture: Arc<Picture>,
    pub area: Area,
}

type Decoded = OnceLock<Result<Arc<Picture>, String>>;

/// Images are decoded when first drawn, and again when they change. Clones share the work.
#[derive(Clone, Debug, Default)]
pub struct Art {
    assets: Table<Asset>,
    decoded: Arc<HashMap<Name, Arc<Decoded>>>,
}

impl Art {
    pub fn of(project: &Project) -> Self {
        let mut art = Self::default();
        art.follow(project);
        art
    }

    /// Catches up with a project's images.
    pub fn follow(&mut self, project: &Project) {
        for name in project.images.changed_since(&self.assets) {
            Arc::make_mut(&mut self.decoded).insert(name.clone(), Arc::default());
        }
        self.assets = project.images.clone();
    }

    /// The picture, or why it cannot be shown; `None` if there is no such image.
    pub fn decoded(&self, name: &Name) -> Option<&Result<Arc<Picture>, String>> {
        let asset = self.assets.get(name)?;
        let decode = || {
            decode_image(&asset.0).map(|pixels| Arc::new(Picture { name: name.clone(), pixels }))
        };
        Some(self.decoded.get(name)?.get_or_init(decode))
    }

    pub fn picture(&self, name: &Name) -> Option<&Arc<Picture>> {
        self.decoded(name)?.as_ref().ok()
    }

    pub fn whole(&self, name: &Name) -> Option<Source> {
        self.picture(name).map(|picture| Source { picture: picture.clone(), area: picture.area() })
    }

    /// The pixels of a tile, unless its image is missing or too small.
    pub fn tile(&self, tileset: &Tileset, spot: Spot) -> Option<Source> {
        match (tileset.tiles.get(&spot).and_then(|tile| tile.image.as_ref()), &tileset.image) {
            (Some(own), _) => self.whole(own),
            (None, sheet) => Sheet::from(tileset).cut(self.picture(sheet.as_ref()?)?, spot),
        }
    }

    /// How many columns and rows of tiles a tileset has.
    pub fn extent(&self, tileset: &Tileset) -> Area {
        let own = tileset
            .tiles
            .iter()
            .filter(|(_, tile)| tile.image.is_some())
            .map(|(spot, _)| Area::spanning(Point::default(), spot.point()));
        let sheet = tileset
            .image
            .as_ref()
            .and_then(|name| self.picture(name))
            .map(|picture| Sheet::from(tileset).extent(picture));
        own.chain(sheet).fold(Area::default(), Area::joined)
    }
}

/// How an image is cut into equal frames.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    size: Point,
    margin: i32,
    spacing: i32,
}

impl From<&Tileset> for Sheet {
    fn from(tileset: &Tileset) -> Self {
        Self {
            margin: tileset.margin.into(),
            spacing: tileset.spacing.into(),
            ..Self::of(tileset.tile_width, tileset.tile_height)
        }
    }
}

impl Sheet {
    pub fn of(width: u16, height: u16) -> Self {
        Self { size: Point::new(width.max(1).into(), height.max(1).into()), margin: 0, spacing: 0 }
    }

    pub fn extent(self, picture: &Picture) -> Area {
        let count = |pixels: i32, size: i32| {
            (pixels - self.margin + self.spacing).max(0) / (size + self.spacing)
        };
        Area::sized(
            Point::default(),
            count(picture.area().width(), self.size.x),
            count(picture.area().height(), self.size.y),
        )
    }

    pub fn cut(self, picture: &Arc<Picture>, spot: Spot) -> Option<Source> {
        self.extent(picture).contains(spot.point()).then(|| {
            let start =
                |index: u16, size: i32| self.margin + i32::from(index) * (size + self.spacing);
            let corner = Point::new(start(spot.column, self.size.x), start(spot.row, self.size.y));
            Source { picture: picture.clone(), area: Area::sized(corner, self.size.x, self.size.y) }
        })
    }
}
