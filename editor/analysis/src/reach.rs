//! Where the player can walk, given the best case for every door and conditional layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilesaga_project::map::{Layer, Region};
use tilesaga_project::mentions::{self, Mention, PlaceUse};
use tilesaga_project::{
    Area, Direction, Event, HookKind, Kind, Map, Name, Object, Place, Point, Project, Site,
};
use tilesaga_sim::{Ground, LayerSet, Square};

/// The tiles that are not solid under some choice of the conditional layers.
pub(crate) fn open_ground(project: &Project, map: &Arc<Map>) -> Region {
    // The topmost layer that speaks decides, so adding the conditional layers one at a time covers every case.
    let conditional = map.layers.iter().filter(|layer| !layer.conditions.is_empty()).map(Some);
    let open = |added: Option<&Layer>| {
        let layers = LayerSet::of(map, |layer| {
            layer.conditions.is_empty() || added.is_some_and(|added| std::ptr::eq(added, layer))
        });
        let ground = Ground::new(project, map.clone(), layers);
        let mut squares = vec![Square::default(); map.area().width() as usize];
        Region::from_rows(map.area(), |y, open| {
            ground.read(Area::sized(Point::new(0, y), map.area().width(), 1), &mut squares);
            open.iter_mut().zip(&squares).for_each(|(open, square)| *open = !square.solid);
        })
    };
    conditional.fold(open(None), |region, layer| region.union(&open(layer)))
}

/// Whether the player can never walk across an object: it is always solid, or always a teleport.
fn always_bars(object: &Object) -> bool {
    object.states.first().is_some_and(|state| {
        let entered = state
            .hooks
            .iter()
            .filter(|hook| hook.on == HookKind::Enter && !hook.once)
            .flat_map(|hook| &hook.triggers);
        let mut sure_events = entered
            .filter(|trigger| trigger.conditions.is_empty())
            .flat_map(|trigger| &trigger.events);
        let bars = state.solid || sure_events.any(|event| matches!(event, Event::Teleport(_)));
        bars && !object.pushable
            && state.conditions.is_empty()
            && state.creature.is_none()
            && state.place.is_none()
    })
}

/// The tiles on which an object stands in one state or another.
pub(crate) fn stations(map: &Map, object: &Object) -> Vec<Point> {
    let station = |place: &Option<Name>| {
        place.as_ref().and_then(|name| map.objects.get(name)).unwrap_or(object).position
    };
    let mut stations: Vec<_> = object.states.iter().map(|state| station(&state.place)).collect();
    stations.extend(object.states.is_empty().then_some(object.position));
    stations.dedup();
    stations
}

/// Whether a player who can walk on `reached` can get onto a tile, or use what stands there.
pub(crate) fn touches(reached: &Region, open: &Region, at: Point) -> bool {
    let beside = |side: &Direction| reached.contains(at + side.offset());
    let round_a_corner = |corner: &Direction| {
        let Point { x, y } = corner.offset();
        beside(corner)
            && (open.contains(at + Point::new(x, 0)) || open.contains(at + Point::new(0, y)))
    };
    reached.contains(at)
        || Direction::SIDES.iter().any(beside)
        || Direction::CORNERS.iter().any(round_a_corner)
}

/// The tiles that the player can reach on each map that can be reached at all.
pub(crate) fn reached<'p>(
    project: &'p Project,
    open: &BTreeMap<Name, Arc<Region>>,
) -> BTreeMap<&'p Name, Region> {
    // The start, and teleports in conversations, items and deaths, which may happen anywhere.
    let mut arrivals: Vec<&Place> = Vec::new();
    project.each_mention(&mut |site, mention| {
        if let Mention::Place(PlaceUse::Arrival, place) = mention
            && !matches!(
                site,
                Site::Object { .. } | Site::Definition(Kind::Map | Kind::Template, _)
            )
        {
            arrivals.push(place);
        }
    });
    let mut walkable: BTreeMap<&Name, Region> = BTreeMap::new();
    let mut reached: BTreeMap<&Name, Region> = BTreeMap::new();
    while let Some(place) = arrivals.pop() {
        let Some(((map, landing), open)) =
            project.maps.get(&place.map).zip(project.object(place)).zip(open.get(&place.map))
        else {
            continue;
        };
        let walkable = walkable.entry(&place.map).or_insert_with(|| {
            open.without(
                &map.objects
                    .iter()
                    .filter(|(_, object)| {
                        always_bars(object) && map.area().contains(object.position)
                    })
                    .map(|(_, object)| object.position)
                    .collect(),
            )
        });
        let before = reached.remove(&place.map).unwrap_or_default();
        let seeds = Direction::SIDES
            .map(|side| landing.position + side.offset())
            .into_iter()
            .chain([landing.position]);
        let seeds: Vec<_> =
            seeds.filter(|seed| walkable.contains(*seed) && !before.contains(*seed)).collect();
        let gained =
            if seeds.is_empty() { Region::default() } else { walkable.connected_to(seeds) };
        for (_, object) in map.objects.iter().filter(|_| !gained.is_empty()) {
            if stations(map, object).into_iter().any(|at| touches(&gained, open, at)) {
                mentions::in_object(object, &mut |mention| {
                    if let Mention::Place(PlaceUse::Arrival, place) = mention {
                        arrivals.push(place);
                    }
                });
            }
        }
        reached.insert(&place.map, before.union(&gained));
    }
    reached
}
