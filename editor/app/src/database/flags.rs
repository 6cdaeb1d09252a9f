//! Flags, declared or not, with where each is read and set.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{
    Choice, Flag, FlagKind, Id, Keyword, Name, Named, PRIVATE_PREFIX, unused_name,
};
use tilesaga_sim::FlagRule;

use super::sheet::Heading::{Number, Text};
use super::sheet::Sheet;
use crate::desk::{Desk, Request};
use crate::theme;
use crate::widgets::{Reorder, button, flag_value, form, hint, icon_button, section, site_links};

pub const UNDECLARED: &str = "not declared";

pub const SHEET: Sheet = Sheet {
    purpose: "A flag is something that the story remembers.",
    headings: &[Text("Type"), Text("Starts as"), Number("Read"), Number("Set")],
    rows,
    form: details,
};

/// The flags of the story. Those that are private to objects are not among them.
fn listed<'a>(desk: &Desk<'a>) -> impl Iterator<Item = (&'a Name, &'a FlagRule)> + use<'a> {
    desk.schema()
        .flags()
        .into_iter()
        .filter(|(name, _)| !name.starts_with(PRIVATE_PREFIX) && !name.is_empty())
}

fn rows(desk: &Desk<'_>) -> Vec<Vec<String>> {
    let project = desk.project();
    let row = |(name, rule): (&Name, &FlagRule)| {
        let (read, set) = desk
            .checked
            .report
            .flag_uses
            .get(name)
            .map_or((0, 0), |uses| (uses.read.len(), uses.set.len()));
        let kind = project.flags.get(name).map_or(UNDECLARED, |flag| flag.kind.label());
        vec![
            name.to_string(),
            kind.into(),
            rule.domain.value(rule.initial).to_string(),
            read.to_string(),
            set.to_string(),
        ]
    };
    listed(desk).map(row).collect()
}

fn declare<'r>(desk: &mut Desk<'_>, flags: impl IntoIterator<Item = (&'r Name, &'r FlagRule)>) {
    desk.edit("Declare flags", |project| {
        flags
            .into_iter()
            .for_each(|(name, rule)| project.flags.insert(name.clone(), rule.declaration()))
    });
}

pub fn declare_all_button(ui: &mut Ui, desk: &mut Desk<'_>) {
    let report = &desk.checked.report;
    let undeclared = || {
        report
            .flag_uses
            .keys()
            .filter_map(|name| Some((name, report.schema.flag(name)?)))
            .filter(|(name, rule)| !rule.is_declared && !name.starts_with(PRIVATE_PREFIX))
    };
    if undeclared().next().is_some()
        && button(ui, Icon::ListChecks, "Declare all")
            .on_hover_text("Declares each flag with the type that its uses give it")
            .clicked()
    {
        declare(desk, undeclared());
    }
}

fn values(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, values: &mut Vec<Choice>) {
    section(ui, "Values", |ui| {
        if icon_button(ui, Icon::Plus, "Add a value").clicked() {
            let mut value = Choice::named(unused_name("value", |name| {
                values.iter().any(|value| value.name == name)
            }));
            value.id = Some(Id::random());
            desk.ask(Request::Rename(Named::Choice {
                flag: name.clone(),
                value: value.name.clone(),
            }));
            values.push(value);
        }
    });
    let (mut asked, count) = (None, values.len());
    for (index, value) in values.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            theme::card(ui)
                .inner_margin(egui::Margin { left: 8, right: 8, top: 0, bottom: 8 })
                .show(ui, |ui| {
                    section(
                        ui,
                        if value.name.is_empty() { "(empty)" } else { &value.name },
                        |ui| {
                            Reorder::buttons(
                                ui,
                                &format!("value {}", value.name),
                                index,
                                count,
                                &mut asked,
                            );
                            if icon_button(
                                ui,
                                Icon::Pencil,
                                &format!("Rename value {}", value.name),
                            )
                            .clicked()
                            {
                                desk.ask(Request::Rename(Named::Choice {
                                    flag: name.clone(),
                                    value: value.name.clone(),
                                }));
                            }
                        },
                    );
                    form::paragraph(ui, "Journal text, to make it a quest", &mut value.journal, 1);
                });
        });
    }
    Reorder::apply(asked, values);
}

fn declaration(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, flag: &mut Flag) {
    let kind = flag.kind;
    form::keyword(ui, "Type", &mut flag.kind);
    if flag.kind != kind {
        flag.initial = None;
    }
    if let Some(rule) = desk.schema().flag(name) {
        let shown =
            flag.initial.clone().unwrap_or(rule.domain.value(rule.initial).to_string().into());
        let mut initial = shown.clone();
        form::row(ui, "Starts as", |ui| {
            flag_value(ui, "Starts as", desk.schema(), name, &mut initial)
        });
        flag.initial = Some(initial).filter(|initial| *initial != shown).or(flag.initial.take());
    }
    match flag.kind {
        FlagKind::Bool => {}
        FlagKind::Int => {
            form::number(ui, "Lowest", &mut flag.min, i32::MIN.into()..=i32::MAX.into(), "");
            form::number(ui, "Highest", &mut flag.max, i32::MIN.into()..=i32::MAX.into(), "");
        }
        FlagKind::Choice => {
            let first = flag.values.first().map(|value| value.name.clone());
            values(ui, desk, name, &mut flag.values);
            // Without an initial value the first is it, and reordering must not change how the game begins.
            let moved =
                first.filter(|first| flag.values.iter().skip(1).any(|value| value.name == *first));
            flag.initial = flag.initial.take().or(moved.map(|first| first.as_str().into()));
        }
    }
}

fn details(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
    match (desk.project().flags.get(name), desk.schema().flag(name)) {
        (Some(flag), _) => desk.revise(
            "Change a flag",
            flag,
            |desk, flag| declaration(ui, desk, name, flag),
            |project, flag| project.flags.insert(name.clone(), flag),
        ),
        (None, Some(rule)) => {
            hint(
                ui,
                format!(
                    "It is not declared. From its uses, it can be {}. If it is a typo, rename it to the flag that was meant.",
                    rule.domain.describe()
                ),
            );
            if button(ui, Icon::Check, "Declare").clicked() {
                declare(desk, [(name, rule)]);
            }
        }
        (None, None) => {}
    }
    let uses = desk.checked.report.flag_uses.get(name);
    for (heading, sites) in
        [("Read in", uses.map(|uses| &uses.read)), ("Set in", uses.map(|uses| &uses.set))]
    {
        section(ui, heading, |_| ());
        match sites.filter(|sites| !sites.is_empty()) {
            Some(sites) => site_links(ui, desk, heading, sites),
            None => hint(ui, "Nowhere."),
        }
    }
}
