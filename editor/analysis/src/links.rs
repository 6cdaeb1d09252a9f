//! Findings that follow from a conversation's links alone.

use foldhash::HashMap;
use petgraph::Graph;
use petgraph::graph::NodeIndex;
use petgraph::visit::{Dfs, Reversed, VisitMap};
use tilesaga_project::{Conversation, Event, Exit, Kind, Name, Node, NodeId, Site, Target};

use crate::{Code, Finding};

/// Whether a link of the node itself leads out of the conversation.
fn has_way_out(node: &Node) -> bool {
    let ends = |(exit, target): (Exit, Option<&Target>)| match target {
        Some(target) => *target == Target::End,
        None => exit != Exit::Next || node.responses.is_empty(),
    };
    node.exits().any(ends) || node.events().any(|event| matches!(event, Event::EndGame(_)))
}

pub(crate) fn check(name: &Name, conversation: &Conversation, findings: &mut Vec<Finding>) {
    let mut graph =
        Graph::<(), ()>::with_capacity(conversation.nodes.len() + 2, 2 * conversation.nodes.len());
    let index: HashMap<&NodeId, NodeIndex> =
        conversation.nodes.keys().map(|id| (id, graph.add_node(()))).collect();
    let (start, end) = (graph.add_node(()), graph.add_node(()));
    for id in &conversation.entry_points {
        match index.get(id) {
            Some(entry) => _ = graph.add_edge(start, *entry, ()),
            None => {
                let message = format!("The entry point {id} names no node.");
                let finding = Finding::new(
                    Code::MissingTarget,
                    Site::Definition(Kind::Conversation, name.clone()),
                    message,
                );
                findings.push(Finding { nodes: vec![id.clone()], ..finding });
            }
        }
    }
    for (from, (id, node)) in conversation.nodes.iter().enumerate() {
        for (_, target) in node.links() {
            match index.get(target) {
                Some(to) => _ = graph.add_edge(NodeIndex::new(from), *to, ()),
                None => findings.push(Finding::at_node(
                    Code::MissingTarget,
                    name,
                    id,
                    format!("A link leads to node {target}, which does not exist."),
                )),
            }
        }
        if has_way_out(node) {
            graph.add_edge(NodeIndex::new(from), end, ());
        }
    }
    let (mut forward, mut backward) = (Dfs::new(&graph, start), Dfs::new(Reversed(&graph), end));
    while forward.next(&graph).is_some() {}
    while backward.next(Reversed(&graph)).is_some() {}
    for (node, id) in graph.node_indices().zip(conversation.nodes.keys()) {
        if !forward.discovered.is_visited(&node) {
            findings.push(Finding::at_node(
                Code::UnreachableNode,
                name,
                id,
                "No chain of links leads here from an entry point.".into(),
            ));
        }
        if !backward.discovered.is_visited(&node) {
            findings.push(Finding::at_node(
                Code::NoWayOut,
                name,
                id,
                "No chain of links leads from here to the end.".into(),
            ));
        }
    }
}
