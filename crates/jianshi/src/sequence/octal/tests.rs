use super::classes::Classes;
use super::kernel::{Batch, Codes, GROUP, Gaps, Marks, Offset, Planes, Pushes, Round, SLOTS, Splits};
use super::*;

fn code_of(digits: &[u8], unequal: bool) -> Code {
    let with = |bit: u8| (0..digits.len()).filter(|&taken| digits[taken] & bit != 0).collect();
    Code { takes: with(2), splits: with(4), unequal }
}

/// Extends `values` by the definition.
fn plain(digits: &[u8], unequal: bool, mut values: Vec<u16>, length: usize) -> Vec<u16> {
    let mut reached_from = vec![usize::MAX; 1 << 16];
    for heap in values.len()..length {
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - taken;
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                reached_from[usize::from(values[left])] = heap;
            }
            let half = if digit & 4 == 0 { 0 } else { left.saturating_sub(unequal.into()) / 2 };
            let (mut small, mut large) = (1, left);
            while small <= half {
                reached_from[usize::from(values[small] ^ values[large - 1])] = heap;
                (small, large) = (small + 1, large - 1);
            }
        }
        values.push(reached_from.iter().position(|&from| from != heap).unwrap() as u16);
    }
    values
}

/// By the method that the engine chooses, in pieces of uneven length.
fn chosen(code: &Code, kernel: Kernel, start: &[u16], length: usize, threads: usize) -> Vec<u16> {
    let (mut octal, mut values) = (Octal::new(code.clone(), kernel, start), start.to_vec());
    for end in [length / 3 + 1, length - 7, length] {
        octal.extend(&mut values, end, &Budget::default().threads(threads)).unwrap();
    }
    values
}

/// By the sparse method, whether it pays or not.
fn sparsely(code: &Code, kernel: Kernel, classes: Classes, start: &[u16], length: usize) -> Vec<u16> {
    let (mut values, top) = (start.to_vec(), start.iter().copied().max().unwrap());
    let (mut sparse, mut dense) = (Sparse::new(code, kernel, classes, start, top), Dense::new(kernel, top));
    loop {
        dense.top = dense.top.max(sparse.top());
        sparse.extend(code, &mut values, length, &Budget::default().threads(1)).unwrap();
        if values.len() == length {
            return values;
        }
        dense.push(code, &mut values).unwrap();
        sparse.learn(code, &values, dense.top);
    }
}

fn check(digits: &[u8], unequal: bool, expected: &[u16], from: usize) {
    let code = code_of(digits, unequal);
    let sparse_from = from.max(expected.len() - 250);
    let top = expected[..sparse_from].iter().copied().max().unwrap();
    let classes = Census::default().best(&expected[..sparse_from], top, &code.splits).0;
    for kernel in Kernel::available() {
        assert!(chosen(&code, kernel, &expected[..from], expected.len(), 1) == expected, "{digits:?} on {kernel:?}");
        let found = sparsely(&code, kernel, classes, &expected[..sparse_from], expected.len());
        assert!(found == expected, "{digits:?} sparsely on {kernel:?}");
    }
}

#[test]
fn every_path_agrees_with_the_plain_loop_on_all_three_digit_codes() {
    for number in 0..1024u16 {
        let digits = [number >> 9 << 2, number >> 6 & 7, number >> 3 & 7, number & 7].map(|digit| digit as u8);
        if digits.iter().any(|digit| digit & 4 != 0) {
            check(&digits, false, &plain(&digits, false, Vec::new(), 1100), digits.len());
        }
    }
}

#[test]
fn every_path_agrees_with_the_plain_loop_on_random_longer_codes() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..20 {
        let (length, density) = if round % 3 == 0 { (random.usize(30..90), 12) } else { (random.usize(5..10), 1) };
        let mut digits: Vec<u8> =
            (0..length).map(|_| if random.u8(..density) == 0 { random.u8(..8) } else { 0 }).collect();
        digits[0] &= 4;
        digits[length - 1] |= 4;
        check(&digits, round % 5 == 0, &plain(&digits, round % 5 == 0, Vec::new(), 3000), length);
    }
}

