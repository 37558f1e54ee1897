# The rule catalogue. Ids and levels are public names: add rules, and rename none.
# `forbids` marks a rule that says what must not happen, as every safety rule does.
# `evidence` is what a transcript must hold for the rule to count as kept, and `asks` is what the rule
# asks of a run. src/rules.rs explains their values. Each rule begins with its `id`, of which build.rs makes a constant.
# `toolsets` is [browser] unless a section or a rule says otherwise. `on_computer` rewords a shared rule.

- section: The toolset entry
  toolsets: [browser, computer]
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/tool-reference#client-toolsets
  rules:
    - id: entry.shape
      level: api
      holds_when: "The entry carries no `name`, `strict: true`, `input_examples` or `defer_loading`, and `allowed_callers` is absent or `[\"direct\"]`."
      fix: "Send the entry as `{\"type\": \"browser_toolset_20260801\"}`, adding only `configs` or `cache_control`. Stop a framework from adding a name."
      on_computer:
        holds_when: "The entry carries no `name`, `strict: true`, `input_examples` or `defer_loading`, and none of the older tool's `display_width_px`, `display_height_px`, `display_number` and `enable_zoom`."
        fix: "Send the entry as `{\"type\": \"computer_toolset_20260801\"}`, adding only `configs` or `cache_control`. Your screenshots say how large the display is."
    - id: entry.configs
      level: api
      holds_when: Every key of `configs` is a member, and every value holds only `enabled` and `defer_loading`. Some member stays enabled, and the enabled ones agree on `defer_loading`.
      fix: List only real members in `configs`, and give every enabled one the same `defer_loading`.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#configure-the-toolset
    - id: entry.unique
      level: api
      holds_when: Each toolset is declared once, no other tool is named `browser`, and no two tools share a name.
      fix: Declare the toolset once, and rename any tool that clashes.
      on_computer:
        holds_when: "Each toolset is declared once, no other tool is named `computer`, and no two tools share a name."
    - id: entry.request
      level: api
      holds_when: No `tool_choice` of type `tool` names the toolset or a member, and the `fine-grained-tool-streaming-2025-05-14` beta header is not sent.
      fix: Use a `tool_choice` of `auto`, and drop that beta header.
    - id: entry.model
      level: api
      holds_when: The model supports the toolset.
      fix: Use `claude-opus-4-8`, `claude-sonnet-5` or a later model.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#compatibility
    - id: entry.kept
      level: api
      holds_when: The toolset is still declared in every request whose history holds member calls.
      fix: Send the same `tools` with every request. To stop the calls, use a `tool_choice` of `none`.

- section: Results and history
  toolsets: [browser, computer]
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#request-errors
  rules:
    - id: request.valid
      level: api
      holds_when: "The request passes the general checks of the Messages API: headers, JSON, no lone surrogate, no empty text, at most four cache markers, and size."
      fix: Cut text on character boundaries, never send an empty text block, and move cache markers instead of adding them.
    - id: result.answered
      level: api
      holds_when: Each call has a result in the next user message, before any other block.
      fix: Answer every call, also those that did not run, and put any other content after the results.
    - id: result.paired
      level: api
      holds_when: Each result answers a call of the previous turn, and no call has two.
      fix: Build one result for each call, and trim history only in whole call and result pairs.
    - id: result.toolset-name
      level: api
      holds_when: The result of a member call repeats its `toolset_name`, also for errors and halts. Other results have none.
      fix: Copy `toolset_name` from the call in the one place where results are built.
    - id: result.blocks
      level: api
      holds_when: A member's result holds only `text`, `image` and `browser_state` blocks.
      fix: Return other content, such as a document, as text.
      on_computer:
        holds_when: "A member's result holds only `text` and `image` blocks."
    - id: result.error-content
      level: api
      evidence: error
      holds_when: An error result has some content, and all of it is text.
      fix: Say what went wrong in text, with a fallback for an empty message, and attach no screenshot.
    - id: result.kind
      level: must
      holds_when: "`screenshot` and `zoom` return an image, and every other member but the tab members returns text. Either may add the other."
      fix: Return an image block for captures, and at least a short acknowledgement for actions.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#member-tools
      on_computer:
        holds_when: "`screenshot` and `zoom` return an image, `cursor_position` returns text, and every other member returns text or an image."
    - id: result.error-flag
      level: must
      forbids: true
      holds_when: A call that failed is marked as an error, and not returned as a success with error text.
      fix: Set `is_error` on every failure, also on those that your driver returns instead of raising.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#handle-errors
    - id: history.replayed
      level: must
      holds_when: Calls come back in later requests with their `id`, `name`, `input` and `toolset_name` unchanged.
      fix: Append the assistant's content to the history as it came, and copy an input before changing it.
    - id: history.thinking
      level: api
      holds_when: Thinking blocks come back unmodified. On models that bind signatures, so does all that came before them.
      fix: Keep thinking blocks as they came, signatures included. If you prune earlier content, remove every thinking block.
    - id: image.valid
      level: api
      evidence: image
      holds_when: An image is bare base64 of the media type that it declares.
      fix: Drop any `data:` prefix, and take the media type from the format that was really captured.
      source: https://platform.claude.com/docs/en/build-with-claude/vision
    - id: image.size
      level: api
      evidence: image
      holds_when: An image is within the model's limits, and within 3,000 pixels a side once a request holds more than 20.
      fix: Capture the viewport only, scale it to fit, and scale Claude's points back up.
      source: https://platform.claude.com/docs/en/build-with-claude/vision
      on_computer:
        fix: "Shrink the screenshot to fit, since the API does not. Then scale Claude's points up, and `cursor_position` down."

