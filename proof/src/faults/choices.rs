//! Faults in setting selects, checkboxes, radio buttons and switches.

use serde_json::json;

use super::{Fault, plain, subtle};

pub const FAULTS: &[Fault] = &[
    subtle(
        "answer.effect",
        "radio-value-assigned",
        "Assigns a radio button's value, and does not check it",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.type === 'radio' && input.value && Boolean((element.value = input.value))",
            );
        },
    ),
    subtle(
        "answer.able",
        "grouped-options-unseen",
        "Looks only at a select's own children",
        |k| {
            k.wrap("optionFor", "(own, select, wanted) => [own(select, wanted)].find((option) => option?.parentNode === select)");
        },
    ),
    subtle(
        "answer.effect",
        "option-by-prefix",
        "Chooses the first option whose text begins with the value",
        |k| {
            k.wrap("optionFor", "(own, select, wanted) => [...select.options].find((option) => option.label.startsWith(wanted)) ?? own(select, wanted)");
        },
    ),
    subtle(
        "answer.able",
        "option-text-untrimmed",
        "Compares the value with an option's source text",
        |k| {
            k.wrap("optionFor", "(own, select, wanted) => [own(select, wanted)].find((option) => option?.textContent === option?.label)");
        },
    ),
    subtle(
        "answer.effect",
        "number-is-an-index",
        "Takes a number for an option's position",
        |k| {
            k.wrap(
                "optionFor",
                "(own, select, wanted) => select.options[Number(wanted)] ?? own(select, wanted)",
            );
        },
    ),
    subtle(
        "answer.effect",
        "only-select-one",
        "Passes over a select that takes several options",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'select-multiple'");
        },
    ),
    subtle(
        "answer.effect",
        "missing-option-accepted",
        "Says that it chose an option that does not exist",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.options && !optionFor(element, String(input.value))",
            );
        },
    ),
    subtle(
        "answer.effect",
        "checked-without-a-click",
        "Sets checked and fires change, which React does not hear",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'checkbox' && ((element.checked = input.value), announce(element), true)");
        },
    ),
    subtle(
        "answer.effect",
        "select-fires-only-input",
        "Fires input but not change on a select",
        |k| {
            k.wrap(
                "announce",
                "(own, field) => (field.options ? fire(field, 'input', Event) : own(field))",
            );
        },
    ),
    subtle(
        "answer.effect",
        "custom-select-assigned",
        "Assigns a value to a select that is made of divs",
        |k| {
            k.take_over("form_input", "ref", "element.matches('div[role=combobox]')");
        },
    ),
    subtle(
        "answer.effect",
        "switch-attribute-set",
        "Sets a switch's aria-checked, which the page never hears of",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.role === 'switch' && Boolean((element.ariaChecked = String(input.value)))",
            );
        },
    ),
    subtle(
        "answer.able",
        "styled-checkbox-refused",
        "Refuses a checkbox that is drawn by its label",
        |k| {
            k.wrap("tick", "(own, box, text) => { if (box.offsetWidth < 2) throw 'Not visible.'; return own(box, text); }");
        },
    ),
    subtle(
        "answer.effect",
        "radio-cleared-by-a-click",
        "Clicks a chosen radio button to clear it",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.type === 'radio' && input.value === false",
            );
        },
    ),
    subtle(
        "answer.effect",
        "anything-ticked",
        "Clicks a plain button that is given true",
        |k| {
            k.take_over("form_input", "ref", "input.value === true && element.matches('button:not([role])') && (element.click(), true)");
        },
    ),
    subtle(
        "form.read-back",
        "refused-tick-unnoticed",
        "Does not notice that the page undid a tick",
        |k| {
            k.wrap("tick", "(own, ...all) => (own(...all), () => true)");
        },
    ),
    subtle(
        "target.locked",
        "disabled-option-chosen",
        "Chooses an option that is disabled",
        |k| {
            k.wrap("optionFor", "(own, select, wanted) => own(select, wanted) ?? [...select.options].find((option) => option.value === wanted)");
        },
    ),
    subtle(
        "answer.effect",
        "any-text-ticks",
        "Takes the text false for true, as any text that is not empty",
        |k| {
            k.input("form_input", |input| {
                if input["value"] == "false" {
                    input["value"] = true.into();
                }
            });
        },
    ),
    plain(
        "form.input",
        "checkbox-toggles",
        "Toggles a checkbox whatever the value",
        |k| {
            k.patch(
                "if (box.checked !== wanted) box.click();",
                "box.click(); return;",
            )
        },
    ),
    subtle(
        "form.input",
        "select-by-value-only",
        "Picks an option by value, never by its text",
        |k| {
            k.patch(
                "squeeze(option.label).toLowerCase() === squeeze(wanted).toLowerCase()",
                "false",
            );
        },
    ),
    subtle(
        "form.events",
        "no-events-on-selects",
        "Fires no event on a select",
        |k| k.patch("announce(select);", ""),
    ),
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/pull/2501
    subtle(
        "answer.effect",
        "option-with-no-value-skipped",
        "Finds an option whose value is empty, and then does not choose it",
        |k| {
            k.wrap(
                "choose",
                "(own, select, wanted) => (optionFor(select, wanted)?.value === '' ? () => true : own(select, wanted))",
            );
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1700
    subtle(
        "answer.able",
        "no-break-space-unmatched",
        "Cannot choose an option by a label that has a no-break space",
        |k| {
            k.wrap(
                "optionFor",
                r"(own, select, wanted) => [own(select, wanted)].find((option) => option?.value === wanted || !option?.label.includes('\xa0'))",
            );
        },
    ),
    // https://github.com/DevinoSolutions/stealth-chrome-devtools-mcp/pull/118
    subtle(
        "answer.target",
        "choice-typed-at-another-select",
        "Types an option's text for a disabled select, and so changes the one that has the focus",
        |k| {
            k.member("form_input", |cx| async move {
                let outcome = cx.run().await;
                let has_one = "document.querySelector('select:disabled') !== null";
                if outcome.is_err() && cx.evaluate(has_one).await == true {
                    return cx.run_as("type", json!({"text": cx.arg("value")})).await;
                }
                outcome
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1926
    subtle(
        "answer.effect",
        "toggles-what-cannot-be",
        "Clicks whatever is given true or false, and never looks at its state",
        |k| {
            k.take_over("form_input", "ref", "typeof input.value === 'boolean' && (Boolean(element.checked) === input.value || element.click(), true)");
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1928
    subtle(
        "form.ambiguous",
        "last-matching-option",
        "Chooses the last of several options that match",
        |k| {
            k.wrap("optionFor", "(own, select, wanted) => [...select.options].findLast((option) => [option.value, option.label].includes(wanted))");
        },
    ),
    // https://github.com/browser-use/browser-use/pull/3944
    subtle(
        "form.read-back",
        "reverted-select-unnoticed",
        "Does not notice that the page put a select back",
        |k| {
            k.wrap("choose", "(own, ...all) => (own(...all), () => true)");
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/335
    subtle(
        "answer.able",
        "waits-for-hidden-checkbox",
        "Waits in vain for a checkbox behind a styled label to become visible",
        |k| {
            k.wrap("tick", "(own, box, text) => { if (box.offsetWidth < 2 || styleOf(box).opacity === '0') throw 'Timed out.'; return own(box, text); }");
        },
    ),
    // https://github.com/leeguooooo/chrome-use/issues/105
    subtle(
        "answer.effect",
        "combobox-select-does-nothing",
        "Says that it chose an option of a custom combobox",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                "element.role === 'combobox' && !element.options",
            );
        },
    ),
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/2053
    subtle(
        "form.input",
        "checkbox-value-assigned",
        "Assigns a checkbox's value, and leaves it unchecked",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'checkbox' && ((element.value = input.value), announce(element), true)");
        },
    ),
];
