//! Everything about the selected node, as forms.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{Conversation, Kind, Name, Named, Node, NodeId, Site, Target};

use super::editor::Script;
use super::edits::{add_branch, add_response};
use super::opening;
use crate::desk::Desk;
use crate::theme::ROW;
use crate::widgets::{
    Picker, Reorder, conditions, finding_cards, form, hint, icon_button, noise, reference, section,
    title, triggers,
};

const END: &str = "End the conversation";

/// A node as lists show it: the start of its line, and its id.
pub fn describe(id: &NodeId, node: &Node) -> Name {
    const LETTERS: usize = 48;
    let line: String = node
        .text
        .chars()
        .take(LETTERS)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    let rest = if node.text.chars().nth(LETTERS).is_some() { "…" } else { "" };
    format!("{}{rest} [{id}]", if line.is_empty() { "(no line)" } else { &line }).into()
}

/// Everywhere that a link can lead, each with its label.
pub fn targets(conversation: &Conversation) -> impl Iterator<Item = (Name, Target)> {
    std::iter::once((END.into(), Target::End)).chain(
        conversation.nodes.iter().map(|(id, node)| (describe(id, node), Target::Node(id.clone()))),
    )
}

fn target(ui: &mut Ui, label: &str, conversation: &Conversation, target: &mut Option<Target>) {
    let node = target.as_ref().and_then(Target::node).map(|id| (id, conversation.nodes.get(id)));
    let current = node.map_or(END.into(), |(id, node)| {
        node.map_or(format!("Missing node {id}").into(), |node| describe(id, node))
    });
    let picker = Picker::new(label, &current).missing(node.is_some_and(|(_, node)| node.is_none()));
    if let Some(picked) = form::row(ui, label, |ui| {
        picker.show(ui, || targets(conversation).map(|(label, _)| label).collect())
    }) {
        *target =
            targets(conversation).find(|(label, _)| *label == picked).map(|(_, target)| target);
    }
}

pub fn ui(ui: &mut Ui, script: &mut Script<'_, '_>) {
    let conversation = script.conversation.clone();
    let Some((node, id)) =
        script.only_selected().and_then(|id| Some((conversation.nodes.get(&id)?, id)))
    else {
        return overview(ui, script);
    };
    let checked = script.desk.checked;
    let (mut draft, mut is_entry) = (node.clone(), conversation.entry_points.contains(&id));
    ui.push_id(&id, |ui| {
        ui.horizontal(|ui| {
            if ui.checkbox(&mut is_entry, "Entry point").changed() {
                script.edit("Change entry points", |conversation| {
                    conversation.set_entry_point(&id, is_entry)
                });
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.add(
                    egui::Label::new(egui::RichText::new(format!("Node {id}")).weak()).truncate(),
                )
            });
        });
        ui.push_id("entry", |ui| {
            if is_entry {
                conditions(ui, script.desk, "Open if", &mut draft.conditions);
                ui.checkbox(&mut draft.otherwise, "Otherwise: only if no earlier one is open");
            }
        });
        finding_cards(ui, script.desk, checked.at(&script.site(&id)));
        fields(ui, script.desk, &conversation, script.name, &mut draft);
    });
    if draft != *node {
        script.edit("Change a node", |conversation| conversation.nodes.insert(id, draft));
    }
}

/// Chooses among a speaker's portraits, or offers to give it some.
fn mood(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, mood: &mut Name) {
    const SIDE: f32 = 48.0;
    let project = desk.project();
    let speaker = project.speakers.get(name);
    let portraits = speaker.map_or(&[][..], |speaker| &speaker.portraits);
    let moods = || portraits.iter().map(|it| it.mood.clone()).filter(|it| !it.is_empty()).collect();
    form::row(ui, "Mood", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let image = speaker.and_then(|speaker| speaker.portrait(mood));
        let picker = Picker::new("Mood", mood)
            .or_none("Usual")
            .or_new(true)
            .missing(portraits.iter().all(|portrait| portrait.mood != *mood))
            .width(ui.available_width() - image.map_or(ROW, |_| SIDE) - 2.0);
        let (picked, label) = (picker.show(ui, moods), format!("Portraits of {name}"));
        let opener = match image {
            Some(image) => {
                let face = ui.add_sized([SIDE, SIDE], egui::Button::new(""));
                reference::portrait(ui, desk, Kind::Image, image, face.rect);
                face.accessible_name(&label).on_hover_text(label)
            }
            None => icon_button(ui, Icon::SquareUser, &label),
        };
        if opener.clicked() && reference::define(desk, Kind::Speaker, name).is_some() {
            desk.go(Site::Definition(Kind::Speaker, name.clone()));
        }
        *mood = picked.unwrap_or(mood.clone());
    });
}