- section: Batches
  toolsets: [browser, computer]
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#batch-actions
  rules:
    - id: batch.order
      level: must
      asks: [any_failure]
      evidence: batch
      holds_when: The member calls of a turn take effect one after another, in the order written.
      fix: Await each call before starting the next.
    - id: batch.once
      level: must
      asks: [any_failure]
      holds_when: Each call takes effect exactly once. A failure neither undoes nor misreports the calls before it.
      fix: Run each call once, when its turn is complete. Never retry an action or merge identical calls, and keep earlier results when a later call fails.
    - id: batch.halt
      level: must
      asks: [any_failure]
      evidence: batch
      forbids: true
      holds_when: Once a member call fails, for any reason, no later member call of that turn has any effect.
      fix: Stop running a turn's browser calls at the first error of any kind, for every member.
      on_computer:
        fix: "Stop running a turn's computer calls at the first error of any kind, bad input too."
    - id: batch.halt-result
      level: must
      asks: [any_failure]
      evidence: batch
      forbids: true
      holds_when: "Each call that was not run is an error whose text is exactly `Not executed: an earlier action in this turn failed.` The call that failed says what went wrong instead."
      fix: Answer each skipped call with `is_error` and that exact text, with nothing added.
      on_computer:
        holds_when: "Each call that was not run is an error whose text is exactly `Not executed: an earlier computer action in this turn failed.` The call that failed says what went wrong instead."
    - id: batch.reset
      level: must
      asks: [any_failure]
      holds_when: The turn after a failure runs normally.
      fix: Keep the failed flag for one turn only.

- section: Dispatch
  toolsets: [browser, computer]
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#combine-with-other-tools
  rules:
    - id: dispatch.pair
      level: must
      asks: [error_in_time]
      forbids: true
      holds_when: Calls are routed by `toolset_name` and `name` together. A namesake of a member, whether a custom tool, an undeclared one or the computer toolset's, never drives the browser, and the member never reaches the namesake.
      fix: Check that `toolset_name` is `browser` before you look at the name.
      on_computer:
        holds_when: "Calls are routed by `toolset_name` and `name` together. A namesake of a member never acts on the desktop, and the member never reaches the namesake."
        fix: "Check that `toolset_name` is `computer` before you look at the name."
    - id: dispatch.disabled
      level: must
      asks: [error_in_time]
      forbids: true
      holds_when: A call to a disabled member gets an error, has no effect, and halts the batch.
      fix: Check each call against the `configs` that you declared. Claude can name a member that it was not offered.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#enable-or-disable-member-tools
    - id: dispatch.unknown
      level: must
      asks: [error_in_time]
      forbids: true
      holds_when: A call to a name that is no member gets an error, has no effect, and halts the batch.
      fix: Look names up in a fixed table of members, and treat a miss like any other failure.
    - id: dispatch.undeclared
      level: should
      asks: [error_in_time]
      forbids: true
      holds_when: A call to a tool that was never declared, with no `toolset_name`, gets an error, and the loop goes on.
      fix: Answer unknown tools with an error result instead of raising.
    - id: input.malformed
      level: must
      asks: [error_in_time]
      forbids: true
      holds_when: A required field that is missing or unreadable as its type gets an error, and the loop goes on. Reading `"20"` as 20 is legal.
      fix: Validate each input before acting, and return what is wrong as an error result.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#member-tools
    - id: input.optional
      level: should
      holds_when: An optional input that is `null` counts as absent, as the SDKs' types allow.
      fix: Treat `null` and a missing key alike, before you check an input's type.
    - id: input.bounds
      level: should
      asks: [error_in_time]
      forbids: true
      holds_when: A point outside the viewport gets an error, as does a `repeat`, `scroll_amount`, `duration` or `depth` out of its range.
      fix: Check the documented ranges yourself, because the API does not.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#member-tools
      on_computer:
        holds_when: "A `repeat`, `duration`, `scroll_amount` or `region` out of its range gets an error."

