//! Conditions as logic, decided exactly over every value that flags and item counts can take.

mod formula;
mod limits;
mod sat;
mod witness;

pub(crate) use formula::{Formula, Logic, Values};
pub use witness::Witness;
