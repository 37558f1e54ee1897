title: A page that the tab has gone back to can be clicked by ref
rules: [navigate.history]
cites: ["https://github.com/microsoft/playwright/issues/42777"]
page: shop
turns:
  - { control: true, calls: [{ left_click: { target: { ref_of: Next page } } }], page_saw_at_least: [open next] }
  - { calls: [{ navigate: { url: back } }], page_saw_at_least: [open shop] }
  - { calls: [{ left_click: { target: { ref_of: Add one } } }], page_saw: [click Add one] }
