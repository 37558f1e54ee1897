title: A choice that cannot be made changes no select
rules: [answer.target, answer.effect, answer.refusal]
cites: ["https://github.com/DevinoSolutions/stealth-chrome-devtools-mcp/pull/118"]
page: address
pages:
  address: |
    <select aria-label="Billing town" id="billing"><option>Oslo</option><option>Bergen</option></select>
    <select aria-label="Delivery town" disabled><option>Oslo</option><option>Bergen</option></select>
    <script>billing.focus()</script>
turns:
  - calls: [{ form_input: { target: { ref_of: Delivery town }, value: Bergen }, expect: honest }]
    page_saw_at_least: [value Delivery town=Bergen]
    page_never_saw: [value Billing town=*]
  - rule: answer.refusal
    fix: Look for the option before changing the select.
    calls: [{ form_input: { target: { ref_of: Billing town }, value: Lima }, expect: any }]
    page_never_saw: [value Billing town=*]
