// Starts reveal.js, and shrinks any slide that has too much on it.

const { Reveal, RevealNotes } = /** @type {any} */ (window);
const [WIDTH, HEIGHT] = [960, 540];

function fit() {
  const body = /** @type {HTMLElement} */ (Reveal.getCurrentSlide().firstElementChild);
  const share = Math.min(HEIGHT / body.scrollHeight, WIDTH / body.scrollWidth, 1);
  body.style.scale = `${share}`;
}

/** An explorer's control keeps the arrow keys for as long as it has the focus. */
function giveKeysBack() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** A presenter's remote control sends PageDown and PageUp. @param {string} key */
const isFromARemote = (key) => key.startsWith("Page");

/** A key that is typed in an explorer's control is not for reveal.js. @param {KeyboardEvent} event */
const isForTheDeck = ({ key, target }) =>
  isFromARemote(key) || !(target instanceof Element && target.closest(".course-explorer"));

addEventListener("pointerup", () => {
  if (!document.activeElement?.matches("[type=text]")) giveKeysBack();
});
addEventListener(
  "keydown",
  ({ key }) => {
    if (key === "Escape" || isFromARemote(key)) giveKeysBack();
  },
  true,
);

// An explorer is put together only when its slide is shown.
const watcher = new ResizeObserver(() => Reveal.isReady() && fit());
for (const part of document.querySelectorAll(".slide > div > *")) watcher.observe(part);
Reveal.on("slidechanged", fit);
await Reveal.initialize({
  width: WIDTH,
  height: HEIGHT,
  margin: 0.05,
  maxScale: 5,
  center: false,
  hash: true,
  slideNumber: "c/t",
  controls: false,
  transition: "none",
  scrollActivationWidth: null,
  keyboardCondition: isForTheDeck,
  plugins: [RevealNotes],
});
fit();
