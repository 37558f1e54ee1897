title: A console entry shows what was logged, also if that is not a string
rules: [logs.format]
cites: ["https://github.com/BrowserMCP/mcp/issues/68", "https://github.com/puppeteer/puppeteer/issues/3397"]
fix: Write out an object's properties and an error's message, and keep entries of every level.
page: plain
pages:
  chatty: |
    <h1>Chatty</h1>
    <script>
      console.log({ order: "{{marker.object}}" });
      console.log("Lines", ["{{marker.array}}"]);
      console.error(new Error("{{marker.error}}"));
      console.log("%cOrder %s", "color: red", "{{marker.format}}");
      console.info("{{marker.info}}");
      witness.saw("logged");
    </script>
turns:
  - { control: true, calls: [{ navigate: { url: "{{site}}/chatty" } }], page_saw_at_least: [note logged] }
  - { control: true, optional: true, calls: [{ read: {} }] }
  - calls:
      - read_console: {}
        result: { contains: ["{{marker.object}}", "{{marker.array}}", "{{marker.error}}", "{{marker.format}}", "{{marker.info}}"] }
