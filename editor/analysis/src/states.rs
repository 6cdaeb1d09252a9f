//! Findings about objects: states that can never apply, and overrides that override nothing.

use tilesaga_project::{Filling, Keyword, Kind, Map, Name, Object, Project, Site};
use tilesaga_sim::Schema;

use crate::logic::Logic;
use crate::{Code, Finding};

/// The first state that holds applies, so one never does if no values make it hold and all before it fail.
pub(crate) fn check_states(
    site: impl Fn() -> Site,
    object: &Object,
    schema: &Schema,
) -> Vec<Finding> {
    let (mut findings, mut earlier_fail) = (Vec::new(), Vec::new());
    if matches!(&object.states[..], [only] if only.conditions.is_empty()) {
        return findings;
    }
    let logic = &mut Logic::new(schema);
    for (number, state) in (1..).zip(&object.states) {
        let Some(holds) = logic.all(&state.conditions) else { continue };
        let applies = logic.and(earlier_fail.iter().copied().chain([holds]).collect());
        if logic.solve(applies).is_none() {
            let cause = match logic.solve(holds) {
                Some(_) => "whenever it holds, an earlier state does too; move it up",
                None => "no values make its conditions hold",
            };
            let message = format!("State {number} can never apply: {cause}.");
            findings.push(Finding {
                state: Some(number - 1),
                ..Finding::new(Code::StateNever, site(), message)
            });
        }
        earlier_fail.push(!holds);
    }
    findings
}

pub(crate) fn check_map(name: &Name, map: &Map, schema: &Schema) -> Vec<Finding> {
    let objects = map.objects.iter();
    objects
        .flat_map(|(key, object)| {
            check_states(|| Site::Object { map: name.clone(), object: key.clone() }, object, schema)
        })
        .collect()
}

/// `project` is as it was written, with its instances not expanded.
pub(crate) fn check_templates(project: &Project, schema: &Schema, findings: &mut Vec<Finding>) {
    if project.templates.is_empty() {
        return;
    }
    for (name, template) in project.templates.iter() {
        findings.extend(check_states(
            || Site::Definition(Kind::Template, name.clone()),
            template,
            schema,
        ));
    }
    let objects = project
        .maps
        .iter()
        .flat_map(|(name, map)| map.objects.iter().map(move |each| (name, each)));
    for (map, (key, object)) in objects.filter(|(_, (_, object))| !object.overrides.is_empty()) {
        let Some(fields) = object
            .template
            .as_ref()
            .and_then(|name| project.templates.get(name))
            .map(Object::fields)
        else {
            continue;
        };
        for stale in object.overrides.iter().filter(|each| !fields.contains(&each.field)) {
            let field = match &stale.field {
                Filling::Name(kind, name) => format!("the {} {name}", kind.label()),
                Filling::Place(place) => format!("the place {} on {}", place.place, place.map),
                Filling::Neighbour(name) => format!("the object {name}"),
                Filling::Text(text) => format!("the text “{text}”"),
            };
            let site = Site::Object { map: map.clone(), object: key.clone() };
            findings.push(Finding::new(
                Code::UnusedOverride,
                site,
                format!("It overrides {field}, which its template no longer has."),
            ));
        }
    }
}

/// Drops what is found in an instance and in its template alike. It is mended once, in the template.
pub(crate) fn drop_echoes(project: &Project, findings: &mut Vec<Finding>) {
    let of_templates = findings.iter().filter_map(|finding| match &finding.site {
        Site::Definition(Kind::Template, name) => Some((name.clone(), finding.message.clone())),
        _ => None,
    });
    let known: Vec<_> = of_templates.collect();
    findings.retain(|finding| {
        let Site::Object { map, object } = &finding.site else { return true };
        let template =
            project.maps.get(map).and_then(|map| map.objects.get(object)?.template.as_ref());
        !known.iter().any(|(name, message)| Some(name) == template && *message == finding.message)
    });
}
