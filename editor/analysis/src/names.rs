//! Findings about what a project mentions: unknown names, bad values, and flags that look like typos.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use tilesaga_project::files::{Part, Problem};
use tilesaga_project::mentions::{FlagUse, Mention};
use tilesaga_project::{Keyword, Kind, Name, PRIVATE_PREFIX, Project, Site, placeholders};
use tilesaga_sim::Schema;

use crate::typed::quoted;
use crate::{Code, Finding, database, values};

/// Where one flag is read and where it is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FlagUses {
    pub read: Vec<Site>,
    pub set: Vec<Site>,
}

/// Finds near names, until so many have been compared that a check would lag. A project with that many
/// unknown names has more than a typo.
struct Speller {
    comparisons_left: usize,
}

impl Speller {
    const MOST_COMPARISONS: usize = 30_000;

    /// " Did you mean …?", if one of `names` is near enough.
    fn suggestion<'a>(&mut self, name: &str, names: impl IntoIterator<Item = &'a Name>) -> String {
        if self.comparisons_left == 0 {
            return String::new();
        }
        let (lower, allowed) = (name.to_lowercase(), (name.chars().count() / 4).clamp(1, 3));
        let near = names
            .into_iter()
            .inspect(|_| self.comparisons_left = self.comparisons_left.saturating_sub(1))
            .filter(|other| **other != name && other.len().abs_diff(name.len()) <= allowed);
        let nearest =
            near.map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other)).min();
        nearest
            .filter(|(distance, _)| *distance <= allowed && *distance < name.chars().count())
            .map(|(_, other)| format!(" Did you mean {other}?"))
            .unwrap_or_default()
    }
}

struct Names<'a> {
    project: &'a Project,
    schema: &'a Schema,
    /// What a file that cannot be read would define is not held against those who mention it.
    unreadable: &'a BTreeMap<Part, Problem>,
    uses: HashMap<Name, FlagUses>,
    /// Where each command is reacted to, and where it is given.
    commands: BTreeMap<Name, [Vec<Site>; 2]>,
    audiences: HashMap<Name, bool>,
    speller: Speller,
    suggestions: HashMap<(Kind, Name), String>,
    findings: &'a mut Vec<Finding>,
}

impl Names<'_> {
    fn report(&mut self, code: Code, site: &Site, message: Option<String>) {
        let finding = message.map(|message| Finding::new(code, site.clone(), message));
        if finding.as_ref() != self.findings.last() {
            self.findings.extend(finding);
        }
    }

    fn definition(&mut self, site: &Site, kind: Kind, name: &Name) {
        if self.project.has(kind, name) || self.unreadable.contains_key(&Part::holding(kind, name))
        {
            return;
        }
        let hint = self
            .suggestions
            .entry((kind, name.clone()))
            .or_insert_with(|| self.speller.suggestion(name, &self.project.names(kind)));
        let message = match name.is_empty() {
            true => format!("No {} is chosen.", kind.label()),
            false => format!("There is no {} called {name}.{hint}", kind.label()),
        };
        self.report(Code::UnknownName, site, Some(message));
    }

    fn object(&mut self, site: &Site, map: &Name, object: &Name) {
        let Some(objects) = self.project.maps.get(map).map(|map| &map.objects) else {
            return self.definition(site, Kind::Map, map);
        };
        let message = || {
            format!(
                "The map {map} has no place called “{object}”.{}",
                self.speller.suggestion(object, objects.keys())
            )
        };
        let message = (!objects.contains(object)).then(message);
        self.report(Code::UnknownName, site, message);
    }

    fn audience(&mut self, site: &Site, name: &Name) {
        let exists = *self
            .audiences
            .entry(name.clone())
            .or_insert_with(|| self.project.answering_to(name) > 0);
        let message = || format!("No object, creature or group is called “{name}”.");
        self.report(Code::UnknownName, site, (!exists && self.unreadable.is_empty()).then(message));
    }

    /// A command that only one side knows is most likely misspelt.
    fn check_commands(&mut self) {
        let commands = std::mem::take(&mut self.commands);
        for (command, [heeded, given]) in &commands {
            let (sites, fault) = match (heeded.is_empty(), given.is_empty()) {
                (true, _) => (given, "No brain reacts to"),
                (_, true) => (heeded, "Nothing gives"),
                _ => continue,
            };
            let message = format!(
                "{fault} the command “{command}”.{}",
                self.speller.suggestion(command, commands.keys())
            );
            // The settings give their commands whether or not a game has a use for them.
            let sites = sites.iter().filter(|site| **site != Site::Settings);
            report_by_file(Code::UnheededCommand, sites, &message, self.findings);
        }
    }

    fn note_use(&mut self, flag: Name, site: &Site, is_set: bool) {
        let uses = self.uses.entry(flag).or_default();
        let sites = if is_set { &mut uses.set } else { &mut uses.read };
        if sites.last() != Some(site) {
            sites.push(site.clone());
        }
    }

    fn visit(&mut self, site: &Site, mention: Mention<'_>) {
        match mention {
            Mention::Name(kind, name) => self.definition(site, kind, name),
            Mention::Flag(_, name, _) if name.is_empty() => self.definition(site, Kind::Flag, name),
            Mention::Flag(usage, name, value) => {
                self.note_use(name.clone(), site, !matches!(usage, FlagUse::Compared(_)));
                self.report(
                    Code::BadValue,
                    site,
                    self.schema
                        .flag(name)
                        .and_then(|rule| values::of_use(name, rule, usage, value)),
                );
            }
            Mention::Item(name, count) => {
                if name.is_empty() || !self.project.is_story_only() {
                    self.definition(site, Kind::Item, name);
                }
                self.report(Code::BadValue, site, values::of_count(name, count));
            }
            Mention::Place(_, place) if place.map.is_empty() || place.place.is_empty() => {
                self.report(Code::UnknownName, site, Some("No place is chosen.".into()));
            }
            Mention::Place(_, place) => self.object(site, &place.map, &place.place),
            Mention::Neighbour(name) => {
                if let Some((Kind::Map, map)) = site.owner() {
                    self.object(site, map, name);
                }
            }
            Mention::Text(text) => {
                placeholders(text).for_each(|name| self.note_use(text[name].into(), site, false))
            }
            Mention::UnknownCondition(word) => {
                let message = format!(
                    "This version knows no condition of the type “{word}”, and can prove nothing about it."
                );
                self.report(Code::UnknownCondition, site, Some(message));
            }
            Mention::UnknownEvent(word) => {
                let message = format!(
                    "This version knows no event of the type “{word}”; it is kept, and skipped in play."
                );
                self.report(Code::UnknownEvent, site, Some(message));
            }
            Mention::Ending(name) => self.report(
                Code::UnknownName,
                site,
                name.is_empty().then(|| "The ending has no name.".into()),
            ),
            Mention::Audience(name) => self.audience(site, name),
            Mention::Command(is_given, command) if !command.is_empty() => {
                self.commands.entry(command.clone()).or_default()[usize::from(is_given)]
                    .push(site.clone());
            }
            Mention::Event(event) => {
                self.report(Code::UnknownName, site, database::lack_of(self.project, site, event))
            }
            Mention::Entity(_) | Mention::Group(_) | Mention::Command(..) => {}
        }
    }
}

