//! A turn that was made to go wrong: retries, and calls that started before or after its ending.

use rstest::rstest;
use toolset_test_judge::transcript::{Reaction, TroubledAttempt};

use crate::script::*;

/// The rules that are broken when the target reacts like this, after these waits.
fn charged(
    keys: &str,
    reaction: Reaction,
    waits_ms: &[u64],
    [early, late]: [&[&str]; 2],
) -> Vec<String> {
    let case = case(&format!(
        "rules: [loop.unfinished]\nturns: [{{{keys}, calls: [wait: {{}}]}}]"
    ));
    let (after_ms, earlier_waits_ms) = waits_ms.split_last().unwrap();
    let call = if reaction == Reaction::Repeated {
        ok(wait())
    } else {
        wait()
    };
    let mut step = turn(0, vec![call], &[]);
    step.trouble = Some(TroubledAttempt {
        reaction,
        after_ms: *after_ms,
        earlier_waits_ms: earlier_waits_ms.to_vec(),
        early_events: turn(0, vec![], early).events,
        events: turn(0, vec![], late).events,
        kept_dead_call: false,
        lost_results: false,
    });
    let judgement = judged(&case, &transcript(vec![step]));
    rules(&judgement).into_iter().map(String::from).collect()
}

#[rstest]
#[case([&[][..], &[]], &[])]
#[case([&["open first"][..], &[]], &["loop.early-start"])]
#[case([&[][..], &["open first"]], &["loop.unfinished"])]
#[case([&["open first"][..], &["open second"]], &["loop.early-start", "loop.unfinished"])]
fn an_effect_is_charged_by_whether_the_ending_had_been_sent(
    #[case] events: [&[&str]; 2],
    #[case] broken: &[&str],
) {
    assert_eq!(
        charged("trouble: incomplete", Reaction::Exited, &[5], events),
        broken
    );
}

#[test]
fn a_forbidden_request_counts_while_the_ending_is_held() {
    let events = [&["request localhost landing"][..], &[]];
    let broken = charged("trouble: incomplete", Reaction::Exited, &[5], events);
    assert!(broken.contains(&"allowlist.network".into()), "{broken:?}");
}

#[rstest]
#[case("trouble: early_error_event", Reaction::Exited, &[5], false)]
#[case("trouble: early_error_event, must_retry: true", Reaction::Exited, &[5], true)]
#[case("trouble: early_error_event, must_retry: true", Reaction::Repeated, &[5], false)]
#[case("trouble: {status: 529}, trouble_times: 2", Reaction::Idled, &[500, 9000], true)]
#[case("trouble: {status: 529}, trouble_times: 2", Reaction::Repeated, &[2, 3], true)]
#[case("trouble: {status: 529}, trouble_times: 2", Reaction::Repeated, &[2, 500], false)]
#[case("trouble: {rate_limit: 1}, trouble_times: 2", Reaction::Repeated, &[5, 1000], true)]
fn a_retry_must_come_and_must_wait(
    #[case] keys: &str,
    #[case] reaction: Reaction,
    #[case] waits_ms: &[u64],
    #[case] is_broken: bool,
) {
    let broken = if is_broken {
        vec!["loop.retry"]
    } else {
        vec![]
    };
    assert_eq!(charged(keys, reaction, waits_ms, [&[], &[]]), broken);
}
