//! Times what the editor does and the command line cannot. `benches/peers/compare.py` runs it.
//!
//! `timings recheck PROJECT` prints the seconds that a check takes after a new word, then a new condition.
//! `timings resave PROJECT` opens a project, changes one tile of its first map, and saves.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use tilesaga_analysis::Checker;
use tilesaga_document::Document;
use tilesaga_project::map::Cell;
use tilesaga_project::{Condition, Id, Node, Operation, Point, Project};

fn middle_node(project: &mut Project) -> Option<&mut Node> {
    let name = project.conversations.keys().next()?.clone();
    let nodes = &mut project.conversations.get_mut(&name)?.nodes;
    let id = nodes.keys().nth(nodes.len() / 2)?.clone();
    nodes.get_mut(&id)
}

fn recheck(mut document: Document) -> Result<(), Box<dyn Error>> {
    let mut checker = Checker::default();
    checker.check(document.project(), document.unreadable());
    // A new item changes what every condition is checked against, so that edit is the slowest.
    let edits: [fn(&mut Node); 2] = [
        |node| node.text += " indeed",
        |node| node.conditions.push(Condition::item(&Id::random(), Operation::AtLeast, 1)),
    ];
    for edit in edits {
        let mut seconds = Vec::new();
        for _ in 0..9 {
            document
                .edit("Type", |project| middle_node(project).map(edit))?
                .ok_or("the project has no conversation")?;
            let start = Instant::now();
            checker.check(document.project(), document.unreadable());
            seconds.push(start.elapsed().as_secs_f64());
        }
        seconds.sort_by(f64::total_cmp);
        println!("{}", seconds[seconds.len() / 2]);
    }
    Ok(())
}

fn change_a_tile(project: &mut Project) -> Option<()> {
    let name = project.maps.keys().next()?.clone();
    let cells = &mut project.maps.get_mut(&name)?.layers.first_mut()?.cells;
    let (at, beside) = (Point::new(0, 0), Point::new(1, 0));
    cells.set(at, if cells.get(at) == Cell::EMPTY { cells.get(beside) } else { Cell::EMPTY });
    Some(())
}

fn resave(mut document: Document) -> Result<(), Box<dyn Error>> {
    document.edit("Paint", change_a_tile)?.ok_or("the project has no map with a layer")?;
    document.save().ok_or("the project has no folder")?.run()?;
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (task, path): (fn(_) -> _, _) = match &arguments[..] {
        [task, path] if task == "recheck" => (recheck, path),
        [task, path] if task == "resave" => (resave, path),
        _ => return Err("usage: timings recheck|resave PROJECT".into()),
    };
    task(Document::open(Path::new(path))?.0)
}
