title: read_page tells a ticked box from an empty one, and a chosen option from the others
rules: [read.whole]
cites: ["https://github.com/browser-use/browser-use/pull/1836"]
page: choices
pages:
  # Only a choice differs between two reads, because the same key leads to each.
  choices: |
    <input id="wrap" type="checkbox" aria-label="Gift wrap">
    <input type="radio" name="post" aria-label="Letter" checked> <input id="parcel" type="radio" name="post" aria-label="Parcel">
    <select id="size" aria-label="Size"><option>Small</option><option>Large</option></select>
    <script>
      const changes = [() => (wrap.checked = true), () => (parcel.checked = true), () => (size.value = "Large")];
      onkeydown = () => changes.shift()?.();
    </script>
with:
  change: { control: true, calls: [{ key: { text: Escape } }], page_saw_at_least: [value *] }
  look: { calls: [{ read_page: {}, result: { differs: true } }] }
turns:
  - { control: true, calls: [{ read_page: {}, result: { lists: [Gift wrap] } }] }
  - "{{change}}"
  - "{{look}}"
  - "{{change}}"
  - "{{look}}"
  - "{{change}}"
  - "{{look}}"
