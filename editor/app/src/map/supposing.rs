//! The box over the canvas whose flags and items the map is shown under.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Area, Frame, Order, Pos2, Ui};
use lucide_icons::Icon;
use tilesaga_project::mentions::{self, Mention};
use tilesaga_project::{Condition, Id, Map, Name, Object, PRIVATE_PREFIX, Table};
use tilesaga_sim::Story;

use super::editor::Bench;
use crate::widgets::{Supposed, hint, icon_button, section};

/// The flags and the items that a map's looks depend on. Private flags are only those of `selected`.
fn deciding(map: &Map, objects: &Table<Object>, selected: Option<&Name>) -> [Vec<Name>; 2] {
    let (mut flags, mut items) = (BTreeSet::new(), BTreeSet::new());
    let mut read = |conditions: &[Condition], is_selected: bool| {
        mentions::conditions(conditions, &mut |mention| match mention {
            Mention::Flag(_, flag, _) if is_selected || !flag.starts_with(PRIVATE_PREFIX) => {
                _ = flags.insert(flag.clone())
            }
            Mention::Item(item, _) => _ = items.insert(item.clone()),
            _ => {}
        })
    };
    map.layers.iter().for_each(|layer| read(&layer.conditions, false));
    for (name, object) in objects.iter() {
        object.states.iter().for_each(|state| read(&state.conditions, selected == Some(name)));
    }
    [flags, items].map(Vec::from_iter)
}

/// The map with the layers faded that do not exist in a story.
pub fn faded(map: &Arc<Map>, story: &Story<'_>) -> Arc<Map> {
    let mut faded = map.clone();
    for (index, layer) in map.layers.iter().enumerate() {
        if !story.holds(&layer.conditions) {
            Arc::make_mut(&mut faded).layers[index].opacity /= 4;
        }
    }
    faded
}

#[derive(Default)]
pub struct Supposing {
    /// The project's revision and the selected object, when `names` were listed.
    listed: Option<(u64, Option<Name>)>,
    names: [Vec<Name>; 2],
}

impl Supposing {
    pub fn ui(
        &mut self,
        ui: &Ui,
        corner: Pos2,
        bench: &mut Bench<'_, '_>,
        selected: Option<&Name>,
    ) {
        let (objects, now) = (bench.cast().objects, (bench.desk.revision(), selected.cloned()));
        if self.listed.as_ref() != Some(&now) {
            (self.names, self.listed) = (deciding(&bench.map, &objects, selected), Some(now));
        }
        let owner = selected.and_then(|name| Some(Id::or_name(&objects.get(name)?.id, name)));
        let (kit, schema) = (&mut *bench.kit, bench.desk.schema());
        let before = (kit.supposed.clone(), kit.is_supposing);
        let contents = |ui: &mut Ui| {
            ui.set_width(230.0);
            section(ui, "Show the map with", |ui| {
                kit.is_supposing &= !icon_button(ui, Icon::X, "Close the flags").clicked();
                if icon_button(ui, Icon::RotateCcw, "As in a new game").clicked() {
                    kit.supposed = Supposed::default();
                }
            });
            match self.names.iter().all(Vec::is_empty) {
                true => hint(ui, "Nothing here depends on a flag or an item."),
                false => kit.supposed.ui(
                    ui,
                    schema,
                    self.names.each_ref().map(Vec::as_slice),
                    owner,
                    8.0,
                ),
            }
        };
        let area = Area::new(ui.scope_id().with("supposing")).order(Order::Middle);
        area.fixed_pos(corner).show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, contents));
        if (&before.0, before.1) != (&kit.supposed, kit.is_supposing) {
            ui.ctx().request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use tilesaga_project::map::Layer;
    use tilesaga_project::{Operation, Project};
    use tilesaga_sim::{Memory, Schema};

    use super::*;

    #[test]
    fn a_bridge_is_faint_until_it_is_built() {
        let (mut project, mut map) = (Project::default(), Map::new(4, 4, 16, 16));
        map.layers = vec![Layer::new("River", &map), Layer::new("Bridge", &map)];
        map.layers[1].conditions = vec![Condition::flag("built", Operation::Equals, "true")];
        project.maps.insert("ford", map.clone());
        let (schema, map) = (Schema::of(&project), Arc::new(map));
        let story = &mut Story::new(&schema, Memory::default());
        let opacities = |story: &Story<'_>| {
            Vec::from_iter(faded(&map, story).layers.iter().map(|layer| layer.opacity))
        };
        assert_eq!(opacities(story), [100, 25]);
        story.set_number("built", 1);
        assert_eq!(opacities(story), [100, 100]);
    }
}
