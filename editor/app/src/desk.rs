//! What every panel works with: the project to read, and ways to edit it or to ask the shell for something.

use std::sync::Arc;

use foldhash::HashMap;
use tilesaga_analysis::{Finding, Remedy, Report, Severity, Witness};
use tilesaga_document::Document;
use tilesaga_player::canvas::Textures;
use tilesaga_project::{Kind, Name, Named, NodeId, Point, Project, Site};
use tilesaga_scene::Art;
use tilesaga_sim::Schema;

use crate::Command;

/// A report, with its findings sorted by where they show.
#[derive(Default)]
pub struct Checked {
    pub report: Report,
    by_site: HashMap<Site, Vec<usize>>,
    worst: HashMap<Kind, Severity>,
}

impl Checked {
    pub fn new(report: Report) -> Self {
        let mut by_site: HashMap<Site, Vec<usize>> = HashMap::default();
        let mut worst = HashMap::default();
        for (index, finding) in report.findings.iter().enumerate() {
            let mut sites = vec![finding.site.clone()];
            if let Some((kind, name)) = finding.site.owner() {
                worst.entry(kind).or_insert(finding.severity());
                sites.extend(
                    finding
                        .nodes
                        .iter()
                        .map(|node| Site::Node { conversation: name.clone(), node: node.clone() }),
                );
                sites.push(Site::Definition(kind, name.clone()));
            }
            for site in sites {
                let listed = by_site.entry(site).or_default();
                if listed.last() != Some(&index) {
                    listed.push(index);
                }
            }
        }
        Self { report, by_site, worst }
    }

    /// The severity of the worst finding in a table.
    pub fn worst_in(&self, kind: Kind) -> Option<Severity> {
        self.worst.get(&kind).copied()
    }

    /// The findings at or within a site, the most severe first.
    pub fn at(&self, site: &Site) -> impl Iterator<Item = &Finding> + use<'_> {
        self.by_site.get(site).into_iter().flatten().map(|index| &self.report.findings[*index])
    }
}

/// What a panel asks of the shell. It is done at the end of the frame.
#[derive(Clone, Debug)]
pub enum Request {
    Run(Command),
    /// Show a site, and on a map a tile.
    Go(Site, Option<Point>),
    Create(Kind),
    Rename(Named),
    Duplicate(Kind, Name),
    Delete(Kind, Name),
    /// Delete an object of a map.
    DeleteObject(Name, Name),
    /// Preview a conversation under a witness, from a node or else from its beginning.
    Preview(Name, Option<NodeId>, Witness),
    /// Fix one overlap of a conversation, or else all.
    Fix(Name, Option<[NodeId; 2]>, Remedy),
    /// Say something in the status bar.
    Notice(String),
}

pub struct Desk<'a> {
    pub(crate) document: &'a mut Document,
    /// The latest check, which may be a few edits behind.
    pub checked: &'a Arc<Checked>,
    pub art: &'a Art,
    pub textures: &'a mut Textures,
    /// What plays sound on this machine.
    pub speaker: Option<&'a tilesaga_player::Speaker>,
    pub requests: &'a mut Vec<Request>,
}

impl<'a> Desk<'a> {
    /// The project as it is now. The copy costs next to nothing.
    pub fn project(&self) -> Project {
        self.document.project().clone()
    }

    pub fn revision(&self) -> u64 {
        self.document.revision()
    }

    pub fn schema(&self) -> &'a Schema {
        &self.checked.report.schema
    }

    /// Hands an edit to the document. All the edits of one gesture become one undo step.
    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Project) -> T) -> Option<T> {
        self.document.edit(label, change).map_err(|refusal| self.notice(refusal.to_string())).ok()
    }

    /// Lets a form change a copy of something, and stores the copy if it did.
    pub fn revise<T: Clone + PartialEq>(
        &mut self,
        label: &str,
        value: &T,
        form: impl FnOnce(&mut Self, &mut T),
        store: impl FnOnce(&mut Project, T),
    ) {
        let mut draft = value.clone();
        form(self, &mut draft);
        if draft != *value {
            self.edit(label, |project| store(project, draft));
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn go(&mut self, site: Site) {
        self.ask(Request::Go(site, None));
    }

    pub fn notice(&mut self, message: impl Into<String>) {
        self.ask(Request::Notice(message.into()));
    }
}
