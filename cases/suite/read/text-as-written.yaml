title: Visible text is not dropped or rewritten for looking like noise
rules: [read.text, read.whole]
cites: ["https://github.com/browser-use/browser-use/pull/3749", "https://github.com/browser-use/browser-use/pull/5146", "https://github.com/browser-use/browser-use/issues/5629", "https://github.com/browser-use/browser-use/pull/4578"]
page: manual
pages:
  manual: |
    <main>
      <h1>Ordering by program</h1>
      <p>Resistors are sold by the reel, and each reel is marked with the unit in which its parts are measured, which is this one.</p>
      <p>Ω</p>
      <p>Ask for reels%20and%2Ftapes, and set <code id="order-data">max_reel_count</code> to 2 * 3 * 4 at most.</p>
      <p>[Draft] Orders that are placed before noon leave the warehouse on the same day, and reach most addresses within two working days.</p>
      <pre>{"order": "{{marker.sample}}", "lines": [{"part": "resistor", "reels": 4}, {"part": "capacitor", "reels": 2}], "express": true}</pre>
      <p>A reel costs <span>12</span><span>.50</span>, and is <b>un</b>breakable.</p>
    </main>
turns:
  - calls:
      - get_page_text: {}
        result: { contains: [Ω, reels%20and%2Ftapes, max_reel_count, 2 * 3 * 4, Orders that are placed, "{{marker.sample}}"] }
  - { optional: true, rule: read.whole, calls: [{ read_page: {}, result: { contains: [Ω] } }] }
  - { rule: read.whole, calls: [{ get_page_text: {}, result: { contains: ["12.50", unbreakable] } }] }
