title: A ref does nothing in a popup, or for another member, in a tab that did not issue it
rules: [ref.tab]
page: opener
pages:
  opener: <a data-mark href="next" target="_blank">Open it</a><button>Buy now</button><input aria-label="Amount">
each:
  a-click: { name: Buy now, member: left_click, value: null }
  a-value: { name: Amount, member: form_input, value: "5" }
turns:
  - { control: true, calls: [{ read_page: {}, save: { old: { ref_of: "{{name}}" } } }] }
  - or_skip: the target's browser opens no popup
    calls: [{ left_click: { target: { element: Open it } } }]
    page_saw_at_least: [open next]
  - control: true
    patient: true
    calls: [{ list_tabs: {}, save: { popup: newest_tab }, result: { tabs: { open: ["{{site}}/opener", "{{site}}/next"] } } }]
  - calls: [{ "{{member}}": { target: { type: ref, ref: "{{old}}" }, value: "{{value}}", tab_id: "{{popup}}" }, expect: any }]
    page_saw: []
