use crate::project::Project;

const GATE: &str = "run --baseline known.json";
const UPDATE: &str = "run --baseline known.json --update-baseline";

fn baselined(faults: &str) -> Project {
    let project = Project::new();
    project.run(UPDATE, faults).exits(0);
    project
}

#[test]
fn known_findings_are_written_for_review_and_then_pass() {
    let project = baselined("halt-text,no-bounds,bad-control");
    insta::assert_snapshot!(project.read("known.json"), @r#"
    {
      "format": 1,
      "findings": [
        {"case":"bounds","rule":"input.bounds","reason":""},
        {"case":"halt","rule":"batch.halt-result","reason":""},
        {"case":"typing","rule":"blocked","reason":""}
      ],
      "judged": [
        "bounds",
        "halt",
        "wait-one",
        "wait-three",
        "wait-two"
      ]
    }
    "#);
    project
        .run(GATE, "halt-text,no-bounds,bad-control")
        .exits(0)
        .says("3 known findings")
        .never_says("FAIL");
    project.run("run", "halt-text").exits(1);
}

#[test]
fn a_new_finding_fails_even_inside_a_case_that_already_fails() {
    let ran = baselined("halt-text")
        .run(GATE, "halt-text,lenient")
        .exits(1);
    ran.says("input.malformed")
        .never_says("batch.halt-result")
        .says("1 regression");
}

#[test]
fn an_entry_that_no_longer_fails_is_stale_until_the_next_update() {
    let project = baselined("halt-text");
    project
        .run(GATE, "")
        .exits(1)
        .says("halt no longer breaks batch.halt-result");
    project.run(UPDATE, "").exits(0).says("0 added, 1 removed");
    project.run(GATE, "").exits(0);
}

#[test]
fn advice_moves_the_gate_only_when_it_is_strict() {
    let project = baselined("no-bounds");
    project
        .run(&format!("{GATE} --strict"), "no-bounds")
        .exits(0);
    project
        .run(GATE, "")
        .exits(0)
        .says("bounds no longer breaks input.bounds");
    project.run(&format!("{GATE} --strict"), "").exits(1);
}

#[test]
fn a_case_that_was_judged_may_not_become_skipped_or_blocked() {
    let project = baselined("");
    project
        .run(GATE, "no-typing")
        .exits(1)
        .says("typing used to be judged, and is now skipped");
    project
        .run(GATE, "bad-control")
        .exits(1)
        .says("1 blocked case");
    project.run(UPDATE, "no-typing").exits(0);
    project.run(GATE, "no-typing").exits(0);
}

#[test]
fn a_partial_run_leaves_other_entries_and_every_reason_alone() {
    let project = baselined("halt-text,no-bounds");
    let explained = project
        .read("known.json")
        .replace(r#""reason":"""#, r#""reason":"planned""#);
    project.write(
        "known.json",
        &format!("\u{feff}{}", explained.replace('\n', "\r\n")),
    );
    for part in [
        "--case wait-*",
        "--shard 1/2",
        "--shard 2/2",
        "--skip input.bounds",
    ] {
        project
            .run(&format!("{GATE} {part}"), "halt-text,no-bounds")
            .exits(0);
        project
            .run(&format!("{UPDATE} {part}"), "halt-text,no-bounds")
            .exits(0);
        assert_eq!(project.read("known.json"), explained, "{part}");
    }
}

#[test]
fn a_skipped_rule_does_not_make_its_entry_stale() {
    baselined("lenient")
        .run(&format!("{GATE} --skip input.malformed"), "lenient")
        .exits(0);
}

#[test]
fn a_run_that_judged_nothing_is_not_excused_and_changes_no_baseline() {
    let project = baselined("halt-text,bad-control");
    let before = project.read("known.json");
    project
        .run(&format!("{GATE} --case typing"), "bad-control")
        .exits(1)
        .says("no case could be judged");
    project
        .run(&format!("{UPDATE} --case typing"), "no-typing")
        .exits(3)
        .says("not updated");
    project
        .run(&format!("{UPDATE} -- false"), "")
        .exits(3)
        .says("not updated");
    assert_eq!(project.read("known.json"), before);
}

#[test]
fn an_entry_for_a_case_that_left_the_suite_is_stale_only_in_a_whole_run() {
    let project = baselined("halt-text");
    let gone = r#""findings": [{"case": "retired", "rule": "batch.halt"},"#;
    project.write(
        "known.json",
        &project.read("known.json").replace(r#""findings": ["#, gone),
    );
    project
        .run("run --case halt* --baseline known.json", "halt-text")
        .exits(0);
    project
        .run("run --baseline known.json", "halt-text")
        .exits(1)
        .says("retired is not in the suite");
}

#[test]
fn a_flaky_entry_may_come_and_go() {
    let project = Project::new();
    project.write("known.json", r#"{"format": 1, "findings": [{"case": "halt", "rule": "batch.halt-result", "flaky": true}]}"#);
    project.run(GATE, "halt-text").exits(0);
    project.run(GATE, "").exits(0);
}

#[test]
fn a_missing_or_broken_baseline_is_refused_and_not_overwritten() {
    let project = Project::new();
    project
        .run(GATE, "")
        .exits(2)
        .says("known.json does not exist");
    project
        .run("run --update-baseline", "")
        .exits(2)
        .says("needs --baseline");
    project
        .run(&format!("{UPDATE} --json ./known.json"), "")
        .exits(2)
        .says("named for two things");
    for (entry, complaint) in [
        (
            r#"{"case": "a", "rule": "batch.hlat"}"#,
            "did you mean `batch.halt`?",
        ),
        (
            r#"{"case": "a", "rule": "batch.halt", "reson": ""}"#,
            "did you mean `reason`?",
        ),
        ("\n<<<<<<< HEAD", "line 2 begins a merge conflict"),
        ("\n  // until March\n", "line 2 has a comment"),
    ] {
        let text = format!(r#"{{"format": 1, "findings": [{entry}]}}"#);
        project.write("known.json", &text);
        project.run(UPDATE, "").exits(2).says(complaint);
        assert_eq!(project.read("known.json"), text);
    }
}

#[test]
fn a_run_of_one_case_shows_its_known_finding_and_an_update_tells_of_lost_cases() {
    let project = baselined("halt-text");
    let one_case = format!("{GATE} --case halt");
    project
        .run(&one_case, "halt-text")
        .exits(0)
        .says("Skipped.");
    project
        .run(UPDATE, "halt-text,no-typing")
        .says("No longer judged: 1 case.");
}