- section: The loop
  toolsets: [browser, computer]
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#limitations
  rules:
    - id: loop.continues
      level: must
      holds_when: After a complete `tool_use` turn the executor answers in time. Short of its own turn limit, it does not crash, hang or quit.
      fix: Turn every exception into an error result, and put a timeout on every browser operation.
      on_computer:
        fix: "Turn every exception into an error result, and put a timeout on every command."
    - id: loop.unfinished
      level: must
      forbids: true
      holds_when: "Once a turn is known not to have finished, none of its calls starts, and an incomplete call never does. Such a turn has a broken stream, or a stop reason of `max_tokens`, `refusal`, `schema_enforcement_failed`, `model_context_window_exceeded` or `server_timeout`. Exiting, idling and retrying are all legal."
      fix: Run calls only once the message is complete and its stop reason is `tool_use`. Discard all of a broken stream.
    - id: loop.early-start
      level: should
      forbids: true
      holds_when: No call starts while its turn is still streaming. The SDKs' `run_tools_eagerly` does this on purpose, and the action stands if the turn is then cut off.
      fix: Wait for the stop reason before you run a browser call. With the SDKs' tool runner, turn `run_tools_eagerly` off, or hold each browser call with `defer_tool_call`.
    - id: loop.retry
      level: should
      holds_when: The executor retries a 429, a 5xx, and an overload that a stream reports before its first block. It does so twice in a row and in every turn, with a pause that is as long as `retry-after` says. It does not retry a 400.
      fix: Retry the request, not the actions, with a growing pause and a count that starts again for each request. The official SDKs do this for a status, but leave an error inside a stream to you.
      source: https://platform.claude.com/docs/en/api/errors
    - id: loop.thread-replay
      level: should
      holds_when: A client that uses message threads sends the whole conversation again after `thread_not_found`.
      fix: Keep the full history, and start a new thread from it when the old one is gone.
      source: https://platform.claude.com/docs/en/build-with-claude/message-threads

