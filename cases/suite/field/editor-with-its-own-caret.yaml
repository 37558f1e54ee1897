title: form_input replaces the text of an editor that moves the caret on focus, and keeps line breaks
rules: [answer.effect, answer.refusal, answer.able]
cites: ["https://github.com/microsoft/playwright/pull/39493", "https://github.com/aldegad/kuma-studio/issues/8"]
page: letter
pages:
  letter: |
    <div contenteditable role="textbox" aria-label="Letter" style="padding: 12px"
      onfocus="getSelection().collapse(this, this.childNodes.length)">Old text</div>
turns:
  - calls: [{ form_input: { target: { ref_of: Letter }, value: New text }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [value Letter=New text]
  - rule: answer.able
    calls: [{ form_input: { target: { ref_of: Letter }, value: "one\ntwo" }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: ["value Letter=one\n*two"]
