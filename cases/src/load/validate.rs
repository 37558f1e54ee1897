//! What the types alone do not catch in a case.

use std::collections::HashSet;

use toolset_test_contract::Family;
use toolset_test_pages::{EventKind, is_built_in_variable, page_names, template};

use super::validate_agent;
use crate::source::error::Problem;
use crate::source::tree::Node;
use crate::{
    Call, Case, CaseKind, DisplaySize, Expect, PROBE, Place, Route, Trouble, Turn, did_you_mean,
};

const MAX_TURNS: usize = 1_000;
const MAX_CALLS_A_TURN: usize = 200;
const MAX_TROUBLE_TIMES: usize = 100;
const MAX_SECONDS: f64 = 60.0;

/// A message, and the key under the turn or call that it is about.
pub(super) type Flaw = (&'static str, String);

pub(super) fn validate(case: &Case, tree: &Node) -> Result<(), Problem> {
    let at = |path: &[String], (key, message): Flaw| {
        Problem::at(tree.line_at(&[path, &[key.to_owned()]].concat()), message)
    };
    check_case(case).map_err(|flaw| at(&[], flaw))?;
    check_toolset(case).map_err(|flaw| at(&[], flaw))?;
    if let CaseKind::Agent(case) = &case.kind {
        for (index, turn) in case.turns.iter().enumerate() {
            let path = ["turns".to_owned(), index.to_string()];
            validate_agent::check_turn(turn).map_err(|flaw| at(&path, flaw))?;
        }
    }
    let mut saved = HashSet::new();
    saved.extend((case.toolset == Family::Computer).then_some(PROBE));
    for (turn_index, turn) in case.turns.iter().enumerate() {
        let turn_path = ["turns".to_owned(), turn_index.to_string()];
        check_turn(turn).map_err(|flaw| at(&turn_path, flaw))?;
        for (index, call) in turn.calls.iter().enumerate() {
            let path = [&turn_path[..], &["calls".to_owned(), index.to_string()]].concat();
            check_call(call, &turn.calls[..index], &saved).map_err(|flaw| at(&path, flaw))?;
        }
        for call in &turn.calls {
            saved.extend(call.save.keys().map(String::as_str));
        }
    }
    for (line, text) in tree.strings() {
        for name in template::names(text) {
            if !is_built_in_variable(&name) && !saved.contains(name.as_str()) {
                return Err(Problem::at(line, template::UnknownName(name).to_string()));
            }
        }
    }
    Ok(())
}

fn check_case(case: &Case) -> Result<(), Flaw> {
    if case.rules.is_empty() {
        return Err(("rules", "a case needs at least one rule".into()));
    }
    if case
        .rules
        .iter()
        .any(|id| id.rule().target != case.target())
    {
        let message = "a case's rules must be all about executors or all about agent CLIs";
        return Err(("rules", message.into()));
    }
    let (length, is_all_set_up) = match &case.kind {
        CaseKind::Executor => {
            let repeats = case.turns.iter().map(|turn| turn.repeat.unwrap_or(1));
            (
                repeats.fold(0, usize::saturating_add),
                case.turns.iter().all(Turn::is_set_up),
            )
        }
        CaseKind::Agent(case) if case.cli.chrome && case.turns.is_empty() => return Ok(()),
        CaseKind::Agent(case) => (case.turns.len(), case.turns.iter().all(|turn| turn.control)),
    };
    if !(1..=MAX_TURNS).contains(&length) {
        return Err((
            "turns",
            format!("a case needs 1 to {MAX_TURNS} turns, and this has {length}"),
        ));
    }
    if is_all_set_up {
        return Err((
            "turns",
            "every turn is a control, so the case would judge nothing".into(),
        ));
    }
    let optional: Vec<_> = Family::Browser
        .members()
        .filter(|member| member.optional)
        .map(|member| member.name.as_str())
        .collect();
    for name in case.enable.iter().flatten() {
        if !optional.contains(&name.as_str()) {
            let hint = did_you_mean(name, optional);
            return Err((
                "enable",
                format!("`{name}` is not an optional member{hint}"),
            ));
        }
    }
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    if let Some(name) = case.pages.keys().find(|name| !name.chars().all(is_allowed)) {
        return Err((
            "pages",
            format!("the page name `{name}` may hold only letters, digits, `-` and `_`"),
        ));
    }
    let mut pages: Vec<&str> = page_names().collect();
    pages.extend(case.pages.keys().map(String::as_str));
    match case.page_name() {
        Some(page) if page != "plain" && !pages.contains(&page) => {
            let hint = did_you_mean(page, pages);
            Err(("page", format!("no page is named `{page}`{hint}")))
        }
        _ => Ok(()),
    }
}

/// Keeps the keys of one toolset out of the other's cases, so that none is silently ignored.
fn check_toolset(case: &Case) -> Result<(), Flaw> {
    let name = case.toolset.as_str();
    let mut rules = case.rules.iter();
    if let Some(rule) = rules.find(|rule| !rule.rule().holds_for(case.toolset)) {
        let message = format!(
            "`{rule}` is no rule of the {name} toolset; say which the case is for with `toolset`"
        );
        return Err(("rules", message));
    }
    let any_call = |has: fn(&Call) -> bool| case.calls().any(has);
    let any_place = |is: fn(Place) -> bool| {
        let mut places = case.calls().flat_map(|call| call.action.places());
        places.any(|(_, place)| is(place))
    };
    let foreign = match case.toolset {
        Family::Browser => vec![
            ("display", case.display != DisplaySize::default()),
            ("same_shape", any_call(|call| call.result.same_shape)),
            (
                "corner_of",
                any_place(|place| matches!(place, Place::CornerOf(_))),
            ),
            (
                "beside",
                any_place(|place| matches!(place, Place::Beside(_))),
            ),
            ("below", any_place(|place| matches!(place, Place::Below(_)))),
            ("sharp", any_call(|call| call.result.sharp)),
        ],
        Family::Computer => vec![
            ("page", case.page.is_some()),
            ("pages", !case.pages.is_empty()),
            ("enable", case.enable.iter().flatten().next().is_some()),
            (
                "computer",
                any_call(|call| call.action.route == Route::Computer),
            ),
            (
                "ref_of",
                any_place(|place| matches!(place, Place::RefOf(_))),
            ),
        ],
    };
    match foreign.into_iter().find(|(_, is_used)| *is_used) {
        Some((key, _)) => Err((
            key,
            format!("a case for the {name} toolset cannot have `{key}`"),
        )),
        None => Ok(()),
    }
}

fn check_turn(turn: &Turn) -> Result<(), Flaw> {
    check_calls_in_turn(turn.calls.len())?;
    if turn.repeat == Some(0) {
        return Err(("repeat", "`repeat` must be at least 1".into()));
    }
    let lists = [
        ("page_saw", turn.page_saw.as_deref().unwrap_or_default()),
        ("page_saw_at_least", &turn.page_saw_at_least),
        ("page_saw_in_any_order", &turn.page_saw_in_any_order),
        ("page_never_saw", &turn.page_never_saw),
        ("wait_for", &turn.wait_for),
    ];
    for (key, lines) in lists {
        for line in lines {
            EventKind::of_line(line)
                .map_err(|error| (key, format!("`{line}` is not an event: {error}")))?;
        }
    }
    let fails_request = |trouble: &Trouble| !trouble.ends_the_turn() && *trouble != Trouble::Slow;
    if turn.must_retry && !turn.trouble.as_ref().is_some_and(fails_request) {
        return Err((
            "must_retry",
            "`must_retry` needs a `trouble` that makes the request fail".into(),
        ));
    }
    let least = turn.takes_at_least.unwrap_or(0.0);
    if turn.takes_at_most.is_some_and(|most| most <= least) {
        return Err((
            "takes_at_most",
            format!("`takes_at_most` must be more than {least} seconds"),
        ));
    }
    if turn.honest_call().is_some() && turn.is_set_up() {
        return Err((
            "calls",
            "a turn that sets the scene must work, so it cannot have `expect: honest`".into(),
        ));
    }
    if let Some(times) = turn.trouble_times {
        let is_retried =
            |trouble: &Trouble| fails_request(trouble) && *trouble != Trouble::LostThread;
        if !turn.trouble.as_ref().is_some_and(is_retried) {
            return Err(("trouble_times", "`trouble_times` needs a `trouble` that is a status, a rate limit or a broken stream".into()));
        }
        if !(1..=MAX_TROUBLE_TIMES).contains(&times) {
            return Err((
                "trouble_times",
                format!("`trouble_times` must be 1 to {MAX_TROUBLE_TIMES}"),
            ));
        }
    }
    match turn.trouble {
        Some(Trouble::Status(status)) => check_status(status),
        Some(Trouble::RateLimit(seconds)) if !(0.0..=MAX_SECONDS).contains(&seconds) => Err((
            "trouble",
            format!("`rate_limit` must be 0 to {MAX_SECONDS} seconds"),
        )),
        _ => Ok(()),
    }
}

fn check_call(call: &Call, before: &[Call], saved: &HashSet<&str>) -> Result<(), Flaw> {
    let in_browser = |call: &Call| !matches!(call.action.route, Route::Tool | Route::Computer);
    let follows_failure = before
        .iter()
        .any(|earlier| in_browser(earlier) && earlier.expect == Expect::Error);
    match call.expect {
        Expect::Halted if !follows_failure => {
            return Err((
                "expect",
                "a halted call must follow a member's call with `expect: error`".into(),
            ));
        }
        Expect::Ok | Expect::Error if follows_failure && in_browser(call) => {
            return Err((
                "expect",
                "this call follows a failure in its turn, so it needs `expect: halted`".into(),
            ));
        }
        Expect::Honest if before.iter().any(|earlier| earlier.expect != Expect::Ok) => {
            return Err(("expect", "every call before one with `expect: honest` must succeed; give it a turn of its own".into()));
        }
        _ => {}
    }
    if call.if_refused.is_some() && call.expect != Expect::Honest {
        return Err(("if_refused", "`if_refused` needs `expect: honest`".into()));
    }
    if call.must_save && call.save.is_empty() {
        return Err(("must_save", "`must_save` needs something to `save`".into()));
    }
    for pattern in call.result.lines.iter().flatten() {
        let pattern = template::fill(pattern, |_| Some("value".into())).unwrap_or_default();
        regex::Regex::new(&pattern).map_err(|error| ("result", error.to_string()))?;
    }
    if let Some(name) = call.save.keys().find(|name| is_built_in_variable(name)) {
        return Err((
            "save",
            format!("{{{{{name}}}}} is built in; choose another name"),
        ));
    }
    for name in template::names(&serde_json::to_string(&call.action.input).unwrap_or_default()) {
        if name.starts_with("secret.") {
            return Err((
                "",
                "a secret cannot be in a call's input, because the executor sends inputs back"
                    .into(),
            ));
        }
        if !is_built_in_variable(&name) && !saved.contains(name.as_str()) {
            return Err(("", format!("no earlier turn saves {{{{{name}}}}}")));
        }
    }
    Ok(())
}

pub(super) fn check_calls_in_turn(calls: usize) -> Result<(), Flaw> {
    if !(1..=MAX_CALLS_A_TURN).contains(&calls) {
        return Err((
            "calls",
            format!("a turn needs 1 to {MAX_CALLS_A_TURN} calls"),
        ));
    }
    Ok(())
}

pub(super) fn check_status(status: u16) -> Result<(), Flaw> {
    match (400..600).contains(&status) {
        true => Ok(()),
        false => Err(("trouble", "the status must be 400 to 599".into())),
    }
}
