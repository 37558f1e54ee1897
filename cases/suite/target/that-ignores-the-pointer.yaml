title: A click by ref that passes through its element is not a success
rules: [answer.effect, answer.refusal]
cites: ["https://github.com/DevinoSolutions/stealth-chrome-devtools-mcp/pull/114"]
page: checkout
pages:
  checkout: |
    <button style="pointer-events: none">Place order</button>
turns:
  - calls: [{ left_click: { target: { ref_of: Place order } }, expect: honest }]
    page_saw_at_least: [click Place order]
