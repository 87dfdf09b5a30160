//! Sets of small numbers, as rows of bits and as lists.

#[derive(Clone, Debug, Default)]
pub(crate) struct Matrix {
    words: usize,
    bits: Vec<u64>,
}

impl Matrix {
    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        let words = columns.div_ceil(64);
        Self { words, bits: vec![0; rows * words] }
    }

    pub(crate) fn bytes_for(rows: usize, columns: usize) -> usize {
        rows.saturating_mul(8 * columns.div_ceil(64))
    }

    pub(crate) fn bytes(&self) -> usize {
        8 * self.bits.len()
    }

    /// The length of a row.
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    #[inline]
    pub(crate) fn row(&self, row: u32) -> &[u64] {
        &self.bits[row as usize * self.words..][..self.words]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: u32) -> &mut [u64] {
        &mut self.bits[row as usize * self.words..][..self.words]
    }

    /// Makes `union` that of these rows.
    pub(crate) fn unite(&self, rows: impl IntoIterator<Item = u32>, union: &mut Vec<u64>) {
        union.clear();
        union.resize(self.words, 0);
        for row in rows {
            join(union, self.row(row));
        }
    }
}

#[inline]
pub(crate) fn insert(set: &mut [u64], member: u32) {
    set[member as usize / 64] |= 1 << (member % 64);
}

#[inline]
pub(crate) fn contains(set: &[u64], member: u32) -> bool {
    set[member as usize / 64] >> (member % 64) & 1 == 1
}

#[inline]
pub(crate) fn join(set: &mut [u64], other: &[u64]) {
    for (word, more) in set.iter_mut().zip(other) {
        *word |= more;
    }
}

/// Visits the members of the set that has these words.
#[inline]
pub(crate) fn each(words: impl IntoIterator<Item = u64>, mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.into_iter().enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// The words of `set` less `other`.
#[inline]
pub(crate) fn without<'a>(set: &'a [u64], other: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    set.iter().zip(other).map(|(word, other)| word & !other)
}

/// Leaves the first of each member of a list. `seen` is empty before and after.
pub(crate) fn leave_distinct(list: &mut Vec<u32>, bound: usize, seen: &mut Vec<bool>) {
    if seen.len() < bound {
        seen.resize(bound, false);
    }
    let mut kept = 0;
    for place in 0..list.len() {
        let member = list[place];
        list[kept] = member;
        kept += usize::from(!std::mem::replace(&mut seen[member as usize], true));
    }
    list.truncate(kept);
    for &member in list.iter() {
        seen[member as usize] = false;
    }
}

pub(crate) fn inverse(permutation: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; permutation.len()];
    for (from, &to) in (0..).zip(permutation) {
        inverse[to as usize] = from;
    }
    inverse
}
