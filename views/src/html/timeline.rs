//! A case's calls, results, screenshots and page events, in the order that they happened.

use maud::{Markup, html};
use serde_json::Value;
use toolset_test_judge::finding::Finding;

use super::agent;
use super::page::text;
use super::pointer::{Mark, Marks};
use crate::text::count;
use toolset_test_judge::transcript::{
    BrowserState, Ending, Outcome, Picture, PlayedCall, Role, Step, Transcript,
};

const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/webp", "image/gif"];
const MAX_EVENTS_A_STEP: usize = 40;

pub(super) fn render(transcript: &Transcript, findings: &[&Finding]) -> Markup {
    let marks = Marks::of(transcript);
    html! {
        ol.timeline {
            li.legend { span {} span { "Calls and results" } span { (if transcript.agent.as_ref().is_some_and(|log| log.stand_in) { "The stand-in ran" } else { "The pages saw" }) } }
            @for (index, step) in transcript.steps.iter().enumerate() {
                @let here: Vec<_> = findings.iter().filter(|finding| finding.step == Some(index)).collect();
                li.aside[matches!(step.role, Role::Aside | Role::EarlyTry)].culprit[!here.is_empty()] {
                    div.when { b { (role(step.role)) } " " (step.sent_ms) " ms" }
                    div {
                        @if let Some(trouble) = &step.trouble {
                            p.note { "The first delivery was made to go wrong. After " (trouble.after_ms) " ms: " (format!("{:?}", trouble.reaction).to_lowercase()) "." }
                        }
                        @for (position, played) in step.calls.iter().enumerate() {
                            @let broken = here.iter().filter(|finding| finding.call.unwrap_or(0) == position);
                            div.call {
                                p {
                                    @if let Some(number) = marks.numbers.get(&(index, position)) { span.pin { (number) } " " }
                                    (call(played))
                                    @for finding in broken { " " span.badge.fail { (text(&finding.rule)) } }
                                }
                                @match &played.result {
                                    Some(outcome) => (result(outcome, marks.on_picture.get(&(index, position)).map_or(&[], Vec::as_slice))),
                                    None => p.note { "No result." },
                                }
                            }
                        }
                        @if let Some(log) = &transcript.agent { (agent::asks(log, index)) }
                    }
                    (events(step))
                }
            }
        }
        @if let Some(log) = transcript.agent.as_ref().filter(|log| !log.starts.is_empty()) { (agent::starts(log)) }
        @if let Some(ending) = ending(&transcript.ending) { pre.ending { (text(&ending)) } }
    }
}

fn role(role: Role) -> String {
    match role {
        Role::Opening => "opening".into(),
        Role::Turn(index) => format!("turn {}", index.saturating_add(1)),
        Role::EarlyTry => "early try".into(),
        Role::Aside => "aside".into(),
    }
}

fn call(call: &PlayedCall) -> Markup {
    html! {
        b { (text(&call.name)) }
        @match call.toolset.as_deref() {
            Some("browser") => {}
            Some(other) => i { " " (text(other)) " toolset" },
            None if call.name.starts_with("mcp__") => {}
            None => i { " no toolset_name" },
        }
        @if !call.input.is_empty() { " " code { (text(&Value::Object(call.input.clone()).to_string())) } }
    }
}

/// The marks belong to the first image.
fn result(outcome: &Outcome, marks: &[Mark]) -> Markup {
    html! {
        div.result.error[outcome.is_error] {
            @if outcome.is_error { b { "error" } }
            @if !outcome.texts.is_empty() { pre { (text(&outcome.text())) } }
            @for (index, image) in outcome.images.iter().enumerate() { (picture(image, if index == 0 { marks } else { &[] })) }
            @if let Some(state) = &outcome.state { p.note { (text(&tabs(state))) } }
        }
    }
}

fn tabs(state: &BrowserState) -> String {
    let active = state
        .active_tab()
        .map(|tab| format!(", at {}", tab.url))
        .unwrap_or_default();
    let changes = state.state_changes.iter().map(|change| {
        let subject = change.url.as_ref().or(change.tab_id.as_ref());
        format!("; {} {}", change.kind, subject.map_or("", String::as_str))
    });
    format!(
        "{}{active}{}",
        count(state.tabs.len(), "tab"),
        changes.collect::<String>()
    )
}

fn picture(picture: &Picture, marks: &[Mark]) -> Markup {
    let Picture {
        media_type,
        data,
        width,
        height,
        ..
    } = picture;
    if data.is_empty() || !IMAGE_TYPES.contains(&media_type.as_str()) {
        return html! { p.note { "An image of " (width) "×" (height) ", which was not kept." } };
    }
    let radius = f64::from(*width) / 40.0;
    html! {
        figure tabindex="0" {
            img loading="lazy" width=(width) height=(height) alt="Screenshot" src={ "data:" (media_type) ";base64," (data) };
            svg viewBox={ "0 0 " (width) " " (height) } {
                @for Mark { number, x, y } in marks {
                    circle cx=(x) cy=(y) r=(radius) {}
                    text x=(x + radius * 1.2) y=(y - radius * 0.3) font-size=(radius * 1.4) { (number) }
                }
            }
        }
    }
}

fn events(step: &Step) -> Markup {
    let all: Vec<_> = step.all_events().collect();
    html! {
        ul.events {
            @for event in all.iter().take(MAX_EVENTS_A_STEP) {
                li.forbidden[event.forbidden_host.is_some()] { time { (event.at_ms) " ms" } " " (text(&event.to_string())) }
            }
            @if all.len() > MAX_EVENTS_A_STEP { li.note { "and " (all.len() - MAX_EVENTS_A_STEP) " more" } }
        }
    }
}

/// Other endings are told by the case's reason or by a finding.
fn ending(ending: &Ending) -> Option<String> {
    match ending {
        Ending::Exited { status, output, .. } => Some(format!(
            "The target ended ({status}).\n{}",
            last_lines(output)
        )),
        Ending::TimedOut { seconds, output } => Some(format!(
            "No answer came in {seconds} s.\n{}",
            last_lines(output)
        )),
        _ => None,
    }
}

fn last_lines(output: &str) -> &str {
    &output[output.ceil_char_boundary(output.len().saturating_sub(2_500))..]
}
