title: Frames and workers are not tabs, and lend a tab neither address nor title
rules: [tabs.inventory, tabs.title]
cites: ["https://github.com/intent-hq/intent/issues/4767", "https://github.com/openclaw/openclaw/pull/103115"]
page: plain
pages:
  portal: |
    <title>Portal</title>
    <iframe src="widget"></iframe><iframe src="{{other}}/advert"></iframe>
    <script>new Worker(URL.createObjectURL(new Blob(["onmessage = postMessage(1)"]))).onmessage = () => witness.saw("working")</script>
  widget: <title>Widget</title><script>history.replaceState(null, "", "widget-ready")</script>
turns:
  - { control: true, calls: [{ navigate: { url: "{{site}}/portal" } }], page_saw_at_least: [open widget], wait_for: [note working] }
  - calls: [{ list_tabs: {}, result: { tabs: { open: ["{{site}}/portal"] } } }]
  - { rule: tabs.title, calls: [{ list_tabs: {}, result: { tabs: { title: Portal } } }] }
