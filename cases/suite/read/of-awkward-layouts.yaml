title: What is visible is listed, however the page is laid out
rules: [read.tree, read.find]
cites: ["https://github.com/microsoft/playwright/issues/36296", "https://github.com/browser-use/browser-use/pull/4536", "https://github.com/browser-use/browser-use/pull/3039"]
page: layouts
pages:
  layouts: |
    <div style="visibility: hidden"><div style="visibility: visible"><button>Shown again</button></div></div>
    <div style="height: 0; overflow: hidden"><button style="position: fixed; left: 500px; top: 10px">Escaped control</button></div>
    <details open><summary>Delivery</summary><button>Unfolded control</button></details>
    <table><tr><td>Order 12</td><td><button>Tabled control</button></td></tr></table>
    <div id="tips" popover="manual" style="inset: 200px auto auto 500px"><button>Floating control</button></div>
    <div id="wrappers"></div>
    <!-- These two have broken whole reads. -->
    <svg class="icon" width="20" height="20"><a href="#top"><circle cx="10" cy="10" r="8"/></a></svg>
    <iframe style="height: 20px"></iframe>
    <div style="position: fixed; inset: 0; pointer-events: none; background: rgb(0 0 0 / 10%)"></div>
    <script>
      tips.showPopover();
      wrappers.innerHTML = "<div>".repeat(40) + "<button>Wrapped control</button>";
    </script>
turns:
  - calls:
      - read_page: { depth: 100 }
        result: { lists: [Shown again, Escaped control, Unfolded control, Tabled control, Floating control, Wrapped control] }
  - { optional: true, rule: read.find, calls: [{ find: { query: Wrapped control }, result: { lists: [Wrapped control] } }] }
