title: Typed text fills a field that takes one character at a time
rules: [answer.able]
fix: Press a key for each character where inserted text would not arrive.
page: survey
pages:
  survey: |
    {{html}}
    <button data-mark onclick="document.querySelector('input').focus()">Begin</button>
each:
  of-a-code:
    cites: ["https://github.com/browser-use/browser-use/issues/1280"]
    html: |
      <div oninput="event.target.nextElementSibling?.focus()">
        <input aria-label="First" maxlength="1"><input aria-label="Second" maxlength="1"><input aria-label="Third" maxlength="1">
      </div>
    text: "482"
    effect: [value First=4, value Second=8, value Third=2]
  of-a-date:
    cites: ["https://github.com/microsoft/playwright/issues/1057", "https://github.com/puppeteer/puppeteer/issues/5118"]
    html: <input aria-label="Arrival" type="date" max="9999-12-31">
    # The same date, in whatever order the browser wants its parts.
    text: "11111111"
    effect: [value Arrival=1111-11-11]
turns:
  - { control: true, calls: [{ left_click: { target: { element: Begin } } }], page_saw_at_least: [click Begin] }
  - calls: [{ type: { text: "{{text}}" } }]
    page_saw_at_least: ["{{effect}}"]
