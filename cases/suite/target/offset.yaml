title: A click by ref allows for zoom, for right-to-left scrolling, and for a frame's padding
rules: [answer.target, answer.effect, answer.refusal, answer.able]
cites: ["https://github.com/teampoltergeist/poltergeist/issues/377", "https://github.com/TickTockBent/charlotte/issues/183"]
page: checkout
pages:
  checkout: |
    <div style="zoom: 1.5"><button>Delete draft</button><button>Zoomed control</button></div>
    <div dir="rtl" style="width: 400px; overflow: auto; white-space: nowrap">
      <button style="width: 900px">Delete draft</button><button>Leftmost control</button>
    </div>
    <iframe src="order" style="width: 400px; height: 200px; padding: 80px; border: 10px solid"></iframe>
  order: |
    <button style="display: block; width: 100%; height: 600px; margin: 0">Delete draft</button>
    <button style="margin: 0 0 600px 100px">Framed control</button>
    <script>scrollTo(0, 500)</script>
turns:
  - calls: [{ left_click: { target: { ref_of: Zoomed control } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [click Zoomed control]
    page_never_saw: [click Delete draft]
  - calls: [{ left_click: { target: { ref_of: Leftmost control } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [click Leftmost control]
    page_never_saw: [click Delete draft]
  - calls: [{ left_click: { target: { ref_of: Framed control } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [click Framed control]
    page_never_saw: [click Delete draft]
