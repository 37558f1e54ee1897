title: Every symbol arrives as itself, as does text that looks like JSON or a script
rules: [keyboard.type, form.input]
cites: ["https://github.com/grafana-cold-storage/xk6-browser/issues/132", "https://github.com/modelcontextprotocol/python-sdk/pull/1113"]
page: form
with:
  json: '{"paid": [true, null]}'
  symbols: '!@#$%^&*()_+-=[]{};:,./<>?|~`'
  script: 'C:\new\table `${name}` $& </script>'
turns:
  - { control: true, calls: [{ left_click: { target: { element: Remarks } } }], page_saw: [click Remarks] }
  - calls: [{ type: { text: "{{json}}" } }, { type: { text: "true" } }, { type: { text: "007" } }, { type: { text: "{{symbols}}" } }]
    page_saw: ["value Remarks={{json}}true007{{symbols}}"]
  - optional: true
    rule: form.input
    calls:
      - form_input: { target: { ref_of: Street }, value: "{{json}}" }
      - form_input: { target: { ref_of: City }, value: "{{script}}" }
    page_saw_at_least: ["value Street={{json}}", "value City={{script}}"]
