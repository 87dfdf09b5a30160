//! The search that is exported for random rules agrees with the engines.

use jianshi::OutcomeClass::{Draw, Loss, Win};
use jianshi::{Budget, Export, Game, Print, Question, Target};

use super::analyse;
use super::rules::{List, random_rules};
use crate::programs::output_of;

#[test]
fn exported_searches_agree_with_the_engines() {
    let seeds = std::env::var("JIANSHI_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rules = random_rules(random);
        let game: Game = rules.text.parse().unwrap();
        let has_values = !rules.is_misere && !rules.has_sides() && !rules.has_draws;
        let print = [Print::Winner, Print::MoveCount, Print::Grundy][random.usize(..2 + usize::from(has_values))];
        let mut input = String::new();
        let mut wanted = String::new();
        for count in [1, 1, 1, 1, 2, 2] {
            let parts: Vec<List> =
                (0..count).map(|_| (0..random.usize(..=4 - count)).map(|_| random.u64(..5)).collect()).collect();
            let question =
                if print == Print::Grundy { Question::default().grundy() } else { Question::default().all_moves() };
            let Ok(analysis) = analyse(&game, &parts, question) else { continue };
            input += &format!(
                "{count} {}\n",
                Vec::from_iter(parts.iter().map(|part| format!("{} {part:?}", part.len()))).join(" ")
            );
            wanted += &match (print, analysis.class()) {
                (Print::MoveCount, _) => analysis.moves().len().to_string(),
                (Print::Grundy, _) => analysis.grundy().map_or("-".to_owned(), |value| value.to_string()),
                (_, Win) => "first".to_owned(),
                (_, Loss) => "second".to_owned(),
                (_, Draw) => "draw".to_owned(),
                _ => unreachable!(),
            };
            wanted += "\n";
        }
        // Compiling takes a second.
        let (language, target) = if seed % 10 == 0 { ("cpp", Target::Cpp) } else { ("python", Target::Python) };
        let program = game.export(target, &Export::default().parts().print(print), &Budget::default()).unwrap();
        if let Some(printed) = output_of(language, &program, &input) {
            assert_eq!(printed, wanted, "{} on\n{input}{program}", rules.text);
        }
    }
}
