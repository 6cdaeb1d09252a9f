//! The command palette, which also goes to anything by name, and the sheet of shortcuts.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use tilesaga_project::{Keyword, Kind, Site};

use super::Editor;
use crate::Command;
use crate::database::TABLES;
use crate::desk::Request;
use crate::theme::colours;
use crate::widgets::{Chooser, ListRow, kind_icon, section};

struct Entry {
    label: String,
    detail: String,
    icon: Icon,
    request: Request,
}

impl Editor {
    /// Tells whether something was chosen.
    pub(super) fn palette(&mut self, ui: &mut Ui, chooser: &mut Chooser) -> bool {
        chooser.field(ui, "Type a command or a name");
        let commands = Command::ALL
            .iter()
            .filter(|command| **command != Command::Palette && self.can_run(**command))
            .map(|&command| Entry {
                label: command.label().into(),
                detail: command.shortcut_text(ui.ctx()),
                icon: command.icon(),
                request: Request::Run(command),
            });
        let makers = TABLES.map(|kind| Entry {
            label: format!("New {}…", kind.label()),
            detail: String::new(),
            icon: kind_icon(kind),
            request: Request::Create(kind),
        });
        let definitions = Kind::ALL.iter().flat_map(|&kind| {
            self.document.project().names(kind).into_iter().map(move |name| Entry {
                label: format!("{name} ({})", kind.label()),
                detail: String::new(),
                icon: kind_icon(kind),
                request: Request::Go(Site::Definition(kind, name), None),
            })
        });
        let entries =
            chooser.filter(commands.chain(makers).chain(definitions), |entry| &entry.label);
        let chosen = chooser.list(ui, entries.len(), |ui, index, is_selected| {
            let Entry { label, detail, icon, .. } = &entries[index];
            ListRow {
                label,
                detail,
                icon: Some((*icon, colours(ui).weak)),
                is_selected,
                ..ListRow::default()
            }
            .show(ui)
        });
        self.requests.extend(chosen.map(|index| entries[index].request.clone()));
        chosen.is_some()
    }
}

/// What the mouse and the keys do beyond the commands.
const GESTURES: [(&str, &str); 12] = [
    ("Pan", "Wheel, middle-drag, Space+drag"),
    ("Zoom", "Ctrl+wheel"),
    ("Map: paint a line", "Shift+click"),
    ("Map: pick a stamp", "Right-drag"),
    ("Map: store a stamp, take it again", "Ctrl+1…9, 1…9"),
    ("Map: add to, take from a selection", "Shift, Ctrl"),
    ("Graph: edit text, make a node", "Double-click"),
    ("Graph: link, or make a linked node", "Drag from a port"),
    ("Outline: new line", "Enter"),
    ("Outline: new response", "Tab"),
    ("Outline: new response one level out", "Shift+Tab"),
    ("Outline: remove an empty row", "Backspace"),
];

pub fn keys_sheet(ui: &mut Ui) {
    ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        section(ui, "Gestures", |_| ());
        for (label, detail) in GESTURES {
            ListRow { label, detail, ..ListRow::default() }.show(ui);
        }
        for (menu, groups) in Command::MENUS {
            section(ui, menu, |_| ());
            for command in
                groups.iter().copied().flatten().filter(|command| !command.shortcuts().is_empty())
            {
                let icon = Some((command.icon(), colours(ui).weak));
                ListRow {
                    label: command.label(),
                    detail: &command.shortcut_text(ui.ctx()),
                    icon,
                    ..ListRow::default()
                }
                .show(ui);
            }
        }
    });
}
