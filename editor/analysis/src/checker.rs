//! Checks a whole project, and after an edit only what the edit can have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use tilesaga_project::files::{Part, Problem};
use tilesaga_project::map::Region;
use tilesaga_project::{Conversation, Kind, Name, Project, Site};
use tilesaga_scene::{check_font, decode_image};
use tilesaga_sim::Schema;

use crate::finding::sentence;
use crate::wording::is_only_reworded;
use crate::{
    Code, Finding, FlagUses, Severity, database, entries, links, maps, names, reach, responses,
    states,
};

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Errors first, then by site.
    pub findings: Vec<Finding>,
    pub schema: Arc<Schema>,
    pub flag_uses: BTreeMap<Name, FlagUses>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        let up_to = |last: &dyn Fn(Severity) -> bool| {
            self.findings.partition_point(|finding| last(finding.severity()))
        };
        up_to(&|each| each <= severity) - up_to(&|each| each < severity)
    }
}

#[derive(Default)]
pub struct Checker {
    /// What was checked last, before and after its templates were expanded, and what it gave.
    written: Project,
    project: Project,
    schema: Arc<Schema>,
    has_new_schema: bool,
    by_definition: BTreeMap<(Kind, Name), Vec<Finding>>,
    open_ground: BTreeMap<Name, Arc<Region>>,
    last: Option<(BTreeMap<Part, Problem>, Report)>,
}

fn check_conversation(name: &Name, conversation: &Conversation, schema: &Schema) -> Vec<Finding> {
    let mut findings = Vec::new();
    entries::check(name, conversation, schema, &mut findings);
    links::check(name, conversation, &mut findings);
    for (id, node) in conversation.nodes.iter() {
        responses::check(name, id, node, schema, &mut findings);
    }
    findings
}

/// The findings that depend on one definition and the schema alone.
fn check_definition(
    project: &Project,
    schema: &Schema,
    kind: Kind,
    name: &Name,
) -> Option<Vec<Finding>> {
    Some(match kind {
        Kind::Conversation => check_conversation(name, project.conversations.get(name)?, schema),
        Kind::Map => {
            let map = project.maps.get(name)?;
            [maps::check_roads(name, map), states::check_map(name, map, schema)].concat()
        }
        _ => {
            let cause = match kind {
                Kind::Font => check_font(&project.fonts.get(name)?.0).err()?,
                _ => decode_image(&project.images.get(name)?.0).err()?,
            };
            vec![Finding::new(
                Code::Unreadable,
                Site::Definition(kind, name.clone()),
                sentence(&cause),
            )]
        }
    })
}

impl Checker {
    /// `unreadable` are the project's files that could not be read.
    pub fn check(&mut self, project: &Project, unreadable: &BTreeMap<Part, Problem>) -> Report {
        if let Some((was_unreadable, report)) = &self.last
            && was_unreadable == unreadable
            && is_only_reworded(&self.written, project, &report.findings)
        {
            return report.clone();
        }
        self.written = project.clone();
        let project = &project.expanded();
        let schema = Schema::of(project);
        if schema != *self.schema {
            self.schema = Arc::new(schema);
            self.by_definition.retain(|(kind, _), _| Kind::ASSETS.contains(kind));
            self.has_new_schema = true;
        }
        let mut findings: Vec<_> =
            unreadable.iter().map(|(part, problem)| Finding::of_problem(part, problem)).collect();
        let schema = self.schema.clone();
        let (flag_uses, ()) = rayon::join(
            || names::check(project, &schema, unreadable, &mut findings),
            || self.catch_up(project),
        );
        database::check(project, &mut findings);
        findings.extend(self.by_definition.values().flatten().cloned());
        if unreadable.keys().all(|part| {
            matches!(
                part,
                Part::File(Kind::Conversation | Kind::Test | Kind::Font | Kind::Sound, _)
            )
        }) {
            maps::check(project, &self.open_ground, &mut findings);
        }
        states::check_templates(&self.written, &schema, &mut findings);
        states::drop_echoes(project, &mut findings);
        findings
            .sort_by(|a, b| (a.severity(), a.site.owner()).cmp(&(b.severity(), b.site.owner())));
        let report = Report { findings, schema, flag_uses };
        self.last = Some((unreadable.clone(), report.clone()));
        report
    }

    fn catch_up(&mut self, project: &Project) {
        let is_all = std::mem::take(&mut self.has_new_schema);
        let changed = |kind| {
            let names = if is_all && !Kind::ASSETS.contains(&kind) {
                project.names(kind)
            } else {
                project.changed_since(&self.project, kind)
            };
            names.into_iter().map(move |name| (kind, name))
        };
        let stale: Vec<_> = [Kind::Conversation, Kind::Map, Kind::Image, Kind::Font]
            .into_iter()
            .flat_map(changed)
            .collect();
        let fresh: Vec<_> = stale
            .par_iter()
            .map(|(kind, name)| {
                check_definition(project, &self.schema, *kind, name).unwrap_or_default()
            })
            .collect();
        self.by_definition.extend(stale.into_iter().zip(fresh));

        let same_tiles = project.tilesets.is_copy_of(&self.project.tilesets);
        let maps: Vec<_> = project.maps.iter().collect();
        let open = maps.into_par_iter().map(|(name, map)| {
            let is_same = |old: &tilesaga_project::Map| {
                old.layers == map.layers
                    && old.collision == map.collision
                    && map.palette.extends(&old.palette)
            };
            let kept = self
                .open_ground
                .get(name)
                .filter(|_| same_tiles && self.project.maps.get(name).is_some_and(is_same));
            (
                name.clone(),
                kept.cloned().unwrap_or_else(|| Arc::new(reach::open_ground(project, map))),
            )
        });
        self.open_ground = open.collect();
        self.project = project.clone();
    }
}
