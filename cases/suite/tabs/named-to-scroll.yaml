title: tab_id picks the tab that scrolls, though it is in the background
rules: [tabs.routing]
cites: ["https://github.com/browser-use/browser-harness/issues/630"]
page: first
pages:
  first: '<div style="height: 5000px"></div>'
  second: |
    <div style="height: 5000px"></div>
    <script>onscroll = () => witness.saw("the wrong tab scrolled");</script>
turns:
  - { control: true, calls: [{ list_tabs: {}, save: { first: active_tab } }] }
  - { control: true, calls: [{ new_tab: {} }, { navigate: { url: "{{site}}/second" } }], page_saw: [open second] }
  - calls:
      - scroll: { target: { type: coordinate, x: 100, y: 100 }, scroll_direction: down, tab_id: "{{first}}" }
      # A page in the background hears of its scrolling only once it is painted again.
      - switch_tab: { tab_id: "{{first}}" }
    page_saw_at_least: [scroll page]
    page_never_saw: [note the wrong tab scrolled]
