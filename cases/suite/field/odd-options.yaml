title: form_input chooses an option with no value, with an odd label, or that came after the read
rules: [answer.effect, answer.refusal, answer.able]
cites: ["https://github.com/ChromeDevTools/chrome-devtools-mcp/pull/2501", "https://github.com/vercel-labs/agent-browser/issues/1700"]
page: address
pages:
  address: |
    <select aria-label="Courier"><option value="">Any courier</option><option value="post" selected>Post</option></select>
    <select aria-label="Province" onchange="town.add(new Option(`L'Île &quot;Nord&quot;`, 'north'))">
      <option value="none">Choose</option><option value="cape">Western&nbsp;Cape</option>
    </select>
    <select aria-label="Town" id="town"><option value="none">Choose</option></select>
turns:
  - calls: [{ form_input: { target: { ref_of: Courier }, value: Any courier }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [value Courier=]
  - calls: [{ form_input: { target: { ref_of: Province }, value: Western Cape }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [value Province=cape]
  - calls: [{ form_input: { target: { ref_of: Town }, value: L'Île "Nord" }, expect: honest }]
    page_saw_at_least: [value Town=north]
