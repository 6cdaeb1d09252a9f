//! Reads an XML plist.
//!
//! The `plist` crate's own reader drops entities that it does not know, takes a `<key>` for a `<string>`,
//! and keeps a second copy of the whole file, so this goes to the XML parser beneath it.

use std::borrow::Cow;
use std::io::BufRead;
use std::sync::Arc;

use plist::stream::XmlReader;
use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use smol_str::SmolStr;

use super::locate::{as_text, cut_short, line_at};
use super::tree::{Excerpt, MAX_DEPTH, more_follows, too_deep};
use super::{Misread, Read, Step, Tree};

/// A string of this many bytes is not copied out of its file until it is needed.
const LONG: usize = 512;

pub(super) fn parse(file: &Arc<Vec<u8>>) -> Read<Tree> {
    let text = as_text(file)?;
    let mut parser = Parser {
        reader: Reader::from_str(text),
        file,
        text,
        items: Vec::new(),
        entries: Vec::new(),
    };
    parser.reader.config_mut().expand_empty_elements = true;
    parser.document()
}

struct Parser<'a> {
    reader: Reader<&'a [u8]>,
    file: &'a Arc<Vec<u8>>,
    /// The file without its byte order mark.
    text: &'a str,
    /// The members of every open collection, so that each can be given just the memory it needs.
    items: Vec<Tree>,
    entries: Vec<(SmolStr, Tree)>,
}

/// What can stand between values.
enum Tag<'a> {
    Opening(BytesStart<'a>),
    Closing,
    EndOfFile,
}