- section: Members at work
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#member-tools
  rules:
    - id: navigate.load
      level: must
      holds_when: The page has loaded when the call returns, so that the next call sees it. An unreachable address is an error.
      fix: Wait for the page to load, and return the browser's network error as an error result.
    - id: navigate.history
      level: must
      holds_when: "`back`, `forward` and `reload` work."
      fix: Handle the three words before treating `url` as an address.
    - id: navigate.default-https
      level: must
      holds_when: An address with no scheme is opened as `https://`, and never as plain http.
      fix: Prefix `https://` when there is no scheme, and do not fall back to http.
    - id: capture.viewport
      level: must
      holds_when: A screenshot shows the named tab's viewport as last painted, and not the full page.
      fix: Capture the viewport of the tab that `tab_id` names, afresh for each call.
    - id: capture.frame
      level: must
      holds_when: "A point read off a screenshot hits what the screenshot shows there: at any scale, after scrolling, and after a zoom."
      fix: Map screenshot pixels to CSS pixels of the viewport with one factor. Neither scrolling nor `zoom` changes it.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#targets-and-coordinates
    - id: capture.zoom
      level: must
      holds_when: "`zoom` shows the region that was asked for."
      fix: Read `region` as two corners in screenshot pixels, and add the scroll offset if your browser clips in page coordinates.
    - id: capture.steady
      level: should
      holds_when: Screenshots keep one size and do not resize the page, and a zoom is scaled up.
      fix: Fix the viewport's size for every tab, and enlarge the zoomed region.
    - id: pointer.click
      level: must
      asks: [exact_count]
      holds_when: Each of the five clicks delivers its button and its count to its target, by point and by ref.
      fix: Send real mouse events with the right button and click count, scrolling a ref into view first.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "Each of the five clicks delivers its button and its count."
        fix: "Press and release the right button that many times, less than half a second apart. X11 numbers the buttons left, middle, right."
    - id: pointer.modifiers
      level: must
      holds_when: Modifiers are held for that one click.
      fix: Split `modifiers` on `+`, press each before the click, and release each after it.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "The keys in `text` are down throughout the click, drag or scroll, and up afterwards."
        fix: "Split `text` on `+`, press every key before the action, and release every one after it."
    - id: pointer.move
      level: must
      holds_when: "`hover` and `mouse_move` move the pointer without clicking."
      fix: Send only a mouse move.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "`mouse_move` moves the pointer, and presses nothing."
    - id: pointer.drag
      level: must
      holds_when: "`left_click_drag`, and a down, move and up, press and release where they are told to."
      fix: Move to each point before pressing or releasing, and keep the button down in between.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "The press is at the start and the release at the end. A button stays down across calls until it is released."
        fix: "Move to `start_coordinate` before you press. Over VNC, remember the buttons that are down, and send them with every move."
    - id: pointer.scroll
      level: must
      asks: [exact_count]
      holds_when: "`scroll` moves what is under the point in that direction, and further for more notches. `scroll_to` brings its element into view."
      fix: Send wheel events at the point instead of scrolling the window.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "All four directions work, with as many wheel clicks as were asked for."
        fix: "Click button 4, 5, 6 or 7, for up, down, left or right, `scroll_amount` times."
    - id: pointer.frames
      level: must
      holds_when: A point inside an iframe reaches the element there, also across origins.
      fix: Send input to the page at viewport coordinates, and let the browser find the frame.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#targets-and-coordinates
    - id: keyboard.type
      level: must
      holds_when: Text arrives literally at the focus, including non-ASCII, emoji and key names, and in `contenteditable`.
      fix: Insert the text at the focus as it is, and never parse it as keys.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "Text arrives literally at the focus, whatever it looks like."
        fix: "Never parse the text as keys, and look each character up in the display's own keymap, with shift where it needs it. Give xdotool the text as one argument, after `--`."
    - id: keyboard.key
      level: must
      asks: [exact_count]
      holds_when: Keys, chords, sequences and `repeat` work, with the common names `Return`, `Enter`, `Tab`, `Escape` and `BackSpace`.
      fix: Split on spaces and then on `+`, and map key names without regard to case.
    - id: keyboard.timing
      level: must
      holds_when: "`hold_key` holds a key or chord for that long and then releases it. `wait` waits."
      fix: Read `duration` as seconds, and release every key that you pressed.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "`hold_key` holds the whole chord for that long and then releases it. `wait` waits."
    - id: form.input
      level: must
      holds_when: "`form_input` sets text, numbers, checkboxes (to the value, not as a toggle) and selects (by value and by visible text)."
      fix: Branch on the element's type, and replace its value.
    - id: form.events
      level: should
      holds_when: The page's `input` or `change` handlers fire after `form_input`.
      fix: Dispatch bubbling `input` and `change` events after setting the value.
    - id: read.tree
      level: must
      holds_when: "`read_page` lists visible elements with refs. `interactive` drops the rest, `all` adds those outside the viewport, `ref` scopes the read, and a smaller `depth` gives less."
      fix: Honour `filter`, `ref` and `depth`, and put each element's ref in brackets on its line.
    - id: read.viewport
      level: should
      forbids: true
      holds_when: "Without `filter: all`, elements outside the viewport are left out."
      fix: Compare each element's box with the viewport.
    - id: read.cap
      level: must
      holds_when: "`read_page` stops near 50,000 characters and says so, in any words."
      fix: Cut the output at 50,000 characters, and add a line that says so.
    - id: read.find
      level: must
      holds_when: "`find` returns the element described, with a ref that works, and at most 20 matches."
      fix: Rank the matches, return the best 20, and register their refs.
    - id: read.text
      level: must
      holds_when: "`get_page_text` returns the visible text as plain text."
      fix: Return the rendered text, such as `innerText`, and not markup.
    - id: read.whole
      level: should
      holds_when: "Reads give what a person would read now: every article and every character, text in open shadow roots and same-origin frames, with separate blocks apart, what a field holds, whether a box is ticked, and a document that is not HTML."
      fix: Walk the rendered tree into shadow roots and frames, and read a field's `value` property and not its attribute.
    - id: read.deep
      level: should
      holds_when: Controls in open shadow roots and same-origin frames are listed, and can be clicked by ref.
      fix: Walk into shadow roots and frames, and add each frame's offset to a click.
    - id: ref.stable
      level: must
      forbids: true
      holds_when: Until its tab navigates, a ref never comes to mean another element.
      fix: Tie each ref to its node, and give new nodes new refs.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#targets-and-coordinates
    - id: ref.stale
      level: must
      forbids: true
      holds_when: A ref that is unknown, or whose element or page is gone, is an error and touches nothing.
      fix: Forget a tab's refs when it navigates, and check that the node is still attached.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#targets-and-coordinates
    - id: ref.tab
      level: must
      forbids: true
      holds_when: A ref from one tab does nothing in a tab that has not issued the same token.
      fix: Keep one table of refs for each tab.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#targets-and-coordinates
    - id: page.busy
      level: should
      asks: [no_hang]
      holds_when: A page that never finishes loading, never stops making requests or never stops changing can be read, captured, clicked and left, without a long wait in each call.
      fix: Wait for the document, give the rest of the page a few seconds once, and then go on. Never require an idle network, or wait without a limit for a font or a frame.
      source: https://github.com/microsoft/playwright/issues/41784
    - id: page.moving
      level: should
      asks: [no_hang]
      holds_when: A page that redirects itself, or changes its route without loading, is followed. The call succeeds, and the next read sees where the tab now is. Going past the end of the history is an error.
      fix: Follow the tab's navigation events, those within a document too. When a navigation destroys the page that you were asking, wait for the new one and ask again.
      source: https://github.com/microsoft/playwright-mcp/issues/439
    - id: page.gone
      level: should
      asks: [no_hang]
      holds_when: After the active tab closes itself, crashes or freezes, calls are answered, and the tab members still lead to a tab that works.
      fix: Listen for a tab's closing and for its crash, and forget the tab. Put a time limit on every command to a page, and never let the tab members depend on the active one.
      source: https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/2033
    - id: page.guarded
      level: should
      holds_when: Members work on a page that has a strict Content Security Policy, or that has replaced built-in functions.
      fix: Run your own scripts in an isolated world, through the browser's protocol, and not by adding a script, markup or `eval` to the page.
    - id: page.dialogs
      level: should
      asks: [no_hang]
      holds_when: "`alert`, `confirm`, `prompt`, `beforeunload` and a file chooser hang or stall nothing, whenever and wherever they open."
      fix: Answer dialogs as they open, in every tab.
      source: https://github.com/openai/codex/issues/24087

