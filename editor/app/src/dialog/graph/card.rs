//! The box of one node, and where its parts are. Sizes follow from counts alone, so no text is laid out for them.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use tilesaga_analysis::Severity;
use tilesaga_project::{Exit, Node, NodeId};

pub const WIDTH: f32 = 252.0;
pub const HEADER: f32 = 26.0;
pub const LINE: f32 = 17.0;
pub const PADDING: f32 = 9.0;
const ROW: f32 = 24.0;
const DETAIL: f32 = 18.0;
/// About how many letters fit on a line of a box, allowing for the wrapping of words.
const LETTERS: usize = 32;
const MOST_LINES: usize = 5;

/// A strip of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strip {
    Header,
    /// The conditions of an entry point.
    Guard,
    Line,
    Events,
    Exit(Exit),
    /// The conditions and events of a response.
    Detail(usize),
}

pub struct Card {
    pub id: NodeId,
    pub node: Arc<Node>,
    /// Its place among the entry points.
    pub entry: Option<usize>,
    pub rect: Rect,
    /// How far below its top each wire leaves, in the order of the exits.
    pub outlets: Vec<f32>,
    /// Whether its file says where it is.
    pub is_placed: bool,
    pub is_selected: bool,
    pub severity: Option<Severity>,
    /// The frame in which its text was last drawn, and the zoom that it was laid out for.
    pub lettered: Option<(u64, f32)>,
}

impl Card {
    pub fn new(id: NodeId, node: Arc<Node>, entry: Option<usize>) -> Self {
        let mut card = Self {
            is_placed: node.position.is_some(),
            outlets: Vec::new(),
            id,
            node,
            entry,
            rect: Rect::ZERO,
            is_selected: false,
            severity: None,
            lettered: None,
        };
        let corner = card
            .node
            .position
            .map_or(Pos2::ZERO, |position| pos2(position.x as f32, position.y as f32));
        card.rect = Rect::from_min_size(Pos2::ZERO, card.size());
        card.outlets = card.ports().map(|(_, port)| port.y).collect();
        card.rect = card.rect.translate(corner.to_vec2());
        card
    }

    pub fn lines(&self) -> usize {
        self.node
            .text
            .split('\n')
            .take(MOST_LINES)
            .map(|line| line.chars().count().div_ceil(LETTERS).max(1))
            .sum::<usize>()
            .min(MOST_LINES)
    }

    fn heights(&self) -> impl Iterator<Item = (Strip, f32)> {
        let node = &self.node;
        let top = [
            Some((Strip::Header, HEADER)),
            self.entry.map(|_| (Strip::Guard, DETAIL + 4.0)),
            Some((Strip::Line, self.lines() as f32 * LINE + 12.0)),
            (!node.triggers.is_empty()).then_some((Strip::Events, DETAIL + 4.0)),
        ];
        let responses = node.responses.iter().enumerate().flat_map(|(index, (_, response))| {
            let has_detail =
                !response.conditions.is_empty() || !response.outcome.triggers.is_empty();
            [
                Some((Strip::Exit(Exit::Response(index)), ROW)),
                has_detail.then_some((Strip::Detail(index), DETAIL)),
            ]
        });
        let others = (0..node.branches.len())
            .map(Exit::Branch)
            .chain([Exit::Next])
            .map(|exit| (Strip::Exit(exit), ROW));
        top.into_iter().chain(responses).flatten().chain(others)
    }

    pub fn size(&self) -> Vec2 {
        vec2(WIDTH, self.heights().map(|(_, height)| height).sum())
    }

    pub fn strips(&self) -> impl Iterator<Item = (Strip, Rect)> {
        self.heights().scan(self.rect.min, |corner, (strip, height)| {
            let rect = Rect::from_min_size(*corner, vec2(WIDTH, height));
            corner.y += height;
            Some((strip, rect))
        })
    }

    pub fn strip(&self, wanted: Strip) -> Option<Rect> {
        self.strips().find(|(strip, _)| *strip == wanted).map(|(_, rect)| rect)
    }

    /// Where wires arrive.
    pub fn inlet(&self) -> Pos2 {
        self.rect.left_top() + vec2(0.0, HEADER / 2.0)
    }

    /// Where wires leave.
    pub fn ports(&self) -> impl Iterator<Item = (Exit, Pos2)> {
        self.strips().filter_map(|(strip, rect)| {
            if let Strip::Exit(exit) = strip { Some((exit, rect.right_center())) } else { None }
        })
    }

    /// The button that adds a response, at the left of the last strip.
    pub fn adder(&self) -> Rect {
        Rect::from_min_size(self.rect.left_bottom() - vec2(0.0, ROW), vec2(104.0, ROW))
    }
}
