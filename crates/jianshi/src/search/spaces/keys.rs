//! Numbers the positions that a search meets. Each is kept in about a byte for each of its small numbers.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::text::limits;

pub(super) type Id = u32;

/// The top bits of an id are left for a search to use.
pub(super) const ID_BITS: u32 = 30;

#[derive(Clone, Copy)]
struct Entry {
    id: Id,
    /// Where its bytes are, so that a look-up need not read the `ends`.
    start: u32,
    end: u32,
}

/// The ids of positions that are one number, perhaps after a few flags such as the side to move. The options of a
/// heap lie near it, so pages of neighbours spare the cache misses of hashing.
#[derive(Default)]
struct Pages {
    /// For each setting of the flags, and each run of numbers, its page counted from 1.
    directories: [Vec<u32>; 16],
    ids: Vec<Id>,
}

impl Pages {
    const PAGE: usize = 64;
    const NO_ID: Id = Id::MAX;

    /// The directory and the number of a position, if it is of this kind.
    #[inline]
    fn address(position: &[i64]) -> Option<(usize, usize)> {
        let (&number, flags) = position.split_last()?;
        let fits = flags.len() <= 3 && flags.iter().all(|&flag| flag <= 1) && number < 1 << 26;
        fits.then(|| (flags.iter().fold(1, |bits, &flag| 2 * bits + flag as usize), number as usize))
    }

    fn bytes(&self) -> u64 {
        4 * (self.ids.capacity() + self.directories.iter().map(Vec::capacity).sum::<usize>()) as u64
    }

    #[inline]
    fn get(&self, (directory, number): (usize, usize)) -> Option<Id> {
        let page = self.directories[directory].get(number / Self::PAGE)?.checked_sub(1)?;
        Some(self.ids[page as usize * Self::PAGE + number % Self::PAGE]).filter(|&id| id != Self::NO_ID)
    }

    fn set(&mut self, (directory, number): (usize, usize), id: Id) {
        let directory = &mut self.directories[directory];
        directory.resize(directory.len().max(number / Self::PAGE + 1), 0);
        let page = &mut directory[number / Self::PAGE];
        if *page == 0 {
            self.ids.extend([Self::NO_ID; Self::PAGE]);
            *page = (self.ids.len() / Self::PAGE) as u32;
        }
        self.ids[(*page as usize - 1) * Self::PAGE + number % Self::PAGE] = id;
    }
}

#[derive(Default)]
pub(super) struct Keys {
    pages: Pages,
    /// All other positions.
    table: HashTable<Entry>,
    /// Seven bits of a number to a byte, the lowest first. The top bit says that more follow.
    bytes: Vec<u8>,
    ends: Vec<u32>,
    scratch: Vec<u8>,
    hasher: DefaultHashBuilder,
}

impl Keys {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.table.allocation_size() + self.bytes.capacity() + 4 * self.ends.capacity()) as u64 + self.pages.bytes()
    }

    #[inline]
    fn encode(&mut self, position: &[i64]) {
        self.scratch.clear();
        if position.iter().fold(0, |bits, number| bits | number) < 0x80 {
            self.scratch.extend(position.iter().map(|&number| number as u8));
            return;
        }
        for &(mut number) in position {
            while number >= 0x80 {
                self.scratch.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.scratch.push(number as u8);
        }
    }

    /// The id of a position, which is the next unused one if it is new. `others` gives the memory that is held beside.
    #[inline]
    pub(super) fn id(&mut self, position: &[i64], budget: &Budget, others: impl FnOnce() -> u64) -> Result<Id> {
        if let Some(address) = Pages::address(position) {
            if let Some(id) = self.pages.get(address) {
                return Ok(id);
            }
            self.encode(position);
            let id = self.append(budget, others())?.id;
            self.pages.set(address, id);
            return Ok(id);
        }
        self.encode(position);
        let hash = self.hasher.hash_one(&self.scratch[..]);
        let is_it = |entry: &Entry| self.bytes[entry.start as usize..entry.end as usize] == self.scratch[..];
        match self.table.find(hash, is_it) {
            Some(entry) => Ok(entry.id),
            None => self.insert(hash, budget, others()),
        }
    }

    /// Keeps the position that was last encoded.
    fn append(&mut self, budget: &Budget, others: u64) -> Result<Entry> {
        // A list that doubles is held twice for a moment.
        let bytes = 2 * u128::from(self.bytes() + others + self.scratch.len() as u64);
        budget.reserve_so_far(bytes, limits::the_search)?;
        let end = u32::try_from(self.bytes.len() + self.scratch.len()).ok().filter(|_| self.len() < (1 << ID_BITS) - 1);
        let end = end.ok_or_else(|| Error::undecided(limits::too_many_to_visit(), Remedy::SmallerNumbers))?;
        let entry = Entry { id: self.len() as Id, start: self.bytes.len() as u32, end };
        self.bytes.extend_from_slice(&self.scratch);
        self.ends.push(end);
        Ok(entry)
    }

    fn insert(&mut self, hash: u64, budget: &Budget, others: u64) -> Result<Id> {
        let entry = self.append(budget, others)?;
        let hash_of = |entry: &Entry| self.hasher.hash_one(&self.bytes[entry.start as usize..entry.end as usize]);
        self.table.insert_unique(hash, entry, hash_of);
        Ok(entry.id)
    }

    pub(super) fn decode(&self, id: Id, position: &mut Vec<i64>) {
        let start = (id as usize).checked_sub(1).map_or(0, |before| self.ends[before]);
        let numbers = self.bytes[start as usize..self.ends[id as usize] as usize].split_inclusive(|&byte| byte < 0x80);
        position.clear();
        position
            .extend(numbers.map(|bytes| bytes.iter().rfold(0, |number, &byte| number << 7 | i64::from(byte & 0x7F))));
    }

    /// Adds to an error how far the search had come.
    pub(super) fn noting_reach(&self, error: Error) -> Error {
        if error.is_undecided() { error.with_reach(|| limits::was_searching(self.len())) } else { error }
    }
}
