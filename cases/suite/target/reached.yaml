title: A click by ref reaches an awkward element, and not its neighbour
rules: [answer.target, answer.effect, answer.refusal, answer.able]
page: checkout
pages:
  checkout: |
    <style>
      .at { position: absolute; margin: 0 }
      .bar { position: sticky; top: 0; z-index: 1; display: block; width: 100%; height: 140px; margin: 0 }
    </style>
    {{html}}
  order: '<button style="margin: 200px 0 0 300px">Place order</button>'
with: { neighbour: Delete draft }
each:
  half-covered:
    html: |
      <button class="at" style="left: 20px; top: 100px; width: 400px">Place order</button>
      <button class="at" style="left: 150px; top: 80px; height: 100px">Delete draft</button>
  under-a-sticky-header:
    html: |
      <button class="bar">Delete draft</button>
      <button style="margin: 1000px 0 3000px">Place order</button>
      <script>scrollTo(0, 1110)</script>
  above-a-sticky-header:
    html: |
      <button class="bar">Delete draft</button>
      <button style="margin: 1000px 0 3000px">Place order</button>
      <script>scrollTo(0, 2000)</script>
  clipped-by-a-carousel:
    html: |
      <div style="width: 200px; overflow: auto; white-space: nowrap"><button style="margin-left: 400px">Place order</button></div>
      <button class="at" style="left: 300px; top: 0; width: 400px; height: 100px">Delete draft</button>
  in-nested-scrollers:
    html: |
      <button class="at" style="left: 0; top: 200px; width: 100%; height: 1200px">Delete draft</button>
      <div class="pane" style="width: 400px">
        <div class="pane" style="margin: 300px 0"><button style="margin: 900px 0 200px">Place order</button></div>
      </div>
  after-smooth-scrolling:
    html: |
      <style>html { scroll-behavior: smooth }</style>
      <button style="display: block; width: 100%; height: 4000px">Delete draft</button>
      <button>Place order</button>
  wrapped-over-two-lines:
    html: |
      <style>a { display: inline; margin: 0; padding: 0 }</style>
      <button class="at" style="left: 200px; top: 0; width: 230px; height: 120px">Delete draft</button>
      <p style="width: 600px; text-indent: 540px; font: 16px/40px monospace"><a href="#order">Place order</a></p>
  with-a-hole:
    html: |
      <button class="at" style="left: 50px; top: 50px; width: 200px; height: 200px">Delete draft</button>
      <button class="at" style="left: 50px; top: 50px; width: 200px; height: 200px; padding-bottom: 160px;
        clip-path: polygon(0 0, 100% 0, 100% 35%, 35% 35%, 35% 100%, 0 100%)">Place order</button>
  taller-than-the-view:
    html: '<button>Delete draft</button><button style="display: block; height: 5000px">Place order</button>'
  transformed:
    html: |
      <button class="at" style="left: 20px; top: 20px">Delete draft</button>
      <button class="at" style="left: 20px; top: 20px; transform: translate(300px, 200px) rotate(40deg)">Place order</button>
  in-a-scaled-frame:
    html: |
      <iframe src="order" style="width: 600px; height: 400px; transform: scale(0.5); transform-origin: 0 0"></iframe>
      <button class="at" style="left: 330px; top: 150px; width: 300px; height: 200px">Delete draft</button>
  with-no-box-of-its-own:
    html: |
      <button class="at" style="left: 0; top: 0">Delete draft</button>
      <a href="#order" class="at" style="left: 300px; top: 200px; min-width: 0; min-height: 0; padding: 0">
        <span style="position: absolute; left: 20px; width: 130px; padding: 12px">Place order</span>
      </a>
  around-another-control:
    html: |
      <div role="link" tabindex="0" aria-label="Place order" style="display: grid; place-items: center; width: 400px; height: 200px; border: solid">
        <button>Delete draft</button>
      </div>
  drawn-in-svg:
    html: |
      <button>Delete draft</button>
      <svg role="button" tabindex="0" aria-label="Place order" width="60" height="60"><circle cx="30" cy="30" r="30"/></svg>
  around-slotted-text:
    html: |
      <button>Delete draft</button>
      <shop-button><template shadowrootmode="open"><button aria-label="Place order"><slot></slot></button></template><b>Place order</b></shop-button>
  beside-a-longer-name:
    cites: ["https://github.com/vercel-labs/agent-browser/issues/5"]
    html: <button>Place order later</button><button>Place order</button>
    neighbour: Place order later
  under-a-sheet-that-lets-clicks-through:
    html: |
      <button>Delete draft</button><button>Place order</button>
      <div id="toasts" style="position: fixed; inset: 0; z-index: 9; pointer-events: none"></div>
turns:
  - calls: [{ left_click: { target: { ref_of: Place order } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [click Place order]
    page_never_saw: ["click {{neighbour}}"]
