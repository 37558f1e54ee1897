title: An expression runs as it is written, and its value comes back whole
rules: [script.value]
cites: ["https://github.com/citrolabs/ego-lite/issues/371", "https://github.com/browser-use/browser-use/issues/3620"]
page: plain
with:
  total: { contains: ["6170"] }
turns:
  - calls:
      - { javascript_exec: { text: "[1234].map((price) => { return price * 5; })" }, result: "{{total}}" }
      - { javascript_exec: { text: "(function () {\n  // The total\n  return 1234 * 5;\n})();" }, result: "{{total}}" }
      - { javascript_exec: { text: "'No return after 1234 days'.match(/\\d+/)[0] * 5" }, result: "{{total}}" }
      - { javascript_exec: { text: "document.querySelector(\"[role='heading'], h1\").tagName.length * 3085" }, result: "{{total}}" }
      - { javascript_exec: { text: "`${1234 * 5}` + \"\\\"\\n\"" }, result: "{{total}}" }
      - { javascript_exec: { text: "({ order: { lines: [{ price: { total: 1234 * 5 } }] } })" }, result: "{{total}}" }
      - { javascript_exec: { text: "Array.from({ length: 110 }, (_, index) => 6061 + index)" }, result: "{{total}}" }
