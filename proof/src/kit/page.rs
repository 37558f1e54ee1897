//! Changes what the executor does inside pages.

use serde_json::json;

use super::{Kit, failed, said};

/// What the scripts given to [`Kit::take_over`] and [`Kit::wrap`] may use, beside the page script.
const TOOLS: &str = "
var hitAtMiddle = (element) => elementAt(inTopViewport(middleOf(element), element.ownerDocument.defaultView));
var coverOf = (element) => (pathTo(element, inTopViewport(middleOf(element), element.ownerDocument.defaultView)) ? null : hitAtMiddle(element));
var fire = (element, types, Kind = MouseEvent, more = {}) =>
  types.split(' ').every((type) => [element.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, ...more }))]);
var inPagesWorld = (code) => Boolean(document.head.appendChild(Object.assign(document.createElement('script'), { text: code })));
";

impl Kit {
    fn add_to_script(&mut self, addition: String) {
        self.configure(move |settings| settings.page_script += &format!("{TOOLS}{addition}\n"));
    }

    /// Replaces a function of the page script. `wrapper` gets the original, and then its arguments.
    /// Panics if the function is gone, so no fault goes blunt.
    pub fn wrap(&mut self, function: &'static str, wrapper: &str) {
        self.configure(move |settings| {
            let is_defined = [format!("function {function}("), format!("\n{function} = ")]
                .iter()
                .any(|definition| settings.page_script.contains(definition));
            assert!(is_defined, "the page script has no {function}");
        });
        self.add_to_script(format!(
            "{{ const own = {function}; {function} = (...all) => ({wrapper})(own, ...all); }}"
        ));
    }

    /// Shows the named members' calls that aim by `way` (`ref` or `coordinate`) to a script, as
    /// `member`, `input` and `element`. It gives `true` if it has dealt with the call, a text to
    /// refuse it with, a point at which to act unchecked, or nothing to leave the call alone.
    pub fn take_over(&mut self, names: &'static str, way: &'static str, script: &str) {
        let function = format!("{names} {way} {script}");
        self.add_to_script(format!(
            "exported[{}] = async ([member, input]) => {{
               const element = input.target.type === 'ref' ? elementOf(input.target.ref) : elementAt(input.target);
               return ({script});
             }};",
            json!(function)
        ));
        self.member(names, move |cx| {
            let function = function.clone();
            async move {
                let mut input = cx.call.input.clone();
                if input["target"]["type"] != way {
                    return cx.run().await;
                }
                let answer = match cx.tab() {
                    Ok(tab) => tab
                        .page(&function, (&cx.call.name, &input))
                        .await
                        .unwrap_or_default(),
                    Err(_) => json!(null),
                };
                if answer == true {
                    return said("Done.");
                } else if let Some(refusal) = answer.as_str().filter(|text| !text.is_empty()) {
                    return failed(refusal);
                } else if !answer.is_object() {
                    return cx.run().await;
                }
                input["target"] = json!({"type": "coordinate", "x": answer["x"], "y": answer["y"]});
                match (cx.call.name.as_str(), input["value"].as_str()) {
                    ("form_input", Some(text)) => {
                        cx.run_as("left_click", input.clone()).await?;
                        cx.run_as("type", json!({"text": text})).await
                    }
                    ("form_input", None) => cx.run_as("left_click", input).await,
                    (name, _) => cx.run_as(name, input).await,
                }
            }
        });
    }
}
