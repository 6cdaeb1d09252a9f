//! Finds the line of a fault, which the `plist` crate does not give.

use memchr::memmem;
use quick_xml::events::Event;

use super::{Misread, Read, Step};

pub(super) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

pub(super) fn is_xml(bytes: &[u8]) -> bool {
    without_bom(bytes).trim_ascii_start().starts_with(b"<")
}

pub(crate) fn has_comments(bytes: &[u8]) -> bool {
    if is_xml(bytes) {
        memmem::find(bytes, b"<!--").is_some()
    } else {
        !bytes.starts_with(b"bplist") && super::openstep::has_comments(bytes)
    }
}

pub(super) fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &bytes[..offset.min(bytes.len())]).count()
}

/// Refuses what is no plist at all, which a parser would explain badly.
pub(super) fn refuse_at_sight(bytes: &[u8]) -> Read<()> {
    if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'<', 0, ..] | [0, b'<', ..]) {
        return Err(Misread::new("the file is UTF-16; save it as UTF-8").on_line(1));
    }
    if bytes.trim_ascii().is_empty() {
        return Err(Misread::new("the file is empty; restore it or delete it").on_line(1));
    }
    if is_json(bytes) {
        return Err(Misread::new("the file is JSON; convert it to a plist").on_line(1));
    }
    Ok(())
}

/// OpenStep looks much the same, but has `=` after a key.
fn is_json(bytes: &[u8]) -> bool {
    let Some(inner) = without_bom(bytes).trim_ascii_start().strip_prefix(b"{") else {
        return false;
    };
    let mut pieces = inner.splitn(3, |byte| *byte == b'"').map(<[u8]>::trim_ascii_start);
    pieces.next().is_some_and(<[u8]>::is_empty)
        && pieces.nth(1).is_some_and(|after| after.starts_with(b":"))
}

/// An unfinished merge explains whatever else is wrong with a file.
pub(super) fn conflict(bytes: &[u8]) -> Option<Misread> {
    let at = memmem::find_iter(bytes, b"<<<<<<< ").find(|&at| at == 0 || bytes[at - 1] == b'\n')?;
    Some(
        Misread::new("the file holds git conflict markers; finish the merge")
            .on_line(line_at(bytes, at)),
    )
}

pub(super) fn cut_short(bytes: &[u8]) -> Misread {
    Misread::new("the file ends before its last tag is closed; restore the missing part")
        .on_line(line_at(bytes, bytes.trim_ascii_end().len()))
}

/// Explains the `plist` crate's refusal of a file that is not XML.
pub(super) fn syntax_error(bytes: &[u8], error: &plist::Error) -> Misread {
    if bytes.starts_with(b"bplist") {
        return Misread::new(format!("the binary plist is damaged ({error}); restore it"));
    }
    if let Err(error) = as_text(bytes) {
        return error;
    }
    // The crate tells an error's offset only through its message: `Kind (offset 12)`.
    let message = error.to_string();
    let offset = message
        .split_once(" (offset ")
        .and_then(|(_, offset)| offset.trim_end_matches(')').parse().ok());
    let end = bytes[..offset.unwrap_or(0).min(bytes.len())].trim_ascii_end().len();
    Misread::new("this is not a plist (XML, binary or OpenStep); correct its syntax")
        .on_line(line_at(bytes, end))
}

pub(super) fn as_text(bytes: &[u8]) -> Read<&str> {
    let bytes = without_bom(bytes);
    std::str::from_utf8(bytes).map_err(|error| {
        Misread::new("the text is not UTF-8; save the file as UTF-8")
            .on_line(line_at(bytes, error.valid_up_to()))
    })
}

/// The line of the value at `path` in an XML plist, or of its key. Of two equal keys, the later counts.
pub(crate) fn line_of(bytes: &[u8], path: &[Step], of_key: bool) -> Option<usize> {
    if !is_xml(bytes) {
        return None;
    }
    let bytes = without_bom(bytes);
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
                if here == path && !of_key {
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
