//! What commands print, and how they end.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

pub enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

/// An error means that the input cannot be read or the output cannot be written.
pub type Outcome<T = Answer> = Result<T, Box<dyn std::error::Error>>;

/// A project's text must not be able to give orders to the terminal.
fn harmless(text: impl Display) -> String {
    text.to_string()
        .replace(|letter: char| letter.is_control() && letter != '\n' && letter != '\t', "\u{fffd}")
}

/// Writes to standard output. A reader that has left, as `head` does, is no failure.
fn write(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
    })
}

pub fn print(lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
    write(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{}", harmless(line))))
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    write(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

pub fn complain(error: impl Display) {
    let _ = writeln!(io::stderr(), "error: {}", harmless(error));
}

pub fn json_value(value: &tilesaga_sim::Value) -> serde_json::Value {
    match value {
        tilesaga_sim::Value::Bool(value) => (*value).into(),
        tilesaga_sim::Value::Int(value) => (*value).into(),
        tilesaga_sim::Value::Choice(value) => value.as_str().into(),
    }
}