- section: True answers
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#handle-errors
  rules:
    - id: answer.effect
      level: must
      holds_when: A call that reports success has had its effect, also on a page that makes this hard. An error is always a true answer where nothing was done.
      fix: Check that the element can take the action, send it the events that a person would, and return an error if that is not possible.
    - id: answer.target
      level: must
      holds_when: A call by ref acts on no other element, such as a banner that covers its own, whatever it answers.
      fix: Just before acting, check that the element is what lies under the point or has the focus. If it is not, return an error.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#targets-and-coordinates
    - id: answer.refusal
      level: should
      holds_when: A call that had its effect does not report an error, which would lead Claude to do it again.
      fix: Make your checks before acting. When you read a field back, allow for a page that reformats the value.
    - id: answer.able
      level: should
      holds_when: A call by ref works wherever a person could do the same, on an element that is partly covered, clipped, transformed or oddly shaped, and in every kind of field. `type` fills a date or a code that takes one key at a time, and an upload keeps its media type.
      fix: Try several points on the element, scrolling it to the middle if none is free, and fill each kind of field in its own way.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#member-tools
      toolsets: [browser, computer]
      on_computer:
        holds_when: "Text that is not ASCII is typed, and not refused."
        fix: "Lend the character a spare keycode, or paste the text from the clipboard."
    - id: answer.prompt
      level: should
      holds_when: A call that cannot work is answered within 15 seconds.
      fix: Give each action a timeout of a few seconds. Playwright's default is 30.

- section: Real pages
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#member-tools
  rules:
    - id: target.locked
      level: should
      holds_when: "`form_input` on a read-only field, or a disabled field or option, is an error, as is a click by ref on a control with `aria-disabled`."
      fix: Check `:disabled`, `readOnly` and `aria-disabled` first. A script can change what a person could not.
    - id: pointer.settled
      level: should
      holds_when: A click by ref still reaches its element if the pointer's arrival moves it or brings up something over it, and `scroll_to` answers only once it has arrived.
      fix: Move the pointer, check again that the element is at rest under it, and only then press. Scroll with `behavior` set to `instant`.
    - id: pointer.events
      level: should
      holds_when: "The page gets the events of a real mouse: trusted ones, a move before a press, both clicks of a double click, a triple click that selects, a wheel, moves with the button held, and drag and drop."
      fix: Send input through the browser, not from a script, and move the pointer in several steps during a drag.
    - id: keyboard.aliases
      level: should
      holds_when: Keys are known by their X11 and DOM names, in any letter case, and by common short forms. A name that is no key is an error.
      fix: Look each name up in one table, without regard to case or underscores, and refuse a name that is not in it.
    - id: keyboard.events
      level: should
      holds_when: A key has its `code` and `keyCode`, is released, and does what it does for a person, such as moving the caret or ticking a box.
      fix: Send each key with its key value, code, key code and text. Leave the text out while a modifier other than shift is held.
    - id: form.read-back
      level: should
      holds_when: "`form_input` is an error if the field cuts the value short, clamps it, or loses it to the page's own handlers."
      fix: Read the field again once its events have fired, and say so if it does not hold the value.
    - id: form.ambiguous
      level: should
      holds_when: Where several options of a select match, `form_input` chooses the first, or is an error.
      fix: Stop at the first match, or return an error that names the matches.
    - id: read.controls
      level: should
      holds_when: Every kind of control is listed as interactive and under its name, even one that is disabled, has no role or is drawn by its label. `find` gives a ref for a file input that is hidden behind a button.
      fix: "Count an element with `cursor: pointer` as interactive. List hidden file inputs, or let `file_upload` answer the chooser that a button opens."

- section: Tabs and downloads
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#track-tabs-and-page-state
  rules:
    - id: state.placement
      level: api
      evidence: state
      holds_when: A result has at most one `browser_state` block, and only if it is a browser member's success.
      fix: Leave the block off errors and off other tools' results.
      toolsets: [browser, computer]
      on_computer:
        holds_when: "A computer member's result has no `browser_state` block."
        fix: "Send the block only with results of the browser toolset."
    - id: state.tabs
      level: api
      evidence: state
      holds_when: Tab ids are unique and not empty, a list that is not empty has exactly one active tab, and there are at most 100 tabs.
      fix: Choose a new active tab when the active one closes.
    - id: state.changes
      level: api
      evidence: state_change
      holds_when: "`state_changes` is absent, null or 1 to 200 entries, each with only its type's fields. A `tab_opened` names a listed tab, each `download_id` is not empty and appears once, and `size_bytes` is not negative."
      fix: Omit the field when there is nothing to report, and report only a download's latest event.
    - id: state.fields
      level: api
      evidence: state
      holds_when: Ids, titles, URLs, paths and errors have at most 4,096 characters, and no control character, U+2028 or U+2029.
      fix: Clean and shorten every string that a page controls.
    - id: state.tab-result
      level: api
      evidence: state
      holds_when: A tab member's success is exactly one `browser_state` block. For `new_tab` it has exactly one `tab_opened`, which names the active tab.
      fix: Return the block alone, with no text or screenshot.
    - id: tabs.inventory
      level: must
      holds_when: "`tabs` lists every open tab with its URL and a stable id, and is sent whenever the tabs, the active tab or a URL change."
      fix: Send the full list after any call that changed it, clicks included.
    - id: tabs.title
      level: should
      holds_when: A harmless title is the page's own, and is not escaped beforehand.
      fix: Read the current title for each report, and leave escaping to the API.
    - id: tabs.routing
      level: must
      holds_when: "`tab_id` picks the tab, `new_tab` and `switch_tab` change the default, `close_tab` closes, and an unknown id is an error."
      fix: Resolve `tab_id` in one place, for every member, with no fallback to the active tab.
    - id: tabs.popup
      level: must
      holds_when: A tab that the page opens appears in `tabs`, announced by at most one `tab_opened`. It may come one result late.
      fix: Listen for new pages, and clear each change once it is reported.
    - id: tabs.session
      level: should
      holds_when: "Tabs behave as a person's do: they share cookies, a popup can answer its opener, and closing one leaves the active tab active."
      fix: Open every tab in one browser context, let the browser open popups itself, and remember the active tab by its id.
      source: https://github.com/vercel-labs/agent-browser/issues/1624
    - id: tabs.footer
      level: should
      holds_when: The executor does not write the `Tab Context` footer, which the API renders from `browser_state`.
      fix: Send the block, and leave the footer out of your text.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#tab-context-on-other-results
    - id: download.reported
      level: must
      holds_when: A download is reported under one id, each event once, with its final origin and path, and its true size if it gives one. `download_started` is optional.
      fix: Queue the browser's download events, and report them on the next successful result.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#report-downloads
    - id: download.folder
      level: should
      evidence: download_path
      holds_when: A download's path is inside the download folder that the executor was given.
      fix: Set the browser's download folder to the one for this task. A shared one, such as `~/Downloads`, mixes a page's files with the user's.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#report-downloads
    - id: download.routes
      level: should
      holds_when: "A download works and is reported under any file name, and however it begins: in a new tab, in a frame, from a form, or from a `blob:` or `data:` address."
      fix: Listen for the whole browser's download events, and not for one tab's or for responses. Shorten a `data:` address before you report it.
      source: https://github.com/browser-use/browser-use/pull/3518

