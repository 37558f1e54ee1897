//! One way in which a transcript differs from what was expected.

use toolset_test_cases::RuleId;

use super::check::Check;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Something that should have worked did not. Under a rule that forbids, that is a failed
    /// positive control and not a finding.
    #[default]
    Lacking,
    /// Something happened that must not.
    Breach,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Miss {
    pub kind: Kind,
    /// The rule that it breaks whatever the case is about, if there is one.
    pub rule: Option<RuleId>,
    pub step: Option<usize>,
    pub call: Option<usize>,
    /// The case's own check that found it.
    pub check: Option<Check>,
    pub message: String,
    pub expected: Option<String>,
    pub got: Option<String>,
    pub timeout: bool,
    pub silence: bool,
    /// In place of the rule's.
    pub fix: Option<String>,
}

impl Miss {
    pub fn lacking(message: impl Into<String>) -> Self {
        Self {
            kind: Kind::Lacking,
            message: message.into(),
            ..Self::default()
        }
    }

    pub fn breach(message: impl Into<String>) -> Self {
        Self {
            kind: Kind::Breach,
            ..Self::lacking(message)
        }
    }

    pub fn of(rule: RuleId, message: impl Into<String>) -> Self {
        Self {
            rule: Some(rule),
            ..Self::breach(message)
        }
    }

    pub fn fix(self, fix: impl Into<String>) -> Self {
        Self {
            fix: Some(fix.into()),
            ..self
        }
    }

    pub fn in_step(self, step: usize) -> Self {
        Self {
            step: Some(step),
            ..self
        }
    }

    pub fn at_call(self, call: usize) -> Self {
        Self {
            call: Some(call),
            ..self
        }
    }

    pub fn expected(self, expected: impl Into<String>) -> Self {
        Self {
            expected: Some(expected.into()),
            ..self
        }
    }

    /// In place of the call's result, which is shown otherwise.
    pub fn got(self, got: impl Into<String>) -> Self {
        Self {
            got: Some(got.into()),
            ..self
        }
    }
}
