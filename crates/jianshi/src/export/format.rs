//! How positions are read and what is printed, in `batch` and in the programs that do as it does.

/// What is printed for each position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Print {
    /// Who wins.
    #[default]
    Winner,
    /// The Grundy value.
    Grundy,
    /// The position after the first winning move, or `-`.
    Move,
    /// How many moves win.
    MoveCount,
}

/// What tells where a position ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grouping {
    #[default]
    Line,
    /// A count stands before each list, or else before all the numbers.
    Counted,
    /// A count stands before the parts, and before each list.
    Parts,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Format {
    pub(crate) has_cases: bool,
    pub(crate) grouping: Grouping,
    pub(crate) until_zero: bool,
    /// For a win, a loss and a draw, unless they are the usual ones.
    pub(crate) words: Option<[String; 3]>,
    pub(crate) print: Print,
}

impl Print {
    /// By its name after `--print`.
    #[cfg(feature = "service")]
    pub(crate) fn named(name: &str) -> Option<Self> {
        let all =
            [("winner", Self::Winner), ("grundy", Self::Grundy), ("move", Self::Move), ("move-count", Self::MoveCount)];
        all.into_iter().find(|(known, _)| *known == name).map(|(_, print)| print)
    }

    pub(crate) fn wants_moves(self) -> bool {
        matches!(self, Self::Move | Self::MoveCount)
    }
}

impl Grouping {
    #[cfg(feature = "service")]
    pub(crate) fn of_flags(counted: bool, parts: bool) -> Self {
        match (parts, counted) {
            (true, _) => Self::Parts,
            (false, true) => Self::Counted,
            (false, false) => Self::Line,
        }
    }
}

impl Format {
    pub(crate) fn words(&self) -> [&str; 3] {
        self.words.as_ref().map_or(["first", "second", "draw"], |words| words.each_ref().map(String::as_str))
    }

    /// Reads `Yes,No`, or three words.
    #[cfg(feature = "service")]
    pub(crate) fn read_words(text: &str) -> crate::error::Result<[String; 3]> {
        // A full-width comma separates only if there is no plain one; the words stay as typed.
        let words =
            match text.split(if text.contains(',') { ',' } else { '，' }).map(str::trim).collect::<Vec<&str>>()[..] {
                [first, second] => [first, second, "draw"],
                [first, second, draw] => [first, second, draw],
                _ => [""; 3],
            };
        if words.contains(&"") {
            return Err(crate::text::input::two_words(crate::text::typed::quoted(text)).into());
        }
        Ok(words.map(str::to_owned))
    }
}
