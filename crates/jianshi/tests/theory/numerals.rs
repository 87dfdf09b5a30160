use dashu_int::UBig;
use jianshi::{Budget, ErrorKind, Number, Numeral};

/// The place values up to `limit`, from each system's definition.
fn places(system: &str, limit: &UBig) -> Vec<UBig> {
    let (name, parameter) = system.split_once(':').unwrap_or((system, "2"));
    if name == "basis" {
        return parameter.split(',').map(|term| term.parse().unwrap()).filter(|term| term <= limit).collect();
    }
    let (parameter, mut places): (UBig, _) = (parameter.parse().unwrap(), vec![UBig::ONE]);
    loop {
        let (last, before) = (&places[places.len() - 1], places.iter().nth_back(1));
        let next = match name {
            "binary" | "base" => last * &parameter,
            "factorial" => last * (places.len() + 1),
            "fibonacci" => last + before.unwrap_or(&UBig::ONE),
            "pell" | "ostrowski" => last * &parameter + before.unwrap_or(&UBig::ZERO),
            _ => (u64::try_from(last).unwrap() + 1..).find(|n| (2..*n).all(|d| n % d > 0)).unwrap().into(),
        };
        if next > *limit {
            return places;
        }
        places.push(next);
    }
}

fn check(system: &str, number: &UBig, places: &[UBig]) {
    let (mut rest, mut greedy) = (number.clone(), String::new());
    for place in places.iter().rev().skip_while(|place| *place > number && !place.is_one()) {
        let digit = &rest / place;
        rest %= place;
        greedy += &if digit > 9u8.into() { format!("({digit})") } else { digit.to_string() };
    }
    let (numeral, number): (Numeral, _) = (system.parse().unwrap(), Number::from_le_bytes(&number.to_le_bytes()));
    assert_eq!(numeral.encode(&number, &Budget::default()).unwrap(), greedy, "{number} in {system}");
    assert_eq!(numeral.decode(&greedy, &Budget::default()).unwrap(), number, "{greedy} in {system}");
}

const SYSTEMS: [&str; 13] = [
    "binary",
    "base:3",
    "base:16",
    "base:1000",
    "base:100000000000000000000000",
    "fibonacci",
    "pell",
    "ostrowski:3",
    "ostrowski:300",
    "ostrowski:100000000000000000000000",
    "factorial",
    "basis:1,3,7,20",
    "basis:1",
];

#[test]
fn small_numbers_are_written_greedily() {
    for system in SYSTEMS.into_iter().chain(["primes"]) {
        let places = places(system, &1500u32.into());
        (0..1500u32).for_each(|number| check(system, &number.into(), &places));
    }
}

#[test]
fn long_numbers_are_written_greedily() {
    let mut random = fastrand::Rng::with_seed(6);
    for system in SYSTEMS {
        let places = places(system, &(UBig::ONE << 3000));
        for _ in 0..60 {
            let bytes: Vec<u8> = (0..random.usize(..370)).map(|_| random.u8(..)).collect();
            let [first, second] = [(); 2].map(|()| &places[random.usize(..places.len().div_ceil(2))]);
            // Sums of a few places sit on the boundaries where a numeral is halved.
            for number in
                [UBig::from_le_bytes(&bytes), first.clone(), first - 1u8, first + second, first + second - 1u8]
            {
                check(system, &number, &places);
            }
        }
    }
}

#[test]
fn digits_that_are_not_greedy_are_refused_with_the_greedy_form() {
    for (system, digits, greedy) in [
        ("fibonacci", "11", "100"),
        ("binary", "12", "100"),
        ("pell", "21", "100"),
        ("pell", "2", "10"),
        ("primes", "11", "100"),
        ("factorial", "30", "100"),
        ("base:16", "(16)", "10"),
        ("basis:1,3,7,20", "21", "100"),
    ] {
        let error = system.parse::<Numeral>().unwrap().decode(digits, &Budget::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().ends_with(&format!("is written {greedy}")), "{error}");
    }
}
