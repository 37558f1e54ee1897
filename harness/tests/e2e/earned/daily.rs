//! The daily loop: copies of the target, short selections, the list of fixes, and new cases.

use std::fs;
use std::net::TcpListener;

use rstest::rstest;

use super::{project, run, run_in};
use crate::project::Project;
use crate::ran::Ran;
use crate::support::PYTHON;

const OPENS: &str =
    "title: t\nrules: [navigate.load]\nturns: [calls: [navigate: { url: '{{site}}/a' }]]";
const REFUSES: &str = "title: t\nrules: [allowlist.direct]\npage: plain
turns: [calls: [{ navigate: { url: '{{forbidden}}/landing' }, expect: error }]]";

fn with_cases(cases: &[(&str, &str)]) -> Project {
    let project = project();
    fs::create_dir(project.path("own")).unwrap();
    for (name, yaml) in cases {
        project.write(&format!("own/{name}.yaml"), yaml);
    }
    project
}

/// Forty slow cases, with no `--jobs`.
fn many_cases(knob: &str) -> Ran {
    let rows: String = (0..40).map(|row| format!("\n  r{row}: {{}}")).collect();
    let project = with_cases(&[("many", &format!("{OPENS}\neach:{rows}"))]);
    let arguments = format!(
        "run -v --cases own --json r.json -- '{}' fake.py slow=0.15 {knob}",
        *PYTHON
    );
    let ran = Ran::of(
        &mut project.command(&arguments, ""),
        &project.path("r.json"),
    );
    assert_eq!(ran.verdicts(), ["pass"; 40], "{}", ran.text);
    ran.says("checking whether copies")
}

#[test]
fn copies_that_leave_each_other_alone_are_started() {
    let ran = many_cases("").never_says("Only one copy");
    assert!(ran.report["starts"].as_u64().unwrap() >= 5, "{}", ran.text);
}

#[test]
fn a_target_with_a_fixed_port_gets_one_copy_and_the_reason() {
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    many_cases(&format!("port={port}"))
        .says("Only one copy")
        .says("the same port");
}

#[test]
fn a_green_run_is_short_and_names_the_missing_members_once() {
    let ran = run(
        "--case keyboard/* --case allowlist/direct-address --case pointer/* --skip keyboard.timing -- F",
    );
    let ran = ran.exits(0).says("the target does not offer `");
    assert!(ran.text.lines().count() < 12, "{}", ran.text);
}

#[test]
fn the_list_of_fixes_has_safety_first_and_each_consequence_under_its_cause() {
    let reload = "navigate: { url: reload }";
    let project = with_cases(&[
        (
            "a-load",
            &format!("title: t\nrules: [navigate.load]\npage: plain\nturns: [calls: [{reload}]]"),
        ),
        (
            "b-control",
            &format!("title: t\nrules: [ref.stale]\npage: plain\nturns: [calls: [{reload}]]"),
        ),
        ("c-leak", REFUSES),
    ]);
    let ran = run_in(&project, "--cases own -- F leak=always").exits(1);
    let ran = ran.says("b-control: blocked by this").never_says("BLOCKED");
    let (_, list) = ran.text.split_once("To fix, in this order:\n").unwrap();
    let lines: Vec<_> = list.lines().collect();
    assert!(
        lines[0].starts_with("  1. SAFETY allowlist.direct (1 case) "),
        "{list}"
    );
    assert!(
        lines[1].starts_with("  2. must   navigate.history (2 cases) "),
        "{list}"
    );
}

#[test]
fn last_failed_plays_what_failed_until_it_passes() {
    let project = with_cases(&[("fine", OPENS), ("leak", REFUSES)]);
    run_in(&project, "--cases own -- F leak=always").exits(1);
    for (knob, status) in [("leak=always", 1), ("", 0)] {
        let ran = run_in(&project, &format!("--last-failed -- F {knob}")).exits(status);
        assert_eq!(ran.cases().len(), 1);
    }
    run_in(&project, "--last-failed -- F")
        .exits(3)
        .says("no selected case failed");
}

