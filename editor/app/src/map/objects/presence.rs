//! When an object is there, and where it turns up once it is gone.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::*;

use super::placing::add;
use super::states::Setting;
use crate::desk::Desk;
use crate::widgets::{button, conditions, conditions_or, pick_tile};

/// A state's conditions as those that bring it and those that take it away.
///
/// The second are kept last, as "not all of" one group. Typing "not" into the first never gives that shape.
fn split(conditions: &[Condition]) -> (Vec<Condition>, Vec<Condition>) {
    if let [present @ .., Condition { test: Test::Group(Group::Not, denied), .. }] = conditions
        && let [Condition { test: Test::Group(Group::All, gone), .. }] = &denied[..]
        && !gone.is_empty()
    {
        return (present.to_vec(), gone.clone());
    }
    (conditions.to_vec(), Vec::new())
}

fn join((mut present, gone): (Vec<Condition>, Vec<Condition>)) -> Vec<Condition> {
    if !gone.is_empty() {
        present.push(Condition::group(Group::Not, vec![Condition::group(Group::All, gone)]));
    }
    present
}

pub fn ui(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, state: &mut ObjectState) {
    let before = split(&state.conditions);
    let mut both = before.clone();
    conditions(ui, desk, "Present if", &mut both.0);
    conditions_or(ui, desk, "Gone while", "never", &mut both.1);
    if let (Site::Object { map, object }, [_, ..]) = (&setting.site, &both.1[..]) {
        let opener = button(ui, Icon::Footprints, "Meanwhile it is elsewhere…");
        let heading =
            |ui: &mut Ui| _ = ui.label(format!("Click where {object} turns up, on any map"));
        let first = Place::new(map.clone(), object.clone());
        let marked = desk.project().object(&first).map(|object| object.position);
        if let Some((map, tile)) = pick_tile(&opener, desk, (map, marked), heading)
            && let Some(Some(object)) =
                desk.edit("Place an object", |project| place_sequel(project, &first, &map, tile))
        {
            desk.go(Site::Object { map, object });
        }
    }
    if both != before {
        state.conditions = join(both);
    }
}

/// Places a copy of `first` that is present while `first` is gone.
fn place_sequel(project: &mut Project, first: &Place, map: &Name, at: Point) -> Option<Name> {
    let mut sequel =
        Object { id: Some(Id::random()), position: at, ..project.object(first)?.clone() };
    for state in &mut sequel.states {
        (state.conditions, state.place) = (split(&state.conditions).1, None);
        state.route.take_if(|_| *map != first.map);
    }
    sequel.owner.take_if(|_| *map != first.map);
    add(project, map, &first.place, sequel)
}
