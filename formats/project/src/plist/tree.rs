//! A plist's values, in file order.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use plist::stream::{Event, OwnedEvent, Writer, XmlWriter};
use smol_str::SmolStr;

use super::{Misread, Read, locate, stream, xml};

/// The deepest nesting that the `plist` crate's own values accept.
pub(super) const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) enum Tree {
    /// No value: a key that holds it is not written.
    #[default]
    Absent,
    Bool(bool),
    Int(i64),
    Text(SmolStr),
    /// A long string, such as a row of a large map, that is still in the bytes of its file.
    Excerpt(Box<Excerpt>),
    Array(Vec<Tree>),
    Dict(Vec<(SmolStr, Tree)>),
    /// Reals, dates and data, which are carried through as they came.
    Other(Box<OwnedEvent>),
    /// A dict that is too large to hold beside its own XML. It is only ever written.
    Batched(Batches),
}

#[derive(Clone)]
pub(crate) struct Excerpt {
    pub file: Arc<Vec<u8>>,
    pub range: Range<usize>,
}

impl Excerpt {
    fn text(&self) -> &str {
        self.file
            .get(self.range.clone())
            .and_then(|bytes| str::from_utf8(bytes).ok())
            .unwrap_or_default()
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

/// Makes the entries of a dict a few at a time: those of the batch with this number, if there is one.
#[derive(Clone)]
pub(crate) struct Batches(pub Arc<dyn Fn(usize) -> Option<Entries> + Send + Sync>);

type Entries = Vec<(SmolStr, Tree)>;

impl fmt::Debug for Batches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("batches")
    }
}

impl Tree {
    pub fn parse(file: &Arc<Vec<u8>>) -> Read<Self> {
        locate::refuse_at_sight(file)?;
        let tree = if locate::is_xml(file) {
            xml::parse(file)
        } else {
            stream::parse(locate::without_bom(file))
        };
        tree.map_err(|error| locate::conflict(file).unwrap_or(error))
    }

    /// A string, whichever way its file ends lines.
    pub(super) fn text(text: &str) -> Self {
        match text.contains('\r') {
            true => Self::Text(text.replace("\r\n", "\n").replace('\r', "\n").into()),
            false => Self::Text(text.into()),
        }
    }

    pub(super) fn scalar(event: OwnedEvent) -> Self {
        match event {
            Event::Boolean(value) => Self::Bool(value),
            Event::String(text) => Self::text(&text),
            Event::Integer(value) if let Some(value) = value.as_signed() => Self::Int(value),
            other => Self::Other(Box::new(other)),
        }
    }

    pub(super) fn dict(entries: Vec<(SmolStr, Self)>) -> Read<Self> {
        match doubled_key(&entries) {
            Some(key) => Err(Misread::doubled(key)),
            None => Ok(Self::Dict(entries)),
        }
    }

    /// `room` is the bytes to begin with. Room that stays empty costs nothing, while growing leaves copies behind.
    pub fn into_xml(self, room: usize) -> Read<Vec<u8>> {
        let mut writer = XmlWriter::new(Vec::with_capacity(room));
        self.emit(&mut writer, 0)?;
        let mut bytes = writer.into_inner();
        bytes.push(b'\n');
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    fn emit(self, out: &mut XmlWriter<Vec<u8>>, depth: usize) -> Read<()> {
        let mut write = |event| out.write(event).map_err(unwritable);
        match self {
            Self::Absent => Ok(()),
            Self::Bool(value) => write(Event::Boolean(value)),
            Self::Int(value) => write(Event::Integer(value.into())),
            Self::Text(text) => out.write_string(legal_in_xml(&text)).map_err(unwritable),
            Self::Excerpt(excerpt) => Self::Text(excerpt.text().into()).emit(out, depth),
            Self::Other(event) => write(*event),
            Self::Array(_) | Self::Dict(_) if depth == MAX_DEPTH => Err(too_deep()),
            Self::Array(items) => {
                write(Event::StartArray(None))?;
                items.into_iter().try_for_each(|item| item.emit(out, depth + 1))?;
                out.write_end_collection().map_err(unwritable)
            }
            Self::Dict(entries) => Self::emit_dict(entries, out, depth),
            Self::Batched(batches) => {
                Self::emit_dict((0..).map_while(&*batches.0).flatten(), out, depth)
            }
        }
    }

    fn emit_dict(
        entries: impl IntoIterator<Item = (SmolStr, Self)>,
        out: &mut XmlWriter<Vec<u8>>,
        depth: usize,
    ) -> Read<()> {
        out.write_start_dictionary(None).map_err(unwritable)?;
        for (key, value) in entries.into_iter().filter(|(_, value)| !value.is_absent()) {
            Self::Text(key).emit(out, depth)?;
            value.emit(out, depth + 1)?;
        }
        out.write_end_collection().map_err(unwritable)
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// A single value as people would spell it, so that `3` and `"3"` read alike.
    pub fn spelling(&self) -> Option<SmolStr> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Excerpt(excerpt) => Some(excerpt.text().into()),
            Self::Bool(value) => Some(SmolStr::new_static(if *value { "true" } else { "false" })),
            Self::Int(value) => Some(smol_str::format_smolstr!("{value}")),
            Self::Other(event) => match **event {
                Event::Real(value) => Some(smol_str::format_smolstr!("{value}")),
                _ => None,
            },
            Self::Absent | Self::Array(_) | Self::Dict(_) | Self::Batched(_) => None,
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

pub(super) fn more_follows() -> Misread {
    Misread::new("more follows the first value; a plist holds one <dict>, so remove the rest")
}

pub(super) fn too_deep() -> Misread {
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

fn doubled_key(entries: &[(SmolStr, Tree)]) -> Option<&SmolStr> {
    let mut keys = entries.iter().map(|(key, _)| key);
    if entries.len() <= 12 {
        let repeats = |(i, key): &(usize, &SmolStr)| entries[..*i].iter().any(|(k, _)| k == *key);
        return keys.enumerate().find(repeats).map(|(_, key)| key);
    }
    let mut seen = foldhash::HashSet::default();
    keys.find(|key| !seen.insert(*key))
}
