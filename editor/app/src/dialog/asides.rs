//! What is typed beside a text, in either view: its condition, its events or its speaker.

use std::collections::BTreeSet;

use egui::{Color32, Id, Ui};
use lucide_icons::Icon;
use tilesaga_analysis::typed::Completions;
use tilesaga_project::{Conversation, Exit, Name, Node, NodeId, Project, Speaker, Table};

use super::editor::Script;
use super::edits::{conditions_mut, triggers_mut};
use super::shorthand::Shorthand;
use crate::Command;
use crate::theme::Colours;
use crate::widgets::{Language, TypedConditions, begin_typing, typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aside {
    Condition,
    Events,
    Speaker,
}

/// Those who speak in a conversation, and the project's speakers.
pub struct Cast<'c> {
    conversation: &'c Conversation,
    /// Who says a line that names nobody.
    usual: &'c str,
    speakers: Table<Speaker>,
}

impl<'c> Cast<'c> {
    pub fn of(name: &'c Name, conversation: &'c Conversation, project: Project) -> Self {
        let usual = if conversation.entity.is_empty() { name } else { &conversation.entity };
        Self { conversation, usual, speakers: project.speakers }
    }

    fn names(&self) -> BTreeSet<&str> {
        let speakers = self.conversation.nodes.iter().map(|(_, node)| node.speaker.as_str());
        let defined = self.speakers.keys().map(Name::as_str);
        speakers.chain(defined).chain([self.usual]).filter(|name| !name.is_empty()).collect()
    }

    /// The speaker that the word at a line's opening, as in `Maid: `, stands for.
    pub fn called_by(&self, word: &str) -> Option<Name> {
        let called = word.to_lowercase();
        let name = self.names().into_iter().find(|name| name.to_lowercase() == called)?;
        Some(if name == self.usual { Name::default() } else { name.into() })
    }
}

impl Language for Cast<'_> {
    type Value = Name;
    const EXAMPLE: &'static str = "Who says the line";

    fn hint(&self) -> &str {
        self.usual
    }

    fn colour(colours: &Colours) -> Color32 {
        colours.text
    }

    fn print(&self, speaker: &Name) -> String {
        speaker.to_string()
    }

    fn parse(&self, text: &str, _: &Name) -> Result<Name, String> {
        Ok(text.trim().into())
    }

    fn complete(&self, text: &str) -> Completions {
        let fits = |name: &&str| {
            !text.starts_with(name) && name.to_lowercase().starts_with(&text.to_lowercase())
        };
        let words = self.names().into_iter().filter(fits).map(String::from).collect();
        Completions { replaces: 0..text.len(), words }
    }
}

impl Aside {
    pub fn asked_by(command: Command) -> Option<Self> {
        match command {
            Command::SetCondition => Some(Self::Condition),
            Command::AddEvent => Some(Self::Events),
            Command::SetSpeaker => Some(Self::Speaker),
            _ => None,
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Condition => Icon::Funnel,
            Self::Events => Icon::Zap,
            Self::Speaker => Icon::User,
        }
    }

    /// Why a node's line, or one of its exits, can have no such thing.
    pub fn refusal(
        self,
        conversation: &Conversation,
        id: &NodeId,
        exit: Option<Exit>,
    ) -> Option<&'static str> {
        match (self, exit) {
            (Self::Condition, None) if conversation.entry_points.contains(id) => None,
            (Self::Condition, None | Some(Exit::Next)) => Some(
                "Conditions guard entry points, responses and branches. Ctrl+B adds a branch after this line.",
            ),
            (Self::Events, Some(Exit::Branch(_) | Exit::Next)) => {
                Some("Events go on lines and responses.")
            }
            _ => None,
        }
    }

    /// Tells whether what is typed makes sense, if the node still has that exit.
    pub fn field(
        self,
        ui: &mut Ui,
        id: Id,
        script: &Script<'_, '_>,
        node: &mut Node,
        exit: Option<Exit>,
        begins: bool,
    ) -> Option<bool> {
        let (schema, field) = (script.desk.schema(), (id, self, begins));
        Some(match self {
            Self::Condition => {
                show(ui, field, &TypedConditions(schema), conditions_mut(node, exit)?)
            }
            Self::Events => show(ui, field, &Shorthand(schema), triggers_mut(node, exit)?),
            Self::Speaker => show(
                ui,
                field,
                &Cast::of(script.name, &script.conversation, script.desk.project()),
                &mut node.speaker,
            ),
        })
    }
}

fn show<L: Language>(
    ui: &mut Ui,
    (id, aside, begins): (Id, Aside, bool),
    language: &L,
    value: &mut L::Value,
) -> bool {
    if begins {
        begin_typing(ui, id, language, value, aside == Aside::Speaker);
    }
    typed(ui, id, &format!("{aside:?} in place"), language, value)
}
