//! A map's plist.

use super::rows::{CellWriter, read_cells, read_marks, write_marks};
use super::{Layer, MAX_LAYERS, MAX_SIDE, Map};
use crate::plist::{Field, Fields, Misread, Read, Step, Tree};

/// Takes or puts the fields that are plain values, with `$blank` giving their defaults.
macro_rules! plain_fields {
    ($type:ty: $($field:ident as $key:literal),*) => {
        impl $type {
            fn take_plain(&mut self, fields: &mut Fields) -> Read<()> {
                $(if let Some(value) = fields.take($key)? {
                    self.$field = value;
                })*
                Ok(())
            }

            fn put_plain(&self, blank: &Self) -> Fields {
                let mut fields = Fields::around(&self.rest);
                $(fields.put($key, &self.$field, Some(&blank.$field));)*
                fields
            }
        }
    };
}

plain_fields!(Map: id as "id", fog as "fog", ambient as "ambient", music as "music", crowds as "crowds",
     terrain_names as "terrainNames", objects as "objects");
plain_fields!(Layer: name as "name", opacity as "opacity", locked as "locked", hidden as "hidden",
    above_creatures as "aboveCreatures", conditions as "conditions", image as "image", image_offset as "imageOffset");

fn size(fields: &mut Fields, key: &str) -> Read<u16> {
    match fields.require::<i64>(key)?.try_into() {
        Ok(size @ 1..=MAX_SIDE) => Ok(size),
        _ => Err(Misread::new(format!("this must be from 1 to {MAX_SIDE}")).under(key)),
    }
}

impl Map {
    /// Bytes that hold the file of most maps of this size.
    pub(crate) fn room_for_file(&self) -> usize {
        const BYTES_A_TILE: usize = 5;
        (self.area().count() * BYTES_A_TILE).saturating_mul(self.layers.len()).min(1 << 28)
    }

    fn read_layer(&mut self, tree: Tree) -> Read<Layer> {
        let mut fields = Fields::of(tree)?;
        let mut layer = Layer::new("", self);
        layer.take_plain(&mut fields)?;
        if let Some(cells) =
            fields.take_with("rows", |rows| read_cells(rows, self.area(), &mut self.palette))?
        {
            layer.cells = cells;
        }
        layer.rest = fields.into_rest();
        Ok(layer)
    }

    fn read_layers(&mut self, tree: Tree) -> Read<Vec<Layer>> {
        let Tree::Array(layers) = tree else { return Err(tree.is_not("an <array>")) };
        if layers.len() > MAX_LAYERS {
            return Err(Misread::new(format!(
                "a map can have at most {MAX_LAYERS} layers; merge some"
            )));
        }
        let read = |(index, layer)| {
            self.read_layer(layer).map_err(|error| error.within(Step::Index(index)))
        };
        layers.into_iter().enumerate().map(read).collect()
    }
}

impl Field for Map {
    fn read(tree: Tree) -> Read<Self> {
        let fields = &mut Fields::of(tree)?;
        let mut map = Self::new(
            size(fields, "width")?,
            size(fields, "height")?,
            size(fields, "tileWidth")?,
            size(fields, "tileHeight")?,
        );
        let area = map.area();
        map.take_plain(fields)?;
        map.palette.tilesets = fields.take("tilesets")?.unwrap_or_default();
        map.layers =
            fields.take_with("layers", |layers| map.read_layers(layers))?.unwrap_or_default();
        let terrains = map.terrain_names.len();
        map.terrain = fields
            .take_with("terrain", |rows| read_marks(rows, area, terrains))?
            .unwrap_or(map.terrain);
        map.collision = fields
            .take_with("collision", |rows| read_marks(rows, area, usize::MAX))?
            .unwrap_or(map.collision);
        map.roads = fields
            .take_with("roads", |rows| read_marks(rows, area, usize::MAX))?
            .unwrap_or(map.roads);
        map.density = fields
            .take_with("density", |rows| read_marks(rows, area, usize::MAX))?
            .unwrap_or(map.density);
        map.rest = std::mem::take(fields).into_rest();
        Ok(map)
    }

    fn write(&self) -> Tree {
        let blank = Self::new(1, 1, 1, 1);
        let cells = CellWriter::new(&self.palette);
        let layers = self.layers.iter().map(|layer| {
            let mut fields = layer.put_plain(&Layer::new("", &blank));
            fields.put_tree("rows", cells.write(&layer.cells));
            fields.into_tree()
        });
        let mut fields = self.put_plain(&blank);
        fields.put("width", &self.area().width(), None);
        fields.put("height", &self.area().height(), None);
        fields.put("tileWidth", &self.tile_width, None);
        fields.put("tileHeight", &self.tile_height, None);
        fields.put("tilesets", &self.palette.tilesets, None);
        fields.put_tree("layers", Tree::Array(layers.collect()));
        fields.put_tree("terrain", write_marks(&self.terrain));
        fields.put_tree("collision", write_marks(&self.collision));
        fields.put_tree("roads", write_marks(&self.roads));
        fields.put_tree("density", write_marks(&self.density));
        fields.into_tree()
    }
}
