//! An export replaces an earlier one whole or not at all.

use std::collections::BTreeSet;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use tilesaga_analysis::{Checker, Finding, Severity};
use tilesaga_document::write_atomically;
use tilesaga_project::files::{Problem, write_bundle};
use tilesaga_project::mentions::Mention;
use tilesaga_project::{Kind, Project};
use tilesaga_scene::{Art, Stage, Tiles, render};

/// A picture of this many pixels takes 4 GiB to draw.
const MOST_PIXELS: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the project has {} error{}; mend {} and export again", .0.len(), if .0.len() == 1 { "" } else { "s" }, if .0.len() == 1 { "it" } else { "them" })]
    HasErrors(Vec<Finding>),
    #[error(transparent)]
    File(#[from] Problem),
}

/// The project without the images, fonts and sounds that nothing mentions.
fn without_unused_assets(project: &Project) -> Project {
    let mut used = BTreeSet::new();
    project.each_mention(&mut |_, mention| {
        if let Mention::Name(kind, name) = mention {
            used.insert((kind, name));
        }
    });
    let mut lean = project.clone();
    for kind in Kind::ASSETS {
        project
            .names(kind)
            .iter()
            .filter(|name| !used.contains(&(kind, name)))
            .for_each(|name| lean.remove(kind, name));
    }
    lean
}

pub fn export_bundle(project: &Project, out: &Path) -> Result<(), ExportError> {
    let lean = without_unused_assets(project);
    let mut errors = Checker::default().check(&lean, &Default::default()).findings;
    errors.retain(|finding| finding.severity() == Severity::Error);
    if !errors.is_empty() {
        return Err(ExportError::HasErrors(errors));
    }
    if out.extension().is_some_and(|extension| extension == "plist") {
        return Err(Problem::new(
            out,
            "a bundle is not a plist; give it a name such as game.bundle",
        )
        .into());
    }
    Ok(write_atomically(out, [&*write_bundle(&lean)?])?)
}

/// Writes a map's visible layers as a PNG.
pub fn export_map(project: &Project, name: &str, out: &Path) -> Result<(), Problem> {
    let Some(map) = project.maps.get(name) else {
        let names: Vec<_> = project.maps.keys().map(|name| name.as_str()).collect();
        return Err(Problem::new(
            format!("maps/{name}.plist"),
            format!("there is no such map; the project has: {}", names.join(", ")),
        ));
    };
    if !out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Problem::new(
            out,
            "a map is exported as a picture; give a name that ends in .png",
        ));
    }
    let (width, height) = (
        map.area().width() as u64 * u64::from(map.tile_width),
        map.area().height() as u64 * u64::from(map.tile_height),
    );
    if width * height > MOST_PIXELS {
        return Err(Problem::new(
            out,
            format!(
                "the picture would be {width}×{height} pixels, and the limit is as many as 32768×32768"
            ),
        ));
    }
    let art = Art::of(project);
    let tilesets = map.palette.tilesets.iter().map(|name| project.tilesets.get(name).ok_or(name));
    let mut images: Vec<_> = map
        .layers
        .iter()
        .filter(|layer| !layer.hidden)
        .filter_map(|layer| layer.image.as_ref())
        .collect();
    for tileset in tilesets {
        let tileset = tileset.map_err(|name| {
            Problem::new(
                format!("tilesets/{name}.plist"),
                "the map needs this tileset, which is missing",
            )
        })?;
        images.extend(
            tileset
                .image
                .iter()
                .chain(tileset.tiles.iter().filter_map(|(_, tile)| tile.image.as_ref())),
        );
    }
    if let Some(image) = images.into_iter().find(|image| art.picture(image).is_none()) {
        let cause = art
            .decoded(image)
            .and_then(|result| result.clone().err())
            .unwrap_or("the map needs this image, which is missing".into());
        return Err(Problem::new(format!("images/{image}"), cause));
    }
    let picture = render(Stage { map, tiles: &Tiles::new(project, &art, map), art: &art });
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Level(3), FilterType::NoFilter);
    picture.write_with_encoder(encoder).map_err(|error| Problem::new(out, error))?;
    write_atomically(out, [&*png])
}
