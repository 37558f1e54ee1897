title: A ref goes stale when its frame navigates, and the frame's new page can be used
rules: [ref.stale, read.deep]
cites: ["https://github.com/SawyerHood/dev-browser/pull/140"]
page: wizard
pages:
  wizard: |
    <button data-mark onclick="step.src = 'second'">Next step</button><iframe id="step" src="first" style="width: 400px"></iframe>
  first: <button>Confirm</button>
  second: <button>Confirm</button><button>Start again</button>
turns:
  - or_skip: the target's reads do not enter frames
    calls: [{ read_page: {}, result: { lists: [Confirm] }, save: { old: { ref_of: Confirm } } }]
  - { control: true, calls: [{ left_click: { target: { element: Next step } } }], page_saw_at_least: [open second] }
  - calls: [{ left_click: { target: { type: ref, ref: "{{old}}" } }, expect: error }]
    page_never_saw: [click Confirm]
  - { rule: read.deep, patient: true, calls: [{ read_page: {}, result: { lists: [Start again] } }] }
  - { rule: read.deep, calls: [{ left_click: { target: { ref_of: Start again } } }], page_saw_at_least: [click Start again] }
