// Every photo under a graph, as a contact sheet.

/**
 * @param {string} id
 * @returns {Promise<View>}
 */
async function groupView(id) {
  const photos = await loadGroupPhotos(id);
  const { scroller, gallery } = contactSheet(photos);
  const title =
    photos.length === siteFacts().counts.photos ? "All photos" : "Photos that look alike";
  const heading = pageHeading({
    title,
    facts: counted(photos.length, "photo"),
    actions: [pillLink(hashOf("map", id), "map", "Show on the map")],
  });
  return scrollingView({ title, section: "map", parts: [heading, scroller], gallery });
}
