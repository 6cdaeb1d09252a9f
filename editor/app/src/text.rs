//! The pages about the project's text as a whole: search and replace, and word counts.

use std::collections::BTreeSet;

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align, Id, Layout, ScrollArea, TextEdit, Ui, UiBuilder, vec2};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;
use tilesaga_analysis::{Hit, Search, word_counts};
use tilesaga_player::fonts;
use tilesaga_project::mentions::Mention;
use tilesaga_project::{Kind, Name, Named, Project};

use crate::desk::{Desk, Request};
use crate::theme::{ROW, colours};
use crate::widgets::{ListRow, button, centre, form, hint, icon_button, toggle};

pub fn as_ending(mention: Mention<'_>) -> Option<&Name> {
    if let Mention::Ending(name) = mention { Some(name) } else { None }
}

pub fn as_entity(mention: Mention<'_>) -> Option<&Name> {
    if let Mention::Entity(name) = mention { Some(name) } else { None }
}

/// The names, in order, of things that have no definition: those that `select` finds mentioned.
pub fn names_in_use(project: &Project, select: fn(Mention<'_>) -> Option<&Name>) -> Vec<Name> {
    let mut names = BTreeSet::new();
    project.each_mention(&mut |_, mention| {
        names.extend(select(mention).filter(|name| !name.is_empty()))
    });
    names.into_iter().cloned().collect()
}

#[derive(Clone, Default, PartialEq)]
struct Query {
    text: String,
    match_case: bool,
    whole_words: bool,
}

#[derive(Default)]
pub struct SearchPage {
    query: Query,
    replacement: String,
    /// The query and the revision that the hits are for.
    searched: Option<(Query, u64)>,
    hits: Vec<Hit>,
    has_had_keyboard: bool,
}

/// A hit's text around its first match, with the matches marked.
fn excerpt(ui: &Ui, hit: &Hit, width: f32) -> LayoutJob {
    let plain = TextFormat::simple(fonts::regular(13.0), colours(ui).text);
    let marked =
        TextFormat { background: colours(ui).warning.gamma_multiply(0.35), ..plain.clone() };
    let mut job = LayoutJob {
        wrap: TextWrapping::truncate_at_width(width),
        break_on_newline: false,
        ..Default::default()
    };
    let mut copied = hit
        .matches
        .first()
        .map_or(0, |first| hit.text.floor_char_boundary(first.start.saturating_sub(40)));
    job.append(if copied > 0 { "…" } else { "" }, 0.0, plain.clone());
    for found in &hit.matches {
        job.append(&hit.text[copied..found.start].replace('\n', " "), 0.0, plain.clone());
        job.append(&hit.text[found.clone()], 0.0, marked.clone());
        copied = found.end;
    }
    job.append(&hit.text[copied..].replace('\n', " "), 0.0, plain);
    job
}

impl SearchPage {
    pub fn take_keyboard(&mut self) {
        self.has_had_keyboard = false;
    }

    fn fields(&mut self, ui: &mut Ui) -> bool {
        ui.set_max_width(680.0);
        let id = Id::unique("search field");
        if !std::mem::replace(&mut self.has_had_keyboard, true) {
            form::focus(ui, id, &self.query.text, true);
        }
        form::row(ui, "Search for", |ui| {
            ui.allocate_ui(vec2(ui.available_width() - 130.0, ROW), |ui| {
                form::add_field(ui, "Search for", TextEdit::singleline(&mut self.query.text).id(id))
            });
            self.query.match_case ^=
                toggle(ui, Icon::CaseSensitive, "Match case", self.query.match_case).clicked();
            self.query.whole_words ^=
                toggle(ui, Icon::WholeWord, "Whole words", self.query.whole_words).clicked();
        });
        form::row(ui, "Replace with", |ui| {
            ui.allocate_ui(vec2(ui.available_width() - 130.0, ROW), |ui| {
                form::add_field(ui, "Replace with", TextEdit::singleline(&mut self.replacement))
            });
            ui.add_enabled_ui(!self.hits.is_empty(), |ui| {
                button(ui, Icon::ReplaceAll, "Replace all").clicked()
            })
            .inner
        })
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        centre(ui, |ui| {
            let replaces_all = ui.scope(|ui| self.fields(ui)).inner;
            let search =
                || Search::new(&self.query.text, self.query.match_case, self.query.whole_words);
            let count: usize = self.hits.iter().map(|hit| hit.matches.len()).sum();
            if let Some(search) = replaces_all.then(search).flatten() {
                desk.edit("Replace all", |project| search.replace_all(project, &self.replacement));
                desk.notice(format!("Replaced {count}. One undo brings them all back."));
            }
            if self.searched.as_ref().is_none_or(|(query, revision)| {
                *query != self.query || *revision != desk.revision()
            }) {
                self.hits = search().map(|search| search.hits(&desk.project())).unwrap_or_default();
                self.searched = Some((self.query.clone(), desk.revision()));
                ui.ctx().request_repaint();
            }
            hint(
                ui,
                if self.query.text.is_empty() {
                    "Searches every line, response, journal entry and item description.".into()
                } else {
                    format!("{count} found")
                },
            );
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW,
                self.hits.len(),
                |ui, rows| {
                    for (index, hit) in rows.clone().zip(&self.hits[rows]) {
                        let site = format!("{}        ", hit.site);
                        let row = ListRow { detail: &site, ..ListRow::default() }
                            .show(ui)
                            .accessible_name(format!("{}: {}", hit.site, hit.text));
                        let galley =
                            ui.painter().layout_job(excerpt(ui, hit, row.rect.width() * 0.6));
                        ui.painter().galley(
                            row.rect.left_center() + vec2(6.0, -galley.size().y / 2.0),
                            galley,
                            colours(ui).text,
                        );
                        let corner = &mut ui.new_child(
                            UiBuilder::new()
                                .max_rect(row.rect)
                                .layout(Layout::right_to_left(Align::Center)),
                        );
                        if let Some(search) = icon_button(
                            corner,
                            Icon::Replace,
                            &format!("Replace in result {}", index + 1),
                        )
                        .clicked()
                        .then(search)
                        .flatten()
                        {
                            desk.edit("Replace", |project| {
                                search.replace_at(project, &hit.site, &self.replacement)
                            });
                        } else if row.clicked() {
                            desk.go(hit.site.clone());
                        }
                    }
                },
            );
        });
    }
}