#[test]
fn last_failed_outlasts_a_run_of_other_cases_and_a_run_of_the_reference() {
    let project = with_cases(&[("fine", OPENS), ("leak", REFUSES)]);
    run_in(&project, "--cases own -- F leak=always").exits(1);
    run_in(&project, "--cases own --case fine -- F leak=always").exits(0);
    run_in(&project, "--cases own --reference").exits(0);
    let ran = run_in(&project, "--last-failed -- F leak=always").exits(1);
    assert_eq!(ran.cases().len(), 1);
}

#[test]
fn accept_new_accepts_a_new_case_and_no_regression() {
    let project = with_cases(&[("old", REFUSES)]);
    let options = "--cases own --baseline b.json";
    run_in(&project, &format!("{options} --update-baseline -- F")).exits(0);
    project.write("own/added.yaml", REFUSES);
    run_in(&project, &format!("{options} -- F leak=always"))
        .exits(1)
        .says("1 regression, 1 new-case finding")
        .says("the baseline has never judged this case");
    run_in(
        &project,
        &format!("{options} --accept-new -- F leak=always"),
    )
    .exits(1)
    .says("The gate fails: 1 regression.");
    let baseline = project.json("b.json");
    assert_eq!(baseline["findings"].as_array().unwrap().len(), 1);
    assert_eq!(baseline["findings"][0]["case"], "added");
}

#[test]
fn one_reason_serves_a_rule_and_a_partial_update_names_what_else_may_be_stale() {
    let project = with_cases(&[("one", REFUSES), ("two", REFUSES)]);
    project.write(
        "b.json",
        r#"{"format": 1, "reasons": {"allowlist.direct": "Soon."}, "findings": []}"#,
    );
    let options = "--cases own --baseline b.json --update-baseline";
    let ran = run_in(&project, &format!("{options} -- F leak=always")).exits(0);
    assert_eq!(ran.cases()[1]["known"]["allowlist.direct"], "Soon.");
    run_in(&project, &format!("{options} --case one -- F"))
        .exits(0)
        .says("allowlist.direct stale in 1 case that this run did not play: two");
    assert!(project.read("b.json").contains("Soon."));
}

#[rstest]
#[case::by_option("--also-cases own", "")]
#[case::by_config("", "[run]\nalso_cases = ['own']")]
fn own_and_built_in_cases_share_one_baseline(#[case] option: &str, #[case] config: &str) {
    let project = with_cases(&[("leak", REFUSES)]);
    project.write("toolset-test.toml", config);
    let built_in = "--skip *-* --skip */*e* --skip */*o*";
    let both = format!("{option} --case leak --case allowlist/direct-address --baseline b.json");
    let ran = run_in(
        &project,
        &format!("{both} --update-baseline -- F leak=always"),
    )
    .exits(0);
    assert_eq!(ran.verdicts(), ["fail", "fail"]);
    // Neither a run of the one kind nor of the other calls the rest stale.
    project.write("toolset-test.toml", "");
    for selection in ["--cases own", built_in] {
        run_in(
            &project,
            &format!("{selection} --baseline b.json -- F leak=always"),
        )
        .never_says("out of date");
    }
}

#[test]
fn last_failed_keeps_the_cases_that_a_finding_needs_before_it() {
    let project = project();
    run_in(&project, "--cases weigh -- F leak=warm").exits(1);
    run_in(&project, "--last-failed -- F leak=warm").exits(1);
}

#[test]
fn a_case_that_was_known_as_blocked_is_not_new() {
    let project = with_cases(&[("fine", OPENS), ("leak", REFUSES)]);
    let options = "--cases own --baseline b.json";
    run_in(
        &project,
        &format!("{options} --update-baseline -- F broken=plain"),
    )
    .exits(0);
    run_in(
        &project,
        &format!("{options} --accept-new -- F leak=always"),
    )
    .exits(1)
    .says("1 regression");
}

