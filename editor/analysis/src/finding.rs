//! Something that is wrong with a project, or may be.

use tilesaga_project::files::{Part, Problem, ProblemKind};
use tilesaga_project::{Name, NodeId, Point, Site};

use crate::Witness;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

macro_rules! codes {
    ($($variant:ident = $word:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $($variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Unreadable = "unreadable" Error,
    DoubledKey = "doubled-key" Error,
    EntryOverlap = "entry-overlap" Error,
    EntryGap = "entry-gap" Note,
    EntryNever = "entry-never" Warning,
    MissingTarget = "missing-target" Error,
    NoWayOut = "no-way-out" Error,
    UnreachableNode = "unreachable-node" Warning,
    NoResponse = "no-response" Warning,
    ResponseNever = "response-never" Warning,
    BadValue = "bad-value" Error,
    UndeclaredFlag = "undeclared-flag" Warning,
    FlagNeverSet = "flag-never-set" Warning,
    UnknownName = "unknown-name" Error,
    UnknownEvent = "unknown-event" Warning,
    UnknownCondition = "unknown-condition" Error,
    CannotStart = "cannot-start" Error,
    OnSolidTile = "on-solid-tile" Warning,
    CannotWalkTo = "cannot-walk-to" Warning,
    TeleportOnTeleport = "teleport-on-teleport" Warning,
    LooseRoad = "loose-road" Warning,
    WrongHabitat = "wrong-habitat" Warning,
    StateNever = "state-never" Warning,
    UnusedOverride = "unused-override" Warning,
    NoRoad = "no-road" Warning,
    UnheededCommand = "unheeded-command" Warning,
    KeyClash = "key-clash" Warning,
    Recursion = "recursion" Error,
    UnusedTable = "unused-table" Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    /// Where a click on the finding goes.
    pub site: Site,
    pub message: String,
    /// The nodes that it is about.
    pub nodes: Vec<NodeId>,
    pub witness: Option<Witness>,
    /// The tile that it is about.
    pub tile: Option<Point>,
    /// The place of the object's state that it is about.
    pub state: Option<usize>,
    /// The line of a file that cannot be read.
    pub line: Option<usize>,
}

impl Finding {
    pub(crate) fn new(code: Code, site: Site, message: String) -> Self {
        let nodes = match &site {
            Site::Node { node, .. } => vec![node.clone()],
            _ => Vec::new(),
        };
        Self { code, site, message, nodes, witness: None, tile: None, state: None, line: None }
    }

    pub(crate) fn at_node(code: Code, conversation: &Name, node: &NodeId, message: String) -> Self {
        Self::new(
            code,
            Site::Node { conversation: conversation.clone(), node: node.clone() },
            message,
        )
    }

    pub(crate) fn of_problem(part: &Part, problem: &Problem) -> Self {
        let code = if problem.kind == ProblemKind::DoubledKey {
            Code::DoubledKey
        } else {
            Code::Unreadable
        };
        let site = match part {
            Part::Settings => Site::Settings,
            Part::Table(kind) => Site::Definition(*kind, Name::default()),
            Part::File(kind, name) => Site::Definition(*kind, name.clone()),
        };
        Self { line: problem.line, ..Self::new(code, site, sentence(&problem.cause)) }
    }

    pub fn severity(&self) -> Severity {
        self.code.severity()
    }
}

/// A clause as a sentence.
pub(crate) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
