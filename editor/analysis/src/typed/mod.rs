//! Conditions as writers type them: `met and (coin >= 3 or guild == reed)`.

mod complete;
mod parse;
mod print;
mod tokens;

pub use complete::{Completions, complete};
pub use parse::{MAX_NESTING, TypingError, parse};
pub use print::{failing_clause, print};
use tilesaga_sim::Schema;
pub(crate) use tokens::quoted;

/// A bare name is a flag, unless only an item has it.
fn means_item(schema: &Schema, name: &str) -> bool {
    schema.has_item(name) && schema.flag(name).is_none()
}
