//! Findings, and what can be done about them, where they apply.

use egui::{Label, Ui};
use lucide_icons::Icon;
use tilesaga_analysis::{Code, Finding, Remedy, Severity};
use tilesaga_project::{Kind, Site};

use super::{ListRow, button, hint, icon, kind_icon};
use crate::desk::{Desk, Request};
use crate::theme::colours;

/// Longer lists belong in the findings panel and in search.
const MOST_CARDS: usize = 12;

pub fn severity_icon(severity: Severity) -> Icon {
    match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
        Severity::Note => Icon::Info,
    }
}

/// The request that plays a finding's witness, if it has one.
pub fn preview_of(finding: &Finding) -> Option<Request> {
    let from = finding.nodes.first().filter(|_| finding.code == Code::NoResponse).cloned();
    Some(Request::Preview(finding.site.owner()?.1.clone(), from, finding.witness.clone()?))
}

pub fn finding_actions(ui: &mut Ui, desk: &mut Desk<'_>, finding: &Finding) {
    let Some(((_, conversation), preview)) = finding.site.owner().zip(preview_of(finding)) else {
        return;
    };
    if button(ui, Icon::Eye, "Preview this")
        .on_hover_text("Plays the conversation with these values (F7)")
        .clicked()
    {
        desk.ask(preview);
    }
    let [earlier, later] = &finding.nodes[..] else { return };
    for (remedy, label, explanation) in [
        (
            Remedy::Otherwise,
            "Mark otherwise",
            format!("Opens {later} only when no earlier entry point is open"),
        ),
        (
            Remedy::AddCondition,
            "Add a condition",
            format!("Gives {later} a condition that shuts out {earlier}"),
        ),
    ] {
        if button(ui, Icon::Wrench, label).on_hover_text(explanation).clicked() {
            desk.ask(Request::Fix(
                conversation.clone(),
                Some([earlier.clone(), later.clone()]),
                remedy,
            ));
        }
    }
}

/// The lines of the nodes that a finding knows only by their ids.
fn lines_of(ui: &mut Ui, desk: &mut Desk<'_>, finding: &Finding) {
    let (project, Some((_, name))) = (desk.project(), finding.site.owner()) else { return };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for id in &finding.nodes {
            let Some(node) = project.conversations.get(name).and_then(|each| each.nodes.get(id))
            else {
                continue;
            };
            let (label, icon) =
                (&format!("{id}: {}", node.text), Some((Icon::LogIn, colours(ui).weak)));
            if (ListRow { label, icon, ..ListRow::default() }).show(ui).clicked() {
                desk.go(Site::Node { conversation: name.clone(), node: id.clone() });
            }
        }
    });
}

pub fn finding_cards<'f>(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    findings: impl IntoIterator<Item = &'f Finding>,
) {
    let mut findings = findings.into_iter();
    // A scope of its own, so that fields below keep their identity as findings come and go.
    ui.push_id("findings", |ui| {
        for finding in findings.by_ref().take(MOST_CARDS) {
            let colour = colours(ui).of_severity(finding.severity());
            egui::Frame::new()
                .fill(colour.gamma_multiply(0.12))
                .corner_radius(6)
                .inner_margin(8)
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.horizontal_top(|ui| {
                        ui.label(icon(severity_icon(finding.severity())).color(colour));
                        ui.add(Label::new(&finding.message).wrap());
                    });
                    if finding.code == Code::EntryOverlap {
                        lines_of(ui, desk, finding);
                    }
                    if finding.witness.is_some() {
                        ui.horizontal_wrapped(|ui| finding_actions(ui, desk, finding));
                    }
                });
        }
        if findings.next().is_some() {
            hint(ui, "More are listed in the findings panel.");
        }
    });
}

/// Rows that lead to sites.
pub fn site_links(ui: &mut Ui, desk: &mut Desk<'_>, id: &str, sites: &[Site]) {
    let height = crate::theme::ROW;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().id_salt(id).max_height(8.0 * height).show_rows(
            ui,
            height,
            sites.len(),
            |ui, rows| {
                for site in &sites[rows] {
                    let symbol =
                        site.owner().map_or(Icon::Settings, |(kind, _): (Kind, _)| kind_icon(kind));
                    if (ListRow {
                        label: &site.to_string(),
                        icon: Some((symbol, colours(ui).weak)),
                        ..ListRow::default()
                    })
                    .show(ui)
                    .clicked()
                    {
                        desk.go(site.clone());
                    }
                }
            },
        );
    });
}
