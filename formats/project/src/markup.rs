//! Emphasis and colour in what is said: `[b]…[/b]`, `[i]…[/i]` and `[color=red]…[/color]`.
//!
//! Tags nest, and one that is never closed lasts to the end. Any other bracketed text stays as typed.

/// The colours that have names, as 0xRRGGBB. Any other is written `#rrggbb`.
pub const COLOURS: [(&str, u32); 11] = [
    ("red", 0xf0584e),
    ("orange", 0xf59a3c),
    ("yellow", 0xf2d648),
    ("green", 0x62cc6e),
    ("cyan", 0x56d4dc),
    ("blue", 0x5c9cf5),
    ("purple", 0xb684f0),
    ("pink", 0xf58cc0),
    ("white", 0xffffff),
    ("grey", 0x9c9c9c),
    ("black", 0x000000),
];

/// A stretch of text in one style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run<'a> {
    pub text: &'a str,
    pub is_bold: bool,
    pub is_italic: bool,
    /// As 0xRRGGBB.
    pub colour: Option<u32>,
}

#[derive(Default)]
struct OpenTags {
    bold: usize,
    italic: usize,
    colours: Vec<u32>,
}

impl OpenTags {
    /// Obeys what stands between two brackets, if it is a tag.
    fn obey(&mut self, tag: &str) -> Option<()> {
        match tag {
            "b" => self.bold += 1,
            "i" => self.italic += 1,
            "/b" => self.bold = self.bold.checked_sub(1)?,
            "/i" => self.italic = self.italic.checked_sub(1)?,
            "/color" => _ = self.colours.pop()?,
            _ => self.colours.push(colour(tag.strip_prefix("color=")?)?),
        }
        Some(())
    }

    fn run<'a>(&self, text: &'a str) -> Run<'a> {
        let colour = self.colours.last().copied();
        Run { text, is_bold: self.bold > 0, is_italic: self.italic > 0, colour }
    }
}

fn colour(word: &str) -> Option<u32> {
    match word.strip_prefix('#') {
        Some(digits) if digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()) => {
            u32::from_str_radix(digits, 16).ok()
        }
        _ => COLOURS.iter().find(|(name, _)| *name == word).map(|(_, rgb)| *rgb),
    }
}

/// The runs of a text, in order. None is empty.
pub fn runs(text: &str) -> Vec<Run<'_>> {
    let (mut runs, mut open, mut start) = (Vec::new(), OpenTags::default(), 0);
    for (bracket, _) in text.match_indices('[') {
        let rest = &text[bracket + 1..];
        let end = rest.find(['[', ']']).filter(|end| rest[*end..].starts_with(']'));
        let before = open.run(&text[start..bracket]);
        if let Some(end) = end.filter(|end| open.obey(&rest[..*end]).is_some()) {
            runs.push(before);
            start = bracket + end + 2;
        }
    }
    runs.push(open.run(&text[start..]));
    runs.retain(|run| !run.text.is_empty());
    runs
}

/// A text without its tags.
pub fn plain(text: &str) -> String {
    runs(text).iter().map(|run| run.text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_nest_and_an_inner_colour_gives_way_to_the_outer() {
        let text = "a[b]b[i][color=red]c[color=#0000Ff]d[/color][/b]é[/color]f";
        let styles = runs(text).into_iter().map(|r| (r.text, r.is_bold, r.is_italic, r.colour));
        let red = Some(0xf0584e);
        assert_eq!(
            Vec::from_iter(styles),
            [
                ("a", false, false, None),
                ("b", true, false, None),
                ("c", true, true, red),
                ("d", true, true, Some(0xff)),
                ("é", false, true, red),
                ("f", false, true, None),
            ]
        );
    }

    #[test]
    fn other_bracketed_text_stays_as_typed() {
        for text in ["[Lie] No.", "a[/b]", "[color=dusk]x[/color]", "[color=#+12345]", "][", "[b"] {
            assert_eq!(plain(text), text);
        }
        assert_eq!(plain("[[b]Persuade[/b]] Please."), "[Persuade] Please.");
    }
}
