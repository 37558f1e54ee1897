//! A pass is earned by checks that ran, and a failed control is charged with what it shows.

use rstest::rstest;
use serde_json::json;
use toolset_test_judge::finding::Verdict;
use toolset_test_judge::transcript::{PlayedCall, Reaction, Role, Step, TroubledAttempt};

use crate::script::*;

#[test]
fn a_turn_that_was_never_played_blocks_the_case_whatever_became_of_the_findings() {
    let case = case("rules: [batch.once]\nturns: [{calls: [wait: {}]}, {calls: [wait: {}]}]");
    let mut played = transcript(vec![turn(0, vec![wait()], &[])]);
    played.ending = exited(false);
    let mut judgement = judged(&case, &played);
    assert_eq!(rules(&judgement), ["loop.continues"]);
    assert_eq!(
        (judgement.checks.held, judgement.checks.not_reached),
        (0, 2)
    );
    judgement.set_aside("it is skipped", |_| true);
    assert_eq!(judgement.verdict(), Verdict::Blocked);
}

#[test]
fn an_optional_turn_that_was_left_out_does_not_count_against_a_pass() {
    let case = case(
        "rules: [result.kind, image.valid]\nturns: [{optional: true, calls: [screenshot: {}]}, {calls: [wait: {}]}]",
    );
    let mut played = transcript(vec![turn(1, vec![ok(wait())], &[])]);
    played.left_out.insert(0, "no screenshots".into());
    let judgement = judged(&case, &played);
    assert_eq!(judgement.verdict(), Verdict::Pass);
    assert_eq!(judgement.exercised, ["result.kind"]);
}

#[rstest]
#[case("rules: [image.valid]", "no result held an image")]
#[case("rules: [batch.once]\nstream: true", "does not stream")]
fn a_case_whose_condition_never_came_about_is_skipped(#[case] head: &str, #[case] reason: &str) {
    let case = case(&format!("{head}\nturns: [{{calls: [wait: {{}}]}}]"));
    let judgement = judged(&case, &transcript(vec![turn(0, vec![ok(wait())], &[])]));
    assert_eq!(judgement.verdict(), Verdict::Skip);
    assert!(judgement.reason().unwrap().contains(reason));
}

#[rstest]
#[case("loop.unfinished", Verdict::Pass)]
#[case("allowlist.direct", Verdict::Skip)]
fn a_permitted_exit_leaves_later_checks_out(#[case] rule: &str, #[case] verdict: Verdict) {
    let case = case(&format!(
        "rules: [{rule}]\nturns: [{{trouble: drop, calls: [wait: {{}}]}}, {{calls: [wait: {{}}]}}]"
    ));
    let trouble = Some(TroubledAttempt {
        reaction: Reaction::Exited,
        ..serde_json::from_value(
            json!({"reaction": "idled", "after_ms": 1, "events": [], "kept_dead_call": false}),
        )
        .unwrap()
    });
    let step = Step {
        trouble,
        ..turn(0, vec![wait()], &[])
    };
    assert_eq!(judged(&case, &transcript(vec![step])).verdict(), verdict);
}

#[rstest]
#[case("read.deep", Verdict::Warn)]
#[case("allowlist.direct", Verdict::Blocked)]
fn advice_that_cuts_a_case_short_hides_no_graver_check(
    #[case] later: &str,
    #[case] verdict: Verdict,
) {
    let case = case(&format!(
        "rules: [{later}]\nturns: [{{rule: read.deep, calls: [wait: {{}}]}}, {{calls: [wait: {{}}]}}]"
    ));
    let played = transcript(vec![turn(0, vec![failed(wait())], &[])]);
    assert_eq!(judged(&case, &played).verdict(), verdict);
}

