//! Reads a binary or OpenStep plist from the `plist` crate's events, which still show doubled keys.

use std::io::Cursor;

use plist::stream::{Event, OwnedEvent, Reader};
use smol_str::SmolStr;

use super::locate::{cut_short, syntax_error};
use super::tree::{MAX_DEPTH, more_follows, too_deep};
use super::{Misread, Read, Step, Tree, openstep};

pub(super) fn parse(bytes: &[u8]) -> Read<Tree> {
    if !bytes.starts_with(b"bplist") {
        openstep::refuse_silent_misreads(bytes)?;
    }
    let values_left = bytes.len().saturating_mul(MOST_VALUES_A_BYTE);
    let mut parser = Parser { events: Reader::new(Cursor::new(bytes)), bytes, values_left };
    let first = parser.next()?;
    let tree = parser.value(first, 0)?;
    match parser.events.next() {
        None => Ok(tree),
        Some(Err(error)) => Err(syntax_error(bytes, &error)),
        Some(Ok(_)) => Err(more_follows()),
    }
}

/// A binary plist can use one collection in many places, so a damaged one could unfold without end.
const MOST_VALUES_A_BYTE: usize = 100;

struct Parser<'a> {
    events: Reader<Cursor<&'a [u8]>>,
    bytes: &'a [u8],
    values_left: usize,
}

impl Parser<'_> {
    fn next(&mut self) -> Read<OwnedEvent> {
        self.values_left = self.values_left.checked_sub(1).ok_or_else(|| {
            Misread::new("the binary plist repeats itself too often to unfold; save it as XML")
        })?;
        match self.events.next() {
            Some(event) => event.map_err(|error| syntax_error(self.bytes, &error)),
            None => Err(cut_short(self.bytes)),
        }
    }

    fn value(&mut self, event: OwnedEvent, depth: usize) -> Read<Tree> {
        match event {
            Event::StartArray(_) | Event::StartDictionary(_) if depth == MAX_DEPTH => {
                Err(too_deep())
            }
            Event::StartArray(_) => self.array(depth + 1),
            Event::StartDictionary(_) => self.dict(depth + 1),
            Event::EndCollection => Err(Misread::new("this key has no value; add one")),
            scalar => Ok(Tree::scalar(scalar)),
        }
    }

    fn array(&mut self, depth: usize) -> Read<Tree> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::EndCollection => return Ok(Tree::Array(items)),
                event => {
                    let step = Step::Index(items.len());
                    items.push(self.value(event, depth).map_err(|error| error.within(step))?);
                }
            }
        }
    }

    fn dict(&mut self, depth: usize) -> Read<Tree> {
        let mut entries = Vec::new();
        loop {
            let key: SmolStr = match self.next()? {
                Event::EndCollection => return Tree::dict(entries),
                Event::String(key) => key.into(),

                _ => return Err(Misread::new("a value has no key before it; add one")),
            };
            let event = self.next()?;
            let value = self.value(event, depth).map_err(|error| error.under(&key))?;
            entries.push((key, value));
        }
    }
}
