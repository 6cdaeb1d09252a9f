//! Conversations: graphs of lines, guarded by conditions.

use std::ops::{Deref, DerefMut};

use crate::plist::{Field, Misread, Read, Tree, insert_sorted};
use crate::{Condition, Event, Id, Name, NodeId, Point, Table, Trigger};

const END: &str = "_END_";

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    End,
    Node(NodeId),
}

impl Target {
    pub fn node(&self) -> Option<&NodeId> {
        match self {
            Self::End => None,
            Self::Node(id) => Some(id),
        }
    }
}

impl Field for Target {
    fn read(tree: Tree) -> Read<Self> {
        NodeId::read(tree).map(|id| if id == END { Self::End } else { Self::Node(id) })
    }

    fn write(&self) -> Tree {
        self.node().map_or(Tree::Text(END.into()), NodeId::write)
    }
}

record! {
    pub struct Conversation {
        id: Option<Id> as "id",
        entity: Name as "entityName",
        /// Each entry point once, in order. [`Self::settle_entry_points`] makes that so.
        entry_points: Vec<NodeId> as "entryPoints",
        nodes: Table<Node, NodeId> as "dialog" required,
        notes: Table<Sticky, NodeId> as "notes",
        groups: Table<Sticky, NodeId> as "groups",
    }
}

record! {
    pub struct Node {
        text: String as "text",
        speaker: Name as "speaker",
        /// Chooses the speaker's portrait.
        mood: Name as "mood",
        /// What the line tells those who overhear it.
        command: Name as "command",
        /// These guard the node as an entry point only.
        conditions: Vec<Condition> as "conditions",
        otherwise: bool as "otherwise",
        marked_as_entry: bool as "isEntryPoint",
        triggers: Vec<Trigger> as "triggers",
        responses: Responses as "responses",
        branches: Vec<Branch> as "branches",
        next: Option<Target> as "nextDialog",
        position: Option<Point> as "position",
    }
}

record! {
    pub struct Response {
        id: Option<Id> as "id",
        text: String as "text",
        conditions: Vec<Condition> as "conditions",
        outcome: Outcome as "ifSelected",
    }
}

record! {
    pub struct Outcome {
        triggers: Vec<Trigger> as "triggers",
        next: Option<Target> as "nextDialog",
    }
}

record! {
    pub struct Branch {
        conditions: Vec<Condition> as "conditions",
        next: Option<Target> as "nextDialog",
    }
}

record! {
    /// A note or a group frame on the graph. The game ignores both.
    pub struct Sticky {
        text: String as "text",
        position: Point as "position" required,
        size: Point as "size" required = Point::new(220, 100),
    }
}

/// One of the ways out of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Exit {
    Response(usize),
    Branch(usize),
    Next,
}

impl Conversation {
    /// Lists each entry point once, with nodes that are only marked after those listed.
    pub fn settle_entry_points(&mut self) {
        let marked = |id: &&NodeId| self.nodes.get(*id).is_some_and(|node| node.marked_as_entry);
        self.entry_points.extend(self.nodes.file_order().iter().filter(marked).cloned());
        let mut seen = foldhash::HashSet::default();
        self.entry_points.retain(|id| seen.insert(id.clone()));
    }

    pub fn set_entry_point(&mut self, id: &NodeId, is_entry: bool) {
        if is_entry && !self.entry_points.contains(id) {
            self.entry_points.push(id.clone());
        } else if !is_entry {
            self.entry_points.retain(|each| each != id);
            if let Some(node) = self.nodes.get_mut(id) {
                node.marked_as_entry = false;
            }
        }
    }

    /// Adds a node under a new random id.
    pub fn add(&mut self, node: Node) -> NodeId {
        loop {
            let id = NodeId::random();
            if !self.nodes.contains(&id) {
                self.nodes.insert(id.clone(), node);
                return id;
            }
        }
    }

    /// Who says a node's line, in the conversation called `name`.
    pub fn speaker<'a>(&'a self, name: &'a str, node: &'a Node) -> &'a str {
        [&*node.speaker, &*self.entity].into_iter().find(|each| !each.is_empty()).unwrap_or(name)
    }
}

