//! Rules with lists, `win`, `draws` and sides, against a plain evaluator that shares no code with the engines.

mod exports;
mod plain;
mod rules;

use std::collections::{BTreeSet, HashSet};

use jianshi::OutcomeClass::{Draw, Loss, Win};
use jianshi::{Analysis, Budget, ErrorKind, Game, Move, Position, Question};
use plain::State;
use rules::{List, Rules, random_rules};

fn analyse(game: &Game, parts: &[List], question: Question) -> jianshi::Result<Analysis> {
    let mut terms = parts.iter().map(|part| Position::new(game, part.iter().copied()));
    let first = terms.next().unwrap()?;
    terms.try_fold(first, |sum, term| sum.plus(term?))?.analyse(question, &Budget::default())
}

fn as_option(step: Move) -> (usize, Vec<List>) {
    let pieces = step.to().into_iter().map(|piece| piece.iter().map(|number| number.to_u64().unwrap()).collect());
    (step.part(), pieces.collect())
}

/// Follows the one move that is shown, against every reply, and fails if play can come back to a position.
fn assert_wins_in_the_end(rules: &Rules, game: &Game, state: &State, path: &mut Vec<State>, won: &mut HashSet<State>) {
    assert!(!path.contains(state), "the winner goes round in {}: {:?}", rules.text, state.parts);
    if won.contains(state) {
        return;
    }
    let analysis = analyse(game, &state.parts, Question::default()).unwrap();
    assert_eq!(analysis.class(), Win, "{} {:?}", rules.text, state.parts);
    path.push(state.clone());
    if let Some(step) = analysis.moves().next() {
        let left = rules.after(state, &as_option(step));
        for reply in rules.options(&left) {
            assert_wins_in_the_end(rules, game, &rules.after(&left, &reply), path, won);
        }
    }
    won.extend(path.pop());
}

#[test]
fn random_scripts_agree_with_the_plain_definition() {
    let seeds = std::env::var("JIANSHI_SEEDS").map_or(400, |seeds| seeds.parse().unwrap());
    let mut seen = HashSet::new();
    for seed in 0..seeds {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rules = random_rules(random);
        let game: Game = rules.text.parse().unwrap_or_else(|error| panic!("{}: {error}", rules.text));
        for count in [1, 1, 2] {
            let mut list = |_| (0..random.usize(..=4 - count)).map(|_| random.u64(..5)).collect();
            let typed: Vec<List> = (0..count).map(&mut list).collect();
            let start = |list: &List| list.iter().map(|number| number.saturating_sub(rules.has_start.into())).collect();
            let state = State { parts: typed.iter().map(|list| rules.tidy(start(list))).collect(), heap: 0, side: 0 };
            let case = format!("'{}' {typed:?}", rules.text);
            if !state.parts.iter().all(|part| rules.is_legal(part)) {
                assert_eq!(
                    analyse(&game, &typed, Question::default()).unwrap_err().kind(),
                    ErrorKind::BadInput,
                    "{case}"
                );
                continue;
            }
            let outcomes = rules.outcomes(&state);
            let class = outcomes[&state];
            seen.insert(format!("{class:?}"));
            let leading_to = |wanted| -> BTreeSet<_> {
                rules
                    .options(&state)
                    .into_iter()
                    .filter(|option| outcomes[&rules.after(&state, option)] == wanted)
                    .collect()
            };
            let winning = leading_to(Loss);
            let drawing = if class == Draw { leading_to(Draw) } else { BTreeSet::new() };

            let all = analyse(&game, &typed, Question::default().all_moves())
                .unwrap_or_else(|error| panic!("{case}: {error}"));
            assert_eq!(all.class(), class, "{case}");
            assert_eq!((all.moves().len(), all.drawing().len()), (winning.len(), drawing.len()), "{case}");
            assert_eq!(all.moves().map(as_option).collect::<BTreeSet<_>>(), winning, "{case}");
            assert_eq!(all.drawing().map(as_option).collect::<BTreeSet<_>>(), drawing, "{case}");

            let one = analyse(&game, &typed, Question::default()).unwrap();
            assert_eq!(
                (one.moves().len(), one.drawing().len()),
                (winning.len().min(1), drawing.len().min(1)),
                "{case}"
            );
            assert!(one.moves().all(|step| winning.contains(&as_option(step))), "{case}");
            assert!(one.drawing().all(|step| drawing.contains(&as_option(step))), "{case}");

            if !rules.is_misere && !rules.has_sides() {
                let valued = analyse(&game, &typed, Question::default().grundy()).unwrap();
                assert_eq!(valued.grundy().and_then(|value| value.to_u64()), rules.value(&state), "{case}");
            }
            if rules.has_draws && !rules.has_start && class == Win {
                assert_wins_in_the_end(&rules, &game, &state, &mut Vec::new(), &mut HashSet::new());
            }
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_draw_is_never_given_as_an_outcome() {
    let position = Position::parse("'draws; n -> n' 1").unwrap();
    assert!(position.solve(&Budget::default()).unwrap_err().to_string().contains("analyse"));
}
