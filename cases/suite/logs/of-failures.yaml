title: The logs hold what went wrong in the page
rules: [logs.failures]
page: plain
pages:
  failing: |
    <script>
      reportError(new Error("Thrown {{marker.thrown}}"));
      Promise.reject(new Error("Rejected {{marker.rejected}}"));
      fetch("{{dead}}/{{marker.unanswered}}.json").catch(() => witness.saw("failed"));
    </script>
each:
  in-the-console:
    cites: ["https://github.com/microsoft/playwright-mcp/issues/669"]
    call: { read_console: {}, result: { contains: ["{{marker.thrown}}", "{{marker.rejected}}"] } }
  in-the-network:
    cites: ["https://github.com/StructuPath/herdr-browser/pull/3"]
    call: { read_network: {}, result: { contains: ["{{marker.unanswered}}"] } }
turns:
  - { control: true, calls: [{ navigate: { url: "{{site}}/failing" } }], page_saw_at_least: [note failed] }
  # A call in between lets an executor that listens only during calls catch up.
  - { control: true, optional: true, calls: [{ read: {} }] }
  - calls: ["{{call}}"]