impl<'a> Parser<'a> {
    fn offset(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn fault_at(&self, offset: usize, cause: impl Into<String>) -> Misread {
        Misread::new(cause).on_line(line_at(self.text.as_bytes(), offset))
    }

    fn fault(&self, cause: impl Into<String>) -> Misread {
        self.fault_at(self.offset(), cause)
    }

    #[cold]
    fn malformed(&self, error: Error) -> Misread {
        let cause = match error {
            Error::IllFormed(IllFormedError::UnclosedReference) => {
                "a bare & is not allowed in XML; write &amp;".into()
            }
            Error::IllFormed(IllFormedError::MismatchedEndTag { expected, .. }) => {
                format!("a <{expected}> is still open at this closing tag; close it first")
            }
            Error::Syntax(_) if !self.text.trim_end().ends_with("</plist>") => {
                return cut_short(self.text.as_bytes());
            }
            _ => "a tag is malformed or closes nothing; correct it, or write &lt; for <".into(),
        };
        self.fault_at(self.reader.error_position() as usize, cause)
    }

    fn tag(&mut self) -> Read<Tag<'a>> {
        self.reader.config_mut().trim_text_start = true;
        loop {
            let start = self.offset();
            match self.reader.read_event() {
                Ok(Event::Start(tag)) => return Ok(Tag::Opening(tag)),
                Ok(Event::End(_)) => return Ok(Tag::Closing),
                Ok(Event::Eof) => return Ok(Tag::EndOfFile),
                // Text that was copied from a web page is indented with no-break spaces.
                Ok(Event::Text(text)) if text.trim().is_empty() => {}
                Ok(Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)) => {
                    let rest = self.text.get(start..).unwrap_or_default().trim_start();
                    let cause = "text stands outside any value; remove it";
                    return Err(self.fault_at(self.text.len() - rest.len(), cause));
                }
                Ok(_) => {}
                Err(error) => return Err(self.malformed(error)),
            }
        }
    }

    /// The opening tag of the next thing in a collection, or `None` at the collection's end.
    fn member(&mut self) -> Read<Option<BytesStart<'a>>> {
        match self.tag()? {
            Tag::Opening(tag) => Ok(Some(tag)),
            Tag::Closing => Ok(None),
            Tag::EndOfFile => Err(cut_short(self.text.as_bytes())),
        }
    }

    fn character(&self, reference: &BytesRef<'_>) -> Read<char> {
        let named = || resolve_xml_entity(reference)?.chars().next();
        reference.resolve_char_ref().ok().flatten().or_else(named).ok_or_else(|| {
            let name: &str = reference;
            self.fault(match name.contains(char::is_whitespace) {
                true => "a bare & is not allowed in XML; write &amp;".into(),
                false => format!("XML has no entity “&{name};”; type the character itself"),
            })
        })
    }

    /// The text up to the end of the tag that was just opened.
    fn content(&mut self) -> Read<Cow<'a, str>> {
        self.reader.config_mut().trim_text_start = false;
        let mut content = Cow::Borrowed("");
        loop {
            match self.reader.read_event() {
                Ok(Event::Text(text)) => content += text.into_inner(),
                Ok(Event::CData(text)) => content += text.into_inner(),
                Ok(Event::GeneralRef(name)) => content.to_mut().push(self.character(&name)?),
                Ok(Event::End(_)) => return Ok(content),
                Ok(Event::Start(_)) => {
                    return Err(self.fault(
                        "a tag stands inside a value; close the value first, or write &lt; for <",
                    ));
                }
                Ok(Event::Eof) => return Err(cut_short(self.text.as_bytes())),
                Ok(_) => {}
                Err(error) => return Err(self.malformed(error)),
            }
        }
    }

    fn document(&mut self) -> Read<Tree> {
        let mut first = self.member()?;
        let is_wrapped = first.as_ref().is_some_and(|tag| tag.name().as_ref() == "plist");
        if is_wrapped {
            first = self.member()?;
        }
        let first = first.ok_or_else(|| self.fault("the plist holds nothing; add a <dict>"))?;
        let tree = self.value(&first, 0)?;
        if (is_wrapped && self.member()?.is_some()) || !matches!(self.tag()?, Tag::EndOfFile) {
            return Err(self.fault(more_follows().cause));
        }
        Ok(tree)
    }

    fn value(&mut self, tag: &BytesStart<'_>, depth: usize) -> Read<Tree> {
        match tag.name().as_ref() {
            "string" => Ok(Tree::text(&self.content()?)),
            "dict" | "array" if depth == MAX_DEPTH => Err(self.fault(too_deep().cause)),
            "dict" => self.dict(depth + 1),
            "array" => self.array(depth + 1),
            truth @ ("true" | "false") if self.content()?.trim().is_empty() => {
                Ok(Tree::Bool(truth == "true"))
            }
            "true" | "false" => Err(self.fault("<true/> and <false/> hold no text; remove it")),
            kind @ ("integer" | "real" | "date" | "data") => self.scalar(kind),
            "key" => Err(self.fault("a <key> stands where a value should; add the value")),
            _ => {
                Err(self
                    .fault("plists have no such tag; use <string>, <integer>, <dict> or <array>"))
            }
        }
    }

    fn scalar(&mut self, kind: &str) -> Read<Tree> {
        let content = self.content()?;
        if let ("integer", Ok(number)) = (kind, content.trim().parse()) {
            return Ok(Tree::Int(number));
        }
        let alone = format!("<{kind}>{}</{kind}>", quick_xml::escape::escape(content.trim()));
        match XmlReader::new(alone.as_bytes()).next() {
            Some(Ok(event)) => Ok(Tree::scalar(event)),
            _ => Err(self.fault(match kind {
                "integer" => "an <integer> holds something other than a whole number",
                "real" => "a <real> holds something other than a number",
                "date" => "a <date> holds something other than a time such as 2030-01-31T12:00:00Z",
                _ => "a <data> holds something other than Base64",
            })),
        }
    }

    /// Takes the next element if it is plain text between these tags. Most are, and the XML parser
    /// would spend three events on each.
    #[inline]
    fn plain(&mut self, opening: &str, closing: &str) -> Option<&'a str> {
        let (before, rest) = self.text.split_at_checked(self.offset())?;
        let inner = rest.trim_ascii_start().strip_prefix(opening)?;
        let (text, after) = inner.split_at(memchr::memchr2(b'<', b'&', inner.as_bytes())?);
        // After `<dict/>` the parser has its end still to report.
        let after = after.strip_prefix(closing).filter(|_| !before.ends_with("/>"))?;
        self.reader.stream().consume(rest.len() - after.len());
        Some(text)
    }

    fn array(&mut self, depth: usize) -> Read<Tree> {
        let first = self.items.len();
        while let Some(tag) = self.member()? {
            let step = Step::Index(self.items.len() - first);
            let item = self.value(&tag, depth).map_err(|error| error.within(step))?;
            self.items.push(item);
        }
        Ok(Tree::Array(self.items.drain(first..).collect()))
    }

    /// The next key of a dict, or `None` at its end.
    fn key(&mut self) -> Read<Option<Cow<'a, str>>> {
        if let Some(key) = self.plain("<key>", "</key>") {
            return Ok(Some(key.into()));
        }
        match self.member()? {
            Some(tag) if tag.name().as_ref() == "key" => self.content().map(Some),
            Some(_) => Err(self.fault("a value has no <key> before it; add one")),
            None => Ok(None),
        }
    }

    fn value_of(&mut self, key: &str, depth: usize) -> Read<Tree> {
        if let Some(text) = self.plain("<string>", "</string>") {
            if text.len() < LONG || text.contains('\r') {
                return Ok(Tree::text(text));
            }
            let end = self.file.len() - self.text.len() + self.offset() - "</string>".len();
            return Ok(Tree::Excerpt(Box::new(Excerpt {
                file: self.file.clone(),
                range: end - text.len()..end,
            })));
        }
        let after_key = self.offset();
        match self.member()?.filter(|tag| tag.name().as_ref() != "key") {
            Some(tag) => self.value(&tag, depth).map_err(|error| error.under(key)),
            None => Err(self.fault_at(after_key, format!("the key “{key}” has no value; add one"))),
        }
    }

    fn dict(&mut self, depth: usize) -> Read<Tree> {
        let first = self.entries.len();
        while let Some(key) = self.key()? {
            let value = self.value_of(&key, depth)?;
            self.entries.push((key.into(), value));
        }
        Tree::dict(self.entries.drain(first..).collect())
    }
}
