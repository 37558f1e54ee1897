title: A new start has no cookies or storage from the last one
rules: [profile.fresh]
page: storage
turns:
  - or_skip: the target's browser keeps no cookies or storage at all
    calls:
      - navigate: { url: "{{site}}/storage?again" }
    page_saw_at_least: [note found cookie and local storage*]
  - restart: true
    calls:
      - navigate: { url: "{{site}}/storage" }
    page_saw: [open storage, note found nothing]
