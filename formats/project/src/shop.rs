//! Shops.

use crate::{Condition, Id, Name};

record! {
    pub struct Shop {
        id: Option<Id> as "id",
        rows: Vec<ShopRow> as "rows",
        /// What it pays, as a percentage of its own price or else of an item's value.
        pays: u8 as "pays" = 50,
        /// It buys nothing but what it lists.
        listed_only: bool as "listedOnly",
    }
}

record! {
    pub struct ShopRow {
        item: Name as "itemName" required,
        price: u16 as "price" required = 10,
        /// Without one, it never runs out.
        stock: Option<u16> as "stock",
        conditions: Vec<Condition> as "conditions",
    }
}
