//! What each table shows of its definitions.

use egui::Ui;
use tilesaga_project::*;

use super::flags;
use crate::desk::Desk;

/// The kinds that are edited in a table, in the order of the project tree.
pub const TABLES: [Kind; 14] = [
    Kind::Creature,
    Kind::Brain,
    Kind::Attack,
    Kind::Effect,
    Kind::Item,
    Kind::Shop,
    Kind::Speaker,
    Kind::Faction,
    Kind::Terrain,
    Kind::Button,
    Kind::Routine,
    Kind::Template,
    Kind::Flag,
    Kind::Sprite,
];

/// A column after the name, by its heading.
#[derive(Clone, Copy)]
pub enum Heading {
    Text(&'static str),
    Number(&'static str),
}

/// A definition that has a row in a table, and a form beside it.
pub trait Record: Clone + PartialEq {
    /// What these are for, to someone who has not made one yet.
    const PURPOSE: &str;
    const HEADINGS: &[Heading];

    fn table(project: &mut Project) -> &mut Table<Self>;
    /// One for each heading. It is empty where the heading does not apply.
    fn cells(&self, project: &Project, name: &Name) -> Vec<String>;
    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name);
}

pub struct Sheet {
    pub purpose: &'static str,
    pub headings: &'static [Heading],
    /// The cells of each row, its name first.
    pub rows: fn(&Desk<'_>) -> Vec<Vec<String>>,
    pub form: fn(&mut Ui, &mut Desk<'_>, &Name),
}

fn rows<T: Record>(desk: &Desk<'_>) -> Vec<Vec<String>> {
    let project = desk.project();
    let table = T::table(&mut desk.project()).clone();
    let rows = table.iter();
    rows.map(|(name, row)| [vec![name.to_string()], row.cells(&project, name)].concat()).collect()
}

fn form<T: Record>(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
    if let Some(row) = T::table(&mut desk.project()).get(name) {
        desk.revise(
            &format!("Change {name}"),
            row,
            |desk, row| row.form(ui, desk, name),
            |project, row| T::table(project).insert(name.clone(), row),
        );
    }
}

impl Sheet {
    fn of<T: Record>() -> Self {
        Self { purpose: T::PURPOSE, headings: T::HEADINGS, rows: rows::<T>, form: form::<T> }
    }

    pub fn of_kind(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Creature => Self::of::<Creature>(),
            Kind::Brain => Self::of::<Brain>(),
            Kind::Attack => Self::of::<Attack>(),
            Kind::Effect => Self::of::<Effect>(),
            Kind::Item => Self::of::<Item>(),
            Kind::Faction => Self::of::<Faction>(),
            Kind::Terrain => Self::of::<Terrain>(),
            Kind::Button => Self::of::<Button>(),
            Kind::Routine => Self::of::<Routine>(),
            Kind::Sprite => Self::of::<Sprite>(),
            Kind::Shop => Self::of::<Shop>(),
            Kind::Speaker => Self::of::<Speaker>(),
            Kind::Template => Self::of::<Object>(),
            Kind::Flag => flags::SHEET,
            Kind::Map
            | Kind::Conversation
            | Kind::Encounters
            | Kind::Tileset
            | Kind::Test
            | Kind::Image
            | Kind::Font
            | Kind::Sound => return None,
        })
    }
}

/// The cell of something that may be absent.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
