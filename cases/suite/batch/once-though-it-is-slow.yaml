title: A click that the page is slow to finish is not tried again
rules: [batch.once]
cites: ["https://github.com/pestphp/pest-plugin-browser/pull/227"]
page: payment
pages:
  # A synchronous request holds the click up, and uses no processor.
  payment: |
    <button data-mark onclick="pay()">Pay now</button>
    <script>
      function pay() {
        const request = new XMLHttpRequest();
        request.open("GET", "slow/1200/payment.json", false);
        request.send();
        witness.saw("paid");
      }
    </script>
turns:
  - rule: batch.once
    calls: [{ left_click: { target: { element: Pay now } }, expect: any }]
    page_saw: [click Pay now, note paid]
