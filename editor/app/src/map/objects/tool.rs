//! The tool that places, selects and drags objects.

use egui::{Context, PointerButton};
use tilesaga_project::{Area, Id, Name, Object, ObjectKind, Point};

use super::Placing;
use super::placing::{add, link, place, place_instance, place_start};

use crate::Command;
use crate::desk::Request;
use crate::map::MapEditor;
use crate::map::editor::{Bench, Gesture, Pointer};

/// The part of the selected object that is being dragged.
#[derive(Clone, Copy)]
pub enum Grip {
    Whole,
    /// The whole of an object that was selected already, while it has not left its tile.
    Again(Point),
    Stop(usize),
    /// No object: the drag leaves a trail of instances, and has come to this tile.
    Trail(Point),
}

impl Bench<'_, '_> {
    pub(super) fn edit_object(
        &mut self,
        label: &str,
        object: &Name,
        change: impl FnOnce(&mut Object),
    ) {
        self.desk.edit(label, |project| {
            project.maps.get_mut(self.name)?.objects.get_mut(object).map(change)
        });
        self.refresh();
    }
}

impl MapEditor {
    fn put_down(&mut self, bench: &mut Bench<'_, '_>, placing: Placing, tile: Point, stays: bool) {
        let map = bench.name;
        let placed = match &placing {
            Placing::Stops => {
                return self.object.iter().for_each(|route| {
                    bench.edit_object("Add a stop", route, |route| route.stops.push(tile))
                });
            }
            Placing::Link => {
                match bench.kit.link_from.take().filter(|(from, at)| (from, *at) != (map, tile)) {
                    None => return bench.kit.link_from = Some((map.clone(), tile)),
                    Some((from, at)) => bench
                        .desk
                        .edit("Link maps", |project| link(project, [(&from, at), (map, tile)])),
                }
            }
            Placing::Start => {
                bench.desk.edit("Place the start", |project| place_start(project, map, tile))
            }
            Placing::Kind(kind) => {
                bench.desk.edit("Place an object", |project| place(project, map, *kind, tile))
            }
            Placing::Template(template) => {
                self.gesture = Some(Gesture::Object(Grip::Trail(tile)));
                bench
                    .desk
                    .edit("Place an object", |project| place_instance(project, map, template, tile))
            }
        };
        self.object = placed.flatten();
        bench.kit.placing = match placing {
            Placing::Kind(ObjectKind::Route) => Some(Placing::Stops),
            Placing::Template(_) => Some(placing),
            _ => Some(placing).filter(|_| stays),
        };
        bench.refresh();
    }

    fn trail(&mut self, bench: &mut Bench<'_, '_>, from: Point, to: Point) {
        if let Some(placing @ Placing::Template(_)) = bench.kit.placing.clone() {
            from.line_to(to)
                .skip(1)
                .for_each(|tile| self.put_down(bench, placing.clone(), tile, true));
        }
    }

    /// Selects what is on a tile or, if that is selected, the next of the objects that share it.
    fn select_next(&mut self, bench: &mut Bench<'_, '_>, tile: Point) {
        let cast = bench.cast();
        let figures = cast.around(Area::around(tile, 0)).into_iter();
        let here: Vec<_> = figures
            .filter(|each| {
                [each.position, each.object.position].contains(&tile)
                    || each.object.stops.contains(&tile)
            })
            .map(|each| each.name)
            .collect();
        let next = here
            .iter()
            .position(|name| Some(*name) == self.object.as_ref())
            .map_or(0, |current| (current + 1) % here.len());
        self.object = here.get(next).copied().cloned();
    }

    fn grip(&self, bench: &Bench<'_, '_>, tile: Point, whole: Grip) -> Option<Grip> {
        let object = bench.map.objects.get(self.object.as_ref()?)?;
        let stop = object.stops.iter().position(|stop| *stop == tile);
        stop.map(Grip::Stop).or((object.position == tile).then_some(whole))
    }

    /// Takes hold of the selected object if it is on the tile, and otherwise of what is.
    fn grab(&mut self, bench: &mut Bench<'_, '_>, tile: Point) {
        let grip = self.grip(bench, tile, Grip::Again(tile)).or_else(|| {
            self.select_next(bench, tile);
            self.grip(bench, tile, Grip::Whole)
        });
        self.gesture = grip.map(Gesture::Object);
    }

    pub(in crate::map) fn use_object_tool(&mut self, bench: &mut Bench<'_, '_>, pointer: &Pointer) {
        let tile = bench.map.area().nearest(pointer.tile);
        if bench.kit.placing == Some(Placing::Stops) && self.object.is_none() {
            bench.kit.placing = None;
        }
        self.last_tile = Some(tile);
        match (pointer.pressed, bench.kit.placing.clone()) {
            (Some(PointerButton::Secondary), _) => {
                (bench.kit.placing, bench.kit.link_from) = (None, None)
            }
            (Some(_), Some(placing)) if tile == pointer.tile => {
                self.put_down(bench, placing, tile, pointer.modifiers.shift)
            }
            (Some(_), None) => self.grab(bench, pointer.tile),
            _ => {}
        }
        if let Some(Gesture::Object(Grip::Trail(from))) = self.gesture {
            return self.trail(bench, from, tile);
        }
        if let Some(Gesture::Object(Grip::Again(from))) = self.gesture {
            if from != tile {
                self.gesture = Some(Gesture::Object(Grip::Whole));
            } else if pointer.is_released {
                return self.select_next(bench, tile);
            }
        }
        if let Some((&Gesture::Object(grip), name)) =
            self.gesture.as_ref().zip(self.object.as_ref())
        {
            bench.edit_object("Move an object", name, |object| match grip {
                Grip::Whole | Grip::Again(_) => object.position = tile,
                Grip::Trail(_) => {}
                Grip::Stop(index) => {
                    object.stops.get_mut(index).into_iter().for_each(|stop| *stop = tile)
                }
            });
        }
    }

    /// Copies, cuts, pastes or deletes.
    pub(in crate::map) fn edit_objects(
        &mut self,
        command: Command,
        context: &Context,
        bench: &mut Bench<'_, '_>,
    ) {
        if command == Command::Paste {
            let Some((name, mut object)) = bench.kit.copied_object.clone() else {
                return bench.desk.notice("No object has been copied.");
            };
            object.id = Some(Id::random());
            object.move_by(
                bench.map.area().nearest(self.last_tile.unwrap_or(object.position))
                    - object.position,
            );
            return self.object = bench
                .desk
                .edit("Paste", |project| add(project, bench.name, &name, object))
                .flatten();
        }
        let Some((name, object)) = self
            .object
            .clone()
            .and_then(|name| Some((name.clone(), bench.map.objects.get(&name)?.clone())))
        else {
            return bench.desk.notice("Click an object first.");
        };
        if command != Command::Delete {
            context.copy_text(name.to_string());
            bench.kit.copied_object = Some((name.clone(), object));
        }
        if command != Command::Copy {
            bench.desk.ask(Request::DeleteObject(bench.name.clone(), name));
        }
    }
}
