//! An adventure's graph for Graphviz. An author's text only ever appears inside a quoted label.

use std::collections::BTreeSet;

use crate::model::{Adventure, Destination, EndingKind};

pub fn write(adventure: &Adventure) -> String {
    let mut lines = vec!["digraph adventure {".to_owned(), "  node [shape=box];".to_owned()];
    let start = adventure.first_location();
    for location in &adventure.locations {
        let mut looks = String::new();
        if location.map.is_some() {
            looks += ", shape=box3d";
        }
        if Some(location.id) == start {
            looks += ", penwidth=3";
        }
        let label = quoted(&format!("{} {}", location.id, location.name.get("en")));
        lines.push(format!("  {} [label={label}{looks}];", location.id));
    }
    for ending in &adventure.endings {
        let looks = match ending.kind {
            EndingKind::Death => "shape=octagon, color=red",
            EndingKind::End => "shape=doubleoctagon, color=darkgreen",
        };
        let label = quoted(&format!("{} {}", ending.id, ending.title.get("en")));
        lines.push(format!("  {} [label={label}, {looks}];", ending.id));
    }

    let mut drawn: BTreeSet<_> = adventure.endings.iter().map(|ending| ending.id).collect();
    for location in &adventure.locations {
        for exit in &location.exits {
            let to = match exit.destination {
                Destination::Nowhere => continue,
                Destination::Location(id) => id.to_string(),
                Destination::Ending(id) => {
                    if drawn.insert(id) {
                        lines.push(format!("  {id} [shape=octagon, color=red];"));
                    }
                    id.to_string()
                }
            };
            let (label, looks) = match &exit.requires {
                Some(item) => (format!("{} ({item})", exit.direction), ", style=dashed"),
                None => (exit.direction.to_string(), ""),
            };
            lines.push(format!("  {} -> {to} [label={}{looks}];", location.id, quoted(&label)));
        }
    }
    lines.join("\n") + "\n}\n"
}

/// Graphviz reads `\N` and `&lt;` inside quotes too, and refuses very long strings.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 1000;
    let mut label = String::from('"');
    for letter in text.trim().chars().take(LONGEST) {
        match letter {
            '"' | '\\' => label.extend(['\\', letter]),
            '&' => label.push_str("&amp;"),
            '\n' => label.push_str("\\n"),
            _ if letter.is_control() => label.push(' '),
            _ => label.push(letter),
        }
    }
    label + "\""
}