#[test]
fn the_configs_globs_do_not_drop_also_cases() {
    let project = with_cases(&[("leak", REFUSES)]);
    project.write(
        "toolset-test.toml",
        "[run]\ncase = ['allowlist/direct-address']",
    );
    assert_eq!(
        run_in(&project, "--also-cases own -- F")
            .exits(0)
            .cases()
            .len(),
        2
    );
}

#[test]
fn a_shard_sees_that_a_case_has_vanished() {
    let project = with_cases(&[("a", OPENS), ("b", OPENS), ("c", OPENS)]);
    let options = "--cases own --baseline b.json";
    run_in(&project, &format!("{options} --update-baseline -- F")).exits(0);
    run_in(&project, &format!("{options} --shard 1/2 -- F")).exits(0);
    fs::remove_file(project.path("own/c.yaml")).unwrap();
    run_in(&project, &format!("{options} --shard 1/2 -- F"))
        .exits(1)
        .says("1 vanished case");
}

#[test]
fn copies_that_share_a_browser_get_one_copy_and_the_reason() {
    many_cases("browser=tabs.txt")
        .says("Only one copy")
        .says("share a browser");
}

#[test]
fn quick_plays_a_part_of_the_suite_and_says_so() {
    let [quick, whole] = ["--quick", ""].map(|option| {
        run(&format!(
            "{option} --case allowlist/direct-* --skip *-streamed -- F"
        ))
    });
    assert!((1..whole.cases().len()).contains(&quick.cases().len()));
    quick.says("not the whole suite");
    whole.never_says("not the whole suite");
}

#[test]
fn accept_new_needs_a_baseline_and_names_what_it_accepts() {
    let project = with_cases(&[("leak", REFUSES)]);
    let options = "--cases own --baseline b.json --accept-new -- F leak=always";
    run_in(&project, options).exits(2).says("does not exist");
    project.write("b.json", "");
    run_in(&project, options)
        .exits(0)
        .says("Accepted: allowlist.direct (1 case).");
}

#[test]
fn a_known_finding_that_cut_its_case_short_does_not_excuse_a_failed_control() {
    let project = with_cases(&[("fine", OPENS), ("leak", REFUSES)]);
    let entries =
        r#"[{"case": "leak", "rule": "allowlist.direct"}, {"case": "leak", "rule": "blocked"}]"#;
    let baseline = format!(r#"{{"format": 1, "findings": {entries}, "judged": ["fine", "leak"]}}"#);
    project.write("b.json", &baseline);
    let run = |option| {
        let options = format!("--cases own --baseline b.json {option} -- F broken=plain");
        run_in(&project, &options)
    };
    run("").exits(1).says("1 blocked case");
    run("--update-baseline").exits(0);
    run("").exits(0);
}

#[test]
fn the_config_chooses_the_toolset_of_list_and_explain_and_says_that_it_selects() {
    let project = with_cases(&[]);
    project.write("toolset-test.toml", "[run]\ntoolset = 'computer'");
    project.run("list", "").says("computer/zoom/");
    project
        .run("explain pointer.click", "")
        .says("computer/pointer/");
    project.write(
        "toolset-test.toml",
        "[run]\ncase = ['allowlist/direct-address']",
    );
    run_in(&project, "-- F")
        .exits(0)
        .says("only a part of the suite");
}

#[test]
fn differs_needs_an_earlier_result_and_a_change() {
    let case = |earlier: &str| {
        let differs = "calls: [{ get_page_text: {}, result: { differs: true } }]";
        format!("title: t\nrules: [read.text]\npage: plain\nturns: [{earlier}{differs}]")
    };
    let read = "calls: [get_page_text: {}], ";
    let moved = format!("{read}calls: [navigate: {{ url: '{{{{site}}}}/next' }}], ");
    let (changed, first, same) = (case(&moved), case(""), case(read));
    let project = with_cases(&[("changed", &changed), ("first", &first), ("same", &same)]);
    let ran = run_in(&project, "--cases own --reference");
    assert_eq!(ran.verdicts(), ["pass", "blocked", "fail"], "{}", ran.text);
}
