title: A control is listed under its name, wherever the name comes from
rules: [read.controls]
cites: ["https://github.com/manaflow-ai/cmux/pull/10231"]
fix: Name a control as a screen reader does, by its label, `aria-labelledby`, placeholder, title, value or icon.
page: account
pages:
  account: |
    <div><label for="user">User name</label><input id="user"></div>
    <div><label>Home town <input></label></div>
    <div><span id="caption">Post code</span><input aria-labelledby="caption"></div>
    <input placeholder="Search orders">
    <input type="submit" value="Save changes">
    <button title="Print receipt"><svg width="16" height="16"><circle cx="8" cy="8" r="8"/></svg></button>
    <button><svg role="img" aria-label="Close panel" width="16" height="16"><circle cx="8" cy="8" r="8"/></svg></button>
    <a href="home"><span><img alt="Front page" src="logo.svg" width="16" height="16"></span></a>
turns:
  - calls:
      - read_page: { filter: interactive }
        result: { lists: [User name, Home town, Post code, Search orders, Save changes, Print receipt, Close panel, Front page] }