/// One finding for each file among `sites`, which lists that file's nodes.
fn report_by_file<'a>(
    code: Code,
    sites: impl Iterator<Item = &'a Site>,
    message: &str,
    findings: &mut Vec<Finding>,
) {
    let mut by_file: BTreeMap<Part, Finding> = BTreeMap::new();
    let mut seen = HashSet::default();
    for site in sites.filter(|site| seen.insert(*site)) {
        let finding = Finding::new(code, site.clone(), message.into());
        by_file
            .entry(site.part())
            .and_modify(|first| first.nodes.extend_from_slice(&finding.nodes))
            .or_insert(finding);
    }
    findings.extend(by_file.into_values());
}

pub(crate) fn check(
    project: &Project,
    schema: &Schema,
    unreadable: &BTreeMap<Part, Problem>,
    findings: &mut Vec<Finding>,
) -> BTreeMap<Name, FlagUses> {
    let mut names = Names {
        project,
        schema,
        unreadable,
        uses: HashMap::default(),
        commands: BTreeMap::new(),
        audiences: HashMap::default(),
        speller: Speller { comparisons_left: Speller::MOST_COMPARISONS },
        suggestions: HashMap::default(),
        findings,
    };
    project.each_mention(&mut |site, mention| names.visit(site, mention));
    for (name, flag) in project.flags.iter() {
        let fault = schema.flag(name).and_then(|rule| values::of_declaration(name, flag, rule));
        names.report(Code::BadValue, &Site::Definition(Kind::Flag, name.clone()), fault);
    }
    if unreadable.is_empty() {
        names.check_commands();
    }
    let Names { uses, mut speller, .. } = names;
    let uses: BTreeMap<_, _> = uses.into_iter().collect();
    let ever_set: Vec<_> =
        uses.iter().filter(|(_, uses)| !uses.set.is_empty()).map(|(name, _)| name).collect();
    let knows_declarations = !unreadable.contains_key(&Part::Table(Kind::Flag));
    for (name, FlagUses { read, set }) in &uses {
        if schema.flag(name).is_none() {
            if knows_declarations {
                let message = format!(
                    "No flag is called {name}, so {{{name}}} is shown as it is written.{}",
                    speller.suggestion(name, project.flags.keys().chain(ever_set.iter().copied()))
                );
                report_by_file(Code::UndeclaredFlag, read.iter(), &message, findings);
            }
            continue;
        }
        if knows_declarations && !project.flags.contains(name) && !name.starts_with(PRIVATE_PREFIX)
        {
            let advice = match schema.has_item(name) {
                true => format!(" If the item is meant, write “item {}”.", quoted(name)),
                false => speller.suggestion(name, project.flags.keys()),
            };
            let message = format!("The flag {name} is not declared.{advice}");
            report_by_file(Code::UndeclaredFlag, read.iter().chain(set), &message, findings);
        }
        if set.is_empty() && unreadable.is_empty() {
            let message = format!(
                "The flag {name} is read but never set.{}",
                speller.suggestion(name, ever_set.iter().copied())
            );
            report_by_file(Code::FlagNeverSet, read.iter(), &message, findings);
        }
    }
    uses
}
