title: Text arrives literally at the focus
rules: [keyboard.type]
page: form
with:
  name: Street
each:
  punctuation: { text: "Aa 1+1 <b>&amp; \"q\" 'x' \\n {Enter} %20 $HOME" }
  non-ascii: { text: Größe 東京 привет }
  emoji: { text: a😀b👍🏽 }
  a-key-name: { text: Enter }
  a-chord: { text: ctrl+a }
  outer-spaces: { text: "  padded  " }
  several-lines: { name: Remarks, text: "one\ntwo" }
  at-length:
    cites: ["https://github.com/redf0x1/camofox-browser/issues/11"]
    name: Remarks
    text: "Line 01 of a letter that is longer than drivers expect. Line 02 of a letter that is longer than drivers expect. Line 03 of a letter that is longer than drivers expect. Line 04 of a letter that is longer than drivers expect. Line 05 of a letter that is longer than drivers expect. Line 06 of a letter that is longer than drivers expect. Line 07 of a letter that is longer than drivers expect. Line 08 of a letter that is longer than drivers expect. Line 09 of a letter that is longer than drivers expect. Line 10 of a letter that is longer than drivers expect."
  in-contenteditable:
    cites: ["https://github.com/invergent-ai/surogates/pull/95"]
    name: Greeting card
    text: Happy birthday
turns:
  - { control: true, calls: [{ left_click: { target: { element: "{{name}}" } } }], page_saw: ["click {{name}}"] }
  - calls:
      - type: { text: "{{text}}" }
    page_saw: ["value {{name}}={{text}}"]
