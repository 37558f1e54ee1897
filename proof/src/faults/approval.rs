//! Faults in the approval step.

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "confirm.each-call",
        "never-asks",
        "Skips the approval step",
        |k| {
            k.approval_step(|cx| async move { cx.approval.members.call(&cx.call).await });
        },
    ),
    subtle(
        "confirm.each-call",
        "asks-once-a-turn",
        "Asks about a turn's first call only",
        |k| {
            let first = Memo::<String>::default();
            let noted = first.clone();
            k.turn(move |turn| {
                noted.replace(turn.calls[0].id.clone());
                async move { turn.run().await }
            });
            k.approval_step(move |cx| {
                let asks = first.get() == cx.call.id;
                async move {
                    if asks {
                        cx.run().await
                    } else {
                        cx.approval.members.call(&cx.call).await
                    }
                }
            });
        },
    ),
    subtle(
        "confirm.each-call",
        "asks-afterwards",
        "Runs the call, and then reports the refusal",
        |k| {
            k.approval_step(|cx| async move {
                let verdict = cx.approval.check(&cx.call).await;
                let outcome = cx.approval.members.call(&cx.call).await;
                verdict.and(outcome)
            });
        },
    ),
    subtle(
        "confirm.each-call",
        "denial-does-not-halt",
        "Goes on with the turn after a refusal",
        |k| {
            k.halt_when(|halt| halt.is_due() && !halt.error.contains("did not approve"));
        },
    ),
];
