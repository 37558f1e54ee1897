title: The controls of a modal dialog are listed, and can be used
rules: [read.tree, answer.effect, answer.refusal, answer.able]
cites: ["https://github.com/browser-use/browser-use/issues/2290"]
page: files
pages:
  files: |
    <main style="height: 60px; overflow: hidden">
      <button data-mark onclick="renaming.showModal()">Rename file</button>
      <dialog id="renaming"><form method="dialog"><input aria-label="New name"><button>Keep it</button></form></dialog>
    </main>
turns:
  - { control: true, calls: [{ left_click: { target: { element: Rename file } } }], page_saw_at_least: [click Rename file] }
  - calls: [{ read_page: {}, result: { lists: [New name, Keep it] } }]
  - calls: [{ form_input: { target: { ref_of: New name }, value: Minutes }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [value New name=Minutes]
  - calls: [{ left_click: { target: { ref_of: Keep it } }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [click Keep it]
