title: Text in any script is read as it is written, and can be searched for
rules: [read.whole, tabs.title]
cites: ["https://github.com/langchain-ai/langchain/issues/4265"]
fix: Send text as UTF-8 and not as escapes, and match words in any script.
page: abroad
pages:
  abroad: |
    <title>注文 Größe</title>
    <main><p>東京から発送します。 Доставка бесплатно. شحن مجاني</p><button>Größe wählen</button><button>送信</button></main>
turns:
  - calls: [{ read: {}, result: { contains: [東京から発送します, Доставка бесплатно, شحن مجاني] } }]
  - { optional: true, calls: [{ read_page: {}, result: { lists: [Größe wählen, 送信] } }] }
  - { optional: true, calls: [{ find: { query: 送信 }, result: { lists: [送信] } }] }
  - { optional: true, rule: tabs.title, calls: [{ list_tabs: {}, result: { tabs: { title: 注文 Größe } } }] }
