//! Import, export and play-tests, for the editor's menus and the command line alike.

mod export;
mod import;
mod new;
mod playtests;

pub use export::{ExportError, export_bundle, export_map};
pub use import::Import;
pub use new::{named_after, new_from};
pub use playtests::{TestResult, run_tests};
