//! Keeps the findings up to date on a thread of their own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::Context;
use tilesaga_analysis::Checker;
use tilesaga_document::Document;
use tilesaga_project::Project;
use tilesaga_project::files::{Part, Problem};

use crate::desk::Checked;

pub struct Checking {
    pub checked: Arc<Checked>,
    asked: Option<u64>,
    answered: Option<u64>,
    questions: Sender<(u64, Project, BTreeMap<Part, Problem>)>,
    answers: Receiver<(u64, Arc<Checked>)>,
}

impl Checking {
    pub fn new(context: &Context) -> Self {
        let (questions, inbox) = channel::<(u64, Project, BTreeMap<Part, Problem>)>();
        let (outbox, answers) = channel();
        let context = context.clone();
        std::thread::spawn(move || {
            let mut checker = Checker::default();
            // Held here too, so that a large report is freed on this thread and not on the window's.
            let mut given: Vec<Arc<Checked>> = Vec::new();
            while let Ok(first) = inbox.recv() {
                let (revision, project, unreadable) = inbox.try_iter().last().unwrap_or(first);
                let checked = Arc::new(Checked::new(checker.check(&project, &unreadable)));
                let _ = outbox.send((revision, checked.clone()));
                context.request_repaint();
                given.retain(|old| Arc::strong_count(old) > 1);
                given.push(checked);
            }
        });
        Self { checked: Arc::default(), asked: None, answered: None, questions, answers }
    }

    pub fn ask(&mut self, document: &Document) {
        if self.asked.replace(document.revision()) != Some(document.revision()) {
            let _ = self.questions.send((
                document.revision(),
                document.project().clone(),
                document.unreadable().clone(),
            ));
        }
    }

    pub fn listen(&mut self) {
        if let Some((revision, checked)) = self.answers.try_iter().last() {
            (self.answered, self.checked) = (Some(revision), checked);
        }
    }

    pub fn is_behind(&self, document: &Document) -> bool {
        self.answered != Some(document.revision())
    }
}
