//! Takes a region off a map, or carries it elsewhere.

use tilesaga_project::map::{Grid, Region};
use tilesaga_project::{Map, Point, Project};

use super::autotile::Materials;
use super::{Refusal, Stamp};

/// Empties a region of some layers. Autotiles around it get new borders.
pub fn clear(
    project: &Project,
    map: &mut Map,
    layers: &[usize],
    region: &Region,
) -> Result<(), Refusal> {
    let materials = Materials::of(project, map, None)?;
    for &layer in layers {
        Refusal::check_layer(map, layer)?;
        materials.clear(&mut map.layers[layer].cells, region);
    }
    Ok(())
}

/// Moves the tiles of some layers. What passes the map's edge is lost.
pub fn move_tiles(
    project: &Project,
    map: &mut Map,
    layers: &[usize],
    region: &Region,
    by: Point,
) -> Result<(), Refusal> {
    let target = region.moved(by).intersection(&Region::rectangle(map.area()));
    let materials = Materials::of(project, map, None)?;
    for &layer in layers {
        Refusal::check_layer(map, layer)?;
        let stamp = Stamp::from_map(map, &[layer], region);
        materials.clear(&mut map.layers[layer].cells, region);
        if !stamp.is_empty() {
            stamp.apply(map, layer, &target, region.bounds().min + by, None)?;
            materials.fit_seam(&mut map.layers[layer].cells, &target);
        }
    }
    Ok(())
}

fn move_marks<T: Copy + Default + Eq>(marks: &mut Grid<T>, region: &Region, by: Point) {
    if marks.is_untouched(region.bounds()) {
        return;
    }
    let before = marks.clone();
    marks.paint(region, |_, _| T::default());
    marks.paint(&region.moved(by), |at, old| {
        Some(before.get(at - by)).filter(|mark| *mark != T::default()).unwrap_or(old)
    });
}

/// Moves all that is no tile: the objects, and the terrain, collision, roads and density that were painted.
pub fn move_meaning(map: &mut Map, region: &Region, by: Point) {
    move_marks(&mut map.terrain, region, by);
    move_marks(&mut map.collision, region, by);
    move_marks(&mut map.roads, region, by);
    move_marks(&mut map.density, region, by);
    let inside = map.area();
    for object in map.objects.rows_mut().filter(|object| region.contains(object.position)) {
        object.move_by(inside.nearest(object.position + by) - object.position);
    }
}
