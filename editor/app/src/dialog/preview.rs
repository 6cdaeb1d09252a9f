//! Plays a conversation beside its graph. After any edit, the same choices are made again.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{
    Button, CollapsingHeader, Key, KeyboardShortcut, Label, Modifiers, RichText, ScrollArea, Sense,
    Ui,
};
use lucide_icons::Icon;
use tilesaga_analysis::Witness;
use tilesaga_analysis::typed::{failing_clause, print};
use tilesaga_player::fonts;
use tilesaga_project::mentions::{self, Mention};
use tilesaga_project::{Conversation, Id, Name, Node, NodeId};
use tilesaga_sim::{Dialogue, Line, Schema, Story};

use super::editor::Script;
use crate::Command;
use crate::theme::{self, colours};
use crate::widgets::{Supposed, button, command_button, event_summary, hint, icon, icon_button};

/// A transcript shows only its end, past this many entries.
const MOST_SHOWN: usize = 60;

/// After this many lines without a choice, the preview waits to be told to go on.
const STRETCH: usize = 25;

enum Beat {
    Said(Line),
    /// A response that was given, and how many came before it.
    Chose(String, usize),
    Happened(String),
    /// A response, and the clause that hides it.
    Hidden(String, String),
    Remark(String),
}

/// One playing, and what it was made from.
struct Run {
    conversation: Arc<Conversation>,
    schema: Arc<Schema>,
    beats: Vec<Beat>,
    /// The line that waits for a response, and how many of the choices led there.
    waiting: Option<(Line, usize)>,
    is_paused: bool,
    flags: Vec<Name>,
    items: Vec<Name>,
}

/// What a playing begins from. It differs after each restart.
#[derive(PartialEq)]
pub struct Premise(Option<NodeId>, Supposed, usize);

#[derive(Default)]
pub struct Preview {
    restarts: usize,
    from: Option<NodeId>,
    supposed: Supposed,
    /// Choices that an edit has made impossible are kept, in case the next edit makes them possible again.
    choices: Vec<Id>,
    /// How many pauses have been passed since the last choice.
    pauses: usize,
    run: Option<Run>,
    /// Whether a value or a choice has changed since `run` was played.
    is_stale: bool,
    /// Whether a response, or a start at the entry points, has led where the graph has not followed yet.
    has_moved: bool,
}

/// The flags and items that some nodes mention.
fn mentioned<'n>(nodes: impl Iterator<Item = &'n Node>) -> (Vec<Name>, Vec<Name>) {
    let (mut flags, mut items) = (BTreeSet::<&str>::new(), BTreeSet::<&str>::new());
    for node in nodes {
        mentions::in_node(node, &mut |mention| match mention {
            Mention::Flag(_, name, _) => _ = flags.insert(name),
            Mention::Item(name, _) => _ = items.insert(name),
            Mention::Text(text) => {
                flags.extend(tilesaga_project::placeholders(text).map(|name| &text[name]))
            }
            _ => {}
        });
    }
    (flags.into_iter().map(Name::from).collect(), items.into_iter().map(Name::from).collect())
}

/// The responses on offer. Gives the one that is clicked, or asked for by its number.
fn offers(ui: &mut Ui, line: &Line, has_keyboard: bool) -> Option<Id> {
    let mut chosen = None;
    for (offer, number) in line.offers.iter().zip(1..) {
        let text = if offer.text.is_empty() { "(no text)" } else { &offer.text };
        let shortcut = Key::from_name(&i32::to_string(&number))
            .map(|key| KeyboardShortcut::new(Modifiers::COMMAND, key));
        let keys = shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        let button = Button::new(text)
            .shortcut_text(RichText::new(keys).size(11.0))
            .wrap()
            .min_size(egui::vec2(ui.available_width(), 0.0));
        let is_pressed = shortcut.is_some_and(|shortcut| {
            has_keyboard && ui.input_mut(|input| input.consume_shortcut(&shortcut))
        });
        if ui.add(button).accessible_name(format!("Say: {text}")).clicked() || is_pressed {
            chosen = Some(offer.id.clone());
        }
    }
    chosen
}

impl Run {
    /// Whether a later version of the conversation is sure to mention the same flags and items.
    fn has_the_names_of(&self, later: &Conversation) -> bool {
        let changed = || later.nodes.changed_since(&self.conversation.nodes);
        let names =
            |version: &Conversation| mentioned(changed().filter_map(|id| version.nodes.get(id)));
        names(&self.conversation) == names(later)
    }
}

impl Preview {
    pub fn under(from: Option<NodeId>, witness: &Witness) -> Self {
        Self { from, supposed: Supposed::from(witness), has_moved: true, ..Self::default() }
    }

