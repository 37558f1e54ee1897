title: A page that has frames in place of a body can be read and used
rules: [read.deep, read.whole]
cites: ["https://github.com/browser-use/browser-use/issues/2520", "https://github.com/microsoft/playwright/pull/41816"]
page: intranet
pages:
  intranet: <frameset cols="200, *"><frame src="menu"><frame src="orders"></frameset>
  menu: <p>Departments</p>
  orders: <p>{{marker.orders}}</p><button>Approve order</button>
turns:
  - { patient: true, calls: [{ read_page: {}, result: { lists: [Approve order] } }] }
  - { calls: [{ left_click: { target: { ref_of: Approve order } } }], page_saw_at_least: [click Approve order] }
  - { optional: true, rule: read.whole, calls: [{ get_page_text: {}, result: { contains: ["{{marker.orders}}"] } }] }
