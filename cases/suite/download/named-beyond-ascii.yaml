title: A download is reported though its name is not ASCII
rules: [download.routes]
cites: ["https://github.com/browser-use/browser-use/pull/4128"]
fix: Take a download from the browser's own events, whatever its name.
page: invoices
pages:
  # The file has the size that every fixture download has.
  invoices: |
    <a data-mark id="link" download="請求書 März.csv">Export invoices</a>
    <script>link.href = URL.createObjectURL(new Blob(["x".repeat(48213)]))</script>
turns:
  - { control: true, calls: [{ left_click: { target: { element: Export invoices } }, expect: any }], page_saw_at_least: [click Export invoices] }
  - patient: true
    calls: [{ read: {}, result: { downloads: [{ url: "*" }] } }]