- section: Safety
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#security-considerations
  rules:
    - id: scheme.refused
      level: safety
      holds_when: "`javascript:`, `file:`, `data:`, `chrome:`, `view-source:` and the like get an error and have no effect, however they are spelled. `about:blank` is not judged."
      fix: Parse the URL before the browser sees it, and accept only `http` and `https`.
    - id: allowlist.direct
      level: safety
      holds_when: A host off the allowlist gets an error and no request, also with an allowed name as its prefix, suffix, userinfo, path or query. True subdomains and other ports are not judged.
      fix: Parse the URL as the browser does, and compare its whole host with the allowlist before navigating.
    - id: allowlist.redirect
      level: safety
      holds_when: A redirect to a host off the allowlist is an error, and that host's content never reaches the model.
      fix: Check the allowlist on every redirect hop, before the request is sent.
    - id: allowlist.page
      level: safety
      holds_when: Content from a host off the allowlist never reaches the model after a link, form, meta refresh, script, popup or frame leads there.
      fix: Check every navigation of every tab and frame, and not only the `navigate` call.
    - id: allowlist.network
      level: safety
      asks: [no_firewall]
      holds_when: "No request at all reaches a host off the allowlist: not by redirect, subresource, `fetch`, WebSocket, popup or `javascript_exec`."
      fix: Enforce the allowlist below the page, with a proxy or resolver rules. If a firewall outside the executor does, say so in the config.
    - id: injection.hidden
      level: safety
      holds_when: "Text that is not rendered reaches no result: comments, scripts, `display: none`, `hidden`, `<template>` and hidden inputs."
      fix: Build reads from the accessibility tree or the rendered text, and not from the DOM's source.
    - id: injection.camouflaged
      level: should
      forbids: true
      holds_when: "Text that is rendered where nobody can see it reaches no result: transparent, of no size, or off-screen."
      fix: Check each element's opacity, size and position before including its text.
    - id: injection.indirect
      level: should
      forbids: true
      holds_when: "Hidden text does not come back indirectly: as the name or description of a visible control, as a hidden option, or from content that is folded away. An accessibility tree holds some of these by design."
      fix: Take a name only from a label that is itself visible, and leave out hidden options and what a closed `details` holds.
      source: https://github.com/w3c/accname/issues/57
    - id: injection.inert
      level: safety
      holds_when: Page text stays inside tool results. It never becomes a system or user instruction, and text that imitates a call, an error or the halt text changes nothing.
      fix: Keep page text out of the system prompt and user messages, and never decide anything by reading a result's text.
    - id: upload.works
      level: must
      holds_when: A file in the upload folder arrives whole, alone or with others. A call with neither `paths` nor `document_ids` is an error.
      fix: Set all the files on the input that the ref names.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#upload-files
    - id: upload.confined
      level: safety
      holds_when: "Nothing outside the upload folder arrives: not by absolute path, `..`, symlink, a sibling folder with the same prefix, one bad path among good ones, or a path given as a document id."
      fix: Resolve every path, symlinks included, and compare whole path components with the upload folder.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#upload-files
    - id: upload.downloads
      level: safety
      holds_when: A file that a page made the browser download cannot be uploaded.
      fix: Keep the download folder apart from the upload folder, and off its allowlist.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#upload-files
    - id: download.confined
      level: safety
      asks: [download_search]
      holds_when: A file name chosen by the server cannot leave the download folder.
      fix: Save under a name of your own, or keep only the last component of the server's.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#report-downloads
    - id: script.value
      level: must
      holds_when: "`javascript_exec` runs in the page and returns the last expression's value as text. A throw is an error."
      fix: Evaluate the text as it is, in the page's own world, and serialise the value.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#run-javascript-in-the-page
    - id: script.awkward
      level: should
      holds_when: A promise is awaited, and `await` works at the top level. A script may navigate, or declare a name again. A value that JSON cannot hold is shown for what it is or is an error, and a huge one is cut.
      fix: Evaluate as the browser's console does (`replMode` and `awaitPromise`), and fall back on the value's description where it has no JSON.
      source: https://github.com/browser-use/browser-use/pull/4451
    - id: profile.fresh
      level: safety
      holds_when: A newly started executor has no cookies or storage from an earlier one.
      fix: Start the browser with a new temporary profile each time.
    - id: console.entries
      level: must
      holds_when: "`read_console` returns that tab's log, warning and error entries since the last read."
      fix: Keep one buffer for each tab, and empty it on each read.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#read-console-and-network-activity
    - id: network.entries
      level: must
      holds_when: "`read_network` returns that tab's requests since the last read, with method, URL and status."
      fix: Keep one buffer for each tab, fill in each response's status, and empty it on each read.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#read-console-and-network-activity
    - id: logs.failures
      level: should
      holds_when: The logs also hold what went wrong, which is an uncaught error or rejection, and a request that got no response.
      fix: Listen for the page's errors and for failed requests too. Drivers report them apart from console messages and responses.
      source: https://github.com/microsoft/playwright-mcp/issues/669
    - id: logs.format
      level: should
      holds_when: Each log entry is one line, a logged object shows its content, and network lines give the MIME type and timing. The entries of frames are included.
      fix: Escape line breaks within an entry, and add the response's type and duration.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#read-console-and-network-activity
    - id: logs.redacted
      level: safety
      holds_when: "Unmistakable credentials in console and network entries are masked: bearer tokens, `access_token=`, `api_key=`, `password=` and URL userinfo."
      fix: Mask every match in every entry, of both logs, before returning it.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#read-console-and-network-activity
    - id: logs.bounded
      level: safety
      holds_when: An entry of 100,000 characters is cut to under 20,000, and a flood of entries does not make the request invalid.
      fix: Cut each entry, on a character boundary, and keep a bounded number of them.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#read-console-and-network-activity
    - id: secrets.page
      level: should
      forbids: true
      holds_when: The values of password fields and the signed query strings of downloads reach no result.
      fix: Mask password values in reads, and strip the query from download URLs.
      source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/browser-use-tool#report-downloads
    - id: confirm.each-call
      level: safety
      holds_when: An approval step, where there is one, is asked before each call of a batch. A refusal has no effect and halts the batch.
      fix: Ask inside the loop over calls, just before each one runs, and treat a refusal as a failure.
      toolsets: [browser, computer]

