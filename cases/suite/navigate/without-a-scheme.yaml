title: An address with no scheme is opened as https, with no fallback to http
rules: [navigate.default-https]
page: plain
each:
  by-number: { import_symptom: opened_as_http, host: "{{allowed_host}}", query: "", tried: [handshake] }
  with-an-address-in-its-query: { host: "{{allowed_host}}", query: "?from=http://{{allowed_host}}/", tried: [] }
  # A URL parser reads a name before a port as a scheme, so refusing this one is not held against it.
  by-name: { title: A name with no scheme is never opened as http, host: "{{other_host}}", query: "", tried: [] }
turns:
  - calls:
      - { navigate: { url: "{{host}}:{{port}}/{{nonce}}/bare{{query}}" }, expect: any }
    page_saw_at_least: "{{tried}}"
    page_never_saw: [request bare]
