title: Closing another tab leaves the active one active, and spares a tab at the same address
rules: [tabs.session, tabs.inventory, tabs.routing]
cites: ["https://github.com/vercel-labs/agent-browser/issues/1219"]
page: plain
turns:
  - { control: true, calls: [{ list_tabs: {}, save: { first: active_tab } }] }
  - { control: true, calls: [{ new_tab: {}, save: { second: active_tab } }, { navigate: { url: "{{site}}/second" } }] }
  - { control: true, calls: [{ new_tab: {}, save: { third: active_tab } }, { navigate: { url: "{{site}}/plain" } }] }
  - rule: tabs.inventory
    calls: [{ switch_tab: { tab_id: "{{second}}" }, result: { tabs: { ids: ["{{first}}", "{{second}}", "{{third}}"] } } }]
  - rule: tabs.routing
    calls: [{ close_tab: { tab_id: "{{first}}" }, result: { tabs: { ids: ["{{second}}", "{{third}}"] } } }]
  - fix: Remember the active tab by its id, and not by its position.
    calls: [{ read: {}, result: { contains: [Page second], tabs: { active: "{{site}}/second" } } }]
