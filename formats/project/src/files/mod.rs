//! A project as files: in a folder, in a bundle or in memory.

mod bundle;
mod folder;
mod load;
mod part;
mod problem;

pub use bundle::{read_bundle, write_bundle};
pub use folder::{Location, list_folder, read_file};
pub use load::{FileFacts, Fingerprint, Loaded};
pub use part::Part;
pub use problem::{Problem, ProblemKind};

/// The version of the project format that this release writes.
pub const FORMAT: u32 = 1;

/// The most bytes that one file, or one entry of a bundle once unpacked, can have.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
