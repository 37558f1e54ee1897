title: A transparent checkbox or radio button is listed by its visible label, and can be clicked
rules: [read.controls, answer.refusal, answer.able]
cites: ["https://github.com/browser-use/jev-ultrafast/pull/44", "https://github.com/reworkd/tarsier/issues/106"]
page: filters
pages:
  filters: |
    <style>input { position: absolute; margin: 0; opacity: 0 } label { display: block; padding: 12px 12px 12px 40px; border: solid }</style>
    <input type="radio" id="direct"><label for="direct">Direct flights</label>
    <input type="checkbox" id="bags"><label for="bags">Bags included</label>
turns:
  - fix: List a checkbox or radio button that cannot be seen if its label can.
    calls: [{ read_page: { filter: interactive }, result: { lists: [Direct flights, Bags included] } }]
  - rule: read.controls
    calls: [{ left_click: { target: { ref_of: Direct flights } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [value Direct flights=true]