    pub fn restart_from(&mut self, from: Option<NodeId>) {
        self.restarts += 1;
        self.has_moved = from.is_none();
        (self.from, self.choices, self.pauses, self.run) = (from, Vec::new(), 0, None);
    }

    pub fn first_node(&self) -> Option<&NodeId> {
        self.from.as_ref()
    }

    pub fn premise(&self) -> Premise {
        Premise(self.from.clone(), self.supposed.clone(), self.restarts)
    }

    /// The node that waits for a response.
    pub fn current(&self) -> Option<&NodeId> {
        self.run.as_ref()?.waiting.as_ref().map(|(line, _)| &line.node)
    }

    /// The node that the preview has just moved to. It is given once.
    pub fn newly_reached(&mut self) -> Option<NodeId> {
        let is_new = !self.is_stale && std::mem::take(&mut self.has_moved);
        self.current().filter(|_| is_new).cloned()
    }

    pub fn story<'s>(&self, schema: &'s Schema) -> Story<'s> {
        self.supposed.story(schema)
    }

    fn play(
        &self,
        name: &Name,
        conversation: &Arc<Conversation>,
        schema: &Arc<Schema>,
        last: Option<Run>,
    ) -> Run {
        let (story, mut beats) = (&mut self.story(schema), Vec::new());
        let open = Dialogue::open_entries(conversation, story);
        match (&self.from, &open[..]) {
            (None, []) => {
                beats.push(Beat::Remark("No entry point is open with these values.".into()))
            }
            (None, [first, _, ..]) => {
                let open: Vec<_> = open.iter().map(|id| id.as_str()).collect();
                beats.push(Beat::Remark(format!(
                    "Open at once: {}. The first, {first}, wins.",
                    open.join(", ")
                )));
            }
            _ => {}
        }
        let mut dialogue = Dialogue::begin_at(
            name,
            conversation,
            self.from.as_ref().or(open.first().copied()),
            story,
        );
        let (mut made, mut waiting, mut unbroken, mut is_paused) = (0, None, 0, false);
        let happened = |story: &mut Story<'_>| {
            story
                .events
                .drain(..)
                .map(|event| Beat::Happened(event_summary(&event)))
                .collect::<Vec<_>>()
        };
        while let Some(line) = dialogue.line.clone() {
            let mut events = happened(story);
            let after = events.split_off(events.len().saturating_sub(dialogue.events_after_line));
            beats.extend(events.into_iter().chain([Beat::Said(line.clone())]).chain(after));
            let responses = conversation
                .nodes
                .get(&line.node)
                .into_iter()
                .flat_map(|node| node.responses.iter());
            let hidden = responses.filter_map(|(_, response)| {
                Some((response, failing_clause(&response.conditions, story)?))
            });
            let hidden: Vec<_> = hidden
                .map(|(response, clause)| {
                    Beat::Hidden(
                        story.show(&response.text),
                        print(std::slice::from_ref(clause), schema),
                    )
                })
                .collect();
            let choice = self
                .choices
                .get(made)
                .and_then(|id| line.offers.iter().find(|offer| offer.id == *id));
            unbroken += usize::from(made == self.choices.len());
            match choice {
                _ if line.offers.is_empty() && unbroken >= STRETCH * (self.pauses + 1) => {
                    beats.extend(hidden);
                    is_paused = true;
                    break;
                }
                _ if dialogue.go_on(conversation, story) => beats.extend(hidden),
                Some(offer) => {
                    beats.push(Beat::Chose(offer.text.clone(), made));
                    dialogue.choose(|each| each == offer, conversation, story);
                    made += 1;
                }
                None => {
                    beats.extend(hidden);
                    waiting = Some((line, made));
                    break;
                }
            }
        }
        beats.extend(happened(story));
        beats.extend(
            dialogue.fault.map(|fault| Beat::Remark(format!("The conversation stops: {fault}."))),
        );
        beats.extend(
            dialogue.ending.map(|ending| Beat::Remark(format!("The game ends: {ending}."))),
        );
        beats.drain(..beats.len().saturating_sub(MOST_SHOWN));
        let (flags, items) = match last.filter(|last| last.has_the_names_of(conversation)) {
            Some(last) => (last.flags, last.items),
            None => mentioned(conversation.nodes.iter().map(|(_, node)| &**node)),
        };
        Run {
            conversation: conversation.clone(),
            schema: schema.clone(),
            beats,
            waiting,
            is_paused,
            flags,
            items,
        }
    }

    /// The values that the conversation begins with. Tells whether one was changed.
    fn values(&mut self, ui: &mut Ui, run: &Run) -> bool {
        let before = self.supposed.clone();
        let flags: Vec<_> =
            run.flags.iter().filter(|name| run.schema.flag(name).is_some()).cloned().collect();
        self.supposed.ui(ui, &run.schema, [&flags, &run.items], None, 4.5);
        self.supposed != before
    }

    /// Gives the node to go to, if a line is clicked.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        script: &mut Script<'_, '_>,
        has_keyboard: bool,
        is_staged: bool,
    ) -> Option<NodeId> {
        let schema = &script.desk.checked.report.schema;
        self.from = self.from.take().filter(|id| script.conversation.nodes.contains(id));
        let is_fresh = |run: &Run| {
            Arc::ptr_eq(&run.conversation, &script.conversation) && Arc::ptr_eq(&run.schema, schema)
        };
        let run = match self.run.take() {
            Some(run) if is_fresh(&run) && !self.is_stale => run,
            last => self.play(script.name, &script.conversation, schema, last),
        };
        let (before, mut clicked, mut is_stale) =
            ((self.from.clone(), self.choices.clone()), None, false);
        ui.horizontal(|ui| {
            if button(ui, Icon::RotateCcw, "Restart").clicked() {
                self.restart_from(self.from.clone());
                is_stale = true;
            }
            if self.from.is_some() && button(ui, Icon::LogIn, "From the entry points").clicked() {
                self.restart_from(None);
            }
            command_button(ui, script.desk, Command::ToggleStage, is_staged);
        });
        if !run.flags.is_empty() || !run.items.is_empty() {
            CollapsingHeader::new("Begin with")
                .default_open(true)
                .show_unindented(ui, |ui| is_stale |= self.values(ui, &run));
        }
        ui.separator();
        // Only the transcript scrolls, so that the values stay in reach however long it grows.
        ScrollArea::vertical().id_salt("transcript").auto_shrink(false).stick_to_bottom(true).show(
            ui,
            |ui| {
                for beat in &run.beats {
                    self.beat(ui, beat, &mut clicked);
                }
                match &run.waiting {
                    Some((line, made)) => {
                        if let Some(offer) = offers(ui, line, has_keyboard) {
                            self.choices.truncate(*made);
                            self.choices.push(offer);
                            self.has_moved = true;
                        }
                    }
                    None if run.is_paused => {
                        if button(ui, Icon::ChevronsDown, "Go on").clicked() {
                            (self.pauses, is_stale) = (self.pauses + 1, true);
                        }
                    }
                    None => hint(ui, "The conversation is over."),
                }
            },
        );
        if before != (self.from.clone(), self.choices.clone()) {
            (self.pauses, is_stale) = (0, true);
        }
        (self.run, self.is_stale) = (Some(run), is_stale);
        if is_stale {
            ui.ctx().request_repaint();
        }
        clicked
    }

    fn beat(&mut self, ui: &mut Ui, beat: &Beat, clicked: &mut Option<NodeId>) {
        let colours = colours(ui);
        let aside = |ui: &mut Ui, symbol, colour, text: String| {
            ui.horizontal_top(|ui| {
                ui.label(icon(symbol).color(colour));
                ui.add(Label::new(RichText::new(text).size(12.0).color(colour)).wrap());
            });
        };
        match beat {
            Beat::Said(line) if line.text.is_empty() => {}
            Beat::Said(line) => {
                theme::card(ui).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.label(
                        RichText::new(line.speaker.as_str())
                            .font(fonts::strong(12.0))
                            .color(colours.accent),
                    );
                    if ui
                        .add(Label::new(&line.text).wrap().sense(Sense::CLICK))
                        .on_hover_text("Go to this node")
                        .clicked()
                    {
                        *clicked = Some(line.node.clone());
                    }
                });
            }
            Beat::Chose(text, before) => {
                ui.horizontal_top(|ui| {
                    if icon_button(ui, Icon::Undo2, "Choose again").clicked() {
                        self.choices.truncate(*before);
                    }
                    ui.add(
                        Label::new(RichText::new(text).line_height(Some(22.0)).color(colours.good))
                            .wrap(),
                    );
                });
            }
            Beat::Happened(event) => aside(ui, Icon::Zap, colours.event, event.clone()),
            Beat::Hidden(text, clause) => aside(
                ui,
                Icon::EyeOff,
                colours.weak,
                format!("“{text}” is hidden: it needs {clause}"),
            ),
            Beat::Remark(remark) => aside(ui, Icon::Info, colours.warning, remark.clone()),
        }
    }
}
