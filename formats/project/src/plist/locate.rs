//! Finds the line of a fault, which the `plist` crate does not give.

use memchr::memmem;
use quick_xml::events::Event;

use super::{Misread, Read, Step};

pub(super) fn is_xml(bytes: &[u8]) -> bool {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start().starts_with(b"<")
}

pub(crate) fn has_comments(bytes: &[u8]) -> bool {
    if is_xml(bytes) {
        memmem::find(bytes, b"<!--").is_some()
    } else {
        let marks = [b"//", b"/*"];
        !bytes.starts_with(b"bplist")
            && marks.iter().any(|mark| memmem::find(bytes, *mark).is_some())
    }
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &bytes[..offset.min(bytes.len())]).count()
}

/// Refuses what the `plist` crate would misread in silence or explain badly.
pub(super) fn refuse_silent_misreads(bytes: &[u8]) -> Read<()> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(Misread::new("the file is UTF-16; save it as UTF-8").on_line(1));
    }
    if bytes.trim_ascii().is_empty() {
        return Err(Misread::new("the file is empty; restore it or delete it").on_line(1));
    }
    let is_known = |name: &[u8]| {
        ["amp;", "lt;", "gt;", "quot;", "apos;", "#"].iter().any(|k| name.starts_with(k.as_bytes()))
    };
    let inside = |at: usize, open: &[u8], close: &[u8]| {
        memmem::rfind(&bytes[..at], open)
            .is_some_and(|start| memmem::find(&bytes[start..at], close).is_none())
    };
    let stray = |&at: &usize| {
        !is_known(&bytes[at + 1..])
            && !inside(at, b"<!--", b"-->")
            && !inside(at, b"<![CDATA[", b"]]>")
    };
    if is_xml(bytes)
        && let Some(at) = memchr::memchr_iter(b'&', bytes).find(stray)
    {
        let name = bytes[at + 1..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let cause = match bytes.get(at + 1 + name) {
            Some(b';') => format!(
                "XML has no entity {}; type the character itself",
                String::from_utf8_lossy(&bytes[at..at + name + 2])
            ),
            _ => "a bare & is not allowed in XML; write &amp;".into(),
        };
        return Err(Misread::new(cause).on_line(line_at(bytes, at)));
    }
    Ok(())
}

pub(super) fn cut_short(bytes: &[u8]) -> Misread {
    Misread::new("the file ends before its last tag is closed; restore the missing part")
        .on_line(line_at(bytes, bytes.trim_ascii_end().len()))
}

pub(super) fn syntax_error(bytes: &[u8], error: &plist::Error) -> Misread {
    if let Some(at) = memmem::find(bytes, b"\n<<<<<<< ") {
        return Misread::new("the file holds git conflict markers; finish the merge")
            .on_line(line_at(bytes, at + 1));
    }
    if bytes.starts_with(b"bplist") {
        return Misread::new(format!("the binary plist is damaged ({error}); restore it"));
    }
    if let Err(error) = std::str::from_utf8(bytes) {
        return Misread::new("the text is not UTF-8; save the file as UTF-8")
            .on_line(line_at(bytes, error.valid_up_to()));
    }
    // The crate tells an error's kind and offset only through its message: `Kind (offset 12)`.
    let message = error.to_string();
    let (kind, offset) = message.split_once(" (offset ").unwrap_or((&message, "0"));
    let offset = offset.trim_end_matches(')').parse().unwrap_or(0);
    let cause = match kind {
        _ if !is_xml(bytes) => "this is not a plist (XML, binary or OpenStep); correct its syntax",
        "UnexpectedEof" | "UnclosedXmlElement" => return cut_short(bytes),
        "InvalidXmlSyntax" => "a tag is malformed or does not match the one it closes; correct it",
        "UnexpectedXmlOpeningTag" => {
            "a tag stands inside a value; close the value first, or write &lt; for <"
        }
        "UnexpectedXmlCharactersExpectedElement" => "text stands outside any value; remove it",
        "UnknownXmlElement" => {
            "plists have no such tag; use <string>, <integer>, <dict> or <array>"
        }
        "InvalidIntegerString" => "an <integer> holds something other than a whole number",
        "InvalidRealString" => "a <real> holds something other than a number",
        other => other,
    };
    let end = bytes[..offset.min(bytes.len())].trim_ascii_end().len();
    Misread::new(cause).on_line(line_at(bytes, end))
}

/// The line of the value at `path` in an XML plist. Of two equal keys, the later one counts.
pub(crate) fn line_of(bytes: &[u8], path: &[Step]) -> Option<usize> {
    if !is_xml(bytes) {
        return None;
    }
    let mut reader = quick_xml::Reader::from_reader(bytes);
    reader.config_mut().expand_empty_elements = true;
    // For each open collection, the step to the value that comes next.
    let mut here: Vec<Step> = Vec::new();
    let mut found = None;
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) if tag.name().as_ref() == "key" => {
                let Ok(key) = reader.read_text(tag.name()) else { break };
                let key = quick_xml::escape::unescape(key.as_ref()).ok()?;
                *here.last_mut()? = Step::Key(key.as_ref().into());
                if here == path {
                    found = Some(reader.buffer_position());
                }
            }
            Ok(Event::Start(tag)) if tag.name().as_ref() != "plist" => {
                if here == path {
                    found = Some(reader.buffer_position());
                }
                here.push(Step::Index(0));
            }
            Ok(Event::End(_)) => {
                here.pop();
                match here.last_mut() {
                    Some(Step::Index(index)) => *index += 1,
                    Some(key) => *key = Step::Index(0),
                    None => {}
                }
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    Some(line_at(bytes, usize::try_from(found?).ok()?))
}
