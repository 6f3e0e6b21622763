// Runs in the page for viewer.py, so that no figure includes a round trip to the driver.

window.probes = (() => {
  const frame = () => new Promise(requestAnimationFrame);
  const rest = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const choose = (items, pick) => items[Math.floor(pick * items.length)];
  const isWaiting = () => document.body.classList.contains("waiting");

  /** Milliseconds from an action until the frame that first shows its result is painted. */
  async function delay(act, isShown) {
    const start = performance.now();
    act();
    do {
      await frame();
      if (performance.now() - start > 60_000) throw new Error(`Stuck at ${location.hash}`);
    } while (isWaiting() || !isShown());
    await rest(0);
    return performance.now() - start;
  }

  async function go(hash) {
    if (hash === location.hash) return;
    const followed = new Promise((resolve) =>
      addEventListener("hashchange", resolve, { once: true }),
    );
    location.hash = hash;
    await followed;
    while (isWaiting()) await frame();
  }

  async function scrollToShare(share, selector) {
    const scroll = () => scrollTo(0, share * document.documentElement.scrollHeight);
    await delay(scroll, () => all(selector).length);
  }

  let longest = 0;

  return {
    async photoAt(share) {
      await scrollToShare(share, "[data-photo]");
      return all("[data-photo]")[0].dataset.photo;
    },

    async openGroup(pick) {
      if (!all("[data-node].group").length) await go("#/map");
      await rest(700); // Until the last flight has landed.
      const node = choose(all("[data-node].group"), pick);
      const isShown = () => !node.dataset.node && all("[data-node]").length;
      return delay(() => node.click(), isShown);
    },

    async search(words) {
      await rest(500);
      const field = document.getElementById("search-words");
      const type = () => {
        field.focus();
        field.value = words;
        field.dispatchEvent(new Event("input"));
      };
      const isShown = () =>
        all("main h1")[0]?.textContent.includes(`“${words}”`) &&
        all("main [data-photo], main .notice").length;
      return delay(type, isShown);
    },

    watchFrames() {
      const after = (last) => (now) => {
        longest = Math.max(longest, now - last);
        requestAnimationFrame(after(now));
      };
      requestAnimationFrame((now) => requestAnimationFrame(after(now)));
    },

    longestFrame: () => longest,

    /** Follow a link of each view, down to a photo, from the map and the albums by turns. */
    async wander(picks) {
      let rounds = 0;
      for (const pick of picks) {
        const links = all("main [data-node], main a.cover, main [data-photo]");
        const isAtEnd = location.hash.startsWith("#/photo/") || !links.length;
        await go(isAtEnd ? ["#/albums", "#/map"][rounds++ % 2] : choose(links, pick).hash);
        if (location.hash === "#/albums") await scrollToShare(pick, "a.cover");
      }
      await go("#/map");
      await rest(1000);
    },
  };
})();
