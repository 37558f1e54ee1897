title: Typed text reaches a field that is not a plain text box
rules: [keyboard.type]
page: survey
pages:
  survey: "{{html}}"
with: { html: "", name: Answer }
each:
  a-controlled-field: { page: controlled, name: Remarks, text: Hi, effect: note state Remarks=Hi }
  an-editor:
    cites: ["https://github.com/Lum1104/dsh-browser/issues/84"]
    page: editor
    name: Composer
    text: hello
    effect: note model holds *hello*
  an-empty-editor:
    cites: ["https://github.com/browser-use/browser-use/issues/3889"]
    html: |
      <div data-mark aria-label="Answer" role="textbox" contenteditable>
        <div data-contents="true"><div data-offset-key="a-0-0"><br></div></div>
      </div>
    text: hello
    effect: value Answer=hello
  a-number-field: { html: <input data-mark aria-label="Answer" type="number">, text: "-2.5", effect: value Answer=-2.5 }
  a-web-component:
    html: |
      <shop-field data-mark aria-label="Answer" style="padding: 0"><template shadowrootmode="open">
        <input style="width: 130px; height: 44px; border: 0; background: none" oninput="witness.saw('holds ' + this.value)">
      </template></shop-field>
    text: Oslo
    effect: note holds Oslo
turns:
  - { control: true, calls: [{ left_click: { target: { point_of: "{{name}}" } } }], page_saw_at_least: [click *] }
  - calls: [{ type: { text: "{{text}}" } }]
    page_saw_at_least: ["{{effect}}"]
