//! `tilesaga test`

use std::path::PathBuf;

use serde_json::json;
use tilesaga_project::files::Loaded;
use tilesaga_tasks::{TestResult, run_tests};

use crate::output::{Outcome, print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or a bundle
    path: PathBuf,
    /// Prints one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { path, json }: Arguments) -> Outcome {
    let results = run_tests(&Loaded::from_path(&path)?.whole()?);
    let failed = results.iter().filter(|result| result.failure.is_some()).count();
    if json {
        let test = |TestResult { name, actions, failure }: &TestResult| json!({"name": name, "passed": failure.is_none(), "actions": actions, "failure": failure.as_ref().map(ToString::to_string)});
        print_json(&json!({"tests": results.iter().map(test).collect::<Vec<_>>()}))?;
    } else if results.is_empty() {
        print(["There are no play-tests. To record one, play in the editor and choose “Keep as a play-test”.".to_owned()])?;
    } else {
        print(
            results
                .iter()
                .map(ToString::to_string)
                .chain([format!("{} passed, {failed} failed", results.len() - failed)]),
        )?;
    }
    Ok((failed == 0).into())
}
