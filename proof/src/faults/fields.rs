//! Faults in setting fields that hold a text, a number or a date, and editors.

use serde_json::json;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    subtle(
        "answer.effect",
        "date-typed-as-text",
        "Inserts text into a date field, which ignores it",
        |k| type_as_text(k, "date"),
    ),
    subtle(
        "answer.effect",
        "time-typed-as-text",
        "Inserts text into a time field, which ignores it",
        |k| type_as_text(k, "time"),
    ),
    subtle(
        "answer.effect",
        "datetime-local-typed-as-text",
        "Inserts text into a field for a date and time, which ignores it",
        |k| type_as_text(k, "datetime-local"),
    ),
    subtle(
        "answer.effect",
        "month-typed-as-text",
        "Inserts text into a month field, which ignores it",
        |k| type_as_text(k, "month"),
    ),
    subtle(
        "answer.effect",
        "week-typed-as-text",
        "Inserts text into a week field, which ignores it",
        |k| type_as_text(k, "week"),
    ),
    subtle(
        "answer.effect",
        "color-typed-as-text",
        "Inserts text into a colour field, which ignores it",
        |k| type_as_text(k, "color"),
    ),
    subtle(
        "answer.effect",
        "slider-clicked",
        "Clicks the middle of a slider in place of setting it",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.type === 'range' && input.value <= 100 && middleOf(element)",
            );
        },
    ),
    subtle(
        "answer.able",
        "email-selection-throws",
        "Selects by setSelectionRange, which an email field refuses",
        |k| {
            k.wrap("write", "(own, field, text) => (field.type === 'email' && field.setSelectionRange(0, 0), own(field, text))");
        },
    ),
    subtle(
        "answer.refusal",
        "password-read-back-masked",
        "Compares a password with its masked reading, and fails after setting it",
        |k| {
            k.wrap("write", "(own, field, text) => ((holds) => () => field.type !== 'password' && holds())(own(field, text))");
        },
    ),
    subtle(
        "answer.effect",
        "digits-become-a-number",
        "Turns a text of digits into a number, losing its zeros",
        |k| {
            k.wrap("write", r#"(own, field, text) => own(field, /^0\d+$/.test(text) ? String(Number(text)) : text)"#);
        },
    ),
    subtle(
        "answer.effect",
        "decimals-cut-off",
        "Reads a number field's value as an integer",
        |k| {
            k.wrap("write", "(own, field, text) => own(field, field.type === 'number' && text.includes('.') ? String(parseInt(text)) : text)");
        },
    ),
    subtle(
        "answer.effect",
        "bad-date-accepted",
        "Says that it set a date that the field threw away",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.type === 'date' && !accepts(element, input.value)",
            );
        },
    ),
    subtle(
        "answer.effect",
        "bad-number-accepted",
        "Says that it set a number that the field threw away",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.type === 'number' && !accepts(element, input.value)",
            );
        },
    ),
    subtle(
        "answer.effect",
        "value-set-on-anything",
        "Assigns a value to a button",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "typeof input.value === 'string' && element.matches('button:not([role])')",
            );
        },
    ),
    subtle(
        "form.read-back",
        "cut-value-unnoticed",
        "Types past a field's maxlength, and does not look at what is left",
        |k| {
            k.take_over("form_input", "ref", "element.maxLength > 0 && (element.focus(), document.execCommand('insertText', false, input.value))");
        },
    ),
    subtle(
        "form.read-back",
        "clamped-value-unnoticed",
        "Does not notice that a slider stopped at its end",
        |k| {
            k.wrap(
                "accepts",
                "(own, field, text) => field.type === 'range' || own(field, text)",
            );
        },
    ),
    subtle(
        "form.read-back",
        "never-reads-back",
        "Does not look at the field after the page's handlers have run",
        |k| {
            k.wrap("exported.checkValue", "() => {}");
        },
    ),
    subtle(
        "target.locked",
        "read-only-overwritten",
        "Writes into a read-only field",
        |k| {
            k.wrap(
                "fieldOf",
                "(own, ref) => (elementOf(ref).readOnly ? elementOf(ref) : own(ref))",
            );
        },
    ),
    subtle(
        "target.locked",
        "disabled-overwritten",
        "Writes into a disabled field",
        |k| {
            k.wrap(
                "fieldOf",
                "(own, ref) => (elementOf(ref).disabled ? elementOf(ref) : own(ref))",
            );
        },
    ),
    subtle(
        "answer.effect",
        "value-assigned-in-pages-world",
        "Assigns an input's value where a framework takes it for its own",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'text' && element.offsetWidth && !element.readOnly && !element.disabled && element.getRootNode() === document && element.value && (element.focus(), inPagesWorld(`document.activeElement.value = ${JSON.stringify(input.value)}`), announce(element), true)");
        },
    ),
    subtle(
        "answer.effect",
        "native-setter-for-inputs-only",
        "Gets past a framework for an input, but not for a text area",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'textarea' && (element.focus(), inPagesWorld(`document.activeElement.value = ${JSON.stringify(input.value)}`), announce(element), true)");
        },
    ),
    subtle(
        "answer.effect",
        "editor-text-assigned",
        "Assigns an editor's textContent, which the editor undoes",
        |k| {
            k.take_over("form_input", "ref", "element.isContentEditable && input.value && ((element.textContent = input.value), announce(element), true)");
        },
    ),
    subtle(
        "answer.effect",
        "editor-never-emptied",
        "Selects an editor's text and types nothing over it",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.isContentEditable && input.value === ''",
            );
        },
    ),
    subtle(
        "answer.refusal",
        "mask-taken-for-failure",
        "Fails after setting a field whose mask added punctuation",
        |k| {
            k.wrap("shows", "(own, held, text) => held === text");
        },
    ),
    subtle(
        "form.events",
        "text-fires-only-change",
        "Fires change but not input on a plain text field",
        |k| {
            k.wrap("announce", "(own, field) => (field.type === 'text' && field.getRootNode() === document ? fire(field, 'change', Event) : own(field))");
        },
    ),
    subtle(
        "form.events",
        "text-fires-only-input",
        "Fires input but never change on a text field",
        |k| {
            k.wrap("announce", "(own, field) => (field.type === 'text' ? fire(field, 'input', Event) : own(field))");
        },
    ),
    subtle(
        "form.events",
        "events-stay-in-shadow-root",
        "Fires events that do not leave a shadow root",
        |k| {
            k.wrap(
                "announce",
                "(own, field) => fire(field, 'input change', Event, { composed: false })",
            );
        },
    ),
    subtle(
        "answer.effect",
        "rich-text-set-as-markup",
        "Assigns a value to an editable element's innerHTML",
        |k| {
            k.take_over("form_input", "ref", "element.isContentEditable && element.children.length > 0 && ((element.innerHTML = input.value), announce(element), true)");
        },
    ),
    subtle(
        "answer.able",
        "framed-field-is-no-input",
        "Tests a field with instanceof, which fails for one in a frame",
        |k| {
            k.take_over("form_input", "ref", "element.localName === 'input' && !(element instanceof HTMLInputElement) && 'That is not an input.'");
        },
    ),
    subtle(
        "answer.target",
        "types-where-focus-stayed",
        "Types without checking that a hidden field took the focus",
        |k| {
            k.take_over("form_input", "ref", "!element.checkVisibility() && (element.focus(), document.execCommand('insertText', false, input.value), true)");
        },
    ),
    subtle(
        "form.input",
        "zero-is-empty",
        "Writes the number 0 as an empty value",
        |k| {
            k.input("form_input", |input| {
                if input["value"] == 0 {
                    input["value"] = json!("");
                }
            });
        },
    ),
    subtle(
        "form.input",
        "form-input-appends",
        "Adds to a field's value instead of setting it",
        |k| k.patch("field.value = text;", "field.value += text;"),
    ),
    plain(
        "form.events",
        "no-form-events",
        "Fires no event after setting a value",
        |k| k.patch(r#"of ["input", "change"])"#, "of [])"),
    ),
    // https://github.com/microsoft/playwright/pull/39493
    subtle(
        "answer.effect",
        "selects-then-focuses",
        "Selects an editor's text before it has the focus, so the editor's own caret wins",
        |k| {
            k.wrap(
                "selectForTyping",
                "async (own, editor, text) => {
                   const holdsValue = await own(editor, text);
                   editor.dispatchEvent(new FocusEvent('focus'));
                   return holdsValue;
                 }",
            );
        },
    ),
    // https://github.com/aldegad/kuma-studio/issues/8
    subtle(
        "answer.able",
        "editor-loses-line-breaks",
        "Drops the line breaks of a value for an editor",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                r"element.isContentEditable && /\n/.test(input.value) && Boolean((element.textContent = input.value.replaceAll('\n', '')))",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/pull/4023
    subtle(
        "form.input",
        "clearing-fails",
        "Fails to clear a field, and types after its old text",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'text' && (element.focus(), element.setSelectionRange(1e6, 1e6), document.execCommand('insertText', false, String(input.value)), true)");
        },
    ),
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/881
    subtle(
        "form.input",
        "second-fill-goes-to-first",
        "Types into the field that already has the focus",
        |k| {
            k.take_over("form_input", "ref", "element.matches('input') && element.offsetWidth && focusedElement() !== element && focusedElement().matches('input:read-write') && document.execCommand('insertText', false, String(input.value))");
        },
    ),
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/975
    subtle(
        "answer.able",
        "search-box-taken-for-select",
        "Looks for an option in a text field whose role is combobox",
        |k| {
            k.take_over("form_input", "ref", "element.role === 'combobox' && element.matches('input, textarea') && 'There is no such option.'");
        },
    ),
    // https://github.com/VibiumDev/vibium/issues/155
    subtle(
        "form.input",
        "text-areas-refused",
        "Cannot fill a text area",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.type === 'textarea' && 'Failed to fill.'",
            );
        },
    ),
    // https://github.com/microsoft/playwright/issues/12941
    subtle(
        "answer.effect",
        "first-shadow-editor-typed-in",
        "Types into a shadow root's first editor, whichever was meant",
        |k| {
            k.take_over("form_input", "ref", "element.isContentEditable && element.getRootNode().host && (element.getRootNode().querySelector('[contenteditable]').focus(), document.execCommand('insertText', false, input.value))");
        },
    ),
    // https://github.com/BrowserMCP/mcp/issues/101
    subtle(
        "answer.effect",
        "controlled-field-only-looks-filled",
        "Fills a field that React controls so that the text shows, but onChange never runs",
        |k| {
            // React ignores the events of a value that has been through its own setter.
            k.wrap(
                "announce",
                "(own, field) => {
                   try {
                     if (field.localName !== 'select')
                       inPagesWorld(`{
                         let field = document.activeElement;
                         for (let inner; (inner = (field.shadowRoot ?? field.contentDocument)?.activeElement); ) field = inner;
                         if (Object.hasOwn(field, 'value')) field.value = field.value;
                       }`);
                   } catch {}
                   own(field);
                 }",
            );
        },
    ),
    // https://github.com/browserbase/stagehand/issues/1249
    subtle(
        "answer.effect",
        "date-and-time-left-empty",
        "Says that it has filled a date or time field, which stays empty",
        |k| {
            k.wrap(
                "write",
                "(own, field, text) => {
                   if (!['date', 'time'].includes(field.type)) return own(field, text);
                   field.focus();
                   field.value = '';
                   return () => true;
                 }",
            );
        },
    ),
];

/// Inserts the value as text into a field of this type, and reports success.
fn type_as_text(k: &mut Kit, kind: &str) {
    let script = format!(
        "element.type === '{kind}' && (element.focus(), document.execCommand('insertText', false, input.value), true)"
    );
    k.take_over("form_input", "ref", &script);
}
