//! Lays a conversation out from left to right, in time proportional to its size.
//!
//! Links that go back are set aside, each node goes in the column after the last node that leads to it, and each
//! then sits level with the first of those, or below what is already in its column.

use petgraph::Graph;
use petgraph::graph::NodeIndex;
use petgraph::visit::DfsPostOrder;

use egui::{Pos2, pos2};

use super::card::WIDTH;

pub const COLUMN: f32 = WIDTH + 84.0;
pub const GAP: f32 = 24.0;
/// A chain longer than this many columns goes on in a new band below, so that it can be seen whole.
const BAND: usize = 48;

/// The top left corner of each node. `links` are in the order of their exits, and `roots` go first.
pub fn arrange(heights: &[f32], links: &[(usize, usize)], roots: &[usize]) -> Vec<Pos2> {
    let count = heights.len();
    let mut graph = Graph::<(), ()>::with_capacity(count, links.len());
    let mut has_inlet = vec![false; count];
    (0..count).for_each(|_| _ = graph.add_node(()));
    for &(from, to) in links {
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
        has_inlet[to] = true;
    }
    let starts: Vec<_> = roots
        .iter()
        .copied()
        .chain((0..count).filter(|node| !has_inlet[*node]))
        .chain(0..count)
        .collect();

    // In the reverse of the order in which a search finishes nodes, every link goes forward but those that close loops.
    let (mut search, mut order) = (DfsPostOrder::empty(&graph), Vec::with_capacity(count));
    for &start in &starts {
        search.move_to(NodeIndex::new(start));
        order.extend(std::iter::from_fn(|| search.next(&graph)).map(NodeIndex::index));
    }
    let (mut column, mut parent, mut is_done) =
        (vec![0; count], vec![None; count], vec![false; count]);
    roots.iter().for_each(|root| is_done[*root] = true);
    for &node in order.iter().rev() {
        is_done[node] = true;
        for next in graph
            .neighbors(NodeIndex::new(node))
            .map(NodeIndex::index)
            .filter(|next| !is_done[*next])
        {
            if column[node] + 1 > column[next] {
                (column[next], parent[next]) = (column[node] + 1, Some(node));
            }
        }
    }

    let (mut corners, mut floors) = (vec![None::<Pos2>; count], vec![0.0f32; count]);
    let mut stack: Vec<_> =
        starts.into_iter().rev().filter(|node| parent[*node].is_none()).collect();
    while let Some(node) = stack.pop() {
        if corners[node].is_some() {
            continue;
        }
        // petgraph lists neighbours from the last link to the first, which is the order that a stack needs.
        let children = || {
            graph
                .neighbors(NodeIndex::new(node))
                .map(NodeIndex::index)
                .filter(|child| parent[*child] == Some(node))
        };
        let level = parent[node]
            .and_then(|parent| corners[parent])
            .filter(|_| column[node] % BAND != 0)
            .map_or(0.0, |corner| corner.y);
        let beside = if children().next().is_some() {
            floors[(column[node] + 1).min(count - 1)]
        } else {
            0.0
        };
        let top = level.max(floors[column[node]]).max(beside);
        corners[node] = Some(pos2((column[node] % BAND) as f32 * COLUMN, top));
        floors[column[node]] = top + heights[node] + GAP;
        stack.extend(children());
    }
    let band_heights =
        floors.chunks(BAND).map(|band| band.iter().copied().fold(0.0, f32::max) + 3.0 * GAP);
    let band_tops: Vec<f32> =
        band_heights.scan(0.0, |top, height| Some(std::mem::replace(top, *top + height))).collect();
    corners
        .into_iter()
        .zip(column)
        .map(|(corner, column)| {
            corner.unwrap_or_default() + egui::vec2(0.0, band_tops[column / BAND])
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use egui::{Rect, vec2};
    use rand::RngExt;

    use super::*;

    #[test]
    fn no_two_boxes_overlap_in_any_graph() {
        let random = &mut rand_pcg::Pcg32::new(1, 1);
        for count in (1..160).step_by(3) {
            let heights: Vec<_> =
                (0..count).map(|_| f32::from(random.random_range(60..300u16))).collect();
            let mut links: Vec<_> = (0..random.random_range(0..count))
                .map(|_| (random.random_range(0..count), random.random_range(0..count)))
                .collect();
            links.extend((1..count).filter(|_| count % 2 == 0).map(|node| (node - 1, node)));
            let corners = arrange(&heights, &links, &[0]);
            let boxes: Vec<_> = corners
                .iter()
                .zip(&heights)
                .map(|(corner, height)| Rect::from_min_size(*corner, vec2(WIDTH, *height)))
                .collect();
            for (index, one) in boxes.iter().enumerate() {
                assert!(
                    boxes[..index].iter().all(|other| !one.intersects(*other)),
                    "{count} nodes"
                );
            }
        }
    }

    #[test]
    fn responses_go_down_in_their_order_and_meet_again_to_the_right() {
        let corners = arrange(&[100.0; 4], &[(0, 1), (0, 2), (1, 3), (2, 3), (3, 0)], &[0]);
        assert_eq!(
            corners.iter().map(|corner| corner.x / COLUMN).collect::<Vec<_>>(),
            [0.0, 1.0, 1.0, 2.0]
        );
        assert!(corners[1].y == corners[0].y && corners[2].y > corners[1].y);
    }
}
