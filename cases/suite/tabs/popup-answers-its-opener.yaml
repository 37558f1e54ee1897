title: A sign-in window is listed as a tab, and can answer the page that opened it
rules: [tabs.session, tabs.popup]
cites: ["https://github.com/hua-bang/pulse-agent/pull/502"]
page: shopfront
pages:
  shopfront: |
    <p id="greeting">Signed out</p>
    <button data-mark onclick="window.open('consent', 'consent', 'width=500,height=500')">Sign in</button>
    <script>onmessage = ({ data }) => data === "agreed" && (greeting.textContent = "Welcome {{marker.user}}")</script>
  consent: <h1>Consent</h1><script>opener?.postMessage("agreed", "*")</script>
turns:
  - { control: true, calls: [{ list_tabs: {}, save: { opener: active_tab } }] }
  - or_skip: the target's browser opens no popup
    calls: [{ left_click: { target: { element: Sign in } } }]
    page_saw_at_least: [open consent]
  - { rule: tabs.popup, patient: true, calls: [{ list_tabs: {}, result: { tabs: { open: ["{{site}}/shopfront", "*"] } } }] }
  - fix: Let the browser open a popup itself. One that is opened again from its address has no `window.opener`.
    rule: tabs.session
    patient: true
    calls: [{ read: { tab_id: "{{opener}}" }, result: { contains: ["{{marker.user}}"] } }]
