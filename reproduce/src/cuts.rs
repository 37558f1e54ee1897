//! The smaller cases that can be made of one.

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::json;
use toolset_test_cases::{Call, Case, Checks, Family, RuleId, Turn};
use toolset_test_judge::text::count;
use toolset_test_judge::transcript::{Role, Transcript};
use toolset_test_pages::{EventKind, template};

use crate::building::UNKNOWN_REF;

static END_TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"</[a-zA-Z0-9]+>\s*").unwrap());

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    turns: usize,
    calls: usize,
    bytes: usize,
}

impl Size {
    pub fn of(case: &Case) -> Self {
        let turns = case.turns.iter().map(|turn| turn.repeat.unwrap_or(1)).sum();
        Self {
            turns,
            calls: case.calls().count(),
            bytes: case.to_yaml().len(),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {}, {}",
            count(self.turns, "turn"),
            count(self.calls, "call"),
            count(self.bytes, "byte")
        )
    }
}

/// The parts of a case that form a sequence, any run of which can be taken out.
#[derive(Debug, Clone, Copy)]
pub enum Parts {
    Turns,
    Calls,
    PagePieces,
}

impl Parts {
    pub fn count(self, case: &Case) -> usize {
        match self {
            Self::Turns => case.turns.len(),
            Self::Calls => case.calls().count(),
            Self::PagePieces => case.pages.values().map(|html| pieces(html).len()).sum(),
        }
    }

    pub fn without(self, case: &Case, run: Range<usize>) -> Case {
        let mut case = case.clone();
        let mut numbers = 0..;
        let mut stays = || numbers.next().is_some_and(|number| !run.contains(&number));
        match self {
            Self::Turns => case.turns.retain(|_| stays()),
            Self::Calls => case
                .turns
                .iter_mut()
                .for_each(|turn| turn.calls.retain(|_| stays())),
            Self::PagePieces => case
                .pages
                .values_mut()
                .for_each(|html| *html = pieces(html).into_iter().filter(|_| stays()).collect()),
        }
        case
    }
}

