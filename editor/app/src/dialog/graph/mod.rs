//! A conversation as boxes and wires.

mod arranging;
mod board;
mod card;
mod commands;
mod face;
mod gestures;
mod keys;
mod layout;
mod minimap;
mod paint;
mod pen;
mod writing;

use board::Board;
use egui::{Role, Sense, Ui, WidgetInfo};
use gestures::Drag;
use minimap::Minimap;
use tilesaga_project::{Conversation, NodeId, Point};
use writing::Writing;

use super::editor::Script;
use crate::widgets::Viewport;

/// Farther out than this, text is too small to read and is not drawn.
const READABLE: f32 = 0.42;

pub struct Graph {
    board: Board,
    viewport: Viewport,
    drag: Option<Drag>,
    writing: Option<Writing>,
    minimap: Minimap,
    /// Where the pointer last was on the canvas, which is where new things go.
    pointer: Option<egui::Pos2>,
    /// The node to bring into view.
    wanted: Option<NodeId>,
    is_new: bool,
}

impl Default for Graph {
    fn default() -> Self {
        let viewport = Viewport::new(0.0005..=2.0);
        Self {
            board: Board::default(),
            viewport,
            drag: None,
            writing: None,
            minimap: Minimap::default(),
            pointer: None,
            wanted: None,
            is_new: true,
        }
    }
}

impl Graph {
    pub fn reveal(&mut self, node: NodeId) {
        self.wanted = Some(node);
    }

    /// A free place for a node that follows another. A conversation that stores no places needs none.
    pub fn place_after(
        &mut self,
        conversation: &std::sync::Arc<Conversation>,
        node: Option<&NodeId>,
    ) -> Option<Point> {
        conversation.nodes.iter().any(|(_, node)| node.position.is_some()).then(|| {
            self.board.follow(conversation);
            self.board.room_after(node)
        })
    }

    fn aim(&mut self, script: &Script<'_, '_>) {
        let is_new = std::mem::take(&mut self.is_new);
        let first = script
            .conversation
            .entry_points
            .first()
            .filter(|_| is_new && self.board.extent.height() > 4000.0);
        match self.wanted.take().as_ref().or(first).and_then(|id| self.board.card(id)) {
            Some(card)
                if is_new
                    || self.viewport.zoom < READABLE
                    || !self.viewport.visible().contains_rect(card.rect) =>
            {
                self.viewport.look_at(card.rect.center(), 0.85)
            }
            None if is_new => self.viewport.fit(self.board.extent, 1.0),
            _ => {}
        }
    }

    /// `spoken` is the node that the preview has reached.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        script: &mut Script<'_, '_>,
        spoken: Option<&NodeId>,
        has_keyboard: bool,
    ) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Graph canvas"));
        ui.shrink_clip_rect(response.rect);
        self.board.follow(&script.conversation);
        self.aim(script);
        if !self.viewport.navigate(ui, &response) {
            self.follow_pointer(ui, &response, script);
        }
        if has_keyboard {
            self.read_keys(ui, script);
        }
        self.board.follow(&script.conversation);
        self.board.mark_findings(script.desk.checked, script.name);
        self.board.mark_selection(script.selection);
        self.viewport.stay_near(self.board.extent);
        self.paint(ui, &painter, script, spoken);
        self.write(ui, script);
        self.minimap.ui(ui, response.rect, &self.board, &mut self.viewport);
        self.context_menu(&response, script);
    }
}
