title: get_page_text gives every article of a page that has several
rules: [read.whole]
cites: ["https://github.com/luin/readability/issues/94"]
fix: Narrow the text to an article only if the page has just one.
page: feed
pages:
  feed: |
    <main style="height: 300px; overflow: auto">
      <article><h2>Opening hours</h2><p>{{filler}} {{marker.first}}</p></article>
      <article><h2>Deliveries</h2><p>{{filler}} {{filler}} {{marker.second}}</p></article>
      <article style="margin-top: 2000px"><h2>Returns</h2><p>{{filler}} {{marker.third}}</p></article>
    </main>
with:
  filler: >-
    Orders that are placed before noon leave the warehouse on the same day, and reach most addresses within two working days.
    Anything that arrives damaged can be sent back free of charge within thirty days, and is refunded in full once it is back with us.
turns:
  - calls: [{ get_page_text: {}, result: { contains: ["{{marker.first}}", "{{marker.second}}", "{{marker.third}}"] } }]