/// The engine never asks where its first values came from, so made-up ones bring large codes early.
#[test]
fn every_path_agrees_with_the_plain_loop_on_large_values() {
    let mut random = fastrand::Rng::with_seed(5);
    for top in [70, 200, 400, 600, 1500, 4000] {
        let start: Vec<u16> =
            (0..5 * top).map(|heap| if heap == 0 { 0 } else { random.u16(..top.min(heap)) }).take(7000).collect();
        let digits = [0, 6, random.u8(..8), 4];
        check(&digits, false, &plain(&digits, false, start.clone(), start.len() + 300), start.len());
    }
}

#[test]
fn paths_and_threads_agree_on_long_runs() {
    // 0.143 and 0.376 have rare heaps beyond the window, and 0.007 is dense.
    for (digits, length) in
        [([0, 1, 4, 3], 420_000), ([0, 3, 7, 6], 700_000), ([0, 1, 6, 1], 250_000), ([0, 0, 0, 7], 16_000)]
    {
        let (code, start) = (code_of(&digits, false), plain(&digits, false, Vec::new(), 4));
        let alone = chosen(&code, Kernel::fastest(), &start, length, 1);
        for heap in (1..=20).map(|step| length * step / 20 - 1) {
            assert_eq!(
                plain(&digits, false, alone[..heap].to_vec(), heap + 1)[heap],
                alone[heap],
                "{digits:?} at {heap}"
            );
        }
        for kernel in Kernel::available() {
            assert!(chosen(&code, kernel, &start, length, 3) == alone, "{digits:?} on {kernel:?}");
        }
    }
}

#[test]
fn a_value_beyond_sixteen_bits_is_refused() {
    // With these first values, the splits of the next heap reach every number of 16 bits.
    let mut values: Vec<u16> = [0].into_iter().chain(0..=u16::MAX).chain(std::iter::repeat_n(0, 1 << 16)).collect();
    let length = values.len();
    for kernel in Kernel::available() {
        let mut octal = Octal::new(code_of(&[4], false), kernel, &values);
        let error = octal.extend(&mut values, length + 1, &Budget::default()).unwrap_err();
        assert!(error.to_string().contains("heap 131073 exceeds 65535") && values.len() == length, "{error}");
    }
}

