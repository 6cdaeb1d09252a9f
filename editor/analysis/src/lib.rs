//! What can be learned about a project without playing it: findings, and conditions as logic.

mod checker;
mod database;
mod entries;
mod finding;
mod fixes;
mod links;
mod logic;
mod maps;
mod names;
mod reach;
mod responses;
mod states;
mod text;
pub mod typed;
mod values;
mod wording;

pub use checker::{Checker, Report};
pub use finding::{Code, Finding, Severity};
pub use fixes::{Remedy, fix_all_overlaps, fix_overlap};
pub use logic::Witness;
pub use names::FlagUses;
pub use text::{Hit, Search, word_counts};
