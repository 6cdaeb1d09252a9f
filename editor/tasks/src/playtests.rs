//! Replays a project's recorded play-tests.

use tilesaga_project::{Name, Project};
use tilesaga_sim::{Divergence, Rules, replay};

#[derive(Clone, Debug)]
pub struct TestResult {
    pub name: Name,
    pub actions: usize,
    pub failure: Option<Divergence>,
}

pub fn run_tests(project: &Project) -> Vec<TestResult> {
    let rules = Rules::new(project.clone());
    let results = project.tests.iter().map(|(name, recording)| TestResult {
        name: name.clone(),
        actions: recording.actions.len(),
        failure: replay(&rules, recording).err(),
    });
    results.collect()
}

impl std::fmt::Display for TestResult {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.failure {
            None => write!(f, "{}: passed ({} actions)", self.name, self.actions),
            Some(failure) => write!(f, "{}: failed: {failure}", self.name),
        }
    }
}
