//! The list of lines that a row can lead to.

use egui::Ui;
use tilesaga_project::{Conversation, Name, Target};

use crate::dialog::inspector::targets;
use crate::widgets::{Chooser, ListRow};

/// The lists are kept, because in a long conversation they take longer to make than a frame lasts.
pub struct Jump {
    chooser: Chooser,
    targets: Vec<(Name, Target)>,
    /// A query, and the targets that match it.
    matching: (String, Vec<usize>),
}

impl Jump {
    pub fn within(conversation: &Conversation) -> Self {
        let targets: Vec<_> = targets(conversation).collect();
        let matching = (String::new(), (0..targets.len()).collect());
        Self { chooser: Chooser::default(), targets, matching }
    }

    /// Gives the target that is chosen.
    pub fn ui(&mut self, ui: &mut Ui) -> Option<Target> {
        let Self { chooser, targets, matching: (query, matching) } = self;
        ui.set_width(420.0);
        chooser.field(ui, "Link to which line?");
        if *query != chooser.query {
            let found = chooser.filter(targets.iter().enumerate(), |(_, (label, _))| label);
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
