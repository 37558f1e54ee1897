title: A menu that a hover opened stays open through a read and a screenshot
rules: [pointer.events, capture.steady]
cites: ["https://github.com/browser-use/browser-use/pull/4965", "https://github.com/browser-use/browser-use/issues/2132"]
page: header
pages:
  # The menu is away from where earlier cases leave the pointer. As many do, it closes if the window is resized.
  # It does not need the hover to last, which Chromium may itself end during a scaled screenshot.
  header: |
    <div id="menu" style="position: absolute; left: 560px; top: 380px">
      <button data-mark>Account</button><div id="items" hidden><button data-mark>Sign out</button></div>
    </div>
    <script>
      const size = () => `${innerWidth} ${innerHeight}`;
      menu.onmousemove = () => {
        if (!menu.matches(":hover")) return;
        const opened = size();
        items.hidden = false;
        onresize = () => (items.hidden ||= size() !== opened);
      };
    </script>
turns:
  - calls: [{ hover: { target: { element: Account } } }]
    page_saw_at_least: [move Account]
  - { patient: true, calls: [{ read: {}, result: { contains: [Sign out] } }] }
  - optional: true
    rule: capture.steady
    fix: Take a screenshot without resizing the viewport.
    calls: [{ screenshot: {}, result: { shows: [Sign out] } }]
  - { calls: [{ left_click: { target: { element: Sign out } } }], page_saw_at_least: [click Sign out] }
