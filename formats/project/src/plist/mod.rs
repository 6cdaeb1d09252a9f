//! Between plist bytes and typed records, keeping key order, spelling and unknown keys.

#[macro_use]
mod record;
mod field;
mod locate;
mod openstep;
mod stream;
mod tree;
mod xml;

pub use field::Keyword;
pub(crate) use field::{Field, Misread, Read, Step};
pub(crate) use locate::{has_comments, line_of};
pub use record::Rest;
pub(crate) use record::{Fields, insert_sorted};
pub(crate) use tree::{Batches, Tree};
