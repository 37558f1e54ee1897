//! Keeps secrets out of a report, wherever the user or the target put them.

use serde_json::Value;

use super::{CaseReport, Report, Secrets};

/// These hold names of ours, which must stay whole for the report to be read.
const NAMING_KEYS: [&str; 6] = ["id", "kind", "level", "rule", "rules", "type"];

pub fn masked(mut report: Report) -> Report {
    let mut secrets = Secrets::of_environment();
    report.target = secrets.mask_line(&report.target);
    for case in &mut report.cases {
        case.rerun = secrets.mask_line(&case.rerun);
    }
    for text in report.error.iter_mut().chain([&mut report.target]) {
        secrets.mask_text(text);
    }
    for case in &mut report.cases {
        mask_case(case, &secrets);
    }
    report
}

fn mask_case(case: &mut CaseReport, secrets: &Secrets) {
    let mut tree = serde_json::to_value(&*case).unwrap_or_default();
    if mask(&mut tree, secrets)
        && let Ok(masked) = serde_json::from_value(tree)
    {
        *case = masked;
    }
}

/// Returns whether anything was masked.
fn mask(value: &mut Value, secrets: &Secrets) -> bool {
    let parts: Vec<_> = match value {
        Value::String(text) => return secrets.mask_text(text),
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields
            .iter_mut()
            .filter_map(|(key, field)| (!NAMING_KEYS.contains(&key.as_str())).then_some(field))
            .collect(),
        _ => return false,
    };
    parts
        .into_iter()
        .fold(false, |changed, part| mask(part, secrets) | changed)
}
