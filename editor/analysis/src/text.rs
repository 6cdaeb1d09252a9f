//! Searching, replacing and counting the words that players read.

use std::collections::BTreeMap;
use std::ops::Range;

use regex::{Regex, RegexBuilder};
use tilesaga_project::mentions::{Mention, edit};
use tilesaga_project::{Conversation, Name, Project, Site, markup, placeholders};

#[derive(Clone, Debug)]
pub struct Search(Regex);

/// A text that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub site: Site,
    pub text: String,
    pub matches: Vec<Range<usize>>,
}

impl Search {
    /// A search for plain text; `None` if there is nothing to look for.
    pub fn new(text: &str, match_case: bool, whole_words: bool) -> Option<Self> {
        let (before, after) =
            if whole_words { (r"\b{start-half}", r"\b{end-half}") } else { ("", "") };
        let pattern = format!("{before}{}{after}", regex::escape(text));
        RegexBuilder::new(&pattern)
            .case_insensitive(!match_case)
            .build()
            .ok()
            .filter(|_| !text.is_empty())
            .map(Self)
    }

    /// A `{flag}` is not a word of the text: changing it is renaming's job.
    fn matches(&self, text: &str) -> Vec<Range<usize>> {
        let cuts_a_flag = |found: &Range<usize>| {
            placeholders(text).any(|name| {
                found.start <= name.end
                    && name.start <= found.end
                    && !(found.start < name.start && name.end < found.end)
            })
        };
        self.0
            .find_iter(text)
            .map(|found| found.range())
            .filter(|found| !cuts_a_flag(found))
            .collect()
    }

    pub fn hits(&self, project: &Project) -> Vec<Hit> {
        let mut hits = Vec::new();
        project.each_mention(&mut |site, mention| {
            if let Mention::Text(text) = mention
                && let matches = self.matches(text)
                && !matches.is_empty()
            {
                hits.push(Hit { site: site.clone(), text: text.clone(), matches });
            }
        });
        hits
    }

    pub fn replace_at(&self, project: &mut Project, site: &Site, replacement: &str) {
        edit::at(project, site, &mut |mention| {
            if let edit::Mention::Text(text) = mention {
                for found in self.matches(text).into_iter().rev() {
                    text.replace_range(found, replacement);
                }
            }
        });
    }

    pub fn replace_all(&self, project: &mut Project, replacement: &str) {
        for site in project.sites_where(
            |_, mention| matches!(mention, Mention::Text(text) if !self.matches(text).is_empty()),
        ) {
            self.replace_at(project, &site, replacement);
        }
    }
}

/// The lines and the words of each speaker. Responses count under `None`: they are the player's.
pub fn word_counts<'a>(
    conversations: impl IntoIterator<Item = (&'a Name, &'a Conversation)>,
) -> BTreeMap<Option<&'a str>, (usize, usize)> {
    let mut counts = BTreeMap::new();
    let mut count = |speaker, text: &str| {
        if !text.is_empty() {
            let (lines, words) = counts.entry(speaker).or_insert((0, 0));
            *lines += 1;
            let text = markup::plain(text);
            *words +=
                text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
        }
    };
    for (name, conversation) in conversations {
        for (_, node) in conversation.nodes.iter() {
            count(Some(conversation.speaker(name, node)), &node.text);
            node.responses.iter().for_each(|(_, response)| count(None, &response.text));
        }
    }
    counts
}
