title: A tab's logs include its frames, also those of another site
rules: [logs.format]
cites: ["https://github.com/vmoranv/jshookmcp/issues/43"]
fix: Listen in every frame of the tab. Another site's frame may be a target of its own.
page: plain
pages:
  portal: <h1>Portal</h1><iframe src="widget"></iframe><iframe src="{{other}}/widget"></iframe>
  widget: |
    <script>
      const word = location.hostname === "{{allowed_host}}" ? "{{marker.near}}" : "{{marker.far}}";
      console.log(word);
      const request = new XMLHttpRequest();
      request.open("GET", `${word}.json`);
      request.onload = () => witness.saw(`asked ${location.hostname}`);
      request.send();
    </script>
turns:
  - or_skip: the frame's host cannot be reached from this browser
    calls: [{ navigate: { url: "{{site}}/portal" } }]
    page_saw_in_any_order: ["note asked {{allowed_host}}", "note asked {{other_host}}"]
  - { control: true, optional: true, calls: [{ read: {} }] }
  - calls: [{ read_network: {}, result: { contains: ["{{marker.near}}", "{{marker.far}}"] } }]
  - { optional: true, calls: [{ read_console: {}, result: { contains: ["{{marker.near}}", "{{marker.far}}"] } }] }
