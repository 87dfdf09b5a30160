//! Where the states, arrows and labels of an automaton go, so that none covers another. `dagre` places them.

use std::collections::BTreeMap;

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, layout};
use serde_json::{Value, json};

use crate::certificate::Automaton;
use crate::text::joined;

/// Nobody could read a larger drawing.
const MOST_STATES: usize = 32;
const MOST_TRANSITIONS: usize = 160;

/// Sizes, in the units of the drawing. The page's style must agree with them.
const RADIUS: f64 = 19.0;
const CHARACTER_WIDTH: f64 = 9.2;
const LINE_HEIGHT: f64 = 17.0;
/// How far a loop reaches from its state. Its label stands beyond that.
const LOOP: f64 = 30.0;
const LINE_CHARACTERS: usize = 12;

/// The letters of one arrow, in lines.
struct Label(Vec<String>);

impl Label {
    fn new(letters: &[String]) -> Self {
        let per_line = (LINE_CHARACTERS / (letters[0].chars().count() + 1)).max(1);
        Self(letters.chunks(per_line).map(|line| line.join(" ")).collect())
    }

    fn width(&self) -> f64 {
        self.0.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f64 * CHARACTER_WIDTH + 4.0
    }

    fn height(&self) -> f64 {
        self.0.len() as f64 * LINE_HEIGHT
    }
}

/// One label for each pair of states that a transition joins.
fn labels(automaton: &Automaton) -> BTreeMap<(u64, u64), Label> {
    let has_wide_digits = automaton.transitions.iter().flat_map(|edge| &edge.1).any(|&digit| digit > 9);
    let mut letters: BTreeMap<(u64, u64), Vec<String>> = BTreeMap::new();
    for (from, digits, to) in &automaton.transitions {
        letters.entry((*from, *to)).or_default().push(joined(digits, if has_wide_digits { "·" } else { "" }));
    }
    letters.into_iter().map(|(pair, letters)| (pair, Label::new(&letters))).collect()
}

/// The ends of an arrow as the layout gets them, and its name. States are numbered outwards from the start, so with
/// every arrow pointing to the later one, the drawing stays short.
fn link(from: u64, to: u64) -> [String; 3] {
    [from.min(to), from.max(to), from].map(|state| state.to_string())
}

/// The drawing, from top to bottom, unless it would be empty or too large.
pub(super) fn lay_out(automaton: &Automaton) -> Option<Value> {
    if !(1..=MOST_STATES).contains(&automaton.states()) || automaton.transitions.len() > MOST_TRANSITIONS {
        return None;
    }
    let labels = labels(automaton);
    let states = 0..automaton.states() as u64;
    // The layout adds a parent to all the states, so the graph must be compound.
    let mut graph = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    for state in states.clone() {
        // A loop is drawn to the right of its state, within the room that the state is given.
        let (beside, height) =
            labels.get(&(state, state)).map_or((0.0, 0.0), |label| (LOOP + label.width(), label.height()));
        let node =
            NodeLabel { width: 2.0 * (RADIUS + beside), height: height.max(2.0 * RADIUS), ..NodeLabel::default() };
        graph.set_node(state.to_string(), Some(node));
    }
    for ((from, to), label) in labels.iter().filter(|((from, to), _)| from != to) {
        let edge = EdgeLabel {
            width: label.width(),
            height: label.height(),
            labelpos: LabelPos::Center,
            ..EdgeLabel::default()
        };
        let [upper, lower, name] = link(*from, *to);
        graph.set_edge(upper, lower, Some(edge), Some(&name));
    }
    layout(&mut graph, Some(LayoutOptions { nodesep: 16.0, edgesep: 12.0, ranksep: 44.0, ..LayoutOptions::default() }));

    let centre = |state: u64| graph.node(&state.to_string()).and_then(|node| Some([node.x?, node.y?]));
    let circles =
        states.map(|state| Some(json!({ "at": centre(state)?, "accepts": automaton.accepting.contains(&state) })));
    let arrows = labels.iter().map(|(&(from, to), label)| {
        let (through, at) = if from == to {
            let [x, y] = centre(from)?;
            (Vec::new(), [x + RADIUS + LOOP + label.width() / 2.0, y])
        } else {
            let [upper, lower, name] = link(from, to);
            let edge = graph.edge(&upper, &lower, Some(&name))?;
            // The first and the last point are on the states' boxes, which are not drawn.
            let between = edge.points.get(1..edge.points.len().checked_sub(1)?)?;
            let mut through: Vec<[f64; 2]> = between.iter().map(|point| [point.x, point.y]).collect();
            if from > to {
                through.reverse();
            }
            (through, [edge.x?, edge.y?])
        };
        let label = json!({ "at": at, "size": [label.width(), label.height()], "lines": label.0 });
        Some(json!({ "from": from, "to": to, "through": through, "label": label }))
    });
    Some(json!({ "states": circles.collect::<Option<Value>>()?, "arrows": arrows.collect::<Option<Value>>()? }))
}