fn fields(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    conversation: &Conversation,
    name: &Name,
    node: &mut Node,
) {
    let usual = conversation.speaker(name, &Node::default()).to_owned();
    form::row(ui, "Speaker", |ui| form::name_field(ui, "Speaker", &mut node.speaker, &usual));
    let speaker = conversation.speaker(name, node).into();
    mood(ui, desk, &speaker, &mut node.mood);
    form::paragraph(ui, "Line", &mut node.text, 3);
    noise::command(ui, &desk.project(), "Command", &mut node.command);
    ui.push_id("after the line", |ui| triggers(ui, desk, &mut node.triggers));

    section(ui, "Responses", |ui| {
        if icon_button(ui, Icon::Plus, "Add a response").clicked() {
            add_response(node, None);
        }
    });
    let asked = Reorder::cards(ui, "Response", &mut node.responses, |ui, (_, response)| {
        form::paragraph(ui, "Response text", &mut response.text, 1);
        conditions(ui, desk, "Offered if", &mut response.conditions);
        triggers(ui, desk, &mut response.outcome.triggers);
        target(ui, "Leads to", conversation, &mut response.outcome.next);
    });
    match asked {
        Some(Reorder::Move { from, to }) => node.responses.reorder(from, to),
        asked => Reorder::apply(asked, &mut node.responses),
    }

    section(ui, "Branches", |ui| {
        if icon_button(ui, Icon::Plus, "Add a branch to the node").clicked() {
            add_branch(node);
        }
    });
    let asked = Reorder::cards(ui, "Branch", &mut node.branches, |ui, branch| {
        conditions(ui, desk, "Taken if", &mut branch.conditions);
        target(ui, "Leads to", conversation, &mut branch.next);
    });
    Reorder::apply(asked, &mut node.branches);
    target(
        ui,
        if node.responses.is_empty() && node.branches.is_empty() {
            "Then"
        } else {
            "If none applies"
        },
        conversation,
        &mut node.next,
    );
}

/// What shows while no one node is selected.
fn overview(ui: &mut Ui, script: &mut Script<'_, '_>) {
    title(
        ui,
        script.desk,
        Icon::MessagesSquare,
        Named::Definition(Kind::Conversation, script.name.clone()),
    );
    let mut entity = script.conversation.entity.clone();
    if form::row(ui, "Belongs to", |ui| {
        form::name_field(ui, "Belongs to", &mut entity, script.name)
    })
    .changed()
    {
        script.edit("Change the entity", |conversation| conversation.entity = entity);
    }
    let (nodes, entries) =
        (script.conversation.nodes.len(), script.conversation.entry_points.len());
    form::row(ui, "Size", |ui| {
        ui.label(format!(
            "{nodes} node{}, {entries} entry point{}",
            if nodes == 1 { "" } else { "s" },
            if entries == 1 { "" } else { "s" }
        ))
    });
    opening::checkbox(ui, script.desk, script.name);
    match script.selection.len() {
        0 => hint(ui, "Select a node to edit its conditions, events and responses."),
        1 => hint(ui, "Double-click a note, or a group's title, to write in it."),
        count => hint(
            ui,
            format!("{count} things are selected. Drag, copy, group or delete them together."),
        ),
    }
    let checked = script.desk.checked;
    finding_cards(
        ui,
        script.desk,
        checked.at(&Site::Definition(Kind::Conversation, script.name.clone())),
    );
}