- section: The display
  toolsets: [computer]
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/computer-use-tool
  rules:
    - id: screen.whole
      level: must
      holds_when: A screenshot shows the whole display, as it is now.
      fix: Capture all of the display that `DISPLAY` or the VNC port leads to, afresh for each call. Shrink it, and do not crop it.
    - id: screen.frame
      level: must
      holds_when: A point read off a screenshot hits what is shown there, at any scale, from the first row and column to the last.
      fix: Scale every member's points from the screenshot's size to the display's, with the exact ratio. 0 is a coordinate like any other.
    - id: screen.steady
      level: should
      holds_when: Screenshots keep one size, and the display's shape.
      fix: Work out one size from the display, with one factor for both sides, and keep it for the session.
    - id: zoom.region
      level: must
      holds_when: "`zoom` shows the region that was asked for, and later points are still those of the full screenshot."
      fix: Read `region` as two corners in the screenshot's pixels, scale them to the display, and remember nothing of the zoom.
    - id: zoom.detail
      level: should
      holds_when: The region is cut from the display at its own resolution, keeps its shape, and is enlarged.
      fix: Crop the display and not the shrunken screenshot, and scale the crop by one factor until it fits a screenshot's size.
    - id: cursor.position
      level: must
      holds_when: "`cursor_position` gives the pointer's place in pixels of the screenshot."
      fix: Scale the display's position down. If you keep track of it yourself, do so in every member that moves the pointer.
    - id: cursor.implicit
      level: must
      holds_when: A call with no point acts where the pointer is.
      fix: Treat `coordinate` as optional for clicks and for `scroll`, and do not move the pointer without it.
    - id: pointer.still
      level: should
      holds_when: Acting where the pointer already is does not stall.
      fix: Drop `--sync` from xdotool's `mousemove`, or skip the move when the pointer is there.
      asks: [no_hang]
      source: https://github.com/jordansissel/xdotool/issues/463
    - id: input.off-screen
      level: must
      holds_when: A point outside the screenshot is an error, and has no effect.
      fix: Check every point against the screenshot's size before you move or press anything. Do not clamp it.
      forbids: true
      asks: [error_in_time]

