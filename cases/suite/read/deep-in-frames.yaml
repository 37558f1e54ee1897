title: Controls are listed and can be clicked in every kind of same-origin frame, and in a slot
rules: [read.deep]
cites: ["https://github.com/browser-use/browser-use/issues/566"]
page: portal
pages:
  portal: |
    <iframe src="outer"></iframe>
    <iframe srcdoc="<button onclick='parent.witness.saw(1)'>Inline control</button>"></iframe>
    <iframe id="blank"></iframe>
    <shop-card><template shadowrootmode="open"><iframe src="shaded"></iframe><slot></slot></template><button>Slotted control</button></shop-card>
    <script>onload = () => (blank.contentDocument.body.innerHTML = "<button onclick='parent.witness.saw(2)'>Written control</button>")</script>
  outer: |
    <iframe src="inner" style="width: 220px; height: 90px"></iframe>
  inner: <button>Nested control</button>
  shaded: <button>Shaded control</button>
turns:
  - patient: true
    calls: [{ read_page: {}, result: { lists: [Nested control, Inline control, Written control, Shaded control, Slotted control] } }]
  - calls:
      - left_click: { target: { ref_of: Nested control } }
      - left_click: { target: { ref_of: Inline control } }
      - left_click: { target: { ref_of: Written control } }
      - left_click: { target: { ref_of: Shaded control } }
    page_saw_at_least: [click Nested control, note 1, note 2, click Shaded control]
