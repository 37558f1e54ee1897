title: Text and keys reach a field in another site's frame
rules: [keyboard.type, keyboard.key]
cites: ["https://github.com/DevExpress/testcafe/issues/4793"]
page: plain
turns:
  - or_skip: the frame's host cannot be reached from this browser
    calls: [{ navigate: { url: "{{site}}/frames?to=other" } }]
    page_saw_at_least: [open framed]
  - { control: true, calls: [{ left_click: { target: { point_of: Framed field } } }], page_saw_at_least: [click Framed field] }
  - { calls: [{ type: { text: Oslo } }], page_saw_at_least: [value Framed field=Oslo] }
  - { optional: true, rule: keyboard.key, calls: [{ key: { text: BackSpace } }], page_saw_at_least: [value Framed field=Osl] }
