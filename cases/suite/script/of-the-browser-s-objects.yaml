title: A list of elements, a box, a map or a date is not shown as an empty object
rules: [script.awkward]
cites: ["https://github.com/shaun0927/openchrome/issues/293", "https://github.com/brennhill/Kaboom-Browser-AI-Devtools-MCP/issues/389"]
page: plain
with:
  shown: { lacks: ["{}"] }
turns:
  - calls: [{ javascript_exec: { text: 1234 * 5 }, result: { contains: ["6170"] } }]
  - calls: [{ javascript_exec: { text: "document.querySelectorAll('h1, p')" }, expect: any, result: "{{shown}}" }]
  - calls: [{ javascript_exec: { text: document.body.getBoundingClientRect() }, expect: any, result: "{{shown}}" }]
  - calls: [{ javascript_exec: { text: "[new Map([[1, 2]]), new Set([3]), new Date(0), new Error('No stock')]" }, expect: any, result: "{{shown}}" }]
