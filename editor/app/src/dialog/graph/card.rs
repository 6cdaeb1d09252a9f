//! The box of one node, and where its parts are. Sizes follow from counts alone, so no text is laid out for them.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use tilesaga_analysis::Severity;
use tilesaga_project::{Exit, Node, NodeId, Response, Target};

pub const WIDTH: f32 = 252.0;
pub const HEADER: f32 = 26.0;
pub const LINE: f32 = 17.0;
pub const PADDING: f32 = 9.0;
const ROW: f32 = 24.0;
const DETAIL: f32 = 18.0;
/// About how many letters fit on a line of a box.
const LETTERS: usize = 34;
const MOST_LINES: usize = 12;

/// How many lines a text takes when it is wrapped between words, at so many letters.
fn lines(text: &str, letters: usize) -> usize {
    let paragraph = |text: &str| {
        let (mut lines, mut used) = (1, 0);
        for length in text.split(' ').take(MOST_LINES * letters).map(|word| word.chars().count()) {
            if used > 0 && used + length > letters {
                (lines, used) = (lines + 1, 0);
            }
            let breaks = length.saturating_sub(1) / letters;
            (lines, used) = (lines + breaks, used + length - breaks * letters + 1);
        }
        lines
    };
    text.split('\n').take(MOST_LINES).map(paragraph).sum::<usize>().min(MOST_LINES)
}

/// One that ends the conversation leaves room to say so.
pub fn response_lines(response: &Response) -> usize {
    let ends = response.outcome.next.as_ref().and_then(Target::node).is_none();
    lines(&response.text, if ends { LETTERS - 4 } else { LETTERS })
}

/// A strip of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strip {
    Header,
    /// The conditions of an entry point.
    Guard,
    Line,
    /// The events of a response, or else of the line.
    Events(Option<usize>),
    Exit(Exit),
    /// The conditions of a response.
    Condition(usize),
}

impl Strip {
    /// The exit that it belongs to.
    pub fn exit(self) -> Option<Exit> {
        match self {
            Self::Exit(exit) => Some(exit),
            Self::Condition(index) | Self::Events(Some(index)) => Some(Exit::Response(index)),
            Self::Header | Self::Guard | Self::Line | Self::Events(None) => None,
        }
    }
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
        lines(&self.node.text, LETTERS)
    }

    fn heights(&self) -> impl Iterator<Item = (Strip, f32)> {
        let node = &self.node;
        let top = [
            Some((Strip::Header, HEADER)),
            self.entry.map(|_| (Strip::Guard, DETAIL + 4.0)),
            Some((Strip::Line, self.lines() as f32 * LINE + 12.0)),
            (!node.triggers.is_empty()).then_some((Strip::Events(None), DETAIL + 2.0)),
        ];
        let responses = node.responses.iter().enumerate().flat_map(|(index, (_, response))| {
            let height = ROW + (response_lines(response) - 1) as f32 * LINE;
            [
                Some((Strip::Exit(Exit::Response(index)), height)),
                (!response.conditions.is_empty()).then_some((Strip::Condition(index), DETAIL)),
                (!response.outcome.triggers.is_empty())
                    .then_some((Strip::Events(Some(index)), DETAIL)),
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