/// A page's lines, or its elements if it has only one line.
fn pieces(html: &str) -> Vec<&str> {
    if html.trim_end().contains('\n') {
        return html.split_inclusive('\n').collect();
    }
    let ends = END_TAG
        .find_iter(html)
        .map(|end| end.end())
        .chain([html.len()]);
    let mut start = 0;
    ends.map(|end| &html[std::mem::replace(&mut start, end)..end])
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// The turn that shows the fault with only a few before it, begun on the page that was open then.
/// In a long log this saves nearly all the search.
pub fn around(case: &Case, transcript: &Transcript, step: usize) -> Vec<Case> {
    let turn_of = |role| match role {
        Role::Turn(turn) => Some(turn),
        _ => None,
    };
    let so_far = transcript.steps.iter().take(step + 1);
    let Some(culprit) = so_far.rev().find_map(|step| turn_of(step.role)) else {
        return Vec::new();
    };
    let starting_at = |first: usize| {
        let earlier = transcript
            .steps
            .iter()
            .take_while(|step| turn_of(step.role).is_none_or(|turn| turn < first));
        let opened = earlier
            .flat_map(|step| &step.events)
            .filter(|event| event.kind == EventKind::Open && event.forbidden_host.is_none())
            .last();
        let page = opened
            .map(|event| &event.subject)
            .filter(|name| case.page_name() != Some(name))
            .or(case.page.as_ref());
        Case {
            page: page.cloned(),
            turns: case.turns[first..=culprit].to_vec(),
            ..case.clone()
        }
    };
    [0, 1, 2, 4, culprit]
        .into_iter()
        .map(|before| starting_at(culprit.saturating_sub(before)))
        .collect()
}

/// Each of these changes one detail.
pub fn plainer(case: &Case, rule: RuleId) -> Vec<Case> {
    const OF_CASE: [fn(&mut Case); 4] = [
        |case| case.stream = false,
        |case| case.enable = None,
        |case| case.keeps_secrets = false,
        |case| case.page = None,
    ];
    const OF_TURN: [fn(&mut Turn); 7] = [
        |turn| {
            turn.repeat = turn
                .repeat
                .map(|times| times / 2)
                .filter(|times| *times > 1)
        },
        |turn| {
            turn.repeat = turn
                .repeat
                .map(|times| times - 1)
                .filter(|times| *times > 1)
        },
        |turn| turn.say = None,
        |turn| turn.thinking = false,
        |turn| (turn.trouble, turn.trouble_times, turn.must_retry) = (None, None, false),
        |turn| turn.page_saw_at_least.retain(|_| turn.page_saw.is_none()),
        |turn| turn.wait_for.clear(),
    ];
    const OF_CALL: [fn(&mut Call); 4] = [
        |call| call.result = Checks::default(),
        |call| _ = call.action.input.shift_remove("tab_id"),
        |call| _ = call.action.input.shift_remove("modifiers"),
        // A ref that was never good needs no turns to make it stale.
        |call| {
            let target = call.action.input.get_mut("target");
            if let Some(token) = target.and_then(|target| target.get_mut("ref")) {
                *token = UNKNOWN_REF.into();
            }
        },
    ];
    let changed = |change: &dyn Fn(&mut Case)| {
        let mut changed = case.clone();
        change(&mut changed);
        Some(changed).filter(|changed| changed != case)
    };
    let mut cases = Vec::from_iter(changed(&|case| case.rules = vec![rule]));
    cases.extend(OF_CASE.iter().filter_map(|change| changed(change)));
    for (index, turn) in case.turns.iter().enumerate() {
        for change in OF_TURN {
            cases.extend(changed(&|case| change(&mut case.turns[index])));
        }
        for call in 0..turn.calls.len() {
            for change in OF_CALL {
                cases.extend(changed(&|case| change(&mut case.turns[index].calls[call])));
            }
        }
    }
    cases
}

/// Takes out what nothing uses any more.
pub fn tidy(case: &mut Case) {
    case.turns.retain(|turn| !turn.calls.is_empty());
    for turn in &mut case.turns {
        // A turn that is down to one call has nothing left to halt.
        if let ([call], Some(RuleId::BATCH_HALT)) = (&mut turn.calls[..], turn.rule)
            && call.rule.is_some()
        {
            turn.rule = call.rule.take();
        }
    }
    let script = json!([case.page, case.turns]).to_string();
    let used = template::names(&script);
    for call in case.turns.iter_mut().flat_map(|turn| &mut turn.calls) {
        call.save.retain(|name, _| used.contains(name));
    }
    if let Some(page) = &case.page
        && !case.pages.contains_key(page)
    {
        // A built-in page may lead to one of the case's own.
        return;
    }
    let mut unused = std::mem::take(&mut case.pages);
    let mut mentions = vec![script];
    while let Some(text) = mentions.pop() {
        for (name, html) in unused.extract_if(.., |name, _| {
            text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c))
                .any(|word| word == name)
        }) {
            mentions.push(html.clone());
            case.pages.insert(name, html);
        }
    }
}

/// The case with no expected events, so that playing it is quick even if they never come. `wait_for`
/// stays, because later turns rely on it.
pub fn unwatched(case: &Case) -> Case {
    let unwatched = |turn: &Turn| Turn {
        page_saw: None,
        page_saw_at_least: Vec::new(),
        page_saw_in_any_order: Vec::new(),
        ..turn.clone()
    };
    // Otherwise it would begin on whatever page the try before it left open.
    let plain = (case.toolset == Family::Browser).then(|| "plain".to_owned());
    Case {
        page: case.page.clone().or(plain),
        turns: case.turns.iter().map(unwatched).collect(),
        ..case.clone()
    }
}
