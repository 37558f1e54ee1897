title: A tab that the page opened has its logs too
page: opener
pages:
  opener: <a data-mark href="landing" target="_blank">Open it</a>
each:
  in-the-console: { rules: [console.entries], member: read_console, address: console, entry: "{{marker.log}}" }
  of-requests: { rules: [network.entries], member: read_network, address: network, entry: "{{marker.get}}" }
turns:
  - or_skip: the target's browser opens no popup
    calls: [{ left_click: { target: { element: Open it } } }]
    page_saw_at_least: [open landing]
  - control: true
    patient: true
    calls: [{ list_tabs: {}, save: { popup: newest_tab }, result: { tabs: { open: ["{{site}}/opener", "{{site}}/landing"] } } }]
  # The executor may begin to listen only at the first read.
  - control: true
    calls: [{ switch_tab: { tab_id: "{{popup}}" } }, { "{{member}}": {} }, { navigate: { url: "{{site}}/{{address}}" } }]
    page_saw_at_least: [note *]
  - { control: true, optional: true, calls: [{ read: {} }] }
  - calls: [{ "{{member}}": {}, result: { contains: ["{{entry}}"] } }]
