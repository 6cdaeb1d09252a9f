//! The entry-point panel: their order, which pairs overlap, and which values open none.

use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use tilesaga_analysis::{Code, Finding, Remedy};
use tilesaga_player::fonts;
use tilesaga_project::{Condition, Kind, NodeId, Site, Test};

use super::editor::Script;
use crate::desk::Request;
use crate::theme::colours;
use crate::widgets::{ListRow, Reorder, button, conditions, finding_cards, hint, icon, section};

/// More entry points than this are edited on their nodes, and their overlaps read in the findings.
const MOST_SHOWN: usize = 32;

/// An entry point's place in the order, and its id where that is something else.
pub fn entry_label(place: usize, id: &NodeId) -> String {
    match (place + 1).to_string() {
        number if number == id.as_str() => format!("entry {number}"),
        number => format!("entry {number} · {id}"),
    }
}

/// A square for each pair of entry points. Gives the overlap that is clicked.
fn pairs<'f>(ui: &mut Ui, entries: &[NodeId], overlaps: &[&'f Finding]) -> Option<&'f Finding> {
    let (count, colours) = (entries.len(), colours(ui));
    let side = (ui.available_width() / count as f32).min(26.0).floor();
    let (rect, _) = ui.allocate_exact_size(vec2(side, side) * count as f32, Sense::hover());
    let square = |column: usize, row: usize| {
        egui::Rect::from_min_size(
            rect.min + vec2(column as f32, row as f32) * side,
            vec2(side, side),
        )
        .shrink(1.0)
    };
    for row in 0..count {
        ui.painter().text(
            square(row, row).center(),
            Align2::CENTER_CENTER,
            row + 1,
            fonts::strong(side.min(20.0) * 0.62),
            colours.weak,
        );
        (0..row).for_each(|column| {
            _ = ui.painter().rect_filled(square(column, row), 3, colours.good.gamma_multiply(0.3))
        });
    }
    let place = |id: &NodeId| entries.iter().position(|entry| entry == id);
    let mut clicked = None;
    for &finding in overlaps {
        let [Some(column), Some(row)] =
            [0, 1].map(|index| finding.nodes.get(index).and_then(place))
        else {
            continue;
        };
        ui.painter().rect_filled(square(column, row), 3, colours.error);
        let response =
            ui.interact(square(column, row), ui.scope_id().with((column, row)), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("Overlap of {} and {}", column + 1, row + 1),
            )
        });
        if response.on_hover_text(&finding.message).clicked() {
            clicked = Some(finding);
        }
    }
    clicked
}

fn has_unknown(conditions: &[Condition]) -> bool {
    conditions.iter().any(|condition| match &condition.test {
        Test::Unknown(_) => true,
        Test::Group(_, members) => has_unknown(members),
        Test::Flag(_) | Test::Item(_) => false,
    })
}

fn verdict(ui: &mut Ui, script: &mut Script<'_, '_>, entries: &[NodeId], findings: &[&Finding]) {
    let overlaps: Vec<_> =
        findings.iter().copied().filter(|finding| finding.code == Code::EntryOverlap).collect();
    let nodes = &script.conversation.nodes;
    let mut guards = script.conversation.entry_points.iter().filter_map(|id| nodes.get(id));
    if overlaps.is_empty() && guards.any(|node| has_unknown(&node.conditions)) {
        hint(ui, "A condition of unknown type keeps these from being checked in full.");
    } else if overlaps.is_empty() {
        ui.horizontal(|ui| {
            ui.label(icon(Icon::CircleCheck).color(colours(ui).good));
            ui.label("No two can be open at once.");
        });
    } else {
        ui.horizontal_wrapped(|ui| {
            for (remedy, label) in [
                (Remedy::Otherwise, "Fix all by otherwise"),
                (Remedy::AddCondition, "Fix all by conditions"),
            ] {
                if button(ui, Icon::Wrench, label)
                    .on_hover_text("The entry point that wins today still wins")
                    .clicked()
                {
                    script.desk.ask(Request::Fix(script.name.clone(), None, remedy));
                }
            }
        });
        if let Some(witness) =
            pairs(ui, entries, &overlaps).and_then(|finding| finding.witness.clone())
        {
            script.desk.ask(Request::Preview(script.name.clone(), None, witness));
        }
    }
    let gaps = findings.iter().filter(|finding| finding.code == Code::EntryGap);
    finding_cards(
        ui,
        script.desk,
        gaps.chain(findings.iter().filter(|finding| finding.code != Code::EntryGap)).copied(),
    );
}

/// Gives the node to go to, if one is clicked.
pub fn ui(ui: &mut Ui, script: &mut Script<'_, '_>) -> Option<NodeId> {
    let (conversation, checked, mut clicked) =
        (script.conversation.clone(), script.desk.checked, None);
    let mut entries = conversation.entry_points.clone();
    if entries.is_empty() {
        hint(
            ui,
            "There is no entry point, so nothing is ever said. Add one with the toolbar, or tick “Entry point” on a node.",
        );
    }
    let count = entries.len().min(MOST_SHOWN);
    let about_entries = |finding: &&Finding| {
        matches!(finding.code, Code::EntryOverlap | Code::EntryGap | Code::EntryNever)
    };
    let findings: Vec<_> = checked
        .at(&Site::Definition(Kind::Conversation, script.name.clone()))
        .filter(about_entries)
        .collect();
    ui.push_id("verdict", |ui| verdict(ui, script, &entries[..count], &findings));
    section(ui, "In order", |_| ());
    let asked = Reorder::cards(ui, "Entry point", &mut entries[..count], |ui, id| {
        let Some(node) = conversation.nodes.get(id) else {
            return hint(ui, format!("There is no node {id}."));
        };
        if (ListRow {
            label: if node.text.is_empty() { "(no line)" } else { &node.text },
            detail: id,
            is_selected: script.selection.contains(id),
            ..ListRow::default()
        })
        .show(ui)
        .clicked()
        {
            clicked = Some(id.clone());
        }
        let mut draft = node.clone();
        conditions(ui, script.desk, "Open if", &mut draft.conditions);
        ui.checkbox(&mut draft.otherwise, "Otherwise");
        if draft != *node {
            script.edit("Change an entry point", |conversation| {
                conversation.nodes.insert(id.clone(), draft)
            });
        }
    });
    if let Some(asked) = asked {
        script.edit("Change entry points", |conversation| match asked {
            Reorder::Remove(index) => conversation.set_entry_point(&entries[index], false),
            Reorder::Move { .. } => Reorder::apply(Some(asked), &mut conversation.entry_points),
        });
    }
    if entries.len() > count {
        hint(ui, format!("{} more are edited on their nodes.", entries.len() - count));
    }
    clicked
}
