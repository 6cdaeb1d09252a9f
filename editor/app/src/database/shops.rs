//! The table of shops.

use std::sync::Arc;

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{Kind, Name, Project, Shop, ShopRow, Table};

use super::sheet::Heading::{self, Number, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::theme::{self, ROW};
use crate::widgets::{Reorder, button, conditions, form, hint, joined, reference, section};

/// All shops share it, so it is kept in the settings.
fn currency(ui: &mut Ui, desk: &mut Desk<'_>) {
    let before = desk.project().settings.currency.clone();
    desk.revise(
        "Choose the currency",
        &before,
        |desk, item| reference::optional_or(ui, desk, "Currency", Kind::Item, "None yet", item),
        |project, item| Arc::make_mut(&mut project.settings).currency = item,
    );
    hint(
        ui,
        match before {
            Some(_) => "Every shop deals in it.",
            None => "Choose the item that every shop deals in, or type a new name.",
        },
    );
}

fn terms(ui: &mut Ui, row: &mut ShopRow) {
    ui.weak("Price");
    form::aligned(ui, &format!("Price of {}", row.item), &mut row.price, 0..=u16::MAX);
    ui.add_space(10.0);
    let mut is_limited = row.stock.is_some();
    ui.checkbox(&mut is_limited, "Limited stock")
        .accessible_name(format!("Limit the stock of {}", row.item));
    row.stock = is_limited.then_some(row.stock.unwrap_or(1));
    if let Some(stock) = &mut row.stock {
        form::aligned(ui, &format!("Stock of {}", row.item), stock, 0..=u16::MAX);
    }
}

fn rows(ui: &mut Ui, desk: &mut Desk<'_>, rows: &mut Vec<ShopRow>) {
    let (mut asked, count) = (None, rows.len());
    let spare = (ROW + 2.0) * if count > 1 { 3.0 } else { 1.0 };
    for (index, row) in rows.iter_mut().enumerate() {
        let what = format!("ware {}", index + 1);
        let card = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                reference::field(ui, desk, &what, Kind::Item, &mut row.item, spare);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    Reorder::buttons(ui, &what, index, count, &mut asked)
                });
            });
            ui.horizontal(|ui| terms(ui, row));
            conditions(ui, desk, "Sold if", &mut row.conditions);
        };
        ui.push_id(index, |ui| theme::card(ui).show(ui, card));
    }
    Reorder::apply(asked, rows);
    let opener = button(ui, Icon::Plus, "Add a ware");
    if let Some(item) = reference::under(&opener, desk, "Add a ware", Kind::Item) {
        let usual = ShopRow::default();
        let value = desk.project().items.get(&item).map(|item| item.value);
        let price = value.filter(|value| *value > 0).unwrap_or(usual.price);
        rows.push(ShopRow { item, price, ..usual });
    }
}

impl Record for Shop {
    const PURPOSE: &str = "A shop buys and sells items. The event “Open shop” shows it.";
    const HEADINGS: &[Heading] = &[Text("Sells"), Number("Pays %")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.shops
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        vec![joined(self.rows.iter().map(|row| &row.item)), self.pays.to_string()]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, _: &Name) {
        currency(ui, desk);
        section(ui, "What it sells", |_| ());
        rows(ui, desk, &mut self.rows);
        section(ui, "What it buys", |_| ());
        form::number(ui, "Pays", &mut self.pays, 0..=100, "% of its price, or of the item’s value");
        form::check(ui, "Only what it sells", &mut self.listed_only);
    }
}
