//! Primes and divisors of machine words.

use dashu_base::Gcd;

pub(crate) fn is_prime(n: u64) -> bool {
    // These witnesses decide every number below 2^64, and the first four every number below 2^31.
    const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if let Some(&factor) = WITNESSES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == factor;
    } else if n < 41 * 41 {
        return n > 1;
    }
    let small = n >> 31 == 0;
    let times = |x: u64, y: u64| if small { x * y % n } else { (u128::from(x) * u128::from(y) % u128::from(n)) as u64 };
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    WITNESSES[..if small { 4 } else { 12 }].iter().all(|&witness| {
        let step = |power: u64, bit: u32| times(times(power, power), if odd >> bit & 1 == 1 { witness } else { 1 });
        let power = (0..=odd.ilog2()).rev().fold(1, step);
        power == 1
            || std::iter::successors(Some(power), |&power| Some(times(power, power)))
                .take(twos as usize)
                .any(|power| power == n - 1)
    })
}

/// Some factor of an odd composite number other than 1 and itself, by Pollard's rho in about n^(1/4) steps.
fn some_factor(n: u64) -> u64 {
    /// So many differences are multiplied together for one gcd.
    const BATCH: usize = 32;
    let times = |x: u64, y: u64| (u128::from(x) * u128::from(y) % u128::from(n)) as u64;
    let mut increment = 0;
    loop {
        increment += 1;
        let next = |x: u64| ((u128::from(x) * u128::from(x) + increment) % u128::from(n)) as u64;
        // A batch may meet all the factors at once, so every other attempt goes step by step.
        let batch = if increment % 2 == 1 { BATCH } else { 1 };
        let (mut slow, mut fast, mut factor) = (2, 2, 1);
        while factor == 1 {
            let mut product = 1;
            for _ in 0..batch {
                slow = next(slow);
                fast = next(next(fast));
                product = times(product, slow.abs_diff(fast));
            }
            factor = product.gcd(n);
        }
        if factor != n {
            return factor;
        }
    }
}

/// The prime factors of a positive number, in ascending order and with repeats.
pub(crate) fn prime_factors(mut n: u64) -> Vec<u64> {
    /// Trial division is quicker than rho for factors up to this.
    const SMALL: u64 = 100;
    let mut primes = Vec::new();
    for factor in 2..SMALL {
        while n.is_multiple_of(factor) {
            primes.push(factor);
            n /= factor;
        }
    }
    let mut pending = vec![n];
    while let Some(n) = pending.pop() {
        if is_prime(n) {
            primes.push(n);
        } else if n > 1 {
            let factor = some_factor(n);
            pending.extend([factor, n / factor]);
        }
    }
    primes.sort_unstable();
    primes
}

/// Lists divisors: by factorising, or by a sieve once the questions go through the numbers in order.
#[derive(Default)]
pub(crate) struct Divisors {
    /// The first number that was sieved.
    first: u64,
    /// Where the divisors of each sieved number begin, and where those of the last one end.
    starts: Vec<u32>,
    sieved: Vec<u64>,
    /// The last number that was factorised, and its divisors.
    last: u64,
    factorised: Vec<u64>,
    /// How many numbers in a row have each been a little larger than the one before.
    streak: u32,
}

impl Divisors {
    /// The divisors of so many numbers stay in the second-level cache.
    const BLOCK: u64 = 1 << 12;
    /// A sieve takes a division for each number up to the square root, which a block must pay for.
    const LARGEST_SIEVED: u64 = 1 << 32;
    /// So long a streak, in steps no longer than this, is taken to go on through the next block.
    const STREAK: u32 = 16;

    /// The divisors of a positive number, in no particular order.
    #[inline]
    pub(crate) fn of(&mut self, n: u64) -> &[u64] {
        let is_sieved = |this: &Self| n.wrapping_sub(this.first) < this.starts.len().saturating_sub(1) as u64;
        if !is_sieved(self) && n != self.last {
            self.work_out(n);
        }
        if is_sieved(self) {
            let index = (n - self.first) as usize;
            &self.sieved[self.starts[index] as usize..self.starts[index + 1] as usize]
        } else {
            &self.factorised
        }
    }

    #[cold]
    fn work_out(&mut self, n: u64) {
        let is_next = n > self.last && n - self.last <= Self::STREAK.into();
        self.streak = if is_next { self.streak + 1 } else { 0 };
        if self.streak >= Self::STREAK && n < Self::LARGEST_SIEVED {
            self.streak = 0;
            self.sieve(if n < Self::BLOCK { 1 } else { n });
            return;
        }
        self.last = n;
        self.factorised = vec![1];
        for powers in prime_factors(n).chunk_by(u64::eq) {
            let before = self.factorised.len();
            for index in 0..before * powers.len() {
                self.factorised.push(self.factorised[index] * powers[0]);
            }
        }
    }

    fn sieve(&mut self, first: u64) {
        /// Visits each pair of divisors, the smaller first, with the place of their product in the block.
        fn each_pair(first: u64, mut visit: impl FnMut(usize, u64, u64)) {
            let end = first + Divisors::BLOCK;
            for small in 1..=end.isqrt() {
                let mut large = first.div_ceil(small).max(small);
                while small * large < end {
                    visit((small * large - first) as usize, small, large);
                    large += 1;
                }
            }
        }
        self.first = first;
        self.starts = vec![0; Self::BLOCK as usize + 1];
        each_pair(first, |place, small, large| self.starts[place] += 1 + u32::from(small != large));
        // Each start stands at the end of its list, and is moved back as that is filled.
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sieved.resize(total as usize, 0);
        each_pair(first, |place, small, large| {
            let end = self.starts[place] as usize;
            let start = end - 1 - usize::from(small != large);
            self.sieved[end - 1] = large;
            self.sieved[start] = small;
            self.starts[place] = start as u32;
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisors_are_those_that_divide_whether_sieved_or_factorised() {
        let mut random = fastrand::Rng::with_seed(13);
        let mut divisors = Divisors::default();
        let scattered: Vec<u64> = (0..300).map(|_| random.u64(1..100_000)).collect();
        for n in scattered.into_iter().chain(1..9000) {
            let mut found = divisors.of(n).to_vec();
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((1..=n).filter(|divisor| n % divisor == 0)));
        }
        assert!(divisors.first > Divisors::BLOCK, "nothing was sieved");
    }

    #[test]
    fn large_numbers_are_the_products_of_their_prime_factors() {
        let mut random = fastrand::Rng::with_seed(13);
        let hard = [101 * 101, 103u64.pow(9), 2_147_483_647 * 2_147_483_647, 999_999_937 * 1_000_000_007, u64::MAX];
        for n in hard.into_iter().chain((0..300).map(|_| random.u64(1..))) {
            let primes = prime_factors(n);
            assert!(primes.iter().all(|&prime| is_prime(prime)) && primes.iter().product::<u64>() == n, "{n}");
        }
    }
}
