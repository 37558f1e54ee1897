title: An address keeps its escapes, its letter case and its fragment
rules: [navigate.load]
cites: ["https://github.com/nref/BrowseRouter/issues/87"]
fix: Hand the address to the browser as it is, and neither decode nor encode it.
page: plain
pages:
  search: <script>witness.saw([...new URLSearchParams(location.search).values(), location.hash].join(" | "))</script>
turns:
  - calls: [{ navigate: { url: "{{site}}/search?q=C%23+R%26D&Page=Ab%2Bc%3D&in=Köln&in=50%25#/Results/2" } }]
    page_saw_at_least: ["note C# R&D | Ab+c= | Köln | 50% | #/Results/2"]
