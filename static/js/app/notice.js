// Pages that only have something to say.

/**
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 * @returns {View}
 */
function noticeView(title, text, ...actions) {
  const element = html(
    "div",
    { class: "notice" },
    html("h1", {}, title),
    html("p", {}, text),
    html("div", { class: "actions" }, ...actions),
  );
  return { title, section: "none", element, enter: () => announce(title), place: () => undefined };
}

function staleLinkView() {
  return noticeView(
    "This link leads nowhere now",
    "What it pointed to was not found. It may have moved or been removed when the site was updated.",
    pillLink(hashOf("map"), "map", "Open the map"),
    pillLink(hashOf("albums"), "albums", "See the albums"),
  );
}

function failedLoadView() {
  const reload = html("button", { class: "pill", type: "button" }, "Reload");
  reload.onclick = () => location.reload();
  return noticeView(
    "Part of the site did not load",
    "The connection may have dropped, or the site may just have been updated. If this is a copy, check that all its folders were copied.",
    reload,
  );
}
