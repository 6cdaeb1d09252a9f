//! The list of lines that a row can lead to.

use egui::Ui;
use tilesaga_project::{Conversation, Name, Target};

use crate::dialog::inspector::targets;
use crate::widgets::{Chooser, ListRow};

/// The lists are kept, because in a long conversation they take longer to make than a frame lasts.
pub struct Jump {
    chooser: Chooser,
    targets: Vec<(Name, Target)>,
    /// What is searched for each target: its label, and all of a line that the label cuts short.
    texts: Vec<Name>,
    /// A query, and the targets that match it.
    matching: (String, Vec<usize>),
}

impl Jump {
    pub fn within(conversation: &Conversation) -> Self {
        let targets: Vec<_> = targets(conversation).collect();
        let matching = (String::new(), (0..targets.len()).collect());
        let text = |(label, target): &(Name, Target)| {
            let node = target.node().and_then(|id| conversation.nodes.get(id));
            match node.filter(|node| !label.starts_with(&node.text)) {
                Some(node) => format!("{label} {}", node.text).into(),
                None => label.clone(),
            }
        };
        let texts = targets.iter().map(text).collect();
        Self { chooser: Chooser::default(), targets, texts, matching }
    }

    /// Gives the target that is chosen.
    pub fn ui(&mut self, ui: &mut Ui) -> Option<Target> {
        let Self { chooser, targets, texts, matching: (query, matching) } = self;
        ui.set_width(420.0);
        chooser.field(ui, "Link to which line?");
        if *query != chooser.query {
            let found = chooser.filter(texts.iter().enumerate(), |(_, text)| text);
            *matching = found.into_iter().map(|(index, _)| index).collect();
            query.clone_from(&chooser.query);
        }
        let chosen = chooser.list(ui, matching.len(), |ui, index, is_selected| {
            ListRow { label: &targets[matching[index]].0, is_selected, ..ListRow::default() }
                .show(ui)
        });
        chosen.map(|index| targets[matching[index]].1.clone())
    }
}
