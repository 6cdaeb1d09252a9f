//! Undo and redo. A step is the project as it was, which shares all that did not change.

use std::collections::VecDeque;

use tilesaga_project::Project;

const MOST_STEPS: usize = 5000;

#[derive(Debug)]
struct Step {
    label: String,
    project: Project,
}

#[derive(Debug, Default)]
pub(crate) struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// Whether the gesture that made the last step is still going on.
    is_open: bool,
}

impl History {
    /// Notes that `before` has been edited. The edits of one gesture are one step.
    pub fn record(&mut self, label: &str, before: Project) {
        self.future.clear();
        if !std::mem::replace(&mut self.is_open, true) {
            self.past.push_back(Step { label: label.into(), project: before });
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        }
    }

    pub fn end_gesture(&mut self) {
        self.is_open = false;
    }

    pub fn undo(&mut self, current: &mut Project) {
        self.end_gesture();
        if let Some(mut step) = self.past.pop_back() {
            std::mem::swap(&mut step.project, current);
            self.future.push(step);
        }
    }

    pub fn redo(&mut self, current: &mut Project) {
        self.end_gesture();
        if let Some(mut step) = self.future.pop() {
            std::mem::swap(&mut step.project, current);
            self.past.push_back(step);
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.past.back().map(|step| &*step.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|step| &*step.label)
    }

    /// Every version that undo and redo can bring back.
    pub fn versions_mut(&mut self) -> impl Iterator<Item = &mut Project> {
        self.past.iter_mut().chain(&mut self.future).map(|step| &mut step.project)
    }
}
