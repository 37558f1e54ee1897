//! The checks that a case can ask for.

use toolset_test_cases::{Checks, Turn};

/// One thing that a case asks of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    /// The call with this index succeeds, fails or is halted, as its `expect` says.
    Expect(usize),
    /// About the result of the call with this index.
    Result(usize, ResultCheck),
    /// The result of the call with this index holds all that is to be saved from it.
    Save(usize),
    Page(PageCheck),
    Trouble,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ResultCheck {
    Contains,
    Lacks,
    Lines,
    Apart,
    Lists,
    MinChars,
    MaxChars,
    MaxRefs,
    Shorter,
    AddsNotice,
    Differs,
    Shows,
    Hides,
    Enlarges,
    SameSize,
    SameShape,
    Sharp,
    PointsAt,
    Tabs,
    Downloads,
}

/// About the turn as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PageCheck {
    PageSaw,
    PageSawAtLeast,
    PageSawInAnyOrder,
    PageNeverSaw,
    TakesAtLeast,
    TakesAtMost,
}

impl Check {
    /// In the order in which they say the most about a rule that is broken in several ways.
    pub fn all_of(turn: &Turn) -> Vec<Self> {
        use PageCheck::*;
        let of_page = [
            (PageSaw, turn.page_saw.is_some()),
            (PageSawAtLeast, !turn.page_saw_at_least.is_empty()),
            (PageSawInAnyOrder, !turn.page_saw_in_any_order.is_empty()),
            (PageNeverSaw, !turn.page_never_saw.is_empty()),
            (TakesAtLeast, turn.takes_at_least.is_some()),
            (TakesAtMost, turn.takes_at_most.is_some()),
        ];
        let of_calls = turn.calls.iter().enumerate().flat_map(|(index, call)| {
            let of_result = ResultCheck::all_of(&call.result);
            let of_result = of_result.map(move |check| Self::Result(index, check));
            [Self::Expect(index)]
                .into_iter()
                .chain(of_result)
                .chain(call.must_save.then_some(Self::Save(index)))
        });
        let trouble = turn.trouble.as_ref().map(|_| Self::Trouble);
        (trouble.into_iter())
            .chain(asked_for(of_page).map(Self::Page))
            .chain(of_calls)
            .collect()
    }

    pub fn call(self) -> Option<usize> {
        match self {
            Self::Expect(call) | Self::Result(call, _) | Self::Save(call) => Some(call),
            Self::Page(_) | Self::Trouble => None,
        }
    }

    /// The keys and indices that lead from its turn to it, in a case's file.
    pub fn path(self) -> Vec<String> {
        let in_call = |call: usize| vec!["calls".to_owned(), call.to_string()];
        match self {
            Self::Expect(call) => [in_call(call), vec!["expect".into()]].concat(),
            Self::Result(call, check) => {
                [in_call(call), vec!["result".into(), key(check)]].concat()
            }
            Self::Save(call) => [in_call(call), vec!["save".into()]].concat(),
            Self::Page(check) => vec![key(check)],
            Self::Trouble => vec!["trouble".into()],
        }
    }
}

impl ResultCheck {
    fn all_of(checks: &Checks) -> impl Iterator<Item = Self> + use<> {
        // With every field named, a new one cannot go unchecked.
        let Checks {
            contains,
            lacks,
            lines,
            apart,
            lists,
            min_chars,
            max_chars,
            max_refs,
            shorter,
            adds_notice,
            differs,
            shows,
            hides,
            enlarges,
            same_size,
            same_shape,
            sharp,
            points_at,
            tabs,
            downloads,
        } = checks;
        asked_for([
            (Self::Contains, !contains.is_empty()),
            (Self::Lacks, !lacks.is_empty()),
            (Self::Lines, !lines.is_empty()),
            (Self::Apart, !apart.is_empty()),
            (Self::Lists, !lists.is_empty()),
            (Self::MinChars, min_chars.is_some()),
            (Self::MaxChars, max_chars.is_some()),
            (Self::MaxRefs, max_refs.is_some()),
            (Self::Shorter, *shorter),
            (Self::AddsNotice, *adds_notice),
            (Self::Differs, *differs),
            (Self::Shows, !shows.is_empty()),
            (Self::Hides, !hides.is_empty()),
            (Self::Enlarges, enlarges.is_some()),
            (Self::SameSize, *same_size),
            (Self::SameShape, *same_shape),
            (Self::Sharp, *sharp),
            (Self::PointsAt, points_at.is_some()),
            (Self::Tabs, tabs.is_some()),
            (Self::Downloads, downloads.is_some()),
        ])
    }

    /// Whether it says what a result must not hold, and so applies to any result at all.
    pub fn is_negative(self) -> bool {
        matches!(
            self,
            Self::Lacks | Self::Apart | Self::MaxChars | Self::MaxRefs | Self::Hides
        )
    }
}

fn asked_for<T>(checks: impl IntoIterator<Item = (T, bool)>) -> impl Iterator<Item = T> {
    checks
        .into_iter()
        .filter_map(|(check, is_asked_for)| is_asked_for.then_some(check))
}

/// A check's key in a case's file is its name in snake case.
fn key(check: impl std::fmt::Debug) -> String {
    let name = format!("{check:?}");
    let letters = name.char_indices().flat_map(|(at, letter)| {
        let gap = (at > 0 && letter.is_uppercase()).then_some('_');
        gap.into_iter().chain(letter.to_lowercase())
    });
    letters.collect()
}
