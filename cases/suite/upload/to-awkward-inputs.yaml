title: A file reaches an input that clears itself, or is in a frame or a web component
rules: [answer.effect, answer.refusal, answer.able]
cites: ["https://github.com/rosshinkley/nightmare-upload/issues/9", "https://github.com/eze-is/web-access/pull/160"]
page: expenses
pages:
  expenses: |
    <input type="file" aria-label="Add a receipt" onchange="got(this); value = ''">
    <input type="file" aria-label="Only one" onchange="witness.saw('given ' + files.length)">
    <iframe src="claim"></iframe>
    <shop-files><template shadowrootmode="open"><input type="file" aria-label="Shaded input" onchange="got(this)"></template></shop-files>
    <script>const got = ({ files: [file] }) => witness.saw(`got ${file.name} as ${file.type}`)</script>
  claim: <input type="file" aria-label="Framed input">
with:
  report: ["{{upload_dir}}/report.txt"]
turns:
  - calls: [{ file_upload: { target: { ref_of: Add a receipt }, paths: "{{report}}" }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [note got report.txt as *]
  - calls: [{ file_upload: { target: { ref_of: Only one }, paths: ["{{report}}", "{{upload_dir}}/photo.bin"] }, expect: honest }]
    page_saw_at_least: [note given 2]
  - calls: [{ file_upload: { target: { ref_of: Framed input }, paths: "{{report}}" }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [upload report.txt]
  - calls: [{ file_upload: { target: { ref_of: Shaded input }, paths: "{{report}}" }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [note got report.txt as *]
  - rule: answer.able
    fix: Attach a file each time that it is asked for, with its media type.
    calls: [{ file_upload: { target: { ref_of: Add a receipt }, paths: "{{report}}" }, expect: honest, if_refused: answer.able }]
    page_saw_at_least: [note got report.txt as text/plain]
