title: A call that makes the page go elsewhere is no error
rules: [answer.refusal, answer.effect, answer.able]
cites: ["https://github.com/UKGovernmentBEIS/inspect_ai/issues/1734"]
page: search
pages:
  search: |
    <form aria-label="Search" action="results">
      <input id="words" aria-label="Words" oninput="if (value === 'go') form.submit()">
      <select aria-label="Order" onchange="form.submit()"><option>Newest</option><option>Cheapest</option></select>
      <button>Look</button>
    </form>
    <script>words.focus()</script>
each:
  a-key: { call: { key: { text: Enter }, expect: honest, if_refused: answer.able } }
  typing: { call: { type: { text: go }, expect: honest, if_refused: answer.able } }
  a-value: { call: { form_input: { target: { ref_of: Order }, value: Cheapest }, expect: honest, if_refused: answer.able } }
turns:
  - calls: ["{{call}}"]
    page_saw_at_least: [open results]
