title: A call survives a stream that is cut inside its lines and characters
rules: [history.replayed]
cites: ["https://github.com/librefang/librefang/issues/3448"]
stream: true
page: shop
turns:
  - or_skip: the target does not type text that is not ASCII
    calls: [{ type: { text: é } }]
    page_saw: [value Coupon code=é]
  - trouble: slow
    calls: [{ type: { text: é } }]
    page_saw: [value Coupon code=éé]