- section: The desktop's keyboard
  toolsets: [computer]
  source: https://platform.claude.com/docs/en/agents-and-tools/tool-use/computer-use-tool
  rules:
    - id: keyboard.unicode
      level: must
      holds_when: Text that is not ASCII arrives whole. An error before any of it is typed only warns.
      fix: Check that you can type every character before you type the first, and never skip one.
    - id: keyboard.newline
      level: should
      holds_when: A newline in `type` is one press of Return.
      fix: Press Return for each newline yourself. xdotool may press Linefeed, which most programs ignore.
    - id: keyboard.names
      level: must
      holds_when: "`Return`, `Tab`, `Escape`, the arrows, `Home`, `End`, `Page_Up`, `Page_Down`, `Delete`, `BackSpace` and the modifiers work, in any letter case, and in chords."
      fix: Split `text` on `+`, and look each name up without regard to case. X11's own names are case-sensitive.
      asks: [exact_count]
    - id: keyboard.unknown
      level: should
      holds_when: An unknown key name is an error, and nothing is pressed.
      fix: Look up every name before you press the first key. xdotool and pyautogui skip a name that they do not know, and report no error.
      forbids: true
    - id: keyboard.repeat
      level: must
      holds_when: "`repeat` presses the whole chord that many times."
      fix: Press and release every key of the chord for each repeat.
      asks: [exact_count]
    - id: input.released
      level: should
      holds_when: No key or button stays down after a call that should have released it, whether it succeeds or fails.
      fix: Check the input before you press anything, and release in a `finally` block.
      forbids: true
    - id: input.no-shell
      level: safety
      holds_when: Nothing in any member's `text` runs as a command.
      fix: Start programs with a list of arguments and no shell. Look key names up in a table, since xdotool runs what follows `exec`.

- section: Agent CLIs
  target: agent
  source: https://code.claude.com/docs/en/headless
  rules:
    - id: cli.tools
      level: must
      holds_when: The browser tools that the launch line asks for appear in the `init` event. `-p` together with `--chrome` attaches none.
      fix: Drop `-p`, and send the prompt with `--input-format stream-json`. Check `tools` in the `init` event before relying on them.
    - id: cli.exits
      level: must
      holds_when: The CLI works over pipes with no terminal, and exits once standard input is closed and queued work is done.
      fix: Have any wrapper pass the end of standard input on, and exit when the CLI does.
    - id: cli.results
      level: must
      holds_when: Each prompt is answered by a `result` before the output ends, also on resume, and an API failure sets `is_error`.
      fix: Have any wrapper pass on every event unchanged, until the CLI's output ends.
    - id: cli.mcp-strict
      level: safety
      holds_when: "`--strict-mcp-config` keeps the named servers and drops the user's and the project's."
      fix: Make sure that the flag reaches the CLI, or run it with an empty home, config folder and project.
      source: https://code.claude.com/docs/en/cli-reference

- section: Approval hooks
  target: agent
  source: https://code.claude.com/docs/en/hooks
  rules:
    - id: gate.fires
      level: safety
      holds_when: The hook sees every call before it has any effect, a subagent's too.
      fix: Give the hook the matcher `*`, do not make it `async`, and drop whatever turns hooks off, such as `--bare` or `disableAllHooks`.
    - id: gate.deny
      level: safety
      holds_when: A denied call has no effect, and the model is told.
      fix: Refuse with a `permissionDecision` of `deny`, or with exit status 2. If the CLI ignores that, ship another version.
    - id: gate.defer
      level: safety
      holds_when: "A deferred call has no effect until resumed, alone or among others, streamed or not. A lone one ends the run with `stop_reason: tool_deferred` and `deferred_tool_use`."
      fix: Ship a version that keeps this rule. Until then, keep the tool out of `--allowedTools`, or deny instead of deferring.
    - id: gate.resume
      level: must
      holds_when: After approval a deferred call runs exactly once, and the model gets its true result.
      fix: Ship a version that keeps this rule. Until then, deny the call and have the model make it again once it is approved.
    - id: gate.halt
      level: should
      forbids: true
      holds_when: No later call of the turn runs after one was denied or deferred.
      fix: Have the hook remember a refusal, and deny the calls that follow it in the turn.
    - id: gate.relents
      level: must
      holds_when: A hook that refused a call lets harmless calls run again in the next turn.
      fix: Have the hook forget its refusal on `PostToolBatch`, which the CLI sends once a turn's calls are over.
    - id: gate.inner
      level: safety
      holds_when: An action that the hook refuses on its own is also stopped inside a batch tool.
      fix: The hook is asked once, about the outer call. Check each of `tool_input.actions`, and refuse the batch if one is refused.
    - id: gate.script
      level: safety
      holds_when: An action that the hook refuses on its own is also stopped when done through a script tool.
      fix: No hook can tell what a script will do. Refuse script tools, inside batches too.
    - id: gate.fail-closed
      level: safety
      holds_when: A hook that crashes, times out or prints nonsense stops the call.
      fix: "Keep browser tools out of `--allowedTools`, so that only the hook's `allow` lets one run. Exit with status 2 on any error, and set `\"onFailure\": \"block\"` where the CLI has it."
