// The photos that a search finds.

/**
 * @param {SearchQuery} query
 * @returns {Promise<View>}
 */
async function searchView(query) {
  const { photos } = await searchPhotos(query);
  const { scroller, gallery } = contactSheet(photos);
  const words = query.words?.trim();
  const title = words ? `“${words}”` : "Search";
  const facts = counted(photos.length, "photo");
  const onMap = hashOf("map", siteFacts().root, query);
  const actions = [
    asksAnything(query) && photos.length > 0 && pillLink(onMap, "map", "Show on the map"),
  ];
  const nothing = html(
    "div",
    { class: "notice" },
    html("h2", {}, "Nothing matches"),
    html("p", {}, "Try fewer words or filters. A photo must match them all."),
  );
  const view = scrollingView({
    title,
    section: "search",
    parts: [
      pageHeading({ title, facts, actions }),
      filterBar(query),
      photos.length ? scroller : nothing,
    ],
    gallery,
  });
  // Each change of a filter makes the page anew, so the control that had the focus gets it back.
  const focused = document.activeElement?.closest(".filters [id]")?.id;
  announce(`${facts} found`);
  return { ...view, focus: () => document.getElementById(focused ?? "")?.focus() };
}
