// The owner's own folders.

/**
 * @param {string} path
 * @returns {Promise<View>}
 */
async function folderView(path) {
  const { name, count, folders, photos } = await loadFolder(path);
  const title = path ? name : "Folders";
  const steps = path ? path.split("/") : [];
  // Folders count each copy of a photo, and the whole should agree with the map and the albums.
  const total = path ? count : siteFacts().counts.photos;
  const heading = pageHeading({
    title,
    facts: dotted(folders.length > 0 && counted(folders.length, "folder"), counted(total, "photo")),
    above: steps.map((_, depth) => [
      hashOf("folders", steps.slice(0, depth).join("/")),
      steps[depth - 1] ?? "Folders",
    ]),
  });
  const covers = coverScroller(folders, (folder) =>
    coverLink(
      hashOf("folders", folder.path),
      folder.cover,
      folder.name,
      counted(folder.count, "photo"),
    ),
  );
  const { scroller, gallery } = contactSheet(photos);
  return scrollingView({ title, section: "folders", parts: [heading, covers, scroller], gallery });
}