#[derive(Default)]
pub struct WordsPage {
    conversation: Option<Name>,
    /// The conversation and the revision that the counts are for.
    counted: Option<(Option<Name>, u64)>,
    /// Each speaker's lines and words, the wordiest first. The player has no name.
    counts: Vec<(Option<Name>, usize, usize)>,
}

impl WordsPage {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let project = desk.project();
        if self.counted.replace((self.conversation.clone(), desk.revision())) != self.counted {
            let wanted = project
                .conversations
                .iter()
                .filter(|(name, _)| self.conversation.as_ref().is_none_or(|only| only == *name));
            let counts = word_counts(wanted.map(|(name, conversation)| (name, &**conversation)));
            self.counts = counts
                .into_iter()
                .map(|(speaker, (lines, words))| (speaker.map(Name::from), lines, words))
                .collect();
            self.counts.sort_by_key(|(_, _, words)| std::cmp::Reverse(*words));
        }
        centre(ui, |ui| {
            let room = ui.max_rect();
            let ui = &mut ui.new_child(
                UiBuilder::new().max_rect(room.with_max_x(room.right().min(room.left() + 560.0))),
            );
            form::optional_among(ui, "Conversation", &mut self.conversation, "All", || {
                project.names(Kind::Conversation)
            });
            let (lines, words) = self
                .counts
                .iter()
                .fold((0, 0), |sum, (_, lines, words)| (sum.0 + lines, sum.1 + words));
            hint(ui, format!("{words} words in {lines} lines"));
            let table = TableBuilder::new(ui)
                .striped(true)
                .cell_layout(Layout::left_to_right(Align::Center));
            let table = table
                .column(Column::remainder().clip(true))
                .columns(Column::exact(80.0), 2)
                .column(Column::exact(28.0));
            let table = table.header(ROW, |mut header| {
                ["Speaker", "Lines", "Words", ""]
                    .into_iter()
                    .for_each(|heading| _ = header.col(|ui| _ = ui.weak(heading)))
            });
            table.body(|body| {
                body.rows(ROW + 4.0, self.counts.len(), |mut row| {
                    let (speaker, lines, words) = &self.counts[row.index()];
                    for text in [
                        speaker.as_deref().unwrap_or("The player's responses").into(),
                        lines.to_string(),
                        words.to_string(),
                    ] {
                        row.col(|ui| _ = ui.label(text));
                    }
                    row.col(|ui| {
                        if let Some(speaker) = speaker.as_ref().filter(|speaker| {
                            icon_button(ui, Icon::Pencil, &format!("Rename {speaker}")).clicked()
                        }) {
                            desk.ask(Request::Rename(Named::Entity(speaker.clone())));
                        }
                    });
                });
            });
        });
    }
}
