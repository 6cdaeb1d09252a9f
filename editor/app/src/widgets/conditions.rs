//! The one widget for conditions: typed, or built from forms.

use egui::{Color32, RichText, Ui};
use lucide_icons::Icon;
use tilesaga_analysis::typed::{Completions, MAX_NESTING, complete, parse, print};
use tilesaga_project::{Condition, Group, Keyword, MAX_ITEMS, Name, Operation, Test};
use tilesaga_sim::{Domain, Schema};

use super::story::{flag_picker, flag_value, item_picker, usual_value};
use super::typed::Hinted;
use super::{Language, Picker, button, form, icon_button, toggle, typed};
use crate::desk::Desk;
use crate::theme::{Colours, colours};

pub struct TypedConditions<'s>(pub &'s Schema);

impl Language for TypedConditions<'_> {
    type Value = Vec<Condition>;
    const EXAMPLE: &'static str = "For example: met and coin >= 3";

    fn hint(&self) -> &str {
        "always"
    }

    fn colour(colours: &Colours) -> Color32 {
        colours.condition
    }

    fn print(&self, conditions: &Self::Value) -> String {
        print(conditions, self.0)
    }

    fn parse(&self, text: &str, before: &Self::Value) -> Result<Self::Value, String> {
        parse(text, self.0, before).map_err(|error| error.to_string())
    }

    fn complete(&self, text: &str) -> Completions {
        complete(text, self.0)
    }
}

pub fn conditions(ui: &mut Ui, desk: &Desk<'_>, label: &str, conditions: &mut Vec<Condition>) {
    conditions_or(ui, desk, label, "always", conditions);
}

/// `none` says what having no conditions means.
pub fn conditions_or(
    ui: &mut Ui,
    desk: &Desk<'_>,
    label: &str,
    none: &str,
    conditions: &mut Vec<Condition>,
) {
    let id = ui.scope_id().with(label);
    let mut as_forms: bool = ui.data(|data| data.get_temp(id.with("as forms"))).unwrap_or(false);
    ui.horizontal_top(|ui| {
        ui.horizontal(|ui| ui.weak(label));
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 30.0);
            typed(ui, id, label, &Hinted(TypedConditions(desk.schema()), none), conditions);
        });
        if toggle(ui, Icon::SlidersHorizontal, &format!("{label}: build from forms"), as_forms)
            .clicked()
        {
            as_forms = !as_forms;
            ui.data_mut(|data| data.insert_temp(id.with("as forms"), as_forms));
        }
    });
    if as_forms {
        ui.push_id(label, |ui| list(ui, desk, conditions, 0));
    }
}

fn list(ui: &mut Ui, desk: &Desk<'_>, conditions: &mut Vec<Condition>, depth: usize) {
    let mut index = 0;
    conditions.retain_mut(|condition| {
        index += 1;
        ui.push_id(index, |ui| one(ui, desk, &mut condition.test, depth)).inner
    });
    let kinds = ["Flag", "Item"]
        .into_iter()
        .chain(Group::ALL.iter().filter(|_| depth < MAX_NESTING).map(|group| group.label()));
    if let Some(kind) = Picker::new("Add condition", "")
        .under(&button(ui, Icon::Plus, "Add condition"), || kinds.map(Name::from).collect())
    {
        conditions.push(blank(&kind, desk.schema()));
    }
}

fn blank(kind: &str, schema: &Schema) -> Condition {
    match Group::ALL.iter().find(|group| group.label() == kind) {
        Some(group) => Condition::group(*group, Vec::new()),
        None if kind == "Item" => Condition::item(
            schema.items().first().map_or("", |(name, _)| name),
            Operation::AtLeast,
            1,
        ),
        None => {
            let flag = schema.flags().first().map(|(name, _)| (*name).clone()).unwrap_or_default();
            Condition::flag(&flag, Operation::Equals, &usual_value(schema, &flag))
        }
    }
}

/// Tells whether the condition stays.
fn one(ui: &mut Ui, desk: &Desk<'_>, test: &mut Test, depth: usize) -> bool {
    let schema = desk.schema();
    let third = ((ui.available_width() - 42.0) / 3.0).floor();
    let cell = |ui: &mut Ui, add: &mut dyn FnMut(&mut Ui)| {
        ui.allocate_ui(egui::vec2(third, crate::theme::ROW), |ui| {
            ui.set_width(third);
            add(ui);
        });
    };
    let line = ui.horizontal(|ui| {
        match test {
            Test::Flag(test) => {
                cell(ui, &mut |ui| {
                    if flag_picker(ui, schema, &mut test.flag) {
                        (test.operation, test.value) =
                            (Operation::Equals, usual_value(schema, &test.flag));
                    }
                });
                let has_order = matches!(
                    schema.flag(&test.flag).map(|rule| &rule.domain),
                    Some(Domain::Int { .. })
                );
                cell(ui, &mut |ui| {
                    form::keyword_field(
                        ui,
                        "Comparison",
                        &mut test.operation,
                        &Operation::ALL[..if has_order { 6 } else { 2 }],
                    )
                });
                cell(ui, &mut |ui| flag_value(ui, "Value", schema, &test.flag, &mut test.value));
            }
            Test::Item(test) => {
                cell(ui, &mut |ui| item_picker(ui, desk, &mut test.item));
                cell(ui, &mut |ui| {
                    form::keyword_field(ui, "Comparison", &mut test.operation, Operation::ALL)
                });
                cell(ui, &mut |ui| _ = form::drag(ui, "Count", &mut test.count, 0..=MAX_ITEMS));
            }
            Test::Group(group, _) => {
                _ = ui.allocate_ui(egui::vec2(110.0, crate::theme::ROW), |ui| {
                    form::keyword_field(ui, "Group", group, Group::ALL)
                })
            }
            Test::Unknown(kind) => {
                _ = ui.label(RichText::new(format!("Unknown: {kind}")).color(colours(ui).error))
            }
        }
        !icon_button(ui, Icon::X, "Remove condition").clicked()
    });
    if let Test::Group(_, members) = test {
        ui.indent("members", |ui| list(ui, desk, members, depth + 1));
    }
    line.inner
}
