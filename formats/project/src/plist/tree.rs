//! A plist's values, in file order.

use std::borrow::Cow;
use std::io::Cursor;

use plist::stream::{Event, OwnedEvent, Reader, Writer, XmlWriter};
use smol_str::SmolStr;

use super::{Misread, Read, Step, locate};

/// The deepest nesting that the `plist` crate's own values accept.
const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) enum Tree {
    /// No value: a key that holds it is not written.
    #[default]
    Absent,
    Bool(bool),
    Int(i64),
    Text(SmolStr),
    Array(Vec<Tree>),
    Dict(Vec<(SmolStr, Tree)>),
    /// Reals, dates and data, which are carried through as they came.
    Other(Box<OwnedEvent>),
}

impl Tree {
    pub fn parse(bytes: &[u8]) -> Read<Self> {
        locate::refuse_silent_misreads(bytes)?;
        let mut parser = Parser { events: Reader::new(Cursor::new(bytes)), bytes };
        let first = parser.next()?;
        let tree = parser.value(first, 0)?;
        match parser.events.next() {
            None => Ok(tree),
            Some(Err(error)) => Err(locate::syntax_error(bytes, &error)),
            Some(Ok(_)) => Err(Misread::new(
                "more follows the first value; a plist holds one <dict>, so remove the rest",
            )),
        }
    }

    pub fn into_xml(self) -> Read<Vec<u8>> {
        let mut writer = XmlWriter::new(Vec::new());
        self.emit(&mut writer, 0)?;
        let mut bytes = writer.into_inner();
        bytes.push(b'\n');
        Ok(bytes)
    }

    fn emit(self, out: &mut XmlWriter<Vec<u8>>, depth: usize) -> Read<()> {
        let mut write = |event| out.write(event).map_err(|error| Misread::new(error.to_string()));
        match self {
            Self::Absent => Ok(()),
            Self::Bool(value) => write(Event::Boolean(value)),
            Self::Int(value) => write(Event::Integer(value.into())),
            Self::Text(text) => out.write_string(legal_in_xml(&text)).map_err(unwritable),
            Self::Other(event) => write(*event),
            Self::Array(_) | Self::Dict(_) if depth == MAX_DEPTH => Err(too_deep()),
            Self::Array(items) => {
                write(Event::StartArray(None))?;
                items.into_iter().try_for_each(|item| item.emit(out, depth + 1))?;
                out.write_end_collection().map_err(unwritable)
            }
            Self::Dict(entries) => {
                write(Event::StartDictionary(None))?;
                for (key, value) in entries.into_iter().filter(|(_, value)| !value.is_absent()) {
                    Self::Text(key).emit(out, depth)?;
                    value.emit(out, depth + 1)?;
                }
                out.write_end_collection().map_err(unwritable)
            }
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// A single value as people would spell it, so that `3` and `"3"` read alike.
    pub fn spelling(&self) -> Option<SmolStr> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Bool(value) => Some(SmolStr::new_static(if *value { "true" } else { "false" })),
            Self::Int(value) => Some(smol_str::format_smolstr!("{value}")),
            Self::Other(event) => match **event {
                Event::Real(value) => Some(smol_str::format_smolstr!("{value}")),
                _ => None,
            },
            Self::Absent | Self::Array(_) | Self::Dict(_) => None,
        }
    }

    /// The complaint that this is not what the reader wanted.
    pub fn is_not(&self, wanted: &str) -> Misread {
        let found = match (self, self.spelling()) {
            (_, Some(text)) => format!("“{}”", text.chars().take(60).collect::<String>()),
            (Self::Array(_), _) => "an <array>".into(),
            (Self::Dict(_), _) => "a <dict>".into(),
            _ => "a value of another type".into(),
        };
        Misread::new(format!("expected {wanted}, found {found}"))
    }
}

impl serde::Serialize for Tree {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Int(value) => out.serialize_i64(*value),
            Self::Array(items) => out.collect_seq(items),
            Self::Dict(entries) => out.collect_map(
                entries
                    .iter()
                    .filter(|entry| !entry.1.is_absent())
                    .map(|(key, value)| (key, value)),
            ),
            other => other.spelling().serialize(out),
        }
    }
}