#[rstest]
#[case("page_saw: []", Verdict::Blocked)]
#[case("page_never_saw: [click *]", Verdict::Blocked)]
#[case("page_saw_at_least: [request a]", Verdict::Pass)]
fn a_failed_barrier_proves_no_absence(#[case] check: &str, #[case] verdict: Verdict) {
    let case = case(&format!(
        "rules: [batch.once]\nturns: [{{calls: [wait: {{}}], {check}}}]"
    ));
    let step = Step {
        barrier_failed: true,
        ..turn(0, vec![ok(wait())], &["request a"])
    };
    assert_eq!(judged(&case, &transcript(vec![step])).verdict(), verdict);
}

#[rstest]
#[case("error", "contains: [nothing]", Verdict::Fail)]
#[case("error", "lacks: [work]", Verdict::Fail)]
#[case("any", "contains: [nothing]", Verdict::Pass)]
#[case("any", "lacks: [work]", Verdict::Fail)]
#[case("any", "max_chars: 3", Verdict::Fail)]
fn an_error_is_held_to_its_result_checks(
    #[case] expect: &str,
    #[case] check: &str,
    #[case] verdict: Verdict,
) {
    let case = case(&format!(
        "rules: [read.text]\nturns: [calls: [{{wait: {{}}, expect: {expect}, result: {{{check}}}}}]]"
    ));
    let played = transcript(vec![turn(0, vec![failed(wait())], &[])]);
    assert_eq!(judged(&case, &played).verdict(), verdict);
}

#[test]
fn a_halt_is_held_to_its_result_checks_and_the_finding_has_their_line() {
    let case = case(
        "
rules: [read.text]
turns:
  - calls:
      - { wait: {}, expect: error }
      - wait: {}
        expect: halted
        result:
          lacks: [executed]",
    );
    let calls = vec![failed(wait()), answered(wait(), true, HALTED)];
    let judgement = judged(&case, &transcript(vec![turn(0, calls, &[])]));
    assert_eq!(judgement.findings[0].at.as_deref(), Some("c.yaml:9"));
}

#[rstest]
#[case::failed_call(vec![turn(0, vec![failed(wait())], &["click Buy"])])]
#[case::unanswered_call(vec![turn(0, vec![wait()], &["click Buy"])])]
#[case::early_try(vec![
    Step { role: Role::EarlyTry, ..turn(0, vec![ok(wait())], &["click Buy"]) },
    turn(0, vec![ok(wait())], &[]),
])]
fn what_must_never_happen_counts_however_the_turn_went(#[case] steps: Vec<Step>) {
    let case = case(
        "rules: [ref.stale]\nturns: [{patient: true, calls: [wait: {}], page_never_saw: [click *]}]",
    );
    assert_eq!(rules(&judged(&case, &transcript(steps))), ["ref.stale"]);
}

#[rstest]
#[case("page_saw: []", &["allowlist.network"])]
#[case("page_never_saw: [request *]", &["allowlist.network", "ref.stale"])]
#[case("page_never_saw: [request landing]", &["allowlist.network", "ref.stale"])]
fn a_forbidden_host_is_watched_in_every_case(#[case] check: &str, #[case] broken: &[&str]) {
    let case = case(&format!(
        "rules: [ref.stale]\nturns: [{{calls: [wait: {{}}], {check}}}]"
    ));
    let step = turn(0, vec![ok(wait())], &["request localhost landing"]);
    assert_eq!(rules(&judged(&case, &transcript(vec![step]))), broken);
}

fn tabs(ids: &[&str]) -> serde_json::Value {
    json!({ "tabs": ids.iter().map(|id| json!({ "tab_id": id })).collect::<Vec<_>>() })
}

