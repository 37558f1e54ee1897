title: An old ref means the same element or nothing, whatever was read since
rules: [ref.stable]
cites: ["https://github.com/vercel-labs/agent-browser/issues/1443"]
page: changing
with:
  change: Insert a row
each:
  after-an-insertion: { import_symptom: reassigned_ref, reads: [{ read_page: {} }] }
  after-a-removal: { change: Drop a row, reads: [{ read_page: {} }] }
  after-sorting: { change: Move a row, reads: [{ read: {} }] }
  with-no-new-read: { reads: [{ left_click: { target: { element: Insert a row } } }] }
  after-another-filter: { import_symptom: reassigned_ref, reads: [{ read_page: { filter: interactive } }, { read_page: { filter: all } }] }
  after-a-find: { reads: [{ find: { query: order } }, { find: { query: a row } }] }
turns:
  - control: true
    calls:
      - { read_page: {}, save: { old: { ref_of: Ship order } } }
  - { control: true, calls: [{ left_click: { target: { element: "{{change}}" } } }], page_saw: ["click {{change}}"] }
  - { control: true, calls: ["{{reads}}"] }
  - calls:
      - { left_click: { target: { type: ref, ref: "{{old}}" } }, expect: any }
    page_never_saw: [click Keep order, click Wipe order, click * a row, click page]