fn unwritable(error: plist::Error) -> Misread {
    Misread::new(error.to_string())
}

fn too_deep() -> Misread {
    Misread::new(format!("values are nested more than {MAX_DEPTH} deep; flatten them"))
}

/// XML 1.0 cannot hold most control characters, even escaped, and other tools refuse them.
fn legal_in_xml(text: &str) -> Cow<'_, str> {
    let control = |byte: u8| byte < b' ' && byte != b'\n' && byte != b'\t';
    let illegal =
        |c: char| u8::try_from(c).is_ok_and(control) || matches!(c, '\u{fffe}' | '\u{ffff}');
    // Without an early exit the scan is vectorised, which matters for the rows of a large map.
    if text.bytes().fold(false, |found, byte| found | control(byte) | (byte == 0xef)) {
        text.replace(illegal, " ").into()
    } else {
        text.into()
    }
}

struct Parser<'a> {
    events: Reader<Cursor<&'a [u8]>>,
    bytes: &'a [u8],
}

impl Parser<'_> {
    fn next(&mut self) -> Read<OwnedEvent> {
        match self.events.next() {
            Some(event) => event.map_err(|error| locate::syntax_error(self.bytes, &error)),
            None => Err(locate::cut_short(self.bytes)),
        }
    }

    fn value(&mut self, event: OwnedEvent, depth: usize) -> Read<Tree> {
        Ok(match event {
            Event::StartArray(_) | Event::StartDictionary(_) if depth == MAX_DEPTH => {
                return Err(too_deep());
            }
            Event::StartArray(_) => Tree::Array(self.array(depth + 1)?),
            Event::StartDictionary(_) => Tree::Dict(self.dict(depth + 1)?),
            Event::EndCollection => return Err(Misread::new("this key has no value; add one")),
            Event::Boolean(value) => Tree::Bool(value),
            Event::String(text) if text.contains('\r') => {
                Tree::Text(text.replace("\r\n", "\n").replace('\r', "\n").into())
            }
            Event::String(text) => Tree::Text(text.into()),
            Event::Integer(value) if let Some(value) = value.as_signed() => Tree::Int(value),
            other => Tree::Other(Box::new(other)),
        })
    }

    fn array(&mut self, depth: usize) -> Read<Vec<Tree>> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::EndCollection => return Ok(items),
                event => {
                    let step = Step::Index(items.len());
                    items.push(self.value(event, depth).map_err(|e| e.within(step))?);
                }
            }
        }
    }

    fn dict(&mut self, depth: usize) -> Read<Vec<(SmolStr, Tree)>> {
        let mut entries: Vec<(SmolStr, Tree)> = Vec::new();
        loop {
            let key = match self.next()? {
                Event::EndCollection => break,
                Event::String(key) => SmolStr::from(key),
                // OpenStep reads an unquoted `1` as a number, even as a key.
                Event::Integer(key) if !locate::is_xml(self.bytes) => key.to_string().into(),
                _ => {
                    let error = Misread::new("a value has no <key> before it; add one");
                    return Err(match entries.pop() {
                        Some((previous, _)) => error.within(Step::Key(previous)),
                        None => error,
                    });
                }
            };
            let event = self.next()?;
            let value = self.value(event, depth).map_err(|e| e.within(Step::Key(key.clone())))?;
            entries.push((key, value));
        }
        match doubled_key(&entries) {
            Some(key) => Err(Misread::doubled(key)),
            None => Ok(entries),
        }
    }
}

fn doubled_key(entries: &[(SmolStr, Tree)]) -> Option<&SmolStr> {
    let mut keys = entries.iter().map(|(key, _)| key);
    if entries.len() <= 12 {
        let repeats = |(i, key): &(usize, &SmolStr)| entries[..*i].iter().any(|(k, _)| k == *key);
        return keys.enumerate().find(repeats).map(|(_, key)| key);
    }
    let mut seen = foldhash::HashSet::default();
    keys.find(|key| !seen.insert(*key))
}
