title: Every kind of control is listed as interactive, and an editor with its text
rules: [read.controls, read.whole]
cites: ["https://github.com/browser-use/jev-ultrafast/pull/69", "https://github.com/leeguooooo/chrome-use/issues/44", "https://github.com/SkillfulAgents/SuperAgent/pull/341"]
page: controls
pages:
  controls: |
    <input type="date" aria-label="Arrival"><input type="range" aria-label="Budget">
    <input type="radio" aria-label="Single room"><input type="number" aria-label="Guests"><input type="search" aria-label="Hotel">
    <button disabled>Book now</button>
    <details><summary>House rules</summary></details>
    <div role="tablist"><div role="tab">Photos</div></div>
    <div role="menu">
      <div role="menuitem">Share trip</div>
      <div role="menuitemcheckbox" aria-checked="false">Show prices</div>
      <div role="menuitemradio" aria-checked="false">Cheapest first</div>
    </div>
    <div role="tree"><div role="treeitem">Norway</div></div>
    <div role="listbox"><div role="option">Sea view</div></div>
    <div role="switch" aria-checked="false">Breakfast</div>
    <textarea id="wishes" aria-label="Wishes"></textarea>
    <div contenteditable role="textbox" aria-label="Review"><p>{{marker.review}}</p></div>
    <script>wishes.value = "{{marker.wishes}}"</script>
turns:
  - fix: Count every native field and every ARIA widget as interactive, also while it is disabled.
    calls:
      - read_page: { filter: interactive }
        result:
          lists: [Arrival, Budget, Single room, Guests, Hotel, Book now, House rules, Photos, Share trip, Show prices, Cheapest first, Norway, Sea view, Breakfast, Review]
  - rule: read.whole
    calls: [{ read_page: {}, result: { contains: ["{{marker.wishes}}", "{{marker.review}}"] } }]