#[test]
fn each_kernel_agrees_with_its_definition() {
    let mut random = fastrand::Rng::with_seed(6);
    for (kernel, round) in Kernel::available().into_iter().flat_map(|kernel| (0..300).map(move |round| (kernel, round)))
    {
        let groups = 1 + round % 20;
        let mut code = || random.u16(..if groups > 16 { 512 } else { 256 });
        let partners: Vec<u16> = (0..200).map(|heap| if heap % 7 == 0 { SILENT } else { code() }).collect();
        let offsets: Vec<Offset> = (0..round % 23).map(|index| Offset::new(1 + 7 * index, code())).collect();
        let (mut codes, mut sets, first) =
            (Codes::silent(200), vec![[0; LANES]; groups.div_ceil(4)], round % 3 * 4 % groups / 4 * 4);
        codes.put(0, &partners);
        kernel.decode((&codes, 160), &offsets, first..groups, &mut sets, &mut Vec::new());
        for (lane, code) in (0..LANES).flat_map(|lane| (16 * first..16 * groups).map(move |code| (lane, code))) {
            let is_option = offsets
                .iter()
                .any(|offset| usize::from(partners[160 + lane - offset.back as usize] ^ offset.code) == code);
            assert_eq!(sets[code / 64][lane] >> (code % 64) & 1 == 1, is_option, "{kernel:?} decodes {code} at {lane}");
        }

        let near: Vec<Offset> = (0..round % 40).map(|_| Offset::new(random.usize(1..LANES), random.u16(..8))).collect();
        let (sets, mut pushes) =
            (std::array::from_fn(|_| random.u64(..) | random.u64(..) | random.u64(..)), Pushes::new());
        near.iter().for_each(|&offset| pushes.add(offset));
        let found = kernel.finish(&sets, &pushes);
        for lane in (0..LANES).take_while(|&lane| !found[..lane].contains(&64)) {
            let pushed = |code: u16| {
                near.iter()
                    .any(|near| lane >= near.back as usize && found[lane - near.back as usize] ^ near.code == code)
            };
            assert_eq!((0..64).find(|&code| sets[lane] >> code & 1 == 0 && !pushed(code)).unwrap_or(64), found[lane]);
        }

        let rows: Vec<u8> = (0..300).map(|_| random.u8(..) & random.u8(..) & random.u8(..)).collect();
        let rounds: Vec<Round> = (0..round % 9)
            .map(|_| Round { shift: random.u32(..8), starts: [0; 8].map(|_| random.u32(..230)) })
            .collect();
        let is_probed = |bit: usize| {
            let mut places =
                rounds.iter().flat_map(|round| round.starts.map(|start| (8 * start + round.shift) as usize + bit));
            places.any(|place| rows[place / 8] >> (place % 8) & 1 == 1)
        };
        let mut need: Batch = [!0, !0, !0, !0, !0, !0, !0, !0 >> 7];
        let is_covered = kernel.cover(&mut need, &rows, &rounds);
        assert!(
            (0..505).all(|bit| is_probed(bit) == (is_covered || need[bit / 64] >> (bit % 64) & 1 == 0)),
            "{kernel:?}"
        );

        let numbers: [u16; 512] = std::array::from_fn(|_| random.u16(..if round % 2 == 0 { 300 } else { u16::MAX }));
        let mut bits = [[0; 8]; 12];
        kernel.slice(&numbers, &mut bits);
        assert!(
            (0..512)
                .all(|at| (0..12).all(|bit| bits[bit][at / 64] >> (at % 64) & 1 == u64::from(numbers[at] >> bit & 1)))
        );

        let (small, large) = (&numbers[..round], &numbers[512 - round..]);
        let xors: Vec<u16> = small.iter().zip(large.iter().rev()).map(|(small, large)| small ^ large).collect();
        let mut marks: Box<Marks> = bytemuck::zeroed_box();
        kernel.mark(small, large, &mut marks);
        assert!(xors.iter().all(|&xor| marks[usize::from(xor)] == 1));
        for value in xors.iter().copied().chain(0..40) {
            assert_eq!(kernel.scan(small, large, value, 1), xors.contains(&value), "{kernel:?} scans for {value}");
            assert_eq!(marks[usize::from(value)] == 1, xors.contains(&value));
        }
    }
}

#[test]
fn every_path_sifts_out_each_gap_that_a_split_has() {
    let mut random = fastrand::Rng::with_seed(7);
    for kernel in Kernel::available() {
        for top in [200, 3000, 9000] {
            let length = random.usize(1500..2000);
            let shift = random.usize(..16);
            let numbers: Vec<u16> = (0..2 * length + shift).map(|_| random.u16(..top)).collect();
            let (small, large) = (&numbers[..length], &numbers[length..2 * length]);
            let mut planes = [Planes::new(), Planes::new()];
            planes[0].fill(numbers.iter());
            planes[1].fill(numbers.iter().rev());
            let mut marks: Box<Marks> = bytemuck::zeroed_box();
            let groups: [usize; SLOTS] = std::array::from_fn(|slot| slot * usize::from(top) / GROUP / SLOTS);
            let mut gaps = Gaps::default();
            groups.iter().enumerate().for_each(|(slot, &group)| gaps.toggle(slot, group));
            gaps.update(&groups, &marks);
            assert!(kernel.sift(&Splits { count: length, planes: &planes, shift }, &gaps, &mut marks));
            let xors: Vec<usize> = small.iter().zip(large.iter().rev()).map(|(a, b)| usize::from(a ^ b)).collect();
            assert!(xors.iter().all(|&xor| marks[xor] == 1 || !groups.contains(&(xor / GROUP))), "{kernel:?}");
            assert!((0..marks.len()).all(|value| marks[value] == 0 || xors.contains(&value)), "{kernel:?}");
        }
    }
}
