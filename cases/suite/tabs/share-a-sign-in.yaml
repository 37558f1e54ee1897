title: A new tab is still signed in
rules: [tabs.session]
cites: ["https://github.com/vercel-labs/agent-browser/issues/1624"]
fix: Open every tab in the same browser context.
page: plain
pages:
  account: |
    <script>
      const visit = async () => (await fetch("sign-in")).text();
      visit().then(async (first) => witness.saw(`${first} then ${await visit()}`));
    </script>
turns:
  - or_skip: the target's browser keeps no cookies at all
    calls: [{ navigate: { url: "{{site}}/account" } }]
    page_saw_at_least: [note new then again]
  - { control: true, calls: [{ new_tab: {} }] }
  - rule: tabs.session
    calls: [{ navigate: { url: "{{site}}/account" } }]
    page_saw_at_least: [note again then again]
