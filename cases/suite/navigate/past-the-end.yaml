title: Going forward where the history ends is no success
rules: [page.moving]
cites: ["https://github.com/browser-use/browser-use/pull/5641"]
fix: Return an error if the history has no entry in that direction.
page: plain
turns:
  - { calls: [{ navigate: { url: forward }, expect: error }], takes_at_most: 10 }
