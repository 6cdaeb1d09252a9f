//! What the mouse does on the graph.

use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};
use tilesaga_project::{Exit, Node, NodeId, Target};

use super::board::{point, sticky_rect};
use super::card::{HEADER, Strip};
use super::writing::Field;
use super::{Graph, READABLE};
use crate::dialog::asides::Aside;
use crate::dialog::editor::Script;
use crate::dialog::edits::{add_entry_point, add_response, set_target};

/// How near to a port, in points on the screen, is on it.
const PORT_REACH: f32 = 11.0;

pub enum Drag {
    Move { from: Pos2, by: Vec2 },
    Wire { node: NodeId, exit: Exit, port: Pos2 },
    Box { from: Pos2 },
    Resize(NodeId),
}

/// What is at a point of the graph.
pub enum Hit {
    Port(NodeId, Exit, Pos2),
    Adder(NodeId),
    Card(NodeId, Strip),
    Sticky(NodeId),
    StickyCorner(NodeId),
}

impl Hit {
    pub fn id(&self) -> &NodeId {
        let (Self::Port(id, ..)
        | Self::Adder(id)
        | Self::Card(id, _)
        | Self::Sticky(id)
        | Self::StickyCorner(id)) = self;
        id
    }
}

impl Graph {
    pub(super) fn hit(&self, script: &Script<'_, '_>, at: Pos2) -> Option<Hit> {
        let (is_readable, reach) =
            (self.viewport.zoom >= READABLE, PORT_REACH / self.viewport.zoom);
        let on_card = self
            .board
            .cards
            .iter()
            .rev()
            .filter(|card| card.rect.expand(PORT_REACH / READABLE).contains(at))
            .find_map(|card| {
                let ports =
                    card.ports().filter(|(_, port)| is_readable && port.distance(at) <= reach);
                match ports.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at))) {
                    Some((exit, port)) => Some(Hit::Port(card.id.clone(), exit, port)),
                    None if is_readable && card.adder().contains(at) => {
                        Some(Hit::Adder(card.id.clone()))
                    }
                    None => card
                        .strips()
                        .find(|(_, rect)| rect.contains(at))
                        .map(|(strip, _)| Hit::Card(card.id.clone(), strip)),
                }
            });
        let notes = script
            .conversation
            .notes
            .iter()
            .map(|(id, note)| (id, sticky_rect(note), f32::INFINITY));
        // Only a group's title takes the pointer, so that a box can be drawn within it.
        let groups = script
            .conversation
            .groups
            .iter()
            .map(|(id, group)| (id, sticky_rect(group), (HEADER + 8.0).max(reach)));
        on_card.or_else(|| {
            notes.chain(groups).find_map(|(id, rect, grip)| {
                match rect.contains(at) && at.y - rect.top() < grip {
                    _ if is_readable && (rect.max - vec2(6.0, 6.0)).distance(at) <= reach => {
                        Some(Hit::StickyCorner(id.clone()))
                    }
                    is_within => is_within.then(|| Hit::Sticky(id.clone())),
                }
            })
        })
    }

    fn begin_drag(&mut self, script: &mut Script<'_, '_>, from: Pos2, adds: bool) -> Drag {
        match self.hit(script, from) {
            Some(Hit::Port(node, exit, port)) => Drag::Wire { node, exit, port },
            Some(Hit::StickyCorner(id)) => Drag::Resize(id),
            Some(hit) => {
                if !script.selection.contains(hit.id()) && !adds {
                    script.selection.clear();
                }
                script.selection.insert(hit.id().clone());
                // A group takes along what lies in it.
                let frames: Vec<_> = script
                    .conversation
                    .groups
                    .iter()
                    .filter(|(id, _)| script.selection.contains(*id))
                    .map(|(_, group)| sticky_rect(group))
                    .collect();
                let members = self
                    .everything(script)
                    .filter(|(_, rect)| frames.iter().any(|frame| frame.contains_rect(*rect)))
                    .map(|(id, _)| id.clone());
                script.selection.extend(members.collect::<Vec<_>>());
                Drag::Move { from, by: Vec2::ZERO }
            }
            None => {
                if !adds {
                    script.selection.clear();
                }
                Drag::Box { from }
            }
        }
    }

    /// Every node, note and group, with its place.
    pub(super) fn everything<'s>(
        &'s self,
        script: &'s Script<'_, '_>,
    ) -> impl Iterator<Item = (&'s NodeId, Rect)> {
        let stickies = script.conversation.notes.iter().chain(script.conversation.groups.iter());
        self.board
            .cards
            .iter()
            .map(|card| (&card.id, card.rect))
            .chain(stickies.map(|(id, sticky)| (id, sticky_rect(sticky))))
    }

    fn end_drag(&mut self, script: &mut Script<'_, '_>, drag: Drag, at: Pos2) {
        match drag {
            Drag::Move { by, .. } => {
                let (selection, by) = (script.selection.clone(), point(by.to_pos2()));
                script.edit("Move", |conversation| {
                    self.board.pin(conversation);
                    for id in &selection {
                        let node =
                            conversation.nodes.get_mut(id).and_then(|node| node.position.as_mut());
                        let sticky = conversation
                            .notes
                            .get_mut(id)
                            .or(conversation.groups.get_mut(id))
                            .map(|sticky| &mut sticky.position);
                        node.or(sticky).into_iter().for_each(|position| *position = *position + by);
                    }
                });
            }
            Drag::Wire { node, exit, port } => match self.hit(script, at) {
                _ if port.distance(at) * self.viewport.zoom < 2.0 * PORT_REACH => {}
                Some(Hit::Card(target, _) | Hit::Adder(target) | Hit::Port(target, ..)) => {
                    script.edit("Link", |conversation| {
                        self.board.pin(conversation);
                        set_target(conversation, &node, exit, Some(Target::Node(target)))
                    });
                }
                _ => self.add_node(
                    script,
                    point(at - vec2(0.0, HEADER / 2.0)),
                    |conversation, id| {
                        _ = set_target(conversation, &node, exit, Some(Target::Node(id.clone())))
                    },
                ),
            },
            Drag::Box { from } => {
                let area = Rect::from_two_pos(from, at);
                let is_caught = |(id, rect): &(&NodeId, Rect)| {
                    area.intersects(*rect)
                        && (area.contains_rect(*rect) || !script.conversation.groups.contains(*id))
                };
                let mut caught =
                    self.everything(script).filter(is_caught).map(|(id, _)| id.clone()).collect();
                script.selection.append(&mut caught);
            }
            Drag::Resize(_) => {}
        }
    }

    /// Adds a node, lets `connect` tie it in, and begins to write its line. The first node is an entry point.
    pub(super) fn add_node(
        &mut self,
        script: &mut Script<'_, '_>,
        position: tilesaga_project::Point,
        connect: impl FnOnce(&mut tilesaga_project::Conversation, &NodeId),
    ) {
        let added = script.edit("New node", |conversation| {
            self.board.pin(conversation);
            let id = match conversation.nodes.len() {
                0 => add_entry_point(conversation, Some(position)),
                _ => conversation.add(Node { position: Some(position), ..Node::default() }),
            };
            connect(conversation, &id);
            id
        });
        added.into_iter().for_each(|id| self.begin_writing(script, id, Field::Line));
    }

    pub(super) fn add_response(&mut self, script: &mut Script<'_, '_>, id: NodeId) {
        if let Some(Exit::Response(index)) = script
            .edit("New response", |conversation| {
                conversation.nodes.get_mut(&id).map(|node| add_response(node, None))
            })
            .flatten()
        {
            self.begin_writing(script, id, Field::Response(index));
        }
    }

    fn double_click(&mut self, script: &mut Script<'_, '_>, hit: Option<Hit>, at: Pos2) {
        match hit {
            None => self.add_node(script, point(at - vec2(40.0, HEADER + 14.0)), |_, _| ()),
            Some(Hit::Sticky(id)) => self.begin_writing(script, id, Field::Sticky),
            Some(Hit::Card(id, strip)) => {
                let field = match strip {
                    Strip::Exit(Exit::Response(index)) => Field::Response(index),
                    Strip::Exit(Exit::Branch(_)) | Strip::Condition(_) | Strip::Guard => {
                        Field::Aside(Aside::Condition, strip.exit())
                    }
                    Strip::Events(_) => Field::Aside(Aside::Events, strip.exit()),
                    Strip::Header => Field::Aside(Aside::Speaker, None),
                    Strip::Line | Strip::Exit(Exit::Next) => Field::Line,
                };
                self.begin_writing(script, id, field);
            }
            Some(Hit::Port(..) | Hit::Adder(_) | Hit::StickyCorner(_)) => {}
        }
    }

    fn follow_drag(&mut self, ui: &Ui, response: &Response, script: &mut Script<'_, '_>, at: Pos2) {
        match &mut self.drag {
            Some(Drag::Move { from, by }) => *by = (at - *from).round(),
            Some(Drag::Resize(id)) => {
                script.edit("Resize", |conversation| {
                    let sticky = conversation.notes.get_mut(id).or(conversation.groups.get_mut(id));
                    sticky.into_iter().for_each(|sticky| {
                        sticky.size = point(
                            (at - sticky_rect(sticky).min + vec2(6.0, 6.0))
                                .max(vec2(80.0, 40.0))
                                .to_pos2(),
                        )
                    });
                });
            }
            Some(Drag::Box { .. } | Drag::Wire { .. }) => {}
            None => return,
        }
        // Dragging past the edge scrolls.
        let beyond = at - self.viewport.visible().clamp(at);
        if beyond != Vec2::ZERO {
            self.viewport.centre += beyond.clamp(
                Vec2::splat(-60.0 / self.viewport.zoom),
                Vec2::splat(60.0 / self.viewport.zoom),
            ) * 0.15;
            ui.ctx().request_repaint();
        }
        if let Some(drag) = self.drag.take_if(|_| !response.dragged()) {
            self.end_drag(script, drag, at);
        }
    }

    pub(super) fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        script: &mut Script<'_, '_>,
    ) {
        if response.dragged_by(PointerButton::Secondary) {
            self.viewport.centre -= response.drag_delta() / self.viewport.zoom;
        }
        let is_ours = response.hovered() || self.drag.is_some() || response.drag_started();
        let Some(at) = ui
            .ctx()
            .pointer_latest_pos()
            .filter(|_| is_ours)
            .map(|at| self.viewport.to_content(at))
        else {
            return;
        };
        self.pointer = Some(at);
        let (adds, pressed_at) = ui.input(|input| {
            (input.modifiers.shift || input.modifiers.command, input.pointer.press_origin())
        });
        if let Some(from) = pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary))
        {
            self.writing = None;
            self.drag = Some(self.begin_drag(script, self.viewport.to_content(from), adds));
        }
        self.follow_drag(ui, response, script, at);
        match self.hit(script, at) {
            Some(Hit::Adder(id)) if response.clicked() => self.add_response(script, id),
            hit if response.double_clicked() || response.triple_clicked() => {
                self.double_click(script, hit, at)
            }
            Some(hit) if response.clicked() && adds => {
                let was_selected = script.selection.remove(hit.id());
                script.selection.extend((!was_selected).then(|| hit.id().clone()));
            }
            Some(hit)
                if response.clicked()
                    || (response.secondary_clicked() && !script.selection.contains(hit.id())) =>
            {
                script.select_only(hit.id().clone())
            }
            None if response.clicked() && !adds => script.selection.clear(),
            Some(Hit::Port(..)) => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
            Some(Hit::Adder(_)) => ui.ctx().set_cursor_icon(CursorIcon::PointingHand),
            Some(Hit::StickyCorner(_)) => ui.ctx().set_cursor_icon(CursorIcon::ResizeNwSe),
            Some(Hit::Card(id, _)) if self.drag.is_none() && self.viewport.zoom < READABLE => {
                let node = script.conversation.nodes.get(&id);
                if let Some(node) = node.filter(|node| !node.text.is_empty()) {
                    let speaker = script.conversation.speaker(script.name, node);
                    let line: String = node.text.chars().take(400).collect();
                    response.clone().on_hover_text_at_pointer(format!("{speaker}: {line}"));
                }
            }
            Some(Hit::Card(id, Strip::Header)) if self.drag.is_none() => {
                if let Some(finding) = script.desk.checked.at(&script.site(&id)).next() {
                    response.clone().on_hover_text_at_pointer(&finding.message);
                }
            }
            _ => {}
        }
    }
}
