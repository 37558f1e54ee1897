use crate::project::{Project, verdicts};

fn sharded(faults: &str, options: &str) -> Project {
    let project = Project::new();
    for index in 1..=3 {
        project.run(
            &format!("run --shard {index}/3 --json {index}.json {options}"),
            faults,
        );
    }
    project
}

#[test]
fn merged_shards_and_parallel_jobs_give_the_verdicts_of_one_run() {
    let project = sharded("halt-text", "");
    project.run("run --json whole.json", "halt-text").exits(1);
    project
        .run("run --jobs 3 --json jobs.json", "halt-text")
        .exits(1);
    project
        .run("merge 3.json 1.json 2.json --json merged.json", "")
        .exits(1)
        .says("batch.halt-result");
    let whole = project.json("whole.json");
    for other in [project.json("merged.json"), project.json("jobs.json")] {
        assert_eq!(verdicts(&other), verdicts(&whole));
        assert_eq!(other["summary"], whole["summary"]);
    }
}

#[test]
fn merge_applies_and_updates_a_baseline() {
    let project = sharded("halt-text", "");
    project
        .run(
            "merge 1.json 2.json 3.json --baseline known.json --update-baseline",
            "",
        )
        .exits(0);
    project
        .run("merge 1.json 2.json 3.json --baseline known.json", "")
        .exits(0)
        .says("1 known finding");
    project
        .run("run --baseline known.json", "halt-text")
        .exits(0);
}

#[test]
fn a_shard_says_that_it_is_one() {
    let project = Project::new();
    project.run("run --shard 2/3", "").says(" of shard 2/3: ");
}

#[test]
fn merge_is_as_strict_as_its_shards_were() {
    sharded("no-bounds", "--strict")
        .run("merge 1.json 2.json 3.json", "")
        .exits(1);
}

#[test]
fn merge_refuses_missing_repeated_and_mismatched_shards() {
    let project = sharded("", "");
    let merge = |last: &str| {
        project
            .run(
                &format!("merge 1.json 2.json {last} --json merged.json"),
                "",
            )
            .exits(2)
    };
    merge("").says("missing shard 3/3");
    merge("3.json 2.json").says("shard 2/3 is repeated");
    merge("toolset-test.toml").says("is not a report");
    for (options, difference) in [
        ("--shard 3/4", "number of shards"),
        ("--shard 3/3 --skip wait-one", "selection of cases"),
        ("--shard 3/3 --strict", "--strict"),
        ("--shard 3/3 -- python3 stand_in.py", "target"),
    ] {
        project
            .run(&format!("run --json other.json {options}"), "")
            .exits(0);
        merge("other.json").says(&format!("their {difference} differs"));
    }
    let mut emptied = project.json("3.json");
    emptied["cases"] = serde_json::json!([]);
    project.write("other.json", &emptied.to_string());
    merge("other.json").says("missing cases");
    assert!(!project.path("merged.json").exists());
}

#[test]
fn a_shard_that_stopped_early_keeps_the_merged_run_red() {
    let project = sharded("", "");
    project.write(
        "3.json",
        &project
            .read("3.json")
            .replace(r#""incomplete": false"#, r#""incomplete": true"#),
    );
    project
        .run("merge 1.json 2.json 3.json", "")
        .exits(1)
        .says("stopped early");
}

#[test]
fn an_impossible_shard_is_bad_usage() {
    for shard in ["0/2", "3/2", "1/0", "1", "1/99999999999"] {
        Project::empty()
            .run(&format!("run --reference --shard {shard}"), "")
            .exits(2)
            .says("a shard is I/N");
    }
}
