//! Pictures of a game's losing positions and of its values.

use dashu_int::UBig;

use super::drawing::Drawing;
use super::heat::HeatMap;
use super::scatter::Scatter;
use crate::error::Result;
use crate::games::Ruleset;
use crate::lang::{self, Program};
use crate::query::game::Game;
use crate::query::region::Region;
use crate::query::tabulate::{Counted, Tabulation};
use crate::query::values::Values;
use crate::text::{games, joined, settings};

/// The game's name, which shows the values that its parameters really have.
fn title(game: &Game) -> String {
    let name = game.to_string();
    let Ruleset::Written(written) = &game.rules else { return name };
    let Program { source, parameters, .. } = &*written.program;
    if parameters.is_empty() {
        name
    } else if name == source.trim() {
        lang::closed(source, parameters).map_or(name, |rules| joined(rules.lines(), "; "))
    } else {
        // The name of a file of rules may be followed by its arguments.
        let file = name.to_ascii_lowercase().rfind(".game").map_or(&*name, |start| &name[..start + ".game".len()]);
        format!("{file} with {}", joined(parameters.iter().map(|(name, value)| format!("{name} = {value}")), ", "))
    }
}

/// The rows of a table as points, added as they are found.
pub(crate) struct Points {
    scatter: Scatter,
    listed: Counted,
    is_by_value: bool,
    mirrors: bool,
    count: u64,
}

impl Points {
    pub(crate) fn new(tabulation: &Tabulation, region: &Region) -> Self {
        let names = &tabulation.names;
        // A lone number is plotted against its row's number.
        let axes = (names.len() == 1).then(|| "#".to_owned()).into_iter().chain(names.iter().cloned());
        // A plane shows both orders of interchangeable heaps, unless the user asked for one.
        let mirrors =
            tabulation.scope.sorted && region.sorted.is_none() && region.condition.is_none() && names.len() == 2;
        Self {
            scatter: Scatter::new(axes.collect()),
            listed: tabulation.listed,
            is_by_value: tabulation.is_by_value(),
            mirrors,
            count: 0,
        }
    }

    pub(crate) fn add(&mut self, row: &[UBig]) {
        let numbers = row.iter().map(|number| number.to_f64().value());
        let point: Vec<f64> = (row.len() == 1).then_some(self.count as f64).into_iter().chain(numbers).collect();
        self.scatter.add(&point);
        if self.mirrors {
            self.scatter.add(&[point[1], point[0]]);
        }
        self.count += 1;
    }

    pub(crate) fn draw(&self, game: &Game) -> Drawing {
        let kind = match self.listed {
            Counted::Losing if self.is_by_value => "Chosen",
            Counted::Losing => "Losing",
            Counted::Winning => "Winning",
            Counted::Drawn => "Drawn",
        };
        self.scatter.draw(&format!(
            "{kind} positions of {}{}",
            if game.convention.is_misere() { "misere " } else { "" },
            title(game)
        ))
    }
}

pub(crate) fn draw_values(values: &mut Values, game: &Game) -> Result<Drawing> {
    let title = format!("Grundy values of {}", title(game));
    match values.names.clone()[..] {
        [ref name] => {
            let mut scatter = Scatter::new(vec![name.clone(), format!("G({name})")]);
            values.each(|position, value| {
                value.into_iter().for_each(|value| scatter.add(&[position[0] as f64, value as f64]));
                Result::Ok(())
            })?;
            Ok(scatter.draw(&title))
        }
        [ref across, ref up] => {
            Ok(HeatMap::sample(values.max, |position| values.get(position))?.draw(&title, across, up))
        }
        _ => Err(games::values_plot_needs_two(settings::heaps()).into()),
    }
}
