//! A conversation as an indented script, which is written without the mouse.

mod field;
mod jump;
mod keys;
mod paint;
mod rows;
mod view;

use std::sync::Arc;

use jump::Jump;
use rows::{Place, Row};
use tilesaga_project::{Conversation, NodeId};

use super::asides::Aside;
use super::links::Links;

/// What is being typed in the current row.
#[derive(Default)]
enum Mode {
    #[default]
    Text,
    Aside(Aside),
    Jump(Jump),
}

#[derive(Default)]
pub struct Outline {
    /// What the rows were made from.
    links: Links,
    rows: Vec<Row>,
    cursor: Option<Place>,
    /// The row that the cursor is on, or was on if that has gone.
    index: usize,
    mode: Mode,
    /// Whether the current row should take the keyboard and come into view.
    wants_keyboard: bool,
    /// Of each row, as it was when last drawn.
    heights: Vec<f32>,
    /// Whether the view last moved to show the current row, and not at the writer's wish.
    has_scrolled: bool,
}

impl Outline {
    pub fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    pub fn reveal(&mut self, node: NodeId) {
        if self.cursor.as_ref().is_none_or(|cursor| cursor.node != node) {
            self.go_to(Place { node, exit: None }, Mode::Text);
        }
    }

    fn go_to(&mut self, place: Place, mode: Mode) {
        (self.cursor, self.mode, self.wants_keyboard) = (Some(place), mode, true);
    }

    /// Brings the rows up to date, and the cursor onto one of them.
    fn follow(&mut self, conversation: &Arc<Conversation>) {
        if self.links.follow(conversation).is_relinked {
            rows::unroll(&self.links, &mut self.rows);
            self.heights.resize(self.rows.len(), paint::HEIGHT);
        }
        let is_current = |row: &Row| Some(&row.place) == self.cursor.as_ref();
        if !self.rows.get(self.index).is_some_and(is_current) {
            match self.rows.iter().position(is_current) {
                Some(index) => self.index = index,
                None => self.move_to(self.index.saturating_sub(1)),
            }
        }
    }

    fn move_to(&mut self, index: usize) {
        self.index = index.min(self.rows.len().saturating_sub(1));
        match self.rows.get(self.index) {
            Some(row) => self.go_to(row.place.clone(), Mode::Text),
            None => self.cursor = None,
        }
    }
}