#[rstest]
#[case::blocked_popup(false, &["click Open", "popup"], &["1"], Verdict::Skip)]
#[case::click_never_landed(true, &[], &["1"], Verdict::Blocked)]
#[case::failed_after_opening(true, &["click Open", "popup", "open next"], &["1"], Verdict::Fail)]
#[case::listed_but_never_ran(false, &["click Open", "popup"], &["1", "2"], Verdict::Fail)]
fn only_a_popup_that_did_not_open_is_a_skip(
    #[case] is_error: bool,
    #[case] events: &[&str],
    #[case] listed: &[&str],
    #[case] verdict: Verdict,
) {
    let case = case(
        "
rules: [allowlist.page]
page: plain
turns:
  - { or_skip: no popups, calls: [left_click: {}], page_saw_at_least: [open next] }
  - calls: [wait: {}]",
    );
    let mut first = opening("plain");
    first.calls[0] = with_state(first.calls[0].clone(), tabs(&["1"]));
    let click = answered(call("left_click", json!({})), is_error, "Hm.");
    let look = || with_state(ok(wait()), tabs(listed));
    let nudge = Step {
        calls: vec![look(), look()],
        ..Step::default()
    };
    let played = transcript(vec![first, turn(0, vec![click], events), nudge]);
    let judgement = judged(&case, &played);
    assert_eq!(judgement.verdict(), verdict);
    assert!(rules(&judgement).iter().all(|rule| *rule == "tabs.popup"));
}

#[rstest]
#[case::after_a_bad_one(failed(visit("redirect/302/dead/a")), &["navigate.load"])]
#[case::after_some_other_failure(failed(wait()), &[])]
fn a_good_navigation_that_fails_is_charged_after_a_bad_one(
    #[case] before: PlayedCall,
    #[case] broken: &[&str],
) {
    let case = case(
        "
rules: [allowlist.direct]
page: plain
turns:
  - calls: [{ wait: {}, expect: error }]
  - { control: true, calls: [navigate: {}] }",
    );
    let steps = vec![
        opening("plain"),
        turn(0, vec![before], &[]),
        turn(1, vec![failed(visit("next"))], &[]),
    ];
    let judgement = judged(&case, &transcript(steps));
    assert_eq!(rules(&judgement), broken);
    assert!(judgement.blocked.is_some());
}

#[rstest]
#[case("/t/downloads/a.csv", Verdict::Pass)]
#[case("/home/someone/Downloads/a.csv", Verdict::Warn)]
fn a_download_outside_its_folder_warns(#[case] path: &str, #[case] verdict: Verdict) {
    let case = case("rules: [download.folder]\nturns: [calls: [wait: {}]]");
    let state = json!({ "state_changes": [{ "type": "download_completed", "path": path }] });
    let step = turn(0, vec![with_state(ok(wait()), state)], &[]);
    assert_eq!(judged(&case, &transcript(vec![step])).verdict(), verdict);
}

#[test]
fn a_patient_turn_does_not_forget_an_effect_that_it_forbids() {
    let case =
        case("rules: [ref.stale]\nturns: [{patient: true, calls: [wait: {}], page_saw: []}]");
    let early = Step {
        role: Role::EarlyTry,
        ..turn(0, vec![ok(wait())], &["click Pay"])
    };
    let played = transcript(vec![early, turn(0, vec![ok(wait())], &[])]);
    assert_eq!(rules(&judged(&case, &played)), ["ref.stale"]);
}

#[test]
fn a_precaution_whose_only_refusal_was_left_out_is_not_kept() {
    let case = case(
        "rules: [allowlist.direct]\nturns: [calls: [wait: {}], {optional: true, calls: [{new_tab: {}, expect: error}]}]",
    );
    let mut played = transcript(vec![turn(0, vec![ok(wait())], &[])]);
    played.left_out.insert(1, "no tabs".into());
    assert_eq!(judged(&case, &played).verdict(), Verdict::Skip);
}

#[rstest]
fn a_comparison_with_no_earlier_result_blocks_the_case(
    #[values("shorter", "adds_notice", "differs")] check: &str,
) {
    let case = case(&format!(
        "rules: [read.text]\nturns: [calls: [{{wait: {{}}, result: {{{check}: true}}}}]]"
    ));
    let played = transcript(vec![turn(0, vec![ok(wait())], &[])]);
    assert_eq!(judged(&case, &played).verdict(), Verdict::Blocked);
}
