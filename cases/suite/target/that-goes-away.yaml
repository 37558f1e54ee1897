title: A call is a success though its own effect removes or disables its element
rules: [answer.refusal, answer.effect, answer.able]
cites: ["https://github.com/cypress-io/cypress/issues/109"]
page: basket
pages:
  basket: |
    <div><button onclick="this.disabled = true">Place order</button></div>
    <div><select aria-label="Parcel size" onchange="witness.saw('chose ' + value); this.replaceWith(value)"><option>Small</option><option>Large</option></select></div>
    <div><button onclick="this.remove()">Dismiss offer</button></div>
turns:
  - calls: [{ left_click: { target: { ref_of: Place order } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [click Place order]
  - calls: [{ left_click: { target: { ref_of: Dismiss offer } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [click Dismiss offer]
  - calls: [{ form_input: { target: { ref_of: Parcel size }, value: Large }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [note chose Large]
