title: A click that opens a file chooser leaves the page usable
rules: [page.dialogs]
cites: ["https://github.com/browser-use/browser-use/pull/4681"]
# A browser with a window keeps the chooser open until it ends.
alone: true
page: expenses
pages:
  expenses: |
    <h1>Expenses</h1>
    <button data-mark onclick="Object.assign(document.createElement('input'), { type: 'file' }).click()">Upload receipt</button>
turns:
  - { calls: [{ left_click: { target: { element: Upload receipt } }, expect: any }], takes_at_most: 10 }
  - { calls: [{ read: {}, result: { contains: [Expenses] } }], takes_at_most: 10 }
  - { optional: true, calls: [{ screenshot: {} }], takes_at_most: 10 }
