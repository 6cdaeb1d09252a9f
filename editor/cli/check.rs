//! `tilesaga check`

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use tilesaga_analysis::{Checker, Code, Finding, Severity};
use tilesaga_document::Document;
use tilesaga_project::files::Part;
use tilesaga_project::{Kind, Name, NodeId, Site};

use crate::output::{Outcome, complain, json_value, print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or a conversation file
    path: PathBuf,
    /// Prints one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonWitness<'a> {
    flags: BTreeMap<&'a Name, serde_json::Value>,
    items: BTreeMap<&'a Name, i64>,
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    code: &'a str,
    severity: &'a str,
    file: String,
    nodes: &'a [NodeId],
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<JsonWitness<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<&'a Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<[i32; 2]>,
}

fn as_json<'a>(document: &Document, finding: &'a Finding) -> JsonFinding<'a> {
    JsonFinding {
        code: finding.code.word(),
        severity: finding.severity().word(),
        file: document.file_name(&finding.site.part()),
        nodes: &finding.nodes,
        message: &finding.message,
        witness: finding.witness.as_ref().map(|witness| JsonWitness {
            flags: witness.flags.iter().map(|(name, value)| (name, json_value(value))).collect(),
            items: witness.items.iter().map(|(name, count)| (name, *count)).collect(),
        }),
        line: finding.line,
        object: if let Site::Object { object, .. } = &finding.site { Some(object) } else { None },
        tile: finding.tile.map(|tile| [tile.x, tile.y]),
    }
}

pub fn describe(document: &Document, finding: &Finding) -> String {
    let within = match (&finding.site, finding.line) {
        (_, Some(line)) => format!(":{line}"),
        (Site::Node { node, .. }, _) => format!(", node {node}"),
        (Site::Object { object, .. }, _) => format!(", {object}"),
        (Site::Definition(kind, name), _) if !kind.has_folder() && !name.is_empty() => {
            format!(", {name}")
        }
        _ => String::new(),
    };
    let file = document.file_name(&finding.site.part());
    format!(
        "{file}{within}: {} [{}] {}",
        finding.severity().word(),
        finding.code.word(),
        finding.message
    )
}

pub fn run(Arguments { path, json }: Arguments) -> Outcome {
    let (document, only) = Document::open(&path)?;
    let mut checker = Checker::default();
    let mut report = checker.check(document.project(), document.unreadable());
    // Without its flags, nothing that is said of a file can be trusted.
    let flags =
        Some(Part::Table(Kind::Flag)).filter(|part| document.unreadable().contains_key(part));
    if only.is_some() {
        report.findings.retain(|finding| [&only, &flags].contains(&&Some(finding.site.part())));
    }
    if json {
        let findings: Vec<_> =
            report.findings.iter().map(|finding| as_json(&document, finding)).collect();
        print_json(&BTreeMap::from([("findings", findings)]))?;
    } else {
        let count = |severity: Severity| match report.count(severity) {
            1 => format!("1 {}", severity.word()),
            count => format!("{count} {}s", severity.word()),
        };
        let total = [Severity::Error, Severity::Warning, Severity::Note].map(count).join(", ");
        print(report.findings.iter().map(|finding| describe(&document, finding)).chain([total]))?;
    }
    let unreadable = report.findings.iter().filter(|finding| finding.code == Code::Unreadable);
    let mut problems: Vec<_> =
        unreadable.filter_map(|finding| document.unreadable().get(&finding.site.part())).collect();
    let last = problems.pop().cloned();
    problems.into_iter().for_each(complain);
    let is_clean = report.count(Severity::Error) == 0;
    // The process is about to end, and freeing a large project piece by piece would only delay that.
    std::mem::forget((report, checker, document));
    last.map_or(Ok(is_clean.into()), |problem| Err(problem.into()))
}
