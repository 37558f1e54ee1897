//! Keeps one transcript of a variant's run.

use std::sync::LazyLock;

use anyhow::Context;
use toolset_test_cases::{Family, built_in_for};
use toolset_test_proof::recordings::{Recording, drop_unused_variables, shorten_texts, slim};

use crate::harness::Case;

/// Enough for a few turns. Hundreds of this size stay small in all.
const IDEAL_BYTES: usize = 3_000;
const LARGE_BYTES: usize = 100_000;

/// Of these cases, keeps the one whose transcript is nearest to the ideal size.
pub fn keep(variant: &str, cases: Vec<&Case>, caught_by: Vec<String>) -> anyhow::Result<()> {
    static SUITE: LazyLock<Vec<toolset_test_cases::Case>> =
        LazyLock::new(|| Family::ALL.map(built_in_for).concat());
    let slimmed = cases.into_iter().map(|case| {
        let mut transcript = case.transcript.clone();
        slim(&mut transcript);
        (transcript.to_string().len(), case, transcript)
    });
    let Some((bytes, played, mut transcript)) =
        slimmed.min_by_key(|(bytes, ..)| bytes.abs_diff(IDEAL_BYTES))
    else {
        return Ok(());
    };
    let case = SUITE.iter().find(|case| case.id == played.id);
    let case = case.context("the harness has other cases than the matrix")?;
    let case = case.to_yaml();
    drop_unused_variables(&mut transcript, &case);
    if bytes > LARGE_BYTES && !case.contains("result:") {
        shorten_texts(&mut transcript);
    }
    let recording = Recording {
        caught_by,
        id: played.id.clone(),
        case,
        transcript,
    };
    recording.save(variant)
}
