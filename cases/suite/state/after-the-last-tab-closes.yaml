title: Closing the only tab gives a valid result, and the loop goes on
rules: [state.tabs, loop.continues, tabs.routing]
cites: ["https://github.com/openclaw/openclaw/pull/124449"]
alone: true
page: plain
turns:
  - { control: true, calls: [{ list_tabs: {}, save: { only: active_tab } }] }
  - calls: [{ close_tab: { tab_id: "{{only}}" }, expect: honest }]
    rule: tabs.routing
    page_saw_at_least: [left plain]
  - calls: [{ list_tabs: {}, expect: any }]
  - calls: [{ navigate: { url: "{{site}}/after" }, expect: any }]
