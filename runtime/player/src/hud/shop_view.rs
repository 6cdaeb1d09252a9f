//! How the shop screen looks, and what the pointer does on it.

use egui::{Align, Key, Label, Layout, Rect, Sense, Ui, vec2};
use tilesaga_sim::Game;

use super::goods::{self, Entry, Sheet};
use super::shop::{Counter, Deal, MOST, SIDES, Side};
use super::status;
use crate::controls::keys::legend;
use crate::log::counted;
use crate::world::Gallery;
use crate::{skin, widgets};

struct View<'a> {
    counter: &'a mut Counter,
    game: &'a Game,
    gallery: &'a mut Gallery,
    /// The key that a click stands for.
    key: Option<Key>,
}

/// Gives the key that a click stands for.
pub fn show(
    ui: &mut Ui,
    screen: Rect,
    counter: &mut Counter,
    game: &Game,
    gallery: &mut Gallery,
) -> Option<Key> {
    let sheet = Sheet::show(ui, screen, 32.0, 128.0);
    let mut view = View { counter, game, gallery, key: sheet.is_dismissed.then_some(Key::Escape) };
    widgets::region(ui, "shop header", sheet.header).horizontal(|ui| view.header(ui));
    for (rect, side) in sheet.columns(SIDES.len()).zip(SIDES) {
        view.list(ui, rect, side);
    }
    let deal = view.counter.current(game);
    let about = &mut sheet.about(ui);
    match &deal {
        Some(deal) => goods::describe(about, game, &deal.item, goods::if_worn(game, &deal.item)),
        None => _ = about.label(skin::faint("Choose something to buy or to sell.", 13.0)),
    }
    widgets::region(ui, "verbs", sheet.buttons).horizontal(|ui| view.buttons(ui, deal.as_ref()));
    view.key
}

impl View<'_> {
    fn header(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            status::money(ui, self.game, self.gallery, 16.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = self.game.shop().map_or("", |shop| shop.name.as_str());
                ui.add(Label::new(skin::heading(name, 19.0)).truncate());
            });
        });
    }

    fn list(&mut self, ui: &mut Ui, rect: Rect, side: Side) {
        let (title, well) = goods::split_title(rect);
        let right =
            if side == Side::Sell { goods::load(ui, title, self.game) } else { title.max.x };
        goods::title(ui, title.with_max_x(right), side.label());
        let (deals, is_active) = (side.deals(self.game), self.counter.side == side);
        let current = is_active.then(|| self.counter.place(deals.len()));
        let rim = if is_active { skin::palette().trim } else { skin::palette().raised };
        goods::list(ui, side.label(), well, rim, deals.len(), |ui, place| {
            self.row(ui, &deals[place], place, current == Some(place));
        });
    }

    fn row(&mut self, ui: &mut Ui, deal: &Deal, place: usize, is_current: bool) {
        let Some(response) = goods::row(ui, Sense::CLICK, is_current, &mut self.counter.has_moved)
        else {
            return;
        };
        let aside = match (deal.side, deal.supply) {
            (Side::Buy, Some(0)) => "sold out".into(),
            (Side::Buy, Some(left)) => format!("{left} left"),
            (Side::Sell, Some(count @ 2..)) => format!("× {count}"),
            _ => String::new(),
        };
        let price = deal.price.map_or("–".into(), |price| price.to_string());
        let is_dull = deal.most(self.game) == 0;
        let entry = Entry { item: Some(&deal.item), aside: &aside, price: &price, is_dull };
        entry.paint(ui.painter(), response.rect, self.game, self.gallery);
        if response.clicked() || response.secondary_clicked() {
            self.counter.select(deal.side, place);
        }
        if response.double_clicked() && is_current || response.secondary_clicked() {
            self.key = Some(Key::Enter);
        }
        let name = format!("{}: {} at {price}", deal.side.label(), deal.item.name);
        widgets::named(response, &name, true);
    }

    fn chip(&mut self, ui: &mut Ui, key: Key, label: &str) {
        if widgets::chip(ui, legend(key), label).clicked() {
            self.key = Some(key);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, deal: Option<&Deal>) {
        let deal = deal.and_then(|deal| Some((deal, deal.price?)));
        if deal.is_some() {
            let quantity = self.counter.quantity();
            self.chip(ui, Key::Minus, "Fewer");
            let size = vec2(skin::scaled(34.0), ui.min_rect().height());
            ui.add_sized(size, Label::new(skin::heading(quantity.to_string(), 16.0)).extend());
            self.chip(ui, Key::Plus, "More");
            self.chip(ui, MOST, "Most");
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.chip(ui, Key::Escape, "Leave");
            if let Some((deal, price)) = deal {
                let quantity = i64::from(self.counter.quantity());
                let verb = counted(deal.side.label(), quantity);
                self.chip(ui, Key::Enter, &format!("{verb} for {}", quantity * i64::from(price)));
            }
        });
    }
}