impl Node {
    pub fn saying(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Every way out, with the target that it names, if any.
    pub fn exits(&self) -> impl Iterator<Item = (Exit, Option<&Target>)> {
        let responses = self.responses.iter().enumerate();
        let branches = self.branches.iter().enumerate();
        responses
            .map(|(index, (_, response))| (Exit::Response(index), response.outcome.next.as_ref()))
            .chain(branches.map(|(index, branch)| (Exit::Branch(index), branch.next.as_ref())))
            .chain([(Exit::Next, self.next.as_ref())])
    }

    /// The nodes that this one links to.
    pub fn links(&self) -> impl Iterator<Item = (Exit, &NodeId)> {
        self.exits().filter_map(|(exit, target)| Some((exit, target?.node()?)))
    }

    pub fn target_mut(&mut self, exit: Exit) -> Option<&mut Option<Target>> {
        match exit {
            Exit::Response(index) => {
                self.responses.get_mut(index).map(|(_, each)| &mut each.outcome.next)
            }
            Exit::Branch(index) => self.branches.get_mut(index).map(|branch| &mut branch.next),
            Exit::Next => Some(&mut self.next),
        }
    }

    /// The events of the node and of its responses.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        let chosen = self.responses.iter().flat_map(|(_, response)| &response.outcome.triggers);
        self.triggers.iter().chain(chosen).flat_map(|trigger| &trigger.events)
    }
}

/// A node's responses with their keys, in the order in which they are offered.
#[derive(Clone, Debug, Default, Eq)]
pub struct Responses {
    offered: Vec<(Name, Response)>,
    /// Empty where the file has them in the offered order.
    file_order: Vec<Name>,
}

impl Responses {
    /// Adds a response that is offered last, and gives its index.
    pub fn add(&mut self, text: impl Into<String>) -> usize {
        let response =
            Response { id: Some(Id::random()), text: text.into(), ..Response::default() };
        let next =
            self.offered.last().map_or(Some(1), |(key, _)| key.parse::<i64>().ok()?.checked_add(1));
        self.offered.push((next.unwrap_or_default().to_string().into(), response));
        if next.is_none() {
            self.renumber();
        }
        self.offered.len() - 1
    }

    /// Moves a response to another place in the order.
    pub fn reorder(&mut self, from: usize, to: usize) {
        if from.max(to) < self.offered.len() {
            let moved = self.offered.remove(from);
            self.offered.insert(to, moved);
            self.renumber();
        }
    }

    fn renumber(&mut self) {
        self.file_order.clear();
        for (number, (key, response)) in (1..).zip(&mut self.offered) {
            response.id = Some(Id::or_name(&response.id, key));
            *key = i32::to_string(&number).into();
        }
    }
}

impl PartialEq for Responses {
    fn eq(&self, other: &Self) -> bool {
        self.offered == other.offered
    }
}

impl Deref for Responses {
    type Target = Vec<(Name, Response)>;

    fn deref(&self) -> &Self::Target {
        &self.offered
    }
}

impl DerefMut for Responses {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.offered
    }
}

impl Field for Responses {
    fn read(tree: Tree) -> Read<Self> {
        let Tree::Dict(entries) = tree else { return Err(tree.is_not("a <dict>")) };
        let read = |(key, value): (smol_str::SmolStr, Tree)| {
            Ok::<_, Misread>((
                Name::from(&*key),
                Response::read(value).map_err(|error| error.under(&key))?,
            ))
        };
        let mut offered: Vec<_> = entries.into_iter().map(read).collect::<Read<_>>()?;
        let rank = |key: &Name| {
            key.trim().parse().ok().filter(|n: &f64| n.is_finite()).unwrap_or(f64::INFINITY)
        };
        let mut file_order = Vec::new();
        if !offered.is_sorted_by_key(|(key, _)| rank(key)) {
            file_order = offered.iter().map(|(key, _)| key.clone()).collect();
            offered.sort_by(|a, b| rank(&a.0).total_cmp(&rank(&b.0)));
        }
        Ok(Self { offered, file_order })
    }

    fn write(&self) -> Tree {
        let entry = |(key, response): &(Name, Response)| (key.as_str().into(), response.write());
        if self.file_order.is_empty() {
            return Tree::Dict(self.offered.iter().map(entry).collect());
        }
        let old = self
            .file_order
            .iter()
            .filter_map(|key| self.offered.iter().find(|each| each.0 == *key));
        let mut entries = old.map(entry).collect();
        for (key, value) in
            self.offered.iter().filter(|each| !self.file_order.contains(&each.0)).map(entry)
        {
            insert_sorted(&mut entries, key, value);
        }
        Tree::Dict(entries)
    }
}
